"""Decides between the rows that a label names and the others that could be the item, and says which were taken."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product, takewhile

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.efficiency.interpret.tables.labelled import deductions_after, own_parts
from workings.efficiency.interpret.tables.references import Choice, described, row_fix
from workings.efficiency.interpret.tables.rows import SortedRows
from workings.efficiency.items import BALANCES
from workings.efficiency.readers.tables.amounts import Indexes, Terms, negated
from workings.efficiency.readers.tables.labels import GUESSED_TIER, PARTS_TIER, guessable_items
from workings.efficiency.sentences import figure_warning

_MOST_OFFERED, _MOST_ADDED, _MOST_TRIED = 3, 20, 12
_ADDITIVE = ("revenue", "cogs", "inventory")  # several rows like these are parts; like the others, rivals
_FIRST_GROSS_TIER = 2  # from this tier on, a label of fixed assets does not say that they are net
_UNLISTED_SHARE = 1 / 4  # of a total, by which its breakdown may differ: a reserve, or small parts
_REACH = 30  # rows above a gross profit that is no total of those just above it


def profit_terms(rows: SortedRows, profit: Indexes, sales: Indexes, costs: Indexes) -> tuple[Terms, Terms, Terms]:
    """Return gross profit, and the two sides that should add up to it."""
    terms = rows.amounts.terms
    return terms("gross_profit", profit), terms("revenue", sales), negated(terms("cogs", costs))


def by_gross_profit(rows: SortedRows, choices: Mapping[str, Choice], named: Collection[str]) -> dict[str, Choice]:
    """Return the revenue and cogs that give gross profit in every column, or else in most, as one may be mistyped."""
    stated = choices.get("gross_profit") or _unlabelled_profit(rows, choices)
    for profit in stated.options[:3] if stated and rows.uses_amounts else ():
        ways = (_ways(rows, item, choices, profit[0], item in named) for item in ("revenue", "cogs"))
        candidates = []
        for pair in (pair for pair in product(*ways) if set(pair[0]).isdisjoint(pair[1])):
            found = [each for each in rows.amounts.holds(*profit_terms(rows, profit, *pair)) if each is not None]
            if found and 2 * sum(found) >= len(found):
                candidates.append(Candidate(pair, [Clue(Evidence.ARITHMETIC, supports=all(found))]))
                if all(found):
                    break
        if candidates:
            best = zip(("revenue", "cogs", "gross_profit"), (*Decision(candidates).choice, profit), strict=True)
            return {item: Choice([way], choices.get(item, Choice([], PARTS_TIER)).tier, True) for item, way in best}
    return {}


def _unlabelled_profit(rows: SortedRows, choices: Mapping[str, Choice]) -> Choice | None:
    """Return a row with no label that closes just the revenue and its costs."""
    closed = {index for item in ("revenue", "cogs") if item in choices for index in choices[item].options[0]}
    total = rows.totals.parent.get(min(closed)) if choices.keys() >= {"revenue", "cogs"} else None
    is_it = total and not rows.labels[total].text and {row for row, _ in rows.totals.addends[total]} == closed
    return Choice([(total,)], PARTS_TIER) if total and is_it else None


def _ways(rows: SortedRows, item: str, choices: Mapping[str, Choice], profit: int, is_named: bool) -> Sequence[Indexes]:
    """Return the rows to try, best first. The caller's choice is never overruled."""
    chosen = choices[item].options if item in choices else []
    singles = [(index,) for index in rows.best_first(item)[:4]]
    sums = [tuple(rows.outermost(each)) for each in (own_parts(rows, item), rows.sections.get(item, []))]
    others = [*singles, *sums, *_above(rows, item, profit), *((index,) for index in rows.likes.get(item, ())[:3])]
    return chosen if is_named else list(dict.fromkeys(filter(None, [*chosen, *others])))[:_MOST_TRIED]


def _above(rows: SortedRows, item: str, profit: int) -> Iterator[Indexes]:
    """Yield the rows above gross profit, whatever they are called: revenue comes first, and then its costs."""
    near = [at for at in range(profit)[-_REACH:] if any(rows.amounts.rough(at)) and not rows.labels[at].is_statistic]
    above = tuple([row for row, _ in rows.totals.addends.get(profit, ())] or rows.outermost(near))
    costs = [row for row in above if rows.may_be(row, "cogs", "purchases", "opening_inventory")]
    others = [row for row in above if not (rows.may_be(row, "revenue") or rows.labels[row].is_deduction)]
    for split in filter(None, map(above.index, costs[:1] + others[:1])):
        yield above[:split] if item == "revenue" else above[split:]


