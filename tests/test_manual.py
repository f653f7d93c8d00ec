"""The manual's commands run, and its links lead somewhere."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import polars as pl
import pytest
from click.testing import CliRunner

import colloc_gui
from colloc_gui.cli import COMMANDS, main
from colloc_gui.common.folders import RESOURCES
from colloc_gui.corpus.parsing.models import installed_models

CHECKOUT = Path(__file__).parents[1]
PAGES = sorted((CHECKOUT / "docs").glob("*.md"))
SAMPLE = RESOURCES / "sample"


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("colloc ")]


def run(*arguments):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == 0, f"colloc {shlex.join(map(str, arguments))}\n{result.output}"
    return result.output


@pytest.fixture
def study_folder(tmp_path, monkeypatch):
    """The files that the manual's examples name, made from the sample."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE / "sample.conllu.xz", "corpus.conllu.xz")
    shutil.copytree(SAMPLE / "text", "texts")
    for output in ("study.colloc", "all.tsv"):
        run("extract", "corpus.conllu.xz", "--min-freq", 3, "-o", output, "--raw")
    labels = pl.read_csv(SAMPLE / "labels.tsv", separator="\t").drop("annotator")
    counts = pl.read_csv("all.tsv", separator="\t").select("x", "y", "relation", "f_xy", "f_x", "f_y", "n")
    tables = {
        "gold": labels,
        "first": labels,
        "second": labels.with_columns(pl.col("category").clip(0, 3)),
        "counts": counts.join(labels.select("x", "y", "relation", "category"), ["x", "y", "relation"]),
        "list": pl.DataFrame({"type": ["A-N", "V-O"], "expression": ["great deal", "make decision"]}),
    }
    for name, table in tables.items():
        table.write_csv(f"{name}.tsv", separator="\t")
    return tmp_path


@pytest.mark.parametrize(
    "page", [page for page in PAGES if commands(page) or blocks(page, "python")], ids=lambda page: page.stem
)
def test_the_examples_run(page, study_folder):
    for arguments in commands(page):
        if arguments[0] == "parse" and not installed_models("en"):
            pytest.skip("needs a spaCy model for English")
        if "-o" in arguments:
            output = Path(arguments[arguments.index("-o") + 1])
            run(*arguments)
            assert output.stat().st_size
        else:
            assert run(*arguments)
    for program in blocks(page, "python"):
        Path("example.py").write_text(program, encoding="utf-8")
        runpy.run_path("example.py", {"colloc_gui": colloc_gui})


def test_every_command_has_an_example():
    assert {arguments[0] for page in PAGES for arguments in commands(page)} == set(COMMANDS)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [CHECKOUT / "README.md", CHECKOUT / "CHANGELOG.md", *PAGES], ids=lambda page: page.stem
)
def test_links_and_pictures_exist(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (CHECKOUT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in readme] == []
