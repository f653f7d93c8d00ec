"""`colloc simulate`."""

from pathlib import Path
from typing import Any

import click
import numpy as np
import polars as pl

from colloc_gui.cli.evaluate import label_options, read_inputs
from colloc_gui.cli.shared import output_options, terminal_progress
from colloc_gui.common.errors import InputError, OptionError
from colloc_gui.common.tables import write_table
from colloc_gui.ranking.columns import score_columns
from colloc_gui.ranking.queues import LEARNING_QUEUES, simulate


@click.command("simulate")
@label_options
@output_options
@click.option("--queue", default="likely", metavar="likely|uncertain|ID", help="Or a measure.  [default: likely]")
@click.option("--limit", type=click.IntRange(min=1), help="Stop after this many judgements.")
def command(output: Path, raw: bool, queue: str, limit: int | None, **sources: Any) -> None:
    """Replay annotation against known labels.

    Starting with no labels, count the collocations found after each judgement. SCORED is as for evaluate.
    """
    table, labels, inputs = read_inputs(output, **sources)
    queue = queue.lower()
    if queue not in (*LEARNING_QUEUES, *score_columns(table)):
        raise OptionError(f"There is no queue called {queue!r}: give likely, uncertain, or one of the table's scores")
    if not (labels >= 0).any():
        raise InputError(inputs[-1], "no candidate has a label, so there is nothing to replay")
    with terminal_progress() as progress:
        rows = simulate(table, labels, queue, progress, limit)
    replay = pl.DataFrame({"judgements": np.arange(1, len(rows) + 1), "found": np.cumsum(labels[rows])})
    write_table(replay, output, raw, inputs)
