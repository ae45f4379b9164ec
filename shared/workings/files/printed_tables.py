"""Lays a PDF's rows out as the grid that an export of the same report would be."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from workings.core import limits
from workings.files.grids import Allowance, File, Grid, SheetRows
from workings.files.printed import Cell, Row, columns_of, is_figure, read_printed

_YEAR = re.compile(r"(19|20)\d\d")
_NAMES_A_COLUMN = re.compile(r"(?i)\d|^total$")  # if it stands alone; other text there is a centred title
_RUNS_ON = re.compile(r"[^\t]{20,}[^:\t]\n[a-z]+\b")  # a long label, and then a word in lower case
_PAGES_SEARCHED = 30  # back, for the page that another continues to the right
_PAGE_WIDTH = 20_000  # in points; more than any page has
_WRAPPED = 1.25  # in heights of the type, the most by which one cell's lines are apart


def read_pdf(file: File, allowance: Allowance) -> Grid:
    """Return the tables with an empty row between them. The titles and header that a new page repeats are left out."""
    rows, grid = read_printed(file, allowance)
    pages = [_unwrapped(list(page)) for _, page in groupby(rows, lambda row: row.page)]
    cells, page_numbers, last_titles = SheetRows(file, allowance), list[int](), set[str]()
    for head, body in _tables(_side_by_side(pages)):
        columns, titles = _columns(head, body), {row.text for row in head}
        cells.make_room(len(columns))
        if head and titles <= last_titles and head[0].page > page_numbers[-1]:
            shown = body
        else:
            shown, last_titles = [(head or body)[0]._replace(cells=[]), *head, *body], titles
        for row in shown:
            cells.add(_in_columns(row, columns))
        page_numbers += [row.page for row in shown]
    return grid._replace(rows=cells.rectangle(), pages=page_numbers)


def _figures(row: Row) -> list[Cell]:
    """Return a row's amounts. It has none if all of them could be years, as in a header."""
    found = [cell for cell in row.cells if is_figure(cell.text)]
    return [] if all(_YEAR.fullmatch(cell.text) for cell in found) else found


def _unwrapped(page: list[Row]) -> list[Row]:
    """Return the rows with each cell's lines in one piece: they are closer than rows, or go on in lower case."""
    pitch = median([b.line - a.line for a, b in pairwise(filter(_figures, page))] or [0])
    rows = page[:1]
    for above, row in pairwise(page):
        last, goes_on = rows[-1], _RUNS_ON.match(f"{above.text}\n{row.text}") and not _figures(above)
        is_close = goes_on or row.line - above.line < min(0.9 * pitch, _WRAPPED * row.height)
        cells = last.cells + row.cells
        if is_close and 2 < len(cells) <= limits.PDF_COLUMNS and not (_figures(last) and _figures(row)):
            whole = [x._replace(text=" ".join(y.text for y in cells if x.overlap(y) >= 0)) for x in columns_of(cells)]
            rows[-1] = (row if _figures(row) else last)._replace(cells=whole)
        else:
            rows.append(row)
    return rows


def _side_by_side(pages: list[list[Row]]) -> list[Row]:
    """Return the rows, with each page that only adds columns to an earlier one set beside it."""

    def width(page: list[Row]) -> float:
        return (max(row.cells[-1].right for row in page) // _PAGE_WIDTH + 1) * _PAGE_WIDTH

    kept: list[list[Row]] = []
    for page in pages:
        edge = min((cell.left for row in page for cell in _figures(row)), default=None)
        for earlier in sorted(kept[-_PAGES_SEARCHED:], key=width):
            if edge is not None and (additions := _additions(earlier, page, edge)):
                shift = width(earlier)
                for row, cells in additions:
                    row.cells.extend(cell.moved(shift) for cell in cells)
                break
        else:
            kept.append(page)
    return [row for page in kept for row in page]


def _additions(earlier: list[Row], page: list[Row], edge: float) -> list[tuple[Row, list[Cell]]]:
    """Return what a page adds to each row of an earlier one, if its rows are level with them and have no new labels."""
    level, additions = {round(row.line): row for row in earlier}, []
    for row in page:
        other = level.get(round(row.line))
        if not _figures(row) and (not other or other.text == row.text):  # a title that both have, or a foot
            continue
        label = [cell.text for cell in row.cells[:1] if cell.right < edge]
        if not other or label not in ([], [other.cells[0].text]):
            return []
        additions.append((other, row.cells[len(label) :]))
    has_headings = any(not _figures(row._replace(cells=cells)) for row, cells in additions)
    return additions if has_headings else []


def _tables(rows: list[Row]) -> Iterator[tuple[list[Row], list[Row]]]:
    """Yield each table's titles and header, and its other rows. A header has text above the figures that follow."""
    head, body, above = list[Row](), list[Row](), list[Row]()
    for row in rows:
        if not (figures := _figures(row)):
            above.append(row)
            continue
        own = [each for each in above if each.page == row.page]
        beside = [at for at, x in enumerate(own, 1) if x.cells[-1].left > row.cells[0].right < figures[-1].left]
        if headers := [at for at in beside if own[at - 1].cells[1:] or _NAMES_A_COLUMN.search(own[at - 1].text)]:
            yield from [(head, body + above[: -len(own)])] if body else ()
            head, body, above = (own if body else above)[: headers[-1] - len(own) or None], [], own[headers[-1] :]
        body += [*above, row]
        above = []
    yield from [(head, body + above)] if rows else ()


def _columns(head: list[Row], body: list[Row]) -> list[Cell]:
    """Return a table's columns: those of its figures, then of the text beside them, then of headings over neither."""
    filled, header = list(filter(_figures, body)), [row for row in head[-1:] if row.cells[1:]]
    columns = columns_of(cell for row in filled for cell in _figures(row))
    with_texts = [row for row in filled if len(row.cells) > len(_figures(row)) + 1]  # a total's label may span theirs
    for rows in (with_texts, filled, header) if columns else ():
        free = [x for row in rows for x in row.cells if x.overlap(columns[_place(x, columns)]) <= 0]
        columns = columns_of(columns + free)
    # A heading may stand beside its figures, and a total outside its parts. No row then has a cell in both.
    users = [{len(filled)} if at == 0 else set() for at in range(len(columns))]  # the labels need no heading
    for number, row in enumerate(filled + header if columns else ()):
        for cell in row.cells:
            users[_place(cell, columns)].add(number)
    merged, used = columns[:1], set().union(*users[:1])
    for column, own in zip(columns[1:], users[1:], strict=True):
        is_apart = not used.isdisjoint(own)
        merged[-1:], used = ([merged[-1], column], own) if is_apart else ([merged[-1].joined(column)], used | own)
    return merged


def _place(cell: Cell, columns: list[Cell]) -> int:
    """Return the column that a cell shares most with. A long label stays in the first."""
    first = bisect(columns, cell.left, key=lambda column: column.right)
    near = range(max(0, first - 1), min(first + 3, len(columns)) if first else 1)
    return max(near, key=lambda at: cell.overlap(columns[at]))


def _in_columns(row: Row, columns: list[Cell]) -> list[str]:
    cells = [""] * (len(columns) or 1)
    for cell in row.cells:
        at = _place(cell, columns) if columns else 0
        cells[at] = f"{cells[at]} {cell.text}".strip()
    return cells
