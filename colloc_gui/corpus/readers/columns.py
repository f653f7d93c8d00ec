"""A token a line: the CoNLL family and vertical files."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from colloc_gui.common.arrays import ranges
from colloc_gui.corpus.options import IGNORED
from colloc_gui.corpus.readers.blocks import WRONG_ENCODING, Block, Piece
from colloc_gui.corpus.readers.dialect import Dialect
from colloc_gui.corpus.readers.malformed import Malformed
from colloc_gui.corpus.readers.relations import add_prepositions, convert_spacy_relations
from colloc_gui.corpus.readers.scan import Lines, unescaped
from colloc_gui.corpus.readers.sentences import mark_sentences
from colloc_gui.corpus.readers.structure import Structure
from colloc_gui.corpus.readers.tagsets import token_types
from colloc_gui.corpus.shard import NO_SPACE_AFTER, SENTENCE_START, Shard

LONGEST_SENTENCE = 30_000
_OF_THE_WORD = ("form", "lemma", "lempos", "tag", "feats")


def _integers(strings: pl.Series) -> np.ndarray:
    return strings.str.strip_chars().cast(pl.Int32, strict=False).fill_null(-1).to_numpy()


def read(pieces: Sequence[Piece], dialect: Dialect) -> Shard:
    block = Block(pieces)
    column = {role: index for index, role in enumerate(dialect.roles) if role != IGNORED}
    lines = Lines(block.data, len(dialect.roles))
    structure = Structure(block, lines, dialect)
    rows, range_rows, numbers = structure.rows, structure.rows[:0], None
    if "id" in column:
        id_of_row, ids = structure.first_field if column["id"] == 0 else lines.field(rows, column["id"])
        # Ranges and empty nodes are no tokens, unless they are cut short: then their sentence must be reported.
        is_token = ~ids.str.contains(r"^\s*[0-9]{1,9}[-.][0-9]{1,9}\s*$").to_numpy()[id_of_row]
        is_token |= lines.counts[rows] <= column["form"]
        range_rows = rows[~is_token & ids.str.contains("-").to_numpy()[id_of_row]]
        rows, numbers = rows[is_token], _integers(ids)[id_of_row[is_token]]
    if not len(rows):
        shard = Shard.empty()
        shard.documents = block.documents(structure.markers(rows), lines.starts[rows])
        return shard

    tokens, words = _words(lines, rows, column, dialect)
    marks = _no_space_after(lines, rows, column)
    marks[structure.glued(rows)] |= NO_SPACE_AFTER
    marks[structure.sentence_starts(rows)] |= SENTENCE_START
    documents = block.documents(structure.markers(rows), lines.starts[rows])
    shard = Shard(token_types(words, dialect.tagset), tokens, marks, documents)
    if numbers is not None and dialect.reader == "vertical":
        marks[numbers == 1] |= SENTENCE_START
    elif dialect.layout != "sentences":
        mark_sentences(shard.types["form"], tokens, marks, dialect.language)
    starts = np.flatnonzero(marks & SENTENCE_START)
    lengths = np.diff(starts, append=len(rows))
    places = ranges(np.ones_like(starts), lengths)
    shard.sentence_ids = structure.sentence_ids(rows[starts])

    malformed = Malformed(block, lambda some: lines.starts[rows[some]])
    broken_lines = np.searchsorted(lines.starts, block.broken, "right") - 1
    malformed.add(np.searchsorted(rows, broken_lines), WRONG_ENCODING)
    _check_widths(malformed, lines, rows, column, dialect)
    malformed.add(structure.cut_off(rows, starts, shard), "the file ends in the middle of a sentence")
    if numbers is not None:
        malformed.require(numbers >= 0, "the ID is not a number")
        malformed.require(numbers == places, "the IDs of a sentence must run 1, 2, 3 …")
    if "head" in column:
        head_of_row, names = lines.field(rows, column["head"])
        heads = _integers(names.replace("_", "0"))[head_of_row]
        sound = (heads >= 0) & (heads <= np.repeat(lengths, lengths)) & (heads != places)
        malformed.add(starts[lengths > LONGEST_SENTENCE], f"a sentence has over {LONGEST_SENTENCE:,} tokens")
        malformed.require(sound, "the HEAD is not another token of this sentence")
        shard.heads = np.where(sound & (heads > 0), heads - places, 0).astype(np.int16)
        shard.relations, names = lines.field(rows, column["relation"])
        shard.relation_names = names.str.strip_chars().to_list()
    _spell_contractions(shard, lines, range_rows, np.searchsorted(rows, range_rows), column, starts)
    shard = malformed.removed_from(shard)
    if len(shard.heads):
        convert_spacy_relations(shard)
        add_prepositions(shard)
    return shard


def _check_widths(
    malformed: Malformed, lines: Lines, rows: np.ndarray, column: dict[str, int], dialect: Dialect
) -> None:
    width = len(dialect.roles) if dialect.reader == "conllu" else max(column.values()) + 1
    name = "a CoNLL line" if dialect.reader == "conllu" else "a token's line"
    malformed.require(lines.counts[rows] >= width, f"{name} needs {width} columns separated by tabs")
    if dialect.reader == "conllu" and "misc" in column:  # The older forms have any number of columns at the end.
        malformed.require(lines.filled[rows] <= width, f"{name} has more than {width} columns")
    form = column["form"]
    malformed.require(lines.edges[form + 1][rows] - lines.edges[form][rows] > 1, "the token has no form")


def _words(lines: Lines, rows: np.ndarray, column: dict[str, int], dialect: Dialect) -> tuple[np.ndarray, pl.DataFrame]:
    """Each token's number among the distinct words, and their columns."""
    wanted = {role: column[role] for role in _OF_THE_WORD if role in column}
    first, last = min(wanted.values()), max(wanted.values())
    tokens, joined = lines.field(rows, first, last)
    fields = joined.str.split_exact("\t", last - first).struct.unnest()
    words = {role: fields[:, index - first].fill_null("") for role, index in wanted.items()}
    if dialect.reader == "vertical":
        words = {role: unescaped(strings) for role, strings in words.items()}
    # White space that is itself the token stays, or the token would vanish.
    tidy = pl.all().str.strip_chars().str.replace_all("\u00a0", " ", literal=True)
    return tokens, pl.DataFrame(words).select(tidy).with_columns(pl.col("form").replace("", " "))


