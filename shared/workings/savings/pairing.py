"""Finds transfers that no file marks as such: the same amount leaving one account and reaching another."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from workings.core.exact import Exact
from workings.savings.interpret.placing import is_starting_balance
from workings.savings.ledger import Line, Reading

MOST_DAYS_APART = 5
_NEVER_A_TRANSFER = re.compile(r"\b(salary|payroll|paycheck|wages|gehalt|salaire|salaris|refund)\b", re.IGNORECASE)
TRANSFER_WORD = re.compile(r"transfer|xfer|autopay|payment|saving|checking|card|umbuchung|virement", re.IGNORECASE)
_GROUPS_TRIED = 10  # keeps the search linear

Fits = Callable[[Line, Line], bool]
Waiting = dict[object, list[int]]  # the arrivals of one amount on one day, in groups that would fit alike


class Pair(NamedTuple):
    out: Line
    arrival: Line


def pair_transfers(lines: list[Line], readings: Sequence[Reading]) -> list[Pair]:
    """Marks both legs of each pair in place: marked transfers first, then the nearest in time. Gives the guesses."""
    if all(reading.marks_transfers for reading in readings) or len({line.account for line in lines}) < 2:
        return []
    may_pair = _in_two_accounts(readings)

    def marked(out: Line, arrival: Line) -> bool:
        return (_is_marked(out) and _may_be_transfer(arrival, out)) or (
            _is_marked(arrival) and _may_be_transfer(out, arrival)
        )

    def unmarked(out: Line, arrival: Line) -> bool:
        return _may_be_transfer(out, arrival) and _may_be_transfer(arrival, out) and may_pair(out, arrival)

    if any(map(_is_marked, lines)):
        _pair(lines, marked)
    return [pair for pair in _pair(lines, unmarked) if None in (pair.out.rule_index, pair.arrival.rule_index)]


def _in_two_accounts(readings: Sequence[Reading]) -> Fits:
    """Unnamed files that cover different dates may well be one account, so there a payee must speak of a transfer."""
    spans = {each.unnamed_account: (each.summary["first_date"], each.summary["last_date"]) for each in readings}

    def fits(out: Line, arrival: Line) -> bool:
        if out.account not in spans or arrival.account not in spans:
            return True
        (start, end), (other_start, other_end) = spans[out.account], spans[arrival.account]
        return bool((start <= other_end and other_start <= end) or TRANSFER_WORD.search(f"{out.payee} {arrival.payee}"))

    return fits


def _is_marked(line: Line) -> bool:
    return (line.treat_as or (line.category and line.category.kind)) == "transfer"


def _may_be_transfer(line: Line, other: Line) -> bool:
    """Whether nothing says that it is something else. A transfer in or out of the budget may have any category."""
    if line.treat_as:  # it stays as its rule says, but its other leg is no income
        return line.treat_as in ("transfer", "saving")
    if line.category and line.category.kind == "income":
        return False
    if line.category and line.category.kind == "spending":
        return (line.account.role == "budget") != (other.account.role == "budget")
    return not _NEVER_A_TRANSFER.search(line.payee)


def _pair(lines: list[Line], fits: Fits) -> list[Pair]:
    amounts = {line.amount for line in lines}
    free = [i for i, x in enumerate(lines) if x.amount and -x.amount in amounts and not x.transfer]
    free = [index for index in free if not is_starting_balance(lines[index])]
    pairs = []
    arrivals: dict[tuple[Exact, int], Waiting] = defaultdict(dict)
    for index in free:
        if (line := lines[index]).amount > 0:
            kind = line.treat_as or (line.category and line.category.kind)
            alike = (line.account, kind, bool(_NEVER_A_TRANSFER.search(line.payee)))
            arrivals[line.amount, line.day.toordinal()].setdefault(alike, []).append(index)
    amounts = {amount for amount, _ in arrivals}
    outs = [index for index in free if -lines[index].amount in amounts]
    for gap in sorted(range(MOST_DAYS_APART, -MOST_DAYS_APART - 1, -1), key=abs):
        for index in outs:
            out = lines[index]
            waiting = None if out.transfer else arrivals.get((-out.amount, out.day.toordinal() + gap))
            if waiting and (other := _take_match(out, waiting, lines, fits)) is not None:
                lines[index] = out._replace(transfer=lines[other].account, is_paired=True)
                lines[other] = lines[other]._replace(transfer=out.account, is_paired=True)
                pairs.append(Pair(lines[index], lines[other]))
    return pairs


def _take_match(out: Line, waiting: Waiting, lines: list[Line], fits: Fits) -> int | None:
    for alike, indexes in islice(waiting.items(), _GROUPS_TRIED):
        arrival = lines[indexes[-1]]
        if arrival.account is not out.account and fits(out, arrival):
            if len(indexes) == 1:
                del waiting[alike]
            return indexes.pop()
    return None
