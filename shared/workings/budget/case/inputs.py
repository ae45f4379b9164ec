"""A proposal is an automation together with the terms on which a finance reviewer judges it."""

from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, Field

from workings.budget.automation import Amount, Automation, Discount, Ramp
from workings.core.fields import Model, Number, Whole, about


def _low_then_high(ends: list[Fraction] | None) -> list[Fraction]:
    if ends is None or len(ends) != 2:
        raise ValueError("Must be a list of two numbers: [low, high].")
    if ends[0] > ends[1]:
        raise ValueError("Its low is above its high. Write it as [low, high].")
    return ends


_Months = Annotated[Fraction, Number(gt=0, le=1200)]
_Pair = Annotated[list[Amount], Field(json_schema_extra={"minItems": 2, "maxItems": 2})]
Range = Annotated[_Pair | None, AfterValidator(_low_then_high)]


class Ranges(Model):
    setup: Annotated[Range, about("Setup", unit="money")] = None
    rollout: Annotated[Range, about("Rollout", unit="hours")] = None
    software: Annotated[Range, about("Software", unit="money/month")] = None
    support: Annotated[Range, about("Support", unit="money/month")] = None
    review: Annotated[Range, about("Review", unit="hours/month")] = None
    rate: Annotated[Range, about("Hourly rate", unit="money/hour")] = None
    hours: Annotated[Range, about("Hours freed", unit="hours/month")] = None
    cash_savings: Annotated[Range, about("Cash savings", unit="money/month")] = None
    ramp_months: Annotated[Range, about("Ramp-up", unit="months")] = None


TITLES = {name: str(field.title) for name, field in Ranges.model_fields.items()}


class Proposal(Automation):
    horizon_months: Annotated[int, Whole(ge=1, le=120), about("Horizon", unit="months")] = 36
    annual_discount_percent: Discount = Fraction(10)
    ramp_months: Ramp = Fraction(0)
    cash_savings: Annotated[
        Amount, about("Cash savings", "Expense really removed, as a part of the freed time's value.", "money/month")
    ] = Fraction(0)
    target_payback_months: Annotated[_Months, about("Target payback", unit="months")] = Fraction(12)
    ranges: Annotated[Ranges, about("Ranges", "Lows and highs; by default ±25%.")] = Field(default_factory=Ranges)
