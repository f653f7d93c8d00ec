import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from colloc_gui.common.errors import CollocError
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project import backups, storage
from colloc_gui.project.labels import Labels
from colloc_gui.project.merging import plan_merge, restore_backup
from colloc_gui.project.model import UNSURE, Item
from colloc_gui.project.project import Project, untitled_projects
from colloc_gui.project.storage import DamagedProject, NewerProject, StorageError


def sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def on_disk(labels, path=None):
    return Labels(Project.open(path or labels.project.path), labels.table).gold.tolist()


def test_everything_survives_reopening(labels):
    project = labels.project
    labels.label([0, 1], 4, queue="random", note="a\tb\n“č”")
    project.set_extraction([], Settings(pairs="window", features=("Case",)))
    project.set_positive({1, 3})
    project.set_categories([each._replace(name=f"C{each.number}") for each in project.categories])
    project.put("keep", labels.item(0).key, {"form": "red tape"})
    project.set_state("queue", ["random", 7])
    sample = labels.draw_sample(range(7), 3, 5, "all")
    project.close()
    again = Project.open(project.path)
    assert again.log == project.log
    assert (again.settings, again.positive) == (Settings(pairs="window", features=("Case",)), {1, 3})
    assert (again.categories[4].name, again.state("queue"), again.samples) == ("C4", ["random", 7], [sample])
    assert again.values("keep") == {labels.item(0).key: {"form": "red tape"}}


def test_a_version_1_project_opens_whole(tmp_path, table):
    sql(tmp_path / "old.colloc", (Path(__file__).parent / "version-1.sql").read_text("utf-8"))
    project = Project.open(tmp_path / "old.colloc")
    labels = Labels(project, table)
    assert labels.gold.tolist() == [4, 3, -1, UNSURE, -1, -1, -1]
    assert [(j.annotator, j.status, j.adjudication) for j in labels.judgements(1)] == [
        ("First", 1, False),
        ("Second", 3, False),
        ("First", 3, True),
    ]
    assert (labels.judgements(0)[0].note, labels.judgements(0)[0].queue) == ("=úřad\n", "random")
    assert [j.item for j in labels.orphans()] == [Item.from_text("as a matter of fact")]
    assert [j.action for j in project.log].count("undo") == 1
    assert (project.settings.min_freq, project.positive, project.categories[4].name) == (2, {1, 3, 4}, "Idiom!")
    assert (labels.sampled().sum(), project.samples[0].population_size) == (3, 7)
    assert (project.get("rating", labels.item(0).key), project.state("tab")) == (12.5, "annotate")
    assert project.corpus_paths == [Path("/corpora/news.conllu")]
    labels.label([2], 0)
    assert on_disk(labels)[:3] == [4, 3, 0]


def test_the_log_cannot_be_rewritten(labels):
    labels.label([0], 4)
    for statement in ("DELETE FROM judgements", "UPDATE judgements SET status = '0'", "DELETE FROM records"):
        with pytest.raises(sqlite3.IntegrityError):
            sql(labels.project.path, statement)


def test_a_newer_file_is_refused_and_left_alone(labels):
    sql(labels.project.path, "PRAGMA user_version = 2")
    before = labels.project.path.read_bytes()
    with pytest.raises(NewerProject, match="update Colloc"):
        Project.open(labels.project.path)
    with pytest.raises(StorageError, match="newer"):
        labels.label([0], 4)
    assert labels.project.path.read_bytes() == before


def test_unusable_settings_do_not_lock_labels_away(labels):
    labels.project.put("setting", "extraction", {"pairs": "sideways"})
    assert Project.open(labels.project.path).settings == Settings()


