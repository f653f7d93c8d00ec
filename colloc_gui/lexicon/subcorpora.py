"""Parts of a corpus, as its documents' attributes, folders, files and names mark them out."""

import numpy as np
import polars as pl

from colloc_gui.common.errors import CollocError
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.subcorpus import metadata

WHOLE, OTHERS = "the whole corpus", "all other documents"
# A property with more values than this names documents; it does not group them.
MOST_VALUES = 60
_NAME_START = r"^(\pL+)[-_.\d]"


class Subcorpora:
    def __init__(self, corpus: Corpus) -> None:
        self._documents = documents = corpus.documents
        starts = documents.with_row_index("document").select(
            "document", name=pl.lit("name"), value=pl.col("name").str.extract(_NAME_START) + "…"
        )
        members = (
            pl.concat([metadata(documents, corpus.paths), starts])
            .filter(pl.col("value") != "", pl.col("value").n_unique().over("name") <= MOST_VALUES)
            .group_by(title=pl.format("{}: {}", "name", "value"))
            .agg(pl.col("document").unique().sort())
            .filter(pl.col("document").list.len() < documents.height)
        )
        self.named = {title: np.array(numbers) for title, numbers in members.sort("title").iter_rows()}

    def _documents_of(self, part: str) -> np.ndarray | None:
        if part in (WHOLE, OTHERS) or part in self.named:
            return self.named.get(part)
        named = pl.col("name").str.to_lowercase().str.contains(part.lower(), literal=True)
        if not len(found := self._documents.select(named).to_series().arg_true().to_numpy().astype(np.int64)):
            raise CollocError(f"No document has “{part}” in its name.")
        return found

    def pair(self, first: str, second: str) -> list[np.ndarray | None]:
        """The documents of two parts, None for all. An unlisted part is those with it in their name."""
        chosen = [self._documents_of(first), self._documents_of(second)]
        for side, part in enumerate((first, second)):
            if part == OTHERS:
                everything, taken = np.arange(self._documents.height), chosen[1 - side]
                chosen[side] = rest = np.setdiff1d(everything, everything if taken is None else taken)
                if not len(rest):
                    raise CollocError("No documents are left over. Choose a smaller part for the other side.")
        return chosen
