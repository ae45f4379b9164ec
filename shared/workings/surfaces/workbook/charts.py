"""Draws a table's chart."""

from workings.core.result import Table
from workings.surfaces.workbook.book import COLOURS, Book
from workings.surfaces.workbook.formulas import Place

CHART_ROWS = 15
_PIXELS = {"width": 750, "height": 20 * (CHART_ROWS - 1)}
_VALUE_AXIS = {
    "num_format": "[<=-100]-#,##0;[>=100]#,##0;General",
    "line": {"none": True},
    "major_gridlines": {"visible": True, "line": {"color": "#E5E7EB"}},
}


def draw_chart(book: Book, table: Table, top: Place, at: Place) -> None:
    """Draw the chart of the table whose header starts at `top`."""
    assert table.chart is not None
    title, kind, series, by_rows = table.chart
    chart = book.workbook.add_chart({"type": "line" if kind == "waterfall" else kind})
    last_row, last_column = top.row + len(table.rows), len(table.header) - 1
    for colour, index in zip(COLOURS, series, strict=False):
        if by_rows:
            row = top.row + 1 + index
            cells = [row, 0], [top.row, 1, top.row, last_column], [row, 1, row, last_column]
        else:
            cells = [top.row, index], [top.row + 1, 0, last_row, 0], [top.row + 1, index, last_row, index]
        ranges = {key: [top.sheet, *each] for key, each in zip(("name", "categories", "values"), cells, strict=True)}
        paint = {"line": {"color": colour, "width": 2.25}} if kind == "line" else {"fill": {"color": colour}, "gap": 60}
        chart.add_series(ranges | ({"line": {"none": True}} if kind == "waterfall" else paint))
    if kind == "waterfall":  # bars between two unseen lines, which unlike stacked columns may cross zero
        chart.set_up_down_bars({"up": {"fill": {"color": COLOURS[0]}}, "down": {"fill": {"color": COLOURS[1]}}})
    is_sideways = kind == "bar"
    labels = {"label_position": "low", "name": None if by_rows or is_sideways else table.header[0]}
    chart.set_x_axis(_VALUE_AXIS if is_sideways else labels)
    chart.set_y_axis(labels | {"reverse": True} if is_sideways else _VALUE_AXIS)
    chart.set_title({"name": title, "name_font": {"size": 12}})
    chart.set_legend({"position": "bottom", "none": len(series) < 2 or kind == "waterfall"})
    chart.set_size(_PIXELS)
    book.sheets[at.sheet].insert_chart(at.row, at.column, chart, {"description": title})
