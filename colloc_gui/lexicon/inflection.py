"""The form of a word with given features, as the corpus has it or by analogy with words that end alike."""

from collections import Counter, defaultdict
from functools import cached_property

import polars as pl

from colloc_gui.corpus.corpus import Corpus

Features = dict[str, str]
_LONGEST_ENDING = 4


def parse_features(text: str) -> Features:
    return dict(feature.partition("=")[::2] for feature in text.split("|") if "=" in feature)


def _fits(features: Features, wanted: Features) -> bool:
    """A feature that a form does not state, or states among others (Fem,Neut), is no obstacle."""
    return all(name not in features or value in features[name].split(",") for name, value in wanted.items())


class Inflector:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._paradigms: dict[tuple[str, str], tuple[dict[str, str], dict[str, Counter[str]]]] = {}

    @cached_property
    def _plain_types(self) -> pl.DataFrame:
        """Neither negated nor compared, rarest first."""
        marked = pl.col("feats").str.contains("Polarity=Neg|Degree=(Cmp|Sup)|Variant=Short|Abbr=|Typo=|Style=")
        types = self._corpus.types.with_columns(count=self._corpus.type_counts)
        return types.filter(~marked & pl.col("lemma").is_not_null() & (pl.col("feats") != "")).sort("count", "form")

    def _paradigm(self, pos: str, wanted: Features) -> tuple[dict[str, str], dict[str, Counter[str]]]:
        """Each lemma's form with these features, and what each ending of a lemma turns into."""
        key = (pos, str(sorted(wanted.items())))
        if key not in self._paradigms:
            types = self._plain_types.filter(pl.col("pos") == pos)
            stated = {text: parse_features(text) for text in types["feats"].unique()}
            needed = wanted.keys() - {"Animacy"}
            fitting = [text for text, has in stated.items() if needed <= has.keys() and _fits(has, wanted)]
            types = types.filter(pl.col("feats").is_in(fitting))
            forms = dict(types.select(pl.col("lemma", "form").str.to_lowercase()).iter_rows())
            endings: dict[str, Counter[str]] = defaultdict(Counter)
            for lemma, form in forms.items():
                for cut in range(max(len(lemma) - _LONGEST_ENDING, 1), len(lemma)):
                    if form.startswith(lemma[:cut]):
                        endings[lemma[cut:]][form[cut:]] += 1
            self._paradigms[key] = forms, endings
        return self._paradigms[key]

    def form(self, lemma: str, pos: str, wanted: Features) -> str | None:
        forms, endings = self._paradigm(pos, wanted)
        found = forms.get(lemma.lower())
        for cut in range(max(len(lemma) - _LONGEST_ENDING, 1), len(lemma)):
            if found is None and (changes := endings.get(lemma[cut:])):
                ending, votes = changes.most_common(1)[0]
                if votes > 1 and votes > 0.8 * changes.total():
                    found = lemma[:cut] + ending
        return found and lemma[0] + found[1:] if found and found[0] == lemma[0].lower() else found
