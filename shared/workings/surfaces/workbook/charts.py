"""Draws a table's chart."""

from collections.abc import Sequence
from typing import Any

from workings.core.result import Table
from workings.surfaces.workbook.book import COLOURS, Book
from workings.surfaces.workbook.formulas import Place

CHART_ROWS = 15
_PIXELS = {"width": 750, "height": 20 * (CHART_ROWS - 1)}
_VALUE_AXIS = {"line": {"none": True}, "major_gridlines": {"visible": True, "line": {"color": "#E5E7EB"}}}


def draw_chart(book: Book, table: Table, top: Place, at: Place) -> None:
    """Draw the chart of the table whose header starts at `top`."""
    assert table.chart is not None
    title, kind, series = table.chart
    chart = book.workbook.add_chart({"type": "bar", "subtype": "stacked"} if kind == "waterfall" else {"type": kind})
    last_row = top.row + len(table.rows)
    colours: Sequence[str | None] = COLOURS
    if kind == "waterfall":
        series, colours = _stack_waterfall(book, table, top), (None, *[COLOURS[0]] * 2, *[COLOURS[1]] * 2)
        chart.show_hidden_data()
    for colour, index in zip(colours, series, strict=False):
        cells = [top.row, index], [top.row + 1, 0, last_row, 0], [top.row + 1, index, last_row, index]
        ranges = {key: [top.sheet, *each] for key, each in zip(("name", "categories", "values"), cells, strict=True)}
        paint = {"line": {"color": colour, "width": 2.25}} if kind == "line" else {"fill": {"color": colour}, "gap": 60}
        chart.add_series(ranges | (paint if colour else {"fill": {"none": True}, "gap": 60}))
    is_sideways = kind in ("bar", "waterfall")
    labels = {"label_position": "low", "name": None if is_sideways else table.header[0]}
    plotted = [row[at] for row in table.rows for at in table.chart.series]
    is_large = any(isinstance(cell, float) and abs(cell) >= 1000 for cell in plotted)
    values = _VALUE_AXIS | {"num_format": "#,##0" if is_large else "General"}
    chart.set_x_axis(values if is_sideways else labels)
    chart.set_y_axis(labels | {"reverse": True} if is_sideways else values)
    chart.set_title({"name": title, "name_font": {"size": 12}})
    chart.set_legend({"position": "bottom", "none": len(series) < 2 or kind == "waterfall"})
    chart.set_size(_PIXELS)
    book.sheets[at.sheet].insert_chart(at.row, at.column, chart, {"description": title})


def _stack_waterfall(book: Book, table: Table, top: Place) -> range:
    """Add hidden columns that stack up as a waterfall: an unseen base, then a rise and a fall on each side of 0."""
    assert table.chart is not None
    columns = range(len(table.header), len(table.header) + 5)
    for row, cells in enumerate(table.rows, top.row + 1):
        ends: list[Any] = [(cells[at], Place(top.sheet, row, at).address(top.sheet)) for at in table.chart.series]
        parts = [(sorted((0, ends[0][0], ends[1][0]))[1], f"=MEDIAN(0,{ends[0][1]},{ends[1][1]})")]
        for (low, low_cell), (high, high_cell) in (ends, ends[::-1]):
            parts.append((max(0, high - max(0, low)), f"=MAX(0,{high_cell}-MAX(0,{low_cell}))"))
            parts.append((min(0, low - min(0, high)), f"=MIN(0,{low_cell}-MIN(0,{high_cell}))"))
        for column, (value, formula) in zip(columns, parts, strict=True):
            book.write(Place(top.sheet, row, column), float(value), book.format("step"), formula)
    book.sheets[top.sheet].set_column(columns[0], columns[-1], options={"hidden": True})
    return columns
