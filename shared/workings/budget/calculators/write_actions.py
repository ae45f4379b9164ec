from typing import Annotated, Any, NotRequired, cast

from typing_extensions import TypedDict

from workings.budget.actions import reasons
from workings.budget.actions.inputs import IN_A_LOG, Actions
from workings.budget.actions.measures import Log, Measured, Measurement
from workings.budget.actions.verdicts import Assessment, Verdict
from workings.budget.actions.warnings import add_warnings
from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput
from workings.core.fields import about
from workings.core.result import Brief, Chart, Table, table_of
from workings.core.sheet import Sheet
from workings.core.wording import did_you_mean, key_of, listed, money, number, quoted

_NEEDS = "the time by hand, what an error costs, and whether an error is severe and can be undone"


class Judged(TypedDict):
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
    net_if_approved: Annotated[float | None, about("Net if approved", "At the catch rate used.", "money/day")]
    break_even_error_percent: Annotated[float | None, about("Break-even error rate", unit="percent")]
    clean_cases_needed: Annotated[int | None, about("Clean cases needed", "To prove a rate below that.", "count")]
    break_even_catch_percent: Annotated[float | None, about("Break-even catch rate", "For approval.", "percent")]
    daily_net_cash: Annotated[float | None, about("Net cash", "Under the verdict.", "money/day")]
    daily_net_time_value: Annotated[float | None, about("Net value of time", "Under the verdict.", "money/day")]
    would_change_it: Annotated[str, about("What would change it")]
    reviewer_catch_percent: Annotated[float, about("Catch rate used", unit="percent")]
    measured: NotRequired[Annotated[Measured, about("In the log")]]


class Unjudged(TypedDict):
    name: Annotated[str, about("Action")]
    measured: Annotated[Measured, about("In the log")]
    needs: Annotated[str, about("Still to give")]


class Decisions(TypedDict):
    actions: Annotated[list[Judged], about("Actions")]
    unjudged: NotRequired[Annotated[list[Unjudged], about("Not yet judged", "In the log, but not among the actions.")]]
    daily_net_total: Annotated[float, about("Daily net of the verdicts", unit="money/day")]
    daily_net_cash: Annotated[float, about("Of which cash", unit="money/day")]
    daily_net_time_value: Annotated[float, about("Of which the value of time", unit="money/day")]


def compute(inputs: Actions, sheet: Sheet) -> Decisions:
    log = Log({}, 0, set())
    if inputs.files:
        from workings.budget.readers.log import read_log

        log = read_log(inputs, sheet)
    logged, cases = {key_of(name): name for name in log.cases}, []
    for index, action in enumerate(inputs.actions):
        part, name = sheet.section(f"actions.{index}", action.name), logged.pop(key_of(action.name), None)
        if not name and any(getattr(action, key) is None for key in IN_A_LOG):
            hint = did_you_mean(action.name, log.cases) or " Give its daily volume and its sample."
            raise InvalidInput.at(f"actions.{index}.name", f"The log has no case of {quoted(action.name)}.{hint}")
        measured = Measurement(name, log, part.section("measured", name)) if name else None
        cases.append(Assessment(action, part, inputs.model_fields_set, measured))
    for net in ("daily_net_cash", "daily_net_time_value"):
        sheet.total(net, f"the sum of each action's {net.replace('_', ' ')}", [case.sheet.term(net) for case in cases])
    sheet.step("daily_net_total", "daily_net_cash + daily_net_time_value")
    add_warnings(inputs, cases, sheet)
    unjudged = {"unjudged": _unjudged(list(logged.values()), log, sheet)} if inputs.files else {}
    return cast(Decisions, {"actions": list(map(_decision, cases)), **unjudged} | sheet.shown)


def _unjudged(names: list[str], log: Log, sheet: Sheet) -> list[Unjudged]:
    if names and sheet.values["actions"]:
        sheet.warn("action_not_judged", f"The log also has {listed(names)}. For a verdict, give {_NEEDS}.")
    found = {x: Measurement(x, log, sheet.section(f"unjudged.{at}.measured", x)) for at, x in enumerate(names)}
    return [{"name": name, "measured": each.sheet.shown_as(Measured), "needs": _NEEDS} for name, each in found.items()]


