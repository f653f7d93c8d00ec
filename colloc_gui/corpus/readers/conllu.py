"""CoNLL-U, with UD's or spaCy's relations."""

import re

import numpy as np
import polars as pl

from colloc_gui.common.arrays import ranges
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.readers.blocks import Block
from colloc_gui.corpus.readers.relations import add_prepositions, convert_spacy_relations
from colloc_gui.corpus.readers.scan import NEWLINE, Lines
from colloc_gui.corpus.shard import NO_SPACE_AFTER, SENTENCE_START, Shard

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
COLUMNS = 10
LONGEST_SENTENCE = 30_000
_OPENING = re.compile(rb"(?:[ \t]*\n|#.*\n)*+1(?:-\d+)?\t(?:[^\t\n]*\t){5}|(?:.*\n){0,9}?# (?:sent_id|newdoc)\b")


def recognises(sample: bytes) -> bool:
    return _OPENING.match(sample) is not None


def _integers(strings: pl.Series) -> np.ndarray:
    return strings.cast(pl.Int32, strict=False).fill_null(-1).to_numpy()


def read(block: Block, options: ReadOptions) -> Shard:
    lines = Lines(block.text, COLUMNS)

    def require(sound: np.ndarray, rows: np.ndarray, cause: str) -> None:
        if not sound.all():
            raise block.fault(lines.starts[rows[np.argmin(sound)]], cause)

    blank, comment = lines.first_bytes == NEWLINE, lines.first_bytes == ord("#")
    rows = np.flatnonzero(~blank & ~comment)
    require(lines.field_counts[rows] >= COLUMNS, rows, f"a CoNLL-U line needs {COLUMNS} columns separated by tabs")
    id_of_row, ids = lines.field(rows, ID)
    require(ids.str.contains(r"^[0-9]{1,9}([-.][0-9]{1,9})?$").to_numpy()[id_of_row], rows, "the ID is not a number")
    numbers = _integers(ids)[id_of_row]
    range_rows = rows[ids.str.contains("-").to_numpy()[id_of_row]]
    rows, numbers = rows[numbers >= 0], numbers[numbers >= 0]

    starts = np.flatnonzero(np.diff(np.cumsum(blank, dtype=np.int32)[rows], prepend=-1))
    lengths = np.diff(starts, append=len(rows))
    require(numbers == ranges(np.ones_like(starts), lengths), rows, "the IDs of a sentence must run 1, 2, 3 …")
    require(lengths <= LONGEST_SENTENCE, rows[starts], f"a sentence has over {LONGEST_SENTENCE:,} tokens")
    marks = _no_space_after(lines, rows)
    marks[starts] |= SENTENCE_START

    tokens, words = lines.field(rows, FORM, FEATS)
    comment_rows = np.flatnonzero(comment)
    comment_of_row, comments = lines.field(comment_rows, 0)
    comments = comments[comment_of_row]
    shard = Shard(
        types=_types(words),
        tokens=tokens,
        marks=marks,
        documents=block.documents(_document_markers(comments, lines.starts[comment_rows]), lines.starts[rows]),
        sentence_ids=_sentence_ids(comments, np.searchsorted(rows[starts], comment_rows), len(starts)),
    )
    _spell_contractions(shard, lines, range_rows, np.searchsorted(rows, range_rows))

    head_of_row, head_names = lines.field(rows, HEAD)
    if (head_names != "_").any():
        heads = _integers(head_names.replace("_", "0"))[head_of_row]
        in_range = (heads >= 0) & (heads <= np.repeat(lengths, lengths)) & (heads != numbers)
        require(in_range, rows, "the HEAD is not another token of this sentence")
        shard.heads = np.where(heads > 0, heads - numbers, 0).astype(np.int16)
        shard.relations, names = lines.field(rows, DEPREL)
        shard.relation_names = names.to_list()
        convert_spacy_relations(shard)
        add_prepositions(shard)
    return shard


def _no_space_after(lines: Lines, rows: np.ndarray) -> np.ndarray:
    misc_of_row, misc = lines.field(rows, MISC)
    return (misc.str.contains("SpaceAfter=No").to_numpy() * np.uint8(NO_SPACE_AFTER))[misc_of_row]


def _types(words: pl.Series) -> pl.DataFrame:
    fields = words.str.split_exact("\t", 4).struct.rename_fields(["form", "lemma", "pos", "xpos", "feats"])
    return fields.struct.unnest().select(
        "form",
        pl.when(pl.col("lemma").is_in(["_", "<unknown>", ""])).then("form").otherwise("lemma").alias("lemma"),
        pl.col("pos", "feats").replace("_", ""),
        pl.lit(None, pl.String).alias("shown"),
    )


def _document_markers(comments: pl.Series, offsets: np.ndarray) -> list[tuple[int, dict[str, str]]]:
    found = comments.str.contains(r"^#\s*newdoc\b").arg_true()
    names = comments[found].str.extract(r"=\s*(.*\S)")
    return [(offset, {"id": name} if name else {}) for offset, name in zip(offsets[found], names, strict=True)]


def _sentence_ids(comments: pl.Series, sentence_of_comment: np.ndarray, count: int) -> pl.Series:
    found = comments.str.contains(r"^#\s*(source_)?sent_id\s*=").arg_true()
    ids = comments[found].str.splitn("=", 2).struct[1].str.strip_chars()
    return pl.Series(dtype=pl.String).extend_constant(None, count + 1).scatter(sentence_of_comment[found], ids)[:count]


def _spell_contractions(shard: Shard, lines: Lines, range_rows: np.ndarray, firsts: np.ndarray) -> None:
    """Show each range line's spelling in place of its tokens'."""
    if not len(range_rows):
        return
    id_of_row, ids = lines.field(range_rows, ID)
    ends = ids.str.split_exact("-", 1).struct.unnest()
    sizes = (_integers(ends[:, 1]) - _integers(ends[:, 0]) + 1)[id_of_row]
    sound = (sizes > 1) & (firsts + sizes <= len(shard.tokens))
    range_rows, firsts, sizes = range_rows[sound], firsts[sound], sizes[sound]
    members = ranges(firsts, sizes)
    shard.marks[members] |= NO_SPACE_AFTER
    lasts = firsts + sizes - 1
    shard.marks[lasts] = shard.marks[lasts] & SENTENCE_START | _no_space_after(lines, range_rows)

    surface_of_row, surfaces = lines.field(range_rows, FORM)
    parts = shard.types[shard.tokens[members]].with_columns(
        token=members, range=np.repeat(firsts, sizes), surface=surfaces[np.repeat(surface_of_row, sizes)]
    )
    # Where the forms add up to the spelling (do + n't), each token can go on showing its own.
    fused = parts.filter(pl.col("form").str.join().over("range") != pl.col("surface")).with_columns(
        shown=pl.when(pl.col("token") == pl.col("range")).then("surface").otherwise(pl.lit(""))
    )
    shard.tokens[fused["token"].to_numpy()] = shard.types.height + np.arange(fused.height)
    shard.types = pl.concat([shard.types, fused.select(shard.types.columns)])
