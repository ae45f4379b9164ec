import gzip
import json

import pytest

from tests.support.calls import warning_codes
from tests.support.statements import checks, companyfacts, ends, fact, figure, fixed, ratio, refusal, report
from workings.core import limits

FY23, FY24 = "2023-01-01/2023-12-31", "2024-01-01/2024-12-31"
DIO = "days_inventory_outstanding"

# Apple's published figures, in millions. Its fiscal 2023 had 53 weeks.
APPLE = companyfacts(
    RevenueFromContractWithCustomerExcludingAssessedTax=[fact("2022-09-25/2023-09-30", 383_285)],
    CostOfGoodsAndServicesSold=[fact("2022-09-25/2023-09-30", 214_137)],
    InventoryNet=[fact("2022-09-24", 4_946), fact("2023-09-30", 6_331)],
    AccountsReceivableNetCurrent=[fact("2022-09-24", 28_184), fact("2023-09-30", 29_508)],
    ReceivablesNetCurrent=[fact("2022-09-24", 60_932), fact("2023-09-30", 60_985)],
    AccountsPayableCurrent=[fact("2022-09-24", 64_115), fact("2023-09-30", 62_611)],
)
TO_DATE = [
    fact("2024-01-01/2024-03-31", 10, form="10-Q"),
    fact("2024-01-01/2024-06-30", 30, form="10-Q"),
    fact("2024-01-01/2024-09-30", 60, form="10-Q"),
    fact(FY24, 100),
]


@pytest.mark.parametrize(
    ("day_count", "days", "expected"),
    [("nominal", 365, [9.6, 27.5, 108.0, -70.9]), ("actual", 371, [9.8, 27.9, 109.8, -72.1])],
)
def test_a_year_opens_the_day_before_it_starts(day_count, days, expected):
    (year,) = report(APPLE, day_count=day_count)["periods"]
    names = (DIO, "days_sales_outstanding", "days_payables_outstanding", "cash_conversion_cycle")
    assert [year["ratios"][name] for name in names] == expected
    assert year["days"] == days
    assert year["opening"]["inventory"] == {
        "value": 4946,
        "source": "InventoryNet, 10-K 0000000001-2022-10-24 filed 2022-10-24",
    }


@pytest.mark.parametrize("saved", [gzip.compress(APPLE.encode()), APPLE.encode("utf-8-sig"), APPLE.encode("utf-16")])
def test_the_file_is_known_by_its_content(saved):
    result = report(saved)
    assert ratio(result, DIO) == [9.6]
    assert (result["inputs"]["company"], result["inputs"]["currency"]) == ("Example Inc.", "USD")


def test_rows_names_another_tag():
    result = report(APPLE, rows={"receivables": "us-gaap:ReceivablesNetCurrent"})
    assert ratio(result, "days_sales_outstanding") == [58.1]
    assert "Did you mean 'InventoryNet'" in refusal(APPLE, rows={"inventory": "InventoriesNet"}).detail


def test_the_latest_filing_wins_and_a_restatement_is_warned_of():
    result = report(companyfacts(Revenues=[fact(FY23, 900, "2025-02-01"), fact(FY23, 1000, "2024-02-01")]))
    assert figure(result, "revenue") == [900]
    assert warning_codes(result) == ["restated"]
    assert "first filed as 1,000" in result["periods"][0]["figures"]["revenue"]["source"]


def test_a_figure_that_was_only_rounded_is_no_restatement():
    result = report(companyfacts(Revenues=[fact(FY23, 7_000_132_000), fact(FY23, 7_000_000_000, "2025-02-01")]))
    assert result["warnings"] == []


def test_a_proxy_statement_restates_nothing():
    result = report(companyfacts(Revenues=[fact(FY23, 1000), fact(FY23, 1, "2025-04-01", "DEF 14A")]))
    assert figure(result, "revenue") == [1000]


def test_each_period_finds_its_own_tag():
    old = [fact("2022-01-01/2022-12-31", 1), fact(FY23, 2)]
    new = [fact(FY23, 20, "2025-02-01"), fact(FY24, 30)]
    result = report(companyfacts(SalesRevenueNet=old, RevenueFromContractWithCustomerExcludingAssessedTax=new))
    assert figure(result, "revenue") == [1, 20, 30]
    assert warning_codes(result) == ["restated"]


def test_goods_and_services_are_added_where_there_is_no_total():
    result = report(companyfacts(CostOfGoodsSold=[fact(FY23, 5), fact(FY24, 6)], CostOfServices=[fact(FY24, 1)]))
    assert figure(result, "cogs") == [5, 7]


def test_quarters_are_what_is_left_of_the_year_to_date():
    result = report(companyfacts(Revenues=TO_DATE), frequency="quarterly")
    assert figure(result, "revenue") == [10, 20, 30, 40]
    assert "9 months to 2024-09-30" in result["periods"][3]["figures"]["revenue"]["source"]


