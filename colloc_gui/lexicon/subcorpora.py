"""Parts of a corpus, as its documents' attributes, folders, files and names mark them out."""

import json
import re
from collections import defaultdict
from pathlib import PurePath

import numpy as np
import polars as pl

from colloc_gui.common.errors import CollocError
from colloc_gui.corpus.corpus import Corpus

WHOLE, OTHERS = "the whole corpus", "all other documents"
# A property with more values than this names documents; it does not group them.
MOST_VALUES = 60
_NAME_START = re.compile(r"[^\W\d_]+(?=[-_.\d])")


class Subcorpora:
    def __init__(self, corpus: Corpus) -> None:
        self._documents = corpus.documents
        by_property: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        paths = {file: PurePath(file) for file in self._documents["file"].unique()}
        for number, (name, file, attributes) in enumerate(self._documents["name", "file", "attributes"].iter_rows()):
            start = _NAME_START.match(name)
            values = {"name": start and f"{start[0]}…", "folder": paths[file].parent.name, "file": paths[file].name}
            for key, value in (json.loads(attributes or "{}") | values).items():
                if value:
                    by_property[key][f"{key}: {value}"].append(number)
        self.named = {
            title: np.array(members)
            for values in by_property.values()
            if len(values) <= MOST_VALUES
            for title, members in sorted(values.items())
            if len(members) < self._documents.height
        }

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
