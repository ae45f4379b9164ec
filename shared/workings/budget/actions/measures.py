"""Works out what a log shows of each action, in place of guesses."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from operator import itemgetter
from typing import Annotated, NamedTuple

from typing_extensions import TypedDict

from workings.budget.actions.evidence import Sample, sample_of
from workings.core.exact import Exact
from workings.core.fields import about
from workings.core.sheet import Sheet

Case = tuple[str, str, Exact | None]  # the decision, the outcome, and the milliseconds of review

_PLAIN_CONFIDENCE = Fraction(95)  # a rise is plain if the two intervals do not overlap at this confidence


class Log(NamedTuple):
    cases: Mapping[str, Sequence[Case]]  # by action, oldest first
    days: int  # on which it has any row
    outcomes: set[str]  # that it has anywhere


class Measured(TypedDict):
    sample_size: Annotated[float, about("Cases checked", "Reviewed, or with an outcome.", "count")]
    sample_errors: Annotated[float, about("Cases wrong", "Rejected, or later wrong.", "count")]
    daily_volume: Annotated[float, about("Daily volume", unit="count")]
    reviewer_catch_percent: Annotated[float | None, about("Errors caught", "Of those that were reviewed.", "percent")]
    approval_seconds: Annotated[float | None, about("Time to approve", unit="seconds")]


class Measurement:
    """A measurement puts one action's counts on a section of the sheet, and works out its figures from them."""

    def __init__(self, name: str, log: Log, sheet: Sheet) -> None:
        cases, kinds = log.cases[name], _kinds(log.cases[name])
        self.sheet, self.kinds = sheet, kinds
        marks = {outcome for _, outcome in kinds} - {"none"} or log.outcomes - {"none"}
        stated = sheet.values["empty_outcome"]
        self.counts_all = stated == "right" if stated else marks == {"wrong"}  # even the cases with no outcome
        times = [time for decision, _, time in cases if decision != "none" and time is not None]
        sheet.use(cases=len(cases), days_in_log=log.days, unchecked=0 if self.counts_all else kinds["none", "none"])
        sheet.use(rejected=sum(count for (decision, _), count in kinds.items() if decision == "rejected"))
        sheet.use(approved_but_wrong=kinds["approved", "wrong"], unattended_and_wrong=kinds["none", "wrong"])
        sheet.use(timed_reviews=len(times), review_seconds=Fraction(sum(times), 1000))
        _work_out(sheet)
        self.terms = {figure: sheet.term(figure) for figure in Measured.__annotations__}  # for the verdict
        split = len(cases) - len(cases) // 4
        self.before, self.newest = (_evidence(_kinds(some), self.counts_all) for some in (cases[:split], cases[split:]))
        self.is_rising = self.newest.lower_end() > self.before.upper_end()
        if self.is_rising:
            self.terms["sample_errors"] = sheet.give("newest_errors", self.newest.errors)
            self.terms["sample_size"] = sheet.give("newest_cases", self.newest.size)


def _kinds(cases: Sequence[Case]) -> Counter[tuple[str, str]]:
    return Counter(map(itemgetter(0, 1), cases))


def _evidence(kinds: Counter[tuple[str, str]], counts_all: bool) -> Sample:
    errors = sum(count for (decision, outcome), count in kinds.items() if decision == "rejected" or outcome == "wrong")
    return sample_of(errors, kinds.total() - (0 if counts_all else kinds["none", "none"]), _PLAIN_CONFIDENCE)


def _work_out(sheet: Sheet) -> None:
    sheet.step("sample_size", "cases - unchecked", 0)
    sheet.step("sample_errors", "rejected + approved_but_wrong + unattended_and_wrong", 0)
    sheet.step("daily_volume", "cases / days_in_log")
    unseen = {"rejected + approved_but_wrong == 0": "No reviewer is known to have seen an error."}
    sheet.step("reviewer_catch_percent", "100 * rejected / (rejected + approved_but_wrong)", unless=unseen)
    untimed = {"review_seconds * timed_reviews == 0": "No review was timed."}
    sheet.step("approval_seconds", "review_seconds / timed_reviews", unless=untimed)
