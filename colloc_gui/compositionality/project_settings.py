"""What a project remembers about the scores, which the window and `colloc export` both follow."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from colloc_gui.common.errors import OptionError
from colloc_gui.compositionality.options import PAPER, Options
from colloc_gui.pipeline.settings import Settings

# The keys of a project's state: whether it has the columns, and its departures from the usual options.
HAS_COLUMNS, DEPARTURES = "compositionality: columns", "compositionality: settings"
COLUMN_IDS = {"score": "compositionality", "c1": "c1", "c2": "c2", "c3": "c3"}
QUICK_SCORES = ("c1", "c2", "score")


def options_for(settings: Settings, departures: Mapping[str, Any] | None = None) -> Options:
    """Whatever the user has not changed follows the extraction."""
    usual = Options(settings.base or PAPER.base, settings.features, settings.context_span)
    try:
        return replace(usual, **departures or {})
    except (OptionError, TypeError):
        return usual
