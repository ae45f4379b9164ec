"""Defines the figures, the conclusion and the tables of `compare-options`."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from typing_extensions import TypedDict

from workings.budget.options.inputs import VIEWS, Options, ViewName, Views
from workings.budget.options.winners import SwitchPoint
from workings.core.fields import about
from workings.core.result import Cell, Chart, Table, figures_of, table_of
from workings.core.wording import counted, money, number, quoted


class ViewSummary(TypedDict):
    npv: Annotated[float, about("Net present value", unit="money")]
    net_total: Annotated[float, about("Net total", "Over the horizon, not discounted.", "money")]
    roi_percent: Annotated[float | None, about("Return on costs", "NPV over the costs' present value.", "percent")]
    payback_months: Annotated[float | None, about("Payback", unit="months")]
    peak_outlay: Annotated[float, about("Peak outlay", unit="money")]
    irr_percent: Annotated[float | None, about("Internal rate of return", "If there is exactly one.", "percent")]
    worst_case_npv: Annotated[float, about("Worst-case NPV", unit="money")]
    npv_p10: Annotated[float, about("NPV, 10th percentile", unit="money")]
    npv_p50: Annotated[float, about("NPV, median", unit="money")]
    npv_p90: Annotated[float, about("NPV, 90th percentile", unit="money")]
    loss_chance_percent: Annotated[float | None, about("Chance of a loss", "If a line has a range.", "percent")]
    best_chance_percent: Annotated[float, about("Chance of being best", unit="percent")]


class OptionView(ViewSummary):
    irr_roots_percent: Annotated[list[float], about("Rates at which the NPV is 0", unit="percent")]
    by_year: Annotated[list[float], about("Net by year", "From year 0.", "money")]


class LineByYear(TypedDict):
    line: Annotated[str, about("Line")]
    kind: Annotated[Literal["cost", "benefit"], about("Kind")]
    counts_in: Annotated[Views, about("Counts in")]
    by_year: Annotated[list[float], about("By year", "From year 0, which is month 0. Costs are negative.", "money")]
    total: Annotated[float, about("Total", unit="money")]
    present_value: Annotated[float, about("Present value", unit="money")]


class OptionMonth(TypedDict):
    month: Annotated[int, about("Month", unit="months")]
    economic_flow: Annotated[float, about("Economic flow", unit="money")]
    economic_total: Annotated[float, about("Economic total", "A running total.", "money")]
    cash_flow: Annotated[float, about("Cash flow", unit="money")]
    cash_total: Annotated[float, about("Cash total", "A running total.", "money")]


class OptionFigures(TypedDict):
    name: Annotated[str, about("Option")]
    economic: Annotated[OptionView, about("Economic view", "Every line but those that replace time.")]
    cash: Annotated[OptionView, about("Cash view", "Every cash line.")]
    years: Annotated[list[LineByYear], about("Lines by year")]
    schedule: Annotated[list[OptionMonth], about("Schedule")]


class Best(TypedDict):
    economic: Annotated[str | None, about("With the value of time")]
    cash: Annotated[str | None, about("In cash")]


class Comparison(TypedDict):
    best: Annotated[Best, about("Best option", "The highest NPV, unless doing nothing wins.")]
    options: Annotated[list[OptionFigures], about("Options")]
    switch_points: Annotated[list[SwitchPoint], about("Switch points", "Amounts at which the winner changes.")]


def conclude(inputs: Options, figures: Comparison) -> str:
    economic, cash = (f"{_verdict(view, figures)}{_what_would_change(view, inputs, figures)}." for view in VIEWS)
    lines = [line for option in inputs.options for line in option.lines]
    span = f"Over {counted(inputs.horizon_months, 'month')}"
    if all(line.views == "both" for line in lines):
        verdicts = f"{span}, all of it cash, {cash}"
    else:
        verdicts = f"{span}, counting the value of time, {economic} In cash alone, {cash}"
    if all(line.kind == "cost" for line in lines):
        return f"{verdicts} No option has a benefit, so if one must be chosen, the highest NPV is the lowest cost."
    names = dict.fromkeys(filter(None, (figures["best"][view] for view in VIEWS)))
    shown = [each for each in figures["options"] if each["name"] in names] or _ranked("cash", figures)[:1]
    return f"{verdicts} The chance of losing cash is {' and '.join(map(_chance_of_loss, shown))}."


def _chance_of_loss(option: OptionFigures) -> str:
    chance, name = option["cash"]["loss_chance_percent"], quoted(option["name"])
    return f"not known for {name}, which has no range" if chance is None else f"{number(round(chance, 1))}% with {name}"


def _ranked(view: ViewName, figures: Comparison) -> list[OptionFigures]:
    return sorted(figures["options"], key=lambda each: (each["name"] != figures["best"][view], -each[view]["npv"]))


def _verdict(view: ViewName, figures: Comparison) -> str:
    first, *others = _ranked(view, figures)
    name, npv = quoted(first["name"]), first[view]["npv"]
    lead = round(npv - others[0][view]["npv"], 2) if others else 0
    margin = f", {f'{money(lead)} ahead of' if lead else 'level with'} {quoted(others[0]['name'])}" if others else ""
    if figures["best"][view] is None:
        return f"doing nothing wins: {'at best ' * bool(others)}{name} has an NPV of {money(npv)}{margin}"
    if not others or others[0][view]["npv"] <= 0:
        return f"{name} wins with an NPV of {money(npv)}, which is its lead over doing nothing"
    return f"{name} {'wins with' if lead else 'has'} an NPV of {money(npv)}{margin}"


def _what_would_change(view: ViewName, inputs: Options, figures: Comparison) -> str:
    """Return a clause on the nearest switch point. A line with a driver does not move alone, so others come first."""
    lines = {(option.name, line.name): line for option in inputs.options for line in option.lines}
    points = [x for x in figures["switch_points"] if x["view"] == view and x["amount"] not in (0, x["current_amount"])]
    if not points:
        return ""
    point = min(points, key=lambda x: (not x["is_within_range"], bool(lines[x["option"], x["line"]].driver)))
    line = lines[point["option"], point["line"]]
    moved = "rose above" if point["amount"] > point["current_amount"] else "fell below"
    size = round(point["amount"], 2) if point["amount"] >= 1 else float(f"{point['amount']:.3g}")
    amount = counted(size, "hour") if line.basis == "time" else money(size) if size >= 1 else number(size)
    winner = quoted(point["winner_beyond"]) if point["winner_beyond"] else "doing nothing"
    alone = ", and no other line moved with it" if line.driver else ""
    return f"; {winner} would win if {quoted(line.name)} in {quoted(point['option'])} {moved} {amount}{alone}"


def tables(figures: Comparison) -> list[Table]:
    options = figures["options"]
    views = table_of("Comparison", ViewSummary, [option[view] for view in VIEWS for option in options])
    names = ([option["name"], view] for view in VIEWS for option in options)
    schedule = table_of("Schedule", OptionMonth, [month for option in options for month in option["schedule"]])
    owners = ([option["name"]] for option in options for _ in option["schedule"])
    groups = {view: {each["name"]: each[view] for each in options} for view in VIEWS}
    return [
        _with_first(views, ["Option", "View"], names),
        *(figures_of(f"{view.capitalize()} view", ViewSummary, group) for view, group in groups.items()),
        _years(options),
        table_of("Switch points", SwitchPoint, figures["switch_points"]),
        *(_running_totals(view, options) for view in VIEWS),
        _with_first(schedule, ["Option"], owners),
    ]


def _with_first(table: Table, headings: list[str], cells: Iterable[Sequence[Cell]]) -> Table:
    rows = [[*first, *row] for first, row in zip(cells, table.rows, strict=True)]
    return table._replace(header=[*headings, *table.header], rows=rows)


def _years(options: list[OptionFigures]) -> Table:
    rows: list[list[Cell]] = []
    for option in options:
        name = option["name"]
        for line in option["years"]:
            rows.append([name, line["line"], line["counts_in"], *line["by_year"], line["total"], line["present_value"]])
        for view in VIEWS:
            net = option[view]
            rows.append([name, f"Net, {view} view", view, *net["by_year"], net["net_total"], net["npv"]])
    years = [f"Year {year}" for year in range(len(options[0]["cash"]["by_year"]))]
    return Table("Years", ["Option", "Line", "Counts in", *years, "Total", "Present value"], rows)


def _running_totals(view: ViewName, options: list[OptionFigures]) -> Table:
    schedules: list[list[Any]] = [option["schedule"] for option in options]
    rows = [[row[0]["month"], *(month[f"{view}_total"] for month in row)] for row in zip(*schedules, strict=True)]
    title = "Running totals in cash" if view == "cash" else "Running totals with the value of time"
    chart = Chart(title, "line", range(1, len(options) + 1))
    return Table(f"{view.capitalize()} totals", ["Month", *(option["name"] for option in options)], rows, chart=chart)
