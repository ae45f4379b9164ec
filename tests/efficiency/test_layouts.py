"""Long tables, panels, titled statements and filings. Receivables of 105 then 111 on sales of 900 are 43.8 days."""

import pytest

from tests.files.test_workbooks import ods, xls
from tests.support.calls import warning_codes
from tests.support.files import workbook
from tests.support.statements import ends, figure, fixed, fixes_of, ratio, refusal, report

DSO = "days_sales_outstanding"
FIGURES = [(2024, "Revenue", 800), (2025, "Revenue", 900), (2024, "Debtors", 105), (2025, "Debtors", 111)]
ROWS = [["", 2024, 2025], ["Revenue", 800, 900], ["Debtors", 105, 111]]


def long(header, row):
    return "\n".join([header, *(row.format(year=year, label=label, value=value) for year, label, value in FIGURES)])


ONE_COMPANY = {
    "long": long("date,metric,value", "{year}-12-31,{label},{value}"),
    "long, with a row of units": long("date,metric,value\n,,USD", "{year}-12-31,{label},{value}"),
    "long, in another order": long("Amount,Line item,FY,Note", "{value},{label},{year},audited"),
    "long, with its group": long("Year,Account group,Account,Actual", "{year},Revenue,{label},{value}"),
    "long, with a cash flow statement": long("statement,date,item,value", "main,{year}-12-31,{label},{value}")
    + "\ncash_flow,2025-12-31,Debtors,-6",
    "long, with a budget": long("year,scenario,metric,value", "{year},Actual,{label},{value}")
    + "\n2025,Budget,Revenue,1",
    "long, with quarters too": long("date,period,metric,value", "{year}-12-31,FY,{label},{value}")
    + "\n2025-12-31,Q4,Revenue,1",
    "a convenience translation": ',"Dec. 31, 2025 CNY (¥)","Dec. 31, 2025 USD ($)","Dec. 31, 2024 CNY (¥)"\n'
    "Revenues,900,112.5,800\nDebtors,111,13.875,105",
    "currencies beneath the years": ",2024,2025,2025\n,RMB,RMB,US$\nRevenues,800,900,112\nDebtors,105,111,14",
    "the group beside its parent": ",Group,,Company,\n,2025,2024,2025,2024\nRevenue,900,800,9,8\nDebtors,111,105,1,1",
    "a name beside a date": ',"Fiscal 2023 (Jan 28, 2024)","Fiscal 2024 (Feb 2, 2025)"\nSales,800,900\nDebtors,105,111',
    "a saved data frame": ",0,1,2\n0,Acme Ltd (in Rs. Cr.),Mar 25,Mar 24\n1,,12 mths,12 mths\n"
    "2,Revenue,900,800\n3,Debtors,111,105",
    "a merged corner that was lost": ",,,Fiscal,,,Fiscal\n2025,,,2024\nSales,,,$,900,,$,800\nDebtors,,,111,,,105",
    "cells of no width": "Assets,\u200b,2025,\u200b,2024\nSales,\u200b,900,\u200b,800\nDebtors,\u200b,111,\u200b,105",
    "a column of kinds": "Account,Type,2024,2025\nFees,Revenue,500,600\nRent,Revenue,300,300\n"
    "Total revenue,Revenue,800,900\nCash,Asset,1,2\nDebtors,Asset,105,111",
    "a report date": "Report Date,2024-03-31,2025-03-31\nSales,800,900\nReceivables,105,111",
    "months stored as their first day": ",2024-03-01,2025-03-01\nSales,800,900\nReceivables,105,111",
    "dollars named over a column": ",Yen,,U.S. dollars\n,2024,2025,2025\nSales,800,900,6\nDebtors,105,111,1",
    "a forecast over several years": ",Actual,,Forecast,\n,2024,2025,2026,2027\nSales,800,900,1,2\nDebtors,105,111,1,2",
    "an estimate and the last twelve months": ",FY 2024,FY 2025,Last 12M,FY2026E\n"
    ",2024-12-31,2025-12-31,2026-06-30,2026-12-31\nSales,800,900,1,2\nDebtors,105,111,1,2",
    "a year over its parts and their total": ",2024,,,2025,,\n,Underlying,Other,Total,Underlying,Other,Total\n"
    "Sales,790,10,800,850,50,900\nDebtors,,,105,,,111",
    "a year over budget and actual": ",2024,,2025,\n,Budget,Actual,Budget,Actual\n"
    "Sales,1,800,2,900\nDebtors,1,105,2,111",
    "long, with a figure filed twice": long("year,tag,val", "{year},{label},{value}") + "\n2024,Debtors,105",
    "worded headings": "Row,Amount (FY 2025),Comparative Amount (FY 2024)\nSales,900,800\nDebtors,111,105",
    "XLS": xls(Sheet=ROWS),
    "ODS": ods(Sheet=ROWS),
}
PANELS = {
    "periods down": "ticker,name,year,revenue,debtors\nA,Acme Inc.,2024,800,105\nB,Best Ltd,2024,4,3\n"
    "A,Acme Inc.,2025,900,111\nB,Best Ltd,2025,5,3",
    "a name only on its first row": "Company,Year,Sales,Debtors\nA,2024,800,105\n,2025,900,111\nB,2024,4,3\n,2025,5,3",
    "an unnamed column": ",year,revenue,debtors\nA,2024,800,105\nA,2025,900,111\nB,2024,4,3\nB,2025,5,3",
    "companies across": ",A,,B,\n,2024,2025,2024,2025\nRevenue,800,900,4,5\nDebtors,105,111,3,3",
    "periods across": ",,2024,2025\nA,Revenue,800,900\nA,Debtors,105,111\nB,Revenue,4,5\nB,Debtors,3,3",
    "long": long("symbol,date,metric,value", "A,{year}-12-31,{label},{value}") + "\nB,2025-12-31,Revenue,5",
}


