"""Compositionality on 77 million tokens: agreement with people's ratings, the calibration of `score`, and speed."""

import shutil
import sys
import time
from pathlib import Path

import numpy as np
import polars as pl
from scipy.optimize import least_squares

from colloc_gui.common.progress import Progress
from colloc_gui.compositionality.calibration import WEIGHTS, expected_ratings, predictors
from colloc_gui.compositionality.evaluation import OVERALL, evaluate_scores, held_out_fit, spearman
from colloc_gui.compositionality.items import candidate_items, typed_items
from colloc_gui.compositionality.lists import read_list
from colloc_gui.compositionality.options import SCORES, Options
from colloc_gui.compositionality.scoring import Request, score_items
from colloc_gui.corpus.base_forms import default_base
from colloc_gui.corpus.indexing import open_corpus
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.pipeline.run import extract_table
from colloc_gui.pipeline.settings import Settings
from tests.benchmarks.harness import SHARED, Report, run_process, unpacked

REDDY = SHARED / "data" / "gold" / "reddy-compounds.tsv"
DISCO = SHARED / "data" / "gold" / "disco-2011-items.tsv"
MODEL_LABELLED = Path(__file__).with_name("model-labelled-ratings.tsv")
QUICK = ["c1", "c2", "score"]
FEWEST, FOLDS = 5, 10
TOPIC_WEIGHTS = (0, 1.5, 5, 100)


def request_for(paths, items, **options):
    corpus = open_corpus(paths, ReadOptions(), Progress())
    return Request(corpus, items, Options(default_base(corpus), **options))


def scored(paths, ratings):
    """The rated expressions that occur often enough, and the size of the corpus."""
    request = request_for(paths, read_list(ratings).items)
    table = score_items(request, QUICK, Progress()).with_row_index("item")
    return table.filter(pl.col("occurrences") >= FEWEST, pl.col("score").is_not_nan()), len(request.corpus)


def fitted_weights(inputs, ratings):
    """Nearly least absolute error: differences under 5 points count as squares."""

    def errors(weights):
        return expected_ratings(inputs, weights) - ratings

    return least_squares(errors, np.zeros(inputs.shape[1]), loss="soft_l1", f_scale=5, ftol=1e-12).x


def rho(values, table):
    return spearman(np.asarray(values), table["rating"].to_numpy())


def report_agreement(report, what, table, tokens, values, targeted=False):
    what = f"{what}, {tokens / 1e6:.1f}M tokens, {table.height} items"
    ours, c1, frequency = (rho(column, table) for column in (values, table["c1"], table["occurrences"]))
    measured = "{:.3f} ({:.2f} to {:.2f})".format(*ours) + f"; c1 {c1[0]:.3f}; frequency {frequency[0]:.3f}"
    report.add(f"{what}: ρ", measured, *(("0.76", ours[0] >= 0.76) if targeted else ()))
    ratings = table["rating"].to_numpy()
    ours, constant = (np.abs(np.asarray(each) - ratings).mean() for each in (values, held_out_fit(ratings)))
    measured = f"{ours:.1f} against the constant's {constant:.1f}: {ours / constant - 1:+.0%}"
    report.add("  mean difference", measured, *(("-25%", ours <= 0.75 * constant) if targeted else ()))


def report_calibration(report, corpora):
    """Fit the weights that are shipped, and judge the fit out of fold."""
    parts = [scored(paths, MODEL_LABELLED) for paths in corpora]
    inputs = np.vstack([predictors(*part) for part in parts])
    rated = pl.concat(table for table, _ in parts)
    # An expression is in the same fold in every corpus.
    ratings, folds = rated["rating"].to_numpy(), rated["item"].to_numpy() % FOLDS
    weights = fitted_weights(inputs, ratings)
    report.add("weights, fitted again", weights.round(2), WEIGHTS, np.allclose(weights, WEIGHTS, atol=0.05))
    held_out = np.empty(rated.height)
    for held in (folds == fold for fold in range(FOLDS)):
        held_out[held] = expected_ratings(inputs[held], fitted_weights(inputs[~held], ratings[~held]))
    ends = np.cumsum([table.height for table, _ in parts])
    for part, values in zip(parts, np.split(held_out, ends[:-1]), strict=True):
        report_agreement(report, "model-labelled, out of fold", *part, values)


