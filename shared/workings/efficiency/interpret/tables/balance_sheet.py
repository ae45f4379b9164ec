"""Reads what a balance sheet's totals show beyond its items: that it has no stock, and what else it has."""

from collections.abc import Collection, Iterator, Mapping

from workings.core.remarks import file_fix
from workings.efficiency.interpret.tables.references import Choice, line_of
from workings.efficiency.interpret.tables.rows import CURRENT_ITEMS, SortedRows
from workings.efficiency.items import AT_A_DATE, NO_ROW
from workings.efficiency.readers.tables.labels import GUESSED_TIER
from workings.efficiency.sentences import figure_warning
from workings.efficiency.vocabulary import HEADINGS

_SIDES = {"total_assets": ("total_assets",), "equity": ("total_liabilities", "liabilities_and_equity")}
_OWN_ROWS = ("cash", "receivables", "inventory", "net_fixed_assets", "payables", "debt", "equity")


def without_changes(rows: SortedRows, choices: Mapping[str, Choice]) -> dict[str, Choice]:
    """Return no row for each balance, if a title or their signs show that they are only its changes."""
    values = [rows.amounts.rough(choices[item].options[0][0]) for item in CURRENT_ITEMS if item in choices]
    swinging = sum(len({value > 0 for value in row if value}) > 1 for row in values)
    if swinging < 2 and not HEADINGS.says("changes", *rows.block.captions[:8]):
        return {}
    file, items = rows.block.grid.name, [item for item in choices if item in AT_A_DATE]
    named = {item: line_of(rows.block, item, choices[item].options[0]).named for item in items}
    sides = {"They are balances": named, "They are changes": dict.fromkeys(items, NO_ROW)}
    warning = figure_warning("changes_in_balances", [file_fix(file, it, rows=sides[it]) for it in sides], file=file)
    return {item: Choice([()], GUESSED_TIER, True, [warning] * (item in CURRENT_ITEMS)) for item in items}


def total_without_stock(rows: SortedRows, choices: Mapping[str, Choice]) -> int | None:
    """Return a total of assets that adds up from rows which are all plainly something else."""
    total = next((choices[item].options[0][-1:] for item in ("current_assets", "total_assets") if item in choices), ())
    if not total or len(rows.totals.addends.get(total[0], ())) < 2 or False in rows.totals.outcomes(total[0]):
        return None
    others = [rows.labels[at] for at in _leaves(rows, total[0], _taken(choices))]
    return total[0] if all(it.says("not_stock") and not (it.is_total or it.says("stock")) for it in others) else None


def other_rows(rows: SortedRows, item: str, choices: Mapping[str, Choice]) -> list[int]:
    """Return the assets that are in no item, for total assets, and the liabilities that are in none, for equity."""
    totals = [at for name in _SIDES.get(item, ()) if name in choices for at in choices[name].options[0]]
    return list(_leaves(rows, totals[0], _taken(choices))) if totals else []


def _taken(choices: Mapping[str, Choice]) -> set[int]:
    return {index for item in _OWN_ROWS if item in choices for index in choices[item].options[0]}


def _leaves(rows: SortedRows, total: int, taken: Collection[int]) -> Iterator[int]:
    """Yield the rows that a total adds up, at any depth, but for those taken and their parts."""
    waiting = [index for index, _ in rows.totals.addends.get(total, ())]
    while waiting:
        if (index := waiting.pop()) not in taken:
            if index in rows.totals.addends:
                waiting += [part for part, _ in rows.totals.addends[index]]
            else:
                yield index
