"""Reads a page's tables into one grid, each below the lines of text that lead up to it.

lxml streams the page to a handler. No tree is built, and nothing is fetched or run.
"""

import re
from collections import deque
from functools import partial
from types import SimpleNamespace

from lxml import etree

from workings.core import limits
from workings.files.amounts import is_amount
from workings.files.cells import plain
from workings.files.grids import Allowance, File, Grid, SheetRows
from workings.files.text import whole_text
from workings.files.xml_parser import XmlHandler

_DECLARED = re.compile(rb"""(?i)(?:<meta[^<>]*charset|<\?xml[^<>]*encoding)\s*=\s*["']?([\w-]+)""")
_WESTERN = ("iso-8859-1", "latin1", "ascii", "us-ascii")  # HTML's standard reads all of these as cp1252
_BLOCKS = frozenset(["p", "div", "br", "li", "caption", "center", "h1", "h2", "h3", "h4", "h5", "h6"])
_NOT_SHOWN = frozenset(["script", "style", "template", "title", "select", "xml"])
_HIDDEN = re.compile(r"display: *none")
_FOOTNOTE = re.compile(r"\s*(\(?\w\)?|\*+)\s*")
_TITLE_LINES = 8  # enough for a company, a title, a period and a unit; a page's menus and prose are left out


def read_html(file: File, allowance: Allowance) -> Grid:
    tables = _Tables(file, allowance)
    parse_html(tables, file)
    if not tables.has_table:
        raise file.refusal("this web page has no table. Download the figures as CSV or XLSX.", code="not_a_table")
    if not re.search(rb"(?i)</(table|body|html)", file.content.replace(b"\0", b"").lower().rpartition(b"<td")[2]):
        raise file.refusal("the web page is cut short within a table. Download it again.")
    return Grid(file, None, tables.rows.rectangle())


def parse_html(handler: XmlHandler, file: File) -> None:
    """Give the handler each element, with names in lower case. The parser closes what the page leaves open."""
    Allowance().take(file, rows=file.content.count(b"<tr"), cells=file.content.count(b"<") // 2)
    declared = found[1].decode().lower() if (found := _DECLARED.search(file.head)) else ""
    text = whole_text(file, "cp1252" if declared in _WESTERN else declared)
    start = partial(handler.enter, file, limits.HTML_NESTING)
    target = SimpleNamespace(start=start, end=handler.leave, data=handler.text, close=lambda: None)
    etree.fromstring(text.encode(), etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True, no_network=True))


class _Tables(XmlHandler):
    def __init__(self, file: File, allowance: Allowance) -> None:
        super().__init__()
        self.rows, self.has_table, self._is_in_columns = SheetRows(file, allowance), False, False
        self._text: list[str] = []
        self._titles: deque[str] = deque(maxlen=_TITLE_LINES)
        self._open_rows: list[list[str]] = [[]]  # one for each table that is open, since pages are laid out in tables
        self._from_above: dict[int, tuple[int, str]] = {}  # by column, the rows that a cell still spans, and its text
        self._hidden_below = 0  # the depth of the element whose text is not shown

    def start(self, name: str, attributes: dict[str, str]) -> None:
        # Hidden text in a cell is a key for sorting. A hidden row is only on another page of its table.
        if name in _NOT_SHOWN or (name == "span" and _HIDDEN.search(attributes.get("style", ""))):
            self._hidden_below = self._hidden_below or len(self.path)
        elif name in ("table", "tr"):
            self._end_title()
            while self._titles:
                self.rows.add([self._titles.popleft()])
            self._open_rows += [[]] if name == "table" else []
        elif name in _BLOCKS:
            self._end_line()

    def text(self, text: str) -> None:
        if not self._hidden_below and not (self.path[-1:] == ["sup"] and _FOOTNOTE.fullmatch(text)):
            self._text.append(text)

    def end(self, name: str) -> None:
        if len(self.path) == self._hidden_below:
            self._hidden_below = 0
        elif name in ("td", "th"):
            self._add_cell(self._taken_text(), self._span("colspan"), self._span("rowspan"))
        elif name in ("table", "tr"):
            self._fill_from_above()
            row = self._open_rows.pop()
            # An empty row is kept only below a table, and not below one that merely lays out a title.
            if any(row) or (name == "table" and self._is_in_columns):
                self.rows.add(row)
                self._is_in_columns = sum(map(bool, row)) > 1 or (self._is_in_columns and name == "tr")
            self._open_rows += [[]] if name == "tr" else []
            self.has_table = True
        elif name in _BLOCKS:
            self._end_line()

    def _add_cell(self, text: str, columns: int, rows: int) -> None:
        self._fill_from_above()
        row, cells = self._open_rows[-1], [text] + [""] * (columns - 1)
        self.rows.make_room(len(row) + columns)
        if rows > 1:  # a date or a name holds for each of its rows, but an amount counts once
            self._from_above |= {at: (rows - 1, "" if is_amount(x) else x) for at, x in enumerate(cells, len(row))}
        row += cells

    def _fill_from_above(self) -> None:
        while (at := len(self._open_rows[-1])) in self._from_above:
            rows, text = self._from_above.pop(at)
            self._open_rows[-1].append(text)
            self._from_above |= {at: (rows - 1, text)} if rows > 1 else {}

    def _end_line(self) -> None:
        is_in_table = len(self._open_rows) > 1
        self._text.append(" ") if is_in_table else self._end_title()

    def _end_title(self) -> None:
        self._titles.extend(filter(None, [self._taken_text()]))

    def _taken_text(self) -> str:
        text, self._text = " ".join(plain("".join(self._text)).split()), []
        return text

    def _span(self, name: str) -> int:
        span = self.attributes[-1].get(name, "")
        return min(int(span), limits.COLUMNS) or 1 if re.fullmatch("[0-9]{1,9}", span) else 1
