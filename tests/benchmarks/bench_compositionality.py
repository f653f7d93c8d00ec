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
from colloc_gui.compositionality.items import candidate_items, read_list, typed_items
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


def request_for(paths, items, **options):
    corpus = open_corpus(paths, ReadOptions(), Progress())
    return Request(corpus.folder, items, Options(default_base(corpus), **options))


def rated_items(corpora):
    """A row for each rated expression in each corpus that has it often enough."""
    frames = []
    for size, paths in enumerate(corpora):
        for source, path in (("Reddy", REDDY), ("model-labelled", MODEL_LABELLED)):
            request = request_for(paths, read_list(path).items)
            table = score_items(request, QUICK, Progress()).with_row_index("item")
            table = table.filter(pl.col("occurrences") >= FEWEST, pl.col("score").is_not_nan())
            tokens = len(request.words(Progress()).corpus)
            inputs = predictors(table, tokens)
            frames.append(table.with_columns(source=pl.lit(source), size=size, tokens=tokens, inputs=inputs))
    return pl.concat(frames)


def fitted_weights(rated):
    """Nearly least absolute error, with the two sets of ratings weighing the same."""
    inputs, ratings = rated["inputs"].to_numpy(), rated["rating"].to_numpy()
    shares = rated.select(1 / pl.len().over("source")).to_series().to_numpy()

    def errors(weights):
        return np.sqrt(shares * np.hypot(expected_ratings(inputs, weights) - ratings, 5))

    return least_squares(errors, np.zeros(3), ftol=1e-12, max_nfev=2000).x


def report_quality(report, corpora):
    rated = rated_items(corpora)
    report.add("weights fitted to all ratings", np.round(fitted_weights(rated), 2), f"shipped: {WEIGHTS}")
    # An expression is in the same fold in every corpus.
    folds, held_out = rated["item"].to_numpy() % FOLDS, np.empty(rated.height)
    for fold in range(FOLDS):
        weights = fitted_weights(rated.filter(folds != fold))
        held_out[folds == fold] = expected_ratings(rated["inputs"].to_numpy()[folds == fold], weights)
    for (source, size), part in rated.with_columns(held_out=held_out).group_by("source", "size", maintain_order=True):
        what, targeted = f"{source}, {part['tokens'][0] / 1e6:.1f}M tokens, {part.height} items", source == "Reddy"
        targeted, ratings = targeted and size == 0, part["rating"].to_numpy()
        rho, c1, frequency = (spearman(part[name].to_numpy(), ratings) for name in ("score", "c1", "occurrences"))
        measured = "{:.3f} ({:.2f} to {:.2f})".format(*rho) + f"; c1 {c1[0]:.3f}; frequency {frequency[0]:.3f}"
        report.add(f"{what}: ρ", measured, *(("0.76", rho[0] >= 0.76) if targeted else ()))
        ours, constant = (np.abs(v - ratings).mean() for v in (part["held_out"].to_numpy(), held_out_fit(ratings)))
        measured = f"{ours:.1f} against the constant's {constant:.1f}: {ours / constant - 1:+.0%}"
        report.add("  difference, out of fold", measured, *(("-25%", ours <= 0.75 * constant) if targeted else ()))

    items = read_list(REDDY).items
    table = score_items(request_for(corpora[0], items), list(SCORES), Progress())
    for row in evaluate_scores(table, FEWEST).filter(type=OVERALL).to_dicts():
        measured = "ρ {rho:.3f}, difference {difference:.1f}, precision {coarse_precision:.2f}".format(**row)
        report.add(f"Reddy, as the command prints it: {row['method']}", measured)
    adjacent = score_items(request_for(corpora[0], items, gap=0), QUICK, Progress())
    often = adjacent["occurrences"] >= FEWEST
    for name, scored in (("default gap", table), ("gap 0", adjacent)):
        rho = spearman(*(scored.filter(often)[column].to_numpy() for column in ("score", "rating")))[0]
        report.add(f"Reddy, the {often.sum()} seen adjacent {FEWEST} times, {name}: ρ", f"{rho:.3f}")


def speed_job(job, paths):
    if job == "candidates":
        extraction = extract_table(paths, Settings(), [], Progress())
        items = candidate_items(extraction.table, np.arange(10_000), parsed=False)
        return Request(extraction.corpus.folder, items, Options(extraction.settings.base), extraction.folder), QUICK
    if job == "disco":
        return request_for(paths, read_list(DISCO).items), list(SCORES)
    return request_for(paths, typed_items([("great deal", "A-N")])), list(SCORES) if job == "typed c3" else QUICK


def forget(request, *folders):
    for name in folders:
        shutil.rmtree(request.words(Progress()).folder / name, ignore_errors=True)


def report_speed(report, paths):
    for job, what, limit in (("candidates", "c1, c2, score: 10,000 candidates", 20), ("disco", "c3: DiSCo", 60)):
        forget(speed_job(job, paths)[0], "compositionality", "word-vectors")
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
        report.add(f"one typed expression, libraries loaded: {what}", f"{seconds:.2f} s", "1 s", seconds <= 1)


def main(part=""):
    wiki = unpacked("enwiki")
    if part in ("candidates", "disco"):
        score_items(*speed_job(part, wiki), Progress())
        return
    report = Report("Compositionality")
    if part != "speed":
        parsed = unpacked("enwiki-spacy")
        report_quality(report, [wiki, wiki[:1], parsed[1:], parsed[:1]])
    if part != "quality":
        report_speed(report, wiki)
    report.print()


if __name__ == "__main__":
    main(*sys.argv[1:])
