"""A review takes the plan as it was made, and what happened."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Annotated, Any

from pydantic import AfterValidator

from workings.budget.case.inputs import TITLES, Proposal
from workings.budget.options.inputs import LONGEST_HORIZON, Lines, OptionalSize, OptionLine, Size, lacking_rate
from workings.core import limits
from workings.core.calendar import label, labelled
from workings.core.cross_checks import Blame, CrossChecked, repeated_names
from workings.core.exact import Exact
from workings.core.fields import ColumnPlace, Limited, Model, Name, Number, Whole, about
from workings.core.upload import ExtraFiles, FileOptions, TableOptions, Upload
from workings.core.wording import did_you_mean, listed, quoted, words

_CASE_LINES: dict[str, dict[str, Any]] = {
    "setup": {"kind": "cost", "every": "once"},
    "rollout": {"kind": "cost", "every": "once", "basis": "time"},
    "software": {"kind": "cost"},
    "support": {"kind": "cost"},
    "review": {"kind": "cost", "basis": "time"},
    "hours": {"kind": "benefit", "basis": "time"},
    "cash_savings": {"kind": "benefit", "replaces_time": True},
}


def _month(text: str) -> str:
    if not re.fullmatch(r"(19|20|21)[0-9]{2}-(0[1-9]|1[0-2])(-[0-3][0-9])?", text):
        raise ValueError("Must be a year and a month, such as 2026-01.")
    return text[:7]


Actuals = dict[str, dict[int, Exact | None]]  # by line and month; None where the files have only a part of the month
_Month = Annotated[str, AfterValidator(_month)]
_Horizon = Annotated[int | None, Whole(ge=1, le=LONGEST_HORIZON)]
_Percent = Annotated[Fraction | None, Number(ge=0, le=1000)]


class Actual(Model):
    month: Annotated[_Month, about("Month", "Such as 2026-01.")]
    line: Annotated[Name, about("Line", "Its name in the plan.")]
    amount: Annotated[Size, about("Amount", "Money, or hours for time.")]


class ActualsOptions(TableOptions):
    columns: Annotated[dict[Name, ColumnPlace] | None, about("Columns", "For date, amount, or a line's name.")] = None
    line: Annotated[Name | None, about("Line", "The plan's line for its rows.")] = None
    per_row: Annotated[OptionalSize, about("Each row counts as", "Such as 0.2 hours for a ticket.")] = None
    whole_months: Annotated[bool | None, about("Covers whole months")] = None


class Review(CrossChecked):
    summarised = ("files", "lines", "actuals")  # a workbook shows the lists by month; the result gets them back
    start: Annotated[_Month, about("First month", "Month 1 of the plan, such as 2026-01.")]
    case: Annotated[Proposal | None, about("Business case", "The plan: the inputs of a business case.")] = None
    lines: Annotated[Lines | None, about("Lines", "Or the plan as one option's costs and benefits.")] = None
    rate: Annotated[OptionalSize, about("Hourly rate", "Needed if a line is time.", "money/hour")] = None
    horizon_months: Annotated[_Horizon, about("Horizon", "The case's, or 36.", "months")] = None
    annual_discount_percent: Annotated[_Percent, about("Discount rate", "The case's, or 10.", "percent")] = None
    actuals: Annotated[
        list[Actual] | None, Limited(limits.ACTUALS, "actuals", least=0), about("Actuals", "What happened.")
    ] = None
    files: Annotated[ExtraFiles[Upload], about("Files", "A table of months, a usage bill or a ticket export.")] = None
    file_options: FileOptions[ActualsOptions] = None

    @cached_property
    def plan(self) -> dict[str, OptionLine]:
        """Return the plan's lines by name. Those of a case are entitled as its inputs are."""
        if not self.case:
            return {line.name: line for line in self.lines or ()}
        return {
            name: OptionLine.model_construct(name=TITLES[name], amount=getattr(self.case, name), **terms)
            for name, terms in _CASE_LINES.items()
        }

    @cached_property
    def _spellings(self) -> dict[str, str]:
        near = {words(text): name for name, line in self.plan.items() for text in (name, line.name)}
        return near | {name: name for name in self.plan}

    def line_named(self, text: str) -> str | None:
        """Return the name of the plan's line that a text stands for, whatever its case and punctuation."""
        return self._spellings.get(text) or self._spellings.get(words(text))

    def no_such_line(self, text: str) -> str:
        names = [line.name for line in self.plan.values()]
        return f"{quoted(text)} is no line of the plan.{did_you_mean(text, names) or f' It has {listed(names)}.'}"

    def month_number(self, month: str) -> int:
        """Return the place in the plan of a month such as `2026-01`. Any before the start is month 0."""
        return len(labelled(self.start, month[:7]))

    def month_named(self, number: int) -> str:
        return label(labelled(self.start).start + number - 1)

    def typed_actuals(self) -> Actuals:
        actuals: Actuals = {name: {} for name in self.plan}
        for each in self.actuals or ():
            months, month = actuals[str(self.line_named(each.line))], self.month_number(each.month)
            months[month] = (months.get(month) or 0) + each.amount
        return actuals

    def faults(self) -> Iterator[Blame]:
        if (self.case is None) == (self.lines is None):
            yield "case", "Give the plan as a business case or as lines, but not both."
            return
        yield from chain(repeated_names("lines", self.lines or ()), lacking_rate(self.rate, self.lines or ()))
        if not self.actuals and not self.files:
            yield "actuals", "Give what happened: here, or as files."
        for field in ("actuals", "file_options"):
            for at, each in enumerate(getattr(self, field) or ()):
                if each.line and not self.line_named(each.line):
                    yield f"{field}.{at}.line", self.no_such_line(each.line)
