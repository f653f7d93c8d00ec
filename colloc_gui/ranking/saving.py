"""A ranker as a JSON file of names and numbers, to be applied to other corpora."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from colloc_gui.common.errors import InputError
from colloc_gui.common.progress import Progress
from colloc_gui.ranking.attributes import Attributes
from colloc_gui.ranking.columns import RANKERS
from colloc_gui.ranking.model import SIDES, SUMMARY_INPUTS, Model
from colloc_gui.ranking.rankers import Ranking
from colloc_gui.ranking.trees import DEPTH, Trees

_FORMAT, _VERSION = "colloc ranker", 1
_LARGEST_FILE = 200 * 2**20


def _named(names: pl.Series, values: np.ndarray) -> dict[str, float]:
    used = np.flatnonzero(values)
    return dict(zip(names.gather(used).to_list(), values[used].tolist(), strict=True))


def _aligned(names: pl.Series, named: dict[str, float]) -> np.ndarray:
    known, values = pl.Series(list(named), dtype=pl.String), pl.Series(_finite(list(named.values()), (len(named),)))
    return names.replace_strict(known, values, default=0.0, return_dtype=pl.Float32).to_numpy()


def _finite(values: Any, shape: tuple[int, ...] = ()) -> np.ndarray:
    array = np.array(values, dtype=float).reshape(shape)
    if not (np.abs(array) < 1e30).all():
        raise ValueError("not finite")
    return array


def ranker_text(ranking: Ranking) -> str:
    model, facets = ranking.model, ranking.model.attributes.facets
    content = {
        "format": _FORMAT,
        "version": _VERSION,
        "kind": model.kind,
        "intercept": model.intercept,
        "weights": model.weights,
        "votes": model.votes,
        "traits": {name: _named(facets[name].traits, weights) for name, weights in model.traits.items()},
        "tallies": {side: [_named(facets[side].levels, row) for row in rows] for side, rows in model.tallies.items()},
        # So that nobody takes its figures on these very pairs for a test.
        "taught": model.attributes.pair_keys.gather(ranking.taught).unique().sort().to_list(),
        "trees": model.trees and {name: array.tolist() for name, array in vars(model.trees).items()},
    }
    return json.dumps(content, ensure_ascii=False, allow_nan=False)


def read_ranker(path: Path) -> dict[str, Any]:
    if path.stat().st_size > _LARGEST_FILE:
        raise InputError(path, f"it is larger than {_LARGEST_FILE >> 20} MB, which no saved ranker is")
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        content = None
    return _checked(content, path)


def _checked(content: Any, path: Path | str) -> dict[str, Any]:
    if not isinstance(content, dict) or content.get("format") != _FORMAT:
        raise InputError(path, "it is not a ranker saved by Colloc, or it was cut short")
    if content.get("version") != _VERSION:
        raise InputError(path, "this ranker was saved by a newer Colloc: update to use it")
    return content


def apply_ranker(
    content: Any, path: Path | str, attributes: Attributes, progress: Progress
) -> tuple[Ranking, list[str]]:
    """A saved ranker on this table, and the columns that it uses but the table lacks. Errors name `path`."""
    content = _checked(content, path)
    try:
        model = _model(content, attributes)
        taught = attributes.pair_keys.is_in(pl.Series(list(content["taught"]), dtype=pl.String).implode())
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError(path, "this ranker is damaged: save it again") from error
    used = [*model.weights, *model.votes]
    missing = [name for name in used if name not in attributes.index and name not in attributes.table]
    if used and not set(used) & set(attributes.names):
        raise InputError(path, f"this table has none of the scores that the ranker uses, such as {used[0]}")
    model.votes = {name: rule for name, rule in model.votes.items() if name in attributes.measures}
    return Ranking(model, model.score_all(progress), taught=np.flatnonzero(taught.to_numpy())), missing


def _model(content: dict[str, Any], attributes: Attributes) -> Model:
    if content["kind"] not in RANKERS:
        raise ValueError("unknown kind")
    facets = attributes.facets
    model = Model(content["kind"], attributes, float(_finite(content["intercept"])))
    model.weights = {name: float(_finite(weight)) for name, weight in content["weights"].items()}
    model.votes = {name: (float(_finite(threshold)), bool(low)) for name, (threshold, low) in content["votes"].items()}
    model.traits = {name: _aligned(facets[name].traits, w) for name, w in content["traits"].items() if name in facets}
    for side in set(SIDES) & set(content["tallies"]) & set(facets):
        labels, positives = content["tallies"][side]
        model.tallies[side] = np.abs([_aligned(facets[side].levels, tally) for tally in (labels, positives)])
    if trees := content["trees"]:
        count = len(trees["leaves"])
        inputs, cuts = (_finite(trees[name], (count, DEPTH)) for name in ("inputs", "cuts"))
        if inputs.min() < 0 or inputs.max() >= SUMMARY_INPUTS + len(model.weights):
            raise ValueError("unknown input")
        leaves = _finite(trees["leaves"], (count, 2**DEPTH))
        model.trees = Trees(inputs.astype(int), cuts.astype(np.float32), leaves.astype(np.float32))
    return model
