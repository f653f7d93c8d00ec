"""Strings become integers here: byte scans over UTF-8, after which only distinct strings are handled as text."""

import html
from collections.abc import Callable
from html.entities import html5
from typing import Any

import numba
import numpy as np
import polars as pl
from llvmlite import ir
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic

from colloc_gui.common.encoding import INVISIBLE
from colloc_gui.common.kernel import kernel, prefetch

TAB, NEWLINE, SPACE = 9, 10, 32
ENTITY = r"&(?:[A-Za-z][A-Za-z0-9]{1,9}|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});"
_EACH_BYTE = np.uint64(0x0101010101010101)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_BATCH = 64  # strings whose slots are fetched from memory together


def _load_word(_: Any, data: Any, position: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        return builder.load(builder.bitcast(builder.gep(start, [arguments[1]]), ir.IntType(64).as_pointer()), align=1)

    return numba.uint64(data, numba.intp), generate


_inlined: Any = numba.njit(inline="always")  # A call that is passed an array counts references to it.
_unchecked_word: Any = intrinsic(_load_word)
_trailing_zeros: Any = numbers.trailing_zeros


@_inlined
def _word(data: np.ndarray, position: Any, end: Any) -> np.uint64:
    """The bytes from `position` to `end`, eight at most, as a number with the first byte lowest."""
    start = min(position, len(data) - 8)  # Near the end, read from further back.
    word = _unchecked_word(data, start) >> np.uint64(8 * (position - start) & 63)
    half = np.uint64(4 * max(min(end - position, 8), 0))  # Shifting by all 64 bits at once is undefined.
    return word & ~(~np.uint64(0) << half << half)


@_inlined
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
def count_lines(data: np.ndarray) -> int:
    count = np.int32(0)
    for position in range(len(data)):
        count = np.int32(count + (data[position] == NEWLINE))  # Narrow sums fit more to a SIMD step.
    return int(count)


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


def _prepared(data: np.ndarray) -> np.ndarray:
    """At least a word long, and read-only: kernels would be compiled again for an array that is not."""
    view = data.view() if len(data) >= 8 else np.pad(data, (0, 8))
    view.flags.writeable = False
    return view


def split_at_white_space(data: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The start and end of each run of visible bytes, and the line ends before it, up to 2. `data` ends in one."""
    starts, ends, breaks = (np.empty(len(data) // 2 + 1, kind) for kind in (np.int32, np.int32, np.uint8))
    count = _split_at_white_space(_prepared(data), starts, ends, breaks)
    return starts[:count], ends[:count], breaks[:count]


@_inlined
def _mixed(code: np.uint64, word: np.uint64) -> np.uint64:
    return (code ^ code >> _HALF ^ word) * _MIXER


@kernel
def _number(
    data: np.ndarray, starts: np.ndarray, ends: np.ndarray, ids: np.ndarray, table: np.ndarray, known: np.ndarray,
    done: int, count: int,
) -> tuple[int, int]:  # fmt: skip
    """Number the spans from `done` on, until `known` is full.

    `table` holds a string's number plus one. Its row of `known` is its first 16 bytes, its hash, and its length
    with its start: most strings are told apart without a look at the text, which would be a cache miss.
    """
    rows = np.empty(4 * _BATCH, np.uint64)
    mask = np.uint64(len(table) - 1)
    while done < len(starts) and 4 * (count + _BATCH) <= len(known):
        batch = min(_BATCH, len(starts) - done)
        for index in range(batch):
            start, end = np.int64(starts[done + index]), np.int64(ends[done + index])
            first, second = _word(data, start, end), _word(data, start + 8, end)
            code = _mixed(first * _MIXER, second)
            for position in range(start + 16, end, 8):
                code = _mixed(code, _word(data, position, end))
            rows[4 * index], rows[4 * index + 1], rows[4 * index + 2] = first, second, code >> _HALF
            rows[4 * index + 3] = np.uint64(np.maximum(end - start, 0) << 32 | start)
            prefetch(table, np.int64(code >> _HALF & mask))
        for index in range(batch):
            prefetch(known, 4 * np.int64(table[rows[4 * index + 2] & mask]) - 4)
        for index in range(batch):
            after = 4 * np.int64(table[rows[4 * index + 2] & mask])
            if after and rows[4 * index + 3] >> _HALF > 16:
                prefetch(data, np.int64(np.uint32(known[after - 1])) + 16)
        for index in range(batch):
            first, second, code, place = rows[4 * index], rows[4 * index + 1], rows[4 * index + 2], rows[4 * index + 3]
            slot = code & mask
            while table[slot]:
                row = np.uint64(4 * np.int64(table[slot]) - 4)
                other = known[row + np.uint64(3)]
                difference = known[row] ^ first | known[row + np.uint64(1)] ^ second | (other ^ place) >> _HALF
                size, here, there = np.int64(place >> _HALF), np.int64(np.uint32(place)), np.int64(np.uint32(other))
                if size > 16 and not difference:
                    difference = known[row + np.uint64(2)] ^ code
                    for step in range(16, 0 if difference else size, 8):
                        difference |= _word(data, here + step, here + size) ^ _word(data, there + step, there + size)
                if not difference:
                    break
                slot = (slot + np.uint64(1)) & mask
            if not table[slot]:
                for part in range(4):
                    known[4 * count + part] = rows[4 * index + part]
                count += 1
                table[slot] = count
            ids[done + index] = table[slot] - 1
        done += batch
    return done, count


@kernel
def renumbered(ids: np.ndarray, new_ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`new_ids[ids]`, and how often each old id occurs."""
    result, counts = np.empty(len(ids), np.int32), np.zeros(len(new_ids), np.int64)
    for position in range(len(ids)):
        old = np.uint32(ids[position])
        result[position] = new_ids[old]
        counts[old] += 1
    return result, counts


@kernel
def _rehash(known: np.ndarray, count: int, table: np.ndarray) -> None:
    mask = np.uint64(len(table) - 1)
    for number in range(count):
        slot = known[4 * number + 2] & mask
        while table[slot]:
            slot = (slot + np.uint64(1)) & mask
        table[slot] = number + 1


@kernel
def _joined(data: np.ndarray, starts: np.ndarray, ends: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The spans with a line end after each, and which of them are not ASCII."""
    joined, accented = np.empty(size, np.uint8), np.empty(len(starts), np.bool_)
    filled = 0
    for item in range(len(starts)):
        seen = 0
        text = data[starts[item] : ends[item]]
        target = joined[filled:]
        for index in range(len(text)):
            target[index] = text[index]
            seen |= text[index]
        filled += len(text)
        joined[filled], accented[item] = NEWLINE, seen > 127
        filled += 1
    return joined, accented


def intern(data: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, pl.Series]:
    """For each span its index among the distinct strings, and those strings in NFC without invisible characters."""
    data = _prepared(data)
    ids, known = np.empty(len(starts), np.int32), np.zeros(0, np.uint64)
    done = count = 0
    while done < len(starts):
        slots = 1 << 14 if not count else 1 << max(20, (4 * count).bit_length())
        table, old, known = np.zeros(slots, np.uint32), known, np.empty(2 * slots, np.uint64)  # Half full at most.
        known[: 4 * count] = old[: 4 * count]
        _rehash(known, count, table)
        done, count = _number(data, starts, ends, ids, table, known, done, count)
    places = known[3 : 4 * count : 4]
    starts = places.astype(np.int32)
    ends = starts + (places >> _HALF).astype(np.int32)
    joined, accented = _joined(data, starts, ends, count + int((ends - starts).sum()))
    strings = pl.Series([joined.tobytes()]).cast(pl.String).str.split("\n").explode()[:-1]
    return ids, rewritten(strings, accented, lambda some: some.str.replace_all(INVISIBLE, "").str.normalize("NFC"))


def rewritten(strings: pl.Series, where: str | np.ndarray, change: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Change just the strings that match a pattern or mask: finding is far quicker than replacing."""
    rows = strings.str.contains(where).arg_true() if isinstance(where, str) else np.flatnonzero(where)
    return strings.clone().scatter(rows, change(strings[rows])) if len(rows) else strings


def _character(entity: str) -> str:
    return html.unescape(entity) if entity[1] == "#" else html5.get(entity[1:], entity)


def unescaped(strings: pl.Series) -> pl.Series:
    def unescape(some: pl.Series) -> pl.Series:
        entities = some.str.extract_all(ENTITY).explode().unique().to_list()
        replaced = some.str.replace_many(entities, [_character(entity) for entity in entities])
        return replaced.str.replace_all(r"[\x00-\x1f]", " ").str.replace_all(INVISIBLE, "").str.normalize("NFC")

    return rewritten(strings, ENTITY, unescape)


class Lines:
    """Tab-separated lines, ending in a line end, whose fields are interned on request."""

    def __init__(self, data: np.ndarray, fields: int) -> None:
        self.data = data
        self.counts, self.filled, self.edges = split_fields(_prepared(data), count_lines(data), fields)
        self.starts = self.edges[0]

    def field(self, rows: np.ndarray, first: int, last: int | None = None) -> tuple[np.ndarray, pl.Series]:
        """Intern one field of the given lines, or the fields from `first` to `last` as one string."""
        after = (first if last is None else last) + 1
        return intern(self.data, self.edges[first][rows], self.edges[after][rows] - 1)
