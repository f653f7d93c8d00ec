"""What a reader makes of a block of text: integer columns over a vocabulary of the shard's own."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common import store

# Bits of a token's mark. Readers set the first two; documents are marked when the shards are joined.
SENTENCE_START = 1
NO_SPACE_AFTER = 2
DOCUMENT_START = 4

# A null lemma is left to the lemmatiser, and an untagged token's `pos` is empty. `shown` is the spelling where it is
# not the form: the first token of a contraction shows all of it (du), and the others nothing.
TYPE_SCHEMA = dict.fromkeys(("form", "lemma", "pos", "feats", "shown"), pl.String)
# `start` is the number of tokens before the document; `attributes` is a JSON object.
DOCUMENT_SCHEMA = {"start": pl.Int64, "name": pl.String, "file": pl.String, "attributes": pl.String}


def _absent() -> np.ndarray:
    return np.zeros(0, np.int32)


@dataclass
class Shard:
    """Whole sentences. Tokens before its first document go on the last document of the shard before."""

    types: pl.DataFrame
    tokens: np.ndarray  # int32 rows of `types`
    marks: np.ndarray  # uint8
    documents: pl.DataFrame
    heads: np.ndarray = field(default_factory=_absent)  # int16 distance to the head, 0 for none; empty if unparsed
    relations: np.ndarray = field(default_factory=_absent)  # int32 indexes of `relation_names`
    relation_names: list[str] = field(default_factory=list)
    sentence_ids: pl.Series = field(default_factory=lambda: pl.Series(dtype=pl.String))  # one a sentence, or empty
    skipped: list[str] = field(default_factory=list)  # what was left out, each with its file, line and cause

    def save(self, folder: Path) -> None:
        folder.mkdir()
        for name in ("tokens", "marks", "heads", "relations"):
            store.append_column(folder, name, getattr(self, name))
        store.save_frame(folder, "types", self.types)
        store.save_frame(folder, "documents", self.documents)
        store.save_frame(folder, "sentence_ids", self.sentence_ids.to_frame("id"))
        store.save_facts(folder, relation_names=self.relation_names, skipped=self.skipped)

    @classmethod
    def load(cls, folder: Path) -> "Shard":
        return cls(
            types=store.load_frame(folder, "types"),
            tokens=store.load_column(folder, "tokens"),
            marks=store.load_column(folder, "marks"),
            documents=store.load_frame(folder, "documents"),
            heads=store.load_column(folder, "heads"),
            relations=store.load_column(folder, "relations"),
            sentence_ids=store.load_frame(folder, "sentence_ids").to_series(),
            **store.load_facts(folder),
        )
