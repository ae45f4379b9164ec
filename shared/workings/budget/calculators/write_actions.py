from fractions import Fraction
from typing import Annotated, cast, get_args

from typing_extensions import TypedDict

from workings.budget.actions.inputs import Actions
from workings.budget.actions.verdicts import Assessment, Verdict
from workings.budget.sentences import Sentences
from workings.core.brief import Brief
from workings.core.calculator import Calculator
from workings.core.fields import about
from workings.core.fixes import percent_fix
from workings.core.result import Chart, Table, table_of
from workings.core.sheet import Sheet
from workings.core.wording import listed

_SENTENCES = Sentences("write_actions")
_FEW_CAUGHT = "Reviewers are taken to catch 1% of errors or less. For 90%, write 90."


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
        reason=_SENTENCES.say("reason", case.facts),
        error_interval_percent=[sheet.report(f"error_interval_percent.{index}", end) for index, end in enumerate(ends)],
        clean_cases_needed=cases_needed and int(cases_needed),
        would_change_it=_SENTENCES.say("would_change_it", case.facts),
    )


def _warn(inputs: Actions, cases: list[Assessment], sheet: Sheet) -> None:
    if not inputs.hourly_rate:
        sheet.warn("zero_rate", "At an hourly rate of 0, time saved and time lost to errors both count for nothing.")
    if inputs.confidence_percent < 80:
        fixes = percent_fix(inputs, "confidence_percent") if Fraction(4, 5) <= inputs.confidence_percent < 1 else []
        message = "Below 80% confidence, a lucky sample can pass for proof. For 95%, write 95."
        sheet.warn("low_confidence", message, fixes, "open" if fixes else "caveat")
    if 0 < inputs.reviewer_catch_percent <= 1:
        sheet.warn("percent_looks_like_fraction", _FEW_CAUGHT, percent_fix(inputs, "reviewer_catch_percent"), "open")
    for case in cases:
        _SENTENCES.warn("action", case.facts, sheet)
        if 0 < (case.action.reviewer_catch_percent or 0) <= 1:
            fixes = percent_fix(case.action, "reviewer_catch_percent")
            fixes = [fix._replace(set={}, add={"actions": [{"name": case.action.name, **fix.set}]}) for fix in fixes]
            sheet.warn("percent_looks_like_fraction", f"For {case.facts['quoted_name']}: {_FEW_CAUGHT}", fixes, "open")


def conclude(inputs: Actions, figures: Decisions) -> str:
    phrases = {"run": "run {} unattended", "approve": "have a person approve {}", "off": "keep {} off"}
    names = {
        verdict: [action["name"] for action in figures["actions"] if action["verdict"] == verdict]
        for verdict in get_args(Verdict)
    }
    plan = "; ".join(phrases[verdict].format(listed(group, at_most=4)) for verdict, group in names.items() if group)
    chosen = [each for each in figures["actions"] if each["verdict"] != "off"]
    needed = [
        each["break_even_catch_percent"] or 0
        for action, each in zip(inputs.actions, figures["actions"], strict=True)
        if each["verdict"] == "approve" and (action.reviewer_catch_percent or inputs.reviewer_catch_percent) == 100
    ]
    priced = sum(each["daily_net_cash"] is not None for each in chosen)
    facts = {**figures, "chosen": len(chosen), "priced": priced, "catch_needed": max(needed, default=None)}
    return f"{plan[0].upper()}{plan[1:]}. {_SENTENCES.say('worth', facts)}{_SENTENCES.say('reviewers', facts)}"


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
    example=_SENTENCES.data["example"],
    notes=_SENTENCES.data["notes"],
)
