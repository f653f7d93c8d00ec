"""The options for reading corpus files. Each defaults to None, which is 'not given'."""

import click

from colloc_gui.cli.shared import combined

reading_options = combined(
    click.option("--language", metavar="CODE", help="Such as en or cs.  [default: detected]"),
    click.option("--encoding", metavar="NAME", help="Such as utf-8 or cp1250.  [default: detected]"),
    click.option("--skip-bad", is_flag=True, default=None, help="Go on without malformed sentences and files."),
)
