"""The built-in tokens and sentence ends against the English Web Treebank's, beside NLTK's and spaCy's rules."""

import json
import lzma
import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from itertools import accumulate, pairwise
from pathlib import Path

from colloc_gui.common.progress import Progress
from colloc_gui.corpus.indexing import open_corpus
from colloc_gui.corpus.options import ReadOptions
from tests.benchmarks.harness import SHARED, Report

# Punkt learns its abbreviations from the text itself: its English model is a separate download.
NLTK = """
import json, sys
from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
text, words = open(sys.argv[1], encoding="utf-8").read(), NLTKWordTokenizer()
punkt = PunktSentenceTokenizer(text)
def tokens(sentence):
    found, at = [], 0
    sentence = "".join((original := sentence).split())
    for token in words.tokenize(original):
        found.append('"' if token in ("``", "''") and sentence[at] == '"' else sentence[at : at + len(token)])
        at += len(found[-1])
    return found
json.dump([tokens(sentence) for line in text.splitlines() for sentence in punkt.tokenize(line)], sys.stdout)
"""


def treebank():
    """Its paragraphs as text, and its sentences as tokens."""
    path = SHARED / "data" / "corpora" / "en-ewt.conllu.xz"
    if not path.exists():
        sys.exit("Skipped: needs the real data. Set COLLOC_DATA to its folder.")
    paragraphs, sentences = [], []
    for sentence in lzma.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        lines = sentence.split("\n")
        text = next(line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
        if any(line.startswith(("# newpar", "# newdoc")) for line in lines):
            paragraphs.append([])
        paragraphs[-1].append(text)
        sentences.append([line.split("\t")[1] for line in lines if line.split("\t")[0].isdecimal()])
    return [" ".join(paragraph) for paragraph in paragraphs], sentences


def built_in(path):
    corpus = open_corpus([path], ReadOptions(), Progress())
    forms = corpus.types["form"][corpus.tokens].to_list()
    return [forms[start:end] for start, end in pairwise(corpus.sentence_bounds)]


def by_nltk(path):
    done = subprocess.run([os.environ.get("COLLOC_PEERS", sys.executable), "-c", NLTK, path], capture_output=True)
    return None if done.returncode else json.loads(done.stdout)


def by_spacy(path):
    if not find_spec("spacy"):
        return None
    import spacy

    rules = spacy.blank("en")
    rules.add_pipe("sentencizer")
    documents = rules.pipe(path.read_text(encoding="utf-8").splitlines())
    return [[token.text for token in sentence] for document in documents for sentence in document.sents]


def letters(token):
    """What a token is placed by. Invisible characters are left out, as reading removes them."""
    return "".join(token.split()).replace("\u00ad", "").replace("\u200b", "")


def spans(sentences):
    """Each token's start and end, and each sentence's end, counted in characters that are not spaces."""
    sizes = [[len(letters(token)) for token in sentence] for sentence in sentences]
    ends = accumulate((size for sentence in sizes for size in sentence if size), initial=0)
    return set(pairwise(ends)), set(accumulate(map(sum, sizes)))


def f1(found, wanted):
    return 200 * len(found & wanted) / (len(found) + len(wanted))


def scores(sentences, gold):
    texts = ["".join(letters(token) for sentence in each for token in sentence) for each in (sentences, gold)]
    assert texts[0] == texts[1], "the tokens do not spell the treebank's text"
    return [f1(found, wanted) for found, wanted in zip(spans(sentences), spans(gold), strict=True)]


def main():
    paragraphs, gold = treebank()
    report = Report("Tokens and sentence ends on en-ewt (F1, %)")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["COLLOC_CACHE"] = scratch
        path = Path(scratch, "paragraphs.txt")
        path.write_text("\n".join(paragraphs) + "\n", encoding="utf-8")
        ours = scores(built_in(path), gold)
        for name, peer in (("NLTK", by_nltk), ("spaCy's rules", by_spacy)):
            if (sentences := peer(path)) is None:
                report.add(name, "not installed")
                continue
            for what, own, other in zip(("tokens", "sentence ends"), ours, scores(sentences, gold), strict=True):
                report.add(what, f"{own:.2f}", f"{name}: {other:.2f}", own >= other)
    report.print()


if __name__ == "__main__":
    main()
