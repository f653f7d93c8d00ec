"""Score a frame of expressions, through the cache. Importing this compiles nothing."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import polars as pl
from threadpoolctl import threadpool_limits

from colloc_gui.common import store
from colloc_gui.common.progress import Progress
from colloc_gui.compositionality.bins import bin_names, thresholds
from colloc_gui.compositionality.calibration import expected_ratings, predictors
from colloc_gui.compositionality.options import ENOUGH_OCCURRENCES, SCORES, Options
from colloc_gui.compositionality.usages import Usage, find_usages
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.words import Words, open_words
from colloc_gui.pipeline.result import Extraction

_COSINES = {"c1": ("modifier_cosine", "head_cosine"), "score": ("modifier_pmi_cosine", "head_pmi_cosine")}
# The counts of tokens behind each score's vectors.
_SUPPORT = {
    "c1": ("occurrences",),
    "c2": ("heads_inside", "heads_elsewhere"),
    "score": ("occurrences", "heads_elsewhere", "modifiers_elsewhere"),
}


@dataclass(frozen=True)
class Request:
    """`extraction` is needed for items that are candidates."""

    corpus: Corpus
    items: pl.DataFrame
    options: Options
    extraction: Extraction | None = None

    def words(self, progress: Progress) -> Words:
        return open_words(self.corpus, self.options.base, self.options.features, progress)

    def usages(self, words: Words, progress: Progress) -> list[Usage]:
        return find_usages(words, self.items, self.options, self.extraction, progress)


def request_for(extraction: Extraction, items: pl.DataFrame, options: Options) -> Request:
    assert extraction.corpus is not None
    return Request(extraction.corpus, items, options, extraction)


def score_items(request: Request, scores: Sequence[str], progress: Progress) -> pl.DataFrame:
    """The items with these scores, their bins and what lies behind them."""
    words, options = request.words(progress), request.options
    usages = cache(lambda: request.usages(words, progress))
    identity = request.items.select("first", "second", "head_first", "row").write_csv()
    key = store.cache_key(identity, asdict(options), request.extraction and request.extraction.folder.name)

    def cached(name: str, compute: Callable[[Words, list[Usage], Options, Progress], pl.DataFrame]) -> pl.DataFrame:
        def build(draft: Path) -> None:
            with threadpool_limits(1, "blas"):  # The blocks already occupy every core.
                store.save_frame(draft, "columns", compute(words, usages(), options, progress))

        return store.load_frame(store.built(words.folder / "compositionality" / f"{key}-{name}", build), "columns")

    from colloc_gui.compositionality.first_order import first_order_columns

    table = request.items.hstack(cached("cosines", first_order_columns))
    table = table.with_columns(score=expected_ratings(predictors(table, len(words.corpus))))
    if "c3" in scores:
        from colloc_gui.compositionality.second_order import c3_columns

        table = table.hstack(cached("c3", c3_columns))
    return with_bins(table, scores)


def with_bins(table: pl.DataFrame, scores: Sequence[str]) -> pl.DataFrame:
    """Keep only these scores, each with its bin in this list and its mark of thin evidence."""
    for name in scores:
        values = table[name].to_numpy()
        thin = pl.col("c3_thin") if name == "c3" else pl.min_horizontal(_SUPPORT[name]) < ENOUGH_OCCURRENCES
        table = table.with_columns(
            pl.Series(f"{name}_bin", bin_names(values, thresholds(name, values))),
            (thin & pl.col(name).is_not_nan()).alias(f"{name}_thin"),
        )
    return table.drop(set(SCORES) - set(scores), strict=False)


def scores_in(table: pl.DataFrame) -> list[str]:
    return [name for name in SCORES if name in table.columns]


def cosine_columns(score: str) -> tuple[str, str]:
    """The columns with the modifier's and the headword's cosine that go with a score."""
    return _COSINES.get(score, _COSINES["c1"])


def public_table(table: pl.DataFrame) -> pl.DataFrame:
    """The columns that are written to files and given to programs."""
    scores = scores_in(table)
    thin = [pl.when(pl.col(f"{name}_thin")).then(pl.lit(name)) for name in scores]
    rated = "rating" in table.columns and table["rating"].is_not_nan().any()
    return table.select(
        *("type", "expression", "occurrences", *scores, *(f"{name}_bin" for name in scores)),
        pl.concat_str(thin, separator=" ", ignore_nulls=True).fill_null("").alias("thin_evidence"),
        pl.when("head_first").then("first").otherwise("second").alias("head"),
        *(column for name in scores for column in _COSINES.get(name, ())),
        *(["modifier_topic_cosine", "head_topic_cosine", "as_name"] if "score" in scores else []),
        "intervening",
        *(["rating"] if rated else []),
    )
