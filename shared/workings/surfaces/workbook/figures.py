"""Writes a result's figures. Each refers to the term that gave it, or shows that it is stale once an input changes."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from workings.core.calculator import Calculator
from workings.core.result import Table
from workings.core.schema import figures_schema
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.surfaces.labels import NULL, label_at, leaves
from workings.surfaces.placed import placed_figures
from workings.surfaces.summary import PROSE
from workings.surfaces.workbook.book import Book, number_format
from workings.surfaces.workbook.changes import CHANGED, STALE
from workings.surfaces.workbook.formulas import Place, is_column, literal

_ROW_OF_A_COLUMN = re.compile(r"(.*)\.(\d+)\.(\w+)")


class FigureWriter:
    """Collects the cells in which figures go, and writes them once the terms have their places."""

    def __init__(self, book: Book, calculator: Calculator, result: Mapping[str, Any], sheet: Sheet) -> None:
        self._book, self._schema = book, figures_schema(calculator)
        self._terms = {term.path: term for term in sheet.terms} | sheet.figures
        self._cells: list[tuple[Place, Any]] = []
        self.placed = placed_figures(calculator, result)

    def is_live(self, path: str) -> bool:
        term, _ = self._term(path)
        return term is not None and term.kind == "step"

    def put(self, place: Place, cell: Any) -> None:
        self._cells.append((place, cell))

    def put_table(self, top: Place, table: Table) -> None:
        for column, heading in enumerate(table.header):
            is_text = any(isinstance(row[column], str) and row[column] != NULL for row in table.rows)
            self._book.say(top.sheet, top.row, column, heading, "heading", right=not is_text)
        for row, cells in enumerate(table.rows, top.row + 1):
            self._cells += [(Place(top.sheet, row, column), cell) for column, cell in enumerate(cells)]

    def put_on_own_sheet(self, table: Table) -> Place:
        """Return where the table's header starts."""
        sheet = self._book.add_sheet(table.title)
        self._book.set_widths(sheet, [_width(cells) for cells in zip(*table.rows, strict=True)])
        self._book.say(sheet, 0, 0, table.title, "title")
        self._book.sheets[sheet].freeze_panes(3, 1)
        self._book.sheets[sheet].repeat_rows(2)
        self.put_table(top := Place(sheet, 2, 0), table)
        return top

    def write(self, places: Mapping[Term, Place], nullable: set[Term]) -> None:
        self._put_other_figures(places)
        # A name goes to a figure's first cell, which is on the Summary if it is there.
        order = {name: position for position, name in enumerate(self._book.sheets)}
        for place, cell in sorted(self._cells, key=lambda entry: order[entry[0].sheet]):
            self._write_cell(place, cell, places, nullable)

    def _put_other_figures(self, places: Mapping[Term, Place]) -> None:
        """Give a cell to each figure that is in no table, since it needs one for its name."""
        shown = {getattr(cell, "path", "") for _, cell in self._cells}
        others = [
            [label_at(self._schema, path).title, value]
            for path, value in leaves(self.placed)
            if path not in shown and (isinstance(value, float) or value == NULL or self._term(path)[0] in places)
        ]
        if others:
            self.put_on_own_sheet(Table("Other figures", ["Figure", "Value"], others))

    def _term(self, path: str) -> tuple[Term | None, int]:
        """Return the figure's term, and its row if that is a column."""
        if path not in self._terms and (match := _ROW_OF_A_COLUMN.fullmatch(path)):
            return self._terms.get(f"{match[1]}.*.{match[3]}"), int(match[2])
        return self._terms.get(path), 0

    def _write_cell(self, place: Place, cell: Any, places: Mapping[Term, Place], nullable: set[Term]) -> None:
        book, path = self._book, getattr(cell, "path", "")
        term, row = self._term(path) if path else (None, 0)
        is_text = isinstance(cell, str) and cell != NULL
        value = float(cell) if isinstance(cell, float) else str(cell) if isinstance(cell, str) else cell
        if term is not None and term in places and (term.kind != "fixed" or is_column(term)):
            formula = _reference(term, places[term]._replace(row=places[term].row + row), term in nullable)
            book.write(place, value, book.format("step", number_format(term.places), right=not is_text), formula)
        elif isinstance(cell, bool):
            book.say(place.sheet, place.row, place.column, "yes" if cell else "no", right=True)
        elif is_text:
            book.say(place.sheet, place.row, place.column, str(value))
        elif isinstance(value, float) and path and place.column:  # a first column only labels its rows
            look = book.format("fixed", number_format(term.places if term else 2 * (not value.is_integer())), True)
            book.write(place, value, look, f'=IF({CHANGED}>0,"{STALE}",{literal(value)})')
        else:
            book.write(place, value, book.format("fixed" if path else "step", right=True))
        if path and (not is_text or term in places):
            book.name("out", path, place)


def _reference(term: Term, place: Place, may_be_null: bool) -> str:
    source = place.address()
    if isinstance(term.value, str | bool | list):
        return f"={source}"
    shown = source if term.kind == "input" and not is_column(term) else f"ROUND({source},{term.places})"
    if not may_be_null:
        return f"={shown}"
    otherwise = source if term.formula else f'"{NULL}"'  # a step may be null now and a text later
    return f"=IF(ISNUMBER({source}),{shown},{otherwise})"


def _width(cells: Sequence[Any]) -> int:
    longest = max(len(cell) if isinstance(cell, str) else len(f"{cell or 0:,.2f}") for cell in cells)
    return min(PROSE, max(14, longest + 3))
