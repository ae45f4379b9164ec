"""Net income and the causes add up to the change in cash."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from tests.efficiency.messages import kinds, numbers_in
from tests.support.calls import faults
from tests.support.statements import checks, companyfacts, fact, fixes_of, uploads
from tests.support.workings import assert_workings_hold
from workings import WorkingsError, calculate, workbook
from workings.core.calendar import month_end

NAME = "cash-bridge"
BEFORE = {"end": "2024-12-31", "revenue": 2000, "cash": 500, "receivables": 200, "inventory": 100, "payables": 120}
BEFORE |= {"net_fixed_assets": 600, "total_assets": 1450, "debt": 300, "equity": 950}
AFTER = {"end": "2025-12-31", "revenue": 2500, "cash": 100, "receivables": 700, "inventory": 180, "payables": 150}
AFTER |= {"net_fixed_assets": 640, "total_assets": 1700, "debt": 240, "equity": 1190, "net_income": 400}
CAUSES = {"receivables": -500, "inventory": -80, "payables": 30, "fixed_assets": -40, "other_assets": -30}
CAUSES |= {"other_liabilities": 40, "debt": -60, "owners": -160}

PROFIT_AND_LOSS = """\
Profit and Loss
,2024-12-31,2025-12-31
Total Income,2000,2500
Total Expenses,1800,2100
Net Income,200,400
"""
BALANCE_SHEET = """\
Balance Sheet
,2024-12-31,2025-12-31
Bank Accounts,,
Checking,450,70
Savings,50,30
Total Bank Accounts,500,100
Accounts Receivable,200,700
Inventory,100,180
Prepaid Insurance,50,80
Total Current Assets,850,1060
Total Fixed Assets,600,640
Total Assets,1450,1700
Accounts Payable,120,150
Sales Tax Payable,80,120
Total Current Liabilities,200,270
Notes Payable,300,240
Total Liabilities,500,510
Equity,,
Owner's Draw,-100,-260
Retained Earnings,850,1050
Net Income,200,400
Total Equity,950,1190
Total Liabilities and Equity,1450,1700
"""


def bridge(*periods, **options):
    result = calculate(NAME, **{"periods": list(periods)} if periods else {}, **options)
    assert_workings_hold(result)
    return result


def without(period, *items):
    return {item: value for item, value in period.items() if item not in items}


def months(count):
    """Each month earns 10, and its cash is 5 less than the month before's."""
    return [
        {"end": str(month_end(2024, at + 1)), "revenue": 100 + at, "net_income": 10, "cash": 200 - 5 * at}
        | {"receivables": 50 + 15 * at, "total_assets": 250 + 10 * at, "equity": 250 + 10 * at}
        for at in range(count)
    ]


def test_each_cause_is_signed_by_its_effect_on_cash():
    result = bridge(BEFORE, AFTER)
    assert (result["causes"], result["net_income"], result["change_in_cash"]) == (CAUSES, 400, -400)
    assert (result["runway_months"], result["warnings"]) == (3, [])  # 100 ÷ (400 ÷ 12)


def test_receivables_are_split_into_growth_and_slower_payment():
    result = bridge(BEFORE, AFTER)
    assert (result["receivables_from_growth"], result["receivables_from_days"]) == (-50, -450)  # sales rose a quarter
    assert numbers_in(result) == [400, 400, 100, 500, 160, 450, 3]
    unknown = bridge(without(BEFORE, "revenue"), AFTER)
    assert (unknown["receivables_from_days"], "receivables_from_days" in unknown["missing"]) == (None, True)


def test_the_steps_of_the_waterfall_lead_from_one_cash_to_the_other():
    steps = bridge(BEFORE, AFTER)["steps"]
    assert [step["after"] for step in steps] == [500, 900, 400, 320, 350, 310, 280, 320, 260, 100, 100]
    assert [step["before"] for step in steps] == [0, 500, 900, 400, 320, 350, 310, 280, 320, 260, 0]


def test_statements_give_the_same_and_name_the_other_rows():
    result = bridge(files=uploads(PROFIT_AND_LOSS, BALANCE_SHEET))
    assert (result["causes"], result["provisional"]) == (CAUSES, False)
    assert ("balance_sheet", True) in checks(result)
    assert [(row["name"], row["amount"]) for row in result["other_rows"]] == [
        ("Prepaid Insurance", -30),
        ("Sales Tax Payable", 40),
    ]


def test_a_balance_sheet_that_does_not_balance_is_provisional():
    result = bridge(BEFORE | {"liabilities_and_equity": 1450}, AFTER | {"liabilities_and_equity": 1650})
    assert (checks(result), result["provisional"]) == ([("balance_sheet", False)], True)


