"""Reads ODS from its XML, since libraries make every repeat of a row or cell before any can be counted."""

from workings.files.archives import Allowance, File
from workings.files.cells import UNCOMPUTED, Grid, cell_text
from workings.files.sheet_rows import SheetRows
from workings.files.xml_parser import XmlHandler

_CELLS = ("table-cell", "covered-table-cell")
_NOT_CELL_TEXT = frozenset(["annotation", "frame", "custom-shape"])


def read_ods(file: File, content_xml: bytes, allowance: Allowance) -> list[Grid]:
    sheets = _Sheets(file, allowance)
    sheets.parse(file, content_xml)
    return sheets.grids


class _Sheets(XmlHandler):
    def __init__(self, file: File, allowance: Allowance) -> None:
        super().__init__()
        self.grids: list[Grid] = []
        self._file, self._allowance = file, allowance
        self._style, self._hidden_styles = "", set[str]()
        self._row: list[str] = []
        self._cell: dict[str, str] = {}
        self._text: list[str] = []
        self._table: dict[str, str] = {}
        self._rows = SheetRows(file, allowance)
        self._empty_cells = self._row_repeats = 0  # empty cells are made only if something follows them

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name in _CELLS:
            self._cell, self._text = attributes, []
        elif name == "p":
            self.text("\n")
        elif name in ("s", "tab", "line-break"):
            self.text(" ")
        elif name == "table-row":
            self._row, self._empty_cells = [], 0
            self._row_repeats = max(1, int(attributes.get("table:number-rows-repeated", 1)))
        elif name == "table" and self.path[-2:-1] == ["spreadsheet"]:
            self._table, self._rows = attributes, SheetRows(self._file, self._allowance)
        elif name == "style":
            self._style = attributes.get("style:name", "")
        elif name == "table-properties" and attributes.get("table:display") == "false":
            self._hidden_styles.add(self._style)

    def text(self, text: str) -> None:
        if "p" in self.path and _NOT_CELL_TEXT.isdisjoint(self.path):
            self._text.append(text)

    def end(self, name: str) -> None:
        if name in _CELLS:
            self._add_cells(self._value(), max(1, int(self._cell.get("table:number-columns-repeated", 1))))
        elif name == "table-row":
            self._rows.add(self._row, self._row_repeats)
        elif name == "table" and self.path[-2:-1] == ["spreadsheet"]:
            title, style = (self._table.get(f"table:{key}", "") for key in ("name", "style-name"))
            hidden = style in self._hidden_styles
            self.grids.append(Grid(self._file, title.strip(), self._rows.rectangle(), hidden=hidden))

    def _value(self) -> str:
        cell, text = self._cell, "".join(self._text).strip()
        if cell.get("calcext:value-type") == "error":
            return text or "#N/A"
        if "office:date-value" in cell:
            return cell["office:date-value"][:10]
        if "office:value" in cell:
            return cell_text(float(cell["office:value"]))
        return UNCOMPUTED if "table:formula" in cell and not self._text and "office:value-type" not in cell else text

    def _add_cells(self, value: str, count: int) -> None:
        if not value:
            self._empty_cells += count
            return
        self._rows.make_room(len(self._row) + self._empty_cells + count)
        self._row += [""] * self._empty_cells + [value] * count
        self._empty_cells = 0
