"""Strings become integers here: byte scans over UTF-8, after which only distinct strings are handled as text."""

import numpy as np
import polars as pl

from colloc_gui.common.kernel import kernel

TAB, NEWLINE, SPACE = 9, 10, 32
_INVISIBLE = r"[\u00AD\u200B\u200E\u200F\u2060\uFEFF]"


@kernel
def split_fields(data: np.ndarray, line_count: int, wanted: int) -> tuple[np.ndarray, np.ndarray]:
    """For each line its number of tab-separated fields, and where the first `wanted` of them start.

    Field k lies from edges[k, line] to edges[k + 1, line] - 1. Absent fields have a negative length.
    """
    edges = np.empty((wanted + 1, line_count), np.int32)
    counts = np.empty(line_count, np.int32)
    found = np.empty(wanted + 2, np.int32)
    position = 0
    for line in range(line_count):
        edges[0, line] = position
        count = 0
        while data[position] != NEWLINE:
            found[min(count, wanted)] = position  # Written always, kept only at a tab: no branch to mispredict.
            count += data[position] == TAB
            position += 1
        for field in range(wanted):
            edges[field + 1, line] = (found[field] if field < count else position) + 1
        counts[line] = count + 1
        position += 1
    return counts, edges


@kernel
def split_at_white_space(data: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The start and end of each run of visible bytes, and the line ends before it, up to 2. `data` ends in one."""
    edges = np.empty(len(data) + 2, np.int32)
    count = 0
    was_space = True
    for position in range(len(data)):
        is_space = data[position] <= SPACE
        edges[count] = position
        count += is_space != was_space
        was_space = is_space
    starts, ends = edges[0:count:2].copy(), edges[1:count:2].copy()
    breaks = np.empty(len(starts), np.uint8)
    for run in range(len(starts)):
        line_ends = 0
        for position in range(ends[run - 1] if run else 0, starts[run]):
            line_ends += data[position] == NEWLINE
        breaks[run] = min(line_ends, 2) if run else 2
    return starts, ends, breaks


@kernel
def _intern(data: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct byte strings, and return them joined by line ends."""
    ids = np.empty(len(starts), np.int32)
    hashes = np.empty(len(starts), np.uint64)
    offsets = np.zeros(len(starts) + 1, np.uint32)
    joined = np.empty(len(data) + len(starts) + 1, np.uint8)
    table = np.zeros(1 << 10, np.uint32)  # A string's number plus one.
    count = 0
    for item in range(len(starts)):
        text = data[starts[item] : max(starts[item], ends[item])]
        code = np.uint64(0xCBF29CE484222325)
        for byte in text:
            code = (code ^ np.uint64(byte)) * np.uint64(0x100000001B3)
        code ^= code >> np.uint64(32)
        mask = np.uint64(len(table) - 1)
        slot = code & mask
        while table[slot]:
            known = table[slot] - 1
            if hashes[known] == code and offsets[known + 1] - offsets[known] - 1 == len(text):
                stored = joined[offsets[known] :]
                difference = 0
                for index in range(len(text)):
                    difference |= stored[index] ^ text[index]
                if not difference:
                    break
            slot = (slot + np.uint64(1)) & mask
        if table[slot]:
            ids[item] = table[slot] - 1
            continue
        for index in range(len(text)):
            joined[offsets[count] + index] = text[index]
        joined[offsets[count] + len(text)] = NEWLINE
        offsets[count + 1] = offsets[count] + len(text) + 1
        hashes[count] = code
        ids[item] = count
        count += 1
        table[slot] = count
        if 2 * count > len(table):
            table = _rehashed(hashes[:count], 4 * len(table))
    return ids, joined[: offsets[count]]


@kernel
def _rehashed(hashes: np.ndarray, size: int) -> np.ndarray:
    table = np.zeros(size, np.uint32)
    mask = np.uint64(size - 1)
    for known in range(len(hashes)):
        slot = hashes[known] & mask
        while table[slot]:
            slot = (slot + np.uint64(1)) & mask
        table[slot] = known + 1
    return table


def intern(data: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, pl.Series]:
    """For each span its index among the distinct strings, and those strings in NFC without invisible characters."""
    ids, joined = _intern(data, starts, ends)
    strings = pl.Series([joined.tobytes()]).cast(pl.String).str.split("\n").explode()[:-1]
    not_ascii = (strings.str.len_bytes() != strings.str.len_chars()).arg_true()
    return ids, strings.scatter(not_ascii, strings[not_ascii].str.replace_all(_INVISIBLE, "").str.normalize("NFC"))


class Lines:
    """Tab-separated lines, ending in a line end, whose fields are interned on request."""

    def __init__(self, text: bytes, fields: int) -> None:
        self.data = np.frombuffer(text, np.uint8)
        self.field_counts, self.edges = split_fields(self.data, int(np.count_nonzero(self.data == NEWLINE)), fields)
        self.starts = self.edges[0]
        self.first_bytes = self.data[self.starts]

    def field(self, rows: np.ndarray, first: int, last: int | None = None) -> tuple[np.ndarray, pl.Series]:
        """Intern one field of the given lines, or the fields from `first` to `last` as one string."""
        after = (first if last is None else last) + 1
        return intern(self.data, self.edges[first][rows], self.edges[after][rows] - 1)
