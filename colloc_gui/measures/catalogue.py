"""One entry for each measure. Columns, tooltips, the command line and the manual all read it."""

import difflib
import tomllib
from dataclasses import dataclass
from typing import Literal

from colloc_gui.common.errors import OptionError
from colloc_gui.common.folders import RESOURCES

NOTATION = (
    "a: pairs of x with y; b: x without y; c: y without x; d: neither. "
    "R = a + b, C = a + c, N: all pairs, E = RC/N: the a expected by chance."
)
TWO_SIDED = "Two-sided: words that avoid each other score high too."


@dataclass(frozen=True)
class Measure:
    id: str
    name: str
    family: str
    formula: str
    explanation: str
    number: int | None = None  # In Pecina (2005).
    needs: Literal["table", "occurrences", "context"] = "table"
    low: bool = False  # Low values suggest a collocation.
    uncertain_direction: bool = False  # `low` is only a default, which labels may overturn.
    two_sided: bool = False
    departure: str = ""  # How this differs from the paper, or settles what it leaves open.

    @property
    def direction(self) -> str:
        end = "Low" if self.low else "High"
        if self.uncertain_direction:
            return f"{end} values come first, but the better direction depends on the data."
        return f"{end} values suggest a collocation."

    @property
    def description(self) -> str:
        """Plain text for a tooltip."""
        title = f"{self.name} (no. {self.number})" if self.number else self.name
        remarks = [] if self.id in FEATURES else [self.direction, TWO_SIDED if self.two_sided else ""]
        notation = NOTATION if self.needs == "table" else ""
        return "\n".join(filter(None, [title, self.explanation, *remarks, f"Formula: {self.formula}", notation]))


_TEXT = tomllib.loads((RESOURCES / "measures.toml").read_text(encoding="utf-8"))
MEASURES = {name: Measure(name, **entry) for name, entry in _TEXT["measures"].items()}
FEATURES = {name: Measure(name, **entry) for name, entry in _TEXT["features"].items()}

_SOURCE_SELECTION = (6, 10, 21, 25, 31, 56, 58, 74, 79, 82, 83, 84)
PRESETS: dict[str, tuple[str, ...]] = {
    "Essentials": ("log_dice", "pmi", "signed_log_likelihood"),
    "Lexicographer's": ("log_dice", "pmi", "mi3", "mi_log_f", "t_test", "signed_log_likelihood", "documents"),
    "Directional": ("conditional_probability", "reverse_conditional_probability", "delta_p", "reverse_delta_p"),
    "Pecina's selection": tuple(m.id for m in MEASURES.values() if m.number in _SOURCE_SELECTION),
    "Pecina's 84": tuple(m.id for m in MEASURES.values() if m.number),
    "Contexts": tuple(m.id for m in MEASURES.values() if m.needs == "context"),
    "All": tuple(MEASURES),
}


def select_measures(choice: str) -> list[str]:
    """The ids that `all`, `table` (whatever needs no context) or `ID,ID` stands for."""
    names = list(dict.fromkeys(choice.lower().replace(",", " ").split()))
    if names == ["all"]:
        return list(MEASURES)
    if names == ["table"]:
        return [measure.id for measure in MEASURES.values() if measure.needs != "context"]
    if not names:
        raise OptionError("No measure is named: give all, table, or ids such as log_dice,pmi")
    for name in names:
        if name not in MEASURES:
            near = difflib.get_close_matches(name, MEASURES, n=1)
            hint = f"did you mean {near[0]}?" if near else "give all, table, or ids such as log_dice,pmi"
            raise OptionError(f"There is no measure called {name!r}: {hint}")
    return names
