"""Shows a result: its summary, its tables and its notes. Each figure refers to the term that gave it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from workings.core.calculator import Calculator
from workings.core.result import Table
from workings.core.schema import figures_schema
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.surfaces.labels import label_at, leaves
from workings.surfaces.placed import NULL, placed_figures
from workings.surfaces.tabular import headline_figures, list_tables
from workings.surfaces.workbook.book import COLOURS, Book, number_format
from workings.surfaces.workbook.formulas import Place, is_column

_ROW_OF_A_COLUMN = re.compile(r"(.*)\.(\d+)\.(\w+)")
_SUMMARY_WIDTHS = [44, *[16] * 5]
_CHART_ROWS = 20
_PROSE = 60  # characters


class ResultWriter:
    def __init__(self, book: Book, calculator: Calculator, result: Mapping[str, Any], sheet: Sheet) -> None:
        self._book, self._calculator, self._result = book, calculator, result
        self._schema = figures_schema(calculator)
        self._terms = {term.path: term for term in sheet.terms} | sheet.figures
        self._figures = placed_figures(calculator, result)
        self._summary = book.add_sheet("Summary")
        self._tables = [table for table in list_tables(calculator, self._figures) if table.rows]
        self._table_sheets: dict[str, str] = {}
        self._cells: list[tuple[Place, Any]] = []

    def add_table_sheets(self) -> None:
        self._table_sheets = {
            each.name: self._book.add_sheet(each.title) for each in self._tables if not each.is_headline
        }

    def write(self, places: Mapping[Term, Place], nullable: set[Term]) -> None:
        tops = {}
        for table in self._tables:
            if sheet := self._table_sheets.get(table.name):
                tops[table.name] = self._table_sheet(sheet, table)
        self._write_summary(tops)
        self._write_other_figures(places)
        for place, cell in self._cells:
            self._write_cell(place, cell, places, nullable)

    def _write_summary(self, tops: dict[str, Place]) -> None:
        book, sheet, result = self._book, self._summary, self._result
        book.sheets[sheet].set_portrait()
        book.set_widths(sheet, _SUMMARY_WIDTHS)
        book.say(sheet, 0, 0, self._calculator.title, "title")
        book.say(sheet, 1, 0, self._calculator.summary, "aside")
        self._paragraph(3, result["message"], "conclusion")
        book.say(
            sheet, 4, 0, "Sentences are as exported. The figures are live: change the blue cells in Inputs.", "aside"
        )
        row = self._write_headline(6)
        for table in self._tables:
            if table.is_headline:
                book.say(sheet, row, 0, table.title, "section")
                tops[table.name] = self._table(Place(sheet, row + 1, 0), table)
                row += len(table.rows) + 3
        row = self._list(row, "Warnings", [warning["message"] for warning in result["warnings"]], "warning")
        checks = [f"{'Passed' if each['passed'] else 'Failed'}: {each['message']}" for each in result.get("checks", ())]
        row = self._list(row, "Checks", checks, "text")
        for table in self._tables:
            if table.chart:
                self._chart(row, table, tops[table.name])
                row += _CHART_ROWS

    def _write_headline(self, row: int) -> int:
        in_tables = {getattr(cell, "path", "") for table in self._tables for cells in table.rows for cell in cells}
        headline = [(path, value) for path, value in headline_figures(self._figures) if path not in in_tables]
        for path, value in headline:
            if isinstance(value, str) and len(value) > _PROSE:
                self._paragraph(row, value, "words")
            else:
                label = label_at(self._schema, path)
                self._book.say(self._summary, row, 0, label.title)
                self._cells.append((Place(self._summary, row, 1), value))
                self._book.say(self._summary, row, 2, label.unit, "aside")
            row += 1
        return row + bool(headline)

    def _list(self, row: int, title: str, sentences: Sequence[str], style: str) -> int:
        if sentences:
            self._book.say(self._summary, row, 0, title, "section")
        for number, sentence in enumerate(sentences, row + 1):
            self._paragraph(number, sentence, style)
        return row + len(sentences) + 2 if sentences else row

    def _paragraph(self, row: int, text: str, style: str) -> None:
        self._book.paragraph(self._summary, row, len(_SUMMARY_WIDTHS), text, style)

    def _table_sheet(self, sheet: str, table: Table) -> Place:
        worksheet = self._book.sheets[sheet]
        self._book.set_widths(sheet, [_width(cells) for cells in zip(*table.rows, strict=True)])
        self._book.say(sheet, 0, 0, table.title, "title")
        worksheet.freeze_panes(3, 1)
        worksheet.repeat_rows(2)
        return self._table(Place(sheet, 2, 0), table)

    def _table(self, top: Place, table: Table) -> Place:
        for column, heading in enumerate(table.header):
            is_text = any(isinstance(row[column], str) and row[column] != NULL for row in table.rows)
            self._book.say(top.sheet, top.row, column, heading, "heading", right=not is_text)
        for row, cells in enumerate(table.rows, top.row + 1):
            self._cells += [(Place(top.sheet, row, column), cell) for column, cell in enumerate(cells)]
        return top

    def _write_other_figures(self, places: Mapping[Term, Place]) -> None:
        """Those in no table still need a cell for their name."""
        shown = {getattr(cell, "path", "") for _, cell in self._cells}
        others = [
            (path, value)
            for path, value in leaves(self._figures)
            if path not in shown and (isinstance(value, float) or value == NULL or self._term(path)[0] in places)
        ]
        if not others:
            return
        sheet = self._book.add_sheet("Other figures")
        self._book.set_widths(sheet, [80, 20])
        self._book.say(sheet, 0, 0, "Other figures", "title")
        for row, (path, value) in enumerate(others, 2):
            self._book.say(sheet, row, 0, label_at(self._schema, path).title)
            self._cells.append((Place(sheet, row, 1), value))

    def _term(self, path: str) -> tuple[Term | None, int]:
        """The figure's term, and its row if that is a column."""
        if path not in self._terms and (match := _ROW_OF_A_COLUMN.fullmatch(path)):
            return self._terms.get(f"{match[1]}.*.{match[3]}"), int(match[2])
        return self._terms.get(path), 0

    def _write_cell(self, place: Place, cell: Any, places: Mapping[Term, Place], nullable: set[Term]) -> None:
        book, path = self._book, getattr(cell, "path", "")
        term, row = self._term(path) if path else (None, 0)
        is_text = isinstance(cell, str) and cell != NULL
        value = float(cell) if isinstance(cell, float) else str(cell) if isinstance(cell, str) else cell
        if term is not None and term in places and (term.kind != "fixed" or not is_text):
            formula = _reference(term, places[term]._replace(row=places[term].row + row), term in nullable)
            style = "fixed" if term.kind == "fixed" and not is_column(term) else "step"
            book.write(place, value, book.format(style, number_format(term.places), right=not is_text), formula)
        elif isinstance(cell, bool):
            book.say(place.sheet, place.row, place.column, "yes" if cell else "no", right=True)
        elif is_text:
            book.say(place.sheet, place.row, place.column, str(value))
        else:
            digits = number_format(0 if value.is_integer() else 2) if isinstance(value, float) else None
            book.write(place, value, book.format("fixed" if path else "step", digits, right=True))
        if path and (not is_text or term in places):
            book.name("out", path, place)

    def _chart(self, row: int, table: Table, top: Place) -> None:
        assert table.chart is not None
        title, kind, series, by_rows = table.chart
        chart, sheet = self._book.workbook.add_chart({"type": kind}), top.sheet
        last_row, last_column = top.row + len(table.rows), len(table.header) - 1
        for colour, index in zip(COLOURS, series, strict=False):
            if by_rows:
                at = top.row + 1 + index
                name, across, values = [at, 0], [top.row, 1, top.row, last_column], [at, 1, at, last_column]
            else:
                name, across, values = (
                    [top.row, index],
                    [top.row + 1, 0, last_row, 0],
                    [top.row + 1, index, last_row, index],
                )
            paint = (
                {"line": {"color": colour, "width": 2.25}} if kind == "line" else {"fill": {"color": colour}, "gap": 60}
            )
            chart.add_series(
                {"name": [sheet, *name], "categories": [sheet, *across], "values": [sheet, *values], **paint}
            )
        quiet = {
            "num_format": "[<=-100]-#,##0;[>=100]#,##0;General",
            "line": {"none": True},
            "major_gridlines": {"visible": True, "line": {"color": "#E5E7EB"}},
        }
        labels = {
            "label_position": "low",
            "name": None if by_rows or kind == "bar" else table.header[0],
            "reverse": kind == "bar",
        }
        chart.set_x_axis(quiet if kind == "bar" else labels)
        chart.set_y_axis(labels if kind == "bar" else quiet)
        chart.set_title({"name": title, "name_font": {"size": 12}})
        chart.set_legend({"position": "bottom", "none": len(series) < 2})
        chart.set_size({"width": 7 * sum(_SUMMARY_WIDTHS), "height": 20 * (_CHART_ROWS - 1)})
        self._book.sheets[self._summary].insert_chart(row, 0, chart, {"description": title})


def _reference(term: Term, place: Place, may_be_null: bool) -> str:
    source = place.address()
    if isinstance(term.value, str | bool):
        return f"={source}"
    shown = source if term.kind == "input" and not is_column(term) else f"ROUND({source},{term.places})"
    if not may_be_null:
        return f"={shown}"
    otherwise = source if term.formula else f'"{NULL}"'  # a step may be null now and a text later
    return f"=IF(ISNUMBER({source}),{shown},{otherwise})"


def _width(cells: Sequence[Any]) -> int:
    longest = max(len(cell) if isinstance(cell, str) else len(f"{cell or 0:,.2f}") for cell in cells)
    return min(_PROSE, max(14, longest + 3))
