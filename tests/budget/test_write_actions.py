import csv
import re

import pytest

from tests.support.calls import faults, post, warning_codes
from workings import calculate, catalog
from workings.core import limits

DESK = dict(catalog.find("write-actions").example)
CLOSE, CREDIT, MERGE = DESK["actions"]
PATH = "/v1/budget/write-actions"


def decide(action, **terms):
    result = calculate("write-actions", **{"hourly_rate": 30, "actions": [action]} | terms)
    return result["actions"][0], result


def figures(sentences):
    return [float(found.replace(",", "")) for found in re.findall(r"\d+(?:[.,]\d+)*", sentences)]


def assert_holds(found, **expected):
    assert {name: found[name] for name in expected} == expected


def refused(*actions, **terms):
    return faults("write-actions", **{"hourly_rate": 30, "actions": list(actions)} | terms)


def test_an_action_runs_when_its_whole_interval_is_below_the_break_even():
    action, _ = decide(CLOSE)
    assert_holds(action, verdict="run", daily_time_value_saved=116.67, daily_hours_saved=3.89, error_percent=2.26)
    assert_holds(action, error_interval_percent=[0.47, 6.45], break_even_error_percent=8.33, clean_cases_needed=43)
    assert_holds(action, daily_error_cost=31.58, daily_error_cash=0, net_if_run=85.09, net_if_approved=0)
    assert figures(action["would_change_it"]) == [8.33, 5, 133]


def test_an_action_that_loses_unattended_is_approved_when_that_pays():
    action, _ = decide(CREDIT)
    assert_holds(action, verdict="approve", daily_error_cash=254.12, daily_error_time_value=0, daily_errors=21.18)
    assert_holds(action, net_if_run=-119.12, net_if_approved=120, break_even_catch_percent=52.78)
    assert {135, 254.12, 100} <= {*figures(action["reason"])}
    assert {0.69, 530, 52.78} <= {*figures(action["would_change_it"])}


def test_severe_harm_with_no_undo_overrules_any_saving():
    action, _ = decide(MERGE | {"daily_volume": 10**9, "sample_size": 10**7, "sample_errors": 0, "error_cash": 1})
    assert action["verdict"] == "off"


def test_the_total_is_over_the_chosen_verdicts():
    result = calculate("write-actions", **DESK)
    assert [action["verdict"] for action in result["actions"]] == ["run", "approve", "off"]
    assert_holds(result, daily_net_total=205.09, daily_net_cash=0, daily_net_time_value=205.09)


def test_cash_that_reviewers_let_through_is_kept_apart_from_time():
    _, result = decide(CREDIT, reviewer_catch_percent=90)
    assert_holds(result, daily_net_total=94.59, daily_net_cash=-25.41, daily_net_time_value=120)
    assert figures(result["message"])[:3] == [94.59, 120, 25.41]


def test_a_small_clean_sample_proves_nothing():
    action, _ = decide(CREDIT | {"sample_errors": 0})
    assert_holds(action, verdict="approve", error_interval_percent=[0, 19.51], break_even_catch_percent=None)
    assert 513 in figures(action["would_change_it"])


@pytest.mark.parametrize(("size", "verdict"), [(529, "approve"), (530, "run")])
def test_the_verdict_turns_at_exactly_the_clean_cases_needed(size, verdict):
    action, _ = decide(CREDIT | {"sample_size": size, "sample_errors": 0})
    assert_holds(action, verdict=verdict, clean_cases_needed=530)


def test_a_close_call_is_told_with_the_places_that_settle_it():
    action, _ = decide(CREDIT | {"sample_size": 530, "sample_errors": 0})
    assert figures(action["reason"])[-2:] == [0.6936, 0.6944]


def test_reviewers_who_miss_half_make_approval_a_loss():
    action, _ = decide(CREDIT, reviewer_catch_percent=50)
    assert_holds(action, verdict="off", net_if_approved=-7.06, break_even_error_percent=1.39, clean_cases_needed=264)
    assert figures(action["would_change_it"])[-2:] == [52.78, 11.11]


def test_an_approval_that_nets_exactly_zero_is_off():
    action, _ = decide(CREDIT | {"sample_size": 9, "sample_errors": 1}, reviewer_catch_percent=50)
    assert_holds(action, verdict="off", net_if_approved=0, break_even_catch_percent=50)


def test_a_severe_action_never_runs_unattended():
    action, _ = decide(CREDIT | {"sample_size": 5000, "sample_errors": 0, "reversible": True, "severe": True})
    assert_holds(action, verdict="approve", error_interval_percent=[0, 0.07])


