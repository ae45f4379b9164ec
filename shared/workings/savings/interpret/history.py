"""A history is the lines of one account, from one download or several, with the evidence of whose they are."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from workings.core.decision import Clue, Evidence
from workings.core.exact import Exact
from workings.core.grouping import by_key
from workings.core.wording import fold
from workings.files.currencies import are_mixed
from workings.savings.interpret.judgement import are_most
from workings.savings.ledger import DAY, Account, Line, Reading, between, total

_SEAM_DAYS = 7  # consecutive statements may share so many days and no line, since purchases are booked late
_SAMPLE = 200  # lines at one end of a history, which are enough to show its payees
_NEARLY_ALL = 4  # amounts that agree for each that does not; partners share some bills and fares, but not so many
_AMOUNTS_OF_A_TWIN = 3  # fewer may agree by chance
_SHORTEST_NUMBER = 4  # digits, which is what a mask leaves
POSTING_DELAY = timedelta(4)  # one format may date a line when it was made, and another when it was booked
REDATING = timedelta(10)  # how far a bank may move a line and keep its id
_ROW_NUMBER_DIGITS = 3  # a shorter number is a line's place in its file, and no id


class Match(NamedTuple):
    """A match is the same money in two downloads. It is one line in each, unless one of them breaks a batch down."""

    old: Sequence[Line]
    new: Sequence[Line]


class History:
    def __init__(self, account: Account, file: Reading, lines: list[Line], chosen: Collection[str]) -> None:
        account.is_named = account is not file.unnamed_account
        self.account, self.accounts, self.files, self.lines = account, [account], [file], sorted(lines, key=DAY)
        self.is_chosen = account.is_named and fold(account.name) in chosen  # the caller gave its name
        self.spans = [(self.lines[0].day, self.lines[-1].day)]
        self.amounts, self.number = {line.amount for line in lines}, _digits_of(account)
        self.has_balances = any(line.balance is not None for line in lines)

    def absorb(self, other: "History", left_out: set[Line], jump: tuple[date, date] | None) -> None:
        """Add a later history's lines. The account keeps the caller's name for it, or else a file's own."""
        best, rest = sorted((self, other), key=lambda each: (not each.is_chosen, not each.account.is_named))
        account, same = best.account, rest.account
        if same.stated_type and not account.stated_type:
            account.stated_type, account.role = same.stated_type, same.role
        account.other_names |= same.other_names | {same.name}
        jumps = [(a, b) for a, b in (*account.jumps, *same.jumps) if not (self._fills(a, b) or other._fills(a, b))]
        account.jumps = list({*jumps, *([jump] if jump else ())})
        self.account, self.is_chosen, self.number = account, best.is_chosen, max(self.number, other.number, key=len)
        self.lines = sorted((line for line in self.lines + other.lines if line not in left_out), key=DAY)
        self.accounts += other.accounts
        self.files += other.files
        self.spans += other.spans
        self.amounts |= other.amounts
        self.has_balances |= other.has_balances

    def _fills(self, day: date, later: date) -> bool:
        return bool(between(self.lines, day + timedelta(1), later - timedelta(1)))

    def balances(self, end: int) -> set[Exact]:
        """Return what the balance may be at the start (0) or at the end (-1), in whatever order a day's lines are."""
        day = self.lines[end].day
        steps = [(x.balance - x.amount, x.balance) for x in between(self.lines, day, day) if x.balance is not None]
        before, after = (Counter(step[side] for step in steps) for side in (0, 1))
        return set(after - before if end else before - after) or set(after)


def _digits_of(account: Account) -> str:
    """Return the end of an account's number, after any mask and without padding, or nothing if it has none."""
    text = account.number or (account.name if account.is_named else "")
    text = re.sub(r"(?<=\d{5})/\d{4}$", "", text)  # a Czech or Slovak number ends in its bank's code
    runs = re.findall(r"\d+", re.sub(r"(?<=\d)[ .-](?=\d)", "", text))
    return runs[-1].lstrip("0").zfill(_SHORTEST_NUMBER) if runs and len(runs[-1]) >= _SHORTEST_NUMBER else ""


