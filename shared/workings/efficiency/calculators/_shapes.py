"""Builds the single-ratio calculators: a turnover, a count of days, or a cycle."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Annotated, Any, NamedTuple, Unpack

from pydantic import create_model
from typing_extensions import TypedDict

from workings.core import formula
from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput
from workings.core.fields import Model, Number, Unit, Whole, about
from workings.core.sheet import Sheet
from workings.core.wording import counted, number
from workings.efficiency import ratios
from workings.efficiency.ratios import LARGEST_FIGURE

Ratio = Calculator[Any, Any]


class Item(NamedTuple):
    name: str
    label: str
    help: str
    may_be_negative: bool = False


class Description(TypedDict):
    title: str
    summary: str
    use_when: str
    not_when: str
    example: Mapping[str, float]


NET_SALES = Item("net_sales", "net sales", "Sales in the period, after returns and discounts.")
CREDIT_SALES = Item("net_credit_sales", "net credit sales", "Sales made on credit in the period; revenue if unknown.")
COGS = Item("cogs", "cost of goods sold", "The cost of what was sold in the period.")
PURCHASES = Item("cogs_or_purchases", "purchases", "Purchases in the period; cost of goods sold if unknown.")
INVENTORY = Item("inventory", "inventory", "Stock at cost")
RECEIVABLES = Item("receivables", "receivables", "Trade receivables")
PAYABLES = Item("payables", "payables", "Trade payables")

_CYCLE_PARTS = {
    "dso": ("Days sales outstanding", "Days that customers take to pay."),
    "dio": ("Days inventory outstanding", "Days that stock is held."),
    "dpo": ("Days payables outstanding", "Days taken to pay suppliers."),
}


def turnover(name: str, flow: Item, balance: Item, **description: Unpack[Description]) -> Ratio:
    key = name.replace("-", "_")

    def compute(inputs: Any, sheet: Sheet) -> dict[str, float]:
        average = ratios.average(sheet, balance.name)
        if average == 0:
            raise InvalidInput.at(
                f"end_{balance.name}",
                f"The average of begin_{balance.name} and end_{balance.name} is 0, so there is no turnover.",
                code="zero_average",
            )
        if balance.may_be_negative and min(sheet.values[f"{end}_{balance.name}"] for end in ("begin", "end")) < 0:
            sheet.warn(
                "negative_working_capital",
                f"The {balance.label} is negative at one end or both, so the turnover does not measure efficiency.",
            )
        ratios.turnover(sheet, key, flow.name, f"average_{balance.name}", inputs.decimals)
        return {key: sheet.shown[key]}

    def conclude(_inputs: Any, figures: Mapping[str, float]) -> str:
        return (
            f"{description['title']} is {number(figures[key])}: "
            f"the period's {flow.label} came to {number(figures[key])} times the average {balance.label}."
        )

    fields = _flow(flow, Number(ge=0, le=LARGEST_FIGURE)) | _balances(balance) | _decimals(ratios.TURNOVER_PLACES)
    notes = [ratios.AVERAGE_NOTE, "The turnover is for the period given, and is not annualised."]
    words = f"{flow.label} ÷ average {balance.label}"
    return _calculator(name, words, fields, "times", compute, conclude, notes, description)


def days(name: str, flow: Item, balance: Item, meaning: str, **description: Unpack[Description]) -> Ratio:
    """`meaning` is the conclusion, with `{days}` in it."""
    key = name.replace("-", "_")

    def compute(inputs: Any, sheet: Sheet) -> dict[str, float]:
        ratios.average(sheet, balance.name)
        ratios.days(sheet, key, flow.name, f"average_{balance.name}", inputs.decimals)
        return {key: sheet.shown[key]}

    def conclude(_inputs: Any, figures: Mapping[str, float]) -> str:
        return meaning.format(days=counted(figures[key], "day"))

    fields = (
        _flow(flow, Number(gt=0, le=LARGEST_FIGURE))
        | _balances(balance)
        | {"days_in_period": (ratios.DaysInPeriod, Fraction(365))}
        | _decimals(ratios.DAYS_PLACES)
    )
    notes = [ratios.AVERAGE_NOTE, f"The {flow.label} must be for the same period as days_in_period."]
    words = f"days in period × average {balance.label} ÷ {flow.label}"
    return _calculator(name, words, fields, "days", compute, conclude, notes, description)


def cycle(name: str, meaning: Callable[[float], str], **description: Unpack[Description]) -> Ratio:
    key = name.replace("-", "_")
    parts = formula.parse(ratios.CYCLES[key])

    def compute(inputs: Any, sheet: Sheet) -> dict[str, float]:
        sheet.step(key, ratios.CYCLES[key], inputs.decimals)
        return {key: sheet.shown[key]}

    def conclude(_inputs: Any, figures: Mapping[str, float]) -> str:
        return meaning(figures[key])

    fields: dict[str, Any] = {
        part: Annotated[Fraction, Number(ge=0, le=LARGEST_FIGURE), about(*_CYCLE_PARTS[part], "days")]
        for part in parts.names
    }
    notes = ["The parts must be for the same period. If they were rounded, the cycle carries their rounding."]
    fields |= _decimals(ratios.DAYS_PLACES)
    return _calculator(name, parts.words, fields, "days", compute, conclude, notes, description)


def _flow(flow: Item, bounds: Number) -> dict[str, Any]:
    return {flow.name: Annotated[Fraction, bounds, about(flow.label.capitalize(), flow.help, "money")]}


def _balances(balance: Item) -> dict[str, Any]:
    bounds = Number(ge=-LARGEST_FIGURE if balance.may_be_negative else 0, le=LARGEST_FIGURE)
    return {
        f"{prefix}_{balance.name}": Annotated[
            Fraction, bounds, about(f"{side} {balance.label}", f"{balance.help}, at the period's {moment}.", "money")
        ]
        for prefix, side, moment in (("begin", "Opening", "start"), ("end", "Closing", "end"))
    }


def _decimals(default: int) -> dict[str, Any]:
    return {"decimals": (Annotated[int, Whole(ge=0, le=10), about("Decimal places")], default)}


def _calculator(
    name: str,
    words: str,
    fields: dict[str, Any],
    unit: Unit,
    compute: Callable[[Any, Sheet], Any],
    conclude: Callable[[Any, Any], str],
    notes: list[str],
    description: Description,
) -> Ratio:
    typed_dict: Any = TypedDict  # its key is known only at run time
    figure = Annotated[float, about(description["title"], unit=unit)]
    return Calculator(
        name=name,
        family="efficiency",
        formula=words,
        inputs=create_model("Inputs", __base__=Model, **fields),
        figures=typed_dict("Figures", {name.replace("-", "_"): figure}),
        compute=compute,
        conclude=conclude,
        notes=[*notes, ratios.INDUSTRY_NOTE],
        **description,
    )
