"""Lays a PDF's rows out as the grid that an export of the same report would be."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from statistics import median

from workings.files.amounts import is_amount
from workings.files.archives import Allowance, File
from workings.files.cells import Grid
from workings.files.printed import Cell, Row, columns_of, read_printed
from workings.files.sheet_rows import SheetRows

_YEAR = re.compile(r"(19|20)\d\d")
_NAMES_A_COLUMN = re.compile(r"(?i)\d|^total$")  # if it stands alone; other text there is a centred title
_PAGES_SEARCHED = 30  # back, for the page that another continues to the right
_PAGE_WIDTH = 20_000  # in points; more than any page has
_WRAPPED = 1.25  # in heights of the type, the most by which one cell's lines are apart


def read_pdf(file: File, allowance: Allowance) -> Grid:
    """Return the tables with an empty row between them. The titles and header that a new page repeats are left out."""
    rows, grid = read_printed(file, allowance)
    pages = [_unwrapped(list(page)) for _, page in groupby(rows, lambda row: row.page)]
    cells, page_numbers, last_head = SheetRows(file, allowance), list[int](), set[str]()
    for head, body in _tables(_side_by_side(pages)):
        cells.make_room(max(len(row.cells) for row in [*head, *body]))
        is_repeat = last_head.issuperset(row.text for row in head) and head and head[0].page > page_numbers[-1]
        if not is_repeat:
            last_head = {row.text for row in head}
        shown, columns = (
            body if is_repeat else [(head or body)[0]._replace(cells=[]), *head, *body],
            _columns(head, body),
        )
        for row in shown:
            cells.add(_in_columns(row, columns))
        page_numbers += [row.page for row in shown]
    return grid._replace(rows=cells.rectangle(), pages=page_numbers)


def _figures(row: Row) -> list[Cell]:
    """Return a row's amounts. It has none if all of them could be years, as in a header."""
    found = [cell for cell in row.cells if _is_amount(cell.text)]
    return [] if all(_YEAR.fullmatch(cell.text) for cell in found) else found


_is_amount = lru_cache(maxsize=4096)(is_amount)


def _unwrapped(page: list[Row]) -> list[Row]:
    """Return the rows with each cell's lines in one piece: they are closer than rows, or go on in lower case."""
    pitch = median([b.line - a.line for a, b in pairwise(filter(_figures, page))] or [0])
    rows = page[:1]
    for above, row in pairwise(page):
        is_close = row.line - above.line < min(0.9 * pitch, _WRAPPED * row.height) or row.cells[0].text[0].islower()
        last = rows[-1]
        if not is_close or len(last.cells + row.cells) < 3 or (_figures(last) and _figures(row)):
            rows.append(row)
            continue
        columns = columns_of(cells := last.cells + row.cells)
        whole = [x._replace(text=" ".join(cell.text for cell in cells if x.overlap(cell) >= 0)) for x in columns]
        rows[-1] = (row if _figures(row) else last)._replace(cells=whole)
    return rows


def _side_by_side(pages: list[list[Row]]) -> list[Row]:
    """Return the rows, with each page that only adds columns to an earlier one set beside it."""

    def width(page: list[Row]) -> float:
        return (max(row.cells[-1].right for row in page) // _PAGE_WIDTH + 1) * _PAGE_WIDTH

    kept: list[list[Row]] = []
    for page in pages:
        for earlier in sorted(kept[-_PAGES_SEARCHED:], key=width):
            if additions := _additions(earlier, page):
                shift = width(earlier)
                for row, cells in additions:
                    row.cells.extend(Cell(text, left + shift, right + shift) for text, left, right in cells)
                break
        else:
            kept.append(page)
    return [row for page in kept for row in page]


def _additions(earlier: list[Row], page: list[Row]) -> list[tuple[Row, list[Cell]]]:
    """Return what a page adds to each row of an earlier one, if its rows are level with them and have no new labels."""
    level, body = {round(row.line): row for row in earlier}, list(filter(_figures, page))
    edge = min((cell.left for row in body for cell in _figures(row)), default=0)
    additions = []
    for row in page:
        other, label = level.get(round(row.line)), [cell.text for cell in row.cells[:1] if cell.right < edge]
        if other and other.text != row.text and label in ([], [other.cells[0].text]):
            additions.append((other, row.cells[len(label) :]))
        elif _figures(row) or (other and other.text != row.text):  # other figures, or another title
            return []
    has_headings = any(not _figures(row._replace(cells=cells)) for row, cells in additions)
    return additions if body and has_headings else []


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
        body, above = [*body, *above, row], []
    yield head, body + above


def _columns(head: list[Row], body: list[Row]) -> list[Cell]:
    """Return a table's columns: those of its figures, then of the text beside them, then of headings over neither."""
    rows = [*filter(_figures, body), *(row for row in head[-1:] if row.cells[1:])]
    columns = columns_of(cell for row in body for cell in _figures(row))
    for some in (rows[:-1], rows[-1:]):
        columns += columns_of(x for row in some for x in row.cells if all(x.overlap(y) <= 0 for y in columns))
    columns.sort(key=lambda column: column.left)
    # A heading may stand beside its figures, and a total outside its parts. No row then has a cell in both.
    used = [{at for at, text in enumerate(_in_columns(row, columns)) if text} for row in rows]
    groups = [[0]]
    for at in range(1, len(columns)):
        is_apart = at == 1 or any(at in each and not each.isdisjoint(groups[-1]) for each in used)
        groups[-1:] = [groups[-1], [at]] if is_apart else [[*groups[-1], at]]
    return [columns[group[0]].joined(columns[group[-1]]) for group in groups if columns]


def _in_columns(row: Row, columns: list[Cell]) -> list[str]:
    cells = [""] * (len(columns) or 1)
    for cell in row.cells:
        is_label = not columns or cell.left < columns[0].right
        at = 0 if is_label else columns.index(max(columns, key=cell.overlap))
        cells[at] = f"{cells[at]} {cell.text}".strip()
    return cells if row.cells else []
