"""What `colloc extract -o NAME.colloc` does to the project."""

from collections.abc import Sequence
from pathlib import Path

from colloc_gui.common.errors import InputError
from colloc_gui.pipeline.settings import Settings
from colloc_gui.project.project import PACKAGE, Project


def save_extraction(path: Path, corpus_paths: Sequence[Path], settings: Settings) -> None:
    """Make the project, or point an existing one at this corpus and these settings. Its labels stay."""
    if not path.exists():
        Project.create(path, corpus_paths, settings)
        return
    project = Project.open(path)
    if project.values(PACKAGE):
        raise InputError(path, "this is an annotation package, whose candidates are fixed: choose another name")
    project.set_extraction(corpus_paths, settings)
    project.close()
