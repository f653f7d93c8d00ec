"""What is known about each document, and choosing documents by it."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common import store
from colloc_gui.common.encoding import system_text
from colloc_gui.common.errors import CollocError
from colloc_gui.corpus.corpus import Corpus

# The frame in which a subcorpus keeps the documents that it was chosen from.
ALL_DOCUMENTS = "all_documents"
_JSON_STRING = r'"(?:[^"\\]|\\.)*"'


def _folders(file: Path, named: set[Path]) -> list[str]:
    """Each folder between the file and the folder or archive that the user named; else the one that holds it."""
    root = next((parent for parent in file.parents if parent in named), file.parent)
    return [parent.as_posix() for parent in file.relative_to(root).parents[:-1]] or [root.name]


def metadata(documents: pl.DataFrame, paths: Sequence[Path]) -> pl.DataFrame:
    """A row of document, name and value for each attribute, and for each document's file and folders."""
    named, files = {Path(system_text(path.resolve())) for path in paths}, documents["file"].unique()
    places = pl.DataFrame(
        [
            (file, name, value)
            for file in files
            for name, values in (("file", [Path(file).name]), ("folder", _folders(Path(file), named)))
            for value in values
        ],
        dict.fromkeys(("file", "name", "value"), pl.String),
        orient="row",
    )
    numbered = documents.select("file", "attributes").with_row_index("document")
    strings = pl.col("attributes").str.extract_all(_JSON_STRING)
    attributes = (
        numbered.filter(pl.col("attributes") != "{}")
        .select("document", name=strings.list.gather_every(2), value=strings.list.gather_every(2, 1))
        .explode("name", "value")
        .with_columns(pl.col("name", "value").str.json_decode(pl.String))
    )
    return pl.concat([numbered.join(places, "file").select(attributes.columns), attributes]).unique()


def matching(facts: pl.DataFrame, count: int, conditions: Sequence[str]) -> np.ndarray:
    """For each of the documents, whether it has one of the wanted values of every name."""
    wanted = defaultdict(list)
    for condition in conditions:
        name, _, value = condition.partition("=")
        wanted[name].append(value)
    chosen = np.ones(count, bool)
    for name, values in wanted.items():
        having = facts.filter(pl.col("name") == name, pl.col("value").is_in(values))["document"].to_numpy()
        chosen &= np.bincount(having, minlength=count) > 0
    return chosen


def chosen_documents(documents: pl.DataFrame, paths: Sequence[Path], conditions: Sequence[str]) -> np.ndarray:
    facts = metadata(documents, paths)
    for condition in conditions:
        name, _, value = condition.partition("=")
        values = facts.filter(pl.col("name") == name)["value"]
        if value not in values:
            what, known = (f"values of {name}", values) if len(values) else ("names", facts["name"])
            listed = ", ".join(known.unique().sort().head(12)) + (", …" if known.n_unique() > 12 else "")
            raise CollocError(f"no document has {condition}: the {what} are {listed}")
    chosen = matching(facts, documents.height, conditions)
    if not chosen.any():
        raise CollocError(f"no document fits the whole subcorpus {', '.join(conditions)}")
    return chosen


def all_documents(corpus: Corpus) -> pl.DataFrame:
    """The documents with their number of `tokens`, among them any that the subcorpus leaves out."""
    if (corpus.folder / f"{ALL_DOCUMENTS}.arrow").exists():
        return store.load_frame(corpus.folder, ALL_DOCUMENTS)
    return corpus.documents.with_columns(tokens=np.diff(corpus.document_bounds))
