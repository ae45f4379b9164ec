"""Streams XML from the standard parser to three callbacks. A document that could declare entities is refused."""

from collections.abc import Callable
from xml.parsers import expat

from workings.core import limits
from workings.files.archives import Allowance, File


class XmlHandler:
    """A handler is given each element by its name without a prefix. `path` has the open ones, innermost last."""

    def __init__(self) -> None:
        self.path: list[str] = []
        self.line: Callable[[], int] = int

    def start(self, name: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def text(self, text: str) -> None:
        raise NotImplementedError

    def end(self, name: str) -> None:
        raise NotImplementedError

    def callbacks(
        self, file: File, deepest: int
    ) -> tuple[Callable[[str, dict[str, str]], None], Callable[[str], None]]:
        """Return what a parser calls at each element's start and end."""
        path = self.path

        def start(tag: str, attributes: dict[str, str]) -> None:
            if len(path) >= deepest:
                raise file.too_large(deepest, "levels of nesting")
            path.append(name := tag.rpartition(":")[2])
            self.start(name, attributes)

        def end(_tag: str) -> None:
            self.end(path[-1])
            path.pop()

        return start, end

    def parse(self, file: File, content: bytes, encoding: str | None = None) -> None:
        Allowance().take(file, cells=content.count(b"<") // 2)
        parser = expat.ParserCreate(encoding)

        def doctype(*_declaration: object) -> None:
            raise file.refusal("XML with a DOCTYPE is not read, since it could declare entities.")

        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self.callbacks(file, limits.XML_NESTING)
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self.text, doctype
        self.line = lambda: parser.CurrentLineNumber
        try:
            parser.Parse(content, True)
        except (expat.ExpatError, LookupError, ValueError):  # the last two are for an encoding that expat lacks
            raise file.refusal("the XML is damaged or cut short.", parser.CurrentLineNumber) from None
