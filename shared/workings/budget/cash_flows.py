"""Works out what any monthly flows share: discounting, running totals, payback and the rate of return."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from workings.budget.rates_of_return import annual_rates
from workings.core.exact import as_json
from workings.core.formula import parse
from workings.core.functions import function
from workings.core.remarks import Fix
from workings.core.series import Series
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.core.wording import counted, money, number

LARGEST_IRR = 10**298  # as a percentage, near the end of what a JSON reader can hold
MATERIAL = Fraction(2, 100)  # a doubt that moves the headline by less than this share of it is only a caveat
_HIGHEST_USUAL_DISCOUNT = 30  # percent. 0.5 is likelier to be a low rate, meant as typed, than to be 50%

_STILL_BELOW = "The running total is still below 0 at the end of the horizon."
_NOTHING_MOVES = "On balance nothing goes out or comes in, so there is nothing to pay back."
_NO_RETURN = {
    "highest(flow) <= 0": "No month brings in more than it costs, so there is no rate of return.",
    "lowest(flow) >= 0": "Nothing is ever paid out on balance, so there is no rate of return.",
}


def lay_out_months(sheet: Sheet) -> None:
    """Give the months from 0 to `horizon_months`, each with what 1 at its end is worth now."""
    sheet.table = "By month"
    sheet.give("month", Series(range(sheet.values["horizon_months"] + 1)), places=0, title="Month")
    sheet.freeze("month", "horizon_months")
    sheet.step("discount_factor", "(1 + annual_discount_percent / 100) ** (-month / 12)", 6)


def work_out_payback(sheet: Sheet, name: str, total: str, why_not: Mapping[str, str] = {}) -> None:
    """Work out when the column `total` climbs to 0 for the last time, with each month's flow spread evenly over it."""
    unless = {
        f"last({total}) == 0 and lowest({total}) == 0 and highest({total}) == 0": _NOTHING_MOVES,
        **why_not,
        f"last({total}) < 0": _STILL_BELOW,
    }
    words = f"the last month with the {total.replace('_', ' ')} below 0 + what is left to recover ÷ the next flow"
    if name != "payback_months":
        sheet.step(name, f"payback({total}, month)", unless=unless, words=words)
        return
    # The headline's parts get names, so that its expression can be shown.
    before = "months_before_payback"
    sheet.step(before, f"highest(month * ({total} < 0))", 0, words="the last month below 0", listed=False)
    sheet.step("still_to_recover", f"-at({total}, {before})", listed=False)
    formula = f"at({total}, {before} + 1) + still_to_recover if last({total}) >= 0 else 0"
    sheet.step("flow_of_next_month", formula, listed=False)
    formula = f"{before} + still_to_recover / flow_of_next_month if still_to_recover > 0 else 0"
    sheet.step(name, formula, unless=unless, words=words)


def work_out_irr(sheet: Sheet, unless: Mapping[str, str] = {}) -> None:
    """Work out the rate of return of the column `flow`, which has only one but for the conditions in `unless`."""
    sheet.step("annual_return", "irr(flow, month)", 4, unless={**_NO_RETURN, **unless}, listed=False)
    too_high = {"annual_return >= 10 ** 298": "The outlay is so small beside the return that the rate is above 1e300%."}
    words = "the effective annual discount rate at which the NPV is 0"
    sheet.step("irr_percent", "100 * annual_return", unless=too_high, words=words)


def schedule_columns(views: Mapping[Any, Sheet], **more_steps: str) -> dict[str, Term]:
    """Return each view's `flow`, its `total` and any more of its steps, under keys such as `cash_flow`."""
    steps = {"flow": "flow", "total": "running_total", **more_steps}
    return {f"{name}_{key}": view.term(step) for name, view in views.items() for key, step in steps.items()}


def pays_back(months: float | None) -> str:
    if months is None:
        return "does not pay back within the horizon"
    return f"pays back in {counted(months, 'month')}" if months else "pays back at once"


def warn_of_extreme_irr(sheet: Sheet, view: Sheet, subject: str) -> None:
    """Warn of a rate above 1,000%, in a sentence that starts with `subject`, such as `The cash IRR is`."""
    if view.values.get("irr_percent", 0) > 1000:
        sheet.warn("extreme_irr", f"{subject} above {number(1000)}%, which mostly shows a small outlay. Go by the NPV.")


def warn_of_small_discount(sheet: Sheet, view: Sheet) -> None:
    """Warn if the discount rate looks like a fraction, and say what the NPV of `view` would be if it is one."""
    if not 0 < (typed := sheet.values["annual_discount_percent"]) < 1:
        return
    meant, is_likely = as_json(100 * typed), 1 < 100 * typed <= _HIGHEST_USUAL_DISCOUNT
    npv = parse("sum(flow * (1 + meant) ** (-month / 12))").value(view.values | {"meant": typed})
    taken = f"The discount rate was taken as {number(typed)}% a year."
    message = f"{taken} If {number(meant)}% was meant, the NPV is {money(npv)}."
    fixes = [Fix(f"Use {number(meant)}%", {"annual_discount_percent": meant}, suggested=is_likely)] if meant > 1 else []
    stake = abs(npv - view.values["npv"])
    sheet.warn("percent_looks_like_fraction", message, fixes, "open" if is_likely else "caveat", stake=stake)


_LAST_BELOW = "SUMPRODUCT(MAX({1}*({0}<0)))"
_OWED, _NEXT = f"INDEX({{0}},{_LAST_BELOW}+1)", f"INDEX({{0}},{_LAST_BELOW}+2)"
_CROSSING = f'IFERROR({_LAST_BELOW}-{_OWED}/({_NEXT}-{_OWED}),"n/a")'


@function(f'IF(MIN({{0}})<0,{_CROSSING},IF(MAX({{0}})>0,0,"n/a"))', over_rows=True)
def _payback(totals: Series, _months: Series) -> Fraction | None:
    rows = totals.numerators
    if rows[-1] < 0 or not any(rows):
        return None
    for month in reversed(range(len(rows))):
        if rows[month] < 0:
            flow = rows[month + 1] - rows[month]
            return Fraction(month * flow - rows[month], flow)
    return Fraction(0)


# A spreadsheet searches from a first guess: money in over money out, across the time between them.
_MONEY_IN, _MONEY_OUT = 'SUMIF({0},">0")', 'SUMIF({0},"<0")'
_TIME_BETWEEN = f"SUMPRODUCT(({{0}}>0)*{{0}}*{{1}})/{_MONEY_IN}-SUMPRODUCT(({{0}}<0)*{{0}}*{{1}})/{_MONEY_OUT}"
_FIRST_GUESS = f"IFERROR((-{_MONEY_IN}/{_MONEY_OUT})^(1/({_TIME_BETWEEN}))-1,0)"


@function(f'IFERROR((1+IRR({{0}},{_FIRST_GUESS}))^12-1,"n/a")', over_rows=True)
def _irr(flows: Series, _months: Series) -> Fraction | None:
    return next((min(rate, Fraction(LARGEST_IRR)) for rate in annual_rates(flows)), None)
