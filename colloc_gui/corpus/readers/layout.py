"""How running text is set out, judged from a sample of the file."""

import re
from collections import Counter
from itertools import pairwise

from colloc_gui.corpus.languages import language_of
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.readers.dialect import DIVIDING_TAGS, Dialect
from colloc_gui.corpus.readers.tagsets import tagset_of
from colloc_gui.corpus.readers.tokens import HAN, THAI, segment

WRAPPER = re.compile(rf"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:{'|'.join(DIVIDING_TAGS)})[\s>]")
_TAG = re.compile(r"</?[A-Za-z?][^<>]{0,9999}>")
LINE_ENDS_SENTENCE = re.compile(r"""[.!?…:。！？।؟][\s)\]"'”’“»」]*$""")
# These two start with the mark and look back from it, which is many times quicker than trying every letter.
_SENTENCE_ENDS_INSIDE = re.compile(
    r"""[.!?।؟。！？](?:(?<=[。！？])\s*\w|(?:(?<=\w{3}.)|(?<=[\s)].))["'”’»)]?\s+[^\Wa-zß-ÿ])"""
)
_SPACED_MARK = re.compile(r"[.,。，।،](?<=\s.)(?!\S)")
_ATTACHED_MARK = re.compile(r"\w[,，。،।]|\w\w\w\w\.(?!\S)")
_WORD = re.compile(r"""[^\s.,;:!?()"“”«»']+'?""")
_UNSPACED = re.compile(f"[{HAN}{THAI}]")
_WIDEST_WRAP = 140


def _is_wrapped(lines: list[str]) -> bool:
    """Whether lines of much the same length keep stopping in mid-sentence."""
    pairs = [(line, after) for line, after in pairwise(lines) if line and after]
    broken = [line for line, _ in pairs if not LINE_ENDS_SENTENCE.search(line[-12:])]
    if not broken or 2 * len(broken) < len(pairs) or not any(LINE_ENDS_SENTENCE.search(line[-12:]) for line in lines):
        return False
    lengths = sorted(map(len, broken))
    width = lengths[len(lengths) * 9 // 10]
    full = sum(length >= 0.7 * width for length in lengths)
    # Verse and headlines start their lines with capitals.
    running_on = sum(not after[0].isupper() for _, after in pairs)
    return 20 <= width <= _WIDEST_WRAP and full >= 0.65 * len(broken) and running_on >= 0.3 * len(pairs)


def _layout(text: str, tokenised: bool) -> str:
    lines = [line.strip() for line in text.split("\n")]
    filled = list(filter(None, lines))
    several = sum(_SENTENCE_ENDS_INSIDE.search(line) is not None for line in filled) / max(len(filled), 1)
    if (not tokenised or several > 0.1) and _is_wrapped(lines):
        return "wrapped"
    if tokenised:
        return "sentences" if several <= 0.1 else "paragraphs"
    return "sentences" if len(filled) >= 20 and several <= 0.02 else "paragraphs"


def _is_segmented(text: str) -> bool:
    """Whether spaces stand between the words of a script that usually has none."""
    for script, letters_per_word in ((HAN, 5), (THAI, 10)):
        letters = len(re.findall(f"[{script}]", text))
        if letters > len(text) / 5:
            return len(re.findall(f"[{script}][ \u3000\u00a0]+(?=[{script}])", text)) * letters_per_word >= letters
    return False


def _language(text: str) -> str:
    words = _WORD.findall(text.lower().replace("’", "'"))
    return language_of(Counter(words), len(words))


def text_dialect(sample: str, options: ReadOptions, layout: str | None = None) -> Dialect:
    text = _TAG.sub("", sample)
    unspaced = not text.isascii() and _UNSPACED.search(text) is not None
    segmented = unspaced and _is_segmented(text)
    tokenised = options.tokenised
    if tokenised is None:
        spaced = len(_SPACED_MARK.findall(text))
        tokenised = spaced > 1 and spaced > 5 * len(_ATTACHED_MARK.findall(text)) + 1
        tokenised &= segmented or not unspaced or len(_UNSPACED.findall(text)) < len(text) / 5
    return Dialect(
        "text",
        options.layout or layout or _layout(text, tokenised),
        options.language or _language(" ".join(segment(text)) if unspaced and not segmented else text),
        tokenised,
        segmented,
        marked_up=layout is None and WRAPPER.match(sample) is not None,
    )


def tagged_dialect(sample: str, options: ReadOptions) -> Dialect | None:
    """For word/TAG or word_TAG, if the sample is that or is said to be."""
    marked_up = WRAPPER.match(sample) is not None
    text = _TAG.sub("", sample) if marked_up else sample
    runs = text.split()
    separator = max("/_", key=text.count)
    if not options.format and text.count(separator) < 0.6 * len(runs):
        return None
    pairs = [(form, tag) for form, _, tag in (run.rpartition(separator) for run in runs) if form and tag]
    tags = [tag for form, tag in pairs if any(map(str.isalnum, form))]
    tagset = options.tagset or tagset_of(tags)[0]
    few_tags = len(tags) >= 20 and len(set(tags)) <= len(tags) / 3 and len(runs) > 2 * text.count("\n")
    if not options.format and (len(pairs) < 0.6 * len(runs) or not (tagset or few_tags)):
        return None
    layout = options.layout or _layout(re.sub(rf"{separator}[^\s{separator}]+(?!\S)", "", text), True)
    return Dialect("tagged", layout, options.language or "", True, True, marked_up, tagset=tagset, separator=separator)
