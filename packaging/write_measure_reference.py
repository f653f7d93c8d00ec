"""Write docs/measures.md from the catalogue: python packaging/write_measure_reference.py"""

from itertools import groupby
from pathlib import Path

from colloc_gui.measures.catalogue import FEATURES, MEASURES, TWO_SIDED, Measure

PAGE = Path(__file__).parents[1] / "docs" / "measures.md"

INTRODUCTION = """\
<!-- Written by packaging/write_measure_reference.py from resources/measures.toml. Edit those, not this page. -->
# Measures

Colloc computes the 84 measures and 3 features of Pavel Pecina, "An Extensive Empirical Study of Collocation
Extraction Methods" (2005), under his numbers, and eleven more that are in use today. The id is the column's name in
files and on the command line. To find out which measure suits your data, [compare them](compare.md).

## The contingency table

Each candidate joins a word x to a word y. Its table counts all pairs of the corpus before any filter, so filtering
never changes a score. With a parse, a and R count only pairs in the candidate's relation; C and N count all relations.

| | y | another word | total |
| --- | --- | --- | --- |
| x | a (`f_xy`) | b | R (`f_x`) |
| another word | c | d | N − R |
| total | C (`f_y`) | N − C | N (`n`) |

E = RC/N is the a that chance would give, and E(f) is the same for any cell f. Pxy = a/N, Px = R/N and Py = C/N.

- **Empty cells.** 0 · log 0 counts as 0. If a formula is still not finite, as the odds ratio is for two words that
  only occur together, it is computed with ½ in each empty cell. Such pairs therefore rank high instead of dropping
  out. This needs a > 0, R < N and C < N.
- **Missing values.** A score that remains undefined is an empty cell and ranks last in either direction.
- **Direction.** The column *first* says which end suggests a collocation. A question mark means that it depends on
  the data, and [evaluation](compare.md) takes the direction that suits your labels.
- **Twins.** Some measures are equal (34 and 46; 37 and 50) or give the same order (9, 24, 25 and 26). Each has its
  own column, and the leaderboard marks them.

## Contexts

| symbol | meaning |
| --- | --- |
| w | a context word: one of the V most frequent content words (`--context-words`, 20,000) |
| f(w\\|z) | how often w is within `--context-span` (10) positions of z in one document. z is the word x, the word y, \
or the pair xy, whose context lies outside its first and last word |
| S_z, p_z | the sum of f(w\\|z) over all w, and f(w\\|z)/S_z. A measure that needs a context with S_z = 0 is missing |
| q_z | the smoothed p_z: (f(w\\|z) + ½)/(S_z + V/2) |
| T, f(w), u(w) | the number of tokens, those of w, and w's share of the tokens of all context words |
| df(w) | the number of context words that have w in their context, at least 1 |
| H, KL | entropy and Kullback–Leibler divergence, in bits |
| dice(u, v) | 2u·v/(u·u + v·v) |

For the word just before or after a pair (59–62), every token counts, as do punctuation and the edge of the sentence.
Measures 77 and 78 count x and y whether or not they are context words.
"""


def _row(measure: Measure) -> str:
    first = ("low" if measure.low else "high") + ("?" if measure.uncertain_direction else "")
    remarks = [measure.explanation, TWO_SIDED if measure.two_sided else "", measure.departure]
    cells = [
        str(measure.number or ""),
        f"{measure.name}<br>`{measure.id}`",
        "" if measure.id in FEATURES else first,
        f"`{measure.formula}`",
        " ".join(filter(None, remarks)),
    ]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def reference() -> str:
    lines = [INTRODUCTION]
    for family, measures in groupby([*MEASURES.values(), *FEATURES.values()], key=lambda measure: measure.family):
        lines += [f"## {family}", "", "| no. | measure | first | formula | meaning |", "| --- " * 5 + "|"]
        lines += [*map(_row, measures), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
