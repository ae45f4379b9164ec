"""A history is the lines of one account, from one download or several, with the evidence of whose they are."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property

from workings.core.decision import Clue, Evidence
from workings.core.exact import Exact
from workings.files.currencies import are_mixed
from workings.savings.interpret.judgement import are_most
from workings.savings.interpret.overlap import DAY, POSTING_DELAY, Match, amounts_in, between, matches
from workings.savings.interpret.payees import PayeeNames
from workings.savings.ledger import Account, Line, Reading

_SEAM_DAYS = 7  # consecutive statements may share so many days and no line, since purchases are booked late
_SAMPLE = 200  # lines at one end of a history, which are enough to show its payees
_NEARLY_ALL = 4  # amounts that agree for each that does not; partners share some bills and fares, but not so many
_SHORTEST_NUMBER = 4  # digits, which is what a mask leaves


def digits_of(account: Account) -> str:
    """Return the end of an account's number, after any mask and without padding, or nothing if it has none."""
    text = account.number or (account.name if account.is_named else "")
    runs = re.findall(r"\d+", re.sub(r"(?<=\d)[ .-](?=\d)", "", text))
    is_number = runs and len(runs[-1]) >= _SHORTEST_NUMBER
    return runs[-1].lstrip("0").zfill(_SHORTEST_NUMBER) if is_number else ""


class History:
    def __init__(self, account: Account, file: Reading, lines: list[Line], payees: PayeeNames) -> None:
        self.account, self.files, self.lines = account, [file], sorted(lines, key=DAY)
        self.all_lines = lines  # those left out as overlap too
        self.spans = [(self.lines[0].day, self.lines[-1].day)]
        self.amounts = {line.amount for line in lines}
        self.number = digits_of(account)
        self._payees = payees

    def payee_keys(self, lines: list[Line]) -> list[tuple[str, bool]]:
        return [(name.contains, x.amount > 0) for x, name in zip(lines, self._payees.of_each(lines), strict=True)]

    def balances(self, end: int) -> set[Exact]:
        """Return what the balance may be at the start (0) or at the end (-1), in whatever order a day's lines are."""
        day = self.lines[end].day
        steps = [(x.balance - x.amount, x.balance) for x in between(self.lines, day, day) if x.balance is not None]
        before, after = (Counter(step[side] for step in steps) for side in (0, 1))
        return set(after - before if end else before - after) or set(after)


