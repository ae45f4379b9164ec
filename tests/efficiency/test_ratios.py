"""The eleven single ratios."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.calls import faults, warning_codes
from tests.support.workings import assert_workings_hold
from workings import calculate

# Name: flow, balance, then a flow, two balances and their ratio by hand.
RATIOS = {
    "asset-turnover": ("net_sales", "total_assets", 900_000, 1_000_000, 1_100_000, 0.86),
    "fixed-asset-turnover": ("net_sales", "net_fixed_assets", 900_000, 400_000, 450_000, 2.12),
    "inventory-turnover": ("cogs", "inventory", 600_000, 90_000, 110_000, 6),
    "receivables-turnover": ("net_credit_sales", "receivables", 800_000, 95_000, 105_000, 8),
    "payables-turnover": ("cogs_or_purchases", "payables", 600_000, 70_000, 90_000, 7.5),
    "working-capital-turnover": ("net_sales", "working_capital", 900_000, 140_000, 160_000, 6),
    "days-inventory-outstanding": ("cogs", "inventory", 600_000, 90_000, 110_000, 60.8),
    "days-sales-outstanding": ("net_credit_sales", "receivables", 800_000, 95_000, 105_000, 45.6),
    "days-payables-outstanding": ("cogs_or_purchases", "payables", 600_000, 70_000, 90_000, 48.7),
}
TURNOVERS = [name for name in RATIOS if name.endswith("turnover")]
DAYS = [name for name in RATIOS if name.startswith("days")]
amounts = st.decimals("0.01", 10**9, places=2)


def inputs(name, flow, begin, end):
    flow_name, balance = RATIOS[name][:2]
    return {flow_name: flow, f"begin_{balance}": begin, f"end_{balance}": end}


def value(name, *numbers, **options):
    return calculate(name, **inputs(name, *numbers), **options)[name.replace("-", "_")]


@pytest.mark.parametrize("name", RATIOS)
def test_a_ratio_is_taken_on_the_average_balance(name):
    *numbers, expected = RATIOS[name][2:]
    assert value(name, *numbers) == expected


def test_the_cycles_add_their_parts_and_may_be_negative():
    assert calculate("operating-cycle", dso=45.6, dio=60.8)["operating_cycle"] == 106.4
    assert calculate("cash-conversion-cycle", dso=45.6, dio=60.8, dpo=48.7)["cash_conversion_cycle"] == 57.7
    assert calculate("cash-conversion-cycle", dso=29.4, dio=11.8, dpo=114.2)["cash_conversion_cycle"] == -73


def test_a_quarter_has_its_own_days():
    assert value("days-inventory-outstanding", 150, 100, 100, days_in_period=91.25) == 60.8


def test_a_half_rounds_away_from_zero():
    assert value("asset-turnover", 1005, 1000, 1000) == 1.01
    assert value("working-capital-turnover", 1005, -1000, -1000) == -1.01
    assert value("asset-turnover", 1005, 1000, 1000, decimals=3) == 1.005


@pytest.mark.parametrize("name", DAYS)
def test_no_balance_is_no_days_but_no_flow_is_refused(name):
    assert value(name, 600, 0, 0) == 0
    assert list(faults(name, **inputs(name, 0, 1, 1))) == [RATIOS[name][0]]


@pytest.mark.parametrize("name", TURNOVERS)
def test_no_flow_is_no_turnover_but_a_zero_average_is_refused(name):
    assert value(name, 0, 1, 1) == 0
    assert list(faults(name, **inputs(name, 600, 0, 0))) == [f"end_{RATIOS[name][1]}"]


@pytest.mark.parametrize("name", RATIOS)
def test_only_working_capital_may_be_negative(name):
    negative = inputs(name, 900, -100, 400)
    if name == "working-capital-turnover":
        assert warning_codes(calculate(name, **negative)) == ["negative_working_capital"]
    else:
        assert list(faults(name, **negative)) == [f"begin_{RATIOS[name][1]}"]


@pytest.mark.parametrize("name", RATIOS)
@settings(max_examples=25)
@given(numbers=st.tuples(amounts, amounts, amounts), decimals=st.integers(0, 10))
def test_workings_evaluate_to_their_values(name, numbers, decimals):
    result = calculate(name, **inputs(name, *numbers), decimals=decimals)
    assert_workings_hold(result)
    assert result["workings"][-1]["value"] == result[name.replace("-", "_")]


@settings(max_examples=25)
@given(dso=amounts, dio=amounts, dpo=amounts)
def test_the_cycles_workings_evaluate_to_their_values(dso, dio, dpo):
    assert_workings_hold(calculate("operating-cycle", dso=dso, dio=dio))
    assert_workings_hold(calculate("cash-conversion-cycle", dso=dso, dio=dio, dpo=dpo))


@pytest.mark.parametrize("name", RATIOS)
@settings(max_examples=25)
@given(numbers=st.tuples(amounts, amounts, amounts), scale=st.decimals(Decimal("0.001"), 10**6, places=3))
def test_scaling_money_changes_no_ratio(name, numbers, scale):
    assert value(name, *(number * scale for number in numbers), decimals=10) == value(name, *numbers, decimals=10)


@pytest.mark.parametrize("name", ["days-sales-outstanding", "days-payables-outstanding"])
def test_more_days_than_the_year_assumed_may_be_a_months_flow(name):
    typed = inputs(name, 1000, 2200, 2300)
    result = calculate(name, **typed)
    (warning,) = result["warnings"]
    assert (result[name.replace("-", "_")], warning["code"], warning["kind"]) == (821.3, "period_assumed", "open")
    (month,) = [fix["set"] for fix in warning["fixes"] if fix["suggested"]]
    assert value(name, 1000, 2200, 2300, **month) == 68.4  # 365 / 12 × 2.25
    assert not any(calculate(name, **typed | fix["set"])["provisional"] for fix in warning["fixes"])


@pytest.mark.parametrize("name", DAYS)
@pytest.mark.parametrize(("days", "named"), [(365, "year"), (91.25, "quarter"), (30.42, "month"), (112, "112")])
def test_the_message_names_the_period(name, days, named):
    assert named in calculate(name, **inputs(name, 900, 100, 100), days_in_period=days)["message"]
