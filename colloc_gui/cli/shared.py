"""Options and progress display that several commands share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from typing import Any

import click

from colloc_gui.common.progress import Progress
from colloc_gui.pipeline.settings import BASES, PAIR_MODES, Settings

Decorator = Callable[[Any], Any]
_DEFAULTS = Settings()


def combined(*decorators: Decorator) -> Decorator:
    return lambda function: reduce(lambda result, decorator: decorator(result), reversed(decorators), function)


corpus_argument = click.argument("corpus", nargs=-1, required=True, type=click.Path(path_type=Path))
raw_option = click.option("--raw", is_flag=True, help="Write no byte-order mark and no protection for spreadsheets.")
output_options = combined(
    click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The file to write."),
    raw_option,
)
measures_option = click.option(
    "--measures", default="all", metavar="all|table|ID,ID", help="'table' is all that need no context.  [default: all]"
)
# These default to None, which leaves the choice to the corpus, or to the project given in its place.
base_option = click.option("--base", type=click.Choice(BASES), help="What counts as the same word.")
context_span_option = click.option(
    "--context-span", type=int, help=f"Tokens of context on each side.  [default: {_DEFAULTS.context_span}]"
)
extraction_options = combined(
    click.option("--pairs", type=click.Choice(PAIR_MODES), help="[default: dependency if parsed, else phrase]"),
    click.option("--window", type=int, help=f"The reach of window pairs.  [default: {_DEFAULTS.window}]"),
    base_option,
    click.option(
        "--features", metavar="NAME,NAME", help=f"For lemma+pos+feats.  [default: {','.join(_DEFAULTS.features)}]"
    ),
    click.option("--min-freq", type=int, help=f"The fewest occurrences.  [default: {_DEFAULTS.min_freq}]"),
    click.option("--patterns", metavar="all|content|TAG:TAG,...", help=f"[default: {_DEFAULTS.patterns}]"),
    context_span_option,
    click.option("--context-words", type=int, help=f"Dimensions of a context.  [default: {_DEFAULTS.context_words}]"),
)


def note(message: str) -> None:
    click.echo(message, err=True)


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """A progress bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield Progress()
        return
    from rich.console import Console
    from rich.progress import Progress as Display

    with Display(console=Console(stderr=True), transient=True) as display:
        bar = display.add_task("Starting", total=1)

        def show(stage: str, fraction: float) -> None:
            if stage != display.tasks[0].description:
                display.reset(bar, description=stage)
            display.update(bar, completed=fraction)

        yield Progress(show)
