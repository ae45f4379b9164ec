"""Of 40 refunds over two days, reviewers rejected 3, and 1 that they approved was wrong."""

import json

import pytest

from tests.support.calls import faults, post, warning_codes
from tests.support.files import upload, workbook
from tests.support.workings import assert_workings_hold
from workings import calculate

REFUND = {"name": "refund", "manual_seconds": 90, "error_cash": 12, "reversible": False, "severe": False}
CLOSE = {"name": "close", "manual_seconds": 10, "error_seconds": 120, "reversible": True, "severe": False}
HEADER = "date,action,decision,outcome,review_seconds"
DAY = [("approved", "ok", 6)] * 18
CASES = [("rejected", "", 30), ("rejected", "", 30), *DAY, ("rejected", "", 30), ("approved", "wrong", 6), *DAY]
ROWS = [(f"2026-03-{14 + number // 20}", "refund", *case) for number, case in enumerate(CASES)]
MEASURED = {"sample_size": 40, "sample_errors": 4, "daily_volume": 20, "reviewer_catch_percent": 75}
MEASURED |= {"approval_seconds": 7.8}


def csv(rows, header=HEADER, separator=","):
    return "\n".join([header, *(separator.join(map(str, row)) for row in rows)])


def request(content, *actions, **more):
    return {"hourly_rate": 30, "actions": list(actions or [REFUND]), "files": [upload(content, "log")]} | more


def decide(content, *actions, **more):
    result = calculate("write-actions", **request(content, *actions, **more))
    assert_workings_hold(result)
    return result


def closes(*outcomes):
    """Returns unattended cases, 100 to a day."""
    return [(f"2026-03-{1 + number // 100:02}", "close", "", each, "") for number, each in enumerate(outcomes)]


def event(day, action, decision, outcome, seconds):
    review = {"decision": decision, "ms": 1000 * seconds}
    return {
        "ts": f"{day}T10:00:00Z",
        "tool": action,
        "review": review,
        "corrected": outcome == "wrong" if outcome else None,
    }


LAYOUTS = {
    "CSV": csv(ROWS),
    "decisions under another heading": csv(ROWS, HEADER.replace("decision", "status")),
    "newest first": csv(ROWS[::-1]),
    "a workbook": workbook(Log=[["Agent log"], [], HEADER.split(","), *ROWS]),
    "JSON Lines": "\r\n".join(json.dumps(event(*row)) for row in ROWS) + "\r\n\r\n",
    "a JSON array": json.dumps([event(*row) for row in ROWS], indent=1),
    "other words": csv(
        [
            (f"{d} 09:00", "Refund", {"a": "Yes", "r": "No"}[x[0]], {"ok": "Y", "wrong": "N"}.get(o, "-"), s / 60)
            for d, _, x, o, s in ROWS
        ],
        "Timestamp\tTool name\tApproved?\tCorrect?\tReview time (min)",
        "\t",
    ),
    "German": csv(
        [
            (f"{d[8:]}.03.2026", a, {"a": "genehmigt", "r": "abgelehnt"}[x[0]], o.replace("wrong", "falsch"), f"{s},0")
            for d, a, x, o, s in ROWS
        ],
        "Datum;Aktion;Entscheidung;Ergebnis;Prüfzeit",
        ";",
    ),
}


@pytest.mark.parametrize("content", LAYOUTS.values(), ids=LAYOUTS)
def test_a_log_gives_the_volume_the_sample_the_catch_rate_and_the_time_to_approve(content):
    result = decide(content)
    assert (result["actions"][0]["measured"], result["provisional"]) == (MEASURED, False)


def test_the_verdict_is_that_of_the_same_figures_typed():
    (logged,) = decide(csv(ROWS))["actions"]
    (typed,) = calculate("write-actions", hourly_rate=30, actions=[REFUND | MEASURED])["actions"]
    assert logged["net_if_approved"] == 7.7  # 20 × (82.2 seconds at 30 an hour − 10% × 25% × 12)
    assert logged | {"reason": ""} == typed | {"reason": "", "measured": MEASURED}


