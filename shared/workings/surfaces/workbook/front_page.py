"""Writes the Summary: one printed page with the conclusion, its doubts, the headline figures and one chart."""

from collections.abc import Mapping, Sequence
from typing import Any

from workings.core.calculator import Calculator
from workings.core.result import Table
from workings.core.schema import figures_schema
from workings.core.wording import counted
from workings.surfaces import summary
from workings.surfaces.labels import NULL, label_at
from workings.surfaces.placed import paths_in
from workings.surfaces.tabular import headline_figures
from workings.surfaces.workbook.book import Book
from workings.surfaces.workbook.changes import CHANGED
from workings.surfaces.workbook.charts import CHART_ROWS, draw_chart
from workings.surfaces.workbook.figures import FigureWriter
from workings.surfaces.workbook.formulas import Place

SUMMARY = "Summary"
WIDTHS = [34, *[14] * 5]
# What one A4 page holds at a readable size.
_MOST_WARNINGS, _MOST_FIGURES, _MOST_TABLE_ROWS = 4, 12, 33
_STATUS_ROW = 2
_CURRENT = "Change a blue cell in Inputs, and the figures follow. Sentences and grey figures do not."
_STALE = "Stale: an input has changed. The figures follow it, but the sentences do not. Export again to renew them."


class FrontPage:
    def __init__(self, book: Book, figures: FigureWriter) -> None:
        self._book, self._figures, self._row = book, figures, _STATUS_ROW + 1

    def write(self, calculator: Calculator, result: Mapping[str, Any], tables: Sequence[tuple[Table, Place]]) -> None:
        """Write the page. `tables` come with the places of their whole copies, from which the chart is drawn."""
        self._start(calculator)
        self._sentence(result["message"], "conclusion")
        for warning in result["warnings"][:_MOST_WARNINGS]:
            self._sentence(summary.warning_text(warning), "warning" if warning["kind"] == "open" else "words")
        if more := result["warnings"][_MOST_WARNINGS:]:
            self._sentence(f"Notes has {counted(len(more), 'more warning')}.", "words")
        if checks := summary.checks_in_a_line(result):
            self._sentence(checks, "words")
        self._row += 1
        shown = [table for table, _ in tables if table.is_headline] or [table for table, _ in tables[:1]]
        room = _MOST_TABLE_ROWS - self._write_headline(calculator, shown)
        if charted := [(table, top) for table, top in tables if table.chart]:
            draw_chart(self._book, *charted[0], Place(SUMMARY, self._row, 0))
            self._row += CHART_ROWS
        for table in shown:
            if room > 5:
                room -= self._write_excerpt(table, room - 3)

    def _start(self, calculator: Calculator) -> None:
        book, worksheet = self._book, self._book.sheets[SUMMARY]
        worksheet.set_portrait()
        worksheet.fit_to_pages(1, 1)
        book.set_widths(SUMMARY, WIDTHS)
        book.say(SUMMARY, 0, 0, calculator.title, "title")
        book.paragraph(SUMMARY, 1, len(WIDTHS), calculator.summary, "words")
        status = f'=IF({CHANGED}>0,"{_STALE}","{_CURRENT}")'
        book.write(Place(SUMMARY, _STATUS_ROW, 0), _CURRENT, book.format("aside"), status)
        self._when_stale(_STATUS_ROW, "alarm")

    def _sentence(self, text: str, style: str) -> None:
        self._book.paragraph(SUMMARY, self._row, len(WIDTHS), text, style)
        self._when_stale(self._row, "withdrawn")
        self._row += 1

    def _when_stale(self, row: int, style: str) -> None:
        """Restyle a row once an input changes. Google Sheets lets such a rule see only its own sheet."""
        rule = {"type": "formula", "criteria": f'=$A${_STATUS_ROW + 1}<>"{_CURRENT}"'}
        self._book.sheets[SUMMARY].conditional_format(row, 0, row, 0, rule | {"format": self._book.format(style)})

    def _write_headline(self, calculator: Calculator, tables: Sequence[Table]) -> int:
        """Write the single figures that the page's tables do not show, and return how many there are."""
        in_tables = set(paths_in(tables))
        headline = [
            (label_at(figures_schema(calculator), path), value)
            for path, value in headline_figures(self._figures.placed)
            if path not in in_tables and not summary.is_prose(value) and (value != NULL or self._figures.is_live(path))
        ][:_MOST_FIGURES]
        for label, value in headline:
            self._book.say(SUMMARY, self._row, 0, label.title)
            self._figures.put(Place(SUMMARY, self._row, 1), value)
            self._book.say(SUMMARY, self._row, 2, label.unit, "aside")
            self._row += 1
        self._row += bool(headline)
        return len(headline)

    def _write_excerpt(self, table: Table, rows: int) -> int:
        """Write as much of a table as fits, and return how many rows that took."""
        part = summary.excerpt(summary.without_blanks(table), rows, len(WIDTHS))
        if not part.rows:
            return 0
        self._book.say(SUMMARY, self._row, 0, part.title, "section")
        self._figures.put_table(Place(SUMMARY, self._row + 1, 0), part)
        self._row += len(part.rows) + 3
        return len(part.rows) + 3
