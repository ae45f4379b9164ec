"""Finds the lines that two downloads of an account have in common."""

from collections.abc import Hashable, Sequence
from datetime import timedelta
from typing import NamedTuple

from workings.core.grouping import by_key
from workings.savings.ledger import Line, between, total

POSTING_DELAY = timedelta(4)  # one format may date a line when it was made, and another when it was booked
REDATING = timedelta(10)  # how far a bank may move a line and keep its id
_ROW_NUMBER_DIGITS = 3  # a shorter number is a line's place in its file, and no id


class Match(NamedTuple):
    """The same money in each of two downloads. It is one line in each, unless a batch is broken down in one."""

    old: Sequence[Line]
    new: Sequence[Line]


def matches(old: list[Line], new: list[Line], *, may_be_delayed: bool) -> list[Match]:
    """Match lines by the bank's id, then by day and amount. Each is matched once, so that true repeats stay."""
    old = between(old, new[0].day - REDATING, new[-1].day + REDATING)
    found = _by_id(old, new) if old else []
    taken = {line for match in found for side in match for line in side}
    old, new = ([line for line in lines if line not in taken] for lines in (old, new if old else ()))
    same_day = _by_amount(old, new, timedelta(0))
    delayed = _by_amount(old, new, POSTING_DELAY) if may_be_delayed and len(same_day) < len(new) else []
    # Fares and the like also match a few days apart by chance, so a delay must explain more than the same days do.
    return found + (delayed if len(amounts_in(delayed)) > len(amounts_in(same_day)) else same_day)


def amounts_in(found: Sequence[Match]) -> set[Hashable]:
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
