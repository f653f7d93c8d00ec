"""Join shards into one corpus with one vocabulary."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

from colloc_gui.common import store
from colloc_gui.common.arrays import bounds_of, distinct_rows
from colloc_gui.common.progress import Progress
from colloc_gui.corpus.corpus import UNSPELT, Corpus
from colloc_gui.corpus.faults import check_faults
from colloc_gui.corpus.files import corpus_folder
from colloc_gui.corpus.languages import detect_language
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.shard import DOCUMENT_SCHEMA, SENTENCE_START, TYPE_SCHEMA, Outline, Shard
from colloc_gui.corpus.subcorpus import ALL_DOCUMENTS, chosen_documents

STAGE = "Indexing"
TYPES_MERGED_AT_ONCE = 8_000_000


def open_corpus(paths: Sequence[Path], options: ReadOptions, progress: Progress) -> Corpus:
    """The corpus in these files and folders, from the cache where they have not changed."""

    def build(draft: Path) -> None:
        from colloc_gui.corpus.reading import read_shards

        folders = read_shards(paths, options, progress)
        with TemporaryDirectory(dir=draft, ignore_cleanup_errors=True) as scratch:
            if options.subcorpus:
                folders = _subcorpus(folders, draft, Path(scratch), paths, options, progress)
            join_shards(folders, draft, paths, options, progress)

    return Corpus(store.built(corpus_folder(paths, options), build))


def _subcorpus(
    folders: Sequence[Path], draft: Path, scratch: Path, paths: Sequence[Path], options: ReadOptions, progress: Progress
) -> list[Path]:
    """Copies of the shards that hold only the chosen documents."""
    shards, starts = _checked_outlines(folders, paths, options, progress)
    documents = _documents(shards, starts)
    bounds = np.append(documents["start"].to_numpy(), starts[-1])
    store.save_frame(draft, ALL_DOCUMENTS, documents.with_columns(tokens=np.diff(bounds)))
    chosen = chosen_documents(documents, paths, options.subcorpus)

    def copy(index: int) -> Path:
        kept = np.repeat(chosen, np.diff(bounds.clip(*starts[index : index + 2])))
        Shard.load(folders[index]).only(kept).save(scratch / str(index))
        return scratch / str(index)

    return list(progress.map("Choosing the subcorpus", copy, range(len(folders))))


def _checked_outlines(
    folders: Sequence[Path], paths: Sequence[Path], options: ReadOptions, progress: Progress
) -> tuple[list[Outline], np.ndarray]:
    """The shards' outlines, and the number of tokens before each and in all."""
    shards = list(progress.map(None, Outline.load, folders))
    starts = bounds_of(np.array([shard.size for shard in shards], np.int64))
    check_faults([fault for shard in shards for fault in shard.skipped], paths, options.skip_bad, bool(starts[-1]))
    return shards, starts


