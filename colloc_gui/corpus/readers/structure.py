"""The lines of a CoNLL or vertical file that are not tokens: blank lines, comments and tags."""

import re

import numpy as np
import polars as pl

from colloc_gui.corpus.readers.blocks import Block, Marker, attributes_of
from colloc_gui.corpus.readers.dialect import DIVIDING_TAGS, DOCUMENT_TAGS, SENTENCE_TAGS, Dialect
from colloc_gui.corpus.readers.scan import Lines
from colloc_gui.corpus.shard import Shard

TAG_LINE = r"^\s*<(?:[/!?]|[A-Za-z_]).*>\s*$"
_TEXT_COMMENT = re.compile(rb"(?m)^# text = (.*)$")


def _tags(names: tuple[str, ...], slash: str = "") -> str:
    return rf"(?i)^\s*<{slash}(?:{'|'.join(names)})[\s/>]"


class Structure:
    """`rows` are the other lines. Where a method takes `rows`, they are the lines that turned out to be tokens."""

    def __init__(self, block: Block, lines: Lines, dialect: Dialect) -> None:
        self._block, self._lines, self._conll = block, lines, dialect.reader == "conllu"
        self._blank = lines.filled == 0
        wanted = ~self._blank
        if self._conll:  # The sentence's text is the bulk of the comments, and is not needed.
            hashes = np.flatnonzero(lines.data[lines.starts] == ord("#"))
            wanted[hashes[lines.data.take(lines.starts[hashes] + 2, mode="clip") == ord("t")]] = False
        if dialect.header:
            filled = np.flatnonzero(wanted)
            firsts = [
                offset for offset, piece in zip(block.offsets, block.pieces, strict=True) if not piece.lines_before
            ]
            wanted[
                filled[np.searchsorted(lines.starts[filled], firsts).clip(max=len(filled) - 1)] if len(filled) else []
            ] = False
        rows = np.flatnonzero(wanted)
        text_of_row, self._texts = lines.field(rows, 0)
        alone = self._texts.str.contains(rf"{TAG_LINE}|^# .|^\s*$") & (self._texts != "<unk>")
        other = alone.to_numpy()[text_of_row] & (lines.filled[rows] == 1)
        if self._conll:
            other |= self._texts.str.contains(r"^\s*#").to_numpy()[text_of_row]
        self.rows, self.first_field = rows[~other], (text_of_row[~other], self._texts)
        self._other_rows = rows[other]
        used = np.bincount(text_of_row[other], minlength=len(self._texts)) > 0
        self._texts, self._text_of_other = self._texts.filter(used), (np.cumsum(used) - 1)[text_of_row[other]]

    def _find(self, pattern: str) -> tuple[np.ndarray, pl.Series]:
        """The comments and tags that match: their line numbers and their texts."""
        found = self._texts.str.contains(pattern).to_numpy()[self._text_of_other]
        return self._other_rows[found], self._texts[self._text_of_other[found]]

    def sentence_starts(self, rows: np.ndarray) -> np.ndarray:
        dividers = np.concatenate(
            [[0], np.flatnonzero(self._blank), self._find(_tags(DIVIDING_TAGS, "/?") + r"|^\s*$")[0]]
        )
        starts = np.searchsorted(rows, dividers)
        return starts[starts < len(rows)]

    def glued(self, rows: np.ndarray) -> np.ndarray:
        """The tokens that no space follows."""
        following = np.searchsorted(rows, self._find(r"^\s*<g\s*/>")[0])
        return following[following > 0] - 1

    def markers(self, rows: np.ndarray) -> list[Marker]:
        offsets = self._lines.starts
        found, tags = self._find(_tags(DOCUMENT_TAGS))
        markers = [(offset, attributes_of(tag)) for offset, tag in zip(offsets[found].tolist(), tags, strict=True)]
        found, comments = self._find(r"^#\s*newdoc\b")
        attributes: dict[int, dict[str, str]] = {}
        for line, first, name in zip(
            found, np.searchsorted(rows, found), comments.str.extract(r"=\s*(.*\S)"), strict=True
        ):
            attributes[first] = {"id": name} if name else {}
            markers.append((int(offsets[line]), attributes[first]))
        found, comments = self._find(r"^#\s*meta::.*=")
        for first, comment in zip(np.searchsorted(rows, found), comments, strict=True):
            name, _, value = comment.partition("::")[2].partition("=")
            attributes.get(first, {})[name.strip()] = value.strip()
        return markers

    def sentence_ids(self, first_rows: np.ndarray) -> pl.Series:
        found, texts = self._find(r"^#\s*(source_)?sent_id\s*=" if self._conll else _tags(SENTENCE_TAGS) + r'.*id="')
        if not len(found):
            return pl.Series(dtype=pl.String)
        ids = texts.str.splitn("=", 2).struct[1].str.strip_chars() if self._conll else texts.str.extract(r'id="([^"]*)')
        sentences, last = np.unique(np.searchsorted(first_rows, found)[::-1], return_index=True)
        unnamed = pl.Series(dtype=pl.String).extend_constant(None, len(first_rows) + 1)
        return unnamed.scatter(sentences, ids.reverse()[last])[:-1]

    def cut_off(self, rows: np.ndarray, starts: np.ndarray, shard: Shard) -> np.ndarray:
        """The last token of each file that ends before its sentence does."""
        block, offsets = self._block, self._lines.starts
        token_offsets = offsets[rows]
        opened, closed = (offsets[self._find(_tags(SENTENCE_TAGS, slash))[0]] for slash in ("", "/"))
        cut = []
        for start, piece in zip(block.offsets, block.pieces, strict=True):
            span = np.array([start, start + len(piece.text)], np.int32)
            first, end = np.searchsorted(token_offsets, span)
            if not piece.last or first == end:
                continue
            openings, closings = opened[slice(*opened.searchsorted(span))], closed[slice(*closed.searchsorted(span))]
            if len(openings) and len(closings):
                if closings[-1] < openings[-1] < token_offsets[end - 1]:
                    cut.append(end - 1)
            elif self._conll and not piece.text.endswith(b"\n\n"):
                # Many whole files lack the last blank line, so only the sentence's own text can tell.
                text = _TEXT_COMMENT.search(piece.text, piece.text.rfind(b"\n\n") + 1)
                whole = "".join(text[1].decode(errors="replace").split()) if text else ""
                forms = "".join(shard.types["form"][shard.tokens[starts[starts.searchsorted(end) - 1] : end]])
                if whole != forms and whole.startswith(forms):
                    cut.append(end - 1)
        return np.array(cut, np.int64)
