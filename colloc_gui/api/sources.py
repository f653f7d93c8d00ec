"""What a program or a command line names as its corpus."""

from collections.abc import Iterable, Mapping
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

from colloc_gui.common.errors import OptionError
from colloc_gui.common.tables import is_project
from colloc_gui.compositionality.options import LIMITS as COMPOSITIONALITY_LIMITS
from colloc_gui.pipeline.settings import LIMITS as EXTRACTION_LIMITS
from colloc_gui.pipeline.settings import Settings

_COUNTS = EXTRACTION_LIMITS.keys() | COMPOSITIONALITY_LIMITS.keys()
Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


def given_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Without those that are None, and with NumPy's numbers and whole floats as plain integers."""
    given = {name: value for name, value in options.items() if value is not None}
    for name in given.keys() & _COUNTS:
        if not isinstance(given[name], Real) or given[name] % 1:
            raise OptionError(f"{name} must be a whole number, not {given[name]!r}")
        given[name] = int(given[name])
    return given


def corpus_and_settings(paths: Paths, options: Mapping[str, Any]) -> tuple[list[Path], Settings]:
    """The corpus paths, and the settings that the options make. An option that is None is not given.

    A project stands for its corpus, and its settings are then the defaults.
    """
    named = [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]
    if not named:
        raise OptionError("no corpus was given")
    corpus: list[Path] = []
    defaults: dict[str, Any] = {}
    for path in named:
        if is_project(path):
            from colloc_gui.project.project import Project

            project = Project.open(path)
            corpus += project.corpus_paths
            defaults = defaults or project.settings.to_options()
        else:
            corpus.append(path)
    return corpus, Settings.from_options(defaults | given_options(options))
