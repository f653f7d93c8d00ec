"""`colloc extract`."""

from pathlib import Path
from typing import Any

import click

from colloc_gui.api.sources import corpus_and_settings
from colloc_gui.cli.reading_options import reading_options
from colloc_gui.cli.shared import (
    corpus_argument,
    extraction_options,
    measures_option,
    note,
    output_options,
    terminal_progress,
)
from colloc_gui.common.tables import check_output, write_table
from colloc_gui.corpus.report import reading_notes
from colloc_gui.measures.catalogue import select_measures
from colloc_gui.pipeline.result import open_extraction
from colloc_gui.pipeline.run import extract_table, run_extraction


@click.command("extract")
@corpus_argument
@output_options
@extraction_options
@measures_option
@reading_options
def command(corpus: tuple[Path, ...], output: Path, raw: bool, measures: str, **options: Any) -> None:
    """Find and score the candidates of a corpus.

    The output is a table (.tsv, .csv, .xlsx) or a project (.colloc). An existing project keeps its labels.
    """
    paths, settings = corpus_and_settings(corpus, options)
    measure_ids = select_measures(measures)
    makes_project = output.suffix.lower() == ".colloc"
    if not makes_project:
        check_output(output, paths)
    with terminal_progress() as progress:
        if makes_project:
            from colloc_gui.project.update import save_extraction

            extraction = open_extraction(run_extraction(paths, settings, progress))
            save_extraction(output, paths, settings)
        else:
            extraction = extract_table(paths, settings, measure_ids, progress)
            write_table(extraction.table, output, raw, paths, progress)
    for remark in reading_notes(extraction.corpus, settings.reading) if extraction.corpus else ():
        note(remark)
    if extraction.empty_reason:
        note(extraction.empty_reason)
