"""`colloc compositionality`."""

from pathlib import Path
from typing import Any

import click
import polars as pl

from colloc_gui.api.compositionality import read_expressions, score_listing
from colloc_gui.api.sources import corpus_and_settings
from colloc_gui.cli.reading_options import reading_options
from colloc_gui.cli.shared import (
    base_option,
    context_span_option,
    corpus_argument,
    note,
    output_options,
    terminal_progress,
)
from colloc_gui.common.tables import check_output, write_table
from colloc_gui.compositionality.evaluation import FITTING_NOTE, evaluate_scores
from colloc_gui.compositionality.options import PAPER, SCORES, select_scores
from colloc_gui.compositionality.scoring import public_table


def _print(results: pl.DataFrame) -> None:
    texts = results.fill_nan(None).with_columns(
        pl.col(pl.Float64).map_elements("{:.3f}".format, pl.String), pl.col(pl.Int64).cast(pl.String)
    )
    rows = [texts.columns, *texts.fill_null("-").rows()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for kind, method, *figures in rows:
        click.echo("  ".join([kind.ljust(widths[0]), method.ljust(widths[1]), *map(str.rjust, figures, widths[2:])]))
    click.echo(FITTING_NOTE)


@click.command("compositionality")
@corpus_argument
@click.option(
    "--list",
    "list_path",
    required=True,
    type=click.Path(path_type=Path),
    help="The expressions: a table with type, expression and perhaps rating, or a DiSCo file.",
)
@output_options
@click.option("--scores", default="all", metavar="ID,ID", help=f"Of {', '.join(SCORES)}.  [default: all]")
@base_option
@context_span_option
@click.option("--dimensions", type=int, help=f"Context words for c1, c2 and c3.  [default: {PAPER.dimensions}]")
@click.option("--gap", type=int, help=f"The most tokens between the two words.  [default: {PAPER.gap}]")
@click.option("--clusters", type=int, help=f"For c3.  [default: {PAPER.clusters}]")
@click.option("--paper", is_flag=True, help="Unlemmatised words and a stop list, as Maldonado-Guerra and Emms had.")
@click.option("--rating-scale", type=float, nargs=2, metavar="LOW HIGH", help="If the ratings are not from 0 to 100.")
@click.option("--min-freq", type=click.IntRange(1), default=1, help="Evaluate only what occurs this often.")
@reading_options
def command(
    corpus: tuple[Path, ...],
    list_path: Path,
    output: Path,
    raw: bool,
    scores: str,
    rating_scale: tuple[float, float] | None,
    min_freq: int,
    **options: Any,
) -> None:
    """Score how far expressions mean what their words mean.

    If the list has ratings, the scores are evaluated against them.
    """
    names = select_scores(scores)
    inputs = [*corpus_and_settings(corpus, {})[0], list_path]
    check_output(output, inputs)
    listing = read_expressions(list_path, rating_scale)
    with terminal_progress() as progress:
        table, notes = score_listing(corpus, listing, names, options, progress)
    write_table(public_table(table), output, raw, inputs)
    if listing.rated:
        _print(evaluate_scores(table, min_freq))
    for text in notes:
        note(text)
