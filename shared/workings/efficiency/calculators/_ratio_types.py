"""The parts of a result that the report and the comparison share."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

from typing_extensions import TypedDict

from workings.core.fields import about
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.efficiency.items import ITEMS, OPENING, title_of
from workings.efficiency.period_ratios import Terms
from workings.efficiency.periods import PeriodFigures
from workings.efficiency.ratios import DUPONT, RATIOS, Ratio


def _fields(ratios: Mapping[str, Ratio]) -> dict[str, object]:
    return {name: Annotated[float | None, about(ratio.title, unit=ratio.unit)] for name, ratio in ratios.items()}


if TYPE_CHECKING:
    Ratios = dict[str, float | None]
    DuPont = dict[str, float | None]
else:
    Ratios, DuPont = TypedDict("Ratios", _fields(RATIOS)), TypedDict("DuPont", _fields(DUPONT))


class Sourced(TypedDict):
    value: Annotated[float, about("Value", unit="money")]
    source: Annotated[str, about("Source")]


def sourced(sheet: Sheet, path: str, figures: PeriodFigures, terms: Terms) -> dict[str, Sourced]:
    return {
        item: {"value": sheet.report(f"{path}.{item}.value", term), "source": figures[item].source}
        for item, term in terms.items()
        if item in figures
    }


def figures_by_title(entries: Sequence[Mapping[str, Any]]) -> dict[str, list[float | None]]:
    """For each figure that any of these periods or companies has, its value in each of them."""
    found = {}
    for key, pattern in (("figures", "{}"), ("opening", OPENING)):
        for item in ITEMS:
            figures = [entry.get(key, {}).get(item) for entry in entries]
            if any(figures):
                found[title_of(item, pattern)] = [figure and figure["value"] for figure in figures]
    return found


def reasons(terms: Mapping[str, Term], prefix: str = "") -> dict[str, str]:
    return {prefix + name: str(term.reason) for name, term in terms.items() if term.value is None}


def known(ratios: Mapping[str, object]) -> dict[str, float]:
    return {name: value for name, value in ratios.items() if isinstance(value, float)}
