"""Annotators' files side by side, with no corpus to match them through."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from pathlib import Path

import polars as pl

from colloc_gui.common.errors import InputError
from colloc_gui.common.tables import LINE, is_project
from colloc_gui.project.agreement import Ratings
from colloc_gui.project.gold import folded
from colloc_gui.project.label_files import read_labels
from colloc_gui.project.matching import DETAILS, IDENTITY, names_of
from colloc_gui.project.project import Project

_SAID = {"annotator": pl.String, "status": pl.Int8, "time": pl.String, LINE: pl.Int64}


def _categories_in(path: Path) -> tuple[pl.DataFrame, bool]:
    """A file's rows that give a category, and whether it knows only yes and no."""
    if is_project(path):
        current = [each for voices in Project.open(path).current.values() for each in voices.values() if each.voice]
        said = pl.DataFrame([(each.annotator, each.status, each.time, None) for each in current], _SAID, orient="row")
        rows, binary = names_of(each.item for each in current).hstack(said), False
    else:
        file = read_labels(path)
        if file.listed_only:
            raise InputError(path, "there is no label column: it needs category (0 to 4) or collocation (0 or 1)")
        # A name typed down a column is one person's, whatever its letter case.
        one_spelling = pl.col("annotator").first().over(folded(pl.col("annotator").str.normalize("NFKC")))
        rows, binary = file.rows.filter(~pl.col("adjudication")).with_columns(one_spelling), file.binary
    rows = rows.filter(pl.col("status") >= 0)
    if rows.is_empty():
        raise InputError(path, "there are no labels in it")
    return rows, binary


def _with_keys(files: list[pl.DataFrame]) -> list[pl.DataFrame]:
    """Name each item by what all the files give of it, whatever the letter case."""
    shared = [name for name in IDENTITY if all((rows[name] != "").any() for rows in files)]
    spelt = pl.when(pl.col("expression") != "").then("expression").otherwise(pl.col("x") + " " + pl.col("y"))
    words = pl.when(pl.col("x") != "").then(pl.col("x") + "\t" + pl.col("y")).otherwise(spelt)
    name = pl.concat_str(words if "x" in shared else spelt, *(n for n in shared if n in DETAILS), separator="\t")
    files = [rows.with_columns(exact=name, key=folded(name)) for rows in files]
    # Where one annotator judged two spellings, they are two items.
    apart = pl.concat(rows.filter(pl.col("exact").n_unique().over("key", "annotator") > 1)["key"] for rows in files)
    keep_case = pl.col("key").is_in(apart.implode())
    return [rows.with_columns(key=pl.when(keep_case).then("exact").otherwise("key")) for rows in files]


def read_ratings(paths: Sequence[Path], positive: Collection[int]) -> tuple[Ratings, bool]:
    """The files' labels, and whether they were reduced to 1 and 0 because a file has no categories."""
    files, binaries = zip(*map(_categories_in, paths), strict=True)
    stems = [path.stem for path in paths]
    labels: dict[Hashable, dict[str, int]] = defaultdict(dict)
    times: dict[tuple[str, str], str] = {}
    for number, (path, rows, binary) in enumerate(zip(paths, _with_keys(list(files)), binaries, strict=True), 1):
        title = path.stem if stems.count(path.stem) == 1 else f"{path.stem} {number}"
        entries = rows.select("key", pl.col("annotator").replace("", title), "status", "time", LINE).rows()
        # Two people may share a name, such as a login's. One person's label in two files has one time.
        namesakes = {who for key, who, _, time, _ in entries if times.get((key, who), time or None) != (time or None)}
        seen: dict[tuple[str, str], int] = {}
        for key, who, status, time, line in entries:
            if seen.setdefault((key, who), status) != status:
                raise InputError(path, f"{who} has given “{' '.join(key.split())}” two different labels", line)
            name = f"{who} ({title})" if who in namesakes else who
            labels[key][name] = int(status in positive) if any(binaries) and not binary else status
            times[key, name] = time
    return Ratings.of(labels), any(binaries)
