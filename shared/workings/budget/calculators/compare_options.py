from workings.budget import cash_flows
from workings.budget.options import winners
from workings.budget.options.chances import work_out_chances
from workings.budget.options.flows import WorkedOption
from workings.budget.options.inputs import VIEWS, OptionLine, Options
from workings.budget.options.result import Best, Comparison, LineByYear, OptionFigures, OptionView, conclude, tables
from workings.budget.options.warnings import SENTENCES, add_warnings
from workings.budget.rates_of_return import annual_rates
from workings.core.brief import Brief
from workings.core.calculator import Calculator
from workings.core.exact import rounded
from workings.core.sheet import Sheet


def compute(inputs: Options, sheet: Sheet) -> Comparison:
    cash_flows.lay_out_months(sheet)
    sheet.step("year", "ceil(month / 12)", 0, listed=False)
    worked = [WorkedOption(index, option, sheet) for index, option in enumerate(inputs.options)]
    work_out_chances(inputs, worked)
    best = sheet.section("best")
    points: list[winners.SwitchPoint] = []
    for view in VIEWS:
        winners.work_out_best(best, view, worked)
        points += winners.switch_points(view, worked, len(points), sheet)
    add_warnings(inputs, worked, sheet)
    has_range = any(line.is_uncertain for option in inputs.options for line in option.lines)
    sheet.note(SENTENCES.say("draws", {"has_range": has_range, "draws": inputs.draws, "seed": str(inputs.seed)}))
    return {"best": best.shown_as(Best), "options": list(map(_figures, worked)), "switch_points": points}


def _figures(worked: WorkedOption) -> OptionFigures:
    columns = {
        f"{view}_{key}": part.term(step)
        for view, part in worked.views.items()
        for key, step in (("flow", "flow"), ("total", "running_total"))
    }
    return {
        "name": worked.option.name,
        "economic": _view(worked.views["economic"], worked.years),
        "cash": _view(worked.views["cash"], worked.years),
        "years": [_line(f"years.{number}", *line, worked) for number, line in enumerate(worked.lines)],
        "schedule": worked.sheet.rows("schedule", month=worked.sheet.term("month"), **columns),
    }


def _view(part: Sheet, years: range) -> OptionView:
    roots = [rounded(100 * rate) for rate in annual_rates(part.values["flow"]) if rate < cash_flows.LARGEST_IRR]
    if len(roots) == part.values["rates_of_return"] == 1:
        part.report("irr_roots_percent.0", part.term("irr_percent"))
    by_year = [part.report(f"by_year.{year}", part.term(f"year_{year}")) for year in years]
    return part.shown_as(OptionView, irr_roots_percent=roots, by_year=by_year)


def _line(path: str, line: OptionLine, part: Sheet, worked: WorkedOption) -> LineByYear:
    report = worked.sheet.report
    return {
        "line": line.name,
        "kind": line.kind,
        "counts_in": "cash" if line.replaces_time else "economic" if line.basis == "time" else "both",
        "by_year": [report(f"{path}.by_year.{year}", part.term(f"year_{year}")) for year in worked.years],
        "total": report(f"{path}.total", part.term("total")),
        "present_value": report(f"{path}.present_value", part.term("present_value")),
    }


CALCULATOR = Calculator(
    name="compare-options",
    family="budget",
    tool_name="compare_options",
    title="Compare options",
    summary="Which of several quotes wins, in cash and with the value of time, and the chance that it loses money.",
    formula="NPV = sum of each line's amount × quantity × ramp × growth ÷ (1 + discount)^(month ÷ 12)",
    use_when="Use it for dated, prepaid, rising or uncertain costs and benefits, for one option or up to ten.",
    not_when="For one automation with steady monthly figures use business-case.",
    inputs=Options,
    figures=Comparison,
    compute=compute,
    conclude=conclude,
    tables=tables,
    brief=Brief({"options": slice(None), "switch_points": slice(3)}, without=("years", "schedule")),
    example=SENTENCES.data["example"],
    notes=SENTENCES.data["notes"],
)
