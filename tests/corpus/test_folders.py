import json
import zipfile

import pytest
from click.testing import CliRunner

from colloc_gui.cli.extract import command
from colloc_gui.common.errors import CollocError
from colloc_gui.corpus import files, reading
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.readers import blocks
from colloc_gui.corpus.report import reading_notes, reading_report
from colloc_gui.corpus.subcorpus import all_documents
from tests.corpus.reading import EVERY_FORMAT, FORMS, read, sentences, spaced, written


@pytest.fixture
def folder(tmp_path):
    text = '<doc id="1" genre="news" year="2020">\nred tape\n</doc>\n'
    text += '<doc id="2" genre="a &quot;b&quot;">\nhot dogs\n</doc>\n'
    written(tmp_path / "corpus" / "press" / "2020" / "a.txt", text)
    written(tmp_path / "corpus" / "talk" / "b.jsonl", json.dumps({"text": "cold feet", "genre": "news", "year": 2021}))
    return tmp_path / "corpus"


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        (["genre=news"], ["red tape", "cold feet"]),
        (["genre=news", "year=2021"], ["cold feet"]),
        (['genre=a "b"', "genre=news"], ["red tape", "hot dogs", "cold feet"]),
        (["folder=press"], ["red tape", "hot dogs"]),
        (["folder=press/2020", "id=2"], ["hot dogs"]),
        (["file=b.jsonl"], ["cold feet"]),
    ],
)
def test_a_subcorpus_holds_only_its_documents_and_their_words(folder, conditions, expected):
    corpus = read(folder, subcorpus=tuple(conditions))
    assert sorted(spaced(corpus)) == sorted(expected)
    assert sorted(corpus.types["form"]) == sorted(" ".join(expected).split())
    assert (corpus.document_count, all_documents(corpus).height) == (len(expected), 3)


def test_a_subcorpus_that_fits_nothing_says_what_there_is(folder):
    with pytest.raises(CollocError, match="the values of year are 2020, 2021"):
        read(folder, subcorpus=("year=1999",))
    with pytest.raises(CollocError, match="the names are file, folder, genre, id, year"):
        read(folder, subcorpus=("topic=x",))


def test_the_command_takes_a_subcorpus_of_an_archive(folder, tmp_path):
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        for file in folder.rglob("*.*"):
            archive.write(file, file.relative_to(folder))
    options = f"--subcorpus folder=talk --min-freq 1 --measures table --base form -o {tmp_path / 'out.tsv'}"
    assert CliRunner().invoke(command, [str(tmp_path / "c.zip"), *options.split()]).exit_code == 0
    assert [line.split("\t")[0] for line in (tmp_path / "out.tsv").read_text("utf-8").splitlines()[1:]] == ["cold feet"]


def test_a_subcorpus_of_a_treebank_cut_into_blocks_keeps_its_parses(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 300)
    monkeypatch.setattr(blocks, "SAMPLE_BYTES", 300)
    documents = (f"# newdoc id = {name}\n# meta::genre = {name}s\n{EVERY_FORMAT['conllu']}" for name in "abc")
    written(tmp_path / "a.conllu", "".join(documents))
    written(tmp_path / "b.txt", "red tape")
    assert reading_report(read(tmp_path)).partly_parsed
    corpus = read(tmp_path, subcorpus=("genre=bs",))
    assert sentences(corpus) == FORMS and corpus.parsed and len(corpus.sentence_ids) == len(FORMS)


def test_a_guessed_code_page_is_named(tmp_path):
    path = written(tmp_path / "c.txt", "Die Größe der Häuser ist für die Bürger schön.".encode("cp1252"))
    assert "taken to be Windows-125" in reading_notes(read(path), ReadOptions())[0]
    assert not reading_notes(read(path, encoding="cp1252"), ReadOptions(encoding="cp1252"))


def test_what_lies_beside_a_treebank_is_not_read_with_it(tmp_path):
    for name in ("LICENSE.txt", "README.md", ".DS_Store", "~$draft.docx", "Thumbs.db"):
        written(tmp_path / name, "Not the corpus.")
    written(tmp_path / "a.conllu", EVERY_FORMAT["conllu"])
    assert read(tmp_path).parsed


def test_reading_in_processes_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("COLLOC_THREADS", "2")
    monkeypatch.setattr(files, "FILES_PER_BATCH", 1)
    monkeypatch.setattr(reading, "SECONDS_WORTH_PROCESSES", 0)
    for name in ("html", "xml"):
        written(tmp_path / f"a.{name}", EVERY_FORMAT[name])
    assert sentences(read(tmp_path)) == FORMS * 2


def test_many_shards_need_few_open_files(tmp_path, monkeypatch):
    resource, psutil = pytest.importorskip("resource"), pytest.importorskip("psutil")
    monkeypatch.setenv("COLLOC_THREADS", "2")
    monkeypatch.setattr(files, "FILES_PER_BATCH", 1)
    for number in range(30):
        written(tmp_path / f"{number}.txt", "red tape")
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (psutil.Process().num_fds() + 40, limits[1]))
    try:
        assert len(read(tmp_path, subcorpus=(f"folder={tmp_path.name}",))) == 60
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def test_linked_folders_are_read_once(tmp_path):
    corpus = written(tmp_path / "corpus" / "own" / "a.txt", "red tape").parent.parent
    elsewhere = written(tmp_path / "elsewhere" / "b.txt", "hot dogs").parent
    for name, target in {"away": elsewhere, "twice": elsewhere, "again": corpus / "own", "up": tmp_path}.items():
        (corpus / name).symlink_to(target, target_is_directory=True)
    assert spaced(read(corpus)) == ["hot dogs", "red tape"]


def test_an_e_book_gives_only_its_chapters(tmp_path):
    with zipfile.ZipFile(tmp_path / "novel.epub", "w") as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr("META-INF/container.xml", '<?xml version="1.0"?><container>all rights</container>')
        book.writestr("OEBPS/style.css", "p { margin: 0 }")
        book.writestr("OEBPS/1.xhtml", '<?xml version="1.0"?><html><body><p>red <i>tape</i></p></body></html>')
    assert spaced(read(tmp_path / "novel.epub")) == ["red tape"]
