"""Finds statements that have a column for each period."""

from collections.abc import Iterator
from itertools import islice, pairwise, zip_longest

from workings.core import limits
from workings.core.grouping import by_key
from workings.efficiency.readers.tables import cells
from workings.efficiency.readers.tables.blocks import Block, PeriodColumn, StatementRow, StatementTable
from workings.efficiency.readers.tables.cells import LETTER, LOOKED_AT, Rows, cell_at, is_number, is_text, label_of
from workings.efficiency.readers.tables.company_names import company_columns, grouped
from workings.efficiency.readers.tables.headers import header_rows, read_header
from workings.efficiency.readers.tables.labels import fit_of

_SYMBOLS = frozenset("$€£¥")
_SAMPLE = 200  # rows, which show what each column holds


def periods_across(table: StatementTable, rows: Rows) -> Iterator[Block]:
    """Yield each statement of a sheet, which may stack several under headers of their own."""
    headers = header_rows(rows)
    titles, footers = rows[: headers[0].start][-20:] if headers else [], cells.captions_in(cells.trailing_text(rows))
    for header, following in pairwise([*headers, slice(len(rows), None)]):
        body = rows[header.stop : following.start]
        captions = cells.captions_in([*titles, *rows[header], *cells.leading_text(body)]) + footers
        for block in _by_company(Block(table, captions), *read_header(titles, rows[header], body), body):
            if any(map(block.period_cells, block.rows)):
                yield from _side_by_side(block)
        titles = cells.trailing_text(body)[-20:]


def _by_company(block: Block, header: list[str], every: list[PeriodColumn], body: Rows) -> Iterator[Block]:
    """Yield the statement, or each company's if it has a column of companies beside its labels."""
    if not (dated := {index for index, column in enumerate(every) if column.heading}):
        return
    sample = [row for _, row in body[:_SAMPLE]]
    # Only in a filing's own table does a currency sign have a cell to itself among the amounts.
    is_filing = any(not _SYMBOLS.isdisjoint(row[min(dated) :]) for row in sample)
    others = (at for at in range(len(every)) if at not in dated and (header[at] or not is_filing))
    places = sorted(dated.union(at for at in others if _has_amounts(at, every[at], min(dated), sample)))
    companies = company_columns(header, body, lambda row: fit_of(label_of(row[:LOOKED_AT])))
    not_labels = _grouping_columns(dated, sample) | set(companies)

    def line(number: int, row: list[str]) -> StatementRow:
        others = [cell for index, cell in enumerate(row) if cell and index not in dated]
        label = label_of([cell for at, cell in enumerate(row) if at not in not_labels and at not in dated])
        amounts, overflows = _filing_cells(row, places) if is_filing else _plain_cells(row, places, len(every))
        return StatementRow(label or label_of(others), amounts, number, others[:4], overflows=overflows)

    for names, own in grouped(body, companies):
        yield block._replace(columns=[every[at] for at in places], rows=[line(*each) for each in own], names=names)


def _grouping_columns(dated: set[int], rows: list[list[str]]) -> set[int]:
    """Return the columns that give many rows a kind, such as `Asset`, where another column names each row."""
    columns = enumerate(islice(zip_longest(*rows, fillvalue=""), LOOKED_AT))
    texts = {at: list(filter(LETTER.search, column)) for at, column in columns if at not in dated and rows[3:]}
    full = {at: len(set(found)) for at, found in texts.items() if 4 * len(found) > 3 * len(rows)}
    return {at for at, distinct in full.items() if 2 * distinct <= max(full.values())}


def _has_amounts(index: int, column: PeriodColumn, first_period: int, rows: list[list[str]]) -> bool:
    """Return true if a column has amounts. Numbers with no heading before the first period are codes."""
    found = list(filter(None, (cell_at(row, index) for row in rows[:50])))
    if index < first_period:
        return bool(column.text) and 2 * sum(map(is_number, found)) > len(found)
    return any(is_number(cell) or cell in _SYMBOLS for cell in found)


def _side_by_side(block: Block) -> list[Block]:
    """Return a block for each company, where periods repeat and only the names over them tell them apart."""
    periods = {at: column for at, column in enumerate(block.columns) if column.heading}
    owned = {(column.owner, column.heading) for column in periods.values() if column.owner}
    if len({column.heading for column in periods.values()}) == len(periods) or len(owned) < len(periods):
        return [block]
    places = by_key((column.owner[: limits.NAME_CHARACTERS], at) for at, column in periods.items())
    return [block.with_columns(own)._replace(names=[name]) for name, own in places.items()]


def _plain_cells(row: list[str], places: list[int], width: int) -> tuple[list[str], bool]:
    """Return each column's cell, and whether amounts are left over."""
    return [cell_at(row, at) for at in places], not is_text(row[width:])


def _filing_cells(row: list[str], places: list[int]) -> tuple[list[str], bool]:
    """Return the same where a `$` or `)` in a cell of its own shifts the amounts."""
    closed = (cell + ")" * following.startswith(")") for cell, following in pairwise([*row, ""]))
    row = ["" if cell.rstrip(")") in ("", "%", ")%", *_SYMBOLS) else cell for cell in closed]
    if len(in_order := list(filter(None, row[places[0] :]))) == len(places):
        return in_order, False
    taken = set(places)
    placed = [cell_at(row, at) or ("" if at + 1 in taken else cell_at(row, at + 1)) for at in places]
    return placed, sum(map(is_number, in_order)) > len(places)
