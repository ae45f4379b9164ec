"""Finds which rows of a statement are totals of which, from their amounts."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import takewhile

from workings.efficiency.readers.tables.amounts import RowAmounts, Terms
from workings.efficiency.readers.tables.labels import Label, section_key

_PROFITS = ("gross_profit", "operating_income", "net_income")
_ROUGHLY = 0.01  # of a total: rows that come this close in one column are worth adding in every one
_MOST_BROKEN_DOWN = 60  # rows; the search takes their square
_REACH_OF_A_TOTAL, _REACH_OF_OTHERS = 200, 12  # the most rows that one is taken to close


class Totals:
    """Reads down the rows. One that is the sum of the open rows just above it closes them, and takes their place."""

    def __init__(self, amounts: RowAmounts, labels: Sequence[Label]) -> None:
        self.addends: dict[int, Terms] = {}  # by total; those of a row that says it is one need not add up
        self.parent: dict[int, int] = {}
        self._amounts, self._labels = amounts, labels
        self._open: list[int] = []
        self._headings: dict[str, int] = {}
        are_stale = not any(any(amounts.rough(index)) for index, label in enumerate(labels) if label.is_total)
        for index, label in enumerate(labels):
            row = amounts.block.rows[index]
            if not any(row.cells):
                if row.label and not label.is_total:
                    self._headings[section_key(row.label)] = self._headings[""] = index
            elif not label.is_statistic and any(amounts.rough(index)):
                self._close(index)
            elif are_stale and 0 in amounts.rough(index) and (terms := self._left_at_zero(index)):
                amounts.work_out(index, terms)
                self._enter(index, terms)

    def ancestors(self, index: int) -> Iterator[int]:
        while (index := self.parent.get(index, -1)) >= 0:
            yield index

    def outcomes(self, total: int, addends: Terms | None = None) -> list[bool | None]:
        """Return for each column whether it adds up, or None where there is nothing to add."""
        return self._amounts.holds([(total, 1)], addends or self.addends[total])

    def _close(self, index: int) -> None:
        says_so = self._labels[index].is_total or not self._amounts.block.rows[index].label
        addends = self._found(index, self._open, says_so)
        if not addends and self._labels[index].is_total:
            addends = self._claimed(index)
        if addends and not says_so and self._ends_the_other_side(index, addends):
            addends = None
        if addends and self._is_last_part(index, addends):
            whole, parts = addends[0][0], [*(part for part, _ in addends[1:]), index]
            self.addends[whole] = [(part, 1) for part in parts]
            self.parent |= dict.fromkeys(parts, whole)
            del self._open[bisect(self._open, whole) :]
        else:
            self._enter(index, addends)

    def _left_at_zero(self, index: int) -> Terms | None:
        """Return the terms of a total or a profit whose formula was never worked out, as Zoho saves them."""
        if (label := self._labels[index]).is_total:
            return self._by_name(index)
        is_profit = self._amounts.worked_out and label.fit and label.fit.item in _PROFITS
        return [(row, -1 if self._labels[row].says("expense") else 1) for row in self._open] if is_profit else None

    def _enter(self, index: int, addends: Terms | None) -> None:
        if addends:
            self.addends[index] = addends
            self.parent |= {part: index for part, _ in addends}
            while self._open and self._open[-1] >= addends[0][0]:
                self._open.pop()
        self._open.append(index)

    def _ends_the_other_side(self, index: int, addends: Terms) -> bool:
        """Return true for the last row of a balance sheet, which is always total assets less the rows above it."""
        first, following = self._labels[addends[0][0]].fit, index + 1
        if following == len(self._labels) or not self._labels[following].is_total or addends[-1][1] > 0:
            return False
        is_assets = first is not None and first.item == "total_assets"
        return is_assets or self._amounts.rough(following) == self._amounts.rough(addends[0][0])

    def _is_last_part(self, index: int, addends: Terms) -> bool:
        """Return true for the last part under a total that stands first: it is that total less the other parts."""
        fit, label = self._labels[addends[0][0]].fit, self._labels[index]
        is_rest = len(addends) > 1 and all(sign < 0 for _, sign in addends[1:]) and addends[0][0] not in self.addends
        return is_rest and fit is not None and label.part_of == fit.item and not label.is_total

    def _found(self, index: int, rows: Sequence[int], says_so: bool) -> Terms | None:
        values = self._amounts.rough(index)
        column = max(range(len(values)), key=lambda at: abs(values[at] or 0))
        reach = rows[-(_REACH_OF_A_TOTAL if says_so else _REACH_OF_OTHERS) :]
        for addends in self._near(index, reach, column, _ROUGHLY):
            is_a_sum = says_so or sum(1 for row, _ in addends if self._amounts.rough(row)[column]) > 1
            if is_a_sum and False not in self.outcomes(index, addends):
                return addends
        return None

    def _near(self, index: int, rows: Sequence[int], column: int, slack: float) -> Iterator[Terms]:
        """Yield the runs that come close in one column: added, net of deductions, or the first less the rest."""
        rough, labels = self._amounts.rough, self._labels
        target = rough(index)[column] or 0
        slack = slack * abs(target) + 1e-9
        added = deducted = 0.0
        for start in reversed(range(len(rows))):
            value = rough(rows[start])[column] or 0
            if abs(added + value - target) <= slack:
                yield [(row, 1) for row in rows[start:]]
            if deducted and abs(added + value - 2 * deducted - target) <= slack:
                yield self._amounts.signed(rows[start:])
            if added and abs(value - added - target) <= slack:
                yield [(row, 1 if row == rows[start] else -1) for row in rows[start:]]
            if added and abs(added + value + target) <= slack and labels[index].is_total:
                yield [(row, -1) for row in rows[start:]]
            added += value
            if value > 0 and (labels[rows[start]].is_deduction or labels[rows[start]].says("less")):
                deducted += value

    def _claimed(self, index: int) -> Terms | None:
        """Return what a row named Total closes, though it does not add up in every column."""
        rough, named = self._amounts.rough, self._by_name(index)
        if named and (addends := self._added_otherwise(index)):
            return addends
        filled = [column for column, value in enumerate(rough(index)) if value]
        for column in {filled[0], filled[-1]} if len(filled) > 1 else ():
            for addends in self._near(index, self._open[-_REACH_OF_A_TOTAL:], column, 0):
                outcomes = self.outcomes(index, addends)
                if len(addends) > 1 and outcomes.count(True) >= outcomes.count(False):
                    return addends
        return named

    def _added_otherwise(self, index: int) -> Terms | None:
        """Try again, since rows may have been closed by a coincidence, or be the parts of one above them."""
        above = range(max(0, index - _REACH_OF_A_TOTAL), index)
        flat = [row for row in above if not self._labels[row].is_total and any(self._amounts.rough(row))]
        unbroken = self._without_breakdowns(self._open[-_REACH_OF_A_TOTAL:])
        return self._found(index, flat, True) or self._found(index, unbroken, True)

    def _without_breakdowns(self, rows: Sequence[int]) -> list[int]:
        """Return the rows less those that break down a total above them, as some vendors list them."""
        kept: list[int] = []
        for row in reversed(rows):
            addends = self._found(row, kept, True) if len(rows) < _MOST_BROKEN_DOWN else None
            kept[len(kept) - len(addends or ()) :] = [row]
        return kept[::-1]

    def _by_name(self, index: int) -> Terms | None:
        """Return the rows under a heading of its own name, or else those just above it that are named as its parts."""
        heading = self._headings.get(section_key(self._amounts.block.rows[index].label))
        fit = self._labels[index].fit
        if heading is not None:
            rows = [row for row in self._open[-_REACH_OF_A_TOTAL:] if row > heading]
        else:
            parts = takewhile(lambda row: fit and self._labels[row].part_of == fit.item, reversed(self._open))
            rows = sorted(parts)
        return self._amounts.signed(rows) if len(rows) > (heading is None) else None
