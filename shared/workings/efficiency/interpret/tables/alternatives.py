"""Decides between the row that a label names and the other rows that could be the item, and says which was taken."""

from itertools import takewhile

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.fixes import file_fix
from workings.core.wording import listed
from workings.efficiency.figure_remarks import FigureWarning
from workings.efficiency.interpret.tables.choice import Choice, Indexes, deductions_after, is_sum, own_parts
from workings.efficiency.interpret.tables.references import described, row_fix
from workings.efficiency.interpret.tables.rows import SortedRows
from workings.efficiency.items import BALANCES, NO_ROW
from workings.efficiency.readers.tables.labels import GUESSED_TIER, PARTS_TIER, guessable_items, sounds_like

_MOST_OFFERED, _MOST_ADDED = 3, 20
_ADDITIVE = ("revenue", "cogs", "inventory")  # several rows like these are parts; like the others, rivals
_FIRST_GROSS_TIER = 2  # from this tier on, a label of fixed assets does not say that they are net
_UNLISTED_SHARE = 1 / 4  # of a total, by which its breakdown may differ: a reserve, or small parts


def weighed(rows: SortedRows, item: str, choice: Choice) -> Choice:
    """Return the choice once the rows beside the labelled one, and its rivals, have been weighed against it."""
    if choice.is_confirmed or choice.options[1:] or not rows.uses_amounts:
        return choice
    (labelled,) = choice.options
    wider: Indexes = ()
    rivals: list[Indexes] = []
    if item in guessable_items():
        wider, rivals = _with_neighbours(rows, item, labelled), _rivals(rows, item, labelled)
    elif item == "net_fixed_assets" and choice.tier >= _FIRST_GROSS_TIER:
        wider = (*labelled, *deductions_after(rows, labelled[-1]))
    clues = {labelled: [Clue(Evidence.WORDING)], **{rival: [] for rival in rivals}}
    if wider and wider != labelled:
        clues[wider] = [Clue(Evidence.PATTERN)]
    if len(clues) == 1:
        is_unconfirmed = _is_of_parts(rows, choice) and item in guessable_items()
        tail = "No total confirms that there is no other part."
        return choice._replace(warnings=[FigureWarning("parts_added", _taken(rows, labelled), tail)] * is_unconfirmed)
    decision = Decision(Candidate(each, own, row_fix(rows.block, item, each)) for each, own in clues.items())
    others = tuple(dict.fromkeys(at for each in decision.others for at in each.value if at not in decision.choice))
    tail = (
        f"Passed over: {described(rows.block, others)}." if others else "Their labels show that they belong together."
    )
    code = "gross_fixed_assets" if item == "net_fixed_assets" else "rival_row"
    warning = FigureWarning.of(decision, code, _taken(rows, decision.choice), tail)
    return choice._replace(options=[decision.choice], warnings=warning)


def guessed(rows: SortedRows, item: str) -> Choice | None:
    """Return the rows that may be an item which no label names. They are taken only if there is one likely way."""
    section = rows.outermost(rows.sections.get(item, [])) if item in _ADDITIVE else []
    if item in BALANCES:  # a heading without a total does not show where its rows end
        section = list(takewhile(lambda index: item not in rows.labels[index].unlike, section))
    likes = tuple(section or rows.outermost(rows.likes.get(item, [])))[:_MOST_ADDED]
    if not likes or rows.is_cash_flow_statement:
        return None
    if item in BALANCES and not section and rows.is_within(likes[0], ("cogs", "operating_expenses", "net_income")):
        return None
    is_run = item in _ADDITIVE and likes[-1] - likes[0] <= len(likes)
    is_placed = bool(section) or rows.is_within(likes[0], ("current_assets", "current_liabilities", "gross_profit"))
    clues = [Clue(Evidence.PATTERN)] if (is_run and likes[1:]) or (is_placed and not likes[1:]) else []
    block = rows.block
    ways = dict.fromkeys([likes, *((index,) for index in likes[:_MOST_OFFERED])])
    candidates = [Candidate(way, clues if way == likes else (), row_fix(block, item, way)) for way in ways]
    no_row = Candidate[Indexes]((), (), file_fix(block.grid.name, f"Use no row as {item}", rows={item: NO_ROW}))
    decision = Decision([*candidates, no_row] if clues or not likes[1:] else [no_row, *candidates])
    if decision.choice:
        lead, tail = _taken(rows, decision.choice), "No label names it, but these are like it."
    else:
        names = listed([described(block, (index,)) for index in likes], "or", _MOST_OFFERED)
        lead, tail = "No row was taken as", f"In {block.grid.name}, {names} may be it."
    return Choice([decision.choice], GUESSED_TIER, warnings=FigureWarning.of(decision, "row_not_matched", lead, tail))


