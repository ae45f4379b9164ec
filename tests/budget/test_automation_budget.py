import pytest

from tests.support.calls import faults, post
from workings import calculate

EXAMPLE = {"setup": 5000, "rollout": 10, "software": 200, "support": 100, "review": 5, "rate": 40, "hours": 40}


def budget(**changes):
    return calculate("automation-budget", **EXAMPLE | changes)


def test_cash_is_kept_apart_from_the_value_of_time():
    result = budget()
    assert (result["monthly_cash_cost"], result["first_year_cash_outlay"]) == (300, 8600)
    assert (result["monthly_economic_cost"], result["upfront_economic_cost"]) == (500, 5400)
    assert result["inputs"] == EXAMPLE


@pytest.mark.parametrize(("hours", "net", "payback"), [(40, 1100, 4.91), (15, 100, 54)])
def test_payback_is_the_upfront_cost_over_the_monthly_net(hours, net, payback):
    result = budget(hours=hours)
    assert (result["monthly_net_capacity_value"], result["payback_months"]) == (net, payback)


@pytest.mark.parametrize(
    ("changes", "net"), [({"hours": 10}, -100), ({"hours": 12.5}, 0), (dict.fromkeys(EXAMPLE, 0), 0)]
)
def test_there_is_no_payback_unless_the_monthly_net_is_above_zero(changes, net):
    result = budget(**changes)
    assert (result["monthly_net_capacity_value"], result["payback_months"]) == (net, None)
    assert list(result["missing"]) == ["payback_months"]


def test_three_tenths_less_three_tenths_is_exactly_zero():
    result = budget(setup=1, rollout=0, software=0.3, support=0, review=0, rate=0.1, hours=3)
    assert (result["monthly_net_capacity_value"], result["payback_months"]) == (0, None)
    assert result["first_year_cash_outlay"] == 4.6


def test_a_half_rounds_away_from_zero():
    result = budget(software=1.005, support=0, review=0, hours=0)
    assert (result["monthly_cash_cost"], result["monthly_net_capacity_value"]) == (1.01, -1.01)


def test_the_notes_say_what_the_model_leaves_out():
    notes = " ".join(budget()["notes"])
    assert all(words in notes for words in ("forecast", "tax", "interest", "time value of money", "exchange rate"))


@pytest.mark.parametrize(
    ("field", "value"), [("setup", -1), ("rate", 1_000_001), ("hours", True), ("hours", "40"), ("tax_rate", 20)]
)
def test_a_bad_input_is_refused_by_name(field, value):
    assert list(faults("automation-budget", **EXAMPLE | {field: value})) == [field]


def test_all_seven_inputs_are_required():
    assert list(faults("automation-budget")) == list(EXAMPLE)


def test_a_literal_too_large_for_a_float_is_refused():
    answer = post("/v1/budget/automation-budget", '{"setup": 1e999}')
    assert (answer.status, answer.json["errors"][0]["field"]) == (422, "setup")
