"""Companies are compared by the medians and the ranks of their unrounded ratios, where those are like for like."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from workings.core.errors import InvalidInput
from workings.core.functions import function
from workings.core.remarks import Remarks
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.efficiency.arithmetic.period_ratios import PeriodRatios, in_words
from workings.efficiency.ratios import CYCLE_PARTS, DIO, DPO, DSO, RATIOS
from workings.efficiency.results import Gap

_FLOWS = {DSO: "credit_sales", DIO: "cogs", DPO: "purchases"}
_SHORT = "Its working capital is negative, so the turnover does not measure efficiency."


class Peer(NamedTuple):
    """A company that could not be read has a period with no figures, so that a ratio's cells are one range."""

    name: str
    worked: PeriodRatios
    remarks: Remarks
    frequency: str | None = None
    refusal: InvalidInput | None = None


@function("RANK({0},{1},{2})", over_rows=True)
def _rank(value: Any, ordered: list[Any], is_rising: int) -> int:
    """Return a value's place among sorted values. Equal values share the better one."""
    return 1 + (bisect_left(ordered, value) if is_rising else len(ordered) - bisect_right(ordered, value))


def unlike_figures(peers: Sequence[Peer]) -> dict[str, list[str | None]]:
    """Return, for each balance, how each company's line differs from what most have, such as by including accruals."""
    found = {}
    for item in ("receivables", "inventory", "payables"):
        figures = [peer.worked.period.figures.get(item) for peer in peers]
        counts = Counter(figure.includes for figure in figures if figure)
        if len(counts) > 1:
            usual = max(counts, key=lambda includes: (counts[includes], includes is None))
            found[item] = [
                _difference(item, figure.includes, usual) if figure and figure.includes != usual else None
                for figure in figures
            ]
    return found


def _difference(item: str, includes: str | None, usual: str | None) -> str:
    how = f"includes {includes}" if includes else f"leaves out {usual}"
    return f"Its line for {in_words(item)} {how}, unlike most of the others."


def comparable(peers: Sequence[Peer], unlike: Mapping[str, Sequence[str | None]]) -> dict[str, list[Term]]:
    """Return each ratio's terms, by company. One that would not be like for like is null, with the reason."""
    found = {name: [peer.worked.ratios[name] for peer in peers] for name in RATIOS}
    for name, terms in found.items():
        items = [item for item in _balances_behind(name) if item in unlike]
        if not items and name != "working_capital_turnover":
            continue
        for at, peer in enumerate(peers):
            part = peer.worked.sheet.unlisted("compared", ratio=terms[at])
            reason = next(filter(None, (unlike[item][at] for item in items)), None)
            unless = {"known(ratio)": reason} if reason else {}
            if not items:
                sides = ("end", "begin") if peer.worked.opening else ("end",)
                unless = {f"{side}_current_assets < {side}_current_liabilities": _SHORT for side in sides}
            part.step(name, "ratio", RATIOS[name].places, unless=unless, words="the ratio, if it is like for like")
            terms[at] = part.term(name)
    return found


def _balances_behind(name: str) -> list[str]:
    parts = [part for part in CYCLE_PARTS.values() if part in RATIOS[name].formula]
    return [item for each in (name, *parts) for item in RATIOS[each].balances]


def ranked(
    peers: Sequence[Peer], compared: Mapping[str, list[Term]], sheet: Sheet, places: Mapping[str, int]
) -> tuple[dict[str, Term], list[dict[str, int | None]]]:
    """Return each ratio's median, and each company's ranks."""
    section, parts = sheet.section("median"), [peer.worked.sheet.unlisted("rank") for peer in peers]
    ranks: list[dict[str, int | None]] = [{} for _ in peers]
    for name, ratio in RATIOS.items():
        section.use(companies=compared[name])
        group = section.term("companies")
        # Sorted once, for the median and for every rank.
        section.values["companies"] = group.value = sorted(value for value in group.value if value is not None)
        unless = {"count(companies) == 0": "No company has this ratio in a form that can be compared."}
        section.step(name, "median(companies)", places[name], unless=unless, listed=bool(group.value))
        formula = f"rank(ratio, companies, {int(ratio.best == 'low')})"
        for part, term, own in zip(parts, compared[name], ranks, strict=True):
            part.use(ratio=term, companies=group)
            place = part.step(name, formula, 0, words=f"its place, with the {ratio.best}est first")
            own[name] = None if place is None else int(place)
    return {name: section.term(name) for name in RATIOS}, ranks


def gaps(
    subject: PeriodRatios, at: int, compared: Mapping[str, list[Term]], sheet: Sheet, places: Mapping[str, int]
) -> Any:
    """Return how far the company at that place is from the median of the others, and the cash that lies in the gap."""
    found = {}
    for name, flow in _FLOWS.items():
        terms = compared[name]
        part = sheet.section(f"gaps.{name}", own=terms[at], others=[*terms[:at], *terms[at + 1 :]])
        part.use(flow=subject.flow(flow), days_in_period=subject.days)
        unless = {"count(others) == 0": "No other company has this ratio."}
        part.step("median_of_others", "median(others)", places[name], unless=unless)
        part.step("days", "own - median_of_others", places[name])
        part.step("cash", f"{'-' if name == DPO else ''}days * flow / days_in_period")
        found[name] = part.shown_as(Gap)
    return found
