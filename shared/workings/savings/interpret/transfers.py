"""Pairs the transfers that no file marks as such: the same amount leaving one account and reaching another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from workings.core.exact import MILLI, Exact
from workings.core.grouping import by_key
from workings.files.currencies import are_mixed
from workings.savings.interpret.habits import Habits, is_series, is_steady
from workings.savings.interpret.judgement import Judgement, judge, true_of
from workings.savings.interpret.placing import is_starting_balance
from workings.savings.ledger import Account, Line

GAPS = sorted(range(5, -6, -1), key=abs)  # days from leaving to arriving, nearest first: a weekend and a holiday
SLOW_GAPS = range(6, 21)  # a cheque, or a card that books its payments late
_PURCHASES_TO_A_PAIR = 4  # among so many payments to a payee, one may meet an equal amount by chance
_ACCOUNTS_TRIED = 10  # keeps the search linear
_MOVING = frozenset(["transfer", "own_account", "saving", "card_bill", "card_paid", "payment", "wallet"])


class Pair(NamedTuple):
    out: Line
    arrival: Line


def pair_transfers(lines: Sequence[Line], habits: Habits) -> Iterator[Judgement]:
    """Mark both legs of each pair in place. The pairs between two payees are judged together, as a series."""
    found = _equal_amounts(lines)
    series = by_key((tuple((x.account, x.who.contains, is_marked(x)) for x in pair), pair) for pair in found)
    spenders = {account for account, own in habits.by_account.items() if series and _is_spent_from(own)}
    for pairs in series.values():
        legs = [line for pair in pairs for line in pair]
        if judgement := judge("pairs", _facts(pairs, habits, spenders), legs):
            for out, arrival in pairs if judgement.decision.choice else ():
                out.transfer, arrival.transfer = arrival.account, out.account
                out.is_paired = arrival.is_paired = True
            yield judgement


def _is_spent_from(lines: list[Line]) -> bool:
    """Return false for an account that is paid into more often than it pays, as one for savings is."""
    return sum(line.amount < 0 and not is_worded(line) for line in lines) > sum(line.amount > 0 for line in lines) // 2


def _facts(pairs: list[Pair], habits: Habits, spenders: set[Account]) -> set[str]:
    (out, arrival), outs = pairs[0], [pair.out for pair in pairs]
    sender, receiver = (set(habits.wordings.names(line)) for line in pairs[0])
    payments = habits.outs.get(out.who.contains, ())
    is_slow = (arrival.day - out.day).days not in GAPS and not pairs[1:]
    is_one_of_many = not is_worded(out) and (is_slow or len(payments) >= _PURCHASES_TO_A_PAIR * len(pairs))
    facts = true_of(
        varied=len({line.amount for line in outs}) > 1 and not is_steady(outs),  # so they cannot meet by chance
        whole=not out.amount % MILLI,
        series=is_series(outs),
        same_name=sender & receiver,
        leaves_budget=out.account.role != arrival.account.role,
        into_savings=arrival.account not in spenders,
        largest_bill=out.amount == habits.largest_bill,
        one_of_many=is_one_of_many,
        purchase=is_one_of_many or out.tags & {"trade", "by_card"},
    )
    for leg, line, names in (("out", out, sender), ("in", arrival, receiver)):
        is_filed = line.category and line.category.kind == "spending" and not is_worded(line)
        own = line.tags | true_of(marked=is_marked(line), worded=is_worded(line), named=names, filed_spending=is_filed)
        facts |= own | {f"{leg}_{fact}" for fact in own}
    return facts


def _equal_amounts(lines: Sequence[Line]) -> Iterator[Pair]:
    """Yield the quick pairs before the slow, and of each those with the best wording first."""
    amounts = {line.amount for line in lines}
    free = [line for line in lines if line.amount and -line.amount in amounts and may_be_transfer(line)]
    for gaps, arrival_worded, out_worded in product((GAPS, SLOW_GAPS), (True, False), (True, False)):
        outs = [line for line in free if line.amount < 0 and is_worded(line) == out_worded]
        arrivals = [line for line in free if line.amount > 0 and is_worded(line) == arrival_worded]
        is_by_chance = gaps is SLOW_GAPS and not arrival_worded  # unless the amount has cents
        pairs = list(_nearest([x for x in outs if x.amount % MILLI] if is_by_chance else outs, arrivals, gaps))
        taken = {line for pair in pairs for line in pair}
        free = [line for line in free if line not in taken]
        yield from pairs


def is_marked(line: Line) -> bool:
    return (line.treat_as or (line.category and line.category.kind)) in ("transfer", "saving")


def is_worded(line: Line) -> bool:
    return is_marked(line) or not line.tags.isdisjoint(_MOVING)


def may_be_transfer(line: Line) -> bool:
    """Return true if nothing says that a line is something else. One that was left out may still have another leg."""
    if line.transfer or is_starting_balance(line):
        return False
    if line.treat_as:
        return is_marked(line) or (line.treat_as == "excluded" and line.rule_index is not None)
    if line.category and line.category.kind == "income":
        return False
    return line.amount < 0 or not (line.is_reversal or line.tags & {"pay", "refund"})


def _nearest(outs: list[Line], arrivals: list[Line], gaps: Sequence[int]) -> Iterator[Pair]:
    """Yield pairs, the nearest in time first."""
    waiting: dict[tuple[Exact, int], dict[tuple[Account, str], list[Line]]] = defaultdict(dict)
    for line in reversed(arrivals):
        waiting[line.amount, line.day.toordinal()].setdefault((line.account, line.currency), []).append(line)
    amounts = {line.amount for line in arrivals}
    outs = [out for out in outs if -out.amount in amounts]
    for gap in gaps:
        unpaired = []
        for out in outs:
            if arrival := _take(waiting.get((-out.amount, out.day.toordinal() + gap), {}), out):
                yield Pair(out, arrival)
            else:
                unpaired.append(out)
        outs = unpaired


def _take(waiting: dict[tuple[Account, str], list[Line]], out: Line) -> Line | None:
    for account, currency in islice(waiting, _ACCOUNTS_TRIED):
        if account is not out.account and (currency == out.currency or not are_mixed({currency, out.currency} - {""})):
            lines = waiting[account, currency]
            if len(lines) == 1:
                del waiting[account, currency]
            return lines.pop()
    return None