def test_a_severe_action_with_no_error_cost_has_null_for_what_needs_one():
    action, result = decide(MERGE)
    needing = ["daily_error_cost", "daily_error_cash", "daily_error_time_value", "net_if_run", "net_if_approved"]
    needing += ["break_even_error_percent", "clean_cases_needed", "break_even_catch_percent"]
    assert_holds(action, **dict.fromkeys(needing), daily_time_value_saved=40, daily_errors=10)
    assert len({result["missing"][f"actions.0.{name}"] for name in needing}) == 1


def test_an_unpriced_action_with_an_undo_is_approved_only_if_no_error_gets_through():
    action, result = decide(MERGE | {"reversible": True})
    assert_holds(action, verdict="approve", net_if_approved=36.67)
    assert "unpriced_harm" in warning_codes(result)
    action, _ = decide(MERGE | {"reversible": True}, reviewer_catch_percent=90)
    assert_holds(action, verdict="off", net_if_approved=None)
    assert 36.67 in figures(action["would_change_it"])  # 110 seconds' worth ÷ (25% wrong × 10% missed)


def test_when_reviewers_catch_nothing_only_the_manual_time_sets_the_break_even():
    action, _ = decide(CREDIT, reviewer_catch_percent=0)
    assert_holds(action, break_even_error_percent=6.25, net_if_approved=-134.12, verdict="off")


@pytest.mark.parametrize(("seconds", "verdict"), [(11, "approve"), (10, "off")])
def test_with_no_sample_approval_needs_only_to_be_quicker(seconds, verdict):
    action, result = decide(CREDIT | {"sample_size": 0, "sample_errors": 0, "manual_seconds": seconds})
    assert_holds(action, verdict=verdict, error_percent=None, net_if_run=None, net_if_approved=None)
    assert_holds(action, error_interval_percent=[0, 100], clean_cases_needed=530)
    assert (warning_codes(result), result["daily_net_total"]) == (["no_sample"], 0)


def test_having_no_sample_does_not_lift_the_bar_on_irreversible_harm():
    assert decide(MERGE | {"sample_size": 0, "sample_errors": 0})[0]["verdict"] == "off"


def test_the_total_leaves_out_an_action_with_no_sample_and_warns_of_it():
    unsampled = CREDIT | {"sample_size": 0, "sample_errors": 0}
    result = calculate("write-actions", hourly_rate=30, actions=[CLOSE, unsampled])
    assert (result["daily_net_total"], warning_codes(result)) == (85.09, ["no_sample"])


def test_approval_no_quicker_than_the_work_cannot_pay():
    action, _ = decide(CLOSE | {"sample_size": 20, "sample_errors": 1})
    assert_holds(action, verdict="off", break_even_catch_percent=None, net_if_run=46.67)
    assert figures(action["would_change_it"])[-1] == 10  # the seconds that an approval must beat


def test_approval_that_survives_catching_nothing_has_no_break_even_catch_rate():
    action, _ = decide(CREDIT | {"sample_size": 18, "sample_errors": 1})  # 12 ÷ 18 is exactly the 80 seconds kept
    assert_holds(action, verdict="approve", break_even_catch_percent=None)


@pytest.mark.parametrize(("errors", "warned"), [(24, False), (25, True), (100, True)])
def test_a_quarter_or_more_wrong_is_warned_of(errors, warned):
    _, result = decide(CREDIT | {"sample_size": 100, "sample_errors": errors})
    assert ("high_error_rate" in warning_codes(result)) == warned


@pytest.mark.parametrize(("errors", "verdict"), [(3, "run"), (4, "approve")])
def test_the_break_even_stops_at_100_percent_which_only_an_all_wrong_sample_fails(errors, verdict):
    action, _ = decide(CREDIT | {"error_cash": 0.01, "sample_size": 4, "sample_errors": errors})
    assert_holds(action, verdict=verdict, break_even_error_percent=100, clean_cases_needed=1)


@pytest.mark.parametrize(("changes", "terms"), [({"manual_seconds": 0}, {}), ({}, {"hourly_rate": 0})])
def test_when_the_saved_time_is_worthless_no_sample_is_enough(changes, terms):
    action, _ = decide(CREDIT | {"sample_size": 10**7, "sample_errors": 0} | changes, **terms)
    assert_holds(action, verdict="off", break_even_error_percent=0, clean_cases_needed=None)


