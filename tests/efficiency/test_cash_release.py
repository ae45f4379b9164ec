from hypothesis import given, settings
from hypothesis import strategies as st

from tests.efficiency.messages import kinds, numbers_in
from tests.support.calls import faults, warning_codes
from tests.support.workings import assert_workings_hold
from workings import calculate, catalog
from workings.surfaces.tabular import list_tables

# A day of revenue is 10,000, and a day of costs 5,000.
TODAY = {"revenue": 3_650_000, "cogs": 1_825_000, "dso": 45, "dio": 60, "dpo": 30}
FIGURES = ("from_receivables", "from_inventory", "from_payables", "cash_released", "annual_financing_saving")


def release(**changes):
    result = calculate("cash-release", **TODAY | changes)
    return [result[name] for name in FIGURES], result


def test_cash_freed_once_is_kept_apart_from_the_yearly_saving():
    figures, result = release(target_dso=40, target_dpo=36, cost_of_capital_percent=8)
    assert figures == [50_000, 0, 30_000, 80_000, 6400]
    assert numbers_in(result)[:2] == [80_000, 6400]
    assert result["inputs"]["target_dio"] == 60


def test_the_saving_is_yearly_whatever_the_period():
    quarter = {"revenue": 912_500, "cogs": 456_250, "days_in_period": 91.25}
    assert release(**quarter, target_dio=50, cost_of_capital_percent=10)[0] == [0, 50_000, 0, 50_000, 5000]


def test_a_target_of_zero_days_is_a_target():
    assert release(target_dso=0)[0] == [450_000, 0, 0, 450_000, 0]


def test_a_worse_target_ties_up_cash_and_is_warned_of():
    figures, result = release(target_dpo=20, cost_of_capital_percent=10)
    assert figures == [0, 0, -50_000, -50_000, -5000]
    assert kinds(result) == {"target_ties_up_cash": "caveat"}


def test_doubtful_inputs_are_warned_of_and_impossible_ones_refused():
    assert warning_codes(release()[1]) == ["no_target"]
    assert kinds(release(target_dso=40, cost_of_capital_percent=0.08)[1]) == {"percent_looks_like_fraction": "open"}
    wrong = {"target_dso": None, "target_dio": -1, "days_in_period": 0}
    assert set(faults("cash-release", **TODAY | wrong)) == set(wrong)


@settings(max_examples=50)
@given(st.fixed_dictionaries(dict.fromkeys([*TODAY, "target_dso", "target_dpo"], st.decimals(0, 999, places=2))))
def test_workings_evaluate_to_their_values(inputs):
    assert_workings_hold(calculate("cash-release", **inputs, cost_of_capital_percent=7.5))


def test_dso_alone_needs_no_costs():
    result = calculate("cash-release", revenue=3_650_000, dso=45, target_dso=40)
    assert ([result[name] for name in FIGURES], result["warnings"]) == ([50_000, 0, 0, 50_000, 0], [])
    assert set(faults("cash-release", revenue=1, dso=45, target_dio=40)) == {"dio", "cogs"}
    (fix,) = calculate("cash-release", revenue=1, dso=45)["warnings"][0]["fixes"]
    assert fix["set"] == {"target_dso": 40}


def test_the_message_names_the_company_and_the_period_assumed():
    message = release(target_dso=40, company="Acme", period="FY25")[1]["message"]
    assert [word in message for word in ("Acme", "FY25", "year", "month")] == [True, True, True, False]
    assert kinds(release(dso=815, target_dso=700)[1]) == {"period_assumed": "open"}


def test_a_day_of_dpo_is_worth_a_day_of_what_it_was_measured_against():
    assert release(purchases=730_000, target_dpo=35, target_dio=59)[0] == [0, 5000, 10_000, 15_000, 0]


def test_without_a_rate_only_json_has_a_saving_of_zero():
    _, result = release(target_dso=40, cost_of_capital_percent=0)
    assert (result["annual_financing_saving"], list(result["missing"])) == (0, ["annual_financing_saving"])
    assert list_tables(catalog.find("cash-release"), result)[0].rows[-1][1] is None
