"""Which encoding a file is in."""

import re
from pathlib import Path

from colloc_gui.common.errors import InputError

# Only those in common use: every further candidate is one more way to misread them.
DETECTED_ENCODINGS = [
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "latin_1", "koi8_r"),
    *(f"cp{number}" for number in (*range(1250, 1257), 874, 932, 949)),
    *(f"iso8859_{number}" for number in (2, 5, 7, 15)),
    *("gb18030", "big5", "euc_jp"),
]
# Tags and vowel marks count as mess, so the usual 0.2 throws out the right encoding. Control characters still do.
MESS_THRESHOLD = 2.0
_DECLARES_ENCODING = re.compile(rb"(?i)\s*<(\?xml|!doctype|html)")


def detect_encoding(data: bytes, path: Path | str) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(
        data,
        cp_isolation=DETECTED_ENCODINGS,
        threshold=MESS_THRESHOLD,
        preemptive_behaviour=bool(_DECLARES_ENCODING.match(data)),
    )
    # Text is all but never valid UTF-8 by chance, which the library's ranking does not weigh.
    match = next((match for match in matches if "utf_8" in match.could_be_from_charset), matches.best())
    if match is None:
        raise InputError(path, "this is not text in any encoding that Colloc knows")
    if match.encoding == "ascii" or "utf_8" in match.could_be_from_charset:
        return "utf_8"  # Also for a sample that is all ASCII: the rest of the file need not be.
    _refuse_damaged_utf8(data, path)
    return match.encoding


def _refuse_damaged_utf8(data: bytes, path: Path | str) -> None:
    """One stray byte would make a code page of a UTF-8 file, and garble every accent in it."""
    text = data.decode(errors="replace")
    broken = text.count("\ufffd")
    if broken and len(text) - len(text.encode("ascii", "ignore")) > 5 * broken:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise InputError(path, "the file is UTF-8 but this line is not: mend the line or choose the encoding", line)
