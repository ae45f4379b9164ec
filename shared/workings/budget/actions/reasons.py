"""Writes the sentences that go with a verdict: why it was reached, and what evidence would reverse it."""

from fractions import Fraction

from workings.budget.actions.verdicts import Assessment
from workings.core.exact import Exact, rounded
from workings.core.wording import counted, listed, money, number

_DAILY_PARTS = ("time_value_saved", "error_cash", "error_time_value")
_OPENINGS = {"run": "Run {} unattended.", "approve": "Have a person approve {}.", "off": "Keep {} off."}


def reason(case: Assessment) -> str:
    sentences = [_OPENINGS[case.verdict].format(case.action.name)]
    if case.barred:
        saved = _amount(case.values["daily_time_value_saved"])
        sentences.append(f"An error does severe harm and cannot be undone. No saving covers that ({saved} a day).")
    elif case.action.severe:
        sentences.append("An error does severe harm, so it never runs unattended, though it can be undone.")
    elif case.evidence.size:
        sentences.append(_unattended(case))
    sentences.append(_sample(case))
    if not case.approval_is_quicker or (case.verdict != "run" and not case.barred):
        sentences.append(_approved(case))
    return " ".join(sentences)


def would_change_it(case: Assessment) -> str:
    if case.barred:
        return "An undo would allow approval, and a guard that removes the harm would let it be judged on its sample."
    if case.verdict == "run":
        return _to_stop_running(case)
    return f"{_to_run(case)} {_to_stop_approving(case) if case.verdict == 'approve' else _to_approve(case)}"


def _unattended(case: Assessment) -> str:
    saved, cash, time = (_amount(case.values[f"daily_{name}"]) for name in _DAILY_PARTS)
    costs = [f"{cash} in cash"] * bool(case.action.error_cash) + [f"{time} in time"] * bool(case.action.error_seconds)
    net = case.values["net_if_run"]
    outcome = f"a net {'loss' if net < 0 else 'gain'} of {_amount(abs(net))}"
    return f"Left to run, it saves {saved} a day in staff time, and its errors cost {listed(costs)}: {outcome}."


def _sample(case: Assessment) -> str:
    errors, size, _ = case.evidence
    if not size:
        return "No case has been sampled, so its error rate is unknown."
    found = f"The sample had {counted(errors, 'error')} in {counted(size, 'case')}"
    found += f" ({_percent(case.values['error_percent'])})"
    if case.action.severe:
        return f"{found}."
    high, limit = case.values["error_high_percent"], case.values["break_even_error_percent"]
    places = next((places for places in range(2, 9) if rounded(high, places) != rounded(limit, places)), 2)
    bound = f"at {number(case.values['confidence_percent'])}% confidence the rate may be up to"
    side = "below" if case.values["is_proven"] else "not below"
    return f"{found}; {bound} {_percent(high, places)}, which is {side} the break-even of {_percent(limit, places)}."


def _approved(case: Assessment) -> str:
    times = f"{_seconds(case.values['approval_seconds'])}, against {_seconds(case.action.manual_seconds)} by hand"
    catch = f"{_percent(case.values['reviewer_catch_percent'])} of errors"
    if not case.approval_is_quicker:
        return f"Approval cannot pay: it takes {times}."
    if not case.evidence.size:
        return f"Approval takes {times}, so it saves time while a sample is gathered."
    if (net := case.values.get("net_if_approved")) is None:
        return f"Reviewers catch only {catch}, and with no error cost the rest cannot be priced."
    outcome = f"{'keeps' if net > 0 else 'loses'} {_amount(abs(Fraction(net)))} a day" if net else "gains nothing"
    return f"With approval it {outcome} if reviewers catch {catch}."


def _to_stop_running(case: Assessment) -> str:
    limit = case.values["break_even_error_percent"]
    errors = case.evidence.errors_that_unprove(Fraction(limit, 100))
    cause = f"An error rate above {_percent(limit)}" if limit < 100 else "A higher cost per error"
    unproven = f"{counted(errors, 'error')} in {counted(case.evidence.size, 'case')} would already leave it unproven."
    return f"{cause} would reverse it, as would finding that an error does severe harm. {unproven}"


def _to_run(case: Assessment) -> str:
    needs = "Running needs a guard that removes the severe harm, and" if case.action.severe else "Running needs"
    if (limit := case.values.get("break_even_error_percent")) is None:
        return f"{needs} an error cost to judge its sample against."
    if not limit:
        return f"{needs} saved time that is worth something: with none, no sample is enough."
    needs += f" an error rate under {_percent(limit)}"
    if case.values["is_proven"]:
        return f"{needs}, which this sample already shows."
    needs += f", shown on at least {counted(int(case.values['clean_cases_needed']), 'clean case')}"
    more = case.evidence.size and case.evidence.further_clean_cases(limit / 100)
    return f"{needs} in a new sample, or on {number(more)} more added to this one." if more else f"{needs}."


def _to_stop_approving(case: Assessment) -> str:
    if not case.evidence.size:
        return "A sample with more errors than approval can pay for would turn it off."
    if "break_even_catch_percent" in case.values:
        catch = _percent(case.values["break_even_catch_percent"])
        return f"It goes off if reviewers catch no more than {catch} of errors."
    if not case.action.has_error_cost:
        return "Until an error is priced, it goes off as soon as reviewers are expected to miss one."
    return f"It goes off if an approval takes {_seconds(_slowest_approval(case))} or more."


def _to_approve(case: Assessment) -> str:
    if not case.values["daily_time_value_saved"]:
        return "Approval cannot pay while the time that it would save is worth nothing."
    if not case.approval_is_quicker:
        if "net_if_approved" in case.values and (slowest := _slowest_approval(case)) > 0:
            return f"Approval would pay if it took under {_seconds(slowest)}."
        return f"Approval needs to take under {_seconds(case.action.manual_seconds)}, and to miss few errors."
    if not case.action.has_error_cost:
        missed = case.values["error_percent"] * (100 - case.values["reviewer_catch_percent"]) / 10_000
        return f"Approval would pay if one error were priced under {_amount(case.kept_by_approval / missed)}."
    catch = _percent(case.values.get("break_even_catch_percent", 0))
    rate = _percent(100 * case.kept_by_approval / case.cost_of_missed_share)
    return f"Approval would pay if reviewers caught more than {catch} of errors, or at a sampled rate under {rate}."


def _slowest_approval(case: Assessment) -> Fraction:
    """Return the seconds of approval at which it neither gains nor loses."""
    missed = Fraction(case.values["error_percent"], 100) * case.cost_of_missed_share
    return case.action.manual_seconds - missed * 3600 / Fraction(case.values["hourly_rate"])


def _percent(value: Exact, places: int = 2) -> str:
    while rounded(value, places) == 100 > value and places < 10:
        places += 1
    return f"{_figure(value, places)}%"


def _seconds(value: Exact) -> str:
    return f"{_figure(value)} second{'' if value == 1 else 's'}"


def _amount(value: Exact) -> str:
    return money(value) if rounded(value) else _figure(value)


def _figure(value: Exact, places: int = 2) -> str:
    """Return it rounded, but to two digits if it is small, since "under 0%" would be no guide."""
    return f"{near:.2g}" if 0 < (near := float(value)) < 10 ** (1 - places) else number(rounded(value, places))
