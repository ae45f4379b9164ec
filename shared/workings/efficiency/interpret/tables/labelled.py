"""Finds the rows that each item's labels name.

They are widened to their total, less their deductions. A trial balance has no totals, so its accounts are added up.
"""

from itertools import takewhile

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.efficiency.interpret.tables.references import Choice, described, row_fix
from workings.efficiency.interpret.tables.rows import CURRENT_ITEMS, SortedRows
from workings.efficiency.items import AT_A_DATE, MAIN_ITEMS
from workings.efficiency.readers.tables.amounts import Indexes
from workings.efficiency.readers.tables.labels import GROSS_TIER, PARTS_TIER, guessable_items, tagged
from workings.efficiency.sentences import figure_warning

_COSTS = ("cogs", "operating_expenses")
_OUTSIDE: dict[str, tuple[str, ...]] = {  # the totals in which no part of the item stands; for others, the costs
    **dict.fromkeys(("cogs", "pay", "depreciation"), ()),
    "cash": (*_COSTS, "revenue", "net_income", "current_liabilities", "total_liabilities"),
    "debt": (*_COSTS, "current_assets", "total_assets"),
}
_MOST_TIED = 20
_MOST_DEDUCTIONS = 3  # beneath one row
_BY_LABEL = ("receivables", "inventory", "payables", "cash", "debt", "cogs", "pay", "depreciation")


def labelled_choices(rows: SortedRows) -> dict[str, Choice]:
    items = ["operating_cash_flow"] if rows.is_cash_flow_statement else dict.fromkeys([*rows.wholes, *rows.parts])
    choices = {item: choice for item in items if (choice := _choice(rows, item))}
    if "revenue" not in choices and not choices.keys().isdisjoint(MAIN_ITEMS & AT_A_DATE):
        choices.pop("net_income", None)  # within equity it is the year's so far
    if "operating_income" in choices and "operating_expenses" in choices:
        choices = {item: it for item, it in choices.items() if (item, it.tier) != ("operating_expenses", GROSS_TIER)}
    for total in rows.totals.ancestors(choices["equity"].options[0][0]) if "equity" in choices else ():
        if rows.item_of(total) == "equity":
            choices["total_equity"] = Choice([(total,)], 0)
    return choices


def _choice(rows: SortedRows, item: str) -> Choice | None:
    best, parts = _best_labelled(rows, item), own_parts(rows, item)
    tier = rows.fits[best[0]].tier if best else PARTS_TIER
    if item == "debt" and tier == 0:  # `Total debt` has all the parts, wherever a vendor lists them
        parts = []
    if not best or (len(parts) > 1 and set(best) <= set(parts)):
        return Choice([_from_parts(rows, item, parts)], tier) if parts else None
    best = rows.outermost([_widest(rows, item, index) for index in best])
    if len(best) > 1 and item in MAIN_ITEMS | {"gross_profit"}:
        return Choice([(index,) for index in best], tier)
    if item == "current_assets":  # Xero puts the bank beside them
        parts = [*rows.wholes.get("cash", ()), *own_parts(rows, "cash")]
    return Choice([_net(rows, item, _with_siblings(rows, best[0], [] if item == "debt" else parts))], tier)


def _best_labelled(rows: SortedRows, item: str) -> list[int]:
    """Return the rows with the best label, of those that the amounts speak for most."""
    wholes = rows.best_first(item)
    if len(wholes) > 1 and rows.uses_amounts:
        decision = Decision(Candidate(index, _clues(rows, item, index)) for index in wholes)
        wholes = [each.value for each in (decision.chosen, *decision.rivals)]
    return [index for index in wholes if rows.fits[index] == rows.fits[wholes[0]]][:_MOST_TIED]


def _clues(rows: SortedRows, item: str, index: int) -> list[Clue]:
    """Return clues against a row of zeros, and against a balance outside the current total, which is long-term."""
    values = rows.amounts.rough(index)
    is_current = item not in CURRENT_ITEMS or rows.is_within(index, ("current_assets", "current_liabilities"))
    is_filled = any(values) or 0 not in values
    return [Clue(Evidence.ARITHMETIC, supports=is_filled), Clue(Evidence.PATTERN, supports=is_current)]


def own_parts(rows: SortedRows, item: str) -> list[int]:
    """Return the item's parts. `Product sales` among costs is no revenue, and `Raw materials` there is no stock."""
    outside = _OUTSIDE.get(item, _COSTS)
    elsewhere = {index for name in outside for index in rows.sections.get(name, ())}
    parts = [at for at in rows.parts.get(item, ()) if at not in elsewhere and not rows.is_within(at, outside)]
    if item in ("pay", "depreciation"):
        parts = [index for index in parts if rows.is_within(index, (*_COSTS, "operating_income"))]
    if item == "inventory" and rows.wholes.keys().isdisjoint(AT_A_DATE):
        parts = [index for index in parts if rows.labels[index].says("stock")]
    return rows.outermost(parts)[:_MOST_TIED]


def _from_parts(rows: SortedRows, item: str, parts: list[int]) -> Indexes:
    parts = rows.outermost([_widest(rows, item, index) for index in parts])
    total = rows.totals.parent.get(parts[0])
    if total is not None and list(rows.totals.addends[total]) == [(index, 1) for index in parts]:
        return (total,)
    return _net(rows, item, tuple(parts))


def _widest(rows: SortedRows, item: str, index: int) -> int:
    """Return the total that the row is a part of, or its net, as far up as that is still the item."""
    for total in rows.totals.ancestors(index) if item in (*guessable_items(), "net_fixed_assets", "equity") else ():
        if not _is_same_item(rows, item, index, total):
            break
        index = total
    return index


