"""Companies are compared by the medians and the ranks of their unrounded ratios."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from workings.core.errors import InvalidInput
from workings.core.functions import function
from workings.core.remarks import Remarks
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.efficiency.arithmetic.period_ratios import PeriodRatios
from workings.efficiency.ratios import RATIOS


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


def ranked(
    peers: Sequence[Peer], sheet: Sheet, places: Mapping[str, int]
) -> tuple[dict[str, Term], list[dict[str, int | None]]]:
    """Return each ratio's median, and each company's ranks."""
    section, parts = sheet.section("median"), [peer.worked.sheet.unlisted("rank") for peer in peers]
    ranks: list[dict[str, int | None]] = [{} for _ in peers]
    for name, ratio in RATIOS.items():
        terms = [peer.worked.ratios[name] for peer in peers]
        section.use(companies=terms)
        group = section.term("companies")
        # Sorted once, for the median and for every rank.
        section.values["companies"] = group.value = sorted(value for value in group.value if value is not None)
        unless = {"count(companies) == 0": "No company has this ratio."}
        section.step(name, "median(companies)", places[name], unless=unless, listed=bool(group.value))
        formula = f"rank(ratio, companies, {int(ratio.best == 'low')})"
        for part, term, own in zip(parts, terms, ranks, strict=True):
            part.use(ratio=term, companies=group)
            place = part.step(name, formula, 0, words=f"its place, with the {ratio.best}est first")
            own[name] = None if place is None else int(place)
    return {name: section.term(name) for name in RATIOS}, ranks