def test_a_typed_value_wins_and_the_logs_is_still_shown():
    for result in (
        decide(csv(ROWS), reviewer_catch_percent=100),
        decide(csv(ROWS), REFUND | {"reviewer_catch_percent": 100}),
    ):
        (action,) = result["actions"]
        assert (action["net_if_approved"], action["measured"], warning_codes(result)) == (
            13.7,
            MEASURED,
            ["typed_over_log"],
        )


def test_a_case_that_nobody_checked_is_left_out_of_the_sample():
    result = decide(csv(closes(*["ok"] * 9, "wrong", *[""] * 990)), CLOSE)
    (action,) = result["actions"]
    assert list(action["measured"].values()) == [10, 1, 100, None, None]
    assert (action["verdict"], "unchecked_cases" in warning_codes(result)) == ("off", True)


def test_a_log_with_no_outcome_proves_nothing():
    result = decide(csv(closes(*[""] * 500)), CLOSE)
    assert (result["actions"][0]["verdict"], "no_sample" in warning_codes(result)) == ("off", True)


def test_if_only_errors_are_marked_the_rate_is_a_floor():
    content = csv(closes(*["wrong", *[""] * 99] * 10))
    (floor,) = (result := decide(content, CLOSE))["warnings"]
    assert (result["actions"][0]["error_percent"], floor["code"], floor["kind"]) == (1, "error_rate_is_floor", "open")
    sides = [decide(content, CLOSE, **fix["set"]) for fix in floor["fixes"]]
    assert [(each["actions"][0]["verdict"], each["provisional"]) for each in sides] == [("run", False), ("off", False)]


def test_a_catch_rate_is_not_trusted_if_no_approval_was_checked():
    result = decide(csv([(*row[:3], "", row[4]) for row in ROWS]))
    assert "approvals_unchecked" in warning_codes(result)


@pytest.mark.parametrize("order", [1, -1])
def test_an_agent_that_got_worse_is_judged_on_its_newest_quarter(order):
    content = csv(closes(*["wrong", *["ok"] * 99] * 9, *["wrong", *["ok"] * 9] * 30)[::order])
    (rising,) = (result := decide(content, CLOSE))["warnings"]
    (action,) = result["actions"]
    assert (rising["code"], action["error_percent"], action["verdict"]) == ("error_rate_rising", 10, "off")
    assert decide(content, **rising["fixes"][0]["set"])["actions"][0]["verdict"] == "run"  # 39 of 1,200


def test_a_rise_that_chance_explains_is_no_warning():
    assert not decide(csv(closes(*["wrong", *["ok"] * 99] * 9, *["wrong", *["ok"] * 49] * 6)), CLOSE)["warnings"]


def test_an_action_that_is_only_in_the_log_is_listed_with_its_figures():
    content = csv([*ROWS, *closes("ok", "ok", "wrong")])
    result = decide(content)
    assert [(each["name"], *each["measured"].values()) for each in result["unjudged"]] == [
        ("close", 3, 1, 1, None, None)
    ]
    assert "action_not_judged" in warning_codes(result)
    alone = calculate("write-actions", files=[upload(content)])
    assert (alone["actions"], [each["name"] for each in alone["unjudged"]]) == ([], ["close", "refund"])
    assert alone["message"].startswith("The log has cases of close and refund, but nothing can be judged yet.")


def test_the_same_log_twice_counts_once():
    result = decide(csv(ROWS), files=[upload(csv(ROWS))] * 2)
    assert result["actions"][0]["measured"] == MEASURED


def test_columns_can_be_mapped():
    columns = dict(zip(HEADER.split(","), "ABCDE", strict=True))
    result = decide(csv(ROWS, "A,B,C,D,E"), file_options=[{"file": "log", "columns": columns}])
    assert result["actions"][0]["measured"] == MEASURED


