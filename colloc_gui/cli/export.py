"""`colloc export`."""

from pathlib import Path

import click
import polars as pl

from colloc_gui.api.compositionality import with_compositionality
from colloc_gui.cli.shared import measures_option, note, output_options, terminal_progress
from colloc_gui.common.errors import CollocError
from colloc_gui.common.progress import Progress
from colloc_gui.common.tables import check_output
from colloc_gui.measures.catalogue import select_measures
from colloc_gui.pipeline.result import COUNTS, LEADING
from colloc_gui.pipeline.run import extract_table, with_measures
from colloc_gui.project.export import Snapshot, export_annotated
from colloc_gui.project.labels import Labels
from colloc_gui.project.model import GOLD_RULES
from colloc_gui.project.package import read_package
from colloc_gui.project.project import Project


def _candidates(project: Project, measures: list[str], progress: Progress) -> pl.DataFrame:
    """The project's table, extracted again if the cache lacks it, or an empty one if the corpus is out of reach."""
    if package := read_package(project):
        return with_measures(package.extraction.table, measures, progress)
    try:
        extraction = extract_table(project.corpus_paths, project.settings, measures, progress)
        return with_compositionality(project, extraction, progress)
    except (CollocError, OSError) as error:
        if not project.log:
            raise
        note(f"Only the labels are exported, without counts and scores. {error}")
        names = [name for name in LEADING if not name.endswith("_feats")]
        return pl.DataFrame(schema={name: pl.Int64 if name in COUNTS else pl.String for name in names})


@click.command("export")
@click.argument("path", metavar="PROJECT", type=click.Path(path_type=Path))
@output_options
@measures_option
@click.option("--labelled", is_flag=True, help="Only the rows that have a label or a note.")
@click.option(
    "--gold", type=click.Choice(GOLD_RULES), help="How several annotators make one label.  [default: the project's]"
)
@click.option(
    "--per-annotator/--no-per-annotator",
    default=None,
    help="Columns for each annotator.  [default: if there are several]",
)
def command(
    path: Path, output: Path, raw: bool, measures: str, labelled: bool, gold: str | None, per_annotator: bool | None
) -> None:
    """Write a project's candidates with their labels. Labels that fit no candidate come last."""
    measure_ids = select_measures(measures)
    project = Project.open(path)
    check_output(output, [path, *project.corpus_paths])
    with terminal_progress() as progress:
        table = _candidates(project, measure_ids, progress)
        snapshot = Snapshot.of(Labels(project, table), gold)
        rows = sorted(snapshot.by_row) if labelled else None
        export_annotated(table, snapshot, output, rows, per_annotator=per_annotator, raw=raw, progress=progress)
    if snapshot.orphans and table.height:
        note(f"{len(snapshot.orphans):,} labelled expression(s) fit no candidate, and are at the end of the table.")
