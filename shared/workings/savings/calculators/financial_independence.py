import math
from fractions import Fraction
from typing import Annotated, Literal

from typing_extensions import TypedDict

from workings.core.calculator import Calculator
from workings.core.exact import as_json
from workings.core.fields import Model, Number, about
from workings.core.functions import function
from workings.core.remarks import Fix, percent_fix
from workings.core.result import Brief, Chart, Table, table_of
from workings.core.series import Series
from workings.core.sheet import Sheet
from workings.core.wording import counted, money, number

_MOST = 10**15
_PATHS = {"lower": "real_return_percent - 2", "given": None, "higher": "real_return_percent + 2"}
_POINTS = range(21)
_NEVER = {
    "savings < target and savings * real_return + yearly_saved <= 0": (
        "The savings do not grow: what is added and what they earn come to nothing or less."
    ),
    "savings < target and target * real_return + yearly_saved <= 0": (
        "At this return the savings level off below the target."
    ),
}


class Independence(Model):
    savings: Annotated[Fraction, Number(ge=0, le=_MOST), about("Savings", "All that is invested now.", "money")]
    monthly_spending: Annotated[Fraction, Number(gt=0, le=_MOST), about("Spending", "Positive.", "money/month")]
    monthly_saved: Annotated[Fraction, Number(ge=-_MOST, le=_MOST), about("Saved", "May be negative.", "money/month")]
    real_return_percent: Annotated[
        Fraction, Number(ge=-50, le=100), about("Real return", "A year, after inflation.", "percent")
    ] = Fraction(5)
    withdrawal_percent: Annotated[
        Fraction, Number(gt=0, le=100), about("Withdrawal rate", "The share spent each year.", "percent")
    ] = Fraction(4)


class ReturnPath(TypedDict):
    name: Annotated[Literal["lower", "given", "higher"], about("Return")]
    real_return_percent: Annotated[float, about("Real return %", unit="percent")]
    years_to_independence: Annotated[float | None, about("Years to independence")]


class YearBalances(TypedDict):
    year: Annotated[int, about("Year", unit="count")]
    lower: Annotated[float, about("At the lower return", unit="money")]
    given: Annotated[float, about("At the given return", unit="money")]
    higher: Annotated[float, about("At the higher return", unit="money")]
    target: Annotated[float, about("Target", unit="money")]


class IndependenceFigures(TypedDict):
    runway_months: Annotated[float, about("Runway", "With no income and no return.", "months")]
    target: Annotated[float, about("Target", unit="money")]
    years_to_independence: Annotated[float | None, about("Years to independence")]
    paths: Annotated[list[ReturnPath], about("At other returns")]
    balances: Annotated[list[YearBalances], about("Balances")]


@function("NPER({0},-({1}),-({2}),{3})")
def _years_to_reach(rate: Fraction, added: Fraction, start: Fraction, target: Fraction) -> Fraction:
    """Return the years. `log1p` keeps the digits of a tiny rate, and logs of whole numbers those of a huge ratio."""
    ratio = (target * rate + added) / (start * rate + added)
    near_one = abs(ratio - 1) < Fraction(1, 2)
    growth = math.log1p(ratio - 1) if near_one else math.log(ratio.numerator) - math.log(ratio.denominator)
    return Fraction(growth / math.log1p(rate))


def compute(inputs: Independence, sheet: Sheet) -> IndependenceFigures:
    sheet.step("runway_months", "savings / monthly_spending")
    sheet.step("target", "12 * monthly_spending / (withdrawal_percent / 100)")
    sheet.step("yearly_saved", "12 * monthly_saved")
    sheet.step("real_return", "real_return_percent / 100", 4)
    _work_out_years(sheet)
    _warn(inputs, sheet)
    sheet.term("real_return_percent").places = 4 if 100 * inputs.real_return_percent % 1 else 2
    paths = {name: _path(sheet, index, name) for index, name in enumerate(_PATHS)}
    figures = {"real_return_percent": "percent", "years_to_independence": "years_to_independence"}
    return sheet.shown_as(
        IndependenceFigures,
        paths=[
            {"name": name} | {figure: part.report(figure, part.term(step)) for figure, step in figures.items()}
            for name, part in paths.items()
        ],
        balances=_balances(sheet, paths) if sheet.wants_lists else [],
    )


def _work_out_years(sheet: Sheet) -> None:
    formula = (
        "0 if savings >= target else (target - savings) / yearly_saved if real_return == 0 "
        "else years_to_reach(real_return, yearly_saved, savings, target)"
    )
    sheet.step("years_to_independence", formula, unless=_NEVER)


