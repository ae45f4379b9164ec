import csv
from decimal import Decimal

import pytest

from tests.support.calls import faults, post, warning_codes
from workings import calculate

BASE = {"setup": 5000, "rollout": 10, "software": 200, "support": 100, "review": 5, "rate": 40, "hours": 40}
NOTHING = dict.fromkeys(BASE, 0)


def case(**changes):
    return calculate("business-case", **BASE | changes)


def plain(setup, monthly, **changes):
    """The economic view of one outlay and a level monthly return."""
    return case(**NOTHING | {"setup": setup, "hours": monthly, "rate": 1} | changes)["economic"]


def five_figures(view):
    return [value for name, value in view.items() if name != "worst_case_npv"]


def test_freed_time_pays_back_while_its_cash_never_does():
    result = case()
    assert five_figures(result["economic"]) == [34200, 28905.1, 822.81, 4.91, 5.03]
    assert five_figures(result["cash"]) == [-15800, -14355.94, None, None, None]
    assert {path for path in result["missing"] if "sensitivity" not in path} == {
        "cash.irr_percent",
        "cash.payback_months",
        "cash.discounted_payback_months",
    }
    assert warning_codes(result) == ["cash_case_fails"]


def test_a_ramp_delays_the_benefit_but_not_the_costs():
    result = case(ramp_months=6, cash_savings=600)
    assert five_figures(result["economic"]) == [30200, 24978.36, 326.58, 8.55, 8.81]
    assert five_figures(result["cash"]) == [4300, 2883.41, 45.26, 21.67, 23.77]
    assert [month["cash_flow"] for month in result["schedule"][:8]] == [-5000, -200, -100, 0, 100, 200, 300, 300]


def test_cash_savings_are_never_added_to_the_value_of_time():
    assert case(cash_savings=600)["economic"] == case()["economic"]


def test_a_payback_beyond_the_horizon_is_null_and_its_irr_is_negative():
    result = case(hours=15)
    assert five_figures(result["economic"]) == [-1800, -2281.35, -21.97, None, None]
    assert "economic.payback_months" in result["missing"]


def test_slow_cash_and_cash_that_never_returns_have_different_reasons():
    slow, never = (case(cash_savings=savings)["missing"]["cash.payback_months"] for savings in (301, 300))
    assert slow == case(hours=15)["missing"]["economic.payback_months"] != never


def test_a_total_that_reaches_zero_in_the_last_month_has_paid_back():
    view = plain(1200, 100, horizon_months=12, annual_discount_percent=0)
    assert five_figures(view) == [0, 0, 0, 12, 12]


def test_thirds_in_a_ramp_are_exact():
    view = plain(200, 100, horizon_months=3, ramp_months=3, annual_discount_percent=0)
    assert five_figures(view) == [0, 0, 0, 3, 3]


def test_a_discount_of_exactly_one_percent_a_month_is_exact():
    view = plain(100, 101, horizon_months=1, annual_discount_percent=Decimal("12.6825030131969720661201"))
    assert (view["npv"], view["discounted_payback_months"], view["irr_percent"]) == (0, 1, 12.68)


def test_the_discount_is_an_effective_annual_rate():
    schedule = case(**NOTHING | {"cash_savings": 1100})["schedule"]
    assert schedule[12]["cash_discounted_total"] - schedule[11]["cash_discounted_total"] == pytest.approx(1000)


def test_with_no_outlay_the_payback_is_zero_and_there_is_no_irr():
    result = case(setup=0, rollout=0)
    assert [result["economic"][name] for name in ("payback_months", "discounted_payback_months")] == [0, 0]
    assert (result["economic"]["irr_percent"], "economic.irr_percent" in result["missing"]) == (None, True)


def test_early_losses_on_a_ramp_are_an_outlay_too():
    view = plain(0, 400, software=200, ramp_months=4, horizon_months=3)  # 0, then −100, 0 and 100
    assert (view["payback_months"], view["irr_percent"]) == (3, 0)


def test_when_nothing_moves_nothing_pays_back():
    result = case(**NOTHING)
    assert five_figures(result["economic"]) == [0, 0, None, None, None]
    assert set(result["break_even"].values()) == {None}
    assert "cash.payback_months" in result["missing"]


