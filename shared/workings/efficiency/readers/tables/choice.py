"""Chooses the rows that give each item, by their labels and by the statement's own arithmetic."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workings.efficiency.items import BALANCES, STATEMENT_ITEMS
from workings.efficiency.readers.rounding import adds_up
from workings.efficiency.readers.tables.row_labels import spaced
from workings.efficiency.readers.tables.rows import CURRENT_ITEMS, StatementRows

Rows = tuple[int, ...]  # by index; they are added

PARTS_RANK = (40, 0)  # after every label
_MOST_TIED = 20


class Choice(NamedTuple):
    options: Sequence[Rows]  # more than one only where they fit equally
    rank: tuple[int, int]  # lower is better
    is_confirmed: bool = False  # by gross profit, or by the caller


def choose(rows: StatementRows) -> dict[str, Choice]:
    items = ["operating_cash_flow"] if rows.is_cash_flow_statement else dict.fromkeys([*rows.wholes, *rows.parts])
    choices = {item: choice for item in items if (choice := _choice(rows, item))}
    if "revenue" not in choices and not choices.keys().isdisjoint(BALANCES):
        choices.pop("net_income", None)  # within equity it is the year's so far
    return choices


def _choice(rows: StatementRows, item: str) -> Choice | None:
    wholes = _eligible(rows, item)
    parts = own_parts(rows, item)
    if not wholes:
        return _from_parts(rows, item, parts, PARTS_RANK) if parts else None
    rank = min(wholes.values())
    best = [index for index, each in wholes.items() if each == rank][:_MOST_TIED]
    if len(parts) > 1 and all(index in parts for index in best):
        return _from_parts(rows, item, parts, rank)
    if rows.amounts.quickbooks and spaced(rows.label(best[0])).startswith("total"):
        best = best[-1:]  # its totals nest, and the last of one name includes the others
    best = rows.outermost(list(dict.fromkeys(_widest(rows, item, index) for index in best)))
    if STATEMENT_ITEMS[item].incidental:
        best = best[:1]
    if len(best) > 1:
        return Choice([(index,) for index in best], rank)
    return Choice([_net(rows, item, _with_siblings(rows, best[0], parts))], rank)


def _eligible(rows: StatementRows, item: str) -> dict[int, tuple[int, int]]:
    """A row of zeros gives way to one with amounts, and a long-term balance to one within the current total."""
    wholes = rows.wholes.get(item, {})
    if len(wholes) < 2 or not rows.uses_amounts:
        return wholes
    kept = [index for index in wholes if not _is_all_zeros(rows.amounts.rough(index))] or list(wholes)
    if item in CURRENT_ITEMS:
        kept = [index for index in kept if _is_within(rows, index, ("current_assets", "current_liabilities"))] or kept
    return {index: wholes[index] for index in kept}


def _is_all_zeros(values: Sequence[float | None]) -> bool:
    return 0 in values and not any(values)


def _is_within(rows: StatementRows, index: int, items: Sequence[str]) -> bool:
    return any(rows.item_of(total) in items for total in rows.totals.ancestors(index))


def own_parts(rows: StatementRows, item: str) -> list[int]:
    """`Product sales` under a heading for costs is no revenue, and `Raw materials` among expenses is no stock."""
    if not (parts := rows.parts.get(item)):
        return []
    others = [name for name in ("cogs", "operating_expenses") if name != item and item != "cogs"]
    elsewhere = {index for name in others for index in rows.sections.get(name, ())}
    parts = [index for index in parts if index not in elsewhere and not _is_within(rows, index, others)]
    if item == "inventory" and rows.wholes.keys().isdisjoint(BALANCES):
        parts = [index for index in parts if "inventor" in spaced(rows.label(index))]
    return rows.outermost(parts)[:_MOST_TIED]


def _from_parts(rows: StatementRows, item: str, parts: list[int], rank: tuple[int, int]) -> Choice:
    parts = rows.outermost(list(dict.fromkeys(_widest(rows, item, index) for index in parts)))
    total = rows.totals.parent.get(parts[0])
    if total is not None and list(rows.totals.addends[total]) == [(index, 1) for index in parts]:
        return Choice([(total,)], rank)
    for index in parts if len(parts) > 2 else ():
        if is_sum(rows, item, (index,), tuple(other for other in parts if other != index)):
            return Choice([(index,)], rank)
    return Choice([_net(rows, item, tuple(parts))], rank)


def is_sum(rows: StatementRows, item: str, total: Rows, parts: Rows) -> bool:
    pairs = zip(rows.amounts.rough_sum(item, total), rows.amounts.rough_sum(item, parts), strict=True)
    outcomes = [adds_up(whole, [added, *[0] * (len(parts) - 1)]) for whole, added in pairs if whole and added]
    return bool(outcomes) and all(outcomes)


def _widest(rows: StatementRows, item: str, index: int) -> int:
    """The total that the row is a part of, or the row net of its deductions, as far up as that is still the item."""
    if STATEMENT_ITEMS[item].like or item == "net_fixed_assets":
        for total in rows.totals.ancestors(index):
            if not _is_same_item(rows, item, index, total):
                break
            index = total
    return index


def _is_same_item(rows: StatementRows, item: str, index: int, total: int) -> bool:
    meaning, terms = rows.meanings[total], dict(rows.totals.addends[total])
    is_unnamed = spaced(rows.label(total)) in ("", "total", "subtotal", "sub total", "net")
    is_named = rows.item_of(total) == item or item in meaning.like
    others = [other for other in terms if other != index]
    if (
        terms[index] < 0
        or not (is_unnamed or is_named)
        or any(rows.item_of(other) not in (None, item) for other in others)
    ):
        return False
    adds = {other: terms[other] * rows.amounts.size(index) * rows.amounts.size(other) > 0 for other in others}
    added = [rows.meanings[other] for other in others if adds[other]]
    taken = [rows.meanings[other] for other in others if not adds[other]]
    is_whole = (rows.item_of(total) == item and not meaning.part_of) or meaning.is_total
    if any(item in each.unlike for each in added) or not (is_whole or all(each.is_deduction for each in taken)):
        return False
    if item == "net_fixed_assets":
        return not added or (bool(taken) and all(each.is_deduction for each in taken))
    return item == "revenue" or all(item in each.like for each in added)


def _with_siblings(rows: StatementRows, index: int, parts: list[int]) -> Rows:
    """Parts that a wider total counts beside the row cannot be within it."""
    total = rows.totals.parent.get(index)
    signs = dict(rows.totals.addends[total]) if total is not None and parts else {}
    beside = [part for part in parts if part != index and part in signs and signs[part] == signs[index]]
    if beside and total is not None and False in rows.totals.outcomes(total, rows.totals.addends[total]):
        return (index,)
    return tuple(sorted([index, *beside]))


def _net(rows: StatementRows, item: str, chosen: Rows) -> Rows:
    """Less the deductions beneath it, if they say so or a wider total counts them. Depreciation may be of more rows."""
    if item not in ("revenue", "receivables", "inventory"):
        return chosen
    total = rows.totals.parent.get(chosen[-1])
    found = deductions_after(rows, chosen[-1])
    is_sure = all(
        rows.meanings[index].is_less or (total is not None and rows.totals.parent.get(index) == total)
        for index in found
    )
    return (*chosen, *found) if is_sure else chosen


def deductions_after(rows: StatementRows, index: int) -> Rows:
    """Unless the row is net of them already, as its label or the rows after them show."""
    found = tuple(_run_of_deductions(rows, index)) if rows.uses_amounts else ()
    if not found or "net" in spaced(rows.label(index)).split() or index in rows.totals.ancestors(found[0]):
        return ()
    after, item = found[-1] + 1, rows.item_of(index)
    is_listed_from_the_top = after < len(rows.meanings) and (
        "gross" in spaced(rows.label(after)).split() or (item == "inventory" and item in rows.meanings[after].like)
    )
    return () if is_listed_from_the_top else found


def _run_of_deductions(rows: StatementRows, index: int) -> Iterator[int]:
    for later in range(index + 1, min(index + 4, len(rows.meanings))):
        if not rows.meanings[later].is_deduction or rows.meanings[later].fit or not any(rows.amounts.rough(later)):
            return
        yield later
