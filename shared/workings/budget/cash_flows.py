"""The steps that any monthly flows share: discounting, running totals, payback and the rate of return."""

from collections.abc import Mapping
from fractions import Fraction
from math import exp, log

from workings.budget.rates_of_return import annual_rates
from workings.core.functions import function
from workings.core.series import Series
from workings.core.sheet import Sheet

LARGEST_IRR = 10**298  # as a percentage, near the end of what a JSON reader can hold
BELOW_ZERO = {"last({total}) < 0": "The running total is still below 0 at the end of the horizon."}

_NOTHING_MOVES = {
    "lowest({total}) == 0 and highest({total}) == 0": (
        "On balance nothing goes out or comes in, so there is nothing to pay back."
    )
}
_NO_RETURN = {
    "highest(flow) <= 0": "No month brings in more than it costs, so there is no rate of return.",
    "lowest(flow) >= 0": "Nothing is ever paid out on balance, so there is no rate of return.",
}


def lay_out_months(sheet: Sheet) -> None:
    """From month 0 to `horizon_months`, each with what 1 at its end is worth now."""
    sheet.table = "By month"
    sheet.give("month", Series(range(sheet.values["horizon_months"] + 1)), places=0, title="Month")
    sheet.freeze("month", "horizon_months")
    sheet.step("discount_factor", "(1 + annual_discount_percent / 100) ** (-month / 12)", 6)


def work_out_payback(sheet: Sheet, name: str, total: str, why_not: Mapping[str, str] = BELOW_ZERO) -> None:
    """When the column `total` climbs to 0 for the last time, with each month's flow spread evenly over it."""
    before = f"months_before_{name.removesuffix('_months')}"
    sheet.step(before, f"highest(month * ({total} < 0))", 0, words="the last month below 0", listed=False)
    owed, flow = f"-at({total}, {before})", f"(at({total}, {before} + 1) - at({total}, {before}))"
    if name == "payback_months":  # its parts get names, so that its expression can be shown
        sheet.step("still_to_recover", owed, listed=False)
        sheet.step("flow_of_next_month", f"{flow} if last({total}) >= 0 else 0", listed=False)
        owed, flow = "still_to_recover", "flow_of_next_month"
    unless = {condition.format(total=total): why for condition, why in {**_NOTHING_MOVES, **why_not}.items()}
    words = (
        f"the last month with the {total.replace('_', ' ')} below 0 + what is still to recover ÷ the next month's flow"
    )
    sheet.step(name, f"{before} + {owed} / {flow} if lowest({total}) < 0 else 0", unless=unless, words=words)


def work_out_irr(sheet: Sheet, unless: Mapping[str, str] = {}) -> None:
    """Of the column `flow`, which has one rate of return but for the conditions in `unless`."""
    words = "a monthly rate from which a spreadsheet can search: money in over money out, across the time between them"
    sheet.step("first_guess", "rough_rate(flow, month)", 4, unless=_NO_RETURN, words=words, listed=False)
    sheet.step("annual_return", "irr(flow, first_guess)", 4, unless={**_NO_RETURN, **unless}, listed=False)
    too_high = {"annual_return >= 10 ** 298": "The outlay is so small beside the return that the rate is above 1e300%."}
    words = "the effective annual discount rate at which the NPV is 0"
    sheet.step("irr_percent", "100 * annual_return", unless=too_high, words=words)


def warn_of_extreme_irr(sheet: Sheet, view: Sheet, subject: str) -> None:
    """`subject` runs up to the size, as in `The cash IRR is`."""
    if view.values.get("irr_percent", 0) > 1000:
        sheet.warn(
            "extreme_irr", f"{subject} above 1,000%, which mostly shows that the outlay is small. Go by the NPV."
        )


_MONEY_IN, _MONEY_OUT = 'SUMIF({0},">0")', 'SUMIF({0},"<0")'
_TIME_BETWEEN = f"SUMPRODUCT(({{0}}>0)*{{0}}*{{1}})/{_MONEY_IN}-SUMPRODUCT(({{0}}<0)*{{0}}*{{1}})/{_MONEY_OUT}"


@function(f"IFERROR((-{_MONEY_IN}/{_MONEY_OUT})^(1/({_TIME_BETWEEN}))-1,0)", over_rows=True)
def _rough_rate(flows: Series, months: Series) -> Fraction:
    dated = list(zip(flows.numerators, months.numerators, strict=True))
    ins, outs = ([(sign * flow, month) for flow, month in dated if sign * flow > 0] for sign in (1, -1))
    money_in, money_out = (sum(flow for flow, _ in side) for side in (ins, outs))
    between = (
        sum(flow * month for flow, month in ins) / money_in - sum(flow * month for flow, month in outs) / money_out
    )
    return Fraction(exp(min((log(money_in) - log(money_out)) / between, 600)) - 1) if between else Fraction(0)


@function('IFERROR((1+IRR({0},{1}))^12-1,"n/a")', over_rows=True)
def _irr(flows: Series, _first_guess: Fraction) -> Fraction | None:
    return next((min(rate, Fraction(LARGEST_IRR)) for rate in annual_rates(flows)), None)
