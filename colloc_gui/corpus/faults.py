"""The parts of a corpus that cannot be read, and when they stop the work."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from colloc_gui.common.encoding import system_text
from colloc_gui.common.errors import InputError

MOST_FAULTS = 100_000
REST_UNREAD = "the rest of the file is not read"


class Fault(NamedTuple):
    file: str
    line: int | None
    cause: str
    whole_file: bool = False  # nothing of it was read

    def __str__(self) -> str:
        return str(InputError(self.file, self.cause, self.line))


OnFault = Callable[[Fault], None]


class BadInput(InputError):
    """Faults that `skip_bad` would go on without. The message names the first."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        first, more = faults[0], f"{len(faults) - 1:,} more like this; " if len(faults) > 1 else ""
        advice = f"{more}--skip-bad goes on without {'them' if more else 'it'}"
        super().__init__(first.file, f"{first.cause} ({advice})", first.line)
        self.args = (faults,)  # What pickling calls the class with.
        self.faults = faults


def check_faults(faults: Sequence[Fault], paths: Sequence[Path], skip_bad: bool, has_tokens: bool) -> None:
    """An unreadable file in a folder or archive is only reported. Anything else needs the user's leave."""
    named = {system_text(path.resolve()) for path in paths}
    serious = [fault for fault in faults if not fault.whole_file or fault.file in named]
    if faults and not has_tokens and not (skip_bad and any(not fault.whole_file for fault in faults)):
        first = (serious or faults)[0]
        raise InputError(first.file, first.cause, first.line)
    if len(serious) > MOST_FAULTS:
        first = serious[0]
        cause = f"{first.cause}; over {MOST_FAULTS:,} sentences are malformed, so check the format and the encoding"
        raise InputError(first.file, cause, first.line)
    if serious and not skip_bad:
        raise BadInput(serious)