def test_a_quarter_is_not_confused_with_the_year_to_date_that_ends_with_it():
    facts = companyfacts(Revenues=[*TO_DATE, fact("2024-04-01/2024-06-30", 21, form="10-Q")])
    assert figure(report(facts, frequency="quarterly"), "revenue") == [10, 21, 30, 40]
    assert figure(report(facts), "revenue") == [100]


def test_without_nine_months_the_fourth_quarter_is_the_year_less_three_quarters():
    spans = {"2024-01-01/2024-03-31": 10, "2024-04-01/2024-06-30": 20, "2024-07-01/2024-09-30": 30, FY24: 100}
    facts = companyfacts(Revenues=[fact(span, value) for span, value in spans.items()])
    assert figure(report(facts, frequency="quarterly"), "revenue") == [10, 20, 30, 40]


def test_quarters_of_twelve_and_sixteen_weeks_are_quarters():
    spans = {"2023-11-26": 12, "2024-02-18": 24, "2024-05-12": 36, "2024-09-01": 52}
    facts = companyfacts(Revenues=[fact(f"2023-09-04/{end}", value) for end, value in spans.items()])
    result = report(facts, frequency="quarterly", day_count="actual")
    assert [period["days"] for period in result["periods"]] == [84, 84, 84, 112]
    assert figure(result, "revenue") == [12, 12, 12, 16]


def test_a_restated_year_less_an_unrestated_nine_months_is_warned_of():
    result = report(companyfacts(Revenues=[*TO_DATE, fact(FY24, 90, "2026-02-01")]), frequency="quarterly")
    assert warning_codes(result) == ["partly_restated"]


def test_a_trailing_year_at_a_year_end_is_the_reported_year():
    restated = [fact("2024-01-01/2024-03-31", 7), *TO_DATE[1:], fact("2024-04-01/2024-06-30", 20)]
    facts = companyfacts(Revenues=[fact(FY23, 80), *restated, fact("2025-01-01/2025-03-31", 15)])
    result = report(facts, frequency="ttm")
    assert figure(result, "revenue") == [80, None, None, None, 100, 105]


def test_a_trailing_year_in_a_quarterly_report_is_no_fiscal_year():
    facts = companyfacts(Revenues=[fact(FY23, 80), fact("2023-07-01/2024-06-30", 90, form="10-Q")])
    assert ends(report(facts)) == ["2023-12-31"]


def test_ifrs_is_read_in_the_filers_own_currency():
    facts = companyfacts(
        "ifrs-full",
        CostOfSales={"USD": [fact(FY24, 20)], "TWD": [fact(FY23, 500, "2025-01-30"), fact(FY24, 600)]},
        Inventories={"USD": [fact("2024-12-31", 4)], "TWD": [fact("2023-12-31", 100), fact("2024-12-31", 140)]},
    )
    result = report(facts)
    assert ratio(result, DIO) == [None, 73]
    assert result["inputs"]["currency"] == "TWD"
    assert refusal(facts, frequency="quarterly").faults[0].field == "frequency"
    assert ratio(report(facts, frequency="ttm"), DIO) == [None, 73]


def test_no_inventory_tag_is_unknown_and_not_zero():
    (year,) = report(companyfacts(CostOfRevenue=[fact(FY24, 600)]))["periods"]
    assert year["ratios"][DIO] is None
    assert "inventory" in year["missing"][DIO]


def test_balances_under_different_tags_are_warned_of():
    facts = companyfacts(
        CostOfRevenue=[fact(FY24, 600)],
        AccountsPayableAndAccruedLiabilitiesCurrent=[fact("2023-12-31", 9)],
        AccountsPayableCurrent=[fact("2024-12-31", 5)],
    )
    assert warning_codes(report(facts)) == ["mixed_lines", "wider_line"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"cik": 1, "filings": {}}', "'cik' and 'filings'"),
        ('{"facts": {"us-gaap": {"Assets"', "not JSON"),
        ('// saved by hand\n{"cik": 1, "facts": {}}', "not JSON"),
        pytest.param('{"facts":' + "[" * 100_000, "nested more than", id="nested"),
        (companyfacts(Goodwill=[fact("2024-12-31", 1)]), "saw 'Goodwill'"),
        (companyfacts(Revenues=[fact(FY23, 1), fact(FY24, "2")]), "fact 2 of Revenues"),
        (companyfacts(Revenues=[fact(FY24, float("nan"))]), "fact 1 of Revenues"),
    ],
)
def test_other_json_is_refused_with_what_was_seen(text, words):
    assert words in refusal(text).detail


def test_companyfacts_is_not_mixed_with_other_files():
    assert "alone" in refusal(APPLE, ",2024\nRevenue,1").detail


def test_json_that_would_not_fit_in_memory_is_over_a_stated_limit():
    content = json.dumps({"facts": [0] * (limits.JSON_VALUES + 1)})
    assert refusal(gzip.compress(content.encode(), 1)).code == "too_large"


def years(*values, filed="2025-02-01"):
    return [fact(span, value, filed) for span, value in zip((FY24, FY23), values, strict=False)]


