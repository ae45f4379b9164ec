"""Names the rows that were passed over, or not matched, each with a fix to use it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from workings.core.wording import listed
from workings.efficiency.findings import Caveat
from workings.efficiency.items import BALANCES, STATEMENT_ITEMS
from workings.efficiency.readers.tables.choice import PARTS_RANK, Choice, Rows, deductions_after, is_sum, own_parts
from workings.efficiency.readers.tables.row_labels import spaced
from workings.efficiency.readers.tables.row_names import described, row_fix
from workings.efficiency.readers.tables.rows import StatementRows

_MOST_NAMED = 3
_ADDITIVE = ("revenue", "cogs", "inventory")  # several rows like these are parts; like the others, rivals


def doubts_of(rows: StatementRows, item: str, choice: Choice) -> Iterator[Caveat]:
    if choice.is_confirmed or choice.options[1:] or not rows.uses_amounts:
        return
    block, (chosen,) = rows.block, choice.options
    used = f"In {block.grid.name}, {described(block, chosen)} {'were added to give' if chosen[1:] else 'was taken as'}"
    if item == "net_fixed_assets" and choice.rank[0] > 1 and (taken := deductions_after(rows, chosen[-1])):
        fix = row_fix(block, item, (*chosen, *taken), suggested=True)._replace(
            label=f"Take off {described(block, taken)}"
        )
        yield Caveat(
            code="gross_fixed_assets", lead=used, tail="Depreciation follows it, so it may be gross.", fixes=[fix]
        )
    if not STATEMENT_ITEMS[item].like:
        return
    likelier, rivals = _likelier(rows, item, chosen), _rivals(rows, item, chosen)
    if likelier or rivals:
        fixes = [row_fix(block, item, likelier, suggested=True)] if likelier else []
        fixes += [row_fix(block, item, rival) for rival in rivals]
        others = dict.fromkeys(index for each in (likelier, *rivals) for index in each if index not in chosen)
        yield Caveat(code="rival_row", lead=used, tail=f"Passed over: {described(block, tuple(others))}.", fixes=fixes)
    elif _is_of_parts(rows, choice) and chosen[0] not in rows.totals.addends and chosen[0] not in rows.totals.parent:
        yield Caveat(code="parts_added", lead=used, tail="No total confirms that there is no other part.")


def _is_of_parts(rows: StatementRows, choice: Choice) -> bool:
    return choice.rank == PARTS_RANK or sum(not rows.meanings[index].is_deduction for index in choice.options[0]) > 1


def _likelier(rows: StatementRows, item: str, chosen: Rows) -> Rows:
    """The row with the parts or deductions next to it, which only their names say belong to it."""
    if chosen[0] in rows.totals.addends or rows.meanings[chosen[0]].is_total:
        return ()
    section = rows.outermost(rows.sections.get(item, [])) if item in ("revenue", "cogs") else []
    parts = set(own_parts(rows, item))
    if chosen[0] in section:
        parts.update(index for index in section if item not in rows.meanings[index].unlike)
    if item == "cogs" and rows.meanings[chosen[0]].part_of:
        parts.update(rows.likes.get(item, ()))
    run = list(chosen)
    for step in (-1, 1):
        while (beside := (min(run) if step < 0 else max(run)) + step) in parts:
            run.append(beside)
    added = tuple(sorted(set(run) - set(chosen)))
    if added and _is_breakdown(rows, item, chosen, added):
        added = ()
    taken = deductions_after(rows, max((*chosen, *added)))
    return (*sorted((*chosen, *added)), *taken) if added or taken else ()


def _is_breakdown(rows: StatementRows, item: str, whole: Rows, parts: Rows) -> bool:
    """Parts may differ from their total by a reserve or a small part that is not listed."""
    total, added = (sum(filter(None, rows.amounts.rough_sum(item, each))) for each in (whole, parts))
    return is_sum(rows, item, whole, parts) or (len(parts) > 1 and abs(total - added) <= abs(total) / 4)


def _rivals(rows: StatementRows, item: str, chosen: Rows) -> list[Rows]:
    wholes = sorted(rows.wholes.get(item, {}).items(), key=lambda pair: pair[1])
    wider = [
        total
        for total in list(rows.totals.ancestors(chosen[0]))[:1]
        if rows.meanings[total].is_total
        and rows.item_of(total) in (None, item)
        and re.search(STATEMENT_ITEMS[item].like, spaced(rows.label(total)))
    ]
    found: list[Rows] = []
    for index in [*(index for index, _ in wholes if index not in chosen), *wider]:
        is_inside = not set(chosen).isdisjoint(rows.totals.ancestors(index))
        if is_inside and (item != "revenue" or rows.amounts.quickbooks or not _is_smaller(rows, item, index, chosen)):
            continue
        if (
            len(found) < _MOST_NAMED
            and any(rows.amounts.rough(index))
            and not any(is_sum(rows, item, each, (index,)) for each in (chosen, *found))
        ):
            found.append((index,))
    return found


def _is_smaller(rows: StatementRows, item: str, index: int, chosen: Rows) -> bool:
    part, whole = (sum(filter(None, rows.amounts.rough_sum(item, each))) for each in ((index,), chosen))
    return part < whole


def near_miss(rows: StatementRows, item: str) -> tuple[Rows, Caveat] | None:
    """For an item that no label names: the rows that may be it."""
    section = rows.outermost(rows.sections.get(item, [])) if item in _ADDITIVE else []
    if item in BALANCES:  # a heading without a total does not show where its rows end
        section = list(takewhile(lambda index: item not in rows.meanings[index].unlike, section))
    likes = tuple(section or rows.outermost(rows.likes.get(item, [])))[:20]
    if (
        not likes
        or rows.is_cash_flow_statement
        or (item in BALANCES and not section and _is_among_expenses(rows, likes))
    ):
        return None
    block = rows.block
    fixes = [row_fix(block, item, (index,), suggested=len(likes) == 1) for index in likes[:_MOST_NAMED]]
    if likes[1:]:
        is_run = item in _ADDITIVE and likes[-1] - likes[0] <= len(likes)
        fixes.insert(0, row_fix(block, item, likes, suggested=is_run))
    names = listed([described(block, (index,)) for index in likes], "or", _MOST_NAMED)
    tail = f"In {block.grid.name}, {names} may be it."
    return likes, Caveat(code="row_not_matched", lead="No row was taken as", tail=tail, fixes=fixes)


def _is_among_expenses(rows: StatementRows, likes: Rows) -> bool:
    return any(
        rows.item_of(total) in ("cogs", "operating_expenses", "net_income") for total in rows.totals.ancestors(likes[0])
    )
