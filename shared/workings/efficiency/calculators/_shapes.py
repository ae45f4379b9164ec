"""Builds the single-ratio calculators: a turnover, a count of days, or a cycle."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Annotated, Any, NamedTuple, Unpack

from pydantic import create_model
from typing_extensions import TypedDict

from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput
from workings.core.fields import Model, Number, Whole, about
from workings.core.formula import parse
from workings.core.sheet import Sheet
from workings.core.wording import counted, number
from workings.efficiency import ratios
from workings.efficiency.ratios import LARGEST_FIGURE

SingleRatio = Calculator[Any, Any]


class Operand(NamedTuple):
    name: str
    label: str
    help: str
    may_be_negative: bool = False


class Wording(TypedDict):
    summary: str
    use_when: str
    not_when: str
    example: Mapping[str, float]


NET_SALES = Operand("net_sales", "net sales", "Sales in the period, after returns and discounts.")
CREDIT_SALES = Operand(
    "net_credit_sales", "net credit sales", "Sales made on credit in the period; revenue if unknown."
)
COGS = Operand("cogs", "cost of goods sold", "The cost of what was sold in the period.")
PURCHASES = Operand("cogs_or_purchases", "purchases", "Purchases in the period; cost of goods sold if unknown.")
INVENTORY = Operand("inventory", "inventory", "Stock at cost")
RECEIVABLES = Operand("receivables", "receivables", "Trade receivables")
PAYABLES = Operand("payables", "payables", "Trade payables")

_CYCLE_PARTS = {
    "dso": ("Days sales outstanding", "Days that customers take to pay."),
    "dio": ("Days inventory outstanding", "Days that stock is held."),
    "dpo": ("Days payables outstanding", "Days taken to pay suppliers."),
}


def turnover(name: str, flow: Operand, balance: Operand, **wording: Unpack[Wording]) -> SingleRatio:
    def meaning(times: float) -> str:
        came_to = f"the period's {flow.label} came to {number(times)} times the average {balance.label}"
        return f"{_ratio(name).title} is {number(times)}: {came_to}."

    fields = _flow(flow, Number(ge=0, le=LARGEST_FIGURE)) | _balances(balance)
    notes = [ratios.AVERAGE_NOTE, "The turnover is for the period given, and is not annualised."]
    words = f"{flow.label} ÷ average {balance.label}"
    return _calculator(name, words, _formula(name, flow, balance), balance, fields, meaning, notes, wording)


def days(name: str, flow: Operand, balance: Operand, meaning: str, **wording: Unpack[Wording]) -> SingleRatio:
    """`meaning` is the conclusion, with `{days}` in it."""

    def conclusion(value: float) -> str:
        return meaning.format(days=counted(value, "day"))

    fields = _flow(flow, Number(gt=0, le=LARGEST_FIGURE)) | _balances(balance)
    fields["days_in_period"] = (ratios.DaysInPeriod, Fraction(365))
    notes = [ratios.AVERAGE_NOTE, f"The {flow.label} must be for the same period as days_in_period."]
    words = f"days in period × average {balance.label} ÷ {flow.label}"
    return _calculator(name, words, _formula(name, flow, balance), balance, fields, conclusion, notes, wording)


def cycle(name: str, meaning: Callable[[float], str], **wording: Unpack[Wording]) -> SingleRatio:
    formula = ratios.CYCLES[name.replace("-", "_")]
    bounds = Number(ge=0, le=LARGEST_FIGURE)
    fields = {part: Annotated[Fraction, bounds, about(*_CYCLE_PARTS[part], "days")] for part in parse(formula).names}
    notes = ["The parts must be for the same period. If they were rounded, the cycle carries their rounding."]
    return _calculator(name, parse(formula).words, formula, None, fields, meaning, notes, wording)


def _ratio(name: str) -> ratios.Ratio:
    return ratios.RATIOS[name.replace("-", "_")]


def _formula(name: str, flow: Operand, balance: Operand) -> str:
    """The report's formula, with this calculator's names for its operands."""
    formula = re.sub(r"\{\w+\}", f"average_{balance.name}", _ratio(name).formula)
    return re.sub(r"\b(revenue|credit_sales|cogs|purchases)\b", flow.name, formula)


def _flow(flow: Operand, bounds: Number) -> dict[str, Any]:
    return {flow.name: Annotated[Fraction, bounds, about(flow.label.capitalize(), flow.help, "money")]}


def _balances(balance: Operand) -> dict[str, Any]:
    bounds = Number(ge=-LARGEST_FIGURE if balance.may_be_negative else 0, le=LARGEST_FIGURE)
    return {
        f"{prefix}_{balance.name}": Annotated[
            Fraction, bounds, about(f"{side} {balance.label}", f"{balance.help}, at the period's {moment}.", "money")
        ]
        for prefix, side, moment in (("begin", "Opening", "start"), ("end", "Closing", "end"))
    }


def _average(balance: Operand, is_divisor: bool, sheet: Sheet) -> None:
    name = balance.name
    if not ratios.average(sheet, name) and is_divisor:
        reason = f"The average of begin_{name} and end_{name} is 0, so there is no turnover."
        raise InvalidInput.at(f"end_{name}", reason, code="zero_average")
    if balance.may_be_negative and min(sheet.values[f"begin_{name}"], sheet.values[f"end_{name}"]) < 0:
        reason = f"The {balance.label} is negative at one end or both, so the turnover does not measure efficiency."
        sheet.warn("negative_working_capital", reason)


def _calculator(
    name: str,
    words: str,
    formula: str,
    balance: Operand | None,
    fields: dict[str, Any],
    meaning: Callable[[float], str],
    notes: list[str],
    wording: Wording,
) -> SingleRatio:
    key, ratio = name.replace("-", "_"), _ratio(name)
    decimals = Annotated[int, Whole(ge=0, le=10), about("Decimal places")]
    typed_dict: Any = TypedDict  # its key is known only at run time

    def compute(inputs: Any, sheet: Sheet) -> dict[str, float]:
        if balance:
            _average(balance, ratio.unit == "times", sheet)
        sheet.step(key, formula, inputs.decimals)
        return {key: sheet.shown[key]}

    return Calculator(
        name=name,
        family="efficiency",
        title=ratio.title,
        formula=words,
        inputs=create_model("Inputs", __base__=Model, **fields, decimals=(decimals, ratio.places)),
        figures=typed_dict("Figures", {key: Annotated[float, about(ratio.title, unit=ratio.unit)]}),
        compute=compute,
        conclude=lambda _inputs, figures: meaning(figures[key]),
        notes=[*notes, ratios.INDUSTRY_NOTE],
        **wording,
    )