def _decision(case: Assessment) -> Judged:
    sheet, cases_needed = case.sheet, case.values.get("clean_cases_needed")
    ends = (sheet.term("error_low_percent"), sheet.term("error_high_percent"))
    return sheet.shown_as(
        Judged,
        name=case.action.name,
        reason=reasons.reason(case),
        error_interval_percent=[sheet.report(f"error_interval_percent.{index}", end) for index, end in enumerate(ends)],
        clean_cases_needed=cases_needed and int(cases_needed),
        would_change_it=reasons.would_change_it(case),
        **{"measured": case.log.sheet.shown_as(Measured)} if case.log else {},
    )


def conclude(_inputs: Actions, figures: Decisions) -> str:
    if not (actions := figures["actions"]):
        names_in_log = listed([each["name"] for each in figures["unjudged"]])
        found = f"cases of {names_in_log}, but nothing can be judged yet" if names_in_log else "no case"
        return f"The log has {found}. For a verdict on an action, give the hourly rate, {_NEEDS}."
    phrases = {"run": "run {} unattended", "approve": "have a person approve {}", "off": "keep {} off"}
    names = {verdict: [each["name"] for each in actions if each["verdict"] == verdict] for verdict in phrases}
    plan = "; ".join(phrases[verdict].format(listed(group, at_most=4)) for verdict, group in names.items() if group)
    return f"{plan[0].upper()}{plan[1:]}. {_worth(figures)}{_on_reviewers(actions)}"


def _on_reviewers(actions: list[Judged]) -> str:
    """Return a sentence on approvals that rest on reviewers who miss nothing, or else on the lowest measured catch."""
    if trusted := [each for each in actions if each["verdict"] == "approve" and each["reviewer_catch_percent"] == 100]:
        least = max(each["break_even_catch_percent"] or 0 for each in trusted)
        limit = f"; below {number(least)}%, approving loses money" if least else ""
        return f" That assumes that reviewers catch every error{limit}."
    caught = ((each["measured"]["reviewer_catch_percent"], each["name"]) for each in actions if "measured" in each)
    percent, name = min((pair for pair in caught if pair[0] is not None), default=(None, ""))
    return "" if percent is None else f" In the log, reviewers caught {number(percent)}% of the errors of {name}."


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
    verdicts, day, evidence = (table_of(x, Judged, rows, ["name", *keys.split()]) for x, keys in _TABLES.items())
    ends = [[*cells, *row["error_interval_percent"]] for cells, row in zip(evidence.rows, rows, strict=True)]
    keys = ("name", "verdict", "net_if_run", "net_if_approved", "daily_net_cash", "daily_net_time_value")
    chart = Chart("Net value a day, unattended and with approval", "column", [2, 3])
    logged: list[Any] = [each for each in (*rows, *figures.get("unjudged", ())) if "measured" in each]
    cells = [[each["name"], each.get("verdict"), *each["measured"].values()] for each in logged]
    in_log = Table("In the log", ["Action", "Verdict", *table_of("", Measured, []).header], cells, is_headline=True)
    return [
        verdicts,
        *[in_log] * bool(logged),
        table_of("Nets", Judged, rows, keys, is_headline=True, chart=chart),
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
    use_when="Use it with a checked sample of the agent's proposals, or its log, to decide which writes to allow.",
    not_when="It leaves out what the agent costs to build and run: for that use automation-budget or business-case.",
    inputs=Actions,
    figures=Decisions,
    compute=compute,
    conclude=conclude,
    tables=tables,
    brief=Brief({"actions": slice(20), "unjudged": slice(20)}),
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
        "Only a log measures the catch rate. Reviewers who approve many proposals in a row may catch fewer.",
        "The nets use the sampled error rate; only the verdict to run uses the top of its two-sided Clopper-Pearson "
        "interval. That assumes independent cases, drawn at random from the real work, in a number fixed beforehand.",
        "Work by hand is taken to be free of errors, and the agent's own running cost is left out.",
    ],
)
