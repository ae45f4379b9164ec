"""A table is the rows under a header. It reads whole columns, and refuses what it cannot read by file and row."""

import re
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cache, cached_property
from itertools import chain, compress, filterfalse
from operator import itemgetter
from typing import Protocol

from workings.core import limits
from workings.core.decision import Candidate, Decision, Evidence
from workings.core.errors import InvalidInput
from workings.core.exact import Exact
from workings.core.fields import DateOrder, DecimalMark
from workings.core.remarks import Fix, Remarks, file_fix
from workings.core.wording import counted, listed, quoted, words
from workings.files.amounts import currencies_of, is_amount, mark_choices, read_thousandths
from workings.files.cells import CellError, is_total
from workings.files.columns.header import ROWS_SEARCHED, Header
from workings.files.columns.vocabulary import BLANKS, currencies_in
from workings.files.currencies import are_mixed
from workings.files.dates import dates_within, is_date, month_of, order_clues, read_dates
from workings.files.decimal_mark import MoreClues
from workings.files.grids import Grid

_MOST_EXTRA_CELLS = 10
_SHIFTED_RECORD = re.compile(r"\d[-/.]\d+[-/.]\d+[;,\t|].*\d")  # a row saved with another separator, as one cell


class TableSettings(Protocol):
    date_order: DateOrder | None
    decimal_mark: DecimalMark | None
    skip_rows: list[int] | None


