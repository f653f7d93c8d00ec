"""A corpus as memory-mapped integer columns. A position is a token's number in the whole corpus."""

from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common import store
from colloc_gui.common.arrays import distinct_rows, ranges
from colloc_gui.corpus.languages import RIGHT_TO_LEFT
from colloc_gui.corpus.shard import NO_SPACE_AFTER

# The spelling code of a token whose text is shown by the token before it.
UNSPELT = 0
SIGNPOST_BITS = 10
MOST_TOKENS_HELD = 300_000_000


class Corpus:
    """The columns are those of a Shard, joined. Opening one reads nothing large."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        facts = store.load_facts(folder)
        self.paths = [Path(path) for path in facts["paths"]]
        self.language: str = facts["language"]
        self.tagged: bool = facts["tagged"]
        self.parsed: bool = facts["parsed"]
        self.skipped: list[str] = facts["skipped"]
        self.relation_names: list[str] = facts["relation_names"]
        self.tokens = store.load_column(folder, "tokens")
        self.marks = store.load_column(folder, "marks")
        self.heads = store.load_column(folder, "heads")
        self.relations = store.load_column(folder, "relations")
        self.type_counts = store.load_column(folder, "type_counts")
        self.spelling_codes = store.load_column(folder, "spelling_codes")  # equal for types that look alike
        # Each ends with the corpus's length.
        self.sentence_bounds = store.load_column(folder, "sentence_bounds")
        self.document_bounds = store.load_column(folder, "document_bounds")

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def sentence_count(self) -> int:
        return len(self.sentence_bounds) - 1

    @property
    def document_count(self) -> int:
        return len(self.document_bounds) - 1

    @property
    def right_to_left(self) -> bool:
        return self.language in RIGHT_TO_LEFT

    @cached_property
    def types(self) -> pl.DataFrame:
        """form, lemma, pos and feats of each distinct token."""
        return store.load_frame(self.folder, "types")

    @cached_property
    def tags(self) -> tuple[pl.Series, np.ndarray]:
        """The distinct tags, and each type's index among them."""
        names, tag_of_type = distinct_rows(store.load_frame(self.folder, "types", "pos"))
        return names.to_series(), tag_of_type

    @cached_property
    def spellings(self) -> pl.Series:
        """What each type shows to people."""
        return store.load_frame(self.folder, "spellings").to_series()

    @cached_property
    def documents(self) -> pl.DataFrame:
        """name, file and attributes (JSON) of each document."""
        return store.load_frame(self.folder, "documents")

    @cached_property
    def sentence_ids(self) -> pl.Series:
        """The id that the file gave each sentence, or null; empty if no file gave any."""
        return store.load_frame(self.folder, "sentence_ids").to_series()

    @cached_property
    def signposts(self) -> np.ndarray:
        """The document of every 2**SIGNPOST_BITS-th token, from which any token's is a step or two away."""
        return self.documents_of(np.arange(0, len(self), 1 << SIGNPOST_BITS)).astype(np.int32)

    def hold_in_memory(self) -> None:
        """Prepare for reads all over the corpus, which are quicker from NumPy's large pages than from a mapped file."""
        if len(self) <= MOST_TOKENS_HELD and not self.tokens.flags.owndata:
            self.tokens, self.marks = self.tokens.copy(), self.marks.copy()
            self.tokens.flags.writeable = self.marks.flags.writeable = False  # The kernels are compiled for these.

    def sentences_of(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.sentence_bounds, np.asarray(positions, np.int64), "right") - 1

    def documents_of(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.document_bounds, np.asarray(positions, np.int64), "right") - 1

    def spelt_from(self, positions: np.ndarray) -> np.ndarray:
        """The positions that show these tokens' text: for part of a contraction, its first token."""
        positions = np.array(positions, np.int64)
        while (unspelt := (self.spelling_codes[self.tokens[positions]] == UNSPELT) & (positions > 0)).any():
            positions -= unspelt
        return positions

    def spaces_after(self, positions: np.ndarray) -> pl.Series:
        return pl.Series([" ", ""]).gather(self.marks[positions] // NO_SPACE_AFTER & 1)

    def text(self, starts: np.ndarray, ends: np.ndarray) -> pl.Series:
        """The text of each span as it was written, with the space after it. Ends are exclusive."""
        sizes = ends - starts
        positions = ranges(starts, sizes)
        words = self.spellings.gather(self.tokens[positions]) + self.spaces_after(positions)
        spans = pl.DataFrame({"span": np.repeat(np.arange(len(sizes)), sizes), "text": words}).set_sorted("span")
        joined = spans.group_by("span", maintain_order=True).agg("text")["text"].list.join("")
        return pl.concat([joined, pl.Series("text", [""])]).gather(
            np.where(sizes > 0, np.cumsum(sizes > 0) - 1, len(joined))
        )
