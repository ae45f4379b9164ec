"""Companies are compared by the medians and the ranks of their unrounded ratios, where those are like for like."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from workings.core.errors import InvalidInput
from workings.core.functions import function
from workings.core.remarks import Remarks
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.efficiency.arithmetic.period_ratios import PeriodRatios, in_words
from workings.efficiency.figure_remarks import DatedRemark
from workings.efficiency.periods import Period
from workings.efficiency.ratios import CYCLE_PARTS, DIO, DPO, DSO, RATIOS
from workings.efficiency.results import Gap

_FLOWS = {DSO: "credit_sales", DIO: "cogs", DPO: "purchases"}
_SHORT = "Its working capital is negative, so the turnover does not measure efficiency."
_UNREAD = Period("", None, date(2000, 1, 1), {}, no_flows="The company could not be read.")


@dataclass(eq=False)
class Peer:
    """A company that could not be read has a period with no figures, so that a ratio's cells are one range."""

    name: str
    remarks: Remarks
    period: Period = _UNREAD
    months: int = 12
    frequency: str | None = None
    dated: Sequence[DatedRemark] = ()
    refusal: InvalidInput | None = None
    # These are worked out once every company is read.
    worked: PeriodRatios = field(init=False)
    compared: dict[str, Term] = field(init=False)  # its ratios, each null if it is not like for like
    rank: dict[str, int | None] = field(default_factory=dict)


@function("RANK({0},{1},{2})", over_rows=True)
def _rank(value: Any, ordered: list[Any], is_rising: int) -> int:
    """Return a value's place among sorted values. Equal values share the better one."""
    return 1 + (bisect_left(ordered, value) if is_rising else len(ordered) - bisect_right(ordered, value))


def leave_out_unlike(peers: Sequence[Peer]) -> None:
    """Settle which of each company's ratios can be compared."""
    usual = _usual_lines(peers)
    for peer in peers:
        unlike = {item: reason for item in usual if (reason := _difference(peer, item, usual[item]))}
        for reason in unlike.values():
            peer.remarks.warn("not_like_for_like", f"{reason} Its ratios of that line are in no rank or median.")
        sides = ("end", "begin") if peer.worked.opening else ("end",)
        short = {f"{side}_current_assets < {side}_current_liabilities": _SHORT for side in sides}
        conditions = {"working_capital_turnover": short}
        for name in RATIOS if usual else ():
            if items := [item for item in _balances_behind(name) if item in usual]:
                reasons = [unlike[item] for item in items if item in unlike]
                conditions[name] = {"known(ratio)": reasons[0]} if reasons else {}
        peer.compared = dict(peer.worked.ratios)
        for name, unless in conditions.items():
            part = peer.worked.sheet.unlisted("compared", ratio=peer.worked.ratios[name])
            part.step(name, "ratio", RATIOS[name].places, unless=unless, words="the ratio, if it is like for like")
            peer.compared[name] = part.term(name)


def _usual_lines(peers: Sequence[Peer]) -> dict[str, str | None]:
    """Return, for each balance on which the companies differ, what most of their lines include, such as accruals."""
    usual = {}
    for item in ("receivables", "inventory", "payables"):
        counts = Counter(peer.period.figures[item].includes for peer in peers if item in peer.period.figures)
        if len(counts) > 1:
            usual[item] = max(counts, key=lambda includes: (counts[includes], includes is None))
    return usual


def _difference(peer: Peer, item: str, usual: str | None) -> str | None:
    if not (figure := peer.period.figures.get(item)) or figure.includes == usual:
        return None
    how = f"includes {figure.includes}" if figure.includes else f"leaves out {usual}"
    return f"Its line for {in_words(item)} {how}, unlike most of the others."


def _balances_behind(name: str) -> list[str]:
    parts = [part for part in CYCLE_PARTS.values() if part in RATIOS[name].formula]
    return [item for each in (name, *parts) for item in RATIOS[each].balances]


def rank(peers: Sequence[Peer], sheet: Sheet) -> dict[str, Term]:
    """Give each company its ranks, and return each ratio's median."""
    section, parts = sheet.section("median"), [peer.worked.sheet.unlisted("rank") for peer in peers]
    for name, ratio in RATIOS.items():
        section.use(companies=[peer.compared[name] for peer in peers])
        group, places = section.term("companies"), peers[0].worked.ratios[name].places
        # Sorted once, for the median and for every rank.
        section.values["companies"] = group.value = sorted(value for value in group.value if value is not None)
        unless = {"count(companies) == 0": "No company has this ratio in a form that can be compared."}
        section.step(name, "median(companies)", places, unless=unless, listed=bool(group.value))
        formula = f"rank(ratio, companies, {int(ratio.best == 'low')})"
        for part, peer in zip(parts, peers, strict=True):
            part.use(ratio=peer.compared[name], companies=group)
            place = part.step(name, formula, 0, words=f"its place, with the {ratio.best}est first")
            peer.rank[name] = None if place is None else int(place)
    return {name: section.term(name) for name in RATIOS}


def gaps(subject: Peer, peers: Sequence[Peer], sheet: Sheet) -> Any:
    """Return how far a company is from the median of the others, and the cash that lies in each gap."""
    found, worked = {}, subject.worked
    for name, flow in _FLOWS.items():
        part = sheet.section(f"gaps.{name}", own=subject.compared[name], flow=worked.flow(flow))
        part.use(others=[peer.compared[name] for peer in peers if peer is not subject], days_in_period=worked.days)
        unless = {"count(others) == 0": "No other company has this ratio."}
        part.step("median_of_others", "median(others)", worked.ratios[name].places, unless=unless)
        part.step("days", "own - median_of_others", worked.ratios[name].places)
        part.step("cash", f"{'-' if name == DPO else ''}days * flow / days_in_period")
        found[name] = part.shown_as(Gap)
    return found
