"""Year on year, roll-up, countback, the average of all dates, and DuPont."""

import pytest

from tests.efficiency.messages import kinds, numbers_in
from tests.support.calls import faults, warning_codes
from tests.support.statements import ends, figure, fixes_of, ratio
from tests.support.workings import assert_workings_hold
from workings import calculate
from workings.core.calendar import month_end

DSO = "days_sales_outstanding"
SALES = [100, 100, 120, 140, 160, 180, 160, 140, 120, 200, 400, 600]
SALES += [each + 10 for each in SALES]
# Its customers always owe this month's sales and half of last month's.
SEASONAL = [
    {"end": str(month_end(2024, at + 1)), "revenue": sales, "receivables": sales + (SALES[at - 1] if at else 600) / 2}
    for at, sales in enumerate(SALES)
]


def run(periods, **options):
    result = calculate("efficiency-report", periods=periods, **options)
    assert_workings_hold(result)
    return result


def test_countback_is_steady_where_dso_swings():
    periods = run(SEASONAL, decimals=3)["periods"]
    assert {period["countback_dso"] for period in periods[1:]} == {45.625}  # a month and a half of 365 / 12
    assert periods[0]["countback_dso"] is None
    assert list(periods[0]["also_missing"]) == ["countback_dso"]
    assert periods[12]["ratios"][DSO] == 167.292  # 365 / 12 × 605 ÷ 110


@pytest.mark.parametrize(
    ("sales", "receivables", "days"),
    [([50, 100], 0, 0), ([50, 100], 100, 28), ([50, 100], 150, 59), ([50, 0], 25, 43.5), ([50, 100], 151, None)],
)
def test_countback_counts_each_periods_own_days(sales, receivables, days):
    months = [{"end": "2025-01-31", "revenue": sales[0]}, {"end": "2025-02-28", "revenue": sales[1]}]
    months[1]["receivables"] = receivables
    assert run(months, day_count="actual")["periods"][1]["countback_dso"] == days


def test_countback_stops_at_a_gap_and_looks_behind_the_periods_shown():
    assert run([*SEASONAL[:10], SEASONAL[11]])["periods"][-1]["countback_dso"] is None
    assert run(SEASONAL, last_periods=1)["periods"][0]["countback_dso"] == 45.6
    assert run(SEASONAL, frequency="annual")["periods"][-1]["countback_dso"] is None


def test_a_month_is_compared_with_the_same_month_a_year_before():
    result = run(SEASONAL, decimals=2, last_periods=1)
    assert result["periods"][0]["change_on_year"][DSO] == 0.21  # 365 / 12 × (665 ÷ 610 − 650 ÷ 600)
    assert numbers_in(result)[:2] == [33.16, 0.21]
    names = {step["name"] for step in result["workings"]}
    assert {f"2025-12-31.change_on_year.{DSO}", "2025-12-31.countback.countback_dso"} <= names


def test_the_message_leads_with_the_year_for_quarters():
    stock = [100, 100, 100, 130, 100, 100, 100, 130]
    quarters = [
        {"end": str(month_end(2024, 3 * at + 3)), "revenue": 200, "cogs": 150, "receivables": 9, "payables": 9}
        | {"inventory": held}
        for at, held in enumerate(stock)
    ]
    result = run(quarters, basis="ending", company="Acme")
    assert result["message"].startswith("Acme")
    assert result["periods"][-1]["change"]["cash_conversion_cycle"] == 18.3  # 91.25 × 30 ÷ 150
    assert numbers_in(result) == [77.7]  # 91.25 × (130 ÷ 150 + 9 ÷ 200 − 9 ÷ 150), as a year before


def test_months_roll_up_into_whole_quarters():
    result = run(SEASONAL[1:-1], frequency="quarterly")
    assert (ends(result)[0], ends(result)[-1]) == ("2024-06-30", "2025-09-30")
    assert (figure(result, "revenue")[0], ratio(result, DSO)[0]) == (480, 40.9)  # 91.25 × (170 + 260) / 2 ÷ 480
    assert result["periods"][0]["opening"]["receivables"]["value"] == 170
    assert any("2024-02-29" in note for note in result["notes"])
    assert "170 + 150 + 130" in [step["expression"] for step in result["workings"]]


def test_a_fiscal_year_ends_in_the_month_given():
    result = run(SEASONAL, frequency="annual", fiscal_year_end_month=6)
    assert (ends(result), figure(result, "revenue")) == (["2025-06-30"], [sum(SALES[6:18])])


def test_too_few_months_are_named_as_the_cause():
    assert list(faults("efficiency-report", periods=SEASONAL[:5], frequency="annual")) == ["frequency"]
    assert numbers_in(run(SEASONAL[:5], frequency="ttm")) == [12, 5]