@pytest.mark.parametrize("layout", ONE_COMPANY)
def test_every_layout_gives_the_same_days(layout):
    assert ratio(report(ONE_COMPANY[layout]), DSO) == [None, 43.8]


@pytest.mark.parametrize("layout", PANELS)
def test_a_panel_needs_a_company(layout):
    error = refusal(PANELS[layout])
    assert (error.code, [fix["set"] for fix in fixes_of(error)]) == (
        "mixed_companies",
        [{"company": "A"}, {"company": "B"}],
    )
    result = report(PANELS[layout], company="a")
    assert (result["company"], ratio(result, DSO)) == ("A", [None, 43.8])


def test_a_company_is_found_by_its_name_too():
    panel = PANELS["periods down"]
    assert report(panel, company="acme")["company"] == "A"
    assert [fix["set"]["company"] for fix in fixes_of(refusal(panel, company="Zeta"))] == ["A", "B"]


def test_sections_in_a_first_column_are_no_companies():
    text = ",,2024,2025\nCurrent,Debtors,105,111\nNon-current,Debtors,5,6"
    assert refusal(text).code == "ambiguous_rows"


def test_a_long_table_gives_each_figure_its_own_row():
    result = report(long("date,metric,value (in thousands)", "{year}-12-31,{label},{value}"))
    assert result["periods"][1]["figures"]["receivables"] == {"value": 111_000, "source": "a.csv, row 5: Debtors"}
    assert "row 6" in refusal(ONE_COMPANY["long"] + "\n2026-12-31,Revenue,9OO").detail
    assert refusal(ONE_COMPANY["long"] + "\n2025-12-31,Revenue,7").code == "ambiguous_rows"


def test_files_that_name_different_companies_are_refused_until_one_is_chosen_or_they_are_said_to_be_one():
    files = ("Alpha Ltd\n,2024,2025\nRevenue,800,900", "Balance Sheet of Beta Inc.\n,2024,2025\nDebtors,105,111")
    error = refusal(*files)
    assert error.code == "mixed_companies"
    assert [figure(fixed(error, *files, choice=at), "receivables")[-1] for at in range(3)] == [None, 111, 111]
    assert ratio(fixed(error, *files, choice=2), DSO) == [None, 43.8]
    titled = report("Alpha\n,2024,2025\nRevenue,800,900", "Trading\n,2024,2025\nDebtors,105,111")
    assert (titled["provisional"], warning_codes(titled)) == (True, ["mixed_companies"])
    same = report(files[0], files[1].replace("Beta Inc.", "ALPHA LIMITED"))
    assert (same["company"], same["warnings"]) == ("Alpha Ltd", [])


@pytest.mark.parametrize("amount", ["23100", "23101", "45657", "2010", "20251231", "1700000000"])
def test_a_period_may_be_only_in_the_title_and_an_amount_is_never_a_date(amount):
    income = "Income Statement 01/01/2025 to 12/31/2025\nGoods,880,\nServices,20,\nTOTAL REVENUE,,900"
    balance = (
        f"Balance Sheet As at 12/31/2025\nDishwashers,,{amount}\nAccounts Receivable,,108\nGenerated On: 06/03/2026"
    )
    result = report(income, balance, basis="ending")
    assert (ends(result), ratio(result, DSO)) == (["2025-12-31"], [43.8])


def test_amounts_under_a_name_for_periods_are_no_dates():
    assert refusal("Month to date,Revenue\n23100,5\n41007,6").code == "no_statements"


def test_assets_may_stand_beside_liabilities():
    result = report('"As of March 31, 2025"\nCash,40,,Accounts payable,97\nInventory,154,,Loans,97\nTotal assets,194')
    assert [figure(result, item) for item in ("inventory", "payables", "total_assets")] == [[154], [97], [194]]


