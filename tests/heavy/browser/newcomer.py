"""A calculator that the page has never heard of. The `newcomer` fixture serves it as `seat-cost`."""

from fractions import Fraction
from typing import Annotated, Literal

from typing_extensions import TypedDict

from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput
from workings.core.fields import Model, Name, Number, about
from workings.core.remarks import Fix


class Fee(Model):
    name: Annotated[Name, about("Kind")]
    amount: Annotated[Fraction, Number(ge=0), about("Amount", unit="money/month")]


class Inputs(Model):
    seats: Annotated[Fraction, Number(gt=0), about("Seats", "People who sign in.", "count")]
    fees: Annotated[list[Fee], about("Fees")]
    billing: Annotated[Literal["monthly", "yearly"] | None, about("Billing")] = None
    tiers: Annotated[list[list[int]] | None, about("Tiers")] = None  # a shape with no control
    columns: Annotated[dict[Literal["seat", "fee"], str | int] | None, about("Columns")] = None


class Share(TypedDict):
    name: Annotated[str, about("Kind")]
    each: Annotated[float, about("For each seat", unit="money")]


class Figures(TypedDict):
    yearly: Annotated[float, about("Cost of a year", unit="money")]
    shares: Annotated[list[Share], about("Shares")]


def compute(inputs, sheet):
    if inputs.seats >= 100:
        doubt(inputs, sheet)
    if inputs.seats == 12 and not inputs.billing:
        sheet.warn("by_month", "Fees were taken as monthly.", [Fix("Bill yearly", {"billing": "yearly"})], "assumed")
        sheet.warn("before_tax", "Fees are before tax.")
    sheet.values["fees"] = sum(fee.amount for fee in inputs.fees)
    shares = [{"name": fee.name, "each": float(fee.amount / inputs.seats)} for fee in inputs.fees]
    return {"yearly": float(sheet.step("yearly", "12 * fees")), "shares": shares}


def doubt(inputs, sheet):
    """Give a refusal and then two doubts, each only once the one before it is fixed."""
    if not inputs.billing:
        fixes = [Fix("Bill yearly", {"billing": "yearly"}), Fix("Bill monthly", {"billing": "monthly"}, suggested=True)]
        raise InvalidInput.at("billing", "Is needed for so many seats.", fixes=fixes)
    if not inputs.tiers:
        fix = Fix("Use the usual tiers", {"tiers": [[1, 99]]}, suggested=True)
        sheet.warn("no_tiers", "There are no tiers.", [fix], "open")
    elif all(fee.name != "Support" for fee in inputs.fees):
        fix = Fix("Add support", add={"fees": [{"name": "Support", "amount": 50}]}, suggested=True)
        sheet.warn("no_support", "There is no support.", [fix], "open")


CALCULATOR = Calculator(
    name="seat-cost",
    family="budget",
    title="Seat cost",
    summary="What seats cost.",
    formula="12 × fees",
    use_when="Always.",
    not_when="Never.",
    inputs=Inputs,
    figures=Figures,
    compute=compute,
    conclude=lambda inputs, figures: "Seats cost money.",
    example={"seats": 4, "fees": [{"name": "Base", "amount": 100}]},
)
