"""`colloc evaluate`."""

from pathlib import Path
from typing import Any

import click
import numpy as np
import polars as pl

from colloc_gui.api.evaluation import choose_rankers, choose_tops, evaluate_table, read_labelled
from colloc_gui.cli.shared import combined, note, output_options, terminal_progress
from colloc_gui.common.tables import check_output, write_table
from colloc_gui.ranking.columns import RANKERS

label_options = combined(
    click.argument("scored", type=click.Path(path_type=Path)),
    click.option("--gold", type=click.Path(path_type=Path), help="Take the labels from this file instead."),
    click.option("--positive", default="2,3,4", show_default=True, help="The categories that count as collocations."),
    click.option("--unlisted-negative", is_flag=True, help="The gold file is a lexicon: what it lacks is negative."),
)


def read_inputs(
    output: Path, scored: Path, gold: Path | None, positive: str, unlisted_negative: bool
) -> tuple[pl.DataFrame, np.ndarray, list[Path]]:
    """The table and the labels that `label_options` name, and their files, which the output must not replace."""
    inputs = [scored, *filter(None, [gold])]
    check_output(output, inputs)
    return *read_labelled(scored, gold, positive, unlisted_negative, note), inputs


@click.command("evaluate")
@label_options
@output_options
@click.option("--rankers", default="all", metavar="all|none|ID,ID", help=f"Of {', '.join(RANKERS)}.  [default: all]")
@click.option("--combine", default="", metavar="ID,ID", help="The measures of vote and linear.  [default: best five]")
@click.option("--top", default="100,200,500", show_default=True, help="List lengths to give the precision of.")
def command(output: Path, raw: bool, rankers: str, combine: str, top: str, **sources: Any) -> None:
    """Judge every measure and ranker against labels.

    SCORED is a table from extract, score or export. Its labels are in a column category (0-4) or collocation (0/1).
    """
    kinds, tops = choose_rankers(rankers), choose_tops(top)
    table, labels, inputs = read_inputs(output, **sources)
    with terminal_progress() as progress:
        figures = evaluate_table(table, labels, kinds, combine, tops, progress, note)
    write_table(figures, output, raw, inputs)
