"""Running text, with or without <doc> wrappers: plain, or with a tag on each word."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from colloc_gui.common.kernel import AHEAD, kernel, prefetch
from colloc_gui.corpus.readers.blocks import WRONG_ENCODING, Block, Marker, Piece, attributes_of
from colloc_gui.corpus.readers.dialect import DIVIDING_TAGS, DOCUMENT_TAGS, Dialect
from colloc_gui.corpus.readers.malformed import Malformed
from colloc_gui.corpus.readers.scan import NEWLINE, SPACE, intern, split_at_white_space
from colloc_gui.corpus.readers.sentences import mark_sentences
from colloc_gui.corpus.readers.tagsets import token_types
from colloc_gui.corpus.readers.tokens import tokenise
from colloc_gui.corpus.shard import NO_SPACE_AFTER, SENTENCE_START, Shard

# On a line of its own, a tag may hold < or > in a value.
_TAG_LINE = re.compile(
    rb'(?i)<(/?)(%s)(?:\s[^<\n]{0,9999}|\s[^\n]{0,9999}")?>(?=[ \t]*\n)' % "|".join(DIVIDING_TAGS).encode()
)
_ANY_TAG = re.compile(rb"<(/?)([A-Za-z?!][\w:.-]*)(?:\s[^<>]{0,9999})?/?>")
_BROKEN_WORD = re.compile(rb"(?:(-)(?<=[a-z\x80-\xbf]-)|\xc2\xad)[ \t]*\n[ \t]*([a-z\xc3-\xdf]\S*)[ \t]*")


@kernel
def _count(runs: np.ndarray, sizes: np.ndarray, before: np.ndarray) -> None:
    """Fill in the number of tokens before each run, and after the last."""
    before[0] = count = 0
    for index, run in enumerate(runs):
        count += sizes[run]
        before[index + 1] = count


@kernel
def _expand(
    runs: np.ndarray, breaks: np.ndarray, bounds: np.ndarray, packed: np.ndarray, tokens: np.ndarray, marks: np.ndarray
) -> None:
    """Fill in the tokens and marks of a sequence of runs. `packed` has each run's, the mark in the low two bits."""
    count, start = 0, 0
    for index, run in enumerate(runs):
        if index + 2 * AHEAD < len(runs):
            prefetch(bounds, runs[index + 2 * AHEAD])
            prefetch(packed, bounds[runs[index + AHEAD]])
        start |= SENTENCE_START * breaks[index]
        for token in range(bounds[run], bounds[run + 1]):
            tokens[count], marks[count] = packed[token] >> 2, packed[token] & 3 | start
            count, start = count + 1, 0


def _without_tags(block: Block, dialect: Dialect) -> tuple[np.ndarray, list[Marker]]:
    """The block's bytes with white space in place of its tags, and the documents that those start."""
    text, data, markers = block.text, block.data, []
    offset = -1
    while (offset := text.find(b"<", offset + 1)) >= 0:
        alone = not text[max(0, offset - 40) : offset].rpartition(b"\n")[2].strip(b" \t\xef\xbb\xbf")
        if tag := (alone and _TAG_LINE.match(text, offset)) or (dialect.marked_up and _ANY_TAG.match(text, offset)):
            name = tag[2].decode().lower()
            data = data if data.flags.writeable else data.copy()
            data[offset : tag.end()] = NEWLINE if name in DIVIDING_TAGS else SPACE
            if name in DOCUMENT_TAGS and not tag[1]:
                markers.append((offset, attributes_of(tag[0].decode())))
            offset = tag.end() - 1
    return data, markers


def _with_plain_spaces(data: np.ndarray) -> np.ndarray:
    """No-break spaces divide runs too: one follows an abbreviation in much typeset text."""
    for *leading, last in ("\u00a0".encode(), "\u202f".encode()):
        ends = np.flatnonzero(data == last)
        for back, byte in enumerate(reversed(leading), 1):
            ends = ends[data[ends - back] == byte]
        if len(ends):
            data = data if data.flags.writeable else data.copy()
            data[ends[:, None] - np.arange(len(leading) + 1)] = SPACE
    return data


def read(pieces: Sequence[Piece], dialect: Dialect) -> Shard:
    if dialect.layout == "wrapped":
        # The line end moves past the mended word, so that lines keep their numbers.
        pieces = [replace(piece, text=_BROKEN_WORD.sub(_mended, piece.text)) for piece in pieces]
    block = Block(pieces)
    data, markers = _without_tags(block, dialect)
    data = _with_plain_spaces(data)
    starts, ends, line_ends = split_at_white_space(data)
    run_ids, distinct = intern(data, starts, ends)
    runs = tokenise(distinct, dialect)

    before, bounds = np.empty(len(starts) + 1, np.int32), runs.bounds.astype(np.int32)
    _count(run_ids, np.diff(bounds), before)
    tokens, marks = np.empty(before[-1], np.int32), np.empty(before[-1], np.uint8)
    packed = runs.tokens << 2 | ~runs.spaced * np.uint8(NO_SPACE_AFTER)
    _expand(run_ids, line_ends > (dialect.layout == "wrapped"), bounds, packed, tokens, marks)

    words = runs.forms.to_frame("form")
    if dialect.separator:
        parts = runs.forms.str.extract_groups(rf"^(?<form>.+){dialect.separator}(?<tag>.+)$").struct.unnest()
        words = parts.with_columns(pl.col("form").fill_null(runs.forms))
    documents = block.documents(markers, starts)
    documents = documents.with_columns(start=before[documents["start"].to_numpy()].astype(np.int64))
    shard = Shard(token_types(words, dialect.tagset), tokens, marks, documents)
    if dialect.layout != "sentences":
        mark_sentences(shard.types["form"], tokens, marks, dialect.language)

    malformed = Malformed(block, lambda some: starts[np.searchsorted(before, some, "right") - 1])
    malformed.add(before[np.searchsorted(starts, block.broken, "right").clip(1) - 1], WRONG_ENCODING)
    if dialect.separator:
        malformed.add(np.flatnonzero(words["tag"].is_null().to_numpy()[tokens]), "a word has no tag")
    return malformed.removed_from(shard)


def _mended(found: re.Match[bytes]) -> bytes:
    return (found[1] or b"") + found[2] + (b" " if found.string[found.end()] == NEWLINE else b"\n")
