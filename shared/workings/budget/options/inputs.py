"""These are the inputs of `compare-options`."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Annotated, Literal

from workings.budget.automation import Discount, Ramp
from workings.core import limits
from workings.core.cross_checks import Blame, CrossChecked, repeated_names
from workings.core.errors import TooLarge
from workings.core.fields import Limited, Name, Number, Whole, about
from workings.core.formula import parse
from workings.core.wording import number

LARGEST_AMOUNT = 10**15
LONGEST_HORIZON = 240
ViewName = Literal["economic", "cash"]
# A cost is paid in advance, but a benefit is there only once its period has passed.
FIRST_MONTH = (
    "start_month if known(start_month) else 1 if every == 'month' else 0 if kind == 'cost' or every == 'once'"
    " else 3 if every == 'quarter' else 12"
)
Views = Literal["both", "economic", "cash"]  # in which a line counts
VIEWS: tuple[ViewName, ...] = ("economic", "cash")

_USUAL_START = "1 if monthly; 3 or 12 for a quarterly or yearly benefit; else 0, which is now."
Size = Annotated[Fraction, Number(ge=0, le=LARGEST_AMOUNT)]
OptionalSize = Annotated[Fraction | None, Number(ge=0, le=LARGEST_AMOUNT)]
_Growth = Annotated[Fraction, Number(gt=-100, le=1000)]
_MonthNumber = Annotated[int | None, Whole(ge=0, le=1200)]


class OptionLine(CrossChecked):
    name: Annotated[Name, about("Name")]
    kind: Annotated[Literal["cost", "benefit"], about("Kind")]
    amount: Annotated[Size, about("Amount", "Money, or hours if the basis is time.")]
    quantity: Annotated[Size, about("Quantity", "Multiplies the amount.", "count")] = Fraction(1)
    basis: Annotated[Literal["cash", "time"], about("Basis")] = "cash"
    replaces_time: Annotated[bool, about("Replaces time", "A cash benefit that is part of freed time.")] = False
    every: Annotated[Literal["once", "month", "quarter", "year"], about("Every")] = "month"
    start_month: Annotated[_MonthNumber, about("First month", _USUAL_START)] = None
    end_month: Annotated[_MonthNumber, about("Last month", "The horizon, less 1 if it starts at 0.")] = None
    growth_percent: Annotated[_Growth, about("Growth", "A step every 12 months.", "percent")] = Fraction(0)
    ramp_months: Ramp = Fraction(0)
    low: Annotated[OptionalSize, about("Low", "Of the amount.")] = None
    high: Annotated[OptionalSize, about("High", "Of the amount.")] = None
    driver: Annotated[Name | None, about("Driver", "Lines with one driver move together, in any option.")] = None

    @property
    def first_month(self) -> int:
        return int(parse(FIRST_MONTH).value(vars(self)))

    @property
    def ends(self) -> tuple[Fraction, Fraction]:
        return self.amount if self.low is None else self.low, self.amount if self.high is None else self.high

    @property
    def is_uncertain(self) -> bool:
        return self.ends[0] < self.ends[1]

    @property
    def views(self) -> Views:
        return "cash" if self.replaces_time else "economic" if self.basis == "time" else "both"

    def counts_in(self, view: ViewName) -> bool:
        return self.views in (view, "both")

    def faults(self) -> Iterator[Blame]:
        if self.ends[0] > self.amount:
            yield "low", "Must be at most the amount."
        if self.ends[1] < self.amount:
            yield "high", "Must be at least the amount."
        if self.end_month is not None and self.end_month < self.first_month:
            yield "end_month", f"Must not be before the first month, which is {self.first_month}."
        if self.replaces_time and (self.kind, self.basis) != ("benefit", "cash"):
            yield "replaces_time", "Only a cash benefit can replace time."


Lines = Annotated[list[OptionLine], Limited(limits.OPTION_LINES, "lines")]


def lacking_rate(rate: Fraction | None, lines: Iterable[OptionLine]) -> Iterator[Blame]:
    if rate is None and any(line.basis == "time" for line in lines):
        yield "rate", "Is required to value the hours of a line whose basis is time."


class Option(CrossChecked):
    name: Annotated[Name, about("Name")]
    lines: Annotated[Lines, about("Lines", "Its costs and benefits, against doing nothing.")]

    def faults(self) -> Iterator[Blame]:
        return repeated_names("lines", self.lines)


class Options(CrossChecked):
    options: Annotated[list[Option], Limited(limits.OPTIONS, "options"), about("Options")]
    rate: Annotated[OptionalSize, about("Hourly rate", "Needed if a line is time.", "money/hour")] = None
    horizon_months: Annotated[int, Whole(ge=1, le=LONGEST_HORIZON), about("Horizon", unit="months")] = 36
    annual_discount_percent: Discount = Fraction(10)
    draws: Annotated[int, Whole(ge=1, le=100_000), about("Draws", "Of the ranges, at random.", "count")] = 10_000
    seed: Annotated[int, Whole(ge=0, le=10**15), about("Seed", "The same seed gives the same draws.")] = 0

    def faults(self) -> list[Blame]:
        lines = [line for option in self.options for line in option.lines]
        faults = [*repeated_names("options", self.options), *lacking_rate(self.rate, lines)]
        if not faults and (uncertain := sum(line.is_uncertain for line in lines)) * self.draws > limits.DRAWN_AMOUNTS:
            most = limits.DRAWN_AMOUNTS // uncertain
            raise TooLarge.at("draws", f"With {number(uncertain)} ranges, the limit is {number(most)} draws.")
        return faults
