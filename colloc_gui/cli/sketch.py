"""`colloc sketch`."""

from pathlib import Path
from typing import Any

import click
import polars as pl

from colloc_gui.api.lexicon import annotated
from colloc_gui.api.sources import corpus_and_settings
from colloc_gui.cli.reading_options import reading_options
from colloc_gui.cli.shared import extraction_options, note, raw_option, terminal_progress
from colloc_gui.common.encoding import system_text
from colloc_gui.common.errors import CollocError, OptionError
from colloc_gui.common.progress import Progress
from colloc_gui.common.tables import check_output, is_project
from colloc_gui.lexicon.carrying import carry_over
from colloc_gui.lexicon.draft import sketch_entry
from colloc_gui.lexicon.entries import Entry
from colloc_gui.lexicon.export import as_text, check_format, write_entries
from colloc_gui.lexicon.headwords import Headword, folded
from colloc_gui.lexicon.index import PairIndex, build_index
from colloc_gui.lexicon.known import Known, KnownList, read_known
from colloc_gui.lexicon.notebook import Notebook
from colloc_gui.lexicon.relations import word_class
from colloc_gui.lexicon.sketch import DEFAULT_MEASURE, Choices, Ranking, Sketcher
from colloc_gui.measures.catalogue import select_measures
from colloc_gui.pipeline.result import Extraction
from colloc_gui.pipeline.run import extract_table
from colloc_gui.project.labels import Labels
from colloc_gui.project.matching import NAMES
from colloc_gui.project.project import Project


def _has_class(word: Headword, pos: str | None) -> bool:
    return pos is None or pos.lower() in (word.pos.lower(), word_class(word.pos))


def _kept_entries(project: Project, known: list[KnownList], word: str | None, pos: str | None) -> list[Entry]:
    """Entries are kept as text, so these need no corpus."""
    notebook = Notebook(project)
    entries = [entry for entry in notebook.entries() if _has_class(entry.headword, pos)]
    if word is not None:
        wanted, *spellings = folded(pl.Series([word, *(entry.headword.text for entry in entries)]))
        alike = [entry for entry, spelling in zip(entries, spellings, strict=True) if spelling == wanted]
        entries = [entry for entry in alike if entry.headword.text == word] or alike
    if not entries:
        under = "" if word is None else f" under “{word}”"
        raise CollocError(f"{project.path}: no collocation has been kept{under}")
    labels = Labels(project, pl.DataFrame(schema=dict.fromkeys(NAMES, pl.String)))
    return annotated(entries, labels, Known(known, None, notebook.language) if known else None)


def _headword(sketcher: Sketcher, word: str, pos: str | None) -> Headword:
    found = sketcher.headwords.find(word)
    if not found:
        raise CollocError(f"“{word}” is not in the corpus. {sketcher.headwords.hint(word)}".strip())
    fitting = [each for each in found if _has_class(each, pos)]
    if not fitting:
        raise CollocError(f"“{word}” is not in the corpus as {pos}, only as {', '.join(map(str, found))}")
    if others := [str(each) for each in fitting[1:4] if each.pos != fitting[0].pos]:
        note(f"Showing {fitting[0]}. With --pos there is also {', '.join(others)}.")
    return fitting[0]


def _sketcher(extraction: Extraction, progress: Progress) -> Sketcher:
    if extraction.corpus is None:
        raise CollocError("a sketch needs a corpus, not a table of counts")
    build_index(extraction.folder, None, progress)
    return Sketcher(PairIndex(extraction))


@click.command("sketch")
@click.argument("word")
@click.argument("corpus", nargs=-1, type=click.Path(path_type=Path))
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A file: .tsv, .csv, .xlsx, .html, .xml, .json.")
@raw_option
@click.option("--pos", metavar="TAG", help="The word's class, such as NOUN or verb.  [default: its commonest]")
@click.option("--measure", default=DEFAULT_MEASURE, metavar="ID", show_default=True, help="What to rank by.")
@click.option("--top", type=click.IntRange(1), default=15, show_default=True, help="Collocates in each group.")
@click.option("--examples", type=click.IntRange(0, 100), help="For each collocate.  [default: 1 in a file, else 0]")
@click.option("--everything", is_flag=True, help="Also names, function words, grammar and chance pairs.")
@click.option("--known", type=click.Path(path_type=Path), help="A list of what a dictionary has, to be marked.")
@click.option("--new", is_flag=True, help="Leave out what is known.")
@click.option("--entry", is_flag=True, help="Give the entry that a project keeps for the word, not its sketch.")
@click.option("--all-entries", is_flag=True, help="Give all the entries of a project, which then stands for WORD.")
@extraction_options
@reading_options
def command(
    word: str,
    corpus: tuple[Path, ...],
    output: Path | None,
    raw: bool,
    pos: str | None,
    measure: str,
    top: int,
    examples: int | None,
    everything: bool,
    known: Path | None,
    new: bool,
    entry: bool,
    all_entries: bool,
    min_freq: int | None,
    **options: Any,
) -> None:
    """Show a word's collocates, grouped by relation.

    --min-freq is the sketch's own floor, which by default suits the word's frequency. With a project as the corpus,
    its edited forms, ticked examples, labels and known lists are used. The suffixes .xml and .json give DMLex.
    """
    sources, word = (Path(word), *corpus) if all_entries else corpus, system_text(word)
    paths, settings = corpus_and_settings(sources, options)
    project = next((Project.open(path) for path in sources if is_project(path)), None)
    if len(measures := select_measures(measure)) != 1:
        raise OptionError("a sketch is ranked by one measure, such as log_dice")
    if min_freq is not None and min_freq < 1:
        raise OptionError(f"min-freq must be 1 or more, not {min_freq}")
    inputs = [*sources, *paths, *filter(None, [known])]
    if output:
        check_format(output)
        check_output(output, inputs)
    notebook = Notebook(project) if project else None
    listed = ([read_known(known)] if known else []) + (list(notebook.known_lists().values()) if notebook else [])
    if new and not listed:
        raise OptionError("--new needs a list of what is known: give --known FILE")

    if entry or all_entries:
        if not (project and notebook):
            raise OptionError("entries are kept in a project: name its .colloc file")
        language, score_name = notebook.language, ""
        entries = _kept_entries(project, listed, None if all_entries else word, pos)
    else:
        with terminal_progress() as progress:
            extraction = extract_table(paths, settings, measures, progress)
            sketcher = _sketcher(extraction, progress)
        language, score_name = sketcher.index.corpus.language, measures[0]
        has = Known(listed, extraction.words, language) if listed else None
        ranking = Ranking.by_measure(score_name, extraction.table)
        choices = Choices(ranking, min_freq, everything, has.mask if has and new else None)
        sketch = sketcher.sketch(_headword(sketcher, word, pos), choices)
        found = sketch_entry(
            sketcher, sketch, top, int(output is not None) if examples is None else examples, Progress()
        )
        if notebook:
            notebook.follow(carry_over(sketcher, notebook.marks(), Progress()))
            found = notebook.applied_to(found)
        entries = annotated([found], Labels(project, extraction.table) if project else None, has)
        note(f"{sketch.summary}, with their frequency and {ranking.title}." if sketch.groups else sketch.why_empty)
    if output:
        write_entries(entries, output, language, inputs, score_name, raw)
    else:
        click.echo(as_text(entries), nl=False)