class Comparison:
    """A comparison gathers the clues that a later history is of the same account as an earlier one."""

    def __init__(self, old: History, new: History) -> None:
        self.old, self.new = old, new
        self.first, self.last = new.lines[0].day, min(old.lines[-1].day, new.lines[-1].day)
        shared = max((min(a[1], b[1]) - max(a[0], b[0])).days for a in old.spans for b in new.spans)
        is_inside = shared >= 0 and (new.lines[-1].day <= old.lines[-1].day or old.lines[0].day == self.first)
        self.is_side_by_side = shared > _SEAM_DAYS or is_inside
        self._is_same_layout = len({(file.layout, file.headings) for file in (old.files[-1], new.files[0])}) == 1
        self._balance_follows = not self.is_side_by_side and bool(old.balances(-1) & new.balances(0) - {0})

    @cached_property
    def matches(self) -> list[Match]:
        if self._balance_follows:  # then even equal lines on the day of the seam are both real
            return []
        return _matches(
            self.old.lines, self.new.lines, may_be_delayed=self.is_side_by_side and not self._is_same_layout
        )

    @cached_property
    def unmatched(self) -> list[list[Line]]:
        """Return the lines of each history that the other lacks, on the days that both cover."""
        taken = {line for match in self.matches for side in match for line in side}
        margin = POSTING_DELAY if any(old[0].day != new[0].day for old, new in self.matches) else timedelta(0)
        shared = (between(each.lines, self.first + margin, self.last - margin) for each in (self.old, self.new))
        return [[line for line in lines if line not in taken] for lines in shared]

    @cached_property
    def agreement(self) -> tuple[int, int]:
        """Return how many different amounts agree and how many do not, so that a daily fare counts once."""
        firsts = between(self.new.lines, self.first, self.last)[:_SAMPLE:4]
        near = between(self.old.lines, self.first - REDATING, firsts[-1].day + REDATING) if firsts else []
        sample = {line.amount for line in firsts}
        if _NEARLY_ALL * len(sample & {line.amount for line in near}) < len(sample) - _NEARLY_ALL:
            return 0, len(sample)  # so plainly different that no lines need matching
        agreed = _amounts_in(self.matches)
        return len(agreed), max(len({line.amount for line in lines} - agreed) for lines in self.unmatched)

    @property
    def are_twins(self) -> bool:
        """Return true if they agree in too much for chance, and the caller has not said that they are two."""
        is_open = self.is_side_by_side and not (self.old.is_chosen and self.new.is_chosen)
        return is_open and self.agreement[0] >= max(_AMOUNTS_OF_A_TWIN, _NEARLY_ALL * self.agreement[1] + 1)

    def clues(self, weakest: Evidence) -> list[Clue]:
        """Return every clue, or an empty list if none is at least as strong as `weakest`.

        Patterns are slow to find, so they are skipped when a proof is required and there is none.
        """
        clues = list(self._proofs())
        if clues or weakest > Evidence.FORMAT:
            clues += self._side_by_side() if self.is_side_by_side else self._one_after_the_other()
            if self.old.account.is_named and self.old.account.name == self.new.account.name:
                clues.append(Clue(Evidence.WORDING))
        return clues if any(clue.evidence <= weakest for clue in clues) else []

    def _proofs(self) -> Iterator[Clue]:
        old, new = self.old, self.new
        if (old.is_chosen and new.is_chosen) or ((old.is_chosen or new.is_chosen) and self.is_side_by_side):
            yield Clue(Evidence.CALLER, supports=old.account is new.account)
        if old.number and new.number:
            yield Clue(Evidence.FORMAT, supports=old.number.endswith(new.number) or new.number.endswith(old.number))
        is_foreign = old.account is not new.account and are_mixed({old.lines[0].currency, new.lines[0].currency} - {""})
        if is_foreign or len({old.account.stated_type, new.account.stated_type} - {""}) > 1:
            yield Clue(Evidence.ARITHMETIC, supports=False)
        if self._balance_follows:
            yield Clue(Evidence.ARITHMETIC)
        if self.is_side_by_side and old.has_balances and new.has_balances and self.agreement[0]:
            balances = [(before[0].balance, after[0].balance) for before, after in self.matches]
            if agree := [before == after for before, after in balances if before is not None and after is not None]:
                yield Clue(Evidence.ARITHMETIC, supports=any(agree))

    def _side_by_side(self) -> Iterator[Clue]:
        """Weigh the lines of the days that both cover. An amount or two, to other payees, may agree by chance."""
        agreed, others = self.agreement
        if agreed > others:
            yield Clue(Evidence.PATTERN)
        is_same = agreed > _NEARLY_ALL * others and (agreed >= _AMOUNTS_OF_A_TWIN or self._share_a_line())
        yield Clue(Evidence.PATTERN, supports=is_same)

    def _share_a_line(self) -> bool:
        """Return true if two matched lines also have the same id or the same payee."""
        pairs = ((before, after) for (before, *_), (after, *_) in self.matches[:_SAMPLE])
        return any(_party(a) == _party(b) or (a.bank_id and a.bank_id == b.bank_id) for a, b in pairs)

    def _one_after_the_other(self) -> Iterator[Clue]:
        """Weigh whether they have the same payers, the same payees, the same amounts, or just the same columns."""
        old, new = self.old, self.new
        if old.account.is_named and new.account.is_named and not (old.number and new.number):
            return  # their names say whether they are one account
        known, lines = set(map(_party, old.lines[-_SAMPLE:])), new.lines[:_SAMPLE]
        if familiar := [line for line in lines if _party(line) in known]:
            if are_most((x for x in familiar if x.amount > 0), (x for x in lines if x.amount > 0)):
                yield Clue(Evidence.PATTERN)
            has_amounts = are_most((line for line in lines if line.amount in old.amounts), lines)
            yield from [Clue(Evidence.WORDING)] * (are_most(familiar, lines) + has_amounts)
            yield from [Clue(Evidence.DEFAULT)] * self._is_same_layout

    @property
    def jump(self) -> tuple[date, date] | None:
        """Return the days between which the balance shows that lines are missing, if it does."""
        closing, opening, last = self.old.balances(-1), self.new.balances(0), self.old.lines[-1].day
        is_broken = last <= self.first and closing and opening and not closing & opening and not self.matches
        return (last, self.first) if is_broken else None


