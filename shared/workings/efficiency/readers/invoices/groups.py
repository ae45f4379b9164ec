"""The rows between a report's records are headings and totals. They name the parties, and check the reading."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import accumulate, chain, count, pairwise

from workings.core.decision import Clue, Evidence
from workings.core.exact import Exact, in_units
from workings.core.wording import counted, fold, money, quoted, words
from workings.efficiency.readers.invoices.wording import says
from workings.files.amounts import is_amount, read_thousandths
from workings.files.cells import CellError
from workings.files.columns.table import Table
from workings.files.currencies import are_mixed, decimal_places
from workings.files.dates import is_date

CENT = 10  # thousandths; a report that converts currencies may be a cent out
_NAME_LABEL = "name"  # Sage heads an account with `A/C:`, its code, `Name:` and its name


class Groups:
    """Records have `amounts`, which totals add up in the columns at `places`, and may have their own `names`.

    A total may also count the rows that were `left_out`, as Xero's does its drafts.
    """

    def __init__(
        self,
        table: Table,
        amounts: Sequence[Exact],
        places: Sequence[int],
        names: Sequence[str],
        left_out: Mapping[int, list[str]] = {},
    ) -> None:
        self.parties = list(names)  # each record's, by its own name or else the headings above it
        self._table, self._places = table, places
        ignored = {number: self._stated(left_out[number]) or 0 for number in sorted(left_out)}
        self._running = (table.numbers, [0, *accumulate(amounts)]), (list(ignored), [0, *accumulate(ignored.values())])
        self._starts: dict[str, tuple[int, str]] = {}  # by a name's words: the row on which it starts, and its text
        self._totals: list[tuple[int, Exact, list[Exact]]] = []  # a row, what it states, and the sums that it may be
        self._heading, self._group_start = "", 0
        self._has_names = any(map(_is_named, table.others.values()))
        unread, done = {}, 0
        for number, row in sorted(table.others.items()):
            at = bisect_left(table.numbers, number)
            firsts = dict(zip(names[done:at][::-1], table.numbers[done:at][::-1], strict=True))
            self._starts |= {words(name): (first, name) for name, first in firsts.items() if name}
            self.parties[done:at], done = [name or self._heading for name in names[done:at]], at
            if row[: len(table.header.cells)] != table.header.cells and not self._is_explained(number, row):
                unread[number] = row
        self.parties[done:] = [name or self._heading for name in names[done:]]
        table.refuse_unread(unread)
        if unread:
            raise table.refusal("it cannot be read as an invoice, a heading or a total.", list(unread))
        self.is_confirmed = self._check()

    def _is_explained(self, number: int, row: list[str]) -> bool:
        """Take in a row that is a heading, a total or a footer. Return false if it could be a record."""
        label, stated = label_of(row, self._places), self._stated(row)
        if (stated is not None and _has_date(row)) or any(row[len(self._table.header.cells) :]):
            return False
        total = None if _is_named(row) else says("total", label)
        name = total and (total[1] or total[2])
        if (total and (stated is not None or not name or name in self._starts)) or (stated is not None and not label):
            self._close(number, stated, name or None)
        elif self._is_subtotal(number, row, stated):
            self._close(number, stated, None)
        elif any(says(pattern, label) for pattern in ("share", "band", "not_due", "section")):
            self._group_start = number
        elif not self._is_heading(number, row, stated):
            return False
        elif _is_named(row) or not self._has_names:
            self._starts[words(label)], self._heading, self._group_start = (number, label), label, number
        return True

    def _stated(self, row: list[str]) -> Exact | None:
        """Return the amount that a row gives in the columns that are checked."""
        cells = [row[at] for at in self._places if row[at]]
        with suppress(CellError):
            values = read_thousandths(cells, self._table.figures.mark.choice).values
            return sum(values[cell] for cell in cells) if cells else None
        return None

    def _sums(self, start: int, end: int) -> list[Exact]:
        """Return the sum of the records between two rows, without and with those that were left out."""
        kept, rest = (sums[bisect_left(rows, end)] - sums[bisect_left(rows, start)] for rows, sums in self._running)
        return [kept, kept + rest]

    def _close(self, number: int, stated: Exact | None, name: str | None) -> None:
        """Note a total, and give the records under a party's heading to that party. An outer group comes last."""
        rows, starts, self._group_start = self._table.numbers, [0, self._group_start], number
        if name in self._starts:
            start, party = self._starts[name]
            first, last, starts = bisect_left(rows, start), bisect_left(rows, number), [start]
            self.parties[first:last] = [party] * (last - first)
        end = rows[-1] + 1 if rows and number < rows[0] and not name else number  # a grand total may come first
        sums = [each for start in starts for each in self._sums(start, end)]
        if stated or (stated == 0 and 0 in sums):  # some workbooks store 0 for a total that they never worked out
            self._totals.append((number, stated or 0, sums))

    def _is_subtotal(self, number: int, row: list[str], stated: Exact | None) -> bool:
        """Return true for a row that has no invoice's number and adds up those above it, as in Sage 50."""
        at = self._table.header.columns.get("number")
        return at is not None and not row[at] and bool(stated) and stated in self._sums(self._group_start, number)

    def _is_heading(self, number: int, row: list[str], stated: Exact | None) -> bool:
        """Return true for a row that has only text, or whose amount is that of the records below it."""
        if stated is None or _is_named(row):
            return _is_named(row) or not self._table.could_be_record(number, row)
        end = next(end for end in count(number + 1) if end in self._table.others or end > len(self._table.grid.rows))
        return end > number + 1 and stated in self._sums(number, end)

    def _check(self) -> bool:
        grid, remarks = self._table.grid, self._table.remarks
        failed = [(number, stated, sums) for number, stated, sums in self._totals if not _agrees(stated, sums)]
        message = f"The rows read add up to the report's own {counted(len(self._totals), 'total').removeprefix('1 ')}."
        if failed:
            number, stated, sums = failed[0]
            read = min(sums, key=lambda each: size(each - stated))
            label = label_of(self._table.others[number], self._places)
            place = f"In {grid.name}, {quoted(label) if label else 'the total'} ({grid.place(number)})"
            message = f"{place} is {money(in_units(stated, 2))}, but its rows add up to {money(in_units(read, 2))}."
        if self._totals:
            remarks.check("total", grid.name, not failed, message)
        whole = self._sums(0, len(grid.rows) + 1)  # subtotals alone would hold though a page was lost
        if grid.is_printed and not failed and not any(_agrees(stated, whole) for _, stated, _ in self._totals):
            remarks.warnings.append(grid.unconfirmed())
        return bool(self._totals) and not failed


