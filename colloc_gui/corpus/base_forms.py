"""What counts as the same word: lemmas, stems and the other base forms."""

from functools import partial

import polars as pl

from colloc_gui.common.errors import CollocError
from colloc_gui.common.processes import map_in_processes
from colloc_gui.common.progress import Progress
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.languages import as_listed, plain_apostrophes

_FORMS_PER_STEP = 20_000
# Each process first loads the dictionary for itself.
_FORMS_WORTH_A_PROCESS = 200_000


def can_lemmatise(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language in SUPPORTED_LANGUAGES


def default_base(corpus: Corpus) -> str:
    if corpus.tagged:
        return "lemma+pos"
    return "lemma" if can_lemmatise(corpus.language) or not corpus.types["lemma"].has_nulls() else "lower"


def _lemmas_of(language: str, forms: pl.Series) -> pl.Series:
    from simplemma import Lemmatizer

    lemma_of = Lemmatizer(cache_max_size=0).lemmatize
    return pl.Series([lemma_of(form, language) for form in plain_apostrophes(forms).to_list()], dtype=pl.String)


def lemmatise(forms: pl.Series, language: str, progress: Progress) -> pl.Series:
    """The built-in lemmatiser's lemma of each form."""
    rows = forms.str.contains(r"\pL").arg_true()
    steps = [forms.gather(rows.slice(start, _FORMS_PER_STEP)) for start in range(0, len(rows), _FORMS_PER_STEP)]
    work, processes = partial(_lemmas_of, language), len(rows) // _FORMS_WORTH_A_PROCESS
    lemmas = pl.concat([forms.clear(), *map_in_processes(progress, "Finding lemmas", work, steps, processes)])
    return forms.clone().scatter(rows, lemmas)


def stem(forms: pl.Series, language: str) -> pl.Series:
    from Stemmer import Stemmer

    try:
        stemmer = Stemmer(language, 0)
    except KeyError:
        raise _unknown_language("stemmer", language) from None
    return pl.Series(stemmer.stemWords(as_listed(forms).to_list()), dtype=pl.String)


def _unknown_language(tool: str, language: str) -> CollocError:
    cause = f"there is no {tool} for the language '{language}'" if language else "the language could not be told"
    return CollocError(f"{cause}: name the language, or choose the base form 'lower'")


def _lemmas(corpus: Corpus, base: str, progress: Progress) -> pl.Series:
    forms, given = corpus.types["form"], corpus.types["lemma"]
    missing = given.is_null().arg_true()
    if len(missing) and can_lemmatise(corpus.language):
        return given.clone().scatter(missing, lemmatise(forms[missing], corpus.language, progress))
    if len(missing) and base == "lemma":
        raise _unknown_language("lemmatiser", corpus.language)
    return given.fill_null(forms)


def base_forms(corpus: Corpus, base: str, features: tuple[str, ...], progress: Progress) -> pl.DataFrame:
    """text, pos and feats of the word that each type belongs to."""
    forms = corpus.types["form"]
    if base.startswith("lemma"):
        if base != "lemma" and len(corpus) and not corpus.tagged:
            raise CollocError(f"the base form '{base}' needs a tagged corpus: choose 'lemma' or 'lower'")
        text = _lemmas(corpus, base, progress)
    elif base == "stem":
        text = stem(forms, corpus.language) if len(corpus) else forms
    elif base == "lower":
        # A file that gives lemmas has been through another tool, and its spelling is taken as it is.
        text = as_listed(forms).zip_with(corpus.types["lemma"].is_null(), forms.str.to_lowercase())
    else:
        text = forms
    is_chosen = pl.element().str.split("=").list.first().is_in(features)
    chosen = pl.col("feats").str.split("|").list.filter(is_chosen).list.sort().list.join("|")
    return corpus.types.with_columns(
        text=text, pos=pl.col("pos") if "+pos" in base else pl.lit(""), feats=chosen if "+feats" in base else pl.lit("")
    ).select("text", "pos", "feats")