def test_project_and_corpus_can_move_together_or_the_project_alone(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/corpus.txt").touch()
    Project.create(tmp_path / "a/p #1%.colloc", [tmp_path / "a/corpus.txt"])
    shutil.copy(tmp_path / "a/p #1%.colloc", tmp_path / "alone.colloc")
    assert Project.open(tmp_path / "alone.colloc").corpus_paths == [tmp_path / "a/corpus.txt"]
    (tmp_path / "a").rename(tmp_path / "b")
    assert Project.open(tmp_path / "b/p #1%.colloc").corpus_paths == [tmp_path / "b/corpus.txt"]


def test_an_untitled_project_is_kept_until_it_is_named(labels, tmp_path, table):
    untitled = Labels(Project.create(corpus=[tmp_path / "news.conllu.xz"]), table)
    untitled.label([0], 4)
    untitled.project.close(discard_empty=True)
    Project.create().close(discard_empty=True)
    assert (untitled_projects(), untitled.project.name) == ([untitled.project.path], "news")
    with pytest.raises(CollocError, match="never replaces"):
        untitled.project.save_as(labels.project.path)
    untitled.project.save_as(tmp_path / "named.colloc")
    untitled.label([1], 1)
    assert (untitled_projects(), on_disk(untitled, tmp_path / "named.colloc")[:2]) == ([], [4, 1])


def test_two_windows_see_each_other(labels, table):
    other = Labels(Project.open(labels.project.path), table)
    labels.label([0], 4)
    other.label([1], 1)
    assert labels.project.sync()
    assert labels.refresh().tolist() == [1]
    assert labels.gold.tolist() == other.gold.tolist() == on_disk(labels) == [4, 1, *[-1] * 5]
    assert not labels.project.sync()


@pytest.mark.parametrize("noticed_by", ["sync", "label"])
def test_a_replaced_file_is_merged_both_ways(labels, tmp_path, table, noticed_by):
    labels.label([0], 4)
    laptop = Labels(Project.open(shutil.copy(labels.project.path, tmp_path / "laptop.colloc")), table)
    laptop.label([1], 1)
    labels.label([2], 2)
    laptop.project.path.replace(labels.project.path)
    if noticed_by == "label":
        labels.label([0], 4)
    assert labels.project.sync()
    labels.refresh()
    assert labels.gold.tolist()[:3] == on_disk(labels)[:3] == [4, 1, 2]


def test_a_deleted_file_is_written_again(labels):
    labels.label([0], 4)
    labels.project.path.unlink()
    labels.label([1], 1)
    assert on_disk(labels)[:2] == [4, 1]


@pytest.mark.parametrize("intruder", ["project", "text"])
def test_another_file_in_its_place_is_left_alone(labels, new_labels, tmp_path, intruder):
    labels.label([0], 4)
    content = new_labels("other").project.path.read_bytes() if intruder == "project" else b"text " * 100
    labels.project.path.write_bytes(content)
    with pytest.raises(StorageError):
        labels.project.sync()
    with pytest.raises(StorageError):
        labels.label([1], 1)
    assert (labels.mine[1], labels.project.path.read_bytes()) == (-1, content)
    labels.project.save_as(tmp_path / "elsewhere.colloc")
    assert on_disk(labels)[:2] == [4, -1]


def test_a_locked_file_is_reported(labels, monkeypatch):
    monkeypatch.setattr(storage, "LOCK_WAIT_SECONDS", 0.01)
    with closing(sqlite3.connect(labels.project.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert not labels.project.sync()
        with pytest.raises(StorageError, match="locked"):
            labels.label([0], 4)
    assert not labels.project.can_undo


def test_a_label_wins_over_one_from_a_clock_that_was_ahead(labels):
    labels.label([0], 4)
    labels.project.append([labels.project.log[0]._replace(id="ahead", status=1, time="2999-01-01T00:00:00.000000Z")])
    labels.label([0], 2)
    labels.label([1], 2)
    assert on_disk(labels)[0] == 2
    assert labels.project.log[-1].time < "2999"


def test_records_keep_each_annotators_value(labels):
    project = labels.project
    project.put_many("rating", {"a": 10, "b": 1})
    project.annotator = "Second"
    project.put_many("rating", {"a": 30, "b": None})
    assert project.values("rating") == {"a": 30}
    assert project.values_by_annotator("rating") == {"a": {"First": 10, "Second": 30}, "b": {"First": 1}}


def test_backups_rotate_and_skip_what_is_unchanged(labels):
    for number in range(15):
        labels.label([0], number % 5)
        labels.project.back_up()
        labels.project.back_up()
    kept = [len(storage.read_file(path).judgements) for path in backups.list_backups(labels.project.identity)]
    assert kept[: backups.KEEP_NEWEST] == list(range(15, 5, -1))
    assert len(kept) <= backups.KEEP_NEWEST + 1  # One more if midnight came.


def test_restoring_a_backup_loses_no_newer_label(labels, table):
    empty = labels.project.path.read_bytes()
    labels.label([0, 1], 4)
    labels.project.close()
    [backup] = backups.list_backups(labels.project.identity)
    labels.project.path.write_bytes(empty)
    later = Labels(Project.open(labels.project.path), table)
    later.project.annotator = "First"
    later.label([1, 2], 0)
    restore_backup(later.project, backup)
    assert on_disk(later)[:3] == [4, 0, 0]
    restore_backup(later.project, backup, revert=True)
    assert on_disk(later)[:3] == [4, 4, 0]
    later.undo()
    assert on_disk(later)[:3] == [4, 0, 0]


@pytest.mark.parametrize(("damage", "expected"), [("emptied", [4, -1]), ("cut", [4, 1])])
def test_a_damaged_project_is_recovered(labels, damage, expected):
    path = labels.project.path
    labels.label([0], 4)
    labels.project.back_up()
    labels.label([1], 1)
    labels.project.put("known", "list", "word " * 5000)
    path.write_bytes(path.read_bytes()[: -8192 if damage == "cut" else 0])
    with pytest.raises(DamagedProject):
        Project.open(path)
    assert on_disk(labels, backups.recover(path))[:2] == expected


def test_merging_twice_changes_nothing_and_namesakes_can_stay_apart(labels, new_labels):
    labels.label([0], 4)
    namesake = new_labels("returned")
    namesake.label([0, 1], 1)
    namesake.project.set_positive({0})
    merge = plan_merge(labels.project, namesake.project.path)
    assert [each.item for each in merge.clashes()] == [labels.item(0)]
    merge.apply("returned")
    labels.refresh()
    assert {each.annotator: each.status for each in labels.judgements(0)} == {"First": 4, "First (returned)": 1}
    assert labels.project.positive == {2, 3, 4}
    assert plan_merge(Project.open(labels.project.path), namesake.project.path).judgements == []


def test_a_namesake_stays_apart_when_their_file_comes_back_with_more(labels, new_labels):
    labels.label([0], 4)
    namesake = new_labels("returned")
    namesake.label([0], 1)
    plan_merge(labels.project, namesake.project.path).apply("returned")
    namesake.label([1], 2)
    plan_merge(labels.project, namesake.project.path).apply()
    assert [each.status for each in labels.project.given_by("First (returned)")] == [1, 2]
    assert [each.status for each in labels.project.given_by("First")] == [4]


def test_a_new_file_under_ones_own_name_is_in_doubt_before_any_label_clashes(labels, new_labels):
    namesake = new_labels("returned")
    namesake.label([0], 1)
    merge = plan_merge(labels.project, namesake.project.path)
    assert (merge.clashes(), merge.doubtful_names()) == ([], {"First"})
    merge.apply()
    namesake.label([1], 2)
    assert plan_merge(labels.project, namesake.project.path).doubtful_names() == set()


def test_namesakes_whose_files_have_one_name_are_all_kept_apart(labels, new_labels):
    labels.label([0], 4)
    for status in (1, 2):
        namesake = new_labels(f"copy {status}")
        namesake.label([0], status)
        plan_merge(labels.project, namesake.project.path).apply("package")
    labels.refresh()
    said = {each.annotator: each.status for each in labels.judgements(0)}
    assert said == {"First": 4, "First (package)": 1, "First (package 2)": 2}


def test_a_colleague_who_changes_name_clears_no_label_of_a_namesake(labels, new_labels):
    labels.label([0], 4)
    colleague = new_labels("returned")
    colleague.label([0], 1)
    colleague.project.sign_over("First", "Second")
    (merge := plan_merge(labels.project, colleague.project.path)).apply()
    labels.refresh()
    assert {each.annotator: each.status for each in labels.judgements(0)} == {"First": 4, "Second": 1}
    assert merge.judgements and not plan_merge(labels.project, colleague.project.path).judgements


def test_columns_and_tables_that_a_later_version_added_are_left_alone(labels, table):
    labels.label([0], 4)
    with closing(sqlite3.connect(labels.project.path)) as database:
        database.executescript("ALTER TABLE judgements ADD seconds DEFAULT 7; CREATE TABLE later (anything)")
    Labels(Project.open(labels.project.path), table).label([1], 2)
    assert [each.status for each in Project.open(labels.project.path).log] == [4, 2]


def test_opening_a_project_imports_nothing_slow(labels):
    script = (
        "import sys; from colloc_gui.project import labels, package, project;"
        "package.read_package(project.Project.open(sys.argv[1]));"
        "print({'pandas', 'numba', 'scipy', 'PySide6'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, labels.project.path], text=True).strip() == "set()"


def test_a_corpus_name_that_is_not_unicode_is_kept(tmp_path):
    corpus = tmp_path / "caf\udce9.txt"
    assert Project.open(Project.create(corpus=[corpus]).path).corpus_paths == [corpus]
