"""The command that repeats a project's extraction."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from colloc_gui.pipeline.settings import Settings


def command_line(paths: Sequence[Path], settings: Settings, is_corpus: bool = True) -> str:
    """Give the settings as resolved, so that the command does not depend on what is automatic."""
    words = ["colloc", "extract" if is_corpus else "score", *map(str, paths)]
    defaults = Settings().to_options()
    for name, value in settings.to_options().items() if is_corpus else ():
        if value != defaults[name]:
            option = name.replace("_", "-")
            if isinstance(value, bool):
                words.append(f"--{option}" if value else f"--no-{option}")
            elif name == "subcorpus":
                words += [word for condition in value for word in (f"--{option}", condition)]
            else:
                words += [f"--{option}", ",".join(value) if isinstance(value, tuple) else str(value)]
    words += ["-o", "candidates.tsv"]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
