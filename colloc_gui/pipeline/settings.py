"""The extraction settings: what a project stores, and what the command line and the API accept."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from colloc_gui.common.errors import OptionError
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.extraction.patterns import tag_patterns

PAIR_MODES = ("dependency", "adjacent", "phrase", "window")
BASES = ("lemma+pos", "lemma+pos+feats", "lemma", "stem", "lower", "form")
DEFAULT_MIN_FREQ = 6
LIMITS = {"window": (1, 100), "min_freq": (1, 10**9), "context_span": (1, 1000), "context_words": (1, 65_000)}


@dataclass(frozen=True)
class Settings:
    """None stands for the default that suits the corpus."""

    pairs: str | None = None
    base: str | None = None
    window: int = 3
    # None starts at the default and goes down to 2 where that is needed to offer about 300 candidates.
    min_freq: int | None = DEFAULT_MIN_FREQ
    patterns: str = "content"
    features: tuple[str, ...] = ("Gender", "Degree", "Polarity")
    context_span: int = 10
    context_words: int = 20_000
    reading: ReadOptions = field(default_factory=ReadOptions)

    def __post_init__(self) -> None:
        for name, choices in (("pairs", PAIR_MODES), ("base", BASES)):
            if getattr(self, name) not in (None, *choices):
                raise OptionError(f"{name} must be one of {', '.join(choices)}, not {getattr(self, name)!r}")
        for name, (low, high) in LIMITS.items():
            value = getattr(self, name)
            if value is not None and not low <= value <= high:
                raise OptionError(f"{name.replace('_', '-')} must be from {low:,} to {high:,}, not {value}")
        tag_patterns(self.patterns)

    def to_options(self) -> dict[str, Any]:
        """A flat mapping that JSON can hold, under the names of the API's options."""
        options = asdict(self)
        return options.pop("reading") | options

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> "Settings":
        given: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in options.items()}
        if isinstance(given.get("features"), str):
            given["features"] = tuple(given["features"].replace(",", " ").split())
        reading = {entry.name: given.pop(entry.name) for entry in fields(ReadOptions) if entry.name in given}
        if unknown := set(given) - {entry.name for entry in fields(cls)}:
            raise OptionError(f"unknown option: {', '.join(sorted(unknown))}")
        return cls(**given, reading=ReadOptions(**reading))