def test_named_quarters_roll_up_into_named_years():
    quarters = [{"label": f"Q{number} 2025", "revenue": number} for number in (1, 2, 3, 4)]
    (year,) = run(quarters, frequency="annual")["periods"]
    assert (year["label"], year["figures"]["revenue"]["value"]) == ("2025", 10)


def test_with_no_frequency_the_default_is_one_that_has_balances():
    yearly = [
        each if each["end"][5:7] == "03" else {"end": each["end"], "revenue": each["revenue"]} for each in SEASONAL
    ]
    result = run(yearly)
    assert (result["frequency"], ends(result)) == ("annual", ["2025-03-31"])
    assert ratio(result, DSO) == [26.4]  # 365 × (170 + 185) / 2 ÷ 2450


def test_split_years_are_ordered_as_years():
    years = [{"label": "2024/25", "revenue": 900, "receivables": 111}, {"label": "FY 2023-24", "receivables": 105}]
    assert ratio(run(years), DSO) == [None, 43.8]


@pytest.mark.parametrize("frequency", ["ttm", "annual"])
def test_all_dates_averages_thirteen_month_ends(frequency):
    result = run(SEASONAL, frequency=frequency, basis="all_dates", decimals=3, last_periods=1)
    assert ratio(result, DSO) == [50.903]  # 365 × 4605 / 13 ÷ 2540
    assert len(result["periods"][0]["within"]) == 11


def test_seasonal_sales_offer_the_average_of_all_dates():
    (fix,) = fixes_of(run(SEASONAL), "seasonal_sales")
    assert (fix["set"], fix["suggested"]) == ({"frequency": "ttm", "basis": "all_dates"}, False)
    assert run(SEASONAL, **fix["set"])["warnings"] == []
    assert fixes_of(run(SEASONAL, frequency="annual"))[0]["set"] == {"basis": "all_dates"}
    growing = [period | {"revenue": 100 + 40 * at} for at, period in enumerate(SEASONAL)]
    assert "seasonal_sales" not in warning_codes(run(growing))


def test_a_firm_that_closes_for_the_winter_is_seasonal():
    closed = [each | {"revenue": 0} if each["end"][5:7] in ("12", "01", "02") else each for each in SEASONAL]
    result = run(closed)
    assert (kinds(result)["seasonal_sales"], ratio(result, DSO)[-1]) == ("caveat", None)
    assert result["periods"][-1]["countback_dso"] in numbers_in(result)


def test_the_message_says_how_far_a_ratio_has_come():
    months = [{"end": str(month_end(2025, at + 1)), "revenue": 365, "receivables": 360 + 60 * at} for at in range(7)]
    assert numbers_in(run(months, basis="ending")) == [60, 5, 30, 60]  # DSO, its last step, its first and its last


def dupont(opening_equity, closing_equity, **options):
    years = [
        {"end": "2024-12-31", "total_assets": 900, "equity": opening_equity},
        {"end": "2025-12-31", "revenue": 1500, "net_income": -30, "total_assets": 1100, "equity": closing_equity},
    ]
    return run(years, **options)["periods"]


def test_dupont_is_on_the_reports_basis():
    first, second = dupont(350, 450)
    assert first["dupont"] is None
    assert list(second["dupont"].values()) == [-0.02, 2.5, -0.03, -0.075]
    assert list(dupont(350, 450, basis="ending")[1]["dupont"].values()) == [-0.02, 2.4444, -0.0273, -0.0667]


@pytest.mark.parametrize("equity", [0, -100])
def test_a_loss_over_negative_equity_is_no_return(equity):
    latest = dupont(equity, equity)[1]
    assert list(latest["dupont"].values()) == [-0.02, None, -0.03, None]
    assert list(latest["also_missing"]) == ["dupont.equity_multiplier", "dupont.return_on_equity"]


def test_a_period_over_a_week_longer_or_shorter_than_usual_counts_its_own_days():
    # Quarters of 16, 12, 13 and 14 weeks, in each of which a day's sales are 10.
    sales = {"2025-04-20": 1120, "2025-07-13": 840, "2025-10-12": 910, "2026-01-18": 980}
    periods = [{"end": end, "revenue": revenue, "receivables": 400} for end, revenue in sales.items()]
    result = calculate("efficiency-report", periods=[{"end": "2024-12-29", "receivables": 400}, *periods])
    assert [period["days"] for period in result["periods"][1:]] == [112, 84, 91.25, 91.25]
    assert [period["ratios"]["days_sales_outstanding"] for period in result["periods"][1:3]] == [40, 40]
