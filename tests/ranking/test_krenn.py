"""Quality on Brigitte Krenn's German PP-verb candidates."""

import numpy as np
import pytest

from colloc_gui.common.progress import Progress
from colloc_gui.ranking.columns import RANKERS
from colloc_gui.ranking.curves import curve
from colloc_gui.ranking.leaderboard import rank_all
from colloc_gui.ranking.queues import simulate
from colloc_gui.ranking.rankers import cross_validate


def test_everts_precisions_and_the_best_measure(krenn):
    attributes, labels = krenn
    board = rank_all(attributes.table, np.arange(len(labels)), labels == 1, {}, Progress())
    ranked = board.curves["signed_log_likelihood"]
    assert [ranked.precision_at(n) for n in (100, 200, 500)] == pytest.approx([0.42, 0.375, 0.304])
    assert board.best_first(board.names)[0] == "gini_index"
    assert board.curves["gini_index"].ap == pytest.approx(0.396, abs=5e-4)


def test_combining_beats_every_measure(krenn):
    rankings = {kind: cross_validate(kind, *krenn, Progress()) for kind in ("logistic", "logistic_selected", "learned")}
    ap = {kind: curve(ranking.scores, krenn[1] == 1).ap for kind, ranking in rankings.items()}
    assert ap["logistic"] >= 0.55
    assert ap["learned"] >= 0.80
    assert ap["logistic_selected"] >= 0.97 * ap["logistic"]
    assert len(rankings["logistic_selected"].model.path.chosen) <= 17


@pytest.mark.parametrize("kind", RANKERS)
def test_shuffled_labels_teach_nothing(krenn, kind):
    attributes, labels = krenn
    random = np.random.default_rng(0)
    shuffled = random.permutation(labels)
    by_chance = [curve(random.random(len(labels)), shuffled == 1).ap for _ in range(200)]
    ap = curve(cross_validate(kind, attributes, shuffled, Progress()).scores, shuffled == 1).ap
    assert ap <= np.quantile(by_chance, 0.99)


def test_the_likely_queue_soon_beats_the_best_measure(krenn):
    attributes, labels = krenn
    found = {q: labels[simulate(attributes.table, labels, q, Progress(), 150)].sum() for q in ("likely", "gini_index")}
    assert found["likely"] > 1.4 * found["gini_index"]
