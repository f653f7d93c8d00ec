"""Strings become integers here: byte scans over UTF-8, after which only distinct strings are handled as text."""

import html
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
import polars as pl
from llvmlite import ir
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic

from colloc_gui.common.kernel import kernel, prefetch

TAB, NEWLINE, SPACE = 9, 10, 32
INVISIBLE = r"[\u00AD\u200B\u200E\u200F\u202A-\u202E\u2060\u2066-\u2069\uFEFF]"
ENTITY = r"&(?:amp|lt|gt|quot|apos|nbsp|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});"
_EACH_BYTE = np.uint64(0x0101010101010101)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_BATCH = 64  # strings whose slots are fetched from memory together


def _load_word(_: Any, data: Any, position: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        return builder.load(builder.bitcast(builder.gep(start, [arguments[1]]), ir.IntType(64).as_pointer()), align=1)

    return numba.uint64(data, numba.intp), generate


_unchecked_word: Any = intrinsic(_load_word)
_trailing_zeros: Any = numbers.trailing_zeros


@kernel
def _word(data: np.ndarray, position: Any, end: Any) -> np.uint64:
    """The bytes from `position` to `end`, eight at most, as a number with the first byte lowest."""
    size = min(end - position, 8)
    if size > 0 and position + 8 <= len(data):
        return _unchecked_word(data, position) & (~np.uint64(0) >> np.uint64(64 - 8 * size))
    word = np.uint64(0)
    for index in range(size):
        word |= np.uint64(data[position + index]) << np.uint64(8 * index)
    return word


@kernel
def _bits_above(data: np.ndarray, position: int, limit: int) -> np.uint64:
    """A bit for each of the next 64 bytes that is above the limit. Going from bit to bit spares a branch a byte."""
    bits = np.uint64(0)
    for step in range(8):
        word = _word(data, position + 8 * step, len(data))
        carried = ((word & _EACH_BYTE * np.uint64(0x7F)) + _EACH_BYTE * np.uint64(0x7F - limit)) | word
        gathered = ((carried >> np.uint64(7)) & _EACH_BYTE) * np.uint64(0x0102040810204080) >> np.uint64(56)
        bits |= gathered << np.uint64(8 * step)
    return bits


@kernel
def split_fields(data: np.ndarray, line_count: int, wanted: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each line its number of tab-separated fields, the same without blank ones at the end, and its edges.

    Field k, of the first `wanted`, lies from edges[k, line] to edges[k + 1, line] - 1. Absent ones are empty.
    """
    edges = np.empty((wanted + 1, line_count), np.int32)
    counts, filled = np.empty(line_count, np.int32), np.empty(line_count, np.int32)
    line = count = start = 0
    for base in range(0, len(data), 64):
        bits = ~_bits_above(data, base, NEWLINE)
        while bits and line < line_count:
            position = base + int(np.int64(_trailing_zeros(bits)))
            bits &= bits - np.uint64(1)
            if data[position] == TAB:
                count += 1
                if count <= wanted:
                    edges[count, line] = position + 1
            elif data[position] == NEWLINE:
                edges[0, line], counts[line] = start, count + 1
                for field in range(count + 1, wanted + 1):
                    edges[field, line] = position + 1
                end = position
                while end > start and data[end - 1] <= SPACE:
                    end -= 1
                    count -= data[end] == TAB
                filled[line] = count + (end > start)
                line, count, start = line + 1, 0, position + 1
    return counts, filled, edges


@kernel
def _split_at_white_space(data: np.ndarray, starts: np.ndarray, ends: np.ndarray, breaks: np.ndarray) -> int:
    started = ended = 0
    carry = np.uint64(0)
    for base in range(0, len(data), 64):
        visible = _bits_above(data, base, SPACE)
        after_visible = visible << np.uint64(1) | carry
        carry = visible >> np.uint64(63)
        bits = visible & ~after_visible
        while bits:
            starts[started] = base + np.int64(_trailing_zeros(bits))
            started += 1
            bits &= bits - np.uint64(1)
        bits = after_visible & ~visible
        while bits:
            ends[ended] = base + np.int64(_trailing_zeros(bits))
            ended += 1
            bits &= bits - np.uint64(1)
    breaks[0] = 2
    for run in range(1, ended):
        line_ends = np.int64(data[ends[run - 1]] == NEWLINE)
        if starts[run] - ends[run - 1] > 1:
            for position in range(ends[run - 1] + 1, starts[run]):
                line_ends += data[position] == NEWLINE
        breaks[run] = min(line_ends, 2)
    return ended


def _frozen(data: np.ndarray) -> np.ndarray:
    """Kernels are compiled once for read-only arrays and again for others."""
    view = data.view()
    view.flags.writeable = False
    return view


def split_at_white_space(data: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The start and end of each run of visible bytes, and the line ends before it, up to 2. `data` ends in one."""
    starts, ends, breaks = (np.empty(len(data) // 2 + 1, kind) for kind in (np.int32, np.int32, np.uint8))
    count = _split_at_white_space(_frozen(data), starts, ends, breaks)
    return starts[:count], ends[:count], breaks[:count]


@kernel
def _slot(key: np.uint64, table: np.ndarray) -> np.int64:
    return np.int64((key ^ key >> np.uint64(29)) * _MIXER >> np.uint64(33)) & (len(table) - 2)


@kernel
def _number(
    data: np.ndarray, starts: np.ndarray, ends: np.ndarray, ids: np.ndarray, firsts: np.ndarray, table: np.ndarray,
    done: int, count: int,
) -> tuple[int, int]:  # fmt: skip
    """Number the spans from `done` on, until the table is half full. `firsts` has each string's first span.

    A slot is a key, then the string's length and its number plus one. A string of up to eight bytes is its own key.
    """
    keys = np.empty(_BATCH, np.uint64)
    while done < len(starts) and 4 * count < len(table):
        batch = min(_BATCH, len(starts) - done)
        for index in range(batch):
            start, end = np.int64(starts[done + index]), np.int64(ends[done + index])
            key = _word(data, start, end)
            for position in range(start + 8, end, 8):
                key = (key ^ key >> np.uint64(32)) * _MIXER + _word(data, position, end)
            keys[index] = key
            prefetch(table, _slot(key, table))
        for index in range(batch):
            item, key = done + index, keys[index]
            start, size = np.int64(starts[item]), max(np.int64(ends[item]) - starts[item], 0)
            slot = _slot(key, table)
            while table[slot + 1]:
                if table[slot] == key and table[slot + 1] >> np.uint64(32) == np.uint64(size):
                    if size <= 8:
                        break
                    other = np.int64(starts[firsts[np.int64(table[slot + 1] & np.uint64(0xFFFFFFFF)) - 1]])
                    difference = np.uint64(0)
                    for step in range(0, size, 8):
                        difference |= _word(data, start + step, start + size) ^ _word(data, other + step, other + size)
                    if not difference:
                        break
                slot = (slot + 2) & (len(table) - 2)
            if not table[slot + 1]:
                firsts[count] = item
                count += 1
                table[slot], table[slot + 1] = key, np.uint64(size << 32 | count)
            ids[item] = np.int64(table[slot + 1] & np.uint64(0xFFFFFFFF)) - 1
        done += batch
    return done, count


@kernel
def _rehash(old: np.ndarray, table: np.ndarray) -> None:
    for place in range(0, len(old), 2):
        if old[place + 1]:
            slot = _slot(old[place], table)
            while table[slot + 1]:
                slot = (slot + 2) & (len(table) - 2)
            table[slot], table[slot + 1] = old[place], old[place + 1]


@kernel
def _joined(data: np.ndarray, starts: np.ndarray, ends: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The spans with a line end after each, and which of them are not ASCII."""
    joined, accented = np.empty(size, np.uint8), np.empty(len(starts), np.bool_)
    filled = 0
    for item in range(len(starts)):
        seen = 0
        for position in range(starts[item], ends[item]):
            joined[filled] = data[position]
            seen |= data[position]
            filled += 1
        joined[filled], accented[item] = NEWLINE, seen > 127
        filled += 1
    return joined, accented


def intern(data: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, pl.Series]:
    """For each span its index among the distinct strings, and those strings in NFC without invisible characters."""
    data = _frozen(data)
    ids, firsts = np.empty(len(starts), np.int32), np.empty(len(starts), np.int32)
    table = np.zeros(1 << 12, np.uint64)
    done, count = _number(data, starts, ends, ids, firsts, table, 0, 0)
    while done < len(starts):
        old, table = table, np.zeros(8 * len(table) if len(table) < 1 << 21 else 2 * len(table), np.uint64)
        _rehash(old, table)
        done, count = _number(data, starts, ends, ids, firsts, table, done, count)
    starts, ends = starts[firsts[:count]], ends[firsts[:count]]
    joined, accented = _joined(data, starts, ends, count + int(np.maximum(ends - starts, 0).sum()))
    strings = pl.Series([joined.tobytes()]).cast(pl.String).str.split("\n").explode()[:-1]
    return ids, rewritten(strings, accented, lambda some: some.str.replace_all(INVISIBLE, "").str.normalize("NFC"))


def rewritten(strings: pl.Series, where: str | np.ndarray, change: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Change just the strings that match a pattern or mask: finding is far quicker than replacing."""
    rows = strings.str.contains(where).arg_true() if isinstance(where, str) else np.flatnonzero(where)
    return strings.clone().scatter(rows, change(strings[rows])) if len(rows) else strings


def unescaped(strings: pl.Series) -> pl.Series:
    def unescape(some: pl.Series) -> pl.Series:
        entities = some.str.extract_all(ENTITY).explode().unique().to_list()
        replaced = some.str.replace_many(entities, [html.unescape(entity) for entity in entities])
        return replaced.str.replace_all(r"[\x00-\x1f]", " ").str.replace_all(INVISIBLE, "").str.normalize("NFC")

    return rewritten(strings, ENTITY, unescape)


class Lines:
    """Tab-separated lines, ending in a line end, whose fields are interned on request."""

    def __init__(self, data: np.ndarray, fields: int) -> None:
        self.data = data
        self.counts, self.filled, self.edges = split_fields(data, int(np.count_nonzero(data == NEWLINE)), fields)
        self.starts = self.edges[0]

    def field(self, rows: np.ndarray, first: int, last: int | None = None) -> tuple[np.ndarray, pl.Series]:
        """Intern one field of the given lines, or the fields from `first` to `last` as one string."""
        after = (first if last is None else last) + 1
        return intern(self.data, self.edges[first][rows], self.edges[after][rows] - 1)