def _agrees(stated: Exact, sums: Sequence[Exact]) -> bool:
    """Compare only sizes, since a total may lack the CR or the minus that its rows have."""
    return any(size(size(stated) - size(each)) <= CENT for each in sums)


def in_currency(table: Table, wanted: str | None, groups: Groups, *money: str | int) -> tuple[list[bool], list[str]]:
    """Return whether each record is to be measured, and the currencies that then remain, the commonest first."""
    cells = table.cells("currency")
    named = list(map(cache(fold), cells)) if any(cells) else table.written_currencies(*money)
    found = [name for name, _ in Counter(named).most_common() if name]
    if wanted and found:
        others = {name for name in found if are_mixed([name, fold(wanted)])}
        table.remarks.note(f"Only the rows of {table.grid.name} that are in {wanted} were used.")
        return [name not in others for name in named], []
    # A total that adds them all shows that the column is not the currency of the amounts.
    is_converted = groups.is_confirmed and are_mixed(found) and not are_mixed(table.figures.currencies)
    return [True] * len(named), [] if is_converted else found


def amounts_in(table: Table, *columns: str | int) -> list[list[Exact | None]]:
    """Return the columns' amounts. Where they are all like `50,000`, the mark is taken to group thousands."""

    def clues(mark: str) -> list[Clue]:
        is_written = any(re.search(rf"\d[{mark}]\d", cell) for column in columns for cell in table.cells(column))
        is_dinars = decimal_places({*map(str.lower, table.cells("currency"))}) == 3
        return [] if is_written or is_dinars else [Clue(Evidence.PATTERN, "money seldom has three decimal places")]

    return table.amounts(*columns, clues=clues)


def size(amount: Exact | None) -> Exact:
    return 0 if not amount else amount if amount > 0 else -amount


def label_of(row: Sequence[str], money: Sequence[int]) -> str:
    """Return a row's first text, or the one after `Name:`. A number that starts it is a text, unless it is `money`."""
    texts = [cell for at, cell in enumerate(row) if cell and at not in money and not (at and is_amount(cell))]
    named = (name for before, name in pairwise(texts) if words(before) == _NAME_LABEL)
    return next(chain(named, texts), "").partition(", Credit limit")[0]  # Sage Accounting adds the account's terms


def _is_named(row: Sequence[str]) -> bool:
    return any(cell.endswith(":") and words(cell) == _NAME_LABEL for cell in row)


def _has_date(row: Sequence[str]) -> bool:
    return any(is_date(cell) and not is_amount(cell) for cell in row if cell)
