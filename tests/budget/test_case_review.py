"""The plan nets 750 a month after 1,250 upfront. Four months in, hours are at 70% of it and software at 150%."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.calls import faults, post, warning_codes
from tests.support.workings import assert_workings_hold
from workings import calculate

CASE = {"setup": 1000, "rollout": 5, "software": 100, "support": 50, "review": 2, "rate": 50, "hours": 20}
CASE |= {"cash_savings": 300, "horizon_months": 12, "annual_discount_percent": 0}
PLAN = {"case": CASE, "start": "2026-01"}
HOURS, SOFTWARE = (10, 12, 14, 16), (120, 130, 150, 170)


def months(line, amounts):
    return [
        {"month": f"2026-{month:02}", "line": line, "amount": amount}
        for month, amount in enumerate(amounts, 1)
        if amount is not None
    ]


ACTUALS = months("hours", HOURS) + months("software", SOFTWARE)


def review(**inputs):
    result = calculate("case-review", **PLAN | inputs)
    assert_workings_hold(result)
    return result


def by_line(result, figure="actual"):
    return {line["name"]: line[figure] for line in result["lines"]}


def warning(result, code):
    (found,) = (each for each in result["warnings"] if each["code"] == code)
    return found


def test_actuals_replace_the_plan_and_each_line_goes_on_at_its_last_three_months():
    result = review(actuals=ACTUALS)
    assert list(result["economic"].values()) == [1750, 180, -1570, 1.67, 3.63, 7750, 3380, 3200]
    assert list(result["cash"].values()) == [-400, -570, -170, 6.67, 9.7, 800, 230, 800]
    assert (result["verdict"], result["months_to_date"], result["provisional"]) == ("continue", 4, False)
    assert list(by_line(result, "variance").items())[:2] == [("hours", -1400), ("software", -170)]
    assert list(by_line(result, "pace_percent").values())[:3] == [70, 150, 100]
    assert [(row["calendar_month"], row["status"], row["economic_total"]) for row in result["schedule"][4:6]] == [
        ("2026-04", "actual", 180),
        ("2026-05", "forecast", 580),
    ]


def test_the_months_to_come_are_discounted_to_the_last_actual():
    result = review(actuals=ACTUALS, annual_discount_percent=10)
    expected = sum(400 / 1.1 ** (month / 12) for month in range(1, 9))
    assert result["economic"]["forward_npv"] == pytest.approx(expected, abs=0.005)


def test_what_is_spent_plays_no_part_in_the_verdict():
    result = review(actuals=[*ACTUALS, {"month": "2025-06", "line": "Setup", "amount": 90_000}])
    assert (result["verdict"], result["economic"]["npv"], result["economic"]["forward_npv"]) == (
        "continue",
        -85620,
        3200,
    )
    assert result["schedule"][0]["cash_flow"] == -90_000


@pytest.mark.parametrize(("hours", "verdict"), [(5, "continue"), (4.99, "stop")])
def test_it_stops_only_if_the_months_to_come_lose(hours, verdict):
    assert review(actuals=months("hours", (90, hours, hours, hours)))["verdict"] == verdict


def test_the_pace_is_against_the_ramp():
    result = review(case=CASE | {"ramp_months": 4}, actuals=months("hours", (4, 8)))  # of 5 and 10
    assert [row["economic_flow"] for row in result["schedule"][3:6]] == [600 - 250, 800 - 250, 800 - 250]


def test_a_line_that_was_planned_at_zero_goes_on_as_it_has_lately():
    result = review(case=CASE | {"support": 0}, actuals=months("support", (30, 60)))
    assert (result["schedule"][3]["cash_flow"], by_line(result, "pace_percent")["support"]) == (300 - 100 - 45, None)


@settings(max_examples=20, deadline=None)
@given(st.integers(1, 12), st.integers(0, 40), st.sampled_from([0, 2, 4, 5]))
def test_actuals_that_are_as_planned_give_the_business_case(count, discount, ramp):
    case = CASE | {"annual_discount_percent": discount, "ramp_months": ramp}
    result = review(case=case, actuals=months("hours", [min(20, 20 * m / (ramp or 1)) for m in range(1, count + 1)]))
    for view, plan in calculate("business-case", **case).items():
        if view in ("economic", "cash"):
            found = [result[view][name] for name in ("variance", "npv", "planned_npv", "payback_months")]
            assert found == [0, plan["npv"], plan["npv"], plan["payback_months"]]


def test_an_options_lines_keep_their_quantity_growth_and_dates():
    lines = [
        {"name": "Licence", "kind": "cost", "amount": 1200, "every": "year"},
        {"name": "Seats", "kind": "cost", "amount": 10, "quantity": 5, "growth_percent": 100},
        {"name": "Fees saved", "kind": "benefit", "amount": 400},
    ]
    actuals = [*months("seats", (60, 60)), *months("Licence", (1500,))]
    result = review(case=None, lines=lines, horizon_months=14, actuals=actuals)
    assert by_line(result) == {"Licence": -1500, "Seats": -120, "Fees saved": 800}
    assert [row["cash_flow"] for row in result["schedule"][11:14]] == [340, 340 - 1200, 280]
    assert warning_codes(result) == ["taken_as_planned"]


def test_a_gap_in_a_monthly_line_is_open_and_has_a_fix_for_each_side():
    inputs = {"actuals": months("hours", (10, None, 14, 18))}
    result = review(**inputs)
    gap = warning(result, "missing_month")
    assert (result["provisional"], "2026-02" in result["message"], by_line(result)["hours"]) == (True, True, 56 * 50)
    fixed = [review(**inputs | fix["set"]) for fix in gap["fixes"]]
    assert [(by_line(each)["hours"], each["provisional"]) for each in fixed] == [(42 * 50, False), (62 * 50, False)]


def test_a_line_with_no_actual_is_taken_as_planned_and_a_fix_reverses_that():
    assumed = warning(review(actuals=ACTUALS), "taken_as_planned")
    assert (assumed["kind"], "Cash savings" in assumed["message"]) == ("assumed", True)
    assert review(**assumed["fixes"][-1]["set"])["cash"]["actual_to_date"] == -570 - 1200


def test_actuals_past_the_horizon_are_refused_with_a_longer_one():
    body = PLAN | {"actuals": ACTUALS, "start": "2025-01"}
    (fault,) = post("/v1/budget/case-review", body).json["errors"]
    assert (fault["field"], review(**body | fault["fixes"][0]["set"])["months_to_date"]) == ("start", 16)


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"start": "January"}, "start"),
        ({"case": None}, "case"),
        ({"lines": [{"name": "x", "kind": "cost", "amount": 1}]}, "case"),
        ({"actuals": []}, "actuals"),
        ({"actuals": months("sofware", [1])}, "actuals.0.line"),
        ({"actuals": months("hours", [-1])}, "actuals.0.amount"),
        ({"file_options": [{"file": "a", "line": "tokens"}]}, "file_options.0.line"),
        ({"case": None, "lines": [{"name": "hours", "kind": "benefit", "amount": 1, "basis": "time"}]}, "rate"),
    ],
)
def test_a_bad_input_is_refused_by_name(changes, field):
    assert list(faults("case-review", **PLAN | {"actuals": months("hours", [1])} | changes)) == [field]


def test_a_plan_with_no_month_to_come_is_open():
    result = review(actuals=ACTUALS, horizon_months=4)
    assert (
        review(actuals=ACTUALS, **warning(result, "horizon_reached")["fixes"][0]["set"])["cash"]["forward_npv"] == 1200
    )
    assert result["provisional"]


@pytest.mark.parametrize(("paid", "is_open"), [(["2025-12"], True), (["2026-01", "2026-04"], False)])
def test_a_quarterly_cost_with_fewer_actuals_than_were_due_is_a_doubt(paid, is_open):
    lines = [{"name": "Licence", "kind": "cost", "amount": 900, "every": "quarter"}]
    lines += [{"name": "Fees", "kind": "benefit", "amount": 500}]
    actuals = [{"month": month, "line": "Licence", "amount": 900} for month in paid]
    actuals += [{"month": f"2026-0{month}", "line": "Fees", "amount": 500} for month in (1, 2, 3, 4)]
    result = calculate("case-review", start="2026-01", lines=lines, actuals=actuals)
    assert (result["cash"]["actual_to_date"], result["provisional"]) == (2000 - 900 * len(paid), is_open)
