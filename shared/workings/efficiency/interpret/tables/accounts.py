"""Adds up a trial balance's accounts into items, since it has no totals."""

from itertools import takewhile

from workings.efficiency.interpret.tables.labelled import deductions_after
from workings.efficiency.interpret.tables.references import Choice, described, row_fix
from workings.efficiency.interpret.tables.rows import SortedRows
from workings.efficiency.items import AT_A_DATE
from workings.efficiency.readers.tables.labels import PARTS_TIER, tagged
from workings.efficiency.sentences import figure_warning

_BY_LABEL = ("receivables", "inventory", "payables", "cash", "debt", "cogs", "pay", "depreciation")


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
