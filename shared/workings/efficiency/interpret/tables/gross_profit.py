"""Confirms the rows for revenue and cogs against gross profit, and prefers the pair that gives it."""

from collections.abc import Collection, Iterator
from itertools import product

from workings.efficiency.interpret.tables.choice import Choice, Indexes, deductions_after, own_parts
from workings.efficiency.interpret.tables.rows import SortedRows
from workings.efficiency.readers.rounding import adds_up
from workings.efficiency.readers.tables.labels import PARTS_TIER

_MOST_CANDIDATES = 12
_REACH = 30  # rows above a gross profit that is no total of those just above it


def confirmed(rows: SortedRows, choices: dict[str, Choice], named: Collection[str]) -> dict[str, Choice]:
    """Return the choices, with gross profit among them only where it can be trusted to be an amount."""
    choices = dict(choices)
    stated = choices.get("gross_profit")
    profits = [option[0] for option in stated.options] if stated else _unlabelled(rows, choices)
    for profit in profits[:3] if rows.uses_amounts else ():
        sales, costs = (_candidates(rows, item, choices, profit, item in named) for item in ("revenue", "cogs"))
        if pair := _pair_that_gives(rows, profit, list(product(sales, costs))):
            for item, found in zip(("revenue", "cogs"), pair, strict=True):
                choices[item] = Choice([found], choices[item].tier if item in choices else PARTS_TIER, True)
            return choices | {"gross_profit": Choice([(profit,)], stated.tier if stated else PARTS_TIER)}
    if stated and stated.tier > 0:  # a gross margin may be a percentage
        del choices["gross_profit"]
    return choices


def outcomes(rows: SortedRows, sales: Indexes, costs: Indexes, profit: Indexes) -> list[bool | None]:
    """Return for each column whether revenue less cogs is gross profit."""
    sums = (rows.amounts.rough_sum(*each) for each in (("revenue", sales), ("cogs", costs), ("gross_profit", profit)))
    roundings = [0] * (len(sales) + len(costs) - 2)
    return [
        None if revenue is None or cogs is None or stated is None else adds_up(stated, [revenue, -cogs, *roundings])
        for revenue, cogs, stated in zip(*sums, strict=True)
    ]


def _pair_that_gives(
    rows: SortedRows, profit: int, pairs: list[tuple[Indexes, Indexes]]
) -> tuple[Indexes, Indexes] | None:
    """Return the first pair that does in every column, or else in most, since a figure may be mistyped."""
    mostly = None
    for sales, costs in pairs:
        found = outcomes(rows, sales, costs, (profit,)) if set(sales).isdisjoint(costs) else []
        if True in found and False not in found:
            return sales, costs
        if not mostly and found.count(True) >= max(1, found.count(False)):
            mostly = sales, costs
    return mostly


def _unlabelled(rows: SortedRows, choices: dict[str, Choice]) -> list[int]:
    """Return a row with no label that closes just the revenue and its costs."""
    if "revenue" not in choices or "cogs" not in choices:
        return []
    closed = {*choices["revenue"].options[0], *choices["cogs"].options[0]}
    total = rows.totals.parent.get(min(closed))
    is_it = (
        total is not None and not rows.labels[total].text and {row for row, _ in rows.totals.addends[total]} == closed
    )
    return [total] if total is not None and is_it else []


def _candidates(rows: SortedRows, item: str, choices: dict[str, Choice], profit: int, is_named: bool) -> list[Indexes]:
    """Return the rows to try, best first. The caller's choice is never overruled."""
    if is_named:
        return list(choices[item].options) if item in choices else []
    return list(dict.fromkeys(filter(None, _each_candidate(rows, item, choices, profit))))[:_MOST_CANDIDATES]


def _each_candidate(rows: SortedRows, item: str, choices: dict[str, Choice], profit: int) -> Iterator[Indexes]:
    chosen = choices[item].options if item in choices else []
    yield from chosen
    yield from ((index,) for index in rows.best_first(item)[:4])
    parts = own_parts(rows, item)
    yield tuple(parts)
    yield tuple(rows.outermost(sorted({*parts, *(index for option in chosen for index in option)})))
    yield from ((*option, *deductions_after(rows, option[-1])) for option in chosen[:1])
    yield tuple(rows.outermost(rows.sections.get(item, [])))
    yield from _above(rows, item, choices, profit)
    yield from ((index,) for index in rows.likes.get(item, ())[:3])


def _above(rows: SortedRows, item: str, choices: dict[str, Choice], profit: int) -> Iterator[Indexes]:
    """Yield the rows above gross profit, whatever they are called: revenue comes first, and then its costs."""
    near = (
        row for row in range(profit)[-_REACH:] if any(rows.amounts.rough(row)) and not rows.labels[row].is_statistic
    )
    above = [row for row, _ in rows.totals.addends.get(profit, ())] or rows.outermost(list(near))
    is_cost = [
        rows.item_of(row) in ("cogs", "purchases", "opening_inventory")
        or "cogs" in rows.labels[row].like
        or row in rows.sections.get("cogs", ())
        for row in above
    ]
    is_sale = [
        rows.item_of(row) == "revenue" or "revenue" in rows.labels[row].like or rows.labels[row].is_deduction
        for row in above
    ]
    if True in is_cost:
        split = is_cost.index(True)
        yield tuple(above[:split] if item == "revenue" else above[split:])
    if above and is_sale[0] and False in is_sale:
        split = is_sale.index(False)
        yield tuple(above[:split] if item == "revenue" else above[split:])
