"""A plot's legend as text, which wraps beneath the plot and so never hides a curve."""

import html
from collections.abc import Iterable
from typing import NamedTuple

from colloc_gui.ui.theme import Colours

# Each character with the name that pyqtgraph has for its shape.
MARKS = {"●": "o", "■": "s", "▲": "t1", "◆": "d", "▼": "t", "★": "star", "✚": "+", "✖": "x"}


class Style(NamedTuple):
    colour: str
    mark: str


def series_style(colours: Colours, number: int) -> Style:
    """When the colours run out they come round again, with other marks."""
    again, place = divmod(number, len(colours.series))
    return Style(colours.series[place], list(MARKS)[(place + again) % len(MARKS)])


def legend(entries: Iterable[tuple[Style, str, str]], colours: Colours) -> str:
    """Rich text for entries of a style, a title and a figure."""

    def entry(style: Style, title: str, figure: str) -> str:
        words = html.escape(title).replace(" ", "&nbsp;").replace("-", "-&#8288;").replace("–", "–&#8288;")
        figure = figure and f'&nbsp;<b style="color:{colours.text}">{figure}</b>'
        return f'<span style="color:{style.colour}">{style.mark}</span>&nbsp;{words}{figure}'

    return " &nbsp; ".join(entry(*each) for each in entries)
