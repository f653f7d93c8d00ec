"""A headword's collocates, grouped by relation and ranked."""

import mmap
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from colloc_gui.common.arrays import bounds_of
from colloc_gui.corpus.corpus import MOST_TOKENS_HELD
from colloc_gui.lexicon.collocation import Collocation, Names
from colloc_gui.lexicon.forms import natural_forms
from colloc_gui.lexicon.headwords import Headword, Headwords
from colloc_gui.lexicon.index import PairIndex
from colloc_gui.lexicon.longer import longer_expression
from colloc_gui.lexicon.relations import Heading, heading, word_class
from colloc_gui.lexicon.sieve import Sieve
from colloc_gui.lexicon.spread import times
from colloc_gui.measures.catalogue import MEASURES
from colloc_gui.measures.table import TABLE_MEASURES, score_table

DEFAULT_MEASURE = "log_dice"
# A headword with at least so many occurrences starts at this frequency floor; a rarer one at 1.
FLOORS = ((3000, 5), (1000, 4), (300, 3), (30, 2))
# With this many documents to choose from, a frequent pair that keeps to one of them is that document's own.
MANY_DOCUMENTS = 100
# A rarer headword has too few pairs to tell which of them are chance, and few enough to read them all.
ENOUGH_TO_TEST = 300


@dataclass(frozen=True)
class Ranking:
    """What collocates are ordered by."""

    id: str
    title: str
    low: bool = False
    # For each row of the candidate table, where the counts do not give them.
    values: np.ndarray | None = field(default=None, compare=False)

    @classmethod
    def by_measure(cls, name: str, table: pl.DataFrame) -> "Ranking":
        from_counts = name in TABLE_MEASURES or name == "documents"
        return cls(name, MEASURES[name].name, MEASURES[name].low, None if from_counts else table[name].to_numpy())

    def scores(self, index: PairIndex, pairs: np.ndarray) -> np.ndarray:
        if self.values is not None:
            rows = index.row_of_pair[pairs]
            scores = np.full(len(pairs), np.nan)
            scores[rows >= 0] = self.values[rows[rows >= 0]]
            return scores
        if self.id == "documents":
            return index.documents[pairs].astype(float)
        return score_table(*index.counts(pairs), [self.id])[self.id]


LOG_DICE = Ranking.by_measure(DEFAULT_MEASURE, pl.DataFrame())


@dataclass(frozen=True)
class Choices:
    ranking: Ranking = LOG_DICE
    floor: int | None = None  # None suits it to the headword's frequency
    everything: bool = False  # also names, function words, grammar, chance pairs and those of one document
    leave_out: Callable[[pl.DataFrame], np.ndarray] | None = None  # given the names of pairs, says which


@dataclass(frozen=True, eq=False)
class Group:
    """Arrays run in step, best first."""

    heading: Heading
    pairs: np.ndarray
    collocates: np.ndarray  # words
    scores: np.ndarray


@dataclass(frozen=True)
class Sketch:
    headword: Headword
    frequency: int
    floor: int
    groups: list[Group]

    @property
    def _occurs(self) -> str:
        return f"The {word_class(self.headword.pos)} “{self.headword.text}” occurs {times(self.frequency)}"

    @property
    def summary(self) -> str:
        return f"{self._occurs}. Its collocates seen at least {times(self.floor)}"

    @property
    def why_empty(self) -> str:
        if self.floor == 1:
            return f"{self._occurs}, with no collocate to list."
        return f"{self._occurs}, with no collocate seen {self.floor:,} times or more. Try a lower frequency."


def usual_floor(frequency: int) -> int:
    return next((floor for least, floor in FLOORS if frequency >= least), 1)