class Table:
    """Its records are the rows that have a date, or in a table with no dates, an amount under no label of a total."""

    def __init__(self, grid: Grid, header: Header, settings: TableSettings, remarks: Remarks) -> None:
        self.grid, self.header, self.settings, self.remarks = grid, header, settings, remarks
        self.numbers: list[int] = []  # of each record's row, from 1
        self.rows: list[list[str]] = []
        self.others: dict[int, list[str]] = {}  # the rest of the rows below the header, by number
        self.date_order: DateOrder | None = None  # once dates are read, if any depends on it
        self.figures = read_thousandths(())  # how the amounts were written, once they are read
        kinds, key = header.vocabulary.columns, header.vocabulary.key
        self._is_dated, self._fits_key = kinds[key].holds in ("dates", "months"), cache(kinds[key].fits)
        self._key_place = header.columns.get(key, 0)
        required = [name for name in chain(*header.vocabulary.required) if name in header.columns]
        self._amount_places = [header.columns[name] for name in required if kinds[name].holds == "amounts"]
        width, skipped = len(header.cells), frozenset(settings.skip_rows or ())
        for number, row in enumerate(grid.rows[header.row :], header.row + 1):
            if row and number not in skipped:
                row = row + [""] * (width - len(row)) if len(row) < width else row
                if self._is_record(row) and (len(row) == width or not any(row[width:])):
                    self.numbers.append(number)
                    self.rows.append(row)
                else:
                    self.others[number] = row
        self._rejoin({number: row for number, row in self.others.items() if any(row[width:])})
        if skipped:
            remarks.note(f"In {grid.name}, {rows_were(skipped)} left out, as asked.")
        if grid.note:
            remarks.note(grid.note)

    def cells(self, column: str | int) -> list[str]:
        """Return each record's cell in a column, given by its name or place. They are empty if there is no such."""
        at = self.header.columns.get(column) if isinstance(column, str) else column
        return [""] * len(self.rows) if at is None else list(map(itemgetter(at), self.rows))

    def dates(
        self, *columns: str, is_in_order: bool = False, usual: DateOrder | None = None
    ) -> list[list[date | None]]:
        """Return each column's dates, with None for a blank. One order of day and month serves them all.

        `is_in_order` is true if the rows follow in time. `usual` is the order in other files like this one.
        """
        cells = self._filled(columns)
        try:
            dates = read_dates(cells, self.settings.date_order)
        except CellError as error:
            if not error.choices:
                raise self._cell_refusal(error, columns) from None
            dates = read_dates(cells, self._date_order(error, columns, is_in_order, usual))
        self.date_order = dates.order
        return [list(map(dates.values.get, self.cells(column))) for column in columns]

    def months(self, column: str) -> list[date | None]:
        """Return the first day of each record's month, from a column of months such as `Jan 2026`, or of dates."""
        months = {cell: month_of(cell) for cell in set(self._filled([column]))}
        days = map(months.get, self.cells(column)) if all(months.values()) else self.dates(column)[0]
        return [day and day.replace(day=1) for day in days]

    def amounts(
        self, *columns: str | int, currencies: Iterable[str] = (), clues: MoreClues | None = None
    ) -> list[list[Exact | None]]:
        """Return each column's amounts in thousandths, with None for a blank. One decimal mark serves them all."""
        places = [self.header.columns.get(each) if isinstance(each, str) else each for each in columns]
        units = [unit for at in places if at is not None for unit in currencies_in(self.header.cells[at][:100])]
        cells, mark = self._filled(columns), self.settings.decimal_mark
        try:
            self.figures = figures = read_thousandths(cells, mark, {*units, *currencies}, clues)
        except CellError as error:
            raise self._cell_refusal(error, columns) from None
        if figures.mark.evidence == Evidence.PATTERN or figures.regrouped:
            said = f"In {self.grid.name}, amounts like {figures.doubtful} were read as thousands{figures.mark.because}."
            fixes = [file_fix(self.grid.name, label, **x) for label, x in mark_choices(figures.doubtful).items()]
            # What writes 64.25 would write 2.5 or 2.50, and never 2.500. But 2.125 may be a fraction.
            is_open = figures.regrouped and not any(digits.endswith("0") for digits in figures.regrouped)
            self.remarks.warn("decimal_mark_assumed", said, fixes[1:], "open" if is_open else "assumed")
        return [list(map(figures.values.get, self.cells(column))) for column in columns]

    def written_currencies(self, *columns: str | int) -> list[str]:
        """Return the currency written beside each record's amounts, or else the only one that the table names."""
        if not are_mixed(named := self.figures.currencies):
            return [max(sorted(named), key=len, default="")] * len(self.rows)
        written = currencies_of(self._filled(columns))
        return [max(written.get(cell, "") for cell in row) for row in zip(*map(self.cells, columns), strict=True)]

    def add(self, rows: Mapping[int, list[str]]) -> None:
        """Make some of the other rows records, with these cells."""
        if rows:
            merged = sorted(chain(zip(self.numbers, self.rows, strict=True), rows.items()), key=itemgetter(0))
            self.numbers, self.rows = [number for number, _ in merged], [row for _, row in merged]
            self.others = {number: row for number, row in self.others.items() if number not in rows}

    def drop(self, numbers: Container[int]) -> None:
        """Leave out the records on these rows. The caller says why."""
        kept = [number not in numbers for number in self.numbers]
        self.numbers, self.rows = list(compress(self.numbers, kept)), list(compress(self.rows, kept))

    def refusal(self, reason: str, numbers: Sequence[int], *, suggested: bool = False) -> InvalidInput:
        """Return the refusal of some rows, with the first one's reason and a fix that leaves them all out."""
        more = f" and {counted(len(numbers) - 1, 'other')} like it" if numbers[1:] else ""
        fixes = self.leaving_out(numbers, f"Leave out row {numbers[0]}{more}", suggested=suggested)
        return self.grid.refusal(reason, numbers[0], fixes=fixes)

    def leaving_out(self, numbers: Sequence[int], label: str, *, suggested: bool = False) -> list[Fix]:
        """Return the fix that skips some rows, or none if they are too many or no record would be left."""
        rows = sorted({*(self.settings.skip_rows or ()), *numbers})
        is_useful = len(rows) <= limits.SKIPPED_ROWS and not set(numbers).issuperset(self.numbers)
        return [file_fix(self.grid.name, label, suggested=suggested, skip_rows=rows)] if is_useful else []

    def refuse_unread(self, rows: Mapping[int, list[str]], excused: Collection[int] = ()) -> None:
        """Refuse any of these rows that could be a record, and note that the rest and the `excused` were left out."""
        width = len(self.header.cells)
        if unread := [number for number, row in rows.items() if self.could_be_record(number, row)]:
            row = rows[unread[0]]
            if extra := next(filter(None, row[width:]), ""):
                reason = f"{quoted(extra)} lies beyond the header's {width} columns. Is a separator unquoted?"
                raise self.refusal(reason, unread)
            raise self.refusal(str(CellError(row[self._key_place], "is not a date.")), unread)
        if left_out := {*rows, *excused}:
            self.remarks.note(f"In {self.grid.name}, {rows_were(left_out)} left out as headings, totals or balances.")

    def could_be_record(self, number: int, row: list[str]) -> bool:
        """Return false for a repeated header, a line of units, a title, a total or a footer."""
        header, filled = self.header, [cell[:1000] for cell in row if cell]
        if not self._is_dated:
            return any(row[len(header.cells) :])
        if re.match(r"\d+\W\d", key := row[self._key_place]) and filled[1:]:
            return True
        if row[: len(header.cells)] == header.cells or any(map(self._is_total, filled[:3])):
            return False
        if self.numbers and number > self.numbers[-1] and not any(re.search(r"\d\W\d|^\W*\d", x) for x in filled):
            return not self._amount_places and not key  # a footer has no figures
        is_first = not self.numbers or number < self.numbers[0]
        if not self._amount_places:
            return len(filled) > 1
        money = "".join(row[at] for at in self._amount_places).strip("-–—")
        return bool(re.search(r"\d", money) or _SHIFTED_RECORD.search(" ".join(filled)) or (money and not is_first))

    def _is_total(self, label: str) -> bool:
        """Return true for `Total`, `Card total`, or `Total Acme` under a title `Acme`, but not for `Total Wine`."""
        first, _, rest = words(label[:100]).partition(" ")
        return is_total(label) or is_total(rest.rpartition(" ")[2]) or (is_total(first) and rest in self._titles)

    @cached_property
    def _titles(self) -> set[str]:
        return {words(next(filter(None, row))[:100]) for row in self.others.values()}

    def _is_record(self, row: list[str]) -> bool:
        if self._is_dated:
            return self._fits_key(row[self._key_place])
        has_amount = any(row[at] for at in self._amount_places)
        return has_amount and row != self.header.cells and not is_total(next(filter(None, row)))

    def _rejoin(self, rows: Mapping[int, list[str]]) -> None:
        """Mend rows in which a text has an unquoted separator, where only one reading of their figures fits."""
        columns, kinds, mended = self.header.columns, self.header.vocabulary.columns, {}
        figures = {at: kinds[name] for name, at in columns.items() if name in kinds and kinds[name].holds != "text"}
        texts = [columns[name] for name in kinds if name in columns and columns[name] not in figures]

        def fits(way: list[str]) -> bool:
            is_whole = self._is_record(way) and any(way[at] for at in self._amount_places)
            return is_whole and all(way[at] in BLANKS or column.fits(way[at]) for at, column in figures.items())

        for number, row in rows.items():
            ways = list(filter(fits, _rejoined(row, len(self.header.cells), texts)))
            if len({tuple(way[at] for at in figures) for way in ways}) == 1:
                mended[number] = ways[0]
        if mended:
            self.add(mended)
            self.remarks.note(f"In {self.grid.name}, {rows_were(mended)} read as having a separator within a text.")

    def _filled(self, columns: Sequence[str | int]) -> list[str]:
        blanks = BLANKS.union(*(each.empty for name, each in self.header.vocabulary.columns.items() if name in columns))
        return list(filterfalse(blanks.__contains__, chain(*map(self.cells, columns))))

    def _cell_refusal(self, error: CellError, columns: Iterable[str | int]) -> InvalidInput:
        rows = zip(self.numbers, *map(self.cells, columns), strict=True)
        numbers = [number for number, *cells in rows if error.cell in cells]
        return self.grid.cell_refusal(error, numbers[0]) if error.choices else self.refusal(str(error), numbers)

    def _date_order(self, doubt: CellError, columns: Sequence[str], is_in_order: bool, usual: str | None) -> DateOrder:
        """Settle an order that the dates leave open: by other dates in the file, or by the order of the rows."""
        places = {at for column in columns for at in self.header.named.get(column, ())}
        around = [*self.grid.rows[: self.header.row][-ROWS_SEARCHED:], *list(self.others.values())[:ROWS_SEARCHED]]
        others = [*filter(is_date, {cell for at in places for cell in self.cells(at)})]
        others += dates_within(chain(*around), like=doubt.cell)
        cells = self._filled(columns[:1])
        fixes = {each["date_order"]: file_fix(self.grid.name, label, **each) for label, each in doubt.choices.items()}
        candidates = (Candidate(x, order_clues(x, cells, others, is_in_order, usual), fix) for x, fix in fixes.items())
        decision: Decision[DateOrder] = Decision(candidates)
        if decision.rivals:
            raise self._cell_refusal(doubt, columns)
        day = read_dates([doubt.cell], decision.choice).values[doubt.cell]
        message = f"In {self.grid.name}, {doubt.cell} was read as {day.day} {day:%B %Y}{decision.because}."
        self.remarks.warnings += decision.warnings("date_order_assumed", message)
        return decision.choice


def rows_were(numbers: Iterable[int]) -> str:
    rows = [str(number) for number in sorted(numbers)]
    return f"row {rows[0]} was" if len(rows) == 1 else f"rows {listed(rows)} were"


def _rejoined(row: list[str], width: int, places: Iterable[int]) -> Iterator[list[str]]:
    """Yield a row that is too long with its extra cells joined to the text in each of these places."""
    extra = max(at for at, cell in enumerate(row, 1) if cell) - width
    for at in places if extra <= _MOST_EXTRA_CELLS else ():
        parts = list(filter(None, row[at : at + extra + 1]))
        if not any(map(is_amount, parts)):
            yield [*row[:at], ", ".join(parts), *row[at + extra + 1 : width + extra]]