@pytest.mark.parametrize(
    ("setup", "monthly", "irr"), [(1, 2, 409_500), (2, 1, -99.98), (10**6, 1e-30, -100), (1e-14, 10**6, 1e242)]
)
def test_an_irr_is_found_however_far_out_it_lies(setup, monthly, irr):
    assert plain(setup, monthly, horizon_months=1)["irr_percent"] == irr


def test_an_irr_too_large_for_json_is_null_with_a_reason():
    result = case(setup=1e-30, rollout=0)
    assert result["economic"]["irr_percent"] is None
    assert "economic.irr_percent" in result["missing"]


def test_the_break_evens_of_the_worked_example():
    assert case()["break_even"] == {
        "hours": 12.5,
        "rate": 8.57,
        "hours_for_target_payback": 23.75,
        "hours_for_zero_npv": 16.83,  # 12.5 + 5,400 ÷ 40 ÷ 31.1865, the worth of 1 a month for 36 months
    }


def test_a_target_inside_a_ramp_month_counts_part_of_that_month():
    # By 2.5 months the shares are 1/4 + 2/4 + half of 3/4, and the costs are 5,400 + 1,250.
    hours = case(ramp_months=4, target_payback_months=2.5)["break_even"]["hours_for_target_payback"]
    assert hours == 147.78


def test_there_is_no_break_even_rate_when_review_takes_all_the_hours():
    result = case(hours=5)
    assert result["break_even"]["rate"] is None
    assert "break_even.rate" in result["missing"]


def test_there_are_no_break_even_hours_at_a_rate_of_zero():
    assert list(case(rate=0)["break_even"].values()) == [None, 8.57, None, None]


def test_sensitivity_is_widest_first_with_ties_in_the_order_of_the_inputs():
    rows = case(annual_discount_percent=0)["sensitivity"]
    swings = [("hours", 28800), ("rate", 25000), ("software", 3600), ("review", 3600), ("setup", 2500)]
    assert [(row["input"], row["npv_swing"]) for row in rows] == [*swings, ("support", 1800), ("rollout", 200)]
    assert list(rows[0].values()) == ["hours", 30, 50, 19800, 48600, 28800, 7.71, 3.6]


def test_a_given_range_replaces_the_default_and_is_echoed_with_the_rest():
    result = case(ranges={"setup": [1000, 90_000]})
    assert (result["sensitivity"][0]["input"], result["sensitivity"][0]["payback_months_at_high"]) == ("setup", None)
    assert "sensitivity.0.payback_months_at_high" in result["missing"]
    assert (result["inputs"]["ranges"]["setup"], result["inputs"]["ranges"]["rollout"]) == ([1000, 90_000], [7.5, 12.5])
    assert "setup" in result["message"]


@pytest.mark.parametrize(
    ("changes", "codes"),
    [
        ({"cash_savings": 1600}, ["extreme_irr"]),
        ({"cash_savings": 1600.01}, ["cash_savings_exceed_time_value", "extreme_irr"]),
        ({"ramp_months": 37, "hours": 100}, ["ramp_exceeds_horizon"]),
        ({"target_payback_months": 37}, ["target_beyond_horizon"]),
        ({"annual_discount_percent": 0.1}, ["percent_looks_like_fraction"]),
        ({"ranges": {"hours": [50, 60]}}, ["range_excludes_input"]),
        ({"ranges": {"hours": [10, 60]}}, ["npv_changes_sign"]),
    ],
)
def test_a_doubtful_input_is_warned_of(changes, codes):
    assert [code for code in warning_codes(case(**changes)) if not code.endswith("_fails")] == codes


@pytest.mark.parametrize(("typed", "meant", "is_open"), [(0.08, 8, True), (0.015, 1.5, True), (0.5, 50, False)])
def test_a_discount_like_a_fraction_stands_and_is_open_only_if_the_percentage_is_usual(typed, meant, is_open):
    result = case(annual_discount_percent=typed)
    (fix,) = next(each["fixes"] for each in result["warnings"] if each["code"] == "percent_looks_like_fraction")
    assert (result["provisional"], fix["suggested"], fix["set"]) == (
        is_open,
        is_open,
        {"annual_discount_percent": meant},
    )
    assert result["inputs"]["annual_discount_percent"] == typed
    assert (f"{case(**fix['set'])['economic']['npv']:,.2f}" in result["message"]) == is_open