def _path(sheet: Sheet, index: int, name: str) -> Sheet:
    part = sheet.section(f"paths.{index}", name.title())
    if formula := _PATHS[name]:
        part.step("percent", formula, sheet.term("real_return_percent").places, listed=False)
        part.step("real_return", "percent / 100", 4, listed=False)
        _work_out_years(part)
    else:  # it has the sheet's own steps
        part.use(percent=sheet.term("real_return_percent"))
    return part


def _balances(sheet: Sheet, paths: dict[str, Sheet]) -> list[YearBalances]:
    years = "years_to_independence"
    stride = f"2 if not known({years}) else 1 if {years} <= 18 else 2 if {years} <= 36 else 3"
    sheet.step("years_between_rows", stride, 0, words="1, 2 or 3, so that the rows reach the target", listed=False)
    sheet.table = "Balance by year"
    sheet.give("row", Series.of(_POINTS), places=0).kind = "fixed"
    sheet.step("year", "row * years_between_rows", 0, listed=False)
    grown = "(savings + yearly_saved / real_return) * (1 + real_return) ** year - yearly_saved / real_return"
    balance = f"max(0, savings + yearly_saved * year if real_return == 0 else {grown})"
    for part in paths.values():
        part.table = sheet.table
        part.use(year=sheet.term("year"))
        part.step("balance", balance, words="the savings and each year's saving, with their returns", listed=False)
    sheet.step("target_line", "target + 0 * row", words="the target", listed=False)
    columns = {name: part.term("balance") for name, part in paths.items()}
    return sheet.rows("balances", year=sheet.term("year"), **columns, target=sheet.term("target_line"))


def _warn(inputs: Independence, sheet: Sheet) -> None:
    for name, title in (("real_return_percent", "real return"), ("withdrawal_percent", "withdrawal rate")):
        percent, usual = getattr(inputs, name), as_json(Independence.model_fields[name].default)
        if percent > 2 * usual:
            message = f"The {title} is above {2 * usual}%, which is a lot to count on every year, after inflation."
            sheet.warn("optimistic_assumption", message, [Fix(f"Use {usual}%", {name: usual})])
        elif 0 < percent < 1:
            message = f"The {title} is {number(percent)}%, which looks like a fraction. For 4%, write 4."
            is_likely = percent < Fraction(1, 5)  # a return of 0.5% is likelier than one of 50%
            fixes = [fix._replace(suggested=is_likely) for fix in percent_fix(inputs, name)]
            sheet.warn("percent_looks_like_fraction", message, fixes, "open" if is_likely else "caveat")


def conclude(inputs: Independence, figures: IndependenceFigures) -> str:
    years, target = figures["years_to_independence"], money(figures["target"])
    runway = f"With no income, the savings would last {counted(figures['runway_months'], 'month')}."
    covers = f"the spending at a withdrawal of {number(inputs.withdrawal_percent)}% a year"
    at_return = f"At a real return of {number(inputs.real_return_percent)}%"
    if years is None:
        return f"{at_return} the savings never reach the {target} that would cover {covers}. {runway}"
    if years == 0:
        return f"The savings have already reached the {target} that covers {covers}. {runway}"
    lower, _, higher = (path["years_to_independence"] for path in figures["paths"])
    slower = "never" if lower is None else number(lower)
    return (
        f"{at_return} the savings reach {target} in {counted(years, 'year')}: {slower} at a return 2 points lower, "
        f"and {number(higher or 0)} at one 2 points higher. That covers {covers}. {runway}"
    )


def tables(figures: IndependenceFigures) -> list[Table]:
    return [
        table_of("Balances", YearBalances, figures["balances"], chart=Chart("Savings by year", "line", [1, 2, 3, 4])),
        table_of("At other returns", ReturnPath, figures["paths"], key="paths", is_headline=True),
    ]


CALCULATOR = Calculator(
    name="financial-independence",
    family="savings",
    title="Financial independence",
    summary="How long savings would last, and the years until they could pay for the spending.",
    formula="target = a year's spending ÷ the withdrawal rate; years = NPER(return, −yearly saved, −savings, target)",
    use_when="Use it for runway and years to independence, in today's money.",
    not_when="To find the monthly spending and saving from transactions, use savings-rate.",
    inputs=Independence,
    figures=IndependenceFigures,
    compute=compute,
    conclude=conclude,
    tables=tables,
    brief=Brief({"paths": slice(None)}),
    example={"savings": 60_000, "monthly_spending": 2500, "monthly_saved": 1500},
    notes=[
        "Returns are steady and after inflation, so amounts are in today's money. They compound yearly, and a year's "
        "saving is added at its end.",
        "Tax and the order of returns are not modelled: bad early years can empty savings that an average would not.",
        "This is arithmetic, not advice.",
    ],
)