def report_ratings(report, corpora, ratings):
    """Ratings that the weights were not fitted to."""
    for paths in corpora:
        table, tokens = scored(paths, ratings)
        targeted = ratings == REDDY and paths is corpora[0]
        report_agreement(report, ratings.stem, table, tokens, table["score"], targeted)
        if targeted:
            adjacent = score_items(request_for(paths, read_list(ratings).items, gap=0), QUICK, Progress())
            table = table.filter(adjacent["occurrences"].gather(table["item"]) >= FEWEST)
            report_agreement(report, f"those adjacent {FEWEST} times", table, tokens, table["score"], True)


def report_quality(report, corpora, more_ratings):
    report_calibration(report, corpora)
    for ratings in (REDDY, *more_ratings):
        report_ratings(report, corpora, ratings)
    for ratings in (MODEL_LABELLED, REDDY, *more_ratings):
        table, tokens = scored(corpora[0], ratings)
        figures = (f"{w}: {rho(predictors(table, tokens, w)[:, 0], table)[0]:.3f}" for w in TOPIC_WEIGHTS)
        report.add(f"{ratings.stem}: ρ of likeness by topic weight", "; ".join(figures))
    table = score_items(request_for(corpora[0], read_list(REDDY).items), list(SCORES), Progress())
    for row in evaluate_scores(table, FEWEST).filter(type=OVERALL).to_dicts():
        measured = "ρ {rho:.3f}, difference {difference:.1f}, precision {coarse_precision:.2f}".format(**row)
        report.add(f"{REDDY.stem}, as the command prints it: {row['method']}", measured)


def speed_job(job, paths):
    if job == "candidates":
        extraction = extract_table(paths, Settings(), [], Progress())
        items = candidate_items(extraction, np.arange(10_000))
        return Request(extraction.corpus, items, Options(extraction.settings.base), extraction), QUICK
    if job == "disco":
        return request_for(paths, read_list(DISCO).items), list(SCORES)
    return request_for(paths, typed_items([("great deal", "A-N")])), list(SCORES) if job == "typed c3" else QUICK


def forget(request, *folders):
    for name in folders:
        shutil.rmtree(request.words(Progress()).folder / name, ignore_errors=True)


def report_speed(report, paths):
    for job, what, limit in (("candidates", "c1, c2, score: 10,000 candidates", 20), ("disco", "c3: DiSCo", 60)):
        forget(speed_job(job, paths)[0], "compositionality", "word-vectors", "topics")
        run = run_process(sys.executable, "-m", __spec__.name, job)
        report.add(f"{what}, whole process", f"{run.seconds:.1f} s", f"{limit} s", run.seconds <= limit)
        report.add("  peak memory", f"{run.resident_gb:.2f} GB", "4 GB", run.resident_gb < 4)
    score_items(request_for(paths, typed_items([("first run", "")])), list(SCORES), Progress())
    for job, what in (("typed", "c1, c2, score"), ("typed c3", "all four scores")):
        request, scores = speed_job(job, paths)
        forget(request, "compositionality")
        start = time.perf_counter()
        score_items(request, scores, Progress())
        seconds = time.perf_counter() - start
        report.add(f"one typed expression, not the corpus's first: {what}", f"{seconds:.2f} s", "1 s", seconds <= 1)


def main(part="", *more_ratings):
    """`part` may be "speed", or "quality" followed by other files of ratings."""
    wiki = unpacked("enwiki")
    if part in ("candidates", "disco"):
        score_items(*speed_job(part, wiki), Progress())
        return
    report = Report("Compositionality")
    if part != "speed":
        parsed = unpacked("enwiki-spacy")
        report_quality(report, [wiki, wiki[:1], parsed[1:], parsed[:1]], [Path(name) for name in more_ratings])
    if part != "quality":
        report_speed(report, wiki)
    report.print()


if __name__ == "__main__":
    main(*sys.argv[1:])
