"""Small corpora and short ways to read a sketch."""

from colloc_gui.common.progress import Progress
from colloc_gui.lexicon.index import PairIndex, build_index
from colloc_gui.lexicon.sketch import Choices, Sketcher
from colloc_gui.pipeline.run import extract_table
from colloc_gui.pipeline.settings import Settings
from tests.corpora import write_conllu

MARKUP = "<b>&amp;"


def sketcher_of(path, settings=None):
    extraction = extract_table([path], settings or Settings(min_freq=1), ["log_dice"], Progress())
    build_index(extraction.folder, None, Progress())
    return Sketcher(PairIndex(extraction))


def collocations(sketcher, word, pos="", most=10, **choices):
    """Each group's title with its first collocations."""
    sketch = sketcher.sketch(sketcher.headwords.find(word, pos)[0], Choices(**choices))
    titles = [group.heading.title(sketch.headword.text) for group in sketch.groups]
    return dict(zip(titles, sketcher.collocations(sketch.groups, most), strict=True))


def forms(sketcher, word, pos="", most=10, **choices):
    found = collocations(sketcher, word, pos, most, **choices)
    return {title: [each.form for each in members] for title, members in found.items()}


def named(sketcher, word, form):
    return next(each for members in collocations(sketcher, word).values() for each in members if each.form == form)


def write_markup_corpus(path):
    """Its one collocation is a formula and a tag."""
    sentence = [("=sum(1+1)", "ADJ", 2, "amod"), (f"{MARKUP}tag", "NOUN", 0, "root"), ("<i>\x0b", "PUNCT", 2, "punct")]
    return write_conllu(path, [[sentence] * 3] * 2)
