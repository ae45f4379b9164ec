"""These are the figures that the report and the comparison give."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, NotRequired

from typing_extensions import TypedDict

from workings.core.fields import about
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.efficiency.periods import PeriodFigures
from workings.efficiency.ratios import DUPONT, RATIOS, Ratio


def _fields(ratios: Mapping[str, Ratio]) -> dict[str, object]:
    return {name: Annotated[float | None, about(ratio.title, unit=ratio.unit)] for name, ratio in ratios.items()}


if TYPE_CHECKING:
    Ratios = dict[str, float | None]
    DuPont = Ratios
    Ranks = dict[str, int | None]
else:
    Ratios, DuPont = TypedDict("Ratios", _fields(RATIOS)), TypedDict("DuPont", _fields(DUPONT))
    Ranks = TypedDict("Ranks", {name: Annotated[int | None, about(ratio.title)] for name, ratio in RATIOS.items()})


class Sourced(TypedDict):
    value: Annotated[float, about("Value", unit="money")]
    source: Annotated[str, about("Source")]


class Reported(TypedDict):
    label: Annotated[str, about("Period")]
    end: Annotated[str | None, about("End")]
    days: Annotated[float, about("Days in period", unit="days")]
    ratios: Annotated[Ratios, about("Ratios")]
    change: Annotated[Ratios, about("Change from the period before")]
    change_on_year: Annotated[Ratios, about("Change from a year before")]
    countback_dso: Annotated[float | None, about("Countback DSO", unit="days")]
    dupont: Annotated[DuPont | None, about("DuPont")]
    missing: Annotated[dict[str, str], about("Why a ratio is null")]
    also_missing: NotRequired[Annotated[dict[str, str], about("Why countback DSO or a DuPont figure is null")]]
    figures: Annotated[dict[str, Sourced], about("Figures used")]
    opening: NotRequired[Annotated[dict[str, Sourced], about("Opening balances that no earlier period shows")]]
    within: NotRequired[Annotated[dict[str, Sourced], about("Other balances averaged")]]


class Report(TypedDict):
    company: Annotated[str | None, about("Company")]
    frequency: Annotated[str, about("Frequency")]
    explained: Annotated[str, about("Period shown in the workings")]
    periods: Annotated[list[Reported], about("Periods", "Oldest first.")]


class Compared(TypedDict):
    name: Annotated[str, about("Company")]
    period: Annotated[str | None, about("Period")]
    end: Annotated[str | None, about("End")]
    frequency: Annotated[str | None, about("Frequency")]
    ratios: Annotated[Ratios, about("Ratios")]
    rank: Annotated[Ranks, about("Rank")]
    missing: Annotated[dict[str, str], about("Why a ratio is null")]
    figures: Annotated[dict[str, Sourced], about("Figures used")]
    opening: NotRequired[Annotated[dict[str, Sourced], about("Opening balances")]]
    not_ranked: NotRequired[Annotated[dict[str, str], about("Why a ratio is in no rank or median")]]
    reason: NotRequired[Annotated[str, about("Why it could not be read")]]


class Gap(TypedDict):
    median_of_others: Annotated[float | None, about("Median of the others", unit="days")]
    days: Annotated[float | None, about("Gap", "The subject's days less that median.", "days")]
    cash: Annotated[float | None, about("Cash in the gap", "What reaching that median would free.", "money")]


class Gaps(TypedDict):
    days_sales_outstanding: Annotated[Gap, about("DSO")]
    days_inventory_outstanding: Annotated[Gap, about("DIO")]
    days_payables_outstanding: Annotated[Gap, about("DPO")]


class Comparison(TypedDict):
    subject: NotRequired[Annotated[str, about("Subject")]]
    gaps: NotRequired[Annotated[Gaps, about("Gaps to the others")]]
    companies: Annotated[list[Compared], about("Companies")]
    median: Annotated[Ratios, about("Median")]


def explained_at(report: Mapping[str, Any]) -> int:
    return max(at for at, period in enumerate(report["periods"]) if period["label"] == report["explained"])


def sourced(sheet: Sheet, path: str, figures: PeriodFigures, terms: Mapping[str, Term]) -> dict[str, Sourced]:
    """Return the value and the source of each of `terms` that is among `figures`."""
    return {
        item: {"value": sheet.report(f"{path}.{item}.value", term), "source": figures[item].source}
        for item, term in terms.items()
        if item in figures
    }


def reasons(terms: Mapping[str, Term], prefix: str = "") -> dict[str, str]:
    return {prefix + name: str(term.reason) for name, term in terms.items() if term.value is None}


def known(ratios: Mapping[str, object]) -> dict[str, float]:
    return {name: value for name, value in ratios.items() if isinstance(value, float)}
