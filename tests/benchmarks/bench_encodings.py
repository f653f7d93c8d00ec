"""How often text is decoded wrongly when its encoding is left to detection."""

import lzma
import random
import sys

from colloc_gui.common.encoding import detect_encoding
from colloc_gui.common.errors import InputError
from tests.benchmarks.harness import SHARED, Report

CASES = {
    "languages/fr-pud": ("cp1252", "iso8859-1", "iso8859-15"),
    "languages/de-pud": ("cp1252",),
    "en-ewt": ("cp1252",),
    "cs-mixed": ("cp1250", "iso8859-2"),
    "languages/ar-pud": ("cp1256",),
    "languages/zh-pud": ("big5",),
}


def excerpts(treebank, rng):
    """25 each of 3, 25 and 400 sentences of text, and of 30 sentences of CoNLL-U."""
    texts = [line.removeprefix("# text = ") for line in treebank.split("\n") if line.startswith("# text = ")]
    for sentences, size in ((texts, 3), (texts, 25), (texts, 400), (treebank.split("\n\n"), 30)):
        for start in rng.sample(range(len(sentences) - size), 25):
            yield "\n".join(sentences[start : start + size])


def is_misread(data, encoding):
    try:
        return data.decode(detect_encoding(data, "excerpt"), "replace") != data.decode(encoding)
    except InputError:
        return True


def main():
    report = Report("Excerpts with a wrong character, of 100")
    for name, encodings in CASES.items():
        path = SHARED / "data" / "corpora" / f"{name}.conllu.xz"
        if not path.exists():
            sys.exit("Skipped: needs the real data. Set COLLOC_DATA to its folder.")
        texts = list(excerpts(lzma.decompress(path.read_bytes()).decode(), random.Random(0)))
        for encoding in ("utf-8", *encodings):
            wrong = sum(is_misread(text.encode(encoding, "ignore"), encoding) for text in texts)
            report.add(f"{name}, {encoding}", wrong, "0", wrong == 0)
    report.print()


if __name__ == "__main__":
    main()
