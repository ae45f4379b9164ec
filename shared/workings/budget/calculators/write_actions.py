from fractions import Fraction
from typing import Annotated, cast, get_args

from typing_extensions import TypedDict

from workings.budget.actions import reasons
from workings.budget.actions.inputs import Actions
from workings.budget.actions.verdicts import Assessment, Verdict
from workings.core.brief import Brief
from workings.core.calculator import Calculator
from workings.core.fields import about
from workings.core.fixes import percent_fix
from workings.core.result import Chart, Table, table_of
from workings.core.sheet import Sheet
from workings.core.wording import listed, money, number, quoted


class Decision(TypedDict):
    name: Annotated[str, about("Action")]
    verdict: Annotated[Verdict, about("Verdict")]
    reason: Annotated[str, about("Why")]
    daily_hours_saved: Annotated[float, about("Hours saved", "Before errors and approval.", "hours/day")]
    daily_time_value_saved: Annotated[float, about("Value of time saved", unit="money/day")]
    error_percent: Annotated[float | None, about("Sampled error rate", unit="percent")]
    error_interval_percent: Annotated[list[float], about("Error rate interval", "Its low and high end.", "percent")]
    daily_errors: Annotated[float | None, about("Errors a day", "If it runs unattended.", "count")]
    daily_error_cost: Annotated[float | None, about("Cost of errors", unit="money/day")]
    daily_error_cash: Annotated[float | None, about("Cash lost to errors", unit="money/day")]
    daily_error_time_value: Annotated[float | None, about("Value of time lost to errors", unit="money/day")]
    net_if_run: Annotated[float | None, about("Net if run", unit="money/day")]
    net_if_approved: Annotated[float | None, about("Net if approved", "At the assumed catch rate.", "money/day")]
    break_even_error_percent: Annotated[float | None, about("Break-even error rate", unit="percent")]
    clean_cases_needed: Annotated[int | None, about("Clean cases needed", "To prove a rate below that.", "count")]
    break_even_catch_percent: Annotated[
        float | None, about("Break-even catch rate", "Below it, approval loses money.", "percent")
    ]
    daily_net_cash: Annotated[float | None, about("Net cash", "Under the verdict.", "money/day")]
    daily_net_time_value: Annotated[float | None, about("Net value of time", "Under the verdict.", "money/day")]
    would_change_it: Annotated[str, about("What would change it")]


class Decisions(TypedDict):
    actions: Annotated[list[Decision], about("Actions")]
    daily_net_total: Annotated[float, about("Daily net of the verdicts", unit="money/day")]
    daily_net_cash: Annotated[float, about("Of which cash", unit="money/day")]
    daily_net_time_value: Annotated[float, about("Of which the value of time", unit="money/day")]


def compute(inputs: Actions, sheet: Sheet) -> Decisions:
    cases = [Assessment(index, action, sheet) for index, action in enumerate(inputs.actions)]
    for part in ("daily_net_cash", "daily_net_time_value"):
        terms = [case.sheet.term(part) for case in cases]
        sheet.total(part, f"the sum of each action's {part.replace('_', ' ')}", terms)
    sheet.step("daily_net_total", "daily_net_cash + daily_net_time_value")
    _warn(inputs, cases, sheet)
    return cast(Decisions, {"actions": [_decision(case) for case in cases]} | sheet.shown)


def _decision(case: Assessment) -> Decision:
    sheet, cases_needed = case.sheet, case.values.get("clean_cases_needed")
    ends = (sheet.term("error_low_percent"), sheet.term("error_high_percent"))
    return sheet.shown_as(
        Decision,
        name=case.action.name,
        reason=reasons.reason(case),
        error_interval_percent=[sheet.report(f"error_interval_percent.{index}", end) for index, end in enumerate(ends)],
        clean_cases_needed=cases_needed and int(cases_needed),
        would_change_it=reasons.would_change_it(case),
    )


def _warn(inputs: Actions, cases: list[Assessment], sheet: Sheet) -> None:
    if not inputs.hourly_rate:
        sheet.warn("zero_rate", "At an hourly rate of 0, time saved and time lost to errors both count for nothing.")
    if inputs.confidence_percent < 80:
        fixes = percent_fix(inputs, "confidence_percent") if Fraction(4, 5) <= inputs.confidence_percent < 1 else []
        message = "Below 80% confidence, a lucky sample can pass for proof. For 95%, write 95."
        sheet.warn("low_confidence", message, fixes, "open" if fixes else "caveat")
    if 0 < inputs.reviewer_catch_percent <= 1:
        message = "Reviewers are taken to catch 1% of errors or less. For 90%, write 90."
        sheet.warn("percent_looks_like_fraction", message, percent_fix(inputs, "reviewer_catch_percent"), "open")
    for case in cases:
        _warn_of_action(case, sheet)


def _warn_of_action(case: Assessment, sheet: Sheet) -> None:
    action, name = case.action, quoted(case.action.name)
    if not action.sample_size:
        sheet.warn("no_sample", f"{name} has no sample, so its nets are unknown and the totals leave it out.")
    elif 4 * action.sample_errors >= action.sample_size:
        message = f"A quarter or more of the sample of {name} was wrong. Redoing rejected proposals is not priced."
        sheet.warn("high_error_rate", message)
    if 0 < (action.reviewer_catch_percent or 0) <= 1:
        fixes = [
            fix._replace(set={}, add={"actions": [{"name": action.name, **fix.set}]})
            for fix in percent_fix(action, "reviewer_catch_percent")
        ]
        message = f"Reviewers are taken to catch 1% or less of the errors of {name}. For 90%, write 90."
        sheet.warn("percent_looks_like_fraction", message, fixes, "open")
    if not action.daily_volume:
        sheet.warn("zero_volume", f"{name} has a daily volume of 0, so it saves and costs nothing.")
    if case.verdict != "approve" or not action.sample_size:
        return
    if not action.has_error_cost:
        sheet.warn("unpriced_harm", f"{name} has no error cost, so its net holds only while no error gets through.")
    elif case.values["error_high_percent"] / 100 * case.cost_of_missed_share > case.kept_by_approval:
        message = f"Approving {name} pays at the sampled error rate, but loses money at the top of its interval."
        sheet.warn("approval_may_lose", message)


