"""What a program or a command line names as its corpus."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from colloc_gui.common.errors import OptionError
from colloc_gui.common.tables import is_project
from colloc_gui.pipeline.settings import Settings

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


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
    return corpus, Settings.from_options(
        defaults | {name: value for name, value in options.items() if value is not None}
    )
