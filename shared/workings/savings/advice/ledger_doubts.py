"""Finds what a ledger says itself that may make its figures misleading."""

from collections import defaultdict
from collections.abc import Iterator

from workings.core.exact import Exact
from workings.savings.calculators._tally import Tally
from workings.savings.interpret.judgement import Judgement, judge
from workings.savings.interpret.placing import SPENDING
from workings.savings.ledger import Line, total

_NOT_REAL_MONEY = ("balance adjustment", "starting balance")
_SHARE_UNMATCHED = 5  # up to a fifth of the transfers may just be on their way at the window's ends


def ledger_doubts(tally: Tally) -> Iterator[Judgement]:
    """Yield judgements that change nothing, since the household's own categories stand until it says otherwise."""
    transfers = tally.placed("transfer")
    lone = _unmatched([line for line in transfers if not line.transfer or line.transfer.role == "budget"])
    found = {
        "uncategorized": tally.placed("uncategorized_in"),
        "income_reversed": [],
        "nets_positive": [],
        "adjustment": _adjustments(tally),
        "borrowed": [line for line in transfers if line.transfer and line.transfer.role == "debt"],
    }
    for (placement, category), lines in tally.by_category.items():
        if placement == "money_out" and category and category.kind == "income":
            found["income_reversed"] += lines
        elif placement == "refund" and total([*lines, *tally.by_category.get(("money_out", category), ())]) > 0:
            found["nets_positive"] += lines
    for fact, lines in found.items():
        if (lines := [line for line in lines if not line.treat_as]) and (doubt := judge("ledger", {fact}, lines)):
            yield doubt
    if lone and (doubt := judge("ledger", {"lone_in" if lone[0].amount > 0 else "lone_out"}, lone)):
        yield doubt


def _adjustments(tally: Tally) -> list[Line]:
    known = tally.ledger.names.categories.values()
    categories = {x for x in known if any(name in x.name.lower() for name in _NOT_REAL_MONEY)}
    rows = (row for row in tally.rows if row.placement in ("income", *SPENDING))
    found = (x for x in rows if _NOT_REAL_MONEY[0] in x.who.contains or x.lines[0].category in categories)
    return [line for row in found for line in row.lines]


def _unmatched(transfers: list[Line]) -> list[Line]:
    """Return the transfers that a source or a rule marks and that have no other leg, if they are more than a few."""
    waiting: dict[Exact, list[Line]] = defaultdict(list)
    for line in (x for x in transfers if not x.is_paired and (x.rule_index is not None or not x.treat_as)):
        if waiting[-line.amount]:
            waiting[-line.amount].pop()
        else:
            waiting[line.amount].append(line)
    lone = [line for group in waiting.values() for line in group]
    net = total(lone)
    moved = max(total(x for x in transfers if x.amount > 0), -total(x for x in transfers if x.amount < 0))
    return [line for line in lone if line.amount * net > 0] if _SHARE_UNMATCHED * max(net, -net) > moved else []
