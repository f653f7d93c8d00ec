"""Running text, with or without <doc> wrappers: plain, or with a tag on each word."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from colloc_gui.common.kernel import kernel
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
def _expand(
    runs: np.ndarray, breaks: np.ndarray, bounds: np.ndarray, run_tokens: np.ndarray, run_marks: np.ndarray,
    tokens: np.ndarray, marks: np.ndarray, before: np.ndarray,
) -> None:  # fmt: skip
    """Fill in the tokens and marks of a sequence of runs, and the number of tokens before each run."""
    count, start = 0, 0
    for index, run in enumerate(runs):
        before[index] = count
        start |= SENTENCE_START * breaks[index]
        for token in range(bounds[run], bounds[run + 1]):
            tokens[count], marks[count] = run_tokens[token], run_marks[token] | start
            count, start = count + 1, 0
    before[len(runs)] = count


def _without_tags(block: Block, dialect: Dialect) -> tuple[np.ndarray, list[Marker]]:
    """The block's bytes with white space in place of its tags, and the documents that those start."""
    text, markers = block.text, []
    blanked = None
    for offset in np.flatnonzero(block.data == ord("<")).tolist():
        alone = not text[max(0, offset - 40) : offset].rpartition(b"\n")[2].strip(b" \t\xef\xbb\xbf")
        if tag := (alone and _TAG_LINE.match(text, offset)) or (dialect.marked_up and _ANY_TAG.match(text, offset)):
            name = tag[2].decode().lower()
            blanked = blanked or bytearray(text)
            blanked[offset : tag.end()] = bytes([NEWLINE if name in DIVIDING_TAGS else SPACE]) * len(tag[0])
            if name in DOCUMENT_TAGS and not tag[1]:
                markers.append((offset, attributes_of(tag[0].decode())))
    return np.frombuffer(blanked or text, np.uint8), markers


def read(pieces: Sequence[Piece], dialect: Dialect) -> Shard:
    if dialect.layout == "wrapped":
        # The line end moves past the mended word, so that lines keep their numbers.
        pieces = [replace(piece, text=_BROKEN_WORD.sub(_mended, piece.text)) for piece in pieces]
    block = Block(pieces)
    data, markers = _without_tags(block, dialect)
    starts, ends, line_ends = split_at_white_space(data)
    run_ids, distinct = intern(data, starts, ends)
    runs = tokenise(distinct, dialect)

    count = int(np.diff(runs.bounds).astype(np.int32).take(run_ids).sum())
    tokens, marks, before = np.empty(count, np.int32), np.empty(count, np.uint8), np.empty(len(starts) + 1, np.int32)
    breaks = line_ends > (dialect.layout == "wrapped")
    run_marks = ~runs.spaced * np.uint8(NO_SPACE_AFTER)
    _expand(run_ids, breaks, runs.bounds.astype(np.int32), runs.tokens, run_marks, tokens, marks, before)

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