class Comparison:
    """A comparison gathers the clues that a later history is of the same account as an earlier one."""

    def __init__(self, old: History, new: History) -> None:
        self.old, self.new = old, new
        self.first, self.last = new.lines[0].day, min(old.lines[-1].day, new.lines[-1].day)
        shared = max((min(a[1], b[1]) - max(a[0], b[0])).days for a in old.spans for b in new.spans)
        is_inside = shared >= 0 and (new.lines[-1].day <= old.lines[-1].day or old.lines[0].day == self.first)
        self.is_side_by_side = shared > _SEAM_DAYS or is_inside
        self._is_same_layout = (old.files[-1].layout, old.files[-1].headings) == (
            new.files[0].layout,
            new.files[0].headings,
        )
        self.balance_follows = not self.is_side_by_side and bool(old.balances(-1) & new.balances(0) - {0})

    @cached_property
    def matches(self) -> list[Match]:
        if self.balance_follows:  # then even equal lines on the day of the seam are both real
            return []
        return matches(self.old.lines, self.new.lines, may_be_delayed=self.is_side_by_side and not self._is_same_layout)

    @cached_property
    def unmatched(self) -> tuple[list[Line], list[Line]]:
        """Return the lines of each history that the other lacks, on the days that both cover."""
        taken = {line for match in self.matches for side in match for line in side}
        is_delayed = any(old[0].day != new[0].day for old, new in self.matches)
        margin = POSTING_DELAY if is_delayed else timedelta(0)
        old, new = (
            [line for line in between(each.lines, self.first + margin, self.last - margin) if line not in taken]
            for each in (self.old, self.new)
        )
        return old, new

    @cached_property
    def agreement(self) -> tuple[int, int]:
        """Return how many different amounts agree and how many do not, so that a daily fare counts once."""
        sample = {line.amount for line in between(self.new.lines, self.first, self.last)[:_SAMPLE:4]}
        if self.is_side_by_side and _NEARLY_ALL * len(sample & self.old.amounts) < len(sample) - _NEARLY_ALL:
            return 0, len(sample)
        agreed = amounts_in(self.matches)
        return len(agreed), max(len({line.amount for line in lines} - agreed) for lines in self.unmatched)

    @property
    def nearly_all_agree(self) -> bool:
        return self.agreement[0] > _NEARLY_ALL * self.agreement[1]

    def clues(self) -> Iterator[Clue]:
        old, new = self.old, self.new
        if old.number and new.number:
            is_same = old.number.endswith(new.number) or new.number.endswith(old.number)
            yield Clue(Evidence.FORMAT, "their numbers agree" if is_same else "their numbers differ", is_same)
        if len({old.account.stated_type, new.account.stated_type} - {""}) > 1:
            yield Clue(Evidence.ARITHMETIC, "they are of different types", supports=False)
        if old.files[0].currencies.isdisjoint(new.files[0].currencies) and are_mixed(
            {old.lines[0].currency, new.lines[0].currency} - {""}
        ):
            yield Clue(Evidence.ARITHMETIC, "they are in different currencies", supports=False)
        if old.account.is_named and new.account.is_named and old.account.name == new.account.name:
            yield Clue(Evidence.WORDING, "they have the same name")
        if self.balance_follows:
            yield Clue(Evidence.ARITHMETIC, "the balance follows on")
        yield from self._side_by_side() if self.is_side_by_side else self._one_after_the_other()

    def _side_by_side(self) -> Iterator[Clue]:
        agreed, others = self.agreement
        balances = [(old[0].balance, new[0].balance) for old, new in self.matches] if agreed else []
        if agree := [old == new for old, new in balances if old is not None and new is not None]:
            yield Clue(
                Evidence.ARITHMETIC, "their balances agree" if any(agree) else "their balances differ", any(agree)
            )
        if agreed > others:
            yield Clue(Evidence.PATTERN, "most lines of their shared days agree")
        if not self.nearly_all_agree:
            yield Clue(Evidence.PATTERN, "their shared days have different lines", supports=False)

    def _one_after_the_other(self) -> Iterator[Clue]:
        old, new = self.old, self.new
        if old.account.is_named and new.account.is_named and not (old.number and new.number):
            return  # their names say whether they are one account
        known, lines = set(old.payee_keys(old.lines[-_SAMPLE:])), new.lines[:_SAMPLE]
        familiar = [line for line, key in zip(lines, new.payee_keys(lines), strict=True) if key in known]
        arrivals = [line for line in lines if line.amount > 0]
        if are_most(familiar, lines):
            yield Clue(Evidence.PATTERN, "they have the same payees")
        if are_most((line for line in familiar if line.amount > 0), arrivals):
            yield Clue(Evidence.PATTERN, "their money comes from the same place")
        if familiar and are_most((line for line in lines if line.amount in old.amounts), lines):
            yield Clue(Evidence.PATTERN, "they have the same amounts")
        if familiar and self._is_same_layout:
            yield Clue(Evidence.DEFAULT, "they have the same columns")

    @property
    def jump(self) -> tuple[date, date] | None:
        """Return the days between which the balance shows that lines are missing, if it does."""
        closing, opening, last = self.old.balances(-1), self.new.balances(0), self.old.lines[-1].day
        is_broken = last <= self.first and closing and opening and not closing & opening and not self.matches
        return (last, self.first) if is_broken else None
