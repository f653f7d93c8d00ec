"""What a reader makes of a block of text: integer columns over a vocabulary of the shard's own."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common import store
from colloc_gui.common.arrays import bounds_of
from colloc_gui.corpus.faults import Fault

# Bits of a token's mark.
SENTENCE_START = 1
NO_SPACE_AFTER = 2

# A null lemma is left to the lemmatiser, and an untagged token's `pos` is empty. `shown` is the spelling where it is
# not the form: the first token of a contraction shows all of it (du), and the others nothing.
TYPE_SCHEMA = dict.fromkeys(("form", "lemma", "pos", "feats", "shown"), pl.String)
# `start` is the number of tokens before the document; `attributes` is a JSON object.
DOCUMENT_SCHEMA = {"start": pl.Int64, "name": pl.String, "file": pl.String, "attributes": pl.String}
_COLUMNS = ("tokens", "marks", "heads", "relations")
_IN_OUTLINE = ("documents", "sentence_ids", "relation_names", "skipped", "readings")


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
    skipped: list[Fault] = field(default_factory=list)
    readings: dict[str, int] = field(default_factory=dict)  # how the files that start here were read, and how many

    @classmethod
    def empty(cls) -> "Shard":
        types, documents = pl.DataFrame(schema=TYPE_SCHEMA), pl.DataFrame(schema=DOCUMENT_SCHEMA)
        return cls(types, _absent(), np.zeros(0, np.uint8), documents)

    def only(self, kept: np.ndarray) -> "Shard":
        """The shard with just these tokens, which make whole sentences, and the types that they use."""
        tokens = self.tokens[kept]
        used = np.bincount(tokens, minlength=self.types.height) > 0
        sentences = kept[np.flatnonzero(self.marks & SENTENCE_START)]
        return replace(
            self,
            types=self.types.filter(used),
            tokens=(np.cumsum(used, dtype=np.int32) - 1)[tokens],
            marks=self.marks[kept],
            documents=self.documents.with_columns(start=bounds_of(kept)[self.documents["start"].to_numpy()]),
            heads=self.heads[kept] if len(self.heads) else self.heads,
            relations=self.relations[kept] if len(self.heads) else self.relations,
            sentence_ids=self.sentence_ids.filter(sentences) if len(self.sentence_ids) else self.sentence_ids,
        )

    def save(self, folder: Path) -> None:
        folder.mkdir()
        for name in _COLUMNS:
            store.append_column(folder, name, getattr(self, name))
        store.save_frame(folder, "types", self.types)
        store.save_frame(folder, "documents", self.documents)
        store.save_frame(folder, "sentence_ids", self.sentence_ids.to_frame("id"))
        sentences = int(np.count_nonzero(self.marks & SENTENCE_START))
        counts = {"size": len(self.tokens), "sentences": sentences, "parsed": bool(len(self.heads))}
        store.save_facts(
            folder, relation_names=self.relation_names, skipped=self.skipped, readings=self.readings, **counts
        )

    @classmethod
    def load(cls, folder: Path) -> "Shard":
        outline = Outline.load(folder)
        parts = {name: getattr(outline, name) for name in _IN_OUTLINE}
        parts |= {name: store.load_column(folder, name) for name in _COLUMNS}
        return cls(store.load_frame(folder, "types"), **parts)


@dataclass(frozen=True)
class Outline:
    """A saved shard without its columns, each of which would hold a file open. A corpus can have thousands."""

    size: int
    sentences: int
    parsed: bool
    documents: pl.DataFrame
    sentence_ids: pl.Series
    relation_names: list[str]
    skipped: list[Fault]
    readings: dict[str, int]

    @classmethod
    def load(cls, folder: Path) -> "Outline":
        facts = store.load_facts(folder)
        facts["skipped"] = [Fault(*fault) for fault in facts["skipped"]]
        ids = store.load_frame(folder, "sentence_ids").to_series()
        return cls(documents=store.load_frame(folder, "documents"), sentence_ids=ids, **facts)