@pytest.mark.parametrize(
    ("content", "row"),
    [
        (csv([*ROWS, ("yesterday", "refund", "approved", "ok", 5)]), 42),
        (csv([*ROWS, ("2026-03-15", "", "approved", "ok", 5)]), 42),
        (csv([*ROWS, ("2026-03-15", "refund", "escalated", "ok", 5)]), 42),
        (csv([*ROWS, ("2026-03-15", "refund", "approved", "1", 5)]), 42),
        (csv([*ROWS, ("2026-03-15", "refund", "approved", "ok", "quick")]), 42),
        (csv([*ROWS, ("2026-03-15", "refund", "approved", "ok", -5)]), 42),
        (LAYOUTS["JSON Lines"] + '{"ts": "2026-03-15"}', 42),
        (LAYOUTS["JSON Lines"] + '{"ts": "2026-03-15", "to', 42),
    ],
    ids=range(8),
)
def test_a_row_that_cannot_be_read_is_refused_by_file_and_row_with_a_fix(content, row):
    (fault,) = post("/v1/budget/write-actions", request(content)).json["errors"]
    assert fault["message"].startswith(f"log, row {row}:")
    assert decide(content, **fault["fixes"][-1]["set"])["actions"][0]["measured"] == MEASURED


def test_a_fix_gives_an_unknown_word_its_meaning():
    content = csv([*ROWS, ("2026-03-15", "refund", "escalated", "", 5)])
    (fault,) = post("/v1/budget/write-actions", request(content)).json["errors"]
    found = [decide(content, **fix["set"])["actions"][0]["measured"] for fix in fault["fixes"][:3]]
    assert [(each["sample_size"], each["sample_errors"]) for each in found] == [(41, 4), (41, 5), (40, 4)]


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"actions": [REFUND | {"name": "refunds"}]}, "actions.0.name"),
        ({"actions": [REFUND | {"sample_size": 5}]}, "actions.0.sample_errors"),
        ({"hourly_rate": None}, "hourly_rate"),
        ({"files": [upload("date,action\n2026-03-14,refund")]}, "files.0"),
    ],
)
def test_what_a_log_cannot_give_is_asked_for_by_name(changes, field):
    assert list(faults("write-actions", **request(csv(ROWS)) | changes)) == [field]


@pytest.mark.parametrize("heading", ["review_time", "Review minutes"])
@pytest.mark.parametrize("form", ["1:{:02}", "00:01:{:02}", "01:{:02}.0"])
def test_review_times_may_be_written_as_on_a_clock(heading, form):
    rows = [(*row[:4], form.format(row[4])) for row in ROWS]
    (action,) = decide(csv(rows, f"date,action,decision,outcome,{heading}"))["actions"]
    assert action["measured"] == MEASURED | {"approval_seconds": 67.8}


def test_a_log_that_is_left_out_beside_another_keeps_its_suggestion():
    unsure = csv([("2026-01-03", "2026-01-04", "refund", "approved")] * 2, "stamp,date of review,action,decision")
    result = decide("", files=[upload(csv(ROWS)), upload(unsure, "b.csv")])
    (left_out,) = (each for each in result["warnings"] if each["code"] == "file_left_out")
    assert left_out["fixes"][0]["suggested"]


def test_a_log_of_alike_rows_counts_once_within_a_longer_one():
    rows = [(f"2026-03-{1 + number // 5:02}", "refund", "approved", "ok", 6) for number in range(50)]
    result = decide("", files=[upload(csv(rows[:40]), "a.csv"), upload(csv(rows), "b.csv")])
    assert result["actions"][0]["measured"]["sample_size"] == 50


def test_logs_that_have_the_same_days_with_other_outcomes_leave_a_doubt():
    unchecked = [(day, action, decision, "", 1) for day, action, decision, _, _ in ROWS]
    result = decide("", files=[upload(csv(unchecked), "a.csv"), upload(csv(ROWS), "b.csv")])
    assert (result["provisional"], "possible_double_count" in warning_codes(result)) == (True, True)
