"""The options for reading corpus files. Each defaults to None, which is 'not given'."""

import click

from colloc_gui.cli.shared import combined
from colloc_gui.common.encoding import system_text
from colloc_gui.corpus.options import FORMATS, LAYOUTS, TAGSETS

reading_options = combined(
    click.option("--language", metavar="CODE", help="Such as en or cs.  [default: detected]"),
    click.option("--encoding", metavar="NAME", help="Such as utf-8 or cp1250.  [default: detected]"),
    click.option("--format", type=click.Choice(list(FORMATS)), help="[default: detected]"),
    click.option("--layout", type=click.Choice(list(LAYOUTS)), help="What a line of text is.  [default: detected]"),
    click.option(
        "--tokenised/--no-tokenised", default=None, help="Whether only spaces divide tokens.  [default: detected]"
    ),
    click.option("--columns", metavar="ROLE,ROLE", help="Of a vertical file, such as form,tag,-,lemma."),
    click.option("--tagset", type=click.Choice(list(TAGSETS)), help="[default: detected]"),
    click.option("--text-column", type=system_text, metavar="NAME", help="Of a CSV, JSON Lines or spreadsheet file."),
    click.option(
        "--subcorpus",
        type=system_text,
        metavar="NAME=VALUE",
        multiple=True,
        callback=lambda _context, _option, values: values or None,
        help="Only the documents with this attribute, folder or file. May be repeated.",
    ),
    click.option("--skip-bad", is_flag=True, default=None, help="Go on without malformed sentences and files."),
)
