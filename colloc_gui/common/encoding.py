"""Which encoding a file is in."""

from pathlib import Path

from colloc_gui.common.errors import InputError


def detect_encoding(data: bytes, path: Path | str) -> str:
    from charset_normalizer import from_bytes

    # ASCII is read as UTF-8, since `data` may be only the start of the file.
    match = from_bytes(data, cp_exclusion=["ascii"], preemptive_behaviour=False).best()
    if match is None:
        raise InputError(path, "this is not text in any encoding that Colloc knows")
    return match.encoding
