"""The `colloc` command. Each subcommand is the `command` of the module with its name, loaded only when called."""

import atexit
import gc
import io
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from colloc_gui import __version__
from colloc_gui.common.errors import CollocError, OptionError

COMMANDS = ("extract", "parse", "score", "evaluate", "simulate", "compositionality", "sketch", "agreement", "export")


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
def _window(paths: tuple[Path, ...]) -> None:
    from colloc_gui.ui.app import run

    sys.exit(run(list(paths)))


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] in COMMANDS:
            return super().resolve_command(ctx, args)
        if not Path(args[0]).exists():
            raise click.UsageError(f"'{args[0]}' is neither a file nor a command ({', '.join(COMMANDS)})", ctx)
        return "", _window, args

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OptionError as error:
            raise click.UsageError(str(error)) from None
        except CollocError as error:
            raise click.ClickException(str(error)) from None
        except MemoryError:
            raise click.ClickException("there is not enough memory: raise --min-freq or use less text") from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'the disk'}: {error.strerror or error}") from None


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="[PROJECT | CORPUS... | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="Colloc")
@click.pass_context
def main(context: click.Context) -> None:
    """Find, judge and publish collocations. Without a command, open the window."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # The terminal's code page may lack the corpus's letters.
    if context.invoked_subcommand is None:
        context.invoke(_window, paths=())
    elif context.invoked_subcommand in COMMANDS:
        atexit.register(gc.freeze)  # Spares the last collection, which is slow over numba's and polars' objects.
