"""Warns of what may make a comparison misleading."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from workings.budget.cash_flows import MATERIAL, warn_of_extreme_irr, warn_of_small_discount
from workings.budget.options.flows import WorkedOption
from workings.budget.options.inputs import VIEWS, Option, OptionLine, Options, ViewName
from workings.core.data import WordLists
from workings.core.exact import as_json
from workings.core.remarks import Fix
from workings.core.sheet import Sheet
from workings.core.wording import counted, listed, money, quoted, words


def add_warnings(inputs: Options, worked: Sequence[WorkedOption], sheet: Sheet) -> None:
    warn_of_small_discount(sheet, max((each.views["economic"] for each in worked), key=lambda view: view.values["npv"]))
    _warn_of_prepayments(inputs, sheet)
    for each in worked:
        _warn_of_lines(each, sheet)
        _warn_of_double_counting(each, worked, sheet)
        name = quoted(each.option.name)
        if all(line.views == "both" for line in each.option.lines):
            _warn_of_view(each, "cash", name, sheet)
        else:
            for view in VIEWS:
                _warn_of_view(each, view, f"In the {view} view, {name}", sheet)


def _warn_of_view(worked: WorkedOption, view: ViewName, subject: str, sheet: Sheet) -> None:
    part = worked.views[view]
    if part.values["rates_of_return"] > 1:
        sheet.warn("several_irrs", f"{subject} has an NPV of 0 at more than one rate, so it has no single IRR.")
    warn_of_extreme_irr(sheet, part, f"{subject} has an IRR")
    if part.values["worst_case_npv"] < 0 < part.values["npv"]:
        driven = {(line.driver, line.kind) for line, _ in worked.lines_in(view) if line.driver and line.is_uncertain}
        is_offset = len({driver for driver, _ in driven}) < len(driven)
        fall = f"{subject} falls to an NPV of {money(part.shown['worst_case_npv'])} with every line at its worse end."
        sheet.warn("worst_case_fails", f"{fall} That ignores the drivers that tie them." if is_offset else fall)


def _warn_of_prepayments(inputs: Options, sheet: Sheet) -> None:
    """Warn of a horizon that sets, say, a year's licence against one month of its benefit."""
    horizon = inputs.horizon_months
    lines = [line for option in inputs.options for line in option.lines if line.first_month == 0]
    for every, months in (("year", 12), ("quarter", 3)):
        before = horizon - horizon % months
        names = {x.name: None for x in lines if x.every == every and (x.end_month is None or x.end_month >= before)}
        if names and before < horizon:
            late = f"it is for a {every} that ends {counted(before + months - horizon, 'month')} after the horizon"
            fixes = [Fix(f"Count {x} months", {"horizon_months": x}) for x in (before, before + months) if x]
            sheet.warn("paid_beyond_horizon", f"The last payment of {_names(names)} counts in full, but {late}.", fixes)
            return


def _warn_of_lines(worked: WorkedOption, sheet: Sheet) -> None:
    option = worked.option
    if late := [quoted(line.name) for line in option.lines if line.first_month > sheet.values["horizon_months"]]:
        sheet.warn("line_beyond_horizon", f"In {quoted(option.name)}, {listed(late)} would start after the horizon.")
    if idle := [quoted(line.name) for line in option.lines if line.driver and not line.is_uncertain]:
        sheet.warn("driver_without_range", f"In {quoted(option.name)}, {listed(idle)} has a driver but no range.")
    if slow := [line for line in option.lines if Fraction(1, 100) < abs(line.growth_percent) < Fraction(1, 2)]:
        changes = {line.name: {"growth_percent": as_json(100 * line.growth_percent)} for line in slow}
        message = f"In {quoted(option.name)}, {_names(changes)} would grow by under 0.5% a year. For 8%, write 8."
        sheet.warn("percent_looks_like_fraction", message, [_fix("Read 0.08 as 8%", option, changes)], "open")


def _warn_of_double_counting(worked: WorkedOption, everyone: Sequence[WorkedOption], sheet: Sheet) -> None:
    option, benefits = worked.option, [(line, part) for line, part in worked.lines if line.kind == "benefit"]
    freed = sum(part.values["total"] for line, part in benefits if line.basis == "time")
    replacing = sum(part.values["total"] for line, part in benefits if line.replaces_time)
    if replacing > freed:
        excess = f"come to {money(replacing)}, but its freed time is worth only {money(freed)}"
        sheet.warn("cash_savings_exceed_time_value", f"In {quoted(option.name)}, benefits that replace time {excess}.")
    if not freed or not (pay := [(line, part) for line, part in benefits if _may_be_pay(line, part, freed)]):
        return
    npv, twice = worked.views["economic"].values["npv"], sum(part.values["present_value"] for _, part in pay)
    rival = max([0, *(each.views["economic"].values["npv"] for each in everyone if each is not worked)])
    names = {line.name: {"replaces_time": True} for line, _ in pay}
    doubt = f"In {quoted(option.name)}, {_names(names)} may be pay for the hours that are also counted as freed."
    message = f"{doubt} Counted once, its NPV with the value of time is {money(npv - twice)}."
    fix = _fix(f"In {option.name}, count that pay as part of the freed time", option, names)
    matters = npv > rival and (npv - twice <= rival or twice > MATERIAL * npv)
    sheet.warn("possible_double_count", message, [fix], "open" if matters else "caveat", stake=twice)


def _names(names: Iterable[str]) -> str:
    return listed(list(map(quoted, names)))


def _may_be_pay(line: OptionLine, part: Sheet, freed: Fraction) -> bool:
    """Return true for a cash benefit that is named like pay, or that comes to just what the freed time is worth."""
    starts = WordLists("workings.budget", "data/lines.toml").entries("pay")
    is_named = any(f" {words(start)}{' ' * start.endswith(' ')}" in f" {words(line.name)} " for start in starts)
    return line.views == "both" and (is_named or part.values["total"] == freed)


def _fix(label: str, option: Option, changes: Mapping[str, Mapping[str, object]]) -> Fix:
    typed = option.model_dump(mode="json", exclude_unset=True, exclude_none=True)["lines"]
    lines = [{**line, **changes.get(line["name"], {})} for line in typed]
    return Fix(label, add={"options": [{"name": option.name, "lines": lines}]}, suggested=True)
