"""Reads ODS from its XML, since libraries make every repeat of a row or cell before any can be counted."""

from workings.files.cells import UNCOMPUTED, cell_text
from workings.files.grids import Allowance, File, Grid, SheetRows
from workings.files.xml_parser import XmlHandler

_CELLS = ("table-cell", "covered-table-cell")
_SPACES = {"p": "\n", "s": " ", "tab": " ", "line-break": " "}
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
        self._hidden_styles: set[str] = set()
        self._rows = SheetRows(file, allowance)
        self._row: list[str] = []
        self._text: list[str] = []
        self._empty_cells = 0  # which are made only if something follows them

    def text(self, text: str) -> None:
        if "p" in self.path and "table-row" in self.path and _NOT_CELL_TEXT.isdisjoint(self.path):
            self._text.append(text)

    def end(self, name: str) -> None:
        own = self.attributes[-1]
        if name in _SPACES:
            self.text(_SPACES[name])
        elif name in _CELLS:
            self._add_cells(_value(own, self._text), max(1, int(own.get("table:number-columns-repeated", 1))))
            self._text = []
        elif name == "table-row":
            self._rows.add(self._row, max(1, int(own.get("table:number-rows-repeated", 1))))
            self._row, self._empty_cells = [], 0
        elif name == "table" and self.path[-2:-1] == ["spreadsheet"]:
            title, hidden = own.get("table:name", "").strip(), own.get("table:style-name") in self._hidden_styles
            self.grids.append(Grid(self._file, title, self._rows.rectangle(), hidden=hidden))
            self._rows = SheetRows(self._file, self._allowance)
        elif name == "table-properties" and own.get("table:display") == "false":
            self._hidden_styles.add(self.attributes[-2].get("style:name", ""))

    def _add_cells(self, value: str, count: int) -> None:
        if not value:
            self._empty_cells += count
            return
        self._rows.make_room(len(self._row) + self._empty_cells + count)
        self._row += [""] * self._empty_cells + [value] * count
        self._empty_cells = 0


def _value(cell: dict[str, str], texts: list[str]) -> str:
    text = "".join(texts).strip()
    if cell.get("calcext:value-type") == "error":
        return text or "#N/A"
    if "office:date-value" in cell:
        return cell["office:date-value"][:10]
    if "office:value" in cell:
        return cell_text(float(cell["office:value"]))
    return UNCOMPUTED if "table:formula" in cell and not texts and "office:value-type" not in cell else text