@pytest.mark.parametrize(("savings", "is_open"), [(1610, False), (7200, True)])
def test_cash_savings_far_above_the_freed_times_worth_are_open(savings, is_open):
    assert case(cash_savings=savings)["provisional"] == is_open


def test_the_worst_case_has_every_input_at_its_worse_end():
    ranges = {"setup": [5000, 9000], "rollout": [10, 10], "software": [200, 300], "support": [100, 100]}
    ranges |= {"review": [5, 8], "rate": [40, 40], "hours": [15, 50], "cash_savings": [450, 700]}
    result = case(cash_savings=600, ranges=ranges, annual_discount_percent=0)
    assert result["economic"]["worst_case_npv"] == 36 * (600 - 400 - 320) - 9400
    assert result["cash"]["worst_case_npv"] == 36 * (450 - 400) - 9000
    assert "worst_case_fails" in warning_codes(result)
    assert "cash_case_fails" not in warning_codes(result)


def test_the_worst_hourly_rate_is_the_high_one_where_review_outweighs_the_hours():
    fixed = {name: [value, value] for name, value in BASE.items()}
    result = case(ranges=fixed | {"hours": [4, 40], "rate": [10, 100]}, annual_discount_percent=0)
    assert result["economic"]["worst_case_npv"] == 36 * (-100 - 300) - 6000


def test_the_cash_view_has_its_own_sensitivity_and_warning():
    result = case(cash_savings=400, ranges={"ramp_months": [0, 3]}, annual_discount_percent=0)
    rows = {row["input"]: (row["npv_at_low"], row["npv_at_high"]) for row in result["cash_sensitivity"]}
    assert rows["cash_savings"] == (-5000, 2200)  # 300 or 500 a month, less 300, for 36 months
    assert rows["ramp_months"] == (-1400, -1800)  # a ramp of 3 loses two thirds and a third of a month
    assert len(result["sensitivity"]) == 7
    assert "cash_case_fails" in warning_codes(result)


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"ranges": {"hours": [50, 30]}}, "ranges.hours"),
        ({"ranges": {"hours": [30]}}, "ranges.hours"),
        ({"ranges": {"hours": None}}, "ranges.hours"),
        ({"ranges": {"hours": [-1, 30]}}, "ranges.hours.0"),
        ({"ranges": {"horizon_months": [1, 2]}}, "ranges.horizon_months"),
        ({"ranges": None}, "ranges"),
        ({"horizon_months": 0}, "horizon_months"),
        ({"horizon_months": 121}, "horizon_months"),
        ({"horizon_months": 1.5}, "horizon_months"),
        ({"annual_discount_percent": -1}, "annual_discount_percent"),
        ({"target_payback_months": 0}, "target_payback_months"),
    ],
)
def test_a_bad_input_is_refused_by_name(changes, field):
    assert list(faults("business-case", **BASE | changes)) == [field]


def test_the_csv_is_the_schedule_from_month_zero():
    answer = post("/v1/budget/business-case", BASE | {"horizon_months": 2}, {"accept": "text/csv"})
    rows = list(csv.DictReader(answer.text.splitlines()))[:3]
    assert [(row["Month"], float(row["Economic total"])) for row in rows] == [("0", -5400), ("1", -4300), ("2", -3200)]


def test_no_verdict_on_cash_is_given_without_cash_savings():
    given = {"setup": 5000, "rollout": 10, "software": 200, "support": 100, "review": 5, "rate": 40, "hours": 40}
    unknown, none = (calculate("business-case", **given, **more)["message"] for more in ({}, {"cash_savings": 0}))
    assert ["never" in message for message in (unknown, none)] == [False, True]
    assert all("15,800" in message for message in (unknown, none))  # 5,000 + 36 × 300
