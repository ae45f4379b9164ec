"""Pairs the transfers that no file marks as such: the same amount leaving one account and reaching another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workings.core.decision import Decision, Evidence
from workings.core.exact import Exact
from workings.files.currencies import are_mixed
from workings.savings.interpret.judgement import Judgement, Verdict, doubtful, likely
from workings.savings.interpret.payees import PayeeNames
from workings.savings.interpret.placing import is_starting_balance
from workings.savings.ledger import MILLI, Account, Line
from workings.savings.wording import Wordings

DAYS_APART = 5  # a weekend and a holiday
DAYS_APART_IF_WORDED = 20  # a cheque, or a card that books its payments late
_PURCHASES_TO_A_PAIR = 4  # among so many varied payments to a payee, one may meet an equal amount by chance
_ACCOUNTS_TRIED = 10  # keeps the search linear
_MOVING = frozenset(["transfer", "own_account", "saving", "card_bill", "card_paid", "payment", "wallet"])
_TO_A_CARD = frozenset(["card_paid", "card_bill"])


class Pair(NamedTuple):
    out: Line
    arrival: Line


class Transfers:
    def __init__(self, lines: Sequence[Line], payees: PayeeNames, wordings: Wordings) -> None:
        self._lines, self._payees, self._wordings = lines, payees, wordings
        self.sure: list[Pair] = []  # the pairs that leave no doubt
        self._spent_at: dict[str, set[Exact]] = {}

    def pair(self) -> list[Judgement]:
        """Mark both legs of each pair in place. The pairs between two payees are judged together, as a series."""
        series = defaultdict(list)
        for pair in self._equal_amounts():
            series[tuple((x.account, self._payees.of(x).contains, _is_marked(x)) for x in pair)].append(pair)
        if series:
            outs = self._payees.grouped(line for line in self._lines if line.amount < 0)
            self._spent_at = {key: {line.amount for line in lines} for key, lines in outs.items()}
        judgements = []
        for pairs in series.values():
            decision = self._decided(pairs)
            for out, arrival in pairs if decision and decision.choice else ():
                out.transfer, arrival.transfer = arrival.account, out.account
                out.is_paired = arrival.is_paired = True
            self.sure += pairs if decision and not decision.rivals else ()
            if decision and not decision.is_proven:
                legs = [line for pair in pairs for line in pair if not line.treat_as]
                judgements.append(Judgement("transfers_paired", legs, decision))
        return judgements

    def _equal_amounts(self) -> Iterator[Pair]:
        """Yield the pairs with the best wording first, and of those the nearest in time."""
        amounts = {line.amount for line in self._lines}
        free = [x for x in self._lines if x.amount and -x.amount in amounts and may_be_transfer(x)]
        for out_worded, arrival_worded in ((True, True), (False, True), (True, False), (False, False)):
            outs = [line for line in free if line.amount < 0 and is_worded(line) == out_worded]
            arrivals = [line for line in free if line.amount > 0 and is_worded(line) == arrival_worded]
            is_slow = out_worded and arrival_worded
            pairs = list(_nearest(outs, arrivals, DAYS_APART_IF_WORDED if is_slow else DAYS_APART))
            taken = {line for pair in pairs for line in pair}
            free = [line for line in free if line not in taken]
            yield from pairs
        yield from _slow_series(free, self._payees)

    def _decided(self, pairs: list[Pair]) -> Decision[Verdict] | None:
        """Return whether a series is of transfers, or None if its amounts met by chance."""
        (out, arrival), reason = pairs[0], "the same amount left one account and reached another"
        sender, receiver = (set(self._wordings.names(line)) for line in pairs[0])
        is_in_budget = out.account.role == arrival.account.role == "budget"
        if _is_marked(out) and _is_marked(arrival):
            return likely("transfer", None, reason, Evidence.FORMAT)
        is_purchase = bool(out.tags & {"trade", "by_card"}) or self._is_one_of_many(pairs)
        is_varied = len({pair.out.amount for pair in pairs}) > 1 and not self._is_one_of_many(pairs)
        if is_varied or sender & receiver or (not is_in_budget and not self._is_one_of_many(pairs)):
            return likely("transfer", None, reason, Evidence.PATTERN)
        if is_purchase and not out.tags & {"card_bill", "wallet"} and not arrival.tags & {"card_paid", "wallet"}:
            return None
        is_plain = is_worded(arrival) and (not receiver or (is_worded(out) and not sender))
        if is_plain or _is_marked(out) or _is_marked(arrival) or _TO_A_CARD & (out.tags | arrival.tags):
            return likely("transfer", None, reason, Evidence.PATTERN)
        if any(line.category and line.category.kind == "spending" and not is_worded(line) for line in pairs[0]):
            return None
        if is_worded(out) or is_worded(arrival) or out.amount % MILLI:
            return doubtful("transfer", None, reason)
        return doubtful(None, "transfer", "nothing but an equal amount in another account suggests a transfer")

    def _is_one_of_many(self, pairs: list[Pair]) -> bool:
        out = pairs[0].out
        amounts = self._spent_at[self._payees.of(out).contains]
        return not is_worded(out) and len(amounts) >= _PURCHASES_TO_A_PAIR * len(pairs)


def _is_marked(line: Line) -> bool:
    return (line.treat_as or (line.category and line.category.kind)) in ("transfer", "saving")


def is_worded(line: Line) -> bool:
    return _is_marked(line) or not line.tags.isdisjoint(_MOVING)


def may_be_transfer(line: Line) -> bool:
    """Return true if nothing says that a line is something else. One that was left out may still have another leg."""
    if line.transfer or is_starting_balance(line):
        return False
    if line.treat_as:
        return _is_marked(line) or (line.treat_as == "excluded" and line.rule_index is not None and is_worded(line))
    if line.category and line.category.kind == "income":
        return False
    return line.amount < 0 or not (line.is_reversal or line.tags & {"pay", "refund"})


def _nearest(outs: list[Line], arrivals: list[Line], most_days: int) -> Iterator[Pair]:
    waiting: dict[tuple[Exact, int], dict[tuple[Account, str], list[Line]]] = defaultdict(dict)
    for line in reversed(arrivals):
        waiting[line.amount, line.day.toordinal()].setdefault((line.account, line.currency), []).append(line)
    amounts = {line.amount for line in arrivals}
    left = [(out, -out.amount, out.day.toordinal()) for out in outs if -out.amount in amounts]
    for gap in sorted(range(most_days, -DAYS_APART - 1, -1), key=abs):
        unpaired = []
        for entry in left if waiting else ():
            out, amount, day = entry
            if (here := waiting.get((amount, day + gap))) and (arrival := _take(here, out)):
                yield Pair(out, arrival)
                if not here:
                    del waiting[amount, day + gap]
            else:
                unpaired.append(entry)
        left = unpaired


def _take(waiting: dict[tuple[Account, str], list[Line]], out: Line) -> Line | None:
    for (account, currency), _ in zip(waiting, range(_ACCOUNTS_TRIED), strict=False):
        if account is not out.account and (currency == out.currency or not _differ(currency, out.currency)):
            lines = waiting[account, currency]
            if len(lines) == 1:
                del waiting[account, currency]
            return lines.pop()
    return None


def _differ(currency: str, other: str) -> bool:
    return bool(currency and other) and are_mixed([currency, other])


def _slow_series(free: list[Line], payees: PayeeNames) -> list[Pair]:
    """Return the slow pairs that have little or no wording, where their amounts vary and so cannot meet by chance."""
    pairs = list(_nearest([x for x in free if x.amount < 0], [x for x in free if x.amount > 0], DAYS_APART_IF_WORDED))
    keys = [tuple(payees.of(line).contains for line in pair) for pair in pairs]
    amounts = Counter(key for key, _ in {(key, pair.out.amount) for key, pair in zip(keys, pairs, strict=True)})
    counts = Counter(keys)
    return [
        pair
        for key, pair in zip(keys, pairs, strict=True)
        if amounts[key] > 1 or (counts[key] > 1 and is_worded(pair.arrival))
    ]
