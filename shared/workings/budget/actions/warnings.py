"""Warns of what may make a verdict misleading."""

from collections.abc import Sequence
from fractions import Fraction

from workings.budget.actions.inputs import Actions
from workings.budget.actions.measures import Measurement
from workings.budget.actions.verdicts import Assessment
from workings.core.remarks import Fix, percent_fix
from workings.core.sheet import Sheet
from workings.core.wording import counted, number, quoted

_FEW_CAUGHT = "Reviewers are taken to catch 1% of errors or less. For 90%, write 90."
_EMPTY_OUTCOMES = [
    Fix("An empty outcome means that the case was right", {"empty_outcome": "right"}),
    Fix("An empty outcome means that nobody checked", {"empty_outcome": "unchecked"}),
]


def add_warnings(inputs: Actions, cases: Sequence[Assessment], sheet: Sheet) -> None:
    if inputs.hourly_rate == 0:
        sheet.warn("zero_rate", "At an hourly rate of 0, time saved and time lost to errors both count for nothing.")
    if inputs.confidence_percent < 80:
        fixes = percent_fix(inputs, "confidence_percent") if Fraction(4, 5) <= inputs.confidence_percent < 1 else []
        message = "Below 80% confidence, a lucky sample can pass for proof. For 95%, write 95."
        sheet.warn("low_confidence", message, fixes, "open" if fixes else "caveat")
    if 0 < inputs.reviewer_catch_percent <= 1:
        sheet.warn("percent_looks_like_fraction", _FEW_CAUGHT, percent_fix(inputs, "reviewer_catch_percent"), "open")
    for case in cases:
        _warn_of_action(case, quoted(case.action.name), sheet)
        if case.log:
            _warn_of_catch_rate(case, case.log, quoted(case.action.name), sheet)
        if case.log and case.action.sample_size is None:
            _warn_of_sample(case, case.log, quoted(case.action.name), sheet)


def _warn_of_action(case: Assessment, name: str, sheet: Sheet) -> None:
    action, (errors, size, _) = case.action, case.evidence
    if not size:
        sheet.warn("no_sample", f"{name} has no sample, so its nets are unknown and the totals leave it out.")
    elif 4 * errors >= size:
        message = f"A quarter or more of the sample of {name} was wrong. Redoing rejected proposals is not priced."
        sheet.warn("high_error_rate", message)
    if 0 < (action.reviewer_catch_percent or 0) <= 1:
        fixes = [_for(case, fix) for fix in percent_fix(action, "reviewer_catch_percent")]
        sheet.warn("percent_looks_like_fraction", f"For {name}: {_FEW_CAUGHT}", fixes, "open")
    if not case.values["daily_volume"]:
        sheet.warn("zero_volume", f"{name} has a daily volume of 0, so it saves and costs nothing.")
    if case.verdict != "approve" or not size:
        return
    if not action.has_error_cost:
        sheet.warn("unpriced_harm", f"{name} has no error cost, so its net holds only while no error gets through.")
    elif case.values["error_high_percent"] / 100 * case.cost_of_missed_share > case.kept_by_approval:
        message = f"Approving {name} pays at the sampled error rate, but loses money at the top of its interval."
        sheet.warn("approval_may_lose", message)


def _warn_of_catch_rate(case: Assessment, log: Measurement, name: str, sheet: Sheet) -> None:
    if case.values["reviewer_catch_percent"] > log.sheet.values.get("reviewer_catch_percent", 100):
        caught = f"{number(log.sheet.shown['reviewer_catch_percent'])}% of the errors of {name}"
        sheet.warn("typed_over_log", f"The catch rate that was typed stands, but in the log reviewers caught {caught}.")
    elif log.sheet.values["rejected"] and not log.kinds["approved", "right"] + log.kinds["approved", "wrong"]:
        message = f"No approved case of {name} has an outcome, so the log cannot show the errors that reviewers miss."
        sheet.warn("approvals_unchecked", message)


def _warn_of_sample(case: Assessment, log: Measurement, name: str, sheet: Sheet) -> None:
    if log.is_rising:
        before, after = (f"{number(errors)} of {number(size)}" for errors, size, _ in (log.before, log.newest))
        message = f"{name} has got worse: {after} of its newest cases were wrong, and {before} before them."
        whole = {key: int(log.sheet.values[key]) for key in ("sample_size", "sample_errors")}
        fix = _for(case, Fix(f"Judge {case.action.name} on the whole log", whole))
        sheet.warn("error_rate_rising", f"{message} It is judged on the newest.", [fix], "assumed")
    if log.kinds["none", "none"] and not sheet.values["empty_outcome"]:
        cases = f"{counted(log.kinds['none', 'none'], 'case')} of {name} with no decision and no outcome"
        if log.counts_all:
            message = f"Only errors are marked, so the {cases} count as right, and its error rate is a floor."
            sheet.warn("error_rate_is_floor", message, _EMPTY_OUTCOMES, "caveat" if case.verdict == "off" else "open")
        else:
            sheet.warn("unchecked_cases", f"The sample leaves out the {cases}.", _EMPTY_OUTCOMES[:1], "assumed")


def _for(case: Assessment, fix: Fix) -> Fix:
    """Return the fix as a change to one action."""
    return fix._replace(set={}, add={"actions": [{"name": case.action.name, **fix.set}]})
