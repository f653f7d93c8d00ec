"""What runs in each parsing process: sentences in, CoNLL-U out."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from colloc_gui.common import store
from colloc_gui.common.errors import CollocError
from colloc_gui.corpus.corpus import Corpus

SENTENCES_PER_BATCH = 128
PART_FILE = "part.conllu"
_corpus = lru_cache(maxsize=1)(Corpus)


@dataclass(frozen=True)
class Part:
    folder: Path
    corpus: Path
    sentences: slice
    model: str


@lru_cache(maxsize=1)
def _load(model: str, language: str) -> Any:
    import spacy

    try:
        pipeline = spacy.load(model, exclude=["ner"])
    except (OSError, ValueError, ImportError) as error:
        raise CollocError(f"spaCy cannot load the model {model}: {str(error).strip().splitlines()[0]}") from None
    if language and pipeline.lang not in (language, "xx"):
        raise CollocError(f"the model {model} is for the language '{pipeline.lang}', and the corpus is in '{language}'")
    return pipeline


def _document_comments(name: str, attributes: str) -> str:
    facts = {"newdoc id": name} | {f"meta::{key}": value for key, value in json.loads(attributes).items()}
    return "".join(f"# {' '.join(f'{key} = {value}'.split())}\n" for key, value in facts.items())


def _sentences(corpus: Corpus, block: slice) -> tuple[list[str], list[str]]:
    """The comment lines that go before each sentence, and its text."""
    starts, ends = corpus.sentence_bounds[:-1][block], corpus.sentence_bounds[1:][block]
    documents = corpus.documents_of(starts)
    comments = [""] * len(starts)
    for first in np.flatnonzero(corpus.document_bounds[documents] == starts).tolist():
        comments[first] = _document_comments(*corpus.documents.select("name", "attributes").row(int(documents[first])))
    return comments, corpus.text(starts, ends).to_list()


def parse_part(part: Part) -> None:
    """Cache the part as CoNLL-U. The parser may cut a sentence into several."""
    corpus = _corpus(part.corpus)
    pipeline = _load(part.model, corpus.language)
    comments, sentences = _sentences(corpus, part.sentences)
    with threadpool_limits(1):  # Each core has a process of its own.
        parses = list(pipeline.pipe((" ".join(text.split()) for text in sentences), batch_size=SENTENCES_PER_BATCH))
    if not any(parsed.has_annotation("POS") for parsed in parses):
        raise CollocError(f"the model {part.model} gives no parts of speech: choose one with a tagger")
    text = "".join(comment + "".join(_conllu_lines(parsed)) for comment, parsed in zip(comments, parses, strict=True))
    store.built(part.folder, lambda draft: (draft / PART_FILE).write_bytes(text.encode()))


def _conllu_lines(parsed: Any) -> Iterator[str]:
    if not len(parsed):
        return
    for sentence in parsed.sents if parsed.has_annotation("DEP") else [parsed[:]]:
        yield f"# text = {sentence.text}\n"
        for token in sentence:
            is_root = token.head.i == token.i
            head = ("0" if is_root else str(token.head.i - sentence.start + 1)) if token.dep_ else ""
            relation = "root" if is_root and token.dep_ else token.dep_
            misc = "" if token.whitespace_ or token.i == len(parsed) - 1 else "SpaceAfter=No"
            word = token.text, token.lemma_, token.pos_, token.tag_, str(token.morph)
            fields = str(token.i - sentence.start + 1), *word, head, relation, "", misc
            yield "\t".join([field or "_" for field in fields]) + "\n"
        yield "\n"