def join_shards(
    folders: Sequence[Path], draft: Path, paths: Sequence[Path], options: ReadOptions, progress: Progress
) -> None:
    from colloc_gui.corpus.readers.scan import renumbered

    progress.report(STAGE)
    shards, starts = _checked_outlines(folders, paths, options, progress)
    types, own_types_of = _merge_vocabularies(folders, progress)
    faults = [fault for shard in shards for fault in shard.skipped]
    readings = sum((Counter(shard.readings) for shard in shards), Counter[str]())
    partly_parsed = any(shard.parsed for shard in shards)
    documents = _documents(shards, starts)
    document_starts = documents["start"].to_numpy()
    parsed = bool(starts[-1]) and all(shard.parsed for shard in shards if shard.size)
    relation_names = sorted({"", *(name for shard in shards for name in shard.relation_names)}) if parsed else [""]
    relation_ids = {name: index for index, name in enumerate(relation_names)}
    store.save_frame(draft, "sentence_ids", _sentence_ids(shards).to_frame("id"))

    def renumber(index: int) -> tuple[dict[str, np.ndarray], np.ndarray, np.ndarray]:
        column, start, own_types = partial(store.load_column, folders[index]), starts[index], own_types_of[index]
        (tokens, counts), marks = renumbered(column("tokens"), own_types), column("marks").copy()
        first, last = np.searchsorted(document_starts, starts[index : index + 2])
        marks[document_starts[first:last] - start] |= SENTENCE_START
        columns = {
            "tokens": tokens,
            "marks": marks,
            "sentence_bounds": np.flatnonzero((marks & SENTENCE_START).view(bool)) + start,
        }
        if parsed:
            own_relations = np.array([relation_ids[name] for name in shards[index].relation_names], np.int32)
            columns |= {"heads": column("heads").astype(np.int16), "relations": own_relations.take(column("relations"))}
        return columns, own_types, counts

    type_counts = np.zeros(types.height, np.int64)
    for name, dtype in (("tokens", np.int32), ("marks", np.uint8), ("heads", np.int16), ("relations", np.int32)):
        store.append_column(draft, name, np.zeros(0, dtype))
    for columns, own_types, counts in progress.map(STAGE, renumber, range(len(folders))):
        for name, values in columns.items():
            store.append_column(draft, name, values)
        np.add.at(type_counts, own_types, counts)

    spellings = types.select(pl.coalesce("shown", "form"))
    spelling = spellings.to_series()
    codes = np.where((spelling == "").to_numpy(), np.uint64(UNSPELT), spelling.hash().to_numpy())
    store.append_column(draft, "spelling_codes", codes)
    store.append_column(draft, "sentence_bounds", starts[-1:])
    store.append_column(draft, "document_bounds", np.append(document_starts, starts[-1]))
    store.append_column(draft, "type_counts", type_counts)
    store.save_frame(draft, "spellings", spellings)
    store.save_frame(draft, "types", types.drop("shown"))
    store.save_frame(draft, "documents", documents.drop("start"))
    store.save_facts(
        draft,
        paths=[str(path.resolve()) for path in paths],
        language=options.language or detect_language(types["form"], pl.Series(type_counts)),
        # A stray untagged token does not make a treebank plain text.
        tagged=bool(type_counts[(types["pos"] != "").to_numpy()].sum() > 0.95 * starts[-1]),
        parsed=parsed,
        relation_names=relation_names,
        partly_parsed=partly_parsed and not parsed,
        skipped=list(map(str, faults)),
        faults=faults,
        readings=dict(readings.most_common()),
    )


def _merge_vocabularies(folders: Sequence[Path], progress: Progress) -> tuple[pl.DataFrame, list[np.ndarray]]:
    """The corpus's types, and each shard's among them. All the shards' own at once would not fit in memory."""
    types, own_types_of = pl.DataFrame(schema=TYPE_SCHEMA), []
    waiting: list[pl.DataFrame] = []
    for number, folder in enumerate(folders, 1):
        progress.check()
        waiting.append(store.load_frame(folder, "types"))
        if number == len(folders) or sum(map(len, waiting)) > TYPES_MERGED_AT_ONCE:
            bounds = bounds_of(np.array([len(part) for part in (types, *waiting)]))
            types, numbers = distinct_rows(pl.concat([types, *waiting]))
            own_types_of += [part.copy() for part in np.split(numbers, bounds[1:-1])[1:]]
            waiting = []
    return types, own_types_of


def _documents(shards: Sequence[Outline], starts: np.ndarray) -> pl.DataFrame:
    """The documents that hold a token. Of a file and a marker at its very start, the marker counts."""
    shifted = [shard.documents.with_columns(pl.col("start") + starts[index]) for index, shard in enumerate(shards)]
    documents = pl.concat([pl.DataFrame(schema=DOCUMENT_SCHEMA), *shifted])
    return documents.filter(pl.col("start") < pl.col("start").shift(-1, fill_value=int(starts[-1])))


def _sentence_ids(shards: Sequence[Outline]) -> pl.Series:
    none = pl.Series(dtype=pl.String)
    if not any(len(shard.sentence_ids) for shard in shards):
        return none
    return pl.concat(shard.sentence_ids if len(shard.sentence_ids) else none.clear(shard.sentences) for shard in shards)
