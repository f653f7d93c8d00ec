"""Faults of the input or the machine, kept apart from bugs. Their messages are written for users."""

from pathlib import Path


class CollocError(Exception):
    """A fault that the user can put right. The message is one line that names the cause."""


class InputError(CollocError):
    """A fault in a file, at a line if one can be named."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path, self.cause, self.line = path, cause, line

    def __str__(self) -> str:
        place = f"{self.path}, line {self.line}" if self.line else f"{self.path}"
        return f"{place}: {self.cause}"


class OptionError(CollocError, ValueError):
    """A setting has a value that cannot be used: a wrong call, not a fault in a file."""


class Cancelled(Exception):
    """The user stopped the work."""