@pytest.mark.parametrize(
    "tags",
    [
        {"Revenues": years(90), "RevenueFromContractWithCustomerExcludingAssessedTax": years(900)},
        {"Revenues": years(90, filed="2026-02-01"), "SalesRevenueNet": years(900)},
        {"RevenueFromContractWithCustomerExcludingAssessedTax": years(600), "RevenuesNetOfInterestExpense": years(900)},
        {"Revenues": years(200), "InterestIncomeExpenseNet": years(700), "NoninterestIncome": years(200)},
        {"Revenues": years(900), "InterestIncomeExpenseNet": years(1000)},
        {"Revenues": years(930), "SalesRevenueNet": years(900), "CostOfRevenue": years(660), "GrossProfit": years(240)},
    ],
    ids=["a part", "a part filed later", "a lender", "a bank", "interest alone", "by gross profit"],
)
def test_revenue_is_the_total_or_what_gross_profit_confirms(tags):
    assert figure(report(companyfacts(**tags)), "revenue") == [900]


def test_tags_are_checked_against_gross_profit_and_their_parts():
    tags = {"Revenues": years(900), "SalesRevenueGoodsNet": years(600), "SalesRevenueServicesNet": years(300)}
    good = report(companyfacts(**tags, CostOfRevenue=years(660), GrossProfit=years(240)))
    assert sorted(checks(good)) == [("gross_profit", True), ("subtotal", True)]
    facts = companyfacts(Revenues=years(900), CostOfRevenue=years(600), GrossProfit=years(240))
    assert checks(report(facts)) == [("gross_profit", False)]
    assert figure(fixed(report(facts), facts), "cogs") == [660]
    assert checks(
        report(companyfacts(Revenues=years(900), SalesRevenueGoodsNet=years(700), SalesRevenueServicesNet=years(300)))
    ) == [("subtotal", False)]


def test_a_rival_tag_and_a_likely_one_each_have_a_fix():
    assert ratio(fixed(report(APPLE), APPLE, code="rival_row"), "days_sales_outstanding") == [58.1]
    facts = companyfacts(CostOfRevenue=years(600), InventoryRealEstate=[fact("2024-12-31", 140)])
    assert figure(report(facts), "inventory") == [None]
    assert figure(fixed(report(facts), facts, code="row_not_matched"), "inventory") == [140]


def test_the_parts_of_inventory_are_added_where_no_total_was_filed():
    parts = {"InventoryFinishedGoods": [fact("2024-12-31", 100)], "InventoryRawMaterials": [fact("2024-12-31", 40)]}
    result = report(companyfacts(CostOfRevenue=years(600), **parts), basis="ending")
    assert (figure(result, "inventory"), warning_codes(result)) == ([140], ["parts_added"])


def test_a_series_that_changes_to_another_measure_is_warned_of():
    def facts(overlap):
        older = [fact("2022-01-01/2022-12-31", 700), fact(FY23, overlap, "2024-02-01")]
        newer = [fact(FY23, 800, "2024-02-01"), fact(FY24, 900)]
        return companyfacts(SalesRevenueGoodsNet=older, Revenues=newer)

    assert warning_codes(report(facts(800))) == []
    assert "mixed_lines" in warning_codes(report(facts(500)))
    assert warning_codes(report(facts(500), last_periods=2)) == []


def test_a_restatement_before_the_periods_shown_is_not_warned_of():
    facts = companyfacts(Revenues=[fact(FY23, 1000, "2024-02-01"), *years(950, 900)])
    assert warning_codes(report(facts)) == ["restated"]
    assert warning_codes(report(facts, last_periods=1)) == []


def test_all_dates_takes_a_years_quarterly_balances():
    days = ["2023-12-31", "2024-03-31", "2024-06-30", "2024-09-30", "2024-12-31"]
    facts = companyfacts(CostOfRevenue=TO_DATE, InventoryNet=list(map(fact, days, [10, 30, 30, 20, 10])))
    assert ratio(report(facts, basis="all_dates"), DIO) == [73]


def test_a_download_saved_within_a_record_is_read():
    assert ratio(report(f'{{"fetched": "today", "payload": {APPLE}}}'), DIO) == [9.6]


def test_two_filers_need_a_company_or_a_comparison():
    other = APPLE.replace("Example Inc.", "Other Corp").replace('"cik": 1', '"cik": 2')
    assert "efficiency-comparison" in refusal(APPLE, other).detail
    assert report(APPLE, other, company="other")["company"] == "Other Corp"


def test_cash_keeps_its_best_tag_though_the_year_opens_with_only_a_wider_one():
    facts = companyfacts(
        Revenues=[fact("2023-01-01/2023-12-31", 900), fact("2024-01-01/2024-12-31", 1000)],
        CashAndCashEquivalentsAtCarryingValue=[fact("2023-12-31", 50), fact("2024-12-31", 60)],
        CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents=[fact("2022-12-31", 47), fact("2023-12-31", 58)],
    )
    assert figure(report(facts), "cash") == [50, 60]
