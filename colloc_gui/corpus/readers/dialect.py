"""Everything that a reader needs to know about a file. Files that agree in it are read together."""

import re
from dataclasses import dataclass
from functools import cache

DOCUMENT_TAGS = ("doc", "text", "document", "article")
SENTENCE_TAGS = ("s", "sent", "sentence")
# Tags that no sentence runs across.
DIVIDING_TAGS = (*DOCUMENT_TAGS, *SENTENCE_TAGS, "corpus", "file", "p", "paragraph", "head", "u")

_BLANK_LINE = rb"\n[ \t]*\n"
_CLOSING_TAG = rb"\n[ \t]*</(?:%s)>[ \t]*\n" % "|".join(DIVIDING_TAGS).encode()
_OPENING_TAG = rb"\n(?=<(?:%s)[ >])" % "|".join(DIVIDING_TAGS).encode()
_STOP = rb"(?:[.!?]|\xe3\x80\x82|\xe0\xa5\xa4)"


@cache
def _last(*patterns: bytes) -> tuple[re.Pattern[bytes], ...]:
    return tuple(re.compile(rb"(?s:.*)(?:%s)" % pattern) for pattern in patterns)


@dataclass(frozen=True)
class Dialect:
    reader: str  # text, tagged, conllu or vertical
    layout: str = "paragraphs"
    language: str = ""
    tokenised: bool = False
    segmented: bool = False  # Chinese, Japanese or Thai has spaces between its words
    marked_up: bool = False  # tags such as <doc> and <p> need not be on lines of their own
    roles: tuple[str, ...] = ()
    header: bool = False  # the first line names the columns
    tagset: str = ""
    separator: str = ""  # between a word and its tag

    @property
    def cuts(self) -> tuple[re.Pattern[bytes], ...]:
        """Patterns that match up to the last place where a sentence surely ends, the surest first."""
        if self.reader == "conllu":
            return _last(_BLANK_LINE, _CLOSING_TAG)
        if self.reader == "vertical":
            after_stop = () if self.layout == "sentences" else (rb"\n%s(?:\t.*)?\n(?=[A-Z\xc3-\xe9])" % _STOP,)
            return _last(b"|".join((_BLANK_LINE, _CLOSING_TAG, *after_stop)), _OPENING_TAG)
        if self.layout == "wrapped":
            return _last(_BLANK_LINE, rb"[a-z\x80-\xff]{6}%s[ \t]*\n(?![ \t]*[a-z])" % _STOP, rb"\n")
        return _last(rb"\n")
