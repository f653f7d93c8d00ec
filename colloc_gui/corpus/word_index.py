"""Work out a corpus's words, their kinds and their positional index."""

from pathlib import Path

import numpy as np
import polars as pl

from colloc_gui.common import store
from colloc_gui.common.arrays import blocks_of, bounds_of, distinct_rows, position_type
from colloc_gui.common.kernel import kernel
from colloc_gui.common.progress import Progress, worker_count
from colloc_gui.corpus.base_forms import base_forms
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.languages import as_listed, language
from colloc_gui.corpus.words import CONTENT, LISTED_PARTICLE, PUNCTUATION

CONTENT_TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
# The index is built in passes over the corpus, each holding about this many positions in memory.
POSITIONS_PER_PASS = 1 << 26


def _kinds(corpus: Corpus, texts: pl.Series) -> np.ndarray:
    lists = language(corpus.language)
    forms, tags = as_listed(corpus.types["form"]), corpus.types["pos"]
    particle = forms.is_in(lists.particles)
    stopped = particle | forms.is_in(lists.function_words) | as_listed(texts).is_in(lists.function_words)
    punctuation = (tags == "PUNCT").zip_with(tags != "", ~forms.str.contains(r"[\pL\pN]"))
    content = tags.is_in(CONTENT_TAGS).zip_with(tags != "", forms.str.contains(r"\pL") & ~stopped)
    bits = PUNCTUATION * punctuation.to_numpy() + CONTENT * content.to_numpy() + LISTED_PARTICLE * particle.to_numpy()
    return bits.astype(np.uint8)


@kernel
def _sorted_positions(tokens: np.ndarray, slot_of_type: np.ndarray, cursors: np.ndarray, index: np.ndarray) -> None:
    """A counting sort with no branch: words of other passes share the last cursor, which stays on a spare entry."""
    spare = len(cursors) - 1
    for position in range(len(tokens)):
        slot = slot_of_type[np.uint32(tokens[position])]
        cursor = cursors[slot]
        index[np.uint64(cursor)] = position
        cursors[slot] = cursor + (slot != spare)


def write_words(corpus: Corpus, base: str, features: tuple[str, ...], draft: Path, progress: Progress) -> None:
    forms = base_forms(corpus, base, features, progress)
    progress.report("Indexing words")
    table, of_type = distinct_rows(forms)
    kinds = _kinds(corpus, forms["text"])
    counts = np.bincount(of_type, corpus.type_counts, table.height).astype(np.int64)
    # Where the base form has no tag, a word is a content word if most of its tokens are.
    is_content = 2 * np.bincount(of_type, corpus.type_counts * (kinds & CONTENT > 0), table.height) > counts
    content = table.with_columns(word=np.arange(table.height), rarity=-counts).filter(is_content)
    store.save_frame(draft, "words", table)
    store.append_column(draft, "of_type", of_type)
    store.append_column(draft, "kind_of_type", kinds)
    store.append_column(draft, "counts", counts)
    store.append_column(draft, "index_bounds", bounds_of(counts))
    store.append_column(draft, "content_by_frequency", content.sort("rarity", *table.columns)["word"].to_numpy())

    def sort_positions(words: slice) -> np.ndarray:
        slots = np.minimum((of_type - words.start).astype(np.uint32), words.stop - words.start)
        cursors = bounds_of(counts[words])
        index = np.empty(cursors[-1] + 1, position_type(len(corpus)))
        _sorted_positions(corpus.tokens, slots, cursors, index)
        return index[:-1]

    passes = blocks_of(counts, min(POSITIONS_PER_PASS, len(corpus) // worker_count() + 1))
    for index in progress.map("Indexing words", sort_positions, passes):
        store.append_column(draft, "index", index)
