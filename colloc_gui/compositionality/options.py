"""The scores, and the settings under which they are computed."""

from collections.abc import Sequence
from dataclasses import dataclass

from colloc_gui.common.errors import OptionError
from colloc_gui.pipeline.settings import LIMITS as EXTRACTION_LIMITS

SCORES = {
    "c1": "The mean of the cosines between the expression's contexts and those of each of its words, × 100.",
    "c2": "The cosine between the headword's contexts inside the expression and outside it, × 100.",
    "c3": "c1 within each cluster of similar contexts, weighted by the cluster's size.",
    "score": "The rating that people would be expected to give, from 0 (an idiom) to 100 (the sum of its words).",
}
LIMITS = {
    "context_span": EXTRACTION_LIMITS["context_span"],
    "dimensions": (1, 20_000),
    "gap": (0, 100),
    "clusters": (1, 20),
}
# The words whose vectors make up a second-order context, and the dimensions of `score`.
VOCABULARY = 20_000
# A vector built from fewer occurrences is thin evidence.
ENOUGH_OCCURRENCES = 10


@dataclass(frozen=True)
class Options:
    """With `paper`, a stop list decides what a content word is, and function words enter second-order contexts."""

    base: str
    features: tuple[str, ...] = ()
    context_span: int = 10
    dimensions: int = 2_000
    gap: int = 3
    clusters: int = 4
    paper: bool = False

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            if not low <= (value := getattr(self, name)) <= high:
                raise OptionError(f"{name.replace('_', '-')} must be from {low:,} to {high:,}, not {value}")


PAPER = Options(base="lower", paper=True)


def select_scores(names: str | Sequence[str]) -> list[str]:
    """The scores named, or all of them, in column order."""
    wanted = set((names if isinstance(names, str) else ",".join(names)).lower().replace(",", " ").split())
    if wanted == {"all"}:
        return list(SCORES)
    if not wanted or not wanted <= set(SCORES):
        raise OptionError(f"scores must be among {', '.join(SCORES)}, not {names!r}")
    return [name for name in SCORES if name in wanted]
