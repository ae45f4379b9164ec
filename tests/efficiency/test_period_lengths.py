"""Periods that are not what their dates suggest. Sales of 10 a day and receivables of 400 are always 40 days."""

import pytest

from tests.support.calls import warning_codes
from tests.support.statements import figure, fixed, ratio, report
from workings import calculate

DSO = "days_sales_outstanding"
QUARTERS = "2025-03-31,2025-06-30,2025-09-30,2025-12-31"
RUNNING, LEVEL = "Revenue,900,1810,2730,3650", "Debtors,400,400,400,400"


@pytest.mark.parametrize(
    "header",
    [
        f"Year to date\n,{QUARTERS}",
        "Cumulative figures\n,Q1 2025,Q2 2025,Q3 2025,Q4 2025",
        ",YTD Mar 2025,YTD Jun 2025,YTD Sep 2025,YTD Dec 2025",
        f",YTD,YTD,YTD,YTD\n,{QUARTERS}",
        ",Jan - Mar 2025,Jan - Jun 2025,Jan - Sep 2025,Jan - Dec 2025",
        f",3 months ended,6 months ended,9 months ended,12 months ended\n,{QUARTERS}",
        ",Q1 2025,H1 2025,9M 2025,FY 2025",
        "FYTD\n,2024-09-30,2024-12-31,2025-03-31,2025-06-30",
    ],
)
def test_flows_that_say_they_run_from_the_years_start_are_taken_apart(header):
    result = report(f"{header}\n{RUNNING}\n{LEVEL}")
    assert (figure(result, "revenue"), result["provisional"]) == ([900, 910, 920, 920], False)


def test_flows_that_only_look_so_are_provisional_with_a_fix_for_each_side():
    text = f",{QUARTERS}\n{RUNNING}\n{LEVEL}"
    result = report(text)
    assert (figure(result, "revenue")[-1], result["provisional"]) == (920, True)
    after = [fixed(result, text, code="running_totals", choice=choice) for choice in (0, 1)]
    assert [(figure(each, "revenue")[-1], each["provisional"]) for each in after] == [(3650, False), (920, False)]


def test_a_fall_at_the_years_start_settles_it_and_shows_the_fiscal_year():
    days = ",2024-09-30,2024-12-31,2025-03-31,2025-06-30,2025-09-30"
    result = report(f"{days}\nRevenue,1800,2750,3600,950,1850", f"{days}\nDebtors,400,410,390,400,400")
    assert (figure(result, "revenue"), result["provisional"]) == ([None, 950, 850, 950, 900], False)


@pytest.mark.parametrize(
    "text",
    [
        f",{QUARTERS}\n{RUNNING}\nDebtors,400,800,1200,1600",
        f",{QUARTERS}\nRevenue,900,950,1000,3650\n{LEVEL}",
        f"Three months ended\n,{QUARTERS}\n{RUNNING}\n{LEVEL}",
        f"This year to date\n,{QUARTERS}\nRevenue,3400,3500,3600,3650\n{LEVEL}",
        f"This year to date\n,{QUARTERS},Total\n{RUNNING},9090\nDebtors,400,800,1200,1600,",
    ],
)
def test_growth_a_season_and_single_periods_under_such_a_title_are_left_alone(text):
    result = report(text)
    assert (figure(result, "revenue")[-1], result["provisional"]) == (3650, False)


@pytest.mark.parametrize(
    "text",
    [
        "Balance sheet movements\n,2024,2025\nRevenue,3650,3650\nDebtors,20,40",
        ",2023,2024,2025\nRevenue,3650,3650,3650\nDebtors,20,-15,40\nStock,-5,10,30",
    ],
)
def test_changes_in_balances_are_not_taken_as_balances(text):
    result = report(text)
    assert (ratio(result, DSO)[-1], result["provisional"]) == (None, True)
    assert figure(fixed(result, text), "receivables")[-1] == 40
    whole = report(text, ",2023,2024,2025\nDebtors,400,400,400\nStock,9,9,9")
    assert (ratio(whole, DSO)[-1], whole["provisional"]) == (40, False)


def test_a_dash_in_a_closed_month_is_zero():
    months = ",2025-01-31,2025-02-28,2025-03-31"
    result = report(f"{months}\nRevenue,-,500,–\nCOGS,-,250,-", f"{months}\nDebtors,-,400,100\nStock,5,5,5")
    assert [figure(result, item) for item in ("revenue", "cogs", "receivables")] == [
        [0, 500, 0],
        [0, 250, 0],
        [0, 400, 100],
    ]


@pytest.mark.parametrize(
    ("text", "is_provisional"),
    [
        (",2023-09-30,2024-12-31,2025-12-31\nRevenue,3650,4580,3650", True),
        (",Year ended,15 months ended,Year ended\n,2023-09-30,2024-12-31,2025-12-31\nRevenue,3650,4580,3650", False),
        (",Year ended,9 months ended,Year ended\n,2024-03-31,2024-12-31,2025-12-31\nRevenue,3650,2750,3650", False),
        (",2024-03-31,2024-12-31,2025-12-31\nRevenue,3650,2750,3650", True),
        (",12 weeks ended,16 weeks ended,12 weeks ended\n,2024-12-29,2025-04-20,2025-07-13\nSales,840,1120,840", False),
    ],
)
def test_a_longer_or_shorter_period_counts_its_own_days(text, is_provisional):
    result = report(f"{text}\nDebtors,400,400,400")
    assert (ratio(result, DSO)[1], result["provisional"]) == (40, is_provisional)


def test_a_heading_in_weeks_gives_the_days_without_an_earlier_period():
    assert ratio(report(",16 weeks ended 20 April 2025\nRevenue,1120\nDebtors,400", basis="ending"), DSO) == [40]


def test_years_that_say_they_are_years_are_not_stretched_over_a_gap():
    result = report(
        "Year ended\n,2023-09-30,2024-12-31,2025-12-31\nRevenue,1,3650,3650\nDebtors,4,400,400", basis="ending"
    )
    assert (ratio(result, DSO)[1:], warning_codes(result)) == ([40, 40], [])


def test_typed_periods_may_move_their_years_end_too():
    sales = {"2023-09-30": 3650, "2024-12-31": 4580, "2025-12-31": 3650}
    periods = [{"end": end, "revenue": revenue, "receivables": 400} for end, revenue in sales.items()]
    assert ratio(calculate("efficiency-report", periods=periods), DSO) == [None, 40, 40]
