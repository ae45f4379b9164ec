"""What `efficiency-report` gives: its figures and its tables."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NotRequired

from typing_extensions import TypedDict

from workings.core.fields import about
from workings.core.result import Cell, Chart, Table
from workings.efficiency.calculators._ratio_types import DuPont, Ratios, Sourced, figures_by_title, known
from workings.efficiency.items import OPENING, title_of
from workings.efficiency.ratios import CYCLE_HEADINGS, DUPONT, RATIOS, Ratio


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


def tables(report: Report) -> list[Table]:
    periods = report["periods"]
    explained = next(period for period in reversed(periods) if period["label"] == report["explained"])
    # The main table is also the plain CSV, which programs read, so its rows keep the result's keys.
    rows: list[list[Cell]] = [["days", *(period["days"] for period in periods)]]
    rows += [[name, *(period["ratios"][name] for period in periods)] for name in RATIOS]
    is_short = report["frequency"] in ("monthly", "quarterly")
    if is_short:
        rows.append(["countback_dso", *(period["countback_dso"] for period in periods)])
    found = [
        Table("Ratios", ["ratio", *(period["label"] for period in periods)], rows),
        _latest(explained, is_short),
        _cycle(periods),
        _by_period("Change", periods, "change", RATIOS),
    ]
    if report["frequency"] != "annual":
        found.append(_by_period("Change on the year", periods, "change_on_year", RATIOS))
    if with_dupont := [period for period in periods if isinstance(period["dupont"], dict)]:
        found.append(_by_period("DuPont", with_dupont, "dupont", DUPONT))
    return [*found, _figures([period for period in periods if period["figures"]]), _sources(explained)]


def _by_period(title: str, periods: Sequence[Any], key: str, ratios: Mapping[str, Ratio]) -> Table:
    rows = [[ratio.title, *(period[key][name] for period in periods)] for name, ratio in ratios.items()]
    return Table(title, ["Ratio", *(period["label"] for period in periods)], rows, key)


def _latest(period: Reported, is_short: bool) -> Table:
    change, heading = (period["change_on_year"], "On the year") if is_short else (period["change"], "Change")
    rows: list[list[Cell]] = [
        [RATIOS[name].title, period["ratios"][name], change[name], RATIOS[name].unit]
        for name in known(period["ratios"])
    ]
    return Table(f"Ratios for {period['label']}", ["Ratio", "Value", heading, "Unit"], rows, "latest", is_headline=True)


def _cycle(periods: list[Reported]) -> Table:
    """Only the periods and the parts that have figures, since a chart would draw the others as 0."""
    filled = [period for period in periods if not CYCLE_HEADINGS.keys().isdisjoint(known(period["ratios"]))]
    names = [name for name in CYCLE_HEADINGS if any(name in known(period["ratios"]) for period in filled)]
    rows: list[list[Cell]] = [[period["label"], *(period["ratios"][name] for name in names)] for period in filled]
    chart = Chart("The cash cycle, in days", "line" if len(rows) > 2 else "column", range(1, len(names) + 1))
    return Table("Cash cycle", ["Period", *map(CYCLE_HEADINGS.__getitem__, names)], rows, chart=chart)


def _figures(periods: list[Reported]) -> Table:
    rows: list[list[Cell]] = [[title, *values] for title, values in figures_by_title(periods).items()]
    return Table("Figures used", ["Item", *(period["label"] for period in periods)], rows)


def _sources(period: Reported) -> Table:
    figures = {title_of(item): figure for item, figure in period["figures"].items()}
    figures |= {title_of(item, OPENING): figure for item, figure in period.get("opening", {}).items()}
    rows: list[list[Cell]] = [
        [title, figure["value"], figure["source"]] for title, figure in (figures | period.get("within", {})).items()
    ]
    return Table(f"Sources for {period['label']}", ["Item", "Value", "Source"], rows, "sources")
