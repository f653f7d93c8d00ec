"""What is set for a whole project: its corpus, the extraction, the categories and the guidelines."""

import getpass
import os
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from colloc_gui.common.errors import OptionError
from colloc_gui.common.folders import RESOURCES
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.journal import Journal
from colloc_gui.project.model import (
    CATEGORIES,
    GOLD_RULES,
    POSITIVE_PRESETS,
    Category,
    to_json,
)
from colloc_gui.project.storage import Contents

SETTING = "setting"


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return "annotator"


@cache
def _defaults() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "guidelines.toml").read_text("utf-8"))


def corpus_places(corpus: Iterable[Path], project: Path) -> list[dict[str, str]]:
    places = []
    for path in corpus:
        absolute = Path(os.path.realpath(path))
        place = {"absolute": absolute.as_posix()}
        with suppress(ValueError):  # On Windows no relative path leads to another drive.
            place["relative"] = Path(os.path.relpath(absolute, project.parent)).as_posix()
        places.append(place)
    return places


class ProjectSettings(Journal):
    def __init__(self, path: Path, held: Contents) -> None:
        super().__init__(path, held)
        self.annotator = _login_name()

    def put(self, kind: str, key: str, value: Any) -> None:
        self.put_many(kind, {key: value})

    def put_many(self, kind: str, values: Mapping[str, Any]) -> None:
        if records := self.new_records(kind, values, self.annotator):
            self.append(records=records)

    def _set(self, **values: Any) -> None:
        self.put_many(
            SETTING, {key: new for key, new in values.items() if to_json(new) != to_json(self.get(SETTING, key))}
        )

    @property
    def corpus_paths(self) -> list[Path]:
        """Each part of the corpus: where it was relative to the project if it is there, else where it was."""
        paths = []
        for place in self.get(SETTING, "corpus", []):
            beside = Path(os.path.normpath(self.path.parent / place.get("relative", place["absolute"])))
            paths.append(beside if os.path.exists(beside) else Path(place["absolute"]))  # noqa: PTH110 (never raises)
        return paths

    @property
    def settings(self) -> Settings:
        known = Settings().to_options()
        try:
            return Settings.from_options({k: v for k, v in self.get(SETTING, "extraction", {}).items() if k in known})
        except (OptionError, TypeError):  # Settings that cannot be used must not lock the labels away.
            return Settings()

    def set_extraction(self, paths: Iterable[Path], settings: Settings) -> None:
        self._set(corpus=corpus_places(paths, self.path), extraction=settings.to_options())

    @property
    def positive(self) -> frozenset[int]:
        return frozenset(self.get(SETTING, "positive", POSITIVE_PRESETS["Pecina"]))

    @property
    def positive_chosen(self) -> bool:
        return self.get(SETTING, "positive") is not None

    def set_positive(self, categories: Iterable[int]) -> None:
        self._set(positive=sorted(map(int, categories)))

    @property
    def gold_rule(self) -> str:
        return self.get(SETTING, "gold_rule", GOLD_RULES[0])

    def set_gold_rule(self, rule: str) -> None:
        if rule not in GOLD_RULES:
            raise OptionError(f"gold must be one of {', '.join(GOLD_RULES)}, not {rule!r}")
        self._set(gold_rule=rule)

    @property
    def categories(self) -> list[Category]:
        texts = self.get(SETTING, "categories", _defaults()["category"])
        return [Category(n, texts[n]["name"], texts[n]["description"], texts[n]["example"]) for n in CATEGORIES]

    def set_categories(self, categories: Sequence[Category]) -> None:
        self._set(categories=[{"name": c.name, "description": c.description, "example": c.example} for c in categories])

    @property
    def guidelines(self) -> str:
        return self.get(SETTING, "guidelines", _defaults()["guidelines"])

    def set_guidelines(self, text: str) -> None:
        self._set(guidelines=text)
