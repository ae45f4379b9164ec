"""The report's own rules, on inline periods."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.efficiency.messages import kinds, numbers_in
from tests.support.calls import faults, post, warning_codes
from tests.support.statements import ends, figure, ratio
from tests.support.workings import assert_workings_hold
from workings import calculate, catalog
from workings.core import limits
from workings.efficiency.items import ITEMS

NAME, DIO, CYCLE = "efficiency-report", "days_inventory_outstanding", "cash_conversion_cycle"
QUARTER_ENDS = ["2024-12-31", "2025-03-31", "2025-06-30", "2025-09-30", "2025-12-31"]
STEADY = {"revenue": 200, "cogs": 150, "inventory": 100, "receivables": 100, "payables": 80}
EXAMPLE = catalog.find(NAME).example


def run(periods, **options):
    return calculate(NAME, periods=periods, **options)


def steady(*names, key="end"):
    return [STEADY | {key: name} for name in names]


def two_years(first, second):
    return [STEADY | {"end": "2024-12-31"} | first, STEADY | {"end": "2025-12-31"} | second]


@pytest.mark.parametrize(
    ("dates", "frequency", "days", "dio"),
    [
        (["2024-12-31", "2025-12-31"], "annual", 365, 243.3),
        (["2022-09-24", "2023-09-30"], "annual", 365, 243.3),
        (["2024-12-31", "2025-03-31"], "quarterly", 91.25, 60.8),
        (["2025-01-31", "2025-02-28"], "monthly", 30.42, 20.3),
    ],
)
def test_the_length_of_a_period_is_told_from_the_dates(dates, frequency, days, dio):
    result = run(steady(*reversed(dates)))
    assert ends(result) == dates
    assert (result["inputs"]["frequency"], result["periods"][1]["days"]) == (frequency, days)
    assert ratio(result, DIO) == [None, dio]
    assert ratio(result, "inventory_turnover") == [None, 1.5]


def test_dates_that_tell_no_length_need_frequency():
    halves = steady("2024-12-31", "2025-06-30")
    assert list(faults(NAME, periods=halves)) == ["frequency"]
    assert ratio(run(halves, frequency="semiannual"), DIO) == [None, 121.7]


def test_periods_cannot_overlap():
    periods = steady("2024-12-31", "2025-02-14", "2025-12-31")
    assert list(faults(NAME, periods=periods, frequency="annual")) == ["frequency"]


def test_one_period_is_taken_as_a_year_and_says_so():
    periods = [{"end": "2025-12-31", "cogs": 60_000, "inventory": 40_000}]
    assert set(warning_codes(run(periods))) == {"frequency_assumed", "no_opening_balance"}
    assert ratio(run(periods), DIO) == [243.3]
    assert kinds(run(periods, frequency="annual")) == {"no_opening_balance": "assumed"}
    assert ratio(run(periods, basis="average"), DIO) == [None]
    result = run(periods, basis="ending", frequency="annual")
    assert (ratio(result, DIO), result["warnings"]) == ([243.3], [])


def test_labels_order_and_space_periods_as_dates_do():
    result = run(steady("Q1 2025", "Q4 2024", "Q3 2025", key="label"))
    assert [period["label"] for period in result["periods"]] == ["Q4 2024", "Q1 2025", "Q3 2025"]
    assert (ratio(result, DIO), ends(result)) == ([None, 60.8, None], [None] * 3)


def test_other_labels_are_taken_in_the_order_given():
    periods = steady("Before", "After", key="label")
    assert warning_codes(run(periods)) == ["frequency_assumed"]
    assert ratio(run(periods, frequency="monthly"), DIO) == [None, 20.3]
    assert list(faults(NAME, periods=periods, day_count="actual")) == ["day_count"]


def test_actual_days_count_the_calendar():
    result = run(steady("2024-01-31", "2024-02-29", "2024-03-31"), day_count="actual")
    assert [period["days"] for period in result["periods"]] == [31, 29, 31]
    assert ratio(result, DIO) == [None, 19.3, 20.7]


def test_a_gap_gives_no_average_and_no_change_across_it():
    periods = steady("2021-12-31", "2022-12-31", "2024-12-31")
    assert ratio(run(periods), DIO) == [None, 243.3, None]
    assert [period["change"][DIO] for period in run(periods, basis="ending")["periods"]] == [None, 0, None]


def test_twelve_months_sum_flows_and_average_the_balances_at_their_ends():
    stock = [90, 300, 250, 200, 110]
    quarters = [period | {"inventory": held} for period, held in zip(steady(*QUARTER_ENDS), stock, strict=True)]
    result = run(quarters, frequency="ttm")
    assert figure(result, "cogs") == [None, None, None, 600, 600]
    assert (ratio(result, "inventory_turnover")[-1], ratio(result, CYCLE)[-1]) == (6, 57.8)
    assert DIO in result["periods"][2]["missing"]
    year = {"revenue": 800, "cogs": 600}
    annual = run(two_years({"inventory": 90}, year | {"inventory": 110}))
    assert result["periods"][-1]["ratios"] == annual["periods"][-1]["ratios"]
    assert "150 + 150 + 150 + 150" in [step["expression"] for step in result["workings"]]


def test_a_trailing_year_is_not_summed_over_a_gap_or_a_blank():
    assert figure(run(steady(*QUARTER_ENDS[:2], *QUARTER_ENDS[3:]), frequency="ttm"), "cogs") == [None] * 4
    quarters = steady(*QUARTER_ENDS)
    del quarters[2]["cogs"]
    assert figure(run(quarters, frequency="ttm"), "cogs") == [None] * 5


def test_cycles_and_changes_use_unrounded_parts():
    _, second, third = calculate(NAME, **EXAMPLE)["periods"]
    assert second["ratios"][CYCLE] == 57.8  # its rounded parts give 45.6 + 60.8 - 48.7 = 57.7
    assert third["change"]["days_payables_outstanding"] == 3  # 51.708 - 48.667


def test_credit_sales_and_purchases_are_used_where_given_but_not_for_assets():
    given = {"credit_sales": 100, "purchases": 160, "total_assets": 400}
    result = run(two_years(given, given))
    names = ("days_sales_outstanding", "payables_turnover", "inventory_turnover", "asset_turnover")
    assert [ratio(result, name)[1] for name in names] == [365, 2, 1.5, 0.5]
    assert len(run(two_years({}, {}))["notes"]) == len(result["notes"]) + 2  # one for each stand-in


def test_no_stock_is_no_days_and_has_no_turnover():
    latest = run(two_years({"inventory": 0}, {"inventory": 0}))["periods"][1]
    assert (latest["ratios"][DIO], latest["ratios"]["inventory_turnover"]) == (0, None)
    assert "inventory_turnover" in latest["missing"]


def test_negative_working_capital_is_warned_of():
    short = {"current_assets": 100, "current_liabilities": 150}
    result = run(two_years(short, short))
    assert ratio(result, "working_capital_turnover") == [None, -4]
    assert warning_codes(result) == ["negative_working_capital"]


def test_figures_out_of_all_proportion_are_warned_of():
    assert kinds(run(two_years({}, {"inventory": 100_000}))) == {"implausible_ratio": "open"}


def test_a_doubt_on_an_old_period_leaves_the_answer_final():
    years = steady(*(f"{year}-12-31" for year in range(2020, 2026)))
    years[0] |= {"inventory": 100_000}
    years[1] |= {"current_assets": 100, "current_liabilities": 150}
    assert kinds(run(years, basis="ending")) == {"implausible_ratio": "caveat"}
    assert run(years, basis="ending", explain="2020-12-31")["provisional"]


@pytest.mark.parametrize(
    ("change", "named", "numbers"),
    [  # The cycle was 231.2 days: 182.5 + 243.3 − 194.7.
        ({"inventory": 130}, ["DIO"], [304.2, 73, 73, 316.3]),
        ({"payables": 110, "receivables": 110}, ["DPO"], [176.4, 54.8, 73, 267.7]),
        ({"receivables": 60}, ["DSO"], [158.2, 73, 73, 109.5]),
        ({}, [], [231.2]),
    ],
)
def test_the_message_names_the_part_that_moved_the_cycle(change, named, numbers):
    result = run(two_years({}, change), basis="ending")
    assert [part for part in ("DSO", "DIO", "DPO") if part in result["message"]] == named
    assert numbers_in(result) == numbers


def test_workings_are_for_the_latest_period_unless_another_is_named():
    for options, label in (({}, "2025-12-31"), ({"explain": "2024-12-31"}, "2024-12-31")):
        result = calculate(NAME, **EXAMPLE, **options)
        assert {step["name"].partition(".")[0] for step in result["workings"]} == {label} == {result["explained"]}
        assert numbers_in(result)[0] == {"2025-12-31": 65.1, "2024-12-31": 57.8}[label]
    assert "2025-12-31" in faults(NAME, **EXAMPLE, explain="1999")["explain"]


def test_last_periods_shortens_the_reply_and_changes_no_figure():
    (last,) = calculate(NAME, **EXAMPLE, last_periods=1)["periods"]
    assert last.pop("opening")["inventory"] == {"value": 110_000, "source": "periods.1.inventory"}
    assert last == calculate(NAME, **EXAMPLE)["periods"][-1]


@pytest.mark.parametrize(
    ("inputs", "field"),
    [
        ({}, "periods"),
        ({"periods": []}, "periods"),
        ({"periods": steady("2024-12-31"), "files": [{"name": "a", "text": "a"}]}, "periods"),
        ({"periods": [STEADY]}, "periods.0.end"),
        ({"periods": steady("2024-12-31", "2024-12-31")}, "periods.1.end"),
        ({"periods": steady("2024", "FY2024", key="label")}, "periods.1.label"),
        ({"periods": steady("2024-12-31") + steady("Later", key="label")}, "periods.1.end"),
        ({"periods": two_years({}, {"inventory": -1})}, "periods.1.inventory"),
        ({"periods": two_years({}, {"cogs": None})}, "periods.1.cogs"),
        ({"files": [{"name": "a", "text": "a"}], "rows": {"stock": "Stock"}}, "rows.stock"),
    ],
)
def test_a_fault_names_its_field(inputs, field):
    assert list(faults(NAME, **inputs)) == [field]


def test_the_longest_report_is_far_below_the_payload_limit():
    months = [f"{1990 + index // 12}-{index % 12 + 1:02}" for index in range(limits.PERIODS + 1)]
    periods = [dict.fromkeys(ITEMS, 10**15 - 1) | {"label": month} for month in months]
    assert post(f"/v1/efficiency/{NAME}", {"periods": periods}).status == 413
    answer = post(f"/v1/efficiency/{NAME}", {"periods": periods[1:], "frequency": "ttm"})
    assert answer.status == 200
    assert len(answer.text) < limits.PAYLOAD_BYTES / 4


def test_csv_has_periods_across_and_keeps_a_label_as_text():
    body = {"periods": steady("=1+1", "Later", key="label"), "frequency": "annual"}
    rows = list(csv.reader(io.StringIO(post(f"/v1/efficiency/{NAME}", body, {"accept": "text/csv"}).text)))
    assert rows[0] == ["ratio", "'=1+1", "Later"]
    assert [DIO, "", "243.3"] in rows


sparse = st.dictionaries(st.sampled_from(ITEMS), st.just(0) | st.decimals(0, 10**9, places=2), min_size=8)


@settings(max_examples=40)
@given(
    figures=st.lists(sparse, min_size=5, max_size=5),
    frequency=st.sampled_from(["quarterly", "ttm"]),
    basis=st.sampled_from(["average", "ending"]),
)
def test_every_null_has_a_reason_and_scaling_money_changes_nothing(figures, frequency, basis):
    def scaled(scale):
        periods = [
            {item: value * scale for item, value in given.items()} | {"end": end}
            for given, end in zip(figures, QUARTER_ENDS, strict=True)
        ]
        return run(periods, frequency=frequency, basis=basis)

    result = scaled(1)
    assert_workings_hold(result)
    for period, larger in zip(result["periods"], scaled(1000)["periods"], strict=True):
        assert {name for name, value in period["ratios"].items() if value is None} == set(period["missing"])
        assert (period["ratios"], period["change"]) == (larger["ratios"], larger["change"])
