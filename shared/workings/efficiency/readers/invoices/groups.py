"""The rows between a report's records are headings and totals. They name the parties, and check the reading."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, chain, pairwise

from workings.core.exact import Exact, rounded
from workings.core.wording import counted, money, quoted, words
from workings.efficiency.invoices import MILLI
from workings.efficiency.readers.invoices.wording import says
from workings.files.amounts import is_amount, read_thousandths
from workings.files.cells import CellError
from workings.files.columns.table import Table
from workings.files.dates import is_date

CENT = 10  # thousandths; a report that converts currencies may be a cent out
_NAME_LABEL = "name"  # Sage heads an account with `A/C:`, its code, `Name:` and its name


class Groups:
    """`amounts` are the records' own, in the column at `place`. A summary's records have `labels` too."""

    def __init__(self, table: Table, amounts: Sequence[Exact], place: int | None, labels: Sequence[str] = ()) -> None:
        self.parties = [""] * len(amounts)  # each record's, by the headings above it
        self.is_confirmed = False
        self._table, self._place, self._running = table, place, [0, *accumulate(amounts)]
        self._starts: dict[str, tuple[int, str]] = {}  # by a heading's words: its first record, and its text
        self._totals: list[tuple[int, Exact, list[Exact]]] = []  # a row, what it states, and the sums that it may be
        self._heading, self._group_start = "", 0
        self._has_names = any(map(_is_named, table.others.values()))
        unread, done = {}, 0
        for number, row in sorted(table.others.items()):
            at = bisect_left(table.numbers, number)
            self._starts |= {words(labels[each]): (each, labels[each]) for each in range(done, at) if labels}
            self.parties[done:at], done = labels[done:at] or [self._heading] * (at - done), at
            if row[: len(table.header.cells)] != table.header.cells and not self._is_explained(number, row, at):
                unread[number] = row
        self.parties[done:] = labels[done:] or [self._heading] * (len(amounts) - done)
        if unread:
            number, row = next(iter(unread.items()))
            cell = row[table.header.columns[table.header.vocabulary.key]]
            reason = (
                "it has more cells than the header."
                if any(row[len(table.header.cells) :])
                else str(CellError(cell, "is not a date."))
            )
            raise table.refusal(reason, list(unread))
        self._check()

    def _is_explained(self, number: int, row: list[str], at: int) -> bool:
        """Take in a row that is a heading, a total or a footer. Return false if it could be a record."""
        label, stated = _label(row), self._stated(row)
        if (stated is not None and _has_date(row)) or any(row[len(self._table.header.cells) :]):
            return False
        total = None if _is_named(row) else says("total", label)
        name = total and (total[1] or total[2])
        if (total and (stated is not None or not name or name in self._starts)) or (stated is not None and not label):
            self._close(number, at, stated, name or None)
        elif any(says(pattern, label) for pattern in ("share", "band", "not_due", "section")):
            self._group_start = at
        elif not self._is_heading(number, row, at, stated):
            return False
        elif _is_named(row) or not self._has_names:
            self._starts[words(label)], self._heading, self._group_start = (at, label), label, at
        return True

    def _stated(self, row: list[str]) -> Exact | None:
        """Return the amount that a row gives in the column that is checked."""
        cell = "" if self._place is None else row[self._place]
        mark = self._table.figures.mark.choice if self._table.figures else None
        with suppress(CellError):
            return read_thousandths([cell], mark).values[cell] if cell else None
        return None

    def _close(self, number: int, end: int, stated: Exact | None, name: str | None) -> None:
        """Note a total, and give the records under a party's heading to that party. An outer group comes last."""
        starts, self._group_start = [0, self._group_start], end
        if name in self._starts:
            start, party = self._starts[name]
            self.parties[start:end] = [party] * (end - start)
            starts = [start]
        sums = [self._running[end] - self._running[start] for start in starts]
        if stated or (stated == 0 and 0 in sums):  # some workbooks store 0 for a total that they never worked out
            self._totals.append((number, stated or 0, sums))

    def _is_heading(self, number: int, row: list[str], at: int, stated: Exact | None) -> bool:
        """Return true for a row that has only text, or whose amount is that of the records below it."""
        if _is_named(row):
            return True
        if stated is None:
            return not self._table.could_be_record(number, row)
        numbers, end = self._table.numbers, at
        while end < len(numbers) and numbers[end] == number + 1 + end - at:
            end += 1
        return end > at and not _has_date(row) and self._running[end] - self._running[at] == stated

    def _check(self) -> None:
        if not self._totals:
            return
        grid, remarks = self._table.grid, self._table.remarks
        sign = -1 if self._table.figures and self._table.figures.has_sides else 1  # a bare total has no CR to go by
        failed = [
            (number, stated, sums)
            for number, stated, sums in self._totals
            if all(min(abs(stated - each), abs(stated - sign * each)) > CENT for each in sums)
        ]
        self.is_confirmed = not failed
        message = f"The rows read add up to the report's own {counted(len(self._totals), 'total').removeprefix('1 ')}."
        if failed:
            number, stated, sums = failed[0]
            read = min(sums, key=lambda each: abs(each - stated))
            label = quoted(_label(self._table.others[number]) or "the total")
            place = f"In {grid.name}, {label} ({grid.place(number)})"
            message = f"{place} is {_money(stated)}, but its rows add up to {_money(read)}."
        remarks.check("total", grid.name, not failed, message)


def _label(row: Sequence[str]) -> str:
    """Return a row's first text, or the one that follows `Name:`. In the first column, a number is a text too."""
    texts = [cell for at, cell in enumerate(row) if cell and not (at and is_amount(cell))]
    named = (name for before, name in pairwise(texts) if words(before) == _NAME_LABEL)
    return next(chain(named, texts), "")


def _is_named(row: Sequence[str]) -> bool:
    return any(cell.endswith(":") and words(cell) == _NAME_LABEL for cell in row)


def _has_date(row: Sequence[str]) -> bool:
    return any(is_date(cell) and not is_amount(cell) for cell in row if cell)


def _money(thousandths: Exact) -> str:
    return money(rounded(Fraction(thousandths, MILLI)))
