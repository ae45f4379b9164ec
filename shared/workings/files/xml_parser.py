"""Streams XML from the standard parser to three callbacks. A document that could declare entities is refused."""

from collections.abc import Callable
from functools import partial
from xml.parsers import expat

from workings.core import limits
from workings.files.grids import Allowance, File


class XmlHandler:
    """A handler is given each element by its name without a prefix, and overrides the callbacks that it needs."""

    def __init__(self) -> None:
        self.path: list[str] = []  # the names of the open elements, innermost last
        self.attributes: list[dict[str, str]] = []  # of each of those
        self.line: Callable[[], int] = int

    def start(self, name: str, attributes: dict[str, str]) -> None:
        """Take in the start of an element."""

    def text(self, text: str) -> None:
        """Take in a piece of the innermost element's text."""

    def end(self, name: str) -> None:
        """Take in the end of an element, which is still the last in `path`."""

    def enter(self, file: File, deepest: int, tag: str, attributes: dict[str, str]) -> None:
        if len(self.path) >= deepest:
            raise file.too_large(deepest, "levels of nesting")
        self.path.append(name := tag.rpartition(":")[2])
        self.attributes.append(attributes)
        self.start(name, attributes)

    def leave(self, _tag: str) -> None:
        self.end(self.path[-1])
        del self.path[-1], self.attributes[-1]

    def parse(self, file: File, content: bytes, encoding: str | None = None) -> None:
        Allowance().take(file, cells=content.count(b"<") // 2)
        parser = expat.ParserCreate(encoding)

        def doctype(*_declaration: object) -> None:
            raise file.refusal("XML with a DOCTYPE is not read, since it could declare entities.")

        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = partial(self.enter, file, limits.XML_NESTING), self.leave
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self.text, doctype
        self.line = lambda: parser.CurrentLineNumber
        try:
            parser.Parse(content, True)
        except (expat.ExpatError, LookupError, ValueError):  # the last two are for an encoding that expat lacks
            raise file.refusal("the XML is damaged or cut short.", parser.CurrentLineNumber) from None
