"""What `efficiency-report` gives: its figures, its conclusion and its tables."""

from typing import TYPE_CHECKING, Annotated, NotRequired, cast

from typing_extensions import TypedDict

from workings.core.fields import about
from workings.core.result import Cell, Table
from workings.core.wording import counted, listed, number
from workings.efficiency.items import BALANCES, FLOWS, ITEMS
from workings.efficiency.ratios import CYCLE_PARTS, RATIOS

if TYPE_CHECKING:
    Ratios = dict[str, float | None]
else:
    Ratios = TypedDict(
        "Ratios", {name: Annotated[float | None, about(ratio.title, unit=ratio.unit)] for name, ratio in RATIOS.items()}
    )


class Sourced(TypedDict):
    value: Annotated[float, about("Value", unit="money")]
    source: Annotated[str, about("Source")]


class Reported(TypedDict):
    label: Annotated[str, about("Period")]
    end: Annotated[str | None, about("End")]
    days: Annotated[float, about("Days in period", unit="days")]
    ratios: Annotated[Ratios, about("Ratios")]
    change: Annotated[Ratios, about("Change from the period before")]
    missing: Annotated[dict[str, str], about("Why a ratio is null")]
    figures: Annotated[dict[str, Sourced], about("Figures used")]
    opening: NotRequired[Annotated[dict[str, Sourced], about("Opening balances that no earlier period shows")]]


class Report(TypedDict):
    explained: Annotated[str, about("Period shown in the workings")]
    periods: Annotated[list[Reported], about("Periods, oldest first")]


_CYCLE = "cash_conversion_cycle"
_PART_NAMES = {"dso": "Receivables", "dio": "Inventory", "dpo": "Payables"}


def conclude(_inputs: object, report: Report) -> str:
    """Speaks of the latest period that has any ratio, so that an old cycle is never passed off as today's."""
    period = next((period for period in reversed(report["periods"]) if _known(period["ratios"])), None)
    if period is None:
        return f"No ratio could be worked out. {_what_is_lacking(report['periods'])}"
    ratios, change = _known(period["ratios"]), _known(period["change"])
    if _CYCLE not in ratios:
        return _without_cycle(period, ratios, change)
    cycle = f"The cash conversion cycle for {period['label']} is {counted(ratios[_CYCLE], 'day')}"
    if _CYCLE not in change:
        dso, dio, dpo = (number(ratios[name]) for name in CYCLE_PARTS.values())
        return f"{cycle}: {dso} in receivables and {dio} in inventory, less {dpo} in payables."
    moved = f"{_moved(change[_CYCLE])} {'on' if change[_CYCLE] else 'with'} the period before"
    return f"{cycle}, {moved}. {_mover(ratios, change)}".strip()


def _what_is_lacking(periods: list[Reported]) -> str:
    items = {item for period in periods for item in period["figures"]}
    if items.isdisjoint(BALANCES):
        return "There are no balances, such as a balance sheet gives."
    if items.isdisjoint(FLOWS):
        return "There are no flows, such as an income statement gives."
    if any("opening balance" in reason for reason in periods[-1]["missing"].values()):
        return "An average needs the balances of the period before; without them, set basis to ending."
    return "Each period's missing says why."


def _mover(ratios: dict[str, float], change: dict[str, float]) -> str:
    """The part that pushed furthest in the direction in which the cycle went."""
    pushes = {short: change[name] * (-1 if short == "dpo" else 1) for short, name in CYCLE_PARTS.items()}
    if not any(pushes.values()):
        return ""
    if change[_CYCLE]:
        short, verb = max(pushes, key=lambda part: pushes[part] * change[_CYCLE]), "moved it most"
    else:
        short, verb = max(pushes, key=lambda part: abs(pushes[part])), "moved most, offset by the rest"
    name = CYCLE_PARTS[short]
    return f"{_PART_NAMES[short]} {verb}: {short.upper()} is {_moved(change[name])}, at {number(ratios[name])}."


def _without_cycle(period: Reported, ratios: dict[str, float], change: dict[str, float]) -> str:
    parts = [
        f"{short.upper()} is {counted(ratios[name], 'day')}" + (f" ({_moved(change[name])})" if name in change else "")
        for short, name in CYCLE_PARTS.items()
        if name in ratios
    ] or [f"{name.replace('_', ' ')} is {number(value)}" for name, value in list(ratios.items())[:2]]
    lacking = [short.upper() for short, name in CYCLE_PARTS.items() if name not in ratios]
    return f"For {period['label']}, {listed(parts)}. There is no cash conversion cycle without {listed(lacking)}."


def _moved(days: float) -> str:
    return f"{'up' if days > 0 else 'down'} {counted(abs(days), 'day')}" if days else "level"


def _known(ratios: Ratios) -> dict[str, float]:
    return {name: value for name, value in ratios.items() if value is not None}


def tables(report: Report) -> list[Table]:
    periods = report["periods"]
    known = [_known(period["ratios"]) for period in periods]
    ratios: list[list[Cell]] = [["days", *(period["days"] for period in periods)]]
    ratios += [[name, *(values.get(name) for values in known)] for name in RATIOS]
    explained = next(period for period in reversed(periods) if period["label"] == report["explained"])
    sources = [
        [prefix + item, figure["value"], figure["source"]]
        for prefix, figures in (("", explained["figures"]), ("opening ", explained.get("opening", {})))
        for item, figure in figures.items()
    ]
    return [
        Table("Ratios", ["ratio", *(period["label"] for period in periods)], ratios),
        _figures_table([period for period in periods if period["figures"]]),
        Table(f"Sources for {explained['label']}", ["item", "value", "source"], cast(list[list[Cell]], sources)),
    ]


def _figures_table(periods: list[Reported]) -> Table:
    rows: list[list[Cell]] = [
        [item, *(period["figures"][item]["value"] if item in period["figures"] else None for period in periods)]
        for item in ITEMS
        if any(item in period["figures"] for period in periods)
    ]
    return Table("Figures used", ["item", *(period["label"] for period in periods)], rows)
