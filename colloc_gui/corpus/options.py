"""How corpus files are to be read. None leaves a choice to be found from the file."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    language: str | None = None
    encoding: str | None = None
    skip_bad: bool = False