@pytest.mark.parametrize(
    ("count", "options", "opening", "earned"),
    [
        (18, {}, "2024-06-30", 120),
        (7, {}, "2024-01-31", 60),
        (18, {"closing": "2024-04-30"}, "2024-01-31", 30),
        (18, {"opening": "2025-04-30"}, "2025-04-30", 20),
    ],
)
def test_it_starts_a_year_before_the_latest_balance_sheet_or_else_at_the_earliest(count, options, opening, earned):
    result = bridge(*months(count), **options)
    assert (result["opening"], result["net_income"], result["change_in_cash"]) == (opening, earned, -earned / 2)
    assert result["runway_months"] == result["closing_cash"] / 5


def test_it_keeps_to_the_time_for_which_net_income_is_known():
    periods = months(14)
    del periods[13]["net_income"], periods[4]["net_income"]
    result = bridge(*periods)
    assert (result["opening"], result["closing"], result["net_income"]) == ("2024-05-31", "2025-01-31", 80)
    assert list(faults(NAME, periods=periods, opening="2024-02-29", closing="2024-08-31")) == ["opening"]


def test_growth_between_year_end_balance_sheets_is_that_of_whole_years():
    periods = [
        each if at % 12 == 11 else without(each, *BEFORE.keys() - {"end", "revenue"})
        for at, each in enumerate(months(24))
    ]
    assert bridge(*periods)["receivables_from_growth"] == -24.45  # 215 × (1,410 ÷ 1,266 − 1)


def test_a_filings_first_year_opens_with_the_balances_of_the_day_before():
    year = "2025-01-01/2025-12-31"
    ends = {"CashAndCashEquivalentsAtCarryingValue": (50, 80), "Assets": (500, 560), "StockholdersEquity": (300, 340)}
    tags = {tag: [fact("2024-12-31", begin), fact("2025-12-31", end)] for tag, (begin, end) in ends.items()}
    result = bridge(files=uploads(companyfacts(Revenues=[fact(year, 900)], NetIncomeLoss=[fact(year, 70)], **tags)))
    assert (result["opening"], result["causes"]["owners"], result["runway_months"]) == ("2024-12-31", -30, None)


def test_a_date_that_has_no_balance_sheet_is_refused_with_those_that_have():
    with pytest.raises(WorkingsError) as refused:
        bridge(BEFORE, AFTER, closing="2025-12-30")
    assert [fix["set"] for fix in fixes_of(refused.value)] == [{"closing": "2025-12-31"}]


@pytest.mark.parametrize("periods", [[AFTER], [without(BEFORE, "cash"), AFTER], [BEFORE, without(AFTER, "net_income")]])
def test_it_needs_cash_at_two_dates_and_the_net_income_between(periods):
    assert list(faults(NAME, periods=periods)) == ["periods"]


def test_a_line_that_one_balance_sheet_lacks_is_taken_as_none():
    result = bridge(BEFORE, without(AFTER, "debt"))
    assert (result["causes"]["debt"], kinds(result)) == (-300, {"balance_assumed": "assumed"})


def test_without_its_totals_a_bridge_is_provisional():
    result = bridge(without(BEFORE, "total_assets", "equity"), AFTER)
    assert result["causes"] == CAUSES | {"other_assets": 0, "owners": 0, "other_liabilities": -150}
    assert kinds(result) == {"total_missing": "open"}


amounts = st.integers(0, 10**9).map(lambda cents: cents / 100)
sheets = st.fixed_dictionaries(
    {"cash": amounts}, optional=dict.fromkeys(sorted(BEFORE.keys() - {"end", "cash"}), amounts)
)


@settings(max_examples=40, deadline=None)
@given(sheets, sheets, amounts)
def test_whatever_is_given_the_causes_add_up(before, after, loss):
    result = bridge(before | {"end": "2024-12-31"}, after | {"end": "2025-12-31", "net_income": -loss})
    assert round(sum(result["causes"].values()) - loss, 2) == round(after["cash"] - before["cash"], 2)


def test_the_workbooks_waterfall_has_bars_that_cross_zero():
    content = workbook(NAME, periods=[BEFORE, AFTER | {"receivables": 1200, "total_assets": 2200, "debt": 740}])
    sheet = load_workbook(io.BytesIO(content), data_only=True)["From profit to cash"]
    bars = {row[0]: row[4:] for row in sheet.iter_rows(values_only=True)}
    # An unseen base, a rise above and below 0, and a fall above and below 0.
    assert bars["Net income"] == (500, 400, 0, 0, 0)
    assert bars["Receivables"] == (0, 0, 0, 900, -100)
    assert bars["Inventory"] == (-100, 0, 0, 0, -80)
    assert bars["Debt"] == (0, 260, -180, 0, 0)


@pytest.mark.parametrize(
    ("row", "profit"), [("Net loss,200", -200), ("Net loss,(200)", -200), ("Net income (loss),200", 200)]
)
def test_a_row_that_is_called_a_loss_needs_no_minus(row, profit):
    balances = "Item,2024-12-31,2025-12-31\nCash,500,300\nReceivables,50,50\nTotal assets,550,350\nTotal equity,550,350"
    result = calculate(NAME, files=uploads(f"Item,2025\nSales,1000\n{row}", balances))
    assert result["net_income"] == profit
