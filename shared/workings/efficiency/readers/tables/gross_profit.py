"""Confirms the rows for revenue and cogs against gross profit, and prefers the pair that gives it."""

from collections.abc import Collection, Iterator
from itertools import product

from workings.efficiency.readers.rounding import adds_up
from workings.efficiency.readers.tables.choice import PARTS_RANK, Choice, Rows, deductions_after, own_parts
from workings.efficiency.readers.tables.rows import StatementRows

_MOST_CANDIDATES = 12


def confirmed(rows: StatementRows, choices: dict[str, Choice], named: Collection[str]) -> dict[str, Choice]:
    """`gross_profit` stays among the choices only where it can be trusted to be an amount."""
    choices = dict(choices)
    stated = choices.get("gross_profit")
    profits = [option[0] for option in stated.options] if stated else _unlabelled(rows, choices)
    for profit in profits[:3] if rows.uses_amounts else ():
        sales, costs = (_candidates(rows, item, choices, profit, item in named) for item in ("revenue", "cogs"))
        if pair := _pair_that_gives(rows, profit, list(product(sales, costs))):
            for item, found in zip(("revenue", "cogs"), pair, strict=True):
                choices[item] = Choice([found], choices[item].rank if item in choices else PARTS_RANK, True)
            return choices | {"gross_profit": Choice([(profit,)], stated.rank if stated else PARTS_RANK)}
    if stated and stated.rank[0] > 0:  # a gross margin may be a percentage
        del choices["gross_profit"]
    return choices


def outcomes(rows: StatementRows, sales: Rows, costs: Rows, profit: Rows) -> list[bool | None]:
    """For each column, whether revenue less cogs is gross profit."""
    sums = (rows.amounts.rough_sum(*each) for each in (("revenue", sales), ("cogs", costs), ("gross_profit", profit)))
    roundings = [0] * (len(sales) + len(costs) - 2)
    return [
        None if revenue is None or cogs is None or stated is None else adds_up(stated, [revenue, -cogs, *roundings])
        for revenue, cogs, stated in zip(*sums, strict=True)
    ]


def _pair_that_gives(rows: StatementRows, profit: int, pairs: list[tuple[Rows, Rows]]) -> tuple[Rows, Rows] | None:
    """The first that does in every column, or else in most: one mistyped figure does not make a row the wrong one."""
    mostly = None
    for sales, costs in pairs:
        found = outcomes(rows, sales, costs, (profit,)) if set(sales).isdisjoint(costs) else []
        if True in found and False not in found:
            return sales, costs
        if not mostly and found.count(True) >= max(1, found.count(False)):
            mostly = sales, costs
    return mostly


def _unlabelled(rows: StatementRows, choices: dict[str, Choice]) -> list[int]:
    """A row with no label that closes just the revenue and its costs."""
    if "revenue" not in choices or "cogs" not in choices:
        return []
    closed = {*choices["revenue"].options[0], *choices["cogs"].options[0]}
    total = rows.totals.parent.get(min(closed))
    is_it = total is not None and not rows.label(total) and {row for row, _ in rows.totals.addends[total]} == closed
    return [total] if total is not None and is_it else []


def _candidates(rows: StatementRows, item: str, choices: dict[str, Choice], profit: int, is_named: bool) -> list[Rows]:
    """The caller's choice is never overruled."""
    if is_named:
        return list(choices[item].options) if item in choices else []
    return list(dict.fromkeys(filter(None, _each_candidate(rows, item, choices, profit))))[:_MOST_CANDIDATES]


def _each_candidate(rows: StatementRows, item: str, choices: dict[str, Choice], profit: int) -> Iterator[Rows]:
    chosen = choices[item].options if item in choices else []
    yield from chosen
    wholes = sorted(rows.wholes.get(item, {}).items(), key=lambda pair: pair[1])[:4]
    yield from ((index,) for index, _ in wholes)
    parts = own_parts(rows, item)
    yield tuple(parts)
    yield tuple(rows.outermost(sorted({*parts, *(index for option in chosen for index in option)})))
    yield from ((*option, *deductions_after(rows, option[-1])) for option in chosen[:1])
    yield tuple(rows.outermost(rows.sections.get(item, [])))
    yield from _above(rows, item, choices, profit)
    yield from ((index,) for index in rows.likes.get(item, ())[:3])


def _above(rows: StatementRows, item: str, choices: dict[str, Choice], profit: int) -> Iterator[Rows]:
    """Whatever the rows above gross profit are called, revenue comes first among them and then its costs."""
    terms = [row for row, _ in rows.totals.addends.get(profit, ())]
    above = terms or rows.outermost(
        [
            row
            for row in range(max(0, profit - 30), profit)
            if any(rows.amounts.rough(row)) and not rows.meanings[row].is_statistic
        ]
    )
    is_cost = [
        rows.item_of(row) in ("cogs", "purchases", "opening_inventory")
        or "cogs" in rows.meanings[row].like
        or row in rows.sections.get("cogs", ())
        for row in above
    ]
    is_sale = [
        rows.item_of(row) == "revenue" or "revenue" in rows.meanings[row].like or rows.meanings[row].is_deduction
        for row in above
    ]
    if True in is_cost:
        split = is_cost.index(True)
        yield tuple(above[:split] if item == "revenue" else above[split:])
    if above and is_sale[0] and False in is_sale:
        split = is_sale.index(False)
        yield tuple(above[:split] if item == "revenue" else above[split:])
