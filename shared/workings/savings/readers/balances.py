"""A file's balances test our reading of its amounts."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from workings.core.exact import Exact, in_units
from workings.core.grouping import by_key
from workings.core.remarks import Remarks, WarningKind
from workings.core.wording import counted, money, number

Balances = Sequence[Exact | None]  # some banks give one only at the end of each day
SLIGHT = 200  # a gap under this part of the largest line, which is usually pay, moves no savings rate by a point


class BalanceSteps(NamedTuple):
    """This is how well some amounts explain the steps of a running balance."""

    steps: int
    breaks: dict[int, Exact]  # by the place of each row whose balance does not follow, how far off it is
    newest_first: bool = False
    is_opposite: bool = False  # the balance rises as the amounts fall, as what is owed on a card does

    @property
    def is_whole(self) -> bool:
        return self.steps > 0 and not self.breaks

    @property
    def is_proof(self) -> bool:
        """Return true if most steps agree. A lost row spoils a step or two, but a wrong reading spoils most."""
        return self.is_whole or (self.steps >= 3 and 3 * len(self.breaks) <= self.steps)


class Closing(NamedTuple):
    """These are one statement's two balances, and the sum of the lines between them."""

    opening: Exact
    moved: Exact
    closing: Exact
    row: int  # of the closing balance

    @property
    def agrees(self) -> bool:
        return self.opening + self.moved == self.closing


def check_steps(amounts: Sequence[Exact], balances: Balances, newest_first: bool = False) -> BalanceSteps:
    """Return the best fit of both orders of rows and both signs. `newest_first` is the order to try first."""
    known = [(place, balance) for place, balance in enumerate(balances) if balance is not None]
    totals = [0, *accumulate(amounts)]
    results = []
    for sign in (1, -1):
        for backwards in (newest_first, not newest_first):
            # Less the amounts so far, every balance should be the same.
            rest = [balance + sign * (totals[at] if backwards else -totals[at + 1]) for at, balance in known]
            breaks = {known[step + (not backwards)][0]: a - b for step, (a, b) in enumerate(pairwise(rest)) if a != b}
            results.append(BalanceSteps(max(0, len(known) - 1), breaks, backwards, sign < 0))
            if not breaks:
                return results[-1]
    best = min(results, key=lambda found: len(found.breaks))
    return best._replace(breaks={}) if _agrees_in_any_order(amounts, balances, -1 if best.is_opposite else 1) else best


def check_each_account(
    amounts: Sequence[Exact], balances: Balances, accounts: Iterable[Hashable], newest_first: bool
) -> BalanceSteps:
    """Return the better fit of one balance for the whole file, and one for each of its accounts."""
    whole = check_steps(amounts, balances, newest_first)
    places = by_key((account, place) for place, account in enumerate(accounts if whole.breaks else ()))
    if len(places) < 2:
        return whole
    groups = places.values()
    parts = [(at, check_steps([amounts[i] for i in at], [balances[i] for i in at], newest_first)) for at in groups]
    breaks = {at[place]: gap for at, found in parts for place, gap in found.breaks.items()}
    longest = max((found for _, found in parts), key=lambda found: found.steps)
    each = longest._replace(steps=sum(found.steps for _, found in parts), breaks=breaks)
    return each if len(breaks) < len(whole.breaks) else whole


def signs_from(sizes: Sequence[Exact], balances: Balances, newest_first: bool = False) -> list[int]:
    """Return the sign that each step gives an unsigned amount, or 0. The list is empty unless 3 in 4 steps fit."""
    steps = [None if a is None or b is None else b - a for a, b in pairwise(balances)]
    forwards, backwards = [None, *steps], [*(step and -step for step in steps), None]
    ways = (backwards, forwards) if newest_first else (forwards, backwards)
    fits = [[(step == size) - (step == -size != 0) for size, step in zip(sizes, way, strict=True)] for way in ways]
    best = min(fits, key=lambda signs: signs.count(0))
    return best if len(best) > 1 and 4 * (best.count(0) - 1) <= len(steps) else []


def usual_sign(amounts: Iterable[Exact | None]) -> int:
    """Return the sign that most amounts have, or on a tie the sign of their sum."""
    found = list(filter(None, amounts))
    surplus = 2 * sum(amount > 0 for amount in found) - len(found)
    weight: Exact = sum(found, start=0) if surplus == 0 else surplus
    return (weight > 0) - (weight < 0)


def directed(amounts: Sequence[Exact], marks: Sequence[int]) -> list[Exact]:
    """Return amounts signed by their marks: -1 for a debit, 1 for a credit, and 0 for one that is unknown.

    An amount signed unlike its fellows is a reversal. The list is empty if an amount has neither a sign nor a mark.
    """
    usual = {side: usual_sign(x for x, mark in zip(amounts, marks, strict=True) if mark == side) for side in (-1, 0, 1)}
    is_unsigned = usual[-1] == usual[1] or min(amounts, default=0) >= 0
    factors = {side: side * usual[side] if is_unsigned else -usual[-1] or 1 for side in usual}
    return [] if is_unsigned and usual[0] else [x * factors[mark] for x, mark in zip(amounts, marks, strict=True)]


def _agrees_in_any_order(amounts: Sequence[Exact], balances: Balances, sign: int) -> bool:
    """Return true if each row but one starts from a balance on which another ended."""
    rows = [(amount, after) for amount, after in zip(amounts, balances, strict=True) if amount and after is not None]
    unlinked = Counter(after - sign * amount for amount, after in rows) - Counter(after for _, after in rows)
    return len(rows) == len(amounts) - amounts.count(0) > 2 and unlinked.total() == 1


class Checks(NamedTuple):
    """This reports one file's checks. A failure is an open doubt, unless it is slight or the caller accepts it."""

    remarks: Remarks
    file: str
    amounts: Iterable[Exact]
    is_accepted: bool
    unit: str = "row"  # by which a closing balance is found

    def running(self, found: BalanceSteps, rows: Sequence[int]) -> None:
        steps = counted(found.steps, "step")
        if found.breaks:
            where = f"row {rows[min(found.breaks)]} does not follow from the amounts"
            message = f"In {self.file}, the balance on {where} ({number(len(found.breaks))} of {steps})."
            self._fail("running_balance", message, found.breaks.values())
        elif found.steps:
            self.remarks.check("running_balance", self.file, True, f"Each of the {steps} in the balance agrees.")

    def closing(self, statements: Sequence[Closing]) -> None:
        failed = [each for each in statements if not each.agrees]
        for opening, moved, closing, row in failed[:1] or statements[-1:]:
            start, lines, end, stated = (money(in_units(each)) for each in (opening, moved, opening + moved, closing))
            sums = f"opening balance of {start} and lines of {lines} make {end}"
            if failed:
                message = f"In {self.file}, an {sums}, but the closing one on {self.unit} {row} is {stated}."
                gaps = (each.opening + each.moved - each.closing for each in failed)
                self._fail("closing_balance", message, gaps)
            else:
                every = f"All {number(len(statements))} statements add up. In the last, an" if statements[1:] else "An"
                self.remarks.check("closing_balance", self.file, True, f"{every} {sums}, the closing balance.")

    def _fail(self, name: str, message: str, gaps: Iterable[Exact]) -> None:
        is_slight = SLIGHT * sum(max(gap, -gap) for gap in gaps) < max(self.amounts, default=0)
        kind: WarningKind = "caveat" if is_slight or self.is_accepted else "open"
        self.remarks.check(name, self.file, False, f"{message} A line may be missing: download it again.", kind=kind)