def _taken(rows: SortedRows, chosen: Indexes) -> str:
    verb = "were added to give" if chosen[1:] else "was taken as"
    return f"In {rows.block.grid.name}, {described(rows.block, chosen)} {verb}"


def _is_of_parts(rows: SortedRows, choice: Choice) -> bool:
    """Return true if the choice adds up parts that no total counts."""
    (chosen,) = choice.options
    is_added = choice.tier == PARTS_TIER or sum(not rows.labels[index].is_deduction for index in chosen) > 1
    return is_added and chosen[0] not in rows.totals.addends and chosen[0] not in rows.totals.parent


def _with_neighbours(rows: SortedRows, item: str, chosen: Indexes) -> Indexes:
    """Return the rows with the parts and deductions next to them, which only their labels say belong to them."""
    if chosen[0] in rows.totals.addends or rows.labels[chosen[0]].is_total:
        return ()
    section = rows.outermost(rows.sections.get(item, [])) if item in ("revenue", "cogs") else []
    parts = set(own_parts(rows, item))
    if chosen[0] in section:
        parts.update(index for index in section if item not in rows.labels[index].unlike)
    if item == "cogs" and rows.labels[chosen[0]].part_of:
        parts.update(rows.likes.get(item, ()))
    above = takewhile(parts.__contains__, range(min(chosen) - 1, -1, -1))
    added = (*above, *takewhile(parts.__contains__, range(max(chosen) + 1, len(rows.labels))))
    run = chosen if not added or _is_breakdown(rows, item, chosen, added) else tuple(sorted((*chosen, *added)))
    return (*run, *deductions_after(rows, max(run)))


def _is_breakdown(rows: SortedRows, item: str, whole: Indexes, parts: Indexes) -> bool:
    total, added = _size(rows, item, whole), _size(rows, item, parts)
    return is_sum(rows, item, whole, parts) or (len(parts) > 1 and abs(total - added) <= _UNLISTED_SHARE * abs(total))


def _rivals(rows: SortedRows, item: str, chosen: Indexes) -> list[Indexes]:
    """Return the other rows that are labelled as the item, or as a wider total of it, and have other amounts."""
    others = [index for index in rows.best_first(item) if index not in chosen]
    total = rows.totals.parent.get(chosen[0])
    if total is not None and rows.labels[total].is_total and rows.item_of(total) in (None, item):
        others += [total] * sounds_like(item, rows.labels[total].text)
    found: list[Indexes] = []
    for index in others:
        # Sales may be only a part of total revenue. Any other row within the chosen one is plainly its part.
        may_be_sales = item == "revenue" and not rows.amounts.is_quickbooks
        if not set(chosen).isdisjoint(rows.totals.ancestors(index)) and not (
            may_be_sales and _size(rows, item, (index,)) < _size(rows, item, chosen)
        ):
            continue
        is_new = len(found) < _MOST_OFFERED and not any(is_sum(rows, item, each, (index,)) for each in (chosen, *found))
        if is_new and any(rows.amounts.rough(index)):
            found.append((index,))
    return found


def _size(rows: SortedRows, item: str, indexes: Indexes) -> float:
    return sum(filter(None, rows.amounts.rough_sum(item, indexes)))
