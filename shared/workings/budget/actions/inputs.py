"""These are the actions that an agent might perform, and the terms on which they are judged."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from workings.budget.actions.evidence import LARGEST_SAMPLE
from workings.core import limits
from workings.core.cross_checks import Blame, CrossChecked, repeated_names
from workings.core.fields import ColumnPlace, Limited, Model, Name, Number, Whole, about
from workings.core.upload import ExtraFiles, FileOptions, TableOptions, Upload
from workings.core.wording import number

Seconds = Annotated[Fraction, Number(ge=0, le=10**9)]
_Loss = Annotated[Fraction, Number(ge=0, le=10**12)]
_Cases = Annotated[int | None, Whole(ge=0, le=LARGEST_SAMPLE)]
_Volume = Annotated[Fraction | None, Number(ge=0, le=10**9)]
_Rate = Annotated[Fraction | None, Number(ge=0, le=1_000_000)]
_APPROVAL, _SHARE = Number(gt=0, le=10**9), Number(ge=0, le=100)
_Confidence = Annotated[Fraction, Number(gt=0, lt=100)]
_Columns = dict[Literal["date", "action", "decision", "outcome", "review_seconds"], ColumnPlace]
_Words = Annotated[dict[Name, Literal["approved", "rejected", "right", "wrong", "none"]], Field(max_length=100)]
_UNLESS_LOGGED = "Unless a log has it."
IN_A_LOG = ("daily_volume", "sample_size", "sample_errors")  # which are required without one


class Action(Model):
    name: Annotated[Name, about("Name", "Differs from every other action's.")]
    daily_volume: Annotated[_Volume, about("Daily volume", "Times a day, unless a log has it.", "count")] = None
    manual_seconds: Annotated[Seconds, about("Time by hand", "What one takes a person.", "seconds")]
    sample_size: Annotated[_Cases, about("Cases checked", "Of its proposals, unless a log has them.", "count")] = None
    sample_errors: Annotated[_Cases, about("Cases wrong", "How many of those were wrong.", "count")] = None
    reversible: Annotated[bool, about("Reversible", "Whether an error can be undone.")]
    severe: Annotated[bool, about("Severe", "Whether an error harms privacy or safety, or has no cap on its cost.")]
    error_seconds: Annotated[Seconds, about("Time per error", "Staff time one error costs.", "seconds")] = Fraction(0)
    error_cash: Annotated[_Loss, about("Cash per error", "Give this or its time, or both.", "money")] = Fraction(0)
    approval_seconds: Annotated[Fraction | None, _APPROVAL, about("Its time to approve", unit="seconds")] = None
    reviewer_catch_percent: Annotated[Fraction | None, _SHARE, about("Its errors caught", unit="percent")] = None

    @property
    def has_error_cost(self) -> bool:
        return bool(self.error_seconds or self.error_cash)

    @field_validator("sample_errors")
    @classmethod
    def _fits_the_sample(cls, errors: int | None, info: ValidationInfo) -> int | None:
        if errors and (size := info.data.get("sample_size")) is not None and errors > size:
            raise ValueError(f"Must be at most the cases checked, which are {number(size)}.")
        return errors


_Actions = Annotated[list[Action], Limited(limits.ACTIONS, "actions", least=0)]


class LogOptions(TableOptions):
    columns: Annotated[_Columns | None, about("Columns", "A heading or number for each.")] = None
    words: Annotated[_Words | None, about("Words", "What a decision or outcome means.")] = None


class Actions(CrossChecked):
    summarised = ("files",)
    hourly_rate: Annotated[_Rate, about("Hourly rate", "Of one staff hour. Needed for a verdict.", "money/hour")] = None
    approval_seconds: Annotated[Fraction, _APPROVAL, about("Time to approve", _UNLESS_LOGGED, "seconds")] = Fraction(10)
    reviewer_catch_percent: Annotated[
        Fraction, Number(ge=0, le=100), about("Errors caught", "By approval, unless a log has it.", "percent")
    ] = Fraction(100)
    confidence_percent: Annotated[_Confidence, about("Confidence", "Of each interval.", "percent")] = Fraction(95)
    actions: Annotated[_Actions, about("Actions", "The writes that the agent might perform.")] = Field(default=[])
    files: Annotated[ExtraFiles[Upload], about("Log", "A row for each case: date, action, decision, outcome.")] = None
    file_options: FileOptions[LogOptions] = None
    empty_outcome: Annotated[Literal["right", "unchecked"] | None, about("An empty outcome is")] = None

    def faults(self) -> Iterator[Blame]:
        yield from repeated_names("actions", self.actions)
        if not self.actions and not self.files:
            yield "actions", "Give at least one, or a log."
        if self.actions and self.hourly_rate is None:
            yield "hourly_rate", "Is required."
        for at, action in enumerate(self.actions):
            if not action.severe and not action.has_error_cost:
                yield f"actions.{at}.error_cash", "Give the cash or time that an error costs, or mark it severe."
            is_half_a_sample = (action.sample_size is None) != (action.sample_errors is None)
            needed = IN_A_LOG if not self.files else IN_A_LOG[1:] * is_half_a_sample
            yield from ((f"actions.{at}.{key}", "Is required.") for key in needed if getattr(action, key) is None)