def test_a_clean_sample_cannot_prove_a_vanishing_break_even():
    action, _ = decide(CREDIT | {"sample_errors": 0, "manual_seconds": 1e-30})
    assert action["verdict"] == "off"
    assert action["clean_cases_needed"] == pytest.approx(3.6888794541 * 12 * 120e30)  # ln 40 ÷ the break-even


def test_a_catch_rate_just_short_of_all_is_not_told_as_all():
    assert 99.9995 in figures(decide(CREDIT | {"error_cash": 1_200_000})[0]["would_change_it"])


def test_a_tiny_break_even_is_not_told_as_zero():
    action, _ = decide(CREDIT | {"error_cash": 12_000})
    assert action["break_even_error_percent"] == 0
    assert 0.00069 in figures(action["would_change_it"])


@pytest.mark.parametrize(
    ("changes", "terms", "code"),
    [
        ({"daily_volume": 0}, {}, "zero_volume"),
        ({}, {"hourly_rate": 0}, "zero_rate"),
        ({}, {"confidence_percent": 0.95}, "low_confidence"),
        ({}, {"reviewer_catch_percent": 0.9}, "percent_looks_like_fraction"),
        ({}, {"reviewer_catch_percent": 80}, "approval_may_lose"),
    ],
)
def test_a_doubtful_input_is_warned_of(changes, terms, code):
    assert warning_codes(decide(CREDIT | changes, **terms)[1]) == [code]


@pytest.mark.parametrize(
    ("changes", "terms", "meant"),
    [
        ({}, {"confidence_percent": 0.95}, {"confidence_percent": 95}),
        ({}, {"reviewer_catch_percent": 0.9}, {"reviewer_catch_percent": 90}),
        ({"reviewer_catch_percent": 0.9}, {}, {"actions": [CREDIT | {"reviewer_catch_percent": 90}]}),
    ],
)
def test_a_fraction_typed_for_a_percentage_is_open_with_a_suggested_fix(changes, terms, meant):
    _, result = decide(CREDIT | changes, **terms)
    (fix,) = result["warnings"][0]["fixes"]
    assert (result["provisional"], fix["suggested"], fix["set"]) == (True, True, meant)


@pytest.mark.parametrize("cost", [{}, {"error_cash": 0, "error_seconds": 0}])
def test_an_action_that_is_not_severe_needs_an_error_cost(cost):
    assert list(refused(MERGE | {"severe": False} | cost)) == ["actions.0.error_cash"]


def test_faults_within_and_between_actions_name_their_fields():
    found = refused(CLOSE | {"sample_errors": 134, "daily_volume": -1}, CREDIT, "merge")
    assert set(found) == {"actions.0.sample_errors", "actions.0.daily_volume", "actions.2"}
    assert set(refused(CLOSE, CREDIT | {"name": " Close_Ticket"})) == {"actions.1.name"}


def test_a_misspelt_field_of_an_action_gets_the_nearest_name():
    assert "'error_seconds'" in refused(CREDIT | {"eror_seconds": 1})["actions.0.eror_seconds"]


@pytest.mark.parametrize(
    ("field", "value"),
    [("approval_seconds", 0), ("confidence_percent", 100), ("reviewer_catch_percent", 101), ("actions", [])],
)
def test_terms_out_of_range_are_refused_by_name(field, value):
    assert list(refused(CLOSE, **{field: value})) == [field]


@pytest.mark.parametrize(("count", "status"), [(limits.ACTIONS, 200), (limits.ACTIONS + 1, 413)])
def test_the_number_of_actions_has_a_stated_limit(count, status):
    actions = [CREDIT | {"name": f"action {index}"} for index in range(count)]
    assert post(PATH, DESK | {"actions": actions}).status == status


def test_the_csv_is_a_decision_record_in_which_a_name_stays_text():
    answer = post(PATH, DESK | {"actions": [CREDIT | {"name": "=1+1"}]}, {"accept": "text/csv"})
    row = next(csv.DictReader(answer.text.splitlines()))
    assert (row["Action"], row["Verdict"], float(row["Net if approved"])) == ("'=1+1", "approve", 120)
    assert 530 in figures(row["What would change it"])


def test_the_message_gives_the_catch_rate_that_an_approval_needs_when_none_was_measured():
    assert figures(decide(CREDIT)[1]["message"]) == [120, 52.78]
    assert 52.78 not in figures(decide(CREDIT, reviewer_catch_percent=90)[1]["message"])
