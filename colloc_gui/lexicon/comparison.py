"""Two sketches side by side: two words, or one word in two parts of a corpus."""

from dataclasses import dataclass, replace

import numpy as np

from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.relations import Heading
from colloc_gui.lexicon.sketch import Choices, Group, Sketch, Sketcher, usual_floor

# A collocate is distinctive of the side where it is this many times as frequent, for each occurrence of the headword.
DISTINCTIVE_RATIO = 3
FIRST, SHARED, SECOND = range(3)
Side = tuple[Sketcher, Headword]


@dataclass(frozen=True, eq=False)
class Contrast:
    """The collocates under one heading. The arrays have a row for each side and a column for each collocate."""

    heading: Heading
    pairs: np.ndarray  # -1 where the side lacks it
    frequencies: np.ndarray
    scores: np.ndarray
    columns: tuple[np.ndarray, ...]  # the collocates that are FIRST, SHARED and SECOND, best first


@dataclass(frozen=True)
class Comparison:
    sketches: tuple[Sketch, Sketch]
    contrasts: list[Contrast]


def _contrast(
    sides: tuple[Side, Side], groups: list[Group | None], totals: np.ndarray, floor: int, low: bool
) -> Contrast:
    present = [group for group in groups if group]
    collocates = np.unique(np.concatenate([group.collocates for group in present]))
    shape = (2, len(collocates))
    pairs, frequencies, scores = np.full(shape, -1), np.zeros(shape, np.int64), np.full(shape, np.nan)
    for side, group in enumerate(groups):
        if group:
            places, best = np.unique(np.searchsorted(collocates, group.collocates), return_index=True)
            pairs[side, places], scores[side, places] = group.pairs[best], group.scores[best]
            frequencies[side, places] = sides[side][0].index.f_xy[group.pairs[best]]
    first, second = frequencies / totals[:, None]
    column = np.select(
        [first >= DISTINCTIVE_RATIO * second, second >= DISTINCTIVE_RATIO * first], [FIRST, SECOND], SHARED
    )
    worst_last = scores if low else -scores
    columns = []
    for number, often, order in (
        (FIRST, frequencies[0], worst_last[0]),
        (SHARED, frequencies.max(axis=0), worst_last.max(axis=0)),
        (SECOND, frequencies[1], worst_last[1]),
    ):
        members = np.flatnonzero((column == number) & (often >= floor))
        columns.append(members[np.argsort(order[members], kind="stable")])
    return Contrast(present[0].heading, pairs, frequencies, scores, tuple(columns))


def compare(first: Side, second: Side, choices: Choices) -> Comparison:
    # Each side goes as low as it can, so that a collocate just under the floor does not pass for absent.
    one, other = (sketcher.sketch(word, replace(choices, floor=1)) for sketcher, word in (first, second))
    floor = choices.floor or usual_floor(min(one.frequency, other.frequency))
    totals = np.maximum([one.frequency, other.frequency], 1)
    by_template = [{group.heading.template: group for group in sketch.groups} for sketch in (one, other)]
    contrasts = [
        _contrast((first, second), [groups.get(template) for groups in by_template], totals, floor, choices.ranking.low)
        for template in by_template[0] | by_template[1]
    ]
    return Comparison((one, other), [each for each in contrasts if any(map(len, each.columns))])
