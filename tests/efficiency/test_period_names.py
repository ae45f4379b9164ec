"""Periods whose names need another cell, or the fiscal year, to place them."""

import pytest

from tests.support.calls import warning_codes
from tests.support.statements import ends, figure, fixed, report

SALES = "\nSales,1,2,3"
BALANCES = ",2024-06-30,2024-09-30,2024-12-31,2025-03-31\nDebtors,5,6,7,8"
SPLIT = {
    "years over quarters": (",2024,,2025\n,Q3,Q4,Q1", ["Q3 2024", "Q4 2024", "Q1 2025"]),
    "years under quarters": (",Q3,Q4,Q1\n,2024,2024,2025", ["Q3 2024", "Q4 2024", "Q1 2025"]),
    "a row for each": ("Year,2024,2024,2025\nMonth,Nov,Dec,Jan", ["2024-11-30", "2024-12-31", "2025-01-31"]),
    "a fiscal year over months": (",FY2025,,\n,Nov,Dec,Jan", ["2024-11-30", "2024-12-31", "2025-01-31"]),
    "the year in a title": ("Accounts 2025\n,Jan,Feb,Mar", ["2025-01-31", "2025-02-28", "2025-03-31"]),
}


@pytest.mark.parametrize("case", SPLIT)
def test_a_quarter_or_a_month_is_joined_with_its_year(case):
    header, labels = SPLIT[case]
    result = report(header + SALES)
    assert ([period["label"] for period in result["periods"]], figure(result, "revenue")) == (labels, [1, 2, 3])


def test_fiscal_quarters_are_placed_by_the_dated_statement():
    files = (",Q1 FY25,Q2 FY25,Q3 FY25,Q4 FY25\nSales,11,12,13,14", BALANCES)
    result = report(*files)
    assert (figure(result, "revenue"), figure(result, "receivables")) == ([11, 12, 13, 14], [5, 6, 7, 8])
    assert warning_codes(result) == ["matched_by_year"]
    settled = fixed(result, *files)
    assert (settled["periods"], settled["warnings"]) == (result["periods"], [])


def test_quarters_that_do_not_say_they_are_fiscal_move_only_if_asked():
    files = (",Q1 2025,Q2 2025,Q3 2025,Q4 2025\nSales,11,12,13,14", BALANCES)
    result = report(*files)
    assert figure(result, "revenue") == [None, None, None, 11, 12, 13, 14]
    assert figure(fixed(result, *files, code="matched_by_year"), "revenue") == [11, 12, 13, 14]


def test_fiscal_quarters_add_up_to_their_own_year():
    text = ",Q1 FY25,Q2 FY25,Q3 FY25,Q4 FY25,Q1 FY26\nSales,1,2,3,4,50"
    assert figure(report(text, frequency="annual", fiscal_year_end_month=3), "revenue") == [10]


def test_an_opening_balance_sheet_beside_years_does_not_date_them():
    result = report(",2025,2024,1 January 2024\nDebtors,111,105,95", ",2025,2024\nSales,900,800")
    assert (ends(result), figure(result, "receivables")) == (["2023-12-31", None, None], [95, 105, 111])
