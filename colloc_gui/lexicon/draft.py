"""A sketch in the shape of an entry, so that it can be printed and exported like one."""

import numpy as np

from colloc_gui.common.progress import Progress
from colloc_gui.corpus.concordance import concordance
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.lexicon.entries import Entry, Example, Listed
from colloc_gui.lexicon.examples import good_examples
from colloc_gui.lexicon.longer import longer_expression
from colloc_gui.lexicon.sketch import Sketch, Sketcher


def best_examples(corpus: Corpus, xs: np.ndarray, ys: np.ndarray, most: int) -> list[Example]:
    best = good_examples(corpus, xs, ys)[:most]
    examples: dict[str, Example] = {}
    for example in map(Example.of, concordance(corpus, xs[best], ys[best]) if len(best) else ()):
        examples.setdefault(example.text, example)
    return list(examples.values())


def sketch_entry(sketcher: Sketcher, sketch: Sketch, most: int, examples: int, progress: Progress) -> Entry:
    """The best examples stand in for chosen ones."""
    index = sketcher.index
    groups: list[tuple[str, list[Listed]]] = []
    for group in sketch.groups:
        progress.report("Choosing examples", len(groups) / len(sketch.groups))
        members = []
        for collocation, score in zip(sketcher.describe(group.pairs[:most]), group.scores.tolist(), strict=False):
            progress.check()
            xs, ys = index.occurrences(collocation.pair)
            longer = longer_expression(index.words, xs, ys, collocation)
            shown = tuple(best_examples(index.corpus, xs, ys, examples)) if examples else ()
            members.append(
                Listed(collocation, collocation.form, shown, score, longer=longer.collocation.form if longer else "")
            )
        groups.append((group.heading.title(sketch.headword.text), members))
    return Entry(sketch.headword, groups)
