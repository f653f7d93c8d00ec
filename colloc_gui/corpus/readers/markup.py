"""XML and HTML, turned into paragraphs of text or, where the words are marked, into a vertical file."""

import html
import re
from collections.abc import Iterator, Mapping

from colloc_gui.common.errors import InputError
from colloc_gui.corpus.readers.blocks import document_tag
from colloc_gui.corpus.readers.prose import Prose, parsed_xml, slices

_XML_INLINE = frozenset(
    """a abbr add am b bibl c cb choice corr damage date del distinct em emph ex expan foreign g gap gb geogName
    gloss hi i idno italic bold lb measure mentioned milestone mw name note num orgName orig pause pb pc persName
    forename surname roleName addName phr placeName ptr anchor q ref reg rs said seg sic soCalled span strong sub subst
    sup supplied term time title trunc unclear w xref fw index align event shift vocal""".split()  # noqa: SIM905
)
_XML_SKIPPED = frozenset({"teiHeader", "note", "fw", "del", "desc", "figDesc", "rdg", "standOff", "facsimile", "index"})
# Of the readings in a <choice>, the edited one counts.
_UNEDITED = frozenset({"sic", "orig", "abbr"})
_HTML_BLOCKS = frozenset(
    """address article aside blockquote body br caption dd details div dl dt figcaption figure form h1 h2 h3 h4 h5 h6
    header hr li main ol option p pre section summary table td th tr ul""".split()  # noqa: SIM905
)
_HTML_SKIPPED = frozenset({"head", "script", "style", "noscript", "template", "svg", "nav", "footer", "select", "rt"})


class _Html(Prose):
    def skips(self, tag: str, attributes: Mapping[str, str]) -> bool:
        return tag in _HTML_SKIPPED or "hidden" in attributes

    def opened(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.closed(tag)

    def closed(self, tag: str) -> None:
        if tag in _HTML_BLOCKS:
            self.end_paragraph()

    def add(self, text: str) -> None:
        *lines, rest = text.split("\n") if "\n" in text and "pre" in self.open else [text]
        for line in lines:
            super().add(line)
            self.end_paragraph()
        super().add(rest)


class _Xml(Prose):
    """TEI, and any other XML that holds text."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._root: dict[str, str] = {}
        self._facts: dict[str, str] = {}
        self._fact = ""  # that the header's present element gives
        self._joining = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        super().start(tag, attributes)
        if "teiHeader" in self.open[:4] and len(self.open) > 1:
            tag, parent = self.open[-1], self.open[-2]
            if tag == "teiHeader":
                self._facts = {}
            elif (parent == "titleStmt" and tag in ("title", "author")) or tag in ("date", "classCode"):
                fact = "genre" if tag == "classCode" else tag
                self._fact = "" if fact in self._facts else fact

    def end(self, tag: str) -> None:
        if self.open[-1:] in (["title"], ["author"], ["date"], ["classCode"]):
            self._fact = ""
        super().end(tag)

    def data(self, text: str) -> None:
        if self._fact:
            self._facts[self._fact] = (self._facts.get(self._fact, "") + text)[:300]
        if self._joining:
            text = text.lstrip()
            self._joining = not text
        super().data(text)

    def skips(self, tag: str, attributes: Mapping[str, str]) -> bool:
        return tag in _XML_SKIPPED or (tag in _UNEDITED and self.open[-1:] == ["choice"])

    def opened(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in ("lb", "pb", "cb"):
            self._joining = attributes.get("break") == "no"
            self.add(self.take_text().rstrip().removesuffix("-") if self._joining else " ")
        elif tag not in _XML_INLINE:
            self.end_paragraph()
        own = {name.removeprefix("xml:"): value for name, value in attributes.items() if "xmlns" not in name}
        if tag in ("TEI", "bncDoc"):
            self._root = own
        elif tag in ("text", "wtext", "stext") and "doc" not in self.open:
            self.lines.append(document_tag(self._root | self._facts | own))
        elif tag in ("doc", "document", "article"):
            self.lines.append(document_tag(own))

    def closed(self, tag: str) -> None:
        if tag not in _XML_INLINE or (tag == "title" and "p" not in self.open):
            self.end_paragraph()


class _XmlWords(_Xml):
    """A line of form, lemma and tag for each <w>, <c> and <pc>."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._word: tuple[int, Mapping[str, str]] | None = None  # its depth and attributes
        self._spaced, self._loose_tag = True, "_"

    def opened(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._word:
            return
        if tag == "mw":  # Holds words of its own in the BNC, and a contraction's bare text in the Brown Corpus.
            self._loose_words()
            self._loose_tag = attributes.get("pos", "_")
        elif tag in ("w", "c", "pc"):
            self._loose_words()
            self._word = len(self.open), attributes
        else:
            super().opened(tag, attributes)

    def closed(self, tag: str) -> None:
        if tag == "mw" and not self._word:
            self._loose_words()
            self._loose_tag = "_"
        elif not self._word:
            super().closed(tag)
            if tag == "s":
                self.lines.append("</s>\n")
        elif self._word[0] == len(self.open):
            attributes, self._word = self._word[1], None
            universal = re.search(r"UPosTag=(\w+)", attributes["msd"]) if "msd" in attributes else None
            tags = (attributes.get(name) for name in ("c5", "pos", "type", "ana", "msd"))
            text = self.take_text()
            lemma = attributes.get("lemma") or attributes.get("hw") or "_"
            self._token(text, lemma, universal[1] if universal else next(filter(None, tags), "_").lstrip("#"))
            self._spaced = not text[-1:].strip() and attributes.get("join") != "right"

    def _token(self, *cells: str) -> None:
        if cells[0].strip():
            line = "\t".join([" ".join(cell.split()) for cell in cells])
            self.lines.append(("" if self._spaced else "<g/>\n") + html.escape(line, False) + "\n")

    def _loose_words(self) -> None:
        text = self.take_text()
        self._spaced |= bool(text)
        for word in text.split():
            self._token(word, "_", self._loose_tag)

    def end_paragraph(self) -> None:
        self._loose_words()
        self._spaced = True
        if "s" not in self.open:
            self.lines.append("<p>\n")


def marks_words(sample: str) -> bool:
    """Whether most words are in elements of their own."""
    body = sample.rpartition("</teiHeader>")[2] if sample.count("</teiHeader>") == 1 else sample
    marked = len(re.findall(r"<(?:\w+:)?w[\s>]", body))
    return marked > 0.3 * len(re.sub(r"<[^<>]*>", " ", body).split())


def xml_text(name: str, chunks: Iterator[bytes], by_word: bool) -> Iterator[str]:
    return parsed_xml(chunks, _XmlWords(name) if by_word else _Xml(name))


def html_text(name: str, chunks: Iterator[bytes], sample: str) -> Iterator[str]:
    from lxml import etree

    title = re.search(r"(?i)<title[^<>]*>([^<]*)", sample)
    yield document_tag({"title": html.unescape(title[1]) if title else ""})
    prose = _Html(name)
    parser = etree.HTMLParser(target=prose, encoding="utf-8", no_network=True, huge_tree=True)
    try:
        for chunk in slices(chunks):
            parser.feed(chunk)
            yield from prose.lines
            prose.lines.clear()
        parser.close()
    except (etree.LxmlError, UnicodeError) as error:
        raise InputError(name, f"this is not HTML that can be read ({error})") from None
    yield from prose.lines