class Sketcher:
    def __init__(self, index: PairIndex) -> None:
        self.index = index
        self.headwords = Headwords(index.words, index.folder)
        self._forms = natural_forms(index.extraction)
        tags = index.words.table["pos"]
        self._tags = tags.unique().sort().to_list()
        self._tag_of_word = tags.cast(pl.Enum(self._tags)).to_physical().to_numpy()
        self._sieve = Sieve(index.words)

    def prepare(self) -> "Sketcher":
        """Do now what the first sketch would otherwise wait for."""
        words = self.index.words
        if len(corpus := words.corpus) <= MOST_TOKENS_HELD:
            for column in (corpus.tokens, corpus.marks, corpus.sentence_bounds):
                column[:: mmap.PAGESIZE // column.itemsize].sum()  # Maps each page in.
        for text, pos, _ in words.table[np.append(words.content_by_frequency[:1], words.counts.argmax())].iter_rows():
            for group in self.collocations(self.sketch(Headword(text, pos)).groups[:4], 2):
                for each in group:
                    longer_expression(words, *self.occurrences(each), each)
        return self

    def within(self, part: PairIndex) -> "Sketcher":
        """A sketcher for the documents that another index covers."""
        sketcher = copy(self)
        sketcher.index = part
        return sketcher

    def sketch(self, headword: Headword, choices: Choices | None = None) -> Sketch:
        index, choices = self.index, choices or Choices()
        words = self.headwords.words_of(headword)
        frequency = int(index.word_counts[words].sum())
        floor = choices.floor or usual_floor(frequency)
        floor = max(floor, index.lowest_floor(frequency))
        as_x, as_y = (pairs[index.f_xy[pairs] >= floor] for pairs in (index.with_x(words), index.with_y(words)))
        pairs = np.concatenate([as_x, as_y])
        is_x = np.arange(len(pairs)) < len(as_x)
        xs, ys, relations = index.parts(pairs)
        others = np.where(is_x, ys, xs)

        wanted, is_grammatical = np.ones(len(pairs), bool), self._sieve.is_grammatical(words)
        if not choices.everything:
            traits = index.traits[pairs]
            wanted = self._sieve.passes(headword, others, relations, is_x, traits) & (xs != ys)
            if frequency >= ENOUGH_TO_TEST and not is_grammatical:
                wanted &= self._sieve.beats_chance(relations, traits)
            if index.corpus.document_count >= MANY_DOCUMENTS and floor > 2:
                spread_out = wanted & (index.documents[pairs] > 1)
                wanted = spread_out if spread_out.any() else wanted
        if choices.leave_out:
            wanted[wanted] = ~choices.leave_out(index.named(pairs[wanted]))
        headings, group_of_pair = self._headings(headword, relations[wanted], is_x[wanted], others[wanted])
        pairs, others = pairs[wanted], others[wanted]

        scores = choices.ranking.scores(index, pairs)
        # Missing scores sort last, and there the more frequent pair comes first.
        order = np.lexsort((-index.f_xy[pairs].astype(np.int64), scores if choices.ranking.low else -scores))
        order = order[np.argsort(group_of_pair[order].astype(np.int16), kind="stable")]
        bounds = bounds_of(np.bincount(group_of_pair, minlength=len(headings)))
        grammar_too = choices.everything or is_grammatical
        groups = []
        for number, title in enumerate(headings):
            members = order[bounds[number] : bounds[number + 1]]
            if index.dependencies and not choices.everything:  # Two relations under one heading can repeat a word.
                members = members[np.sort(np.unique(others[members], return_index=True)[1])]
            if title.lexical or grammar_too:
                groups.append(Group(title, pairs[members], others[members], scores[members]))
        if not (groups or choices.everything or choices.leave_out):
            return self.sketch(headword, replace(choices, everything=True))
        return Sketch(headword, frequency, floor, _in_reading_order(groups, index))

    def _headings(
        self, headword: Headword, relations: np.ndarray, is_x: np.ndarray, others: np.ndarray
    ) -> tuple[list[Heading], np.ndarray]:
        names, tag_of_word = self._tags, self._tag_of_word
        kinds, kind_of_pair = np.unique((relations * len(names) + tag_of_word[others]) * 2 + is_x, return_inverse=True)
        headings: dict[str, Heading] = {}
        templates = []
        for kind in kinds.tolist():
            relation, tag = divmod(kind // 2, len(names))
            found = heading(self.index.corpus.relation_names[relation], bool(kind % 2), headword.pos, names[tag])
            headings[found.template] = min(headings.get(found.template, found), found, key=lambda entry: entry.rank)
            templates.append(found.template)
        number_of = {template: number for number, template in enumerate(headings)}
        return list(headings.values()), np.array([number_of[name] for name in templates], np.int64)[kind_of_pair]

    def describe(self, pairs: np.ndarray) -> list[Collocation]:
        index = self.index
        columns = (index.row_of_pair[pairs], index.f_xy[pairs], index.documents[pairs])
        return [
            Collocation(Names(*names), form, frequency, documents, pair=pair, row=row)
            for pair, names, form, row, frequency, documents in zip(
                pairs.tolist(),
                index.named(pairs).iter_rows(),
                self._forms.of(*index.sample(pairs, self._forms.sample_size)),
                *(column.tolist() for column in columns),
                strict=True,
            )
        ]

    def occurrences(self, collocation: Collocation) -> tuple[np.ndarray, np.ndarray]:
        """Where it occurs; nowhere, if it was kept from a corpus or from settings that are gone."""
        index, nowhere = self.index, (np.zeros(0, np.int64), np.zeros(0, np.int64))
        if collocation.pair >= 0:
            return index.occurrences(collocation.pair)
        x, y = map(self.headwords.words_of, collocation.words)
        if (pair := index.find(x, y, collocation.names)) is None:
            return nowhere
        if not collocation.longer:
            return index.occurrences(pair)
        found = longer_expression(index.words, *index.occurrences(pair), self.describe(np.array([pair]))[0])
        return (found.firsts, found.lasts) if found and found.collocation.key == collocation.key else nowhere

    def collocations(self, groups: Sequence[Group], most: int) -> list[list[Collocation]]:
        """The first collocations of each group."""
        described = iter(self.describe(np.concatenate([np.zeros(0, np.int64), *(g.pairs[:most] for g in groups)])))
        return [[next(described) for _ in group.pairs[:most]] for group in groups]


def _in_reading_order(groups: list[Group], index: PairIndex) -> list[Group]:
    """The main groups in a dictionary's order, then the minor ones by size."""
    sizes = [int(index.f_xy[group.pairs].sum()) for group in groups]
    least_main = sum(size for size, group in zip(sizes, groups, strict=True) if group.heading.lexical) / 40

    def place(number: int) -> tuple[bool, bool, int, int]:
        title, minor = groups[number].heading, sizes[number] < least_main
        if not index.dependencies:
            return minor, " after " in title.template, 0, -sizes[number]
        return not title.lexical, minor, 0 if minor else title.rank, -sizes[number]

    return [groups[number] for number in sorted(range(len(groups)), key=place)]
