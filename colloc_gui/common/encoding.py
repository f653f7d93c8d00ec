"""Which encoding a file is in."""

import codecs
import os
import re
import sys
from pathlib import Path

from colloc_gui.common.errors import InputError

# Only those in common use: each further one is one more way to misread them.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252 (Western)",
    "iso8859-1": "ISO 8859-1 (Western)",
    "iso8859-15": "ISO 8859-15 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "iso8859-2": "ISO 8859-2 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "iso8859-5": "ISO 8859-5 (Cyrillic)",
    "koi8-r": "KOI8-R (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "iso8859-7": "ISO 8859-7 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp874": "Windows-874 (Thai)",
    "cp932": "Shift JIS (Japanese)",
    "euc_jp": "EUC-JP (Japanese)",
    "cp949": "Windows-949 (Korean)",
    "gb18030": "GB 18030 (Chinese)",
    "big5": "Big5 (Chinese)",
}
JUDGED_BYTES = 1 << 20
# What word processors leave in text: soft hyphens, zero-width spaces and marks of direction.
INVISIBLE = r"[\u00AD\u200B\u200E\u200F\u202A-\u202E\u2060\u2066-\u2069\uFEFF]"
# Lines around pasted data that are no part of it.
CODE_FENCE = re.compile(r"```\w*\s*")


def system_text(text: str | Path) -> str:
    """A path or argument as valid text. Python keeps the bytes that the locale cannot decode, mostly UTF-8's."""
    return os.fspath(text).encode(errors=sys.getfilesystemencodeerrors()).decode(errors="replace")


def encoding_title(name: str) -> str:
    return ENCODINGS.get(codecs.lookup(name).name, name)


def detect_encoding(data: bytes, path: Path | str) -> str:
    import chardet

    found = chardet.detect(
        data,
        max_bytes=JUDGED_BYTES,
        include_encodings=["ascii", "utf-8-sig", *ENCODINGS],
        exclude_encodings=["iso8859-1"],  # Windows-1252 reads its text alike, and has the curly quotes.
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    if found is None:
        raise InputError(path, "this is not text in any encoding that Colloc knows")
    # The data may be just the start of a file, and the readers drop a byte-order mark themselves.
    return "utf-8" if found in ("ascii", "utf-8-sig") else found