@pytest.mark.parametrize(
    "rows",
    [
        "Account,Account Code,Total\nSales,4000,900\nDebtors,1100,111",
        "Account,Note,Amount\nSales,3,900\nDebtors,12,111",
        ",North,South,TOTAL\nSales,500,400,900\nDebtors,100,11,111",
    ],
)
def test_codes_and_classes_beside_a_titled_periods_amounts_are_passed_over(rows):
    result = report(f"For the year ended 31 December 2025\n{rows}")
    assert (figure(result, "revenue"), figure(result, "receivables")) == ([900], [111])


def test_a_field_for_the_companys_name_is_no_part_of_the_name():
    result = report("Acme Ltd\n,2024,2025\nSales,800,900", "COMPANY NAME,Acme Ltd\n,2024,2025\nDebtors,105,111")
    assert (result["company"], result["warnings"]) == ("Acme Ltd", [])


def test_nine_months_may_be_named_9m():
    result = report(",FY2024,9M 2025\nSales,,675\nDebtors,105,111")
    assert (result["frequency"], ratio(result, DSO)) == ("9 months", [None, 43.8])


def test_a_header_alone_is_refused():
    assert refusal("Year,Revenue,Inventory").code == "no_statements"


def test_two_columns_under_one_title_are_not_guessed_at():
    assert refusal("Year ended 31 December 2025\n,Shop,Online\nRevenue,900,800").code == "no_statements"


def test_a_fiscal_year_may_be_named_for_the_year_in_which_it_starts():
    balance = ',"January 28, 2024","February 2, 2025"\nDebtors,105,111'
    for years in ("Fiscal 2023,Fiscal 2024", "Fiscal 2024,Fiscal 2025"):
        assert ratio(report(f",{years}\nSales,800,900", balance), DSO) == [None, 43.8]


def test_half_years_are_known_by_their_names_or_assumed_from_their_dates():
    named = report("half,date,revenue,debtors\nH1,2024-09-30,1,105\nH2,2025-03-31,450,111")
    assert (named["frequency"], ratio(named, DSO), named["warnings"]) == ("semiannual", [None, 43.8], [])
    dated = report(",2024-03-31,2024-09-30,2025-03-31\nRevenue,400,420,450\nDebtors,99,105,111")
    assert (ratio(dated, DSO)[-1], warning_codes(dated)[0]) == (43.8, "frequency_assumed")


def test_a_quarterly_filing_is_reported_for_the_length_that_has_balances():
    dates = ["Jun. 30, 2025", "Jun. 30, 2024"]
    book = workbook(
        Cover=[["Cover Page", "6 Months Ended"], ["", dates[0]], ["Entity Registrant Name", "ACME CORP"]],
        Income=[
            ["Income - USD ($)", "3 Months Ended", "", "6 Months Ended"],
            ["", *dates * 2],
            ["Sales", 9, 8, 450, 17],
        ],
        Balance=[["Balance Sheets - USD ($)", dates[0], "Dec. 31, 2024"], ["Accounts receivable, net", 111, 105]],
        Note=[["Segments (Details) - USD ($)", dates[0]], ["Accounts receivable, net", 7]],
    )
    result = report(book)
    assert (result["company"], result["frequency"], ratio(result, DSO)[-1]) == ("ACME CORP", "semiannual", 43.8)
    sheet = result["inputs"]["files"][0]["sheets"][-1]
    assert sheet == "a.csv, sheet Balance"
    assert figure(report(book, file_options=[{"file": sheet, "scale": 10}]), "receivables")[-1] == 1110
    assert report(book, basis="ending")["frequency"] == "quarterly"


def test_a_statement_without_a_scale_takes_the_others_if_only_that_fits():
    income = "In millions\n,2024,2025\nRevenue,800,900"
    for balance in (",2024,2025\nDebtors,105,111", ",2024,2025\nDebtors,105000000,111000000"):
        result = report(income, balance)
        assert (ratio(result, DSO), warning_codes(result)) == ([None, 43.8], ["scale_assumed"])
    thousands = ",2024,2025\nDebtors,105000,111000"
    after = fixed(report(income, thousands), income, thousands, choice=1)
    assert (ratio(after, DSO), after["warnings"]) == ([None, 43.8], [])


@pytest.mark.parametrize(
    ("content", "vendor"),
    [
        ('{"symbol": "IBM", "annualReports": []}', "Alpha Vantage"),
        ('[{"date": "2025-12-31", "symbol": "A", "reportedCurrency": "USD"}]', "Financial Modeling Prep"),
        ('{"cik": 1, "tag": "Revenues", "units": {}}', "companyconcept"),
    ],
)
def test_json_that_is_not_read_is_named(content, vendor):
    assert vendor in refusal(content).detail