def _is_same_item(rows: SortedRows, item: str, index: int, total: int) -> bool:
    label, signs, size = rows.labels[total], dict(rows.totals.addends[total]), rows.amounts.size
    if item == "equity":  # an account may have the name, but the owners' share leaves minorities out
        is_wider = rows.labels[index].is_total or any(rows.labels[at].says("minority") for at in signs)
        return rows.item_of(total) == item and not is_wider
    is_unnamed = label.text in ("", "net") or label.says("bare_total")
    is_named = is_unnamed or rows.item_of(total) == item or item in label.like
    if signs.pop(index) < 0 or not is_named or any(rows.item_of(at) not in (None, item) for at in signs):
        return False
    added = [rows.labels[other] for other, sign in signs.items() if sign * size(index) * size(other) > 0]
    taken = [rows.labels[other] for other, sign in signs.items() if sign * size(index) * size(other) <= 0]
    is_whole = (rows.item_of(total) == item and not label.part_of) or label.is_total
    are_deductions = all(each.is_deduction for each in taken)
    if any(item in each.unlike for each in added) or not (is_whole or are_deductions):
        return False
    if item == "net_fixed_assets":
        return not added or (bool(taken) and are_deductions)
    return item == "revenue" or all(item in each.like for each in added)


def _with_siblings(rows: SortedRows, index: int, parts: list[int]) -> Indexes:
    """Return the row with the parts that a wider total counts beside it, since those cannot be within it."""
    total = rows.totals.parent.get(index)
    if total is None or not parts or False in rows.totals.outcomes(total):
        return (index,)
    signs = dict(rows.totals.addends[total])
    return tuple(sorted({index, *(part for part in parts if signs.get(part) == signs[index])}))


def _net(rows: SortedRows, item: str, chosen: Indexes) -> Indexes:
    """Return the rows less the deductions beneath them, if those say so or a wider total counts them."""
    if item not in ("revenue", "receivables", "inventory"):  # depreciation may be of more rows than one
        return chosen
    parent, found = rows.totals.parent, deductions_after(rows, chosen[-1])
    is_counted = chosen[-1] in parent and all(parent.get(index) == parent[chosen[-1]] for index in found)
    return (*chosen, *found) if is_counted or all(rows.labels[index].says("less") for index in found) else chosen


def deductions_after(rows: SortedRows, index: int) -> Indexes:
    """Return the deductions beneath a row, unless its label or the rows after them show that it is net already."""

    def is_deduction(later: int) -> bool:
        return rows.labels[later].is_deduction and not rows.labels[later].fit and any(rows.amounts.rough(later))

    found = tuple(takewhile(is_deduction, range(index + 1, len(rows.labels))[:_MOST_DEDUCTIONS]))
    if not found or rows.labels[index].says("net") or index in rows.totals.ancestors(found[0]):
        return ()
    is_stock, after = rows.item_of(index) == "inventory", rows.labels[found[-1] + 1 : found[-1] + 2]
    return () if any(each.says("gross") or (is_stock and "inventory" in each.like) for each in after) else found


def account_choices(rows: SortedRows) -> dict[str, Choice]:
    """Return the accounts of each item. A ledger lists income and then costs in one stretch, with no balance in it."""
    block, size = rows.block, rows.amounts.size
    used = filter(rows.amounts.is_filled, (at for at, row in enumerate(block.rows) if {*row.cells} - {"", "0"}))
    labels = {at: [rows.labels[at], *map(tagged, block.rows[at].beside)] for at in used}
    accounts = [at for at in labels if not rows.labels[at].is_total]
    items = {at: {label.fit.item if label.fit else label.part_of for label in labels[at]} for at in accounts}
    found = {item: [at for at in accounts if item in items[at]] for item in _BY_LABEL}
    for own in filter(None, (found["receivables"], found["inventory"])):
        own += [at for at in deductions_after(rows, own[-1]) if size(at) < 0]
    costs = {at for at in accounts if any(label.says("expense") for label in labels[at]) and not items[at] & AT_A_DATE}
    held = {at for at in accounts if items[at] & AT_A_DATE or any(label.says("held") for label in labels[at])} - costs
    free = [at for at in accounts if at not in held]
    found["cogs"] = [at for at in free if size(at) >= 0 and (at in found["cogs"] or rows.labels[at].says("bought"))]
    if sales := [at for at in free if size(at) <= 0 and ("revenue" in items[at] or rows.labels[at].says("earned"))]:
        stretch = list(takewhile(lambda at: at not in held, accounts[accounts.index(sales[0]) :]))
        income = list(takewhile(lambda at: size(at) <= 0 or rows.labels[at].is_deduction, stretch))
        found["revenue"] = sorted(at for at in {*sales, *income} if not any(it.says("unearned") for it in labels[at]))
        if costs <= set(stretch):
            spent = (at for at in stretch[len(income) :] if size(at) >= 0)
            found["operating_expenses"] = [at for at in spent if at not in found["cogs"]]
            found["net_income"] = stretch
    choices = {item: Choice([tuple(own)], PARTS_TIER, True) for item, own in found.items() if own}
    for item in choices.keys() & {"revenue", "cogs", "operating_expenses"}:
        fixes = [row_fix(block, item, way) for way in ((found[item][0],), ())]
        warning = figure_warning("accounts_added", fixes, file=block.grid.name, rows=described(block, found[item]))
        choices[item] = choices[item]._replace(warnings=[warning] if found[item][1:] else [])
    return choices
