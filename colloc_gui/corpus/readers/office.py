"""Word, OpenDocument and PDF files as a paragraph a line."""

import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing

from colloc_gui.common.errors import InputError
from colloc_gui.corpus.readers.layout import LINE_ENDS_SENTENCE
from colloc_gui.corpus.readers.prose import Prose, parsed_xml
from colloc_gui.corpus.readers.sources import Source, part_chunks

_WORD_PARTS = ("word/document.xml", "word/footnotes.xml", "word/endnotes.xml")
_PDFIUM = threading.Lock()  # It can serve only one thread at a time.
_HYPHENATED = re.compile(r"\b(\w+)[-\u00ad]\n(\w+)")
_PAGE_NUMBER = re.compile(r"\W*\d{1,4}\W*")


class _Word(Prose):
    def skips(self, tag: str, attributes: Mapping[str, str]) -> bool:
        # Tracked deletions, field codes, the second copy of a text box, and positions.
        return tag in ("del", "moveFrom", "instrText", "Fallback", "posOffset", "align", "pPr", "rt")

    def opened(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "p":
            self.end_paragraph()
        elif tag in ("tab", "br", "cr", "noBreakHyphen"):
            self.add("-" if tag == "noBreakHyphen" else " ")

    def closed(self, tag: str) -> None:
        if tag == "p":
            self.end_paragraph()

    def data(self, text: str) -> None:
        if self.open[-1:] == ["t"]:
            super().data(text)


class _OpenDocument(Prose):
    def skips(self, tag: str, attributes: Mapping[str, str]) -> bool:
        return tag in ("tracked-changes", "annotation", "note-citation")

    def opened(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in ("s", "tab", "line-break"):
            self.add(" ")
        self.closed(tag)

    def closed(self, tag: str) -> None:
        if tag in ("p", "h"):
            self.end_paragraph()


def word_text(source: Source, parts: list[str]) -> Iterator[str]:
    for part in _WORD_PARTS:
        if part in parts:
            yield from parsed_xml(part_chunks(source, part), _Word(source.name), None)


def open_document_text(source: Source) -> Iterator[str]:
    return parsed_xml(part_chunks(source, "content.xml"), _OpenDocument(source.name), None)


def page_lines(page: str) -> list[str]:
    """PDFium joins a line that ends in a hyphen to the next, even if that is the page's footer."""
    return [line for line in map(str.strip, re.sub("[\x02\ufffe]", "-\n", page).splitlines()) if line]


def _pdf_pages(source: Source, data: bytes) -> Iterator[list[str]]:
    with _PDFIUM:
        import pypdfium2

        try:
            with closing(pypdfium2.PdfDocument(data)) as document:
                for page in document:
                    source.on_read()
                    with closing(page), closing(page.get_textpage()) as text:
                        yield page_lines(text.get_text_range())
        except pypdfium2.PdfiumError as error:
            cause = "needs a password: save a copy without one" if "password" in str(error) else "is damaged or cut off"
            raise InputError(source.name, f"this PDF {cause}") from None


def _without_margins(pages: list[list[str]]) -> list[str]:
    """The lines without page numbers and running heads, which would cut into sentences and be counted on each page."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    edges = [{shape(line) for line in (*page[:1], *page[-1:])} for page in pages]
    running = {edge for near in zip(edges, edges[2:], edges[4:], strict=False) for edge in set.intersection(*near)}
    running |= set.intersection(*edges) if len(pages) > 1 else set()
    return [
        line
        for page in pages
        for index, line in enumerate(page)
        if 0 < index < len(page) - 1 or len(page) < 3 or not (shape(line) in running or _PAGE_NUMBER.fullmatch(line))
    ]


def pdf_text(source: Source, data: bytes) -> Iterator[str]:
    pages = list(_pdf_pages(source, data))
    if not any(pages):
        raise InputError(source.name, "this PDF has no text, only pictures of it: run text recognition (OCR) first")
    return paragraphs(pages)


def paragraphs(pages: list[list[str]]) -> Iterator[str]:
    lines = _without_margins(pages)
    text = "\n".join(lines)
    words = set(re.findall(r"\w+(?:-\w+)*", _HYPHENATED.sub(" ", text).lower()))

    def mended(found: re.Match[str]) -> str:
        """The rest of the document tells a compound from a word that was only broken."""
        first, second = found[1].lower(), found[2].lower()
        compound = f"{first}-{second}" in words or not found[2].islower() or {first, second} <= words
        return f"{found[1]}{'-' if compound and first + second not in words else ''}{found[2]}"

    width = sorted(map(len, lines))[len(lines) * 3 // 4]
    lines = _HYPHENATED.sub(mended, text).split("\n")
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        # A paragraph or heading ends where a line stops short. A PDF does not say so itself.
        short = len(line) < (0.85 if LINE_ENDS_SENTENCE.search(line[-8:]) else 0.6) * width
        yield line + ("\n" if short and not following[:1].islower() else " ")
