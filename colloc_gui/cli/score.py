"""`colloc score`."""

from pathlib import Path

import click

from colloc_gui.api.extraction import score_counts
from colloc_gui.cli.shared import measures_option, output_options, terminal_progress
from colloc_gui.common.tables import check_output, write_table
from colloc_gui.pipeline.counts import read_counts


@click.command("score")
@click.argument("counts", type=click.Path(path_type=Path))
@output_options
@measures_option
def command(counts: Path, output: Path, raw: bool, measures: str) -> None:
    """Score counts made elsewhere.

    COUNTS has the columns x, y, f_xy, f_x, f_y and n. Its other columns are carried along.
    """
    check_output(output, [counts])
    with terminal_progress() as progress:
        write_table(score_counts(read_counts(counts), measures, progress), output, raw, [counts], progress)
