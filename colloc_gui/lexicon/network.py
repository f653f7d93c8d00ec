"""A headword's collocates as a network that can grow, and where to draw its words."""

from dataclasses import dataclass, field, replace

import numpy as np

from colloc_gui.lexicon.collocation import Collocation
from colloc_gui.lexicon.headwords import Headword
from colloc_gui.lexicon.sketch import Choices, Sketcher

FIRST_NEIGHBOURS, MORE_NEIGHBOURS, MOST_WORDS = 14, 7, 90
_STRESS_ROUNDS, _SPREADING_ROUNDS = 120, 60


@dataclass(frozen=True)
class Link:
    source: int
    target: int
    collocation: Collocation
    strength: float  # from 1 for the source's best collocate down to 0


@dataclass(frozen=True)
class Network:
    words: tuple[Headword, ...]
    links: tuple[Link, ...] = ()
    expanded: frozenset[int] = frozenset()
    points: np.ndarray = field(default_factory=lambda: np.zeros((1, 2)), compare=False)

    def link_to(self, word: int) -> Link | None:
        """The link that brought the word in."""
        return next((link for link in self.links if link.target == word), None) if word else None


def expand(network: Network, number: int, sketcher: Sketcher, choices: Choices) -> Network:
    """With the best collocates of one of its words, whatever their relation."""
    headword, words, links = network.words[number], list(network.words), list(network.links)
    most = MORE_NEIGHBOURS if number else FIRST_NEIGHBOURS
    groups = sketcher.sketch(headword, choices).groups
    pairs = np.concatenate([np.zeros(0, np.int64), *(group.pairs[: 2 * most] for group in groups)])
    scores = choices.ranking.scores(sketcher.index, pairs)
    best = pairs[np.argsort(scores if choices.ranking.low else -scores, kind="stable")[: 2 * most]]
    linked = {number} | {link.source + link.target - number for link in links if number in (link.source, link.target)}
    for collocation in sketcher.describe(best):
        word, added = collocation.collocate(headword), len(links) - len(network.links)
        if added < most and word not in words and len(words) < MOST_WORDS:
            words.append(word)
        if added < most and word in words and (other := words.index(word)) not in linked:
            linked.add(other)
            links.append(Link(number, other, collocation, 1 - added / most))
    grown = replace(network, words=tuple(words), links=tuple(links), expanded=network.expanded | {number})
    return replace(grown, points=_layout(grown, number))


def _layout(network: Network, parent: int) -> np.ndarray:
    """Stress majorisation, from where the words were, so that the picture grows rather than jumps."""
    count, old = len(network.words), network.points
    angles = 2.4 * np.arange(count - len(old))  # The golden angle keeps strong and weak collocates mixed.
    points = np.vstack([old, 1.5 * old[parent] + np.column_stack([np.cos(angles), np.sin(angles)])])
    if count == 1:
        return points
    distances = np.where(np.eye(count), 0.0, np.inf)
    for link in network.links:
        distances[link.source, link.target] = distances[link.target, link.source] = 1.2 - 0.5 * link.strength
    for middle in range(count):
        distances = np.minimum(distances, distances[:, [middle]] + distances[[middle]])
    weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    for _ in range(_STRESS_ROUNDS):
        steps = points[:, None] - points
        directions = steps / np.maximum(np.linalg.norm(steps, axis=2, keepdims=True), 1e-9)
        points = (weights[..., None] * (points + distances[..., None] * directions)).sum(1) / weights.sum(1)[:, None]
    return points


def fitted(points: np.ndarray, sizes: np.ndarray, area: np.ndarray) -> np.ndarray:
    """The centres of boxes of these sizes, spread over an area and pushed off each other."""
    low, high = sizes / 2, area - sizes / 2
    extent = np.ptp(points, axis=0)
    shares = np.where(extent > 1e-6, (points - points.min(axis=0)) / np.maximum(extent, 1e-6), 0.5)
    centres = low.max(axis=0) + shares * (high.min(axis=0) - low.max(axis=0))
    order = np.sign(np.arange(len(points))[:, None] - np.arange(len(points)))
    for _ in range(_SPREADING_ROUNDS):
        steps = centres[:, None] - centres
        overlaps = (sizes[:, None] + sizes) / 2 - np.abs(steps)
        pushes = (overlaps > 0).all(axis=2) * np.where(steps[..., 1] == 0, order, np.sign(steps[..., 1]))
        if not pushes.any():
            break
        centres[:, 1] += (pushes * (overlaps[..., 1] / 2 + 0.5)).sum(axis=1)
        centres = np.minimum(np.maximum(centres, low), high)
    return centres