def conclude(inputs: Actions, figures: Decisions) -> str:
    phrases = {"run": "run {} unattended", "approve": "have a person approve {}", "off": "keep {} off"}
    names = {
        verdict: [action["name"] for action in figures["actions"] if action["verdict"] == verdict]
        for verdict in get_args(Verdict)
    }
    plan = "; ".join(phrases[verdict].format(listed(group, at_most=4)) for verdict, group in names.items() if group)
    return f"{plan[0].upper()}{plan[1:]}. {_worth(figures)}{_trust_in_reviewers(inputs, figures)}"


def _trust_in_reviewers(inputs: Actions, figures: Decisions) -> str:
    """Return a sentence on the approvals that rest on reviewers who miss nothing, if there are any."""
    pairs = zip(inputs.actions, figures["actions"], strict=True)
    trusted = [
        each
        for action, each in pairs
        if each["verdict"] == "approve" and (action.reviewer_catch_percent or inputs.reviewer_catch_percent) == 100
    ]
    least = max((each["break_even_catch_percent"] or 0 for each in trusted), default=0)
    limit = f"; below {number(least)}%, approving loses money" if least else ""
    return f" That assumes that reviewers catch every error{limit}." if trusted else ""


def _worth(figures: Decisions) -> str:
    chosen = [action for action in figures["actions"] if action["verdict"] != "off"]
    priced = [action for action in chosen if action["daily_net_cash"] is not None]
    if not priced:
        return "Its worth is unknown until there is a sample." if chosen else "Nothing is saved or put at risk."
    total, time_value = money(figures["daily_net_total"]), money(figures["daily_net_time_value"])
    lead = "That" if priced == chosen else "Leaving out what has no sample, that"
    if not figures["daily_net_cash"]:
        return f"{lead} is worth {total} a day, all of it staff time and none of it cash."
    lost = money(-figures["daily_net_cash"])
    return f"{lead} is worth {total} a day: {time_value} in staff time, less {lost} in cash lost to errors."


_TABLES = {
    "Verdicts": "verdict net_if_run net_if_approved reason would_change_it",
    "A day unattended": "daily_hours_saved daily_time_value_saved daily_errors daily_error_cash daily_error_time_value",
    "Evidence": "error_percent break_even_error_percent clean_cases_needed break_even_catch_percent",
}


def tables(figures: Decisions) -> list[Table]:
    rows = figures["actions"]
    verdicts, day, evidence = (
        table_of(title, Decision, rows, ["name", *keys.split()]) for title, keys in _TABLES.items()
    )
    ends = [[*cells, *row["error_interval_percent"]] for cells, row in zip(evidence.rows, rows, strict=True)]
    keys = ("name", "verdict", "net_if_run", "net_if_approved", "daily_net_cash", "daily_net_time_value")
    chart = Chart("Net value a day, unattended and with approval", "column", [2, 3])
    return [
        verdicts,
        table_of("Nets", Decision, rows, keys, is_headline=True, chart=chart),
        day,
        evidence._replace(header=[*evidence.header, "Interval's low", "Interval's high"], rows=ends),
    ]


def _example_action(name: str, volume: int, seconds: int, size: int, errors: int, **harm: object) -> dict[str, object]:
    counts = {"daily_volume": volume, "manual_seconds": seconds, "sample_size": size, "sample_errors": errors}
    return {"name": name, **counts, **harm}


CALCULATOR = Calculator(
    name="write-actions",
    family="budget",
    tool_name="decide_write_actions",
    title="Agent write actions",
    summary="Whether each action of an AI agent should run unattended, wait for a person's approval or stay off.",
    formula="net if run = daily volume × (manual seconds × rate a second − error rate × cost of one error)",
    use_when="Use it once a sample of the agent's proposals has been checked, to decide which writes to allow.",
    not_when="It leaves out what the agent costs to build and run: for that use automation-budget or business-case.",
    inputs=Actions,
    figures=Decisions,
    compute=compute,
    conclude=conclude,
    tables=tables,
    brief=Brief({"actions": slice(20)}),
    example={
        "hourly_rate": 30,
        "actions": [
            _example_action("close_ticket", 1400, 10, 133, 3, reversible=True, severe=False, error_seconds=120),
            _example_action("issue_credit", 180, 90, 17, 2, reversible=False, severe=False, error_cash=12),
            _example_action("merge_tickets", 40, 120, 4, 1, reversible=False, severe=True),
        ],
    },
    notes=[
        "Time saved is valued at the hourly rate but is not cash. Cash lost to errors is kept apart from it.",
        "The approval figures rest on the assumed catch rate, which is not measured here. Reviewers who approve "
        "many proposals in a row may catch fewer.",
        "The nets use the sampled error rate; only the verdict to run uses the top of its two-sided Clopper-Pearson "
        "interval. That assumes independent cases, drawn at random from the real work, in a number fixed beforehand.",
        "Work by hand is taken to be free of errors, and the agent's own running cost is left out.",
    ],
)
