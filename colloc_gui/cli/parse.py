"""`colloc parse`."""

from pathlib import Path
from typing import Any

import click

from colloc_gui.api.sources import corpus_and_settings
from colloc_gui.cli.reading_options import reading_options
from colloc_gui.cli.shared import corpus_argument, output_options, terminal_progress
from colloc_gui.corpus.parsing.run import parse_corpus


@click.command("parse")
@corpus_argument
@output_options
@click.option("--model", metavar="NAME|FOLDER", help="A spaCy model.  [default: the one installed for the language]")
@reading_options
def command(corpus: tuple[Path, ...], output: Path, raw: bool, model: str | None, **options: Any) -> None:
    """Tag and parse a corpus with spaCy, and write it as CoNLL-U.

    Run the same command again to go on after an interruption.
    """
    paths, settings = corpus_and_settings(corpus, options)
    with terminal_progress() as progress:
        parse_corpus(paths, settings.reading, model, output, progress)
