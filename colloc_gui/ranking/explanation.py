"""Why a ranker gave a candidate its score."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from colloc_gui.measures.catalogue import MEASURES
from colloc_gui.ranking.columns import title_of
from colloc_gui.ranking.model import SIDES, Model
from colloc_gui.ranking.rankers import Ranking

Title = Callable[[str], str]  # The name of a column as users read it.
_LISTED_TRAITS = 200
_LISTED_SINGLY = 20  # With more measures, near-twins pull against each other and only their sum means much.


@dataclass(frozen=True)
class Reason:
    text: str
    effect: float  # On the score, against a middling candidate.


def explain(ranking: Ranking, row: int, title: Title = title_of) -> list[Reason]:
    """Strongest first. With the models' intercept, the effects add up to the row's score."""
    models = ranking.models_for(row)
    effects: dict[str, float] = defaultdict(float)
    for model in models:
        for text, effect in _effects(model, row, title):
            effects[text] += effect / len(models)
    return sorted((Reason(*pair) for pair in effects.items()), key=lambda reason: -abs(reason.effect))


def _effects(model: Model, row: int, title: Title) -> list[tuple[str, float]]:
    rows = np.array([row])
    if model.votes:
        return [
            (f"{title(name)} {'accepts' if ballot[0] else 'rejects'} it", float(ballot[0]) / len(model.votes))
            for name, ballot in model.ballots(rows).items()
        ]
    numbers = model.numbers(rows)
    effects = [
        (_heading(name, value, len(model.weights) > _LISTED_SINGLY, title), float(value * weight))
        for (name, weight), value in zip(model.weights.items(), (each[0] for each in numbers), strict=True)
    ]
    for name, weights in model.traits.items():
        facet = model.attributes.facets[name]
        level = int(facet.codes[row])
        text, whole = facet.levels[level], float(model.effect(name, rows)[0])
        if name in SIDES:
            own = float(facet.matrix[level, level] * weights[level])
            effects += [(f"Labels of other pairs with “{text}”", own), (f"Words like “{text}”", whole - own)]
        else:
            effects.append((f"{title(name)} {text or '(none)'}", whole))
    if model.trees:
        effects.append(("How these go together", float(model.score(rows)[0] - model.summary(rows, numbers)[0, 0])))
    return [(text, effect) for text, effect in effects if effect]


def _heading(name: str, normalised: float, summed: bool, title: Title) -> str:
    if summed and name in MEASURES:
        return "The contexts" if MEASURES[name].needs == "context" else "The association scores"
    level = "high" if normalised > 0.43 else "low" if normalised < -0.43 else "middling"  # Thirds of a normal curve.
    return f"{title(name)} is {level}"


def coefficients(model: Model, title: Title) -> list[Reason]:
    """The model's weights, largest first: all of its numbers, and the heaviest traits of each facet."""
    found = [Reason(title(name), weight) for name, weight in model.weights.items()]
    for name, weights in model.traits.items():
        traits = model.attributes.facets[name].traits
        used = np.flatnonzero(weights)
        for trait in used[np.argsort(-np.abs(weights[used]))[:_LISTED_TRAITS]].tolist():
            found.append(Reason(f"{title(name)} {traits[trait]}", float(weights[trait])))
    return sorted(found, key=lambda reason: -abs(reason.effect))
