from math import sqrt

from workings.budget import cash_flows
from workings.budget.options import winners
from workings.budget.options.chances import work_out_chances
from workings.budget.options.flows import WorkedOption
from workings.budget.options.inputs import VIEWS, OptionLine, Options
from workings.budget.options.result import Best, Comparison, LineByYear, OptionFigures, OptionView, conclude, tables
from workings.budget.options.warnings import add_warnings
from workings.budget.rates_of_return import annual_rates
from workings.core.calculator import Calculator
from workings.core.exact import rounded
from workings.core.result import Brief
from workings.core.sheet import Sheet
from workings.core.wording import counted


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
    _note_the_draws(inputs, sheet)
    return {"best": best.shown_as(Best), "options": list(map(_figures, worked)), "switch_points": points}


def _figures(worked: WorkedOption) -> OptionFigures:
    columns = cash_flows.schedule_columns(worked.views)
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
        "counts_in": line.views,
        "by_year": [report(f"{path}.by_year.{year}", part.term(f"year_{year}")) for year in worked.years],
        "total": report(f"{path}.total", part.term("total")),
        "present_value": report(f"{path}.present_value", part.term("present_value")),
    }


def _note_the_draws(inputs: Options, sheet: Sheet) -> None:
    if not any(line.is_uncertain for option in inputs.options for line in option.lines):
        sheet.note("No line has a range, so the chance of being best is 0 or 100 only for that reason.")
        return
    sheet.note(
        f"Chances and percentiles come from {counted(inputs.draws, 'draw')} with the seed {inputs.seed}. Each range is "
        "a triangle that peaks at its amount, drawn once for the whole horizon. Lines are independent, but for those "
        "with one driver, which sit at the same percentile of their ranges. The sampling error of a chance is at most "
        f"{98 / sqrt(inputs.draws):.2f} points, 19 times in 20. The ranges are forecasts, and the larger doubt."
    )


def _example(name: str, hours: int, ramp: int, *costs: dict[str, object]) -> dict[str, object]:
    freed = {"basis": "time", "low": hours // 2, "high": hours * 5 // 4, "driver": "demand"}
    overtime = {"replaces_time": True, "low": 4000, "high": 8000, "driver": "demand"}
    benefits = [{"name": "Hours freed", "amount": hours} | freed, {"name": "Overtime", "amount": 6500} | overtime]
    lines = [each | {"kind": "benefit", "ramp_months": ramp} for each in benefits]
    return {"name": name, "lines": [*(cost | {"kind": "cost"} for cost in costs), *lines]}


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
    example={
        "rate": 42,
        "options": [
            _example(
                "Subscribe", 320, 4,
                {"name": "Setup", "amount": 15000, "every": "once"},
                {"name": "Licence", "amount": 48000, "every": "year", "growth_percent": 8},
            ),
            _example(
                "Build", 360, 6,
                {"name": "Build", "amount": 60000, "every": "once", "low": 50000, "high": 90000},
                {"name": "Running", "amount": 3200},
            ),
        ],
    },
    notes=[
        "The economic view values time at the hourly rate and leaves out cash benefits that replace time. The cash "
        "view counts only money. The two must not be added.",
        "Month 0 is now, and is year 0. Later flows fall at the end of their month, and year 1 is months 1 to 12.",
        "Unless its first month is given, a yearly or quarterly cost is paid in advance, and such a benefit after.",
        "Nothing after the horizon is counted, and the model has no tax or exchange rate.",
        "A switch point moves one line alone, even if it has a driver.",
    ],
)  # fmt: skip
