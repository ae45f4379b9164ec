"""The actions that an agent might perform, and the terms on which they are judged."""

from fractions import Fraction
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from workings.budget.actions.evidence import LARGEST_SAMPLE
from workings.budget.automation import Amount
from workings.core import limits
from workings.core.errors import Fault
from workings.core.fields import Model, Name, Number, Whole, about, at_most
from workings.core.validation import Faults, repeated_names

Seconds = Annotated[Fraction, Number(ge=0, le=10**9)]
_Loss = Annotated[Fraction, Number(ge=0, le=10**12)]
Cases = Annotated[int, Whole(ge=0, le=LARGEST_SAMPLE)]


class Action(Model):
    name: Annotated[Name, about("Name", "Differs from every other action's.")]
    daily_volume: Annotated[Fraction, Number(ge=0, le=10**9), about("Daily volume", "Times a day.", "count")]
    manual_seconds: Annotated[Seconds, about("Time by hand", "What one takes a person.", "seconds")]
    sample_size: Annotated[Cases, about("Cases checked", "The agent's proposals that were checked.", "count")]
    sample_errors: Annotated[Cases, about("Cases wrong", "How many of those were wrong.", "count")]
    reversible: Annotated[bool, about("Reversible", "Whether an error can be undone.")]
    severe: Annotated[bool, about("Severe", "Whether an error harms privacy or safety, or has no cap on its cost.")]
    error_seconds: Annotated[Seconds, about("Time per error", "Staff time one error costs.", "seconds")] = Fraction(0)
    error_cash: Annotated[
        _Loss, about("Cash per error", "Money one error loses. Unless severe, this or its time is needed.", "money")
    ] = Fraction(0)
    approval_seconds: Annotated[
        Fraction | None, Number(gt=0, le=10**9), about("Its time to approve", "In place of the usual.", "seconds")
    ] = None
    reviewer_catch_percent: Annotated[
        Fraction | None, Number(ge=0, le=100), about("Its errors caught", "In place of the usual.", "percent")
    ] = None

    @property
    def has_error_cost(self) -> bool:
        return bool(self.error_seconds or self.error_cash)

    @field_validator("sample_errors")
    @classmethod
    def _fits_the_sample(cls, errors: int, info: ValidationInfo) -> int:
        if errors > info.data.get("sample_size", errors):
            raise ValueError(f"Must be at most sample_size, which is {info.data['sample_size']:,}.")
        return errors


class Actions(Model):
    hourly_rate: Annotated[Amount, about("Hourly rate", "The value of one staff hour.", "money/hour")]
    approval_seconds: Annotated[
        Fraction, Number(gt=0, le=10**9), about("Time to approve", "What one approval takes a person.", "seconds")
    ] = Fraction(10)
    reviewer_catch_percent: Annotated[
        Fraction, Number(ge=0, le=100), about("Errors caught", "The share of errors that approval stops.", "percent")
    ] = Fraction(100)
    confidence_percent: Annotated[
        Fraction, Number(gt=0, lt=100), about("Confidence", "Of the interval around each error rate.", "percent")
    ] = Fraction(95)
    actions: Annotated[
        list[Action],
        Field(min_length=1, max_length=limits.ACTIONS),
        BeforeValidator(at_most(limits.ACTIONS, "actions")),
        about("Actions", "The writes that the agent might perform."),
    ]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        faults = repeated_names("actions", self.actions)
        for index, action in enumerate(self.actions):
            if not action.severe and not action.has_error_cost:
                advice = "Give error_cash or error_seconds above 0, or mark the action severe."
                faults.append(Fault(f"actions.{index}.error_cash", advice))
        if faults:
            raise Faults(*faults)
        return self
