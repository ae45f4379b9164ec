"""Finds transfers between currencies: money leaves in one, and about its worth arrives in another."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter

from workings.savings.interpret.rates import Rates
from workings.savings.interpret.transfers import GAPS, Pair, is_marked, may_be_transfer
from workings.savings.ledger import Line

# The share of what left that arrives. A bank's margin and fee take up to 8%, and a rate may move the other way.
_LEAST, _USUAL, _MOST = 0.92, 0.995, 1.03
_MOVED = frozenset(["transfer", "own_account", "saving", "card_bill", "card_paid"])
_FIRST = itemgetter(0)


def is_exchanged(line: Line) -> bool:
    return "exchange" in line.tags or line.bank_type.lower() == "exchange"


def is_moved(line: Line) -> bool:
    """Return true if a line is worded as money that was moved, and not as a payment for something."""
    return is_exchanged(line) or is_marked(line) or not (line.tags.isdisjoint(_MOVED) or "trade" in line.tags)


def find_exchanges(lines: Sequence[Line], *sources: Rates) -> list[Pair]:
    """Return the pairs that fit any source's rates, taking first the arrivals that are worded as transfers."""
    outs = [line for line in lines if line.amount < 0 and is_moved(line) and may_be_transfer(line)]
    arrivals = [x for x in lines if x.amount > 0 and "income" not in x.tags and may_be_transfer(x)] if outs else []
    found: list[Pair] = []
    for pool in (list(filter(is_moved, arrivals)), arrivals):
        for rates in sources:
            taken = {leg for pair in found for leg in pair}
            found += _nearest([x for x in outs if x not in taken], [x for x in pool if x not in taken], rates)
    return found


def _nearest(outs: list[Line], arrivals: list[Line], rates: Rates) -> Iterator[Pair]:
    """Yield pairs, the nearest in time first, and of those the nearest in worth."""
    waiting: dict[int, dict[str, list[tuple[float, Line]]]] = defaultdict(lambda: defaultdict(list))
    for worth, line in sorted(((rates.worth(line), line) for line in arrivals), key=_FIRST):
        waiting[line.day.toordinal()][line.currency].append((worth, line))
    left = {out: worth for out in outs if (worth := -rates.worth(out))}
    for gap in GAPS:
        for out, worth in list(left.items()):
            fits = [
                (abs(share - _USUAL), at, entries)
                for currency, entries in waiting.get(out.day.toordinal() + gap, {}).items()
                for above in [bisect_left(entries, _USUAL * worth, key=_FIRST)]
                for at in range(len(entries))[max(above - 1, 0) : above + 1]
                if currency != out.currency and _LEAST <= (share := entries[at][0] / worth) <= _MOST
            ]
            if fits:
                _, at, entries = min(fits, key=_FIRST)
                del left[out]
                yield Pair(out, entries.pop(at)[1])