def weighed(rows: SortedRows, item: str, choice: Choice) -> Choice:
    """Return the choice once the rows beside the labelled one, and its rivals, have been weighed against it."""
    if choice.is_confirmed or choice.options[1:] or not rows.uses_amounts:
        return choice
    (labelled,), clues = choice.options, dict[Indexes, list[Clue]]()
    if item == "net_fixed_assets" and choice.tier >= _FIRST_GROSS_TIER:
        clues[*labelled, *deductions_after(rows, labelled[-1])] = [Clue(Evidence.PATTERN)]
    elif item in guessable_items():
        clues = {rival: [] for rival in _rivals(rows, item, labelled)}
        clues[_with_neighbours(rows, item, labelled)] = [Clue(Evidence.PATTERN)]
    if clues.keys() - {labelled}:
        return _decided(rows, item, clues | {labelled: [Clue(Evidence.WORDING)]}, choice.tier)
    is_added = choice.tier == PARTS_TIER or sum(not rows.labels[index].is_deduction for index in labelled) > 1
    is_counted = labelled[0] in rows.totals.addends or labelled[0] in rows.totals.parent
    if item not in guessable_items() or not is_added or is_counted:
        return choice
    warning = figure_warning("parts_added", file=rows.block.grid.name, rows=described(rows.block, labelled))
    return choice._replace(warnings=[warning])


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
    is_likely = is_run if likes[1:] else is_placed
    ways = [likes, *((index,) for index in likes[:_MOST_OFFERED]), ()]
    clues: dict[Indexes, list[Clue]] = {way: [] for way in (ways if is_likely or not likes[1:] else [(), *ways])}
    return _decided(rows, item, clues | {likes: [Clue(Evidence.PATTERN)] * is_likely}, GUESSED_TIER)


def _decided(rows: SortedRows, item: str, clues: Mapping[Indexes, list[Clue]], tier: int) -> Choice:
    """Return the best of the ways to read an item, with a warning that names it and offers the others."""
    block = rows.block
    decision = Decision(Candidate(way, own, row_fix(block, item, way)) for way, own in clues.items())
    others = tuple({at: None for each in decision.others for at in each.value if at not in decision.choice})
    if tier == GUESSED_TIER:
        name = "guessed" if decision.choice else "row_not_matched"
    else:
        name = "gross_fixed_assets" if item == "net_fixed_assets" else "rival_row" if others else "joined"
    names = {"rows": described(block, decision.choice), "others": described(block, others)}
    warning = figure_warning(name, decision.fixes, file=block.grid.name, **names)
    return Choice([decision.choice], tier, warnings=[warning._replace(kind="open") if decision.rivals else warning])


def _with_neighbours(rows: SortedRows, item: str, chosen: Indexes) -> Indexes:
    """Return the rows with the parts and deductions next to them, which only their labels say belong to them."""
    if chosen[0] in rows.totals.addends or rows.labels[chosen[0]].is_total:
        return chosen
    section = rows.outermost(rows.sections.get(item, [])) if item in ("revenue", "cogs") else []
    parts = set(own_parts(rows, item))
    if chosen[0] in section:
        parts.update(index for index in section if item not in rows.labels[index].unlike)
    if item == "cogs" and rows.labels[chosen[0]].part_of:
        parts.update(rows.likes.get(item, ()))
    above = takewhile(parts.__contains__, range(min(chosen) - 1, -1, -1))
    added = (*above, *takewhile(parts.__contains__, range(max(chosen) + 1, len(rows.labels))))
    whole, size = (rows.amounts.total(item, each) if added else 0 for each in (chosen, added))
    is_near = len(added) > 1 and abs(whole - size) <= _UNLISTED_SHARE * whole
    is_breakdown = added and (is_near or rows.amounts.is_sum(item, chosen, added))
    run = chosen if is_breakdown else tuple(sorted((*chosen, *added)))
    return (*run, *deductions_after(rows, max(run)))


def _rivals(rows: SortedRows, item: str, chosen: Indexes) -> list[Indexes]:
    """Return the other rows that are labelled as the item, or as a wider total of it, and have other amounts."""
    amounts, found = rows.amounts, [chosen]
    total = rows.totals.parent.get(chosen[0])
    wider = [total] if total and rows.labels[total].is_total and item in rows.labels[total].like else []
    for index in [*rows.best_first(item), *wider]:
        # Sales may be only a part of total revenue. Any other row within the chosen one is plainly its part.
        may_be_sales = item == "revenue" and not amounts.is_quickbooks and amounts.size(index) < amounts.size(chosen[0])
        is_rival = index not in chosen and (may_be_sales or set(chosen).isdisjoint(rows.totals.ancestors(index)))
        if is_rival and len(found) <= _MOST_OFFERED and any(amounts.rough(index)):
            found += [] if any(amounts.is_sum(item, each, (index,)) for each in found) else [(index,)]
    return found[1:]
