"""A single ratio's calculator has one of three shapes: a turnover, a count of days, or a cycle."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from pydantic import create_model
from typing_extensions import TypedDict

from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput
from workings.core.fields import Model, Number, Whole, about
from workings.core.formula import parse
from workings.core.sheet import Sheet
from workings.core.wording import counted, number
from workings.efficiency.advice.typed_period import period_in_words, warn_if_longer_than_assumed
from workings.efficiency.ratios import AVERAGE_NOTE, CYCLE_PARTS, INDUSTRY_NOTE, LARGEST_FIGURE, RATIOS, DaysInPeriod


class Flow(NamedTuple):
    name: str
    label: str
    help: str
    example: int


_SALES = Flow("net_sales", "net sales", "In the period, after returns and discounts.", 900_000)
_CREDIT_SALES = Flow("net_credit_sales", "net credit sales", "In the period; revenue if unknown.", 800_000)
_COGS = Flow("cogs", "cost of goods sold", "In the period.", 600_000)
_PURCHASES = Flow("cogs_or_purchases", "purchases", "In the period; cost of goods sold if unknown.", 600_000)
# Each balance has the flow that it is set against, its help, and an example of its opening and closing amounts.
_BALANCES = {
    "total_assets": (_SALES, "All on the balance sheet.", 1_000_000, 1_100_000),
    "net_fixed_assets": (_SALES, "Property, plant and equipment after depreciation.", 400_000, 450_000),
    "working_capital": (_SALES, "Current assets less liabilities.", 140_000, 160_000),
    "inventory": (_COGS, "At cost.", 90_000, 110_000),
    "receivables": (_CREDIT_SALES, "Trade receivables only.", 95_000, 105_000),
    "payables": (_PURCHASES, "Trade payables only.", 70_000, 90_000),
}
_HELP = {"dso": "Days that customers take to pay.", "dio": "Days that stock is held.", "dpo": "Days taken to pay."}
_EXAMPLE_DAYS = {"dso": 45.6, "dio": 60.8, "dpo": 48.7}
_ONE_PERIOD = "Use it for one period."


def turnover(key: str, summary: str, use_when: str = _ONE_PERIOD, not_when: str = "") -> Calculator:
    (balance,) = RATIOS[key].balances
    flow, label = _BALANCES[balance][0], balance.replace("_", " ")

    def compute(inputs: Any, sheet: Sheet) -> dict[str, float]:
        if not sheet.step(f"average_{balance}", f"(begin_{balance} + end_{balance}) / 2"):
            reason = f"The average {label} is 0, so there is no turnover."
            raise InvalidInput.at(f"end_{balance}", reason, code="zero_average")
        if min(vars(inputs)[f"{side}_{balance}"] for side in ("begin", "end")) < 0:
            reason = f"The {label} is negative at one end or both, so the turnover does not measure efficiency."
            sheet.warn("negative_working_capital", reason)
        return _worked_out(key, f"{flow.name} / average_{balance}", inputs, sheet)

    def conclude(_inputs: object, figures: Mapping[str, float]) -> str:
        came_to = f"the period's {flow.label} came to {number(figures[key])} times the average {label}"
        return f"{RATIOS[key].title} is {number(figures[key])}: {came_to}."

    notes = [AVERAGE_NOTE, "The turnover is for the period given, and is not annualised.", INDUSTRY_NOTE]
    not_when = not_when or f"For days use days-{balance.replace('receivables', 'sales')}-outstanding."
    parts = _parts(key, *_fields(balance, Number(ge=0, le=LARGEST_FIGURE)), summary, use_when, not_when)
    formula = f"{flow.label} ÷ average {label}"
    return Calculator(**parts, formula=formula, compute=compute, conclude=conclude, notes=notes)


def days(key: str, summary: str, meaning: str) -> Calculator:
    """Return a calculator of days, whose conclusion is `meaning` with `{days}` filled in."""
    (balance,) = RATIOS[key].balances
    flow = _BALANCES[balance][0]

    def compute(inputs: Any, sheet: Sheet) -> dict[str, float]:
        sheet.step(f"average_{balance}", f"(begin_{balance} + end_{balance}) / 2")
        figures = _worked_out(key, f"days_in_period * average_{balance} / {flow.name}", inputs, sheet)
        if balance != "inventory":  # stock may really be held for years
            warn_if_longer_than_assumed({RATIOS[key].title: sheet.values[key]}, inputs, sheet)
        return figures

    def conclude(inputs: Any, figures: Mapping[str, float]) -> str:
        period = period_in_words(inputs.days_in_period)
        return f"{meaning.format(days=counted(figures[key], 'day'))}, taking the {flow.label} to be for {period}."

    fields, example = _fields(balance, Number(gt=0, le=LARGEST_FIGURE))
    fields["days_in_period"] = DaysInPeriod, Fraction(365)
    parts = _parts(key, fields, example, summary, _ONE_PERIOD, f"For times per period use {balance}-turnover.")
    formula, notes = f"days in period × average {balance} ÷ {flow.label}", [AVERAGE_NOTE, INDUSTRY_NOTE]
    return Calculator(**parts, formula=formula, compute=compute, conclude=conclude, notes=notes)


def cycle(
    key: str, text: str, summary: str, use_when: str, not_when: str, meaning: Callable[[float], str]
) -> Calculator:
    formula, bounds = parse(text), Number(ge=0, le=LARGEST_FIGURE)
    labels = {part: about(RATIOS[CYCLE_PARTS[part]].title, _HELP[part], "days") for part in formula.names}
    fields = {part: Annotated[Fraction, bounds, label] for part, label in labels.items()}
    return Calculator(
        **_parts(key, fields, {part: _EXAMPLE_DAYS[part] for part in fields}, summary, use_when, not_when),
        formula=formula.words,
        compute=lambda inputs, sheet: _worked_out(key, formula.text, inputs, sheet),
        conclude=lambda _inputs, figures: meaning(figures[key]),
        notes=["The parts must be for the same period. The cycle carries any rounding of theirs.", INDUSTRY_NOTE],
    )


def _fields(balance: str, flow_bounds: Number) -> tuple[dict[str, Any], dict[str, int]]:
    """Return the fields of a balance and its flow, and an example of them."""
    (flow, help_, begin, end), label = _BALANCES[balance], balance.replace("_", " ")
    bounds = Number(ge=-LARGEST_FIGURE if balance == "working_capital" else 0, le=LARGEST_FIGURE)
    fields = {
        flow.name: Annotated[Fraction, flow_bounds, about(flow.label.capitalize(), flow.help, "money")],
        f"begin_{balance}": Annotated[Fraction, bounds, about(f"Opening {label}", help_, "money")],
        f"end_{balance}": Annotated[Fraction, bounds, about(f"Closing {label}", unit="money")],
    }
    return fields, dict(zip(fields, (flow.example, begin, end), strict=True))


def _parts(key: str, fields: dict[str, Any], example: object, summary: str, use_when: str, not_when: str) -> Any:
    """Return the parts of a calculator that are alike in every shape."""
    ratio = RATIOS[key]
    decimals = Annotated[int, Whole(ge=0, le=10), about("Decimal places")]
    inputs = create_model("Inputs", __base__=Model, **fields, decimals=(decimals, ratio.places))
    typed_dict: Any = TypedDict  # its key is known only at run time
    figures = typed_dict("Figures", {key: Annotated[float, about(ratio.title, unit=ratio.unit)]})
    names = {"name": key.replace("_", "-"), "family": "efficiency", "title": ratio.title}
    advice = {"summary": summary, "use_when": use_when, "not_when": not_when}
    return {**names, **advice, "inputs": inputs, "figures": figures, "example": example}


def _worked_out(key: str, formula: str, inputs: Any, sheet: Sheet) -> dict[str, float]:
    sheet.step(key, formula, inputs.decimals)
    return {key: sheet.shown[key]}
