"""`colloc_gui.score_compositionality`."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from colloc_gui.api.frames import text_cells, to_pandas
from colloc_gui.api.sources import Paths, corpus_and_settings, given_options
from colloc_gui.common.errors import CollocError, OptionError
from colloc_gui.common.progress import Progress
from colloc_gui.compositionality.calibration import calibration_note
from colloc_gui.compositionality.evaluation import evaluate_scores
from colloc_gui.compositionality.items import candidate_items
from colloc_gui.compositionality.lists import Listing, listing_of, read_list
from colloc_gui.compositionality.options import PAPER, Options, select_scores
from colloc_gui.compositionality.project_settings import COLUMN_IDS, DEPARTURES, HAS_COLUMNS, QUICK_SCORES, options_for
from colloc_gui.compositionality.scoring import Request, public_table, request_for, score_items
from colloc_gui.corpus.base_forms import default_base
from colloc_gui.corpus.indexing import open_corpus
from colloc_gui.corpus.report import reading_notes

if TYPE_CHECKING:
    import pandas as pd

    from colloc_gui.pipeline.result import Extraction
    from colloc_gui.project.project import Project

    Expressions = str | PathLike[str] | pd.DataFrame | Iterable[str | Sequence[str]]


def read_expressions(expressions: "Expressions", rating_scale: tuple[float, float] | None) -> Listing:
    if rating_scale and not rating_scale[0] < rating_scale[1]:
        raise OptionError("rating-scale must be the lowest rating and then the highest")
    if isinstance(expressions, str | PathLike):
        return read_list(Path(expressions), rating_scale)
    import pandas as pd

    if not isinstance(expressions, pd.DataFrame):
        texts = [" ".join(each) if isinstance(each, tuple | list) else each for each in expressions]
        expressions = pd.DataFrame({"expression": texts})
    cells = text_cells(expressions.rename(columns=lambda name: str(name).lower()), ["expression"])
    return listing_of(cells, "the expressions", rating_scale)


def score_listing(
    paths: Paths, listing: Listing, scores: Sequence[str], options: dict[str, Any], progress: Progress
) -> tuple[pl.DataFrame, list[str]]:
    """The scored items, and notes on how to read them."""
    given = given_options(options)
    own = {name: given.pop(name) for name in ("dimensions", "gap", "clusters", "paper") if name in given}
    if own.get("paper"):
        given = {"base": PAPER.base, "context_span": PAPER.context_span} | given
    corpus_paths, settings = corpus_and_settings(paths, given)
    Options(PAPER.base, **own)  # A wrong value is refused before the corpus is read.
    corpus = open_corpus(corpus_paths, settings.reading, progress)
    if not len(corpus):
        raise CollocError("the corpus has no words")
    chosen = Options(settings.base or default_base(corpus), settings.features, settings.context_span, **own)
    table = score_items(Request(corpus, listing.items, chosen), scores, progress)
    notes = [listing.note, calibration_note(corpus.language, len(corpus)) if "score" in scores else ""]
    notes += reading_notes(corpus, settings.reading)
    return table, [note for note in notes if note]


def with_compositionality(project: "Project", extraction: "Extraction", progress: Progress) -> pl.DataFrame:
    """The candidate table, with the scores as columns if the project has them in the window."""
    table = extraction.table
    if not (project.state(HAS_COLUMNS) is True and extraction.corpus and table.height):
        return table
    options = options_for(extraction.settings, project.state(DEPARTURES))
    items = candidate_items(extraction, np.arange(table.height))
    scored = score_items(request_for(extraction, items, options), QUICK_SCORES, progress)
    return table.with_columns(scored[name].alias(COLUMN_IDS[name]) for name in QUICK_SCORES)


def score_compositionality(
    paths: Paths,
    expressions: "Expressions | None" = None,
    *,
    scores: str | Sequence[str] = "all",
    rating_scale: tuple[float, float] | None = None,
    min_freq: int = 1,
    **options: Any,
) -> "pd.DataFrame":
    """How compositional each expression is. The options are those of `colloc compositionality`.

    `expressions` (or `list`, as on the command line) is a file, a frame with the same columns, or pairs of words,
    each a string or a tuple. With ratings, `attrs["evaluation"]` holds the results table as records.
    `attrs["notes"]` says how far the scores can be trusted.
    """
    expressions = options.pop("list", None) if expressions is None else expressions
    if expressions is None:
        raise OptionError("no expressions were given")
    listing = read_expressions(expressions, rating_scale)
    table, notes = score_listing(paths, listing, select_scores(scores), options, Progress())
    frame = to_pandas(public_table(table))
    frame.attrs["notes"] = notes
    if listing.rated:
        # Records, since pandas cannot join frames whose attrs hold a frame.
        frame.attrs["evaluation"] = evaluate_scores(table, min_freq).fill_nan(None).to_dicts()
    return frame
