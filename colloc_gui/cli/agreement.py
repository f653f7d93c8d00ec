"""`colloc agreement`."""

from pathlib import Path

import click
import numpy as np

from colloc_gui.cli.shared import raw_option
from colloc_gui.common.errors import CollocError
from colloc_gui.common.tables import write_table
from colloc_gui.project.agreement import confusion, figure_text, figures, figures_table
from colloc_gui.project.model import parse_positive
from colloc_gui.project.team_files import read_ratings


@click.command("agreement")
@click.argument("labels", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--positive", default="2,3,4", show_default=True, help="The categories that count as collocations.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write the figures to this table as well.")
@raw_option
def command(labels: tuple[Path, ...], positive: str, output: Path | None, raw: bool) -> None:
    """Measure agreement between annotators, from their label files, projects or returned packages.

    A file's labels belong to the names in its annotator column, or else to the file's name.
    """
    categories = parse_positive(positive)
    ratings, yes_no = read_ratings(labels, categories)
    if not ratings.items:
        raise CollocError(f"{', '.join(map(str, labels))}: no candidate has labels from two annotators")
    found = figures(ratings, {1} if yes_no else categories)
    if yes_no:
        found = [figure._replace(categories=np.nan) for figure in found]
    if output:
        write_table(figures_table(found), output, raw, labels)

    # Spelt out, since a pipe on Windows may not take Greek letters.
    titles = [f"{f.title} {f.annotators}".strip().replace("κ", "kappa").replace("α", "alpha") for f in found]
    width = max(map(len, titles))
    click.echo(f"{len(ratings.items):,} items labelled by at least two of: {', '.join(ratings.annotators)}\n")
    click.echo(f"{'':{width}}  categories  positive/negative   items")
    for title, figure in zip(titles, found, strict=True):
        five = "-" if yes_no else figure_text(figure.categories)
        click.echo(f"{title:{width}}  {five:>10}  {figure_text(figure.binary):>17}  {figure.items:>6}")
    size = 2 if yes_no else 5
    sides = "{} down, {} across".format(*ratings.annotators) if len(ratings.pairs) == 1 else "summed over all pairs"
    click.echo(f"\nConfusion matrix ({sides})\n " + "".join(f"{column:>7}" for column in range(size)))
    for category, counts in enumerate(confusion(ratings.matrix, ratings.pairs)[:size, :size]):
        click.echo(f"{category}" + "".join(f"{count:>7}" for count in counts))
