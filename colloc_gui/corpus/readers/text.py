"""Plain text, a paragraph a line, with or without <doc> wrappers."""

import html
import re

import numpy as np
import polars as pl

from colloc_gui.common.arrays import bounds_of, distinct_rows
from colloc_gui.common.kernel import kernel
from colloc_gui.corpus.languages import detect_language, language
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.readers.blocks import Block
from colloc_gui.corpus.readers.scan import intern, split_at_white_space
from colloc_gui.corpus.readers.tokens import tokenise
from colloc_gui.corpus.shard import NO_SPACE_AFTER, SENTENCE_START, Shard

_TAG_LINE = re.compile(rb"<(/?)(doc|text|corpus|p|s)(\s[^\n]*)?>[ \t]*\n")
_ATTRIBUTE = re.compile(r'([\w:.-]+)="([^"]*)"')


@kernel
def _expand(
    runs: np.ndarray,
    breaks: np.ndarray,
    bounds: np.ndarray,
    run_tokens: np.ndarray,
    run_marks: np.ndarray,
    may_end: np.ndarray,
    may_start: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The tokens and marks of a sequence of runs, and the number of tokens before each run."""
    before = np.zeros(len(runs) + 1, np.int64)
    for index, run in enumerate(runs):
        before[index + 1] = before[index] + bounds[run + 1] - bounds[run]
    tokens = np.empty(before[-1], np.int32)
    marks = np.empty(before[-1], np.uint8)
    new_line, ended = True, False
    for index, run in enumerate(runs):
        new_line |= breaks[index] > 0
        size = bounds[run + 1] - bounds[run]
        if size:
            for token in range(size):
                tokens[before[index] + token] = run_tokens[bounds[run] + token]
                marks[before[index] + token] = run_marks[bounds[run] + token]
            marks[before[index]] |= SENTENCE_START * (new_line | (ended & may_start[run]))
            new_line, ended = False, may_end[run]
    return tokens, marks, before


def read(block: Block, options: ReadOptions) -> Shard:
    data = np.frombuffer(block.text, np.uint8)
    starts, ends, breaks = split_at_white_space(data)
    line_starts = np.flatnonzero(breaks)
    markers = []
    for run in line_starts[data[starts[line_starts]] == ord("<")].tolist():
        if tag := _TAG_LINE.match(block.text, starts[run]):
            after = np.searchsorted(starts, np.int32(tag.end()))
            ends[run:after] = starts[run:after]
            if not tag[1] and tag[2] in (b"doc", b"text"):
                attributes = _ATTRIBUTE.findall(tag[0].decode())
                markers.append((tag.start(), {name: html.unescape(value) for name, value in attributes}))

    run_ids, distinct = intern(data, starts, ends)
    code = options.language or detect_language(distinct, pl.Series(np.bincount(run_ids, minlength=len(distinct))))
    runs = tokenise(distinct, language(code))
    forms, run_tokens = distinct_rows(runs.forms.to_frame("form"))
    run_marks = ~runs.spaced * np.uint8(NO_SPACE_AFTER)
    tokens, marks, before = _expand(
        run_ids, breaks, bounds_of(runs.sizes), run_tokens, run_marks, runs.may_end_sentence, runs.may_start_sentence
    )
    documents = block.documents(markers, starts)
    unknown = pl.lit(None, pl.String)
    return Shard(
        types=forms.with_columns(lemma=unknown, pos=pl.lit(""), feats=pl.lit(""), shown=unknown),
        tokens=tokens,
        marks=marks,
        documents=documents.with_columns(start=before[documents["start"].to_numpy()]),
    )