def _matches(old: list[Line], new: list[Line], *, may_be_delayed: bool) -> list[Match]:
    """Match lines by the bank's id, then by day and amount. Each is matched once, so that true repeats stay."""
    old = between(old, new[0].day - REDATING, new[-1].day + REDATING)
    found = _by_id(old, new) if old else []
    taken = {line for match in found for side in match for line in side}
    old, new = ([line for line in lines if line not in taken] for lines in (old, new if old else ()))
    same_day = _by_amount(old, new, timedelta(0))
    delayed = _by_amount(old, new, POSTING_DELAY) if may_be_delayed and len(same_day) < len(new) else []
    # Fares and the like also match a few days apart by chance, so a delay must explain more than the same days do.
    return found + (delayed if len(_amounts_in(delayed)) > len(_amounts_in(same_day)) else same_day)


def _amounts_in(found: Sequence[Match]) -> set[Hashable]:
    return {line.amount for match in found for side in match for line in side}


def _by_id(old: list[Line], new: list[Line]) -> list[Match]:
    def with_ids(lines: list[Line]) -> dict[str, list[Line]]:
        ids = [x for x in lines if x.bank_id and (len(x.bank_id) > _ROW_NUMBER_DIGITS or not x.bank_id.isdigit())]
        return by_key((line.bank_id, line) for line in ids)

    before = with_ids(old)
    return [
        Match(others, lines)
        for key, lines in with_ids(new).items()
        if (others := before.get(key))
        and 1 in (len(others), len(lines))
        and total(others) == total(lines)
        and abs(others[0].day - lines[0].day) <= REDATING
    ]


def _by_amount(old: list[Line], new: list[Line], delay: timedelta) -> list[Match]:
    waiting, found = by_key((line.amount, line) for line in reversed(old)), []  # each with its earliest last
    for line in new:
        others = waiting.get(line.amount)
        while others and others[-1].day < line.day - delay:
            others.pop()
        if others and others[-1].day <= line.day + delay:
            found.append(Match([others.pop()], [line]))
    return found


def _party(line: Line) -> tuple[str, bool]:
    return line.who.contains, line.amount > 0
