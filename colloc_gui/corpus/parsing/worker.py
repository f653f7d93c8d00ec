"""What runs in each parsing process: sentences in, CoNLL-U out."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from threadpoolctl import threadpool_limits

from colloc_gui.common.errors import CollocError

SENTENCES_PER_BATCH = 128


@cache
def _load(model: str, language: str) -> Any:
    import spacy

    try:
        pipeline = spacy.load(model, exclude=["ner"])
    except (OSError, ValueError, ImportError) as error:
        raise CollocError(f"spaCy cannot load the model {model}: {str(error).strip().splitlines()[0]}") from None
    if language and pipeline.lang not in (language, "xx"):
        raise CollocError(f"the model {model} is for the language '{pipeline.lang}', and the corpus is in '{language}'")
    threadpool_limits(1)  # Each core has a process of its own.
    return pipeline


def parse_sentences(model: str, language: str, comments: Sequence[str], sentences: Sequence[str]) -> str:
    """Each sentence as CoNLL-U, after its comment lines. The parser may cut a sentence into several."""
    texts = (" ".join(sentence.split()) for sentence in sentences)
    lines: list[str] = []
    tagged = False
    for comment, parsed in zip(
        comments, _load(model, language).pipe(texts, batch_size=SENTENCES_PER_BATCH), strict=True
    ):
        lines.append(comment)
        lines += _conllu_lines(parsed)
        tagged = tagged or parsed.has_annotation("POS")
    if not tagged:
        raise CollocError(f"the model {model} gives no parts of speech: choose one with a tagger")
    return "".join(lines)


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
