"""Tests a reading against the balances in its file."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from workings.core.exact import Exact, rounded
from workings.core.fixes import Fix, file_fix
from workings.core.remarks import Remarks
from workings.core.wording import counted, money
from workings.savings.ledger import MILLI

Balances = Sequence[Exact | None]  # some banks give one only at the end of each day


class BalanceSteps(NamedTuple):
    """How well some amounts explain the steps of a running balance."""

    steps: int
    breaks: list[int]  # the places of the rows whose balance does not follow
    newest_first: bool = False
    is_opposite: bool = False  # the balance rises as the amounts fall, as what is owed on a card does

    @property
    def is_whole(self) -> bool:
        return self.steps > 0 and not self.breaks

    @property
    def is_proof(self) -> bool:
        """A lost row spoils a step or two, but a wrong reading spoils most."""
        return self.is_whole or (self.steps >= 3 and 3 * len(self.breaks) <= self.steps)


def check_steps(amounts: Sequence[Exact], balances: Balances, newest_first: bool = False) -> BalanceSteps:
    """The best of both orders of rows and both signs. `newest_first` is the order to try first."""
    known = [(place, balance) for place, balance in enumerate(balances) if balance is not None]
    totals = [0, *accumulate(amounts)]
    results = []
    for sign in (1, -1):
        for backwards in (newest_first, not newest_first):
            # Less the amounts so far, every balance should be the same.
            rest = [balance + sign * (totals[at] if backwards else -totals[at + 1]) for at, balance in known]
            breaks = [known[step + (not backwards)][0] for step, (a, b) in enumerate(pairwise(rest)) if a != b]
            results.append(BalanceSteps(max(0, len(known) - 1), breaks, backwards, sign < 0))
            if not breaks:
                return results[-1]
    best = min(results, key=lambda found: len(found.breaks))
    return best._replace(breaks=[]) if _agrees_in_any_order(amounts, balances, -1 if best.is_opposite else 1) else best


def check_each_account(
    amounts: Sequence[Exact], balances: Balances, accounts: Iterable[Hashable], newest_first: bool
) -> BalanceSteps:
    """A file of several accounts may have one balance for them all, or one for each."""
    whole = check_steps(amounts, balances, newest_first)
    if not whole.breaks or len(set(accounts := list(accounts))) < 2:
        return whole
    places = defaultdict(list)
    for place, account in enumerate(accounts):
        places[account].append(place)
    parts = [
        (at, check_steps([amounts[i] for i in at], [balances[i] for i in at], newest_first)) for at in places.values()
    ]
    breaks = sorted(at[place] for at, found in parts for place in found.breaks)
    longest = max((found for _, found in parts), key=lambda found: found.steps)
    each = longest._replace(steps=sum(found.steps for _, found in parts), breaks=breaks)
    return each if len(breaks) < len(whole.breaks) else whole


def signs_from(sizes: Sequence[Exact], balances: Balances, newest_first: bool = False) -> list[int]:
    """The sign that each step gives an unsigned amount, or 0 where it gives none. Empty if few steps fit at all."""
    steps = [None if a is None or b is None else b - a for a, b in pairwise(balances)]
    forwards, backwards = [None, *steps], [*(step and -step for step in steps), None]
    fits = [
        [1 if step == size else -1 if step == -size else 0 for size, step in zip(sizes, each, strict=True)]
        for each in ((backwards, forwards) if newest_first else (forwards, backwards))
    ]
    best = min(fits, key=lambda signs: signs.count(0))
    return best if len(best) > 1 and 4 * (best.count(0) - 1) <= len(steps) else []


def _agrees_in_any_order(amounts: Sequence[Exact], balances: Balances, sign: int) -> bool:
    """In any order of rows, each but the first starts from a balance on which another ended."""
    rows = [(amount, after) for amount, after in zip(amounts, balances, strict=True) if amount and after is not None]
    unlinked = Counter(after - sign * amount for amount, after in rows) - Counter(after for _, after in rows)
    return len(rows) == len(amounts) - amounts.count(0) > 2 and unlinked.total() == 1


def report_running(remarks: Remarks, file: str, found: BalanceSteps, rows: Sequence[int]) -> None:
    if found.is_whole:
        remarks.check(
            "running_balance", file, True, f"Each of the {counted(found.steps, 'step')} in the balance agrees."
        )
    elif found.breaks:
        message = (
            f"In {file}, the balance on row {rows[found.breaks[0]]} does not follow from the amounts "
            f"({len(found.breaks):,} of {counted(found.steps, 'step')}). A row may be missing or misread."
        )
        remarks.check("running_balance", file, False, message, [_unchecked(file)])


class Closing(NamedTuple):
    """One statement's two balances, and the sum of the lines between them."""

    opening: Exact
    moved: Exact
    closing: Exact
    row: int  # of the closing balance

    @property
    def agrees(self) -> bool:
        return self.opening + self.moved == self.closing


def report_closing(remarks: Remarks, file: str, statements: Sequence[Closing]) -> None:
    if not statements:
        return
    first = next((each for each in statements if not each.agrees), statements[-1])
    sums = (
        f"{_written(first.opening)} and lines of {_written(first.moved)} make {_written(first.opening + first.moved)}"
    )
    if first.agrees:
        every = f"All {len(statements):,} statements add up. In the last, an" if len(statements) > 1 else "An"
        remarks.check("closing_balance", file, True, f"{every} opening balance of {sums}, the closing balance.")
    else:
        message = (
            f"In {file}, an opening balance of {sums}, but the closing balance on row {first.row} is "
            f"{_written(first.closing)}. A line may be missing."
        )
        remarks.check("closing_balance", file, False, message, [_unchecked(file)])


def _unchecked(file: str) -> Fix:
    return file_fix(file, "Use the lines, and ignore the balances", check_balances=False)


def _written(amount: Exact) -> str:
    return money(rounded(Fraction(amount, MILLI), 3))
