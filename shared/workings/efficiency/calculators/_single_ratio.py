"""A single ratio's calculator has one of three shapes: a turnover, a count of days, or a cycle."""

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
from workings.efficiency.ratios import (
    AVERAGE_NOTE,
    CYCLE_PARTS,
    CYCLES,
    INDUSTRY_NOTE,
    LARGEST_FIGURE,
    RATIOS,
    DaysInPeriod,
)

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


NET_SALES = Operand("net_sales", "net sales", "In the period, after returns and discounts.")
CREDIT_SALES = Operand("net_credit_sales", "net credit sales", "In the period; revenue if unknown.")
COGS = Operand("cogs", "cost of goods sold", "In the period.")
PURCHASES = Operand("cogs_or_purchases", "purchases", "In the period; cost of goods sold if unknown.")
INVENTORY = Operand("inventory", "inventory", "At cost.")
RECEIVABLES = Operand("receivables", "receivables", "Trade receivables only.")
PAYABLES = Operand("payables", "payables", "Trade payables only.")

_HELP = {"dso": "Days that customers take to pay.", "dio": "Days that stock is held.", "dpo": "Days taken to pay."}


def turnover(name: str, flow: Operand, balance: Operand, **wording: Unpack[Wording]) -> SingleRatio:
    key, average = _key(name), f"average_{balance.name}"

    def compute(inputs: Any, sheet: Sheet) -> dict[str, float]:
        if not _average(balance, sheet):
            reason = f"The average {balance.label} is 0, so there is no turnover."
            raise InvalidInput.at(f"end_{balance.name}", reason, code="zero_average")
        if min(vars(inputs)[f"{side}_{balance.name}"] for side in ("begin", "end")) < 0:
            reason = f"The {balance.label} is negative at one end or both, so the turnover does not measure efficiency."
            sheet.warn("negative_working_capital", reason)
        return _worked_out(key, f"{flow.name} / {average}", inputs, sheet)

    def conclude(_inputs: object, figures: Mapping[str, float]) -> str:
        came_to = f"the period's {flow.label} came to {number(figures[key])} times the average {balance.label}"
        return f"{RATIOS[key].title} is {number(figures[key])}: {came_to}."

    fields = _fields(flow, Number(ge=0, le=LARGEST_FIGURE), balance)
    notes = [AVERAGE_NOTE, "The turnover is for the period given, and is not annualised.", INDUSTRY_NOTE]
    words = f"{flow.label} ÷ average {balance.label}"
    return Calculator(
        **_described(name, fields), formula=words, compute=compute, conclude=conclude, notes=notes, **wording
    )


def days(name: str, flow: Operand, balance: Operand, meaning: str, **wording: Unpack[Wording]) -> SingleRatio:
    """Return a calculator of days, whose conclusion is `meaning` with `{days}` filled in."""
    key = _key(name)

    def compute(inputs: Any, sheet: Sheet) -> dict[str, float]:
        _average(balance, sheet)
        return _worked_out(key, f"days_in_period * average_{balance.name} / {flow.name}", inputs, sheet)

    def conclude(_inputs: object, figures: Mapping[str, float]) -> str:
        return meaning.format(days=counted(figures[key], "day"))

    fields = _fields(flow, Number(gt=0, le=LARGEST_FIGURE), balance) | {"days_in_period": (DaysInPeriod, Fraction(365))}
    notes = [AVERAGE_NOTE, f"The {flow.label} must be those of the days in the period.", INDUSTRY_NOTE]
    words = f"days in period × average {balance.label} ÷ {flow.label}"
    return Calculator(
        **_described(name, fields), formula=words, compute=compute, conclude=conclude, notes=notes, **wording
    )


def cycle(name: str, meaning: Callable[[float], str], **wording: Unpack[Wording]) -> SingleRatio:
    key, bounds = _key(name), Number(ge=0, le=LARGEST_FIGURE)
    formula = parse(CYCLES[key])
    parts = {part: about(RATIOS[CYCLE_PARTS[part]].title, _HELP[part], "days") for part in formula.names}
    return Calculator(
        **_described(name, {part: Annotated[Fraction, bounds, label] for part, label in parts.items()}),
        formula=formula.words,
        compute=lambda inputs, sheet: _worked_out(key, formula.text, inputs, sheet),
        conclude=lambda _inputs, figures: meaning(figures[key]),
        notes=["The parts must be for the same period. The cycle carries any rounding of theirs.", INDUSTRY_NOTE],
        **wording,
    )


def _key(name: str) -> str:
    return name.replace("-", "_")


def _fields(flow: Operand, bounds: Number, balance: Operand) -> dict[str, Any]:
    fields: dict[str, Any] = {
        flow.name: Annotated[Fraction, bounds, about(flow.label.capitalize(), flow.help, "money")]
    }
    bounds = Number(ge=-LARGEST_FIGURE if balance.may_be_negative else 0, le=LARGEST_FIGURE)
    for prefix, side, help_ in (("begin", "Opening", balance.help), ("end", "Closing", None)):
        fields[f"{prefix}_{balance.name}"] = Annotated[
            Fraction, bounds, about(f"{side} {balance.label}", help_, "money")
        ]
    return fields


def _described(name: str, fields: dict[str, Any]) -> dict[str, Any]:
    """Return the parts of a calculator that follow from its ratio and its fields."""
    key, ratio = _key(name), RATIOS[_key(name)]
    decimals = Annotated[int, Whole(ge=0, le=10), about("Decimal places")]
    inputs = create_model("Inputs", __base__=Model, **fields, decimals=(decimals, ratio.places))
    typed_dict: Any = TypedDict  # its key is known only at run time
    figures = typed_dict("Figures", {key: Annotated[float, about(ratio.title, unit=ratio.unit)]})
    return {"name": name, "family": "efficiency", "title": ratio.title, "inputs": inputs, "figures": figures}


def _average(balance: Operand, sheet: Sheet) -> Fraction:
    return sheet.step(f"average_{balance.name}", f"(begin_{balance.name} + end_{balance.name}) / 2")


def _worked_out(key: str, formula: str, inputs: Any, sheet: Sheet) -> dict[str, float]:
    sheet.step(key, formula, inputs.decimals)
    return {key: sheet.shown[key]}
