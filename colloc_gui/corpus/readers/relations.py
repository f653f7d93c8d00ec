"""Dependency relations as the candidates name them."""

import numpy as np
import polars as pl

from colloc_gui.corpus.shard import Shard

SPACY_TO_UD = {"dobj": "obj", "prt": "compound:prt"}


def _has(shard: Shard, test: pl.Expr) -> np.ndarray:
    """For each token, whether its relation's `name` passes the test."""
    names = pl.DataFrame({"name": shard.relation_names}, schema={"name": pl.String})
    return names.select(test).to_series().to_numpy()[shard.relations]


def _tagged(shard: Shard, tokens: np.ndarray, *tags: str) -> np.ndarray:
    return shard.types["pos"].is_in(tags).to_numpy()[shard.tokens[tokens]]


def convert_spacy_relations(shard: Shard) -> None:
    """Rename to UD's relations, and turn head → prep → pobj into head → noun → case."""
    shard.relation_names = [SPACY_TO_UD.get(name, name) for name in shard.relation_names]
    if "pobj" not in shard.relation_names:
        return
    attached = shard.heads != 0
    nouns = np.flatnonzero(_has(shard, pl.col("name") == "pobj") & attached)
    nouns = nouns[(_has(shard, pl.col("name") == "prep") & attached)[nouns + shard.heads[nouns]]]
    prepositions = nouns + shard.heads[nouns]
    heads = prepositions + shard.heads[prepositions]
    nmod, obl, case = range(len(shard.relation_names), len(shard.relation_names) + 3)
    shard.relation_names += ["nmod", "obl", "case"]
    shard.heads[nouns] = heads - nouns
    shard.relations[nouns] = np.where(_tagged(shard, heads, "NOUN", "PROPN"), nmod, obl)
    prepositions, first = np.unique(prepositions, return_index=True)
    shard.heads[prepositions] = nouns[first] - prepositions
    shard.relations[prepositions] = case


def add_prepositions(shard: Shard) -> None:
    """Extend the relation of each token that has an adposition as its case: nmod becomes nmod+of."""
    cases = np.flatnonzero(_has(shard, pl.col("name").str.contains("^case(:|$)")) & (shard.heads != 0))
    cases = cases[_tagged(shard, cases, "ADP")]
    governed, first = np.unique(cases + shard.heads[cases], return_index=True)
    type_count = shard.types.height
    keys = shard.relations[governed].astype(np.int64) * type_count + shard.tokens[cases[first]]
    keys, extended = np.unique(keys, return_inverse=True)
    lemmas = shard.types[keys % type_count].select(pl.coalesce("lemma", "form").str.to_lowercase()).to_series()
    names = shard.relation_names
    shard.relations[governed] = len(names) + extended
    shard.relation_names = names + [
        f"{names[old]}+{lemma}" for old, lemma in zip(keys // type_count, lemmas, strict=True)
    ]
