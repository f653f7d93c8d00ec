"""From a parser's events to paragraphs: what XML, HTML and office documents share."""

from collections.abc import Iterator, Mapping
from html.entities import html5
from xml.parsers import expat

from colloc_gui.common.errors import InputError
from colloc_gui.corpus.readers import blocks

DEEPEST_NESTING = 1000
_FEED_BYTES = 1 << 20


class Prose:
    """Takes a parser's events, and gives a paragraph a line. Subclasses say what each element is."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.open: list[str] = []
        self.lines: list[str] = []
        self._text: list[str] = []
        self._size = 0
        self._skipped_from: int | None = None

    def skips(self, tag: str, attributes: Mapping[str, str]) -> bool:
        return False

    def opened(self, tag: str, attributes: Mapping[str, str]) -> None:
        """An element that is not skipped starts."""

    def closed(self, tag: str) -> None:
        """And ends."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if len(self.open) >= DEEPEST_NESTING:
            raise InputError(self.name, f"elements are nested more than {DEEPEST_NESTING:,} deep")
        if self._skipped_from is None:
            if self.skips(tag, attributes):
                self._skipped_from = len(self.open)
            else:
                self.opened(tag, attributes)
        self.open.append(tag)

    def end(self, _: str) -> None:
        tag = self.open.pop() if self.open else ""
        if self._skipped_from is None:
            self.closed(tag)
        elif self._skipped_from == len(self.open):
            self._skipped_from = None

    def data(self, text: str) -> None:
        if self._skipped_from is None:
            self.add(text)

    def add(self, text: str) -> None:
        self._text.append(text)
        self._size += len(text)
        if self._size > blocks.LONGEST_LINE_BYTES:
            raise blocks.too_long(self.name, None)

    def take_text(self) -> str:
        text, self._text, self._size = "".join(self._text), [], 0
        return text

    def end_paragraph(self) -> None:
        if words := self.take_text().split():
            self.lines.append(" ".join(words) + "\n")

    def close(self) -> None:
        self.end_paragraph()


def slices(chunks: Iterator[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        for start in range(0, len(chunk), _FEED_BYTES):
            yield chunk[start : start + _FEED_BYTES]


def parsed_xml(chunks: Iterator[bytes], prose: Prose, encoding: str | None = "utf-8") -> Iterator[str]:
    """The lines that `prose` makes of the XML. Expat fetches nothing, and stops entities that multiply."""

    def outside(*_: object) -> int:
        raise InputError(prose.name, "an entity refers to another file, which Colloc does not follow")

    parser = expat.ParserCreate(encoding)
    parser.buffer_text = True
    parser.UseForeignDTD(True)  # So that an undeclared entity, such as &eacute;, is handed to us.
    parser.StartElementHandler, parser.EndElementHandler = prose.start, prose.end
    parser.CharacterDataHandler, parser.ExternalEntityRefHandler = prose.data, outside
    parser.SkippedEntityHandler = lambda name, _: prose.data(html5.get(f"{name};", " "))
    fed = 0
    try:
        for chunk in slices(chunks):
            parser.Parse(chunk if fed else chunk.lstrip(), False)
            fed += len(chunk)
            if fed - parser.CurrentByteIndex > blocks.LONGEST_LINE_BYTES // 4:
                raise InputError(prose.name, f"a tag or comment is over {blocks.LONGEST_LINE_BYTES >> 22} MB long")
            yield from prose.lines
            prose.lines.clear()
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        cut_off = error.code == expat.errors.codes[expat.errors.XML_ERROR_NO_ELEMENTS]
        cause = "the file is cut off" if cut_off else f"this is not well-formed XML ({expat.ErrorString(error.code)})"
        raise InputError(prose.name, cause, error.lineno) from None
    except InputError as error:
        raise InputError(error.path, error.cause, error.line or parser.CurrentLineNumber) from None
    except (LookupError, ValueError) as error:
        raise InputError(prose.name, f"this is not XML that can be read ({error})") from None
    prose.close()
    yield from prose.lines