def _no_space_after(lines: Lines, rows: np.ndarray, column: dict[str, int]) -> np.ndarray:
    if "misc" not in column:
        return np.zeros(len(rows), np.uint8)
    misc_of_row, misc = lines.field(rows, column["misc"])
    return (misc.str.contains("SpaceAfter=No").to_numpy() * np.uint8(NO_SPACE_AFTER))[misc_of_row]


def _spell_contractions(
    shard: Shard, lines: Lines, range_rows: np.ndarray, firsts: np.ndarray, column: dict[str, int], starts: np.ndarray
) -> None:
    """Show each range line's spelling in place of its tokens'."""
    if not len(range_rows):
        return
    id_of_row, ids = lines.field(range_rows, column["id"])
    ends = ids.str.split_exact("-", 1).struct.unnest()
    sizes = (_integers(ends[:, 1]) - _integers(ends[:, 0]) + 1)[id_of_row]
    next_sentence = np.append(starts, len(shard.tokens))[np.searchsorted(starts, firsts, "right")]
    sound = (sizes > 1) & (firsts + sizes <= np.minimum(next_sentence, np.append(firsts[1:], len(shard.tokens))))
    range_rows, firsts, sizes = range_rows[sound], firsts[sound], sizes[sound]
    members = ranges(firsts, sizes)
    shard.marks[members] |= NO_SPACE_AFTER
    lasts = firsts + sizes - 1
    shard.marks[lasts] = shard.marks[lasts] & SENTENCE_START | _no_space_after(lines, range_rows, column)

    surface_of_row, surfaces = lines.field(range_rows, column["form"])
    parts = shard.types[shard.tokens[members]].with_columns(
        token=members, range=np.repeat(firsts, sizes), surface=surfaces[np.repeat(surface_of_row, sizes)]
    )
    # Where the forms add up to the spelling (do + n't), each token can go on showing its own.
    fused = parts.filter(pl.col("form").str.join().over("range") != pl.col("surface")).with_columns(
        shown=pl.when(pl.col("token") == pl.col("range")).then("surface").otherwise(pl.lit(""))
    )
    shard.tokens[fused["token"].to_numpy()] = shard.types.height + np.arange(fused.height)
    shard.types = pl.concat([shard.types, fused.select(shard.types.columns)])
