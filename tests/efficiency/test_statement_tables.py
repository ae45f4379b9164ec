"""Statements as people have them. Inventory of 100 then 140 against costs of 600 is 365 × 120 ÷ 600 = 73 days."""

import pytest

from tests.support.calls import ROOT, warning_codes
from tests.support.files import workbook, zipped
from tests.support.statements import ends, figure, fixed, fixes_of, ratio, refusal, report
from workings.efficiency.readers.tables.labels import fit_of, known_names

DIO = "days_inventory_outstanding"
YEARS = ",2023-12-31,2024-12-31\n"
PLAIN = YEARS + "Revenue,800,900\nCost of sales,500,600\nInventory,100,140\n"

LAYOUTS = {
    "plain": PLAIN,
    "newest first, as yfinance": ",2024-12-31 00:00:00,2023-12-31 00:00:00\n"
    "CostOfRevenue,600.0,500.0\nInventory,140.0,100.0",
    "periods down": "Date,COGS,Inventory\n2024-12-31,600,140\n2023-12-31,500,100",
    "years down, under a title": "Example Ltd\nAs of December 31\n\nInventory,COGS,Year\n"
    "100,500,2023\n140,600,2024\n240,1100,Total",
    "a filing date beside the end": "fillingDate,date,period,cik,costOfRevenue,inventory\n"
    "2025-02-01,2024-12-31,FY,1,600,140\n2024-03-15,2023-12-31,FY,1,500,100",
    "titles and a date above": "Example Ltd\nPrinted,2025-03-04\n\nItem,2023,2024\nCOGS,500,600\nInventory,100,140",
    "a title in the corner": '"As of Dec 31, 2024",2024,2023\nCOGS,600,500\nInventory,140,100',
    "starts and ends down": "Printed,2025-03-04\nStart,End,COGS,Inventory\n"
    "2023-01-01,2023-12-31,500,100\n2024-01-01,2024-12-31,600,140",
    "a row of groups over the header": "Details,Values,\nDate,COGS,Inventory\n2023-12-31,500,100\n2024-12-31,600,140",
    "labels last": "2023-12-31,2024-12-31,Item\n500,600,COGS\n100,140,Inventory",
    "a column of notes": "Item,Note,2024,2023\nCost of sales,4,600,500\nInventories,12,140,100",
    "costs in brackets": YEARS + "Cost of sales,(500),(600)\nInventory,100,140",
    "semicolons and decimal commas": ";31.12.2023;31.12.2024\nCOGS;5.000,00;6.000,00\nInventory;1.000,00;1.400,00",
    "a lost corner cell": "FY2023\tFY2024\nCOGS\t500\t600\nInventory\t100\t140",
    "a TTM column": "Breakdown\tTTM\t12/31/2024\t12/31/2023\nCost of Revenue\t999\t600\t500\nInventory\t--\t140\t100",
    "two header rows": "Fiscal Year\tTTM\tFY 2024\tFY 2023\n"
    "Period Ending\tJun '25 Jun 30, 2025\tDec '24 Dec 31, 2024\tDec '23 Dec 31, 2023\n"
    "Cost of Revenue\t999\t600\t500\nInventory Growth\t1%\t40%\t-\nInventory\t1\t140\t100",
    "letters for scale": YEARS + "COGS,0.5B,0.6B\nInventory,100M,140M",
    "three places before a letter": YEARS + "COGS,0.5B,0.6B\nInventory,0.1B,0.14B\nRevenue,1.5B,1.825B",
    "a filing's dollar signs": ',"Year Ended December 31,",,,\n,2024,,2023,\n'
    'Cost of sales,$,600,$,500\nInventories,140,,100,',
    "a filing pasted as text": "\tYears ended\n\tSeptember 28,\tSeptember 30,\n\t2024\t2023\n"
    "Cost of sales\t$\t(600\t)\t$\t(500\t)\nInventories\t140\t100",
    "totals named by their section": YEARS + "Cost of sales:\nGoods,1,1\nTotal,500,600\n"
    "Inventories\nParts,1,1\nTotal,100,140\nCash,1,1\nTotal,101,141",
    "a scale for each column": "Item,2023 (in thousands),2024 (in millions)\nCOGS,500000,600\nInventory,100000,140",
    "a column of units": "Item,Unit,2023,2024\nCOGS,$m,500,600\nInventory,$000,100000,140000",
    "a column of currency signs": "Item,Currency,2023,2024\nCOGS,$,500,600\nInventory,$,100,140",
    "a row of units": "Year,COGS,Inventory\n,$m,$000\n2023,500,100000\n2024,600,140000",
    "Markdown": "| | 2023 | 2024 |\n|---|---|---|\n| **COGS** | 500 | 600 |\n| Inventory | 100 | 140 |",
    "stacked statements": "Income\n,2023,2024\nCOGS,500,600\n\nBalance sheet\n,2024,2023\nInventory,140,100",
    "amounts that look like years": ",2023,2024\nRent,2010,2011\n,2000,2001\nCOGS,500,600\nInventory,100,140",
    "day numbers of a spreadsheet": "Item,45291,45657\nCOGS,500,600\nInventory,100,140",
    "split years": ",2022/23,2023/24\n,£'000,£'000\nCost of sales,500,600\nStocks,100,140",
    "a budget beside the actuals": ",2023,2024,2024\n,Actual,Actual,Budget\nCOGS,500,600,700\nInventory,100,140,1",
    "changes in a cash flow statement": PLAIN + "Changes in operating assets and liabilities:\nInventory,-5,-40",
    "a long-term namesake": YEARS + "COGS,500,600\n"
    "Non-current assets\nInventories,7,8\nCurrent assets\nInventories,100,140",
}  # fmt: skip

QUICKBOOKS_INCOME = """\
,,,,Oct '21 - Sep 22,Oct '20 - Sep 21,$ Change
Ordinary Income/Expense
,Income
,,40000 · Sales,,700,400,300
,,Services,,300,,300
,Total Income,,,1000,400,600
,Cost of Goods Sold
,,Purchases,,500,,500
,,Freight,,100,,100
,Total COGS,,,600,,600
,Total Expense,,,150,50,100
"""
QUICKBOOKS_BALANCE = """\
,,,"Sep 30, 22","Sep 30, 21"
,Total Checking/Savings,,5,5
,Accounts Receivable
,,11000 · Accounts Receivable,150,50
,,Retainage,50,
,Total Accounts Receivable,,200,50
,,12100 · Inventory Asset,240,
,Total Accounts Payable,,90,30
"""


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_days(layout):
    assert ratio(report(LAYOUTS[layout]), DIO) == [None, 73]


def test_the_samples_are_read_as_hand_arithmetic_has_them():
    result = report(*((ROOT / "docs/samples" / name).read_bytes() for name in ("income.csv", "balance.csv")))
    assert result["periods"][-1]["ratios"] == {
        "asset_turnover": 1.23,  # 9000 / 7300
        "fixed_asset_turnover": 2.03,  # 9000 / 4425
        "inventory_turnover": 5,
        "receivables_turnover": 8.33,
        "payables_turnover": 7.06,
        "working_capital_turnover": 5.63,  # 9000 / 1600
        "days_inventory_outstanding": 73,
        "days_sales_outstanding": 43.8,
        "days_payables_outstanding": 51.7,
        "operating_cycle": 116.8,
        "cash_conversion_cycle": 65.1,
        "operating_ratio": 0.9133,
        "sga_to_revenue": 0.15,
        "cash_conversion_efficiency": None,
    }
    assert result["periods"][-1]["figures"]["cogs"] == {"value": 6_600_000, "source": "a.csv, row 5: Cost of sales"}
    assert result["warnings"] == []
    assert result["inputs"]["files"] == [{"name": "a.csv"}, {"name": "b.csv"}]


@pytest.mark.parametrize(
    ("heading", "end", "days"),
    [
        ("As of Dec 31, 2019 (PP)", "2019-12-31", 365),
        ("Jan - Mar 2025", "2025-03-31", 91.25),
        ("Oct - Sep 2025", "2025-09-30", 365),
        ("January 1-31, 2025", "2025-01-31", 30.42),
        ("Jan 1 - Jun 30, 2025", "2025-06-30", 182.5),
        ("01/01/2025 - 09/30/2025", "2025-09-30", 273.75),
        ("Three months ended March 29, 2025 (unaudited)", "2025-03-29", 91.25),
        ("52 weeks ended 1 February 2025", "2025-02-01", 365),
        ("Sep. 28, 2024 USD ($)", "2024-09-28", 365),
        ("Sep 22", "2022-09-30", 365),
        ("Dec-31", "2031-12-31", 365),
        ("Mar-24", "2024-03-31", 365),
        ("2024-09", "2024-09-30", 365),
        ("Q1 2025", None, 91.25),
        ("2025 Q1", None, 91.25),
        ("1Q25", None, 91.25),
        ("H1 FY25", None, 182.5),
        ("Fiscal 2025", None, 365),
        ("2025 £m", None, 365),
    ],
)
def test_a_heading_gives_its_end_and_length(heading, end, days):
    (period,) = report(f'Item,"{heading}"\nRevenue,100')["periods"]
    assert (period["end"], period["days"]) == (end, days)


@pytest.mark.parametrize("heading", ["2025E", "Budget 2025", "YTD 2025", "Jan 1 - Apr 20, 2025", "2025-02-30", ""])
def test_what_is_not_a_whole_actual_period_is_left_out_with_a_warning(heading):
    result = report(f',2023,2024,"{heading}"\nRevenue,1,2,3')
    assert figure(result, "revenue") == [1, 2]
    assert warning_codes(result) == ["period_left_out"]


@pytest.mark.parametrize(
    ("title", "scale"),
    [
        ("(In millions, except number of shares, which are reflected in thousands)", 10**6),
        ("USD ($) shares in Thousands, $ in Millions", 10**6),
        ("All numbers in thousands", 1000),
        ("Millions of US dollars", 10**6),
        ("($000s)", 1000),
        ("Annual Data | Millions of US $ except per share data", 10**6),
        ("€m", 10**6),
        ("TEUR", 1000),
        ("Rs. in crores", 10**7),
        ("B & M Holdings", 1),
        ("Thousand Oaks Bakery", 1),
        ("Shares in thousands", 1),
    ],
)
def test_a_title_sets_the_scale(title, scale):
    assert figure(report(f'"{title}"\n{PLAIN}'), "revenue") == [800 * scale, 900 * scale]


def test_files_in_different_scales_are_brought_to_one():
    result = report(f"In thousands\n{YEARS}COGS,500000,600000", f"{YEARS}Inventory,100,140\n$ in millions")
    assert ratio(result, DIO) == [None, 73]


def test_a_scale_stated_in_only_one_file_is_warned_of():
    result = report(f"In millions\n{YEARS}COGS,500,600", f"{YEARS}Inventory,100,140")
    assert "scale_assumed" in warning_codes(result)


def test_a_scale_stated_for_only_one_line_is_warned_of():
    assert "scale_assumed" in warning_codes(report(f"{YEARS}COGS ($m),500,600\nInventory,100,140"))


def test_a_sheet_may_be_named_for_its_scale():
    book = workbook(**{"Income (in thousands)": [["", 2023, 2024], ["COGS", 500, 600]]})
    assert figure(report(book), "cogs") == [500_000, 600_000]


@pytest.mark.parametrize("lines", ["COGS,500000,600000\nInventory,100,140", "COGS,500,600\nInventory,100000,140000"])
def test_scales_that_differ_and_are_not_stated_are_warned_of(lines):
    assert warning_codes(report(YEARS + lines)) == ["implausible_ratio"]


def test_a_title_that_speaks_of_trailing_figures_is_warned_of():
    quarters = ",2024-03-31,2024-06-30,{}\nCOGS,150,160,170"
    assert warning_codes(report("Trailing twelve\n" + quarters.format("2024-09-30"))) == ["running_totals"]
    assert warning_codes(report(quarters.format("TTM"))) == []


def test_years_taken_as_quarters_are_warned_of():
    assert sorted(warning_codes(report(PLAIN, frequency="quarterly"))) == ["frequency_differs", "no_opening_balance"]


def test_a_row_that_may_be_a_missing_item_is_taken_provisionally():
    text = PLAIN + "Customer receivables due,1,2"
    result = report(text)
    assert (figure(result, "receivables"), warning_codes(result)) == ([1, 2], ["row_not_matched"])
    assert result["provisional"]
    assert [figure(fixed(result, text, choice=choice), "receivables") for choice in (0, 1)] == [[1, 2], [None, None]]


def test_of_several_rows_that_may_be_a_missing_item_none_is_taken():
    text = PLAIN + "Customer receivables due,1,2\nRent,5,5\nAgency receivables due,3,4"
    result = report(text)
    assert (figure(result, "receivables"), result["provisional"]) == ([None, None], True)
    assert figure(fixed(result, text, choice=1), "receivables") == [4, 6]


def test_two_currencies_are_refused():
    assert refusal(f"{YEARS}COGS,$500,$600", f"{YEARS}Inventory,€100,€140").code == "mixed_currencies"


def test_quickbooks_gives_its_totals_and_means_zero_by_a_blank():
    result = report(QUICKBOOKS_INCOME, QUICKBOOKS_BALANCE)
    assert ends(result) == ["2021-09-30", "2022-09-30"]
    assert figure(result, "inventory") == [0, 240]
    latest = result["periods"][1]["ratios"]
    assert (latest[DIO], latest["days_sales_outstanding"], latest["days_payables_outstanding"]) == (73, 45.6, 36.5)
    assert latest["operating_ratio"] == 0.75


def test_a_report_of_one_period_takes_it_from_the_title():
    income = (
        "Profit and Loss\nJanuary - March 2025\n\n,Total\nTotal Income,900\nTotal Cost of Goods Sold,365\nCash Basis"
    )
    result = report(income, '"As of March 31, 2025"\n,Total\nInventory Asset,40', basis="ending")
    assert ratio(result, DIO) == [10]
    assert warning_codes(result) == ["cash_basis"]


@pytest.mark.parametrize("cell", ["", "-", "—", "N/A", "NaN"])
def test_elsewhere_a_blank_or_dash_is_unknown(cell):
    result = report(f"{YEARS}COGS,500,600\nInventory,{cell},140", basis="average")
    assert figure(result, "inventory") == [None, 140]
    assert DIO in result["periods"][1]["missing"]


@pytest.mark.parametrize(
    ("item", "worse", "better"),
    [
        ("receivables", "Total receivables", "Accounts receivable"),
        ("receivables", "Accounts receivable", '"Accounts receivable, net of allowance of $3 and $2"'),
        ("receivables", "Accounts receivable", "Trade receivables (note 7)"),
        ("payables", "Payables", "AccountsPayable"),
        ("net_fixed_assets", '"Property, plant and equipment"', "Net PP&E"),
        ("revenue", "Net sales", "Total revenues"),
        ("revenue", "Sales", "Net sales"),
        ("total_assets", "Net assets", "TOTAL ASSETS"),
        ("revenue", "Revenue %", "Turnover"),
        ("sga", "Total G&A expenses", "SG&A expenses"),
    ],
)
def test_the_better_label_wins_wherever_it_stands(item, worse, better):
    lines = [f"{worse},1,1", f"{better},2,2"]
    for order in (lines, lines[::-1]):
        assert figure(report(YEARS + "\n".join(order)), item) == [2, 2]


def test_no_name_in_the_vocabulary_hides_another():
    found = {name: (fit[:2], fit_of(name.replace("*", "Example").upper())) for name, fit in known_names()}
    assert len(found) > 150
    assert [name for name, (wanted, fit) in found.items() if not fit or fit[:2] != wanted] == []


def test_rows_that_fit_equally_and_differ_are_refused_until_one_is_named():
    twice = PLAIN + "Inventories,7,8"
    ((field, message),) = refusal(twice).faults
    assert field == "rows.inventory"
    assert "row 4" in message
    assert "row 5" in message
    for name in ("inventories", "row 5", "a.csv, row 5"):
        assert figure(report(twice, rows={"inventory": name}), "inventory") == [7, 8]


def test_rows_that_fit_equally_and_agree_are_one():
    assert ratio(report(PLAIN, PLAIN), DIO) == [None, 73]


def test_rows_names_labels_that_no_synonym_covers():
    dutch = f"{YEARS}Inkoopwaarde,500,600\nVoorraden,100,140"
    assert ratio(report(dutch, rows={"cogs": "Inkoopwaarde", "inventory": "voorraden"}), DIO) == [None, 73]
    down = "Jaar,Inkoopwaarde,Voorraden\n2023,500,100\n2024,600,140"
    assert ratio(report(down, rows={"cogs": "Inkoopwaarde", "inventory": "Voorraden"}), DIO) == [None, 73]
    assert fixes_of(refusal(dutch, rows={"inventory": "Vooraden"}))[0]["set"] == {"rows": {"inventory": "Voorraden"}}


def test_a_cash_flow_statement_gives_no_balances():
    cash = YEARS + "netIncome,1,1\ninventory,-5,-40\nnetCashProvidedByOperatingActivities,80,-90\nPurchases,3,3"
    result = report(PLAIN, cash)
    assert figure(result, "inventory") == [100, 140]
    assert figure(result, "purchases") == [None, None]
    assert ratio(result, "cash_conversion_efficiency") == [0.1, -0.1]


def test_costs_inside_operating_expenses_are_not_counted_twice():
    for expenses in ("Total operating expenses,600,720", "Total operating expenses,100,120", ""):
        assert ratio(report(f"{PLAIN}{expenses}\nOperating income,200,180"), "operating_ratio") == [0.75, 0.8]


def test_fixed_assets_before_depreciation_are_warned_of():
    result = report(YEARS + "Property and equipment,9,9\nLess accumulated depreciation,-1,-2")
    assert warning_codes(result) == ["gross_fixed_assets"]


def test_a_quarter_is_kept_apart_from_the_year_to_date():
    filing = ",3 Months Ended,,6 Months Ended,\n" + ',"Jun. 30, 2025","Jun. 30, 2024"' * 2 + "\nRevenue,10,8,19,15"
    assert figure(report(filing), "revenue") == [8, 10]
    assert figure(report(filing, frequency="semiannual"), "revenue") == [15, 19]
    assert refusal(filing, frequency="annual").faults[0].field == "frequency"
    offered = [fix["set"]["frequency"] for fix in fixes_of(refusal(filing, frequency="monthly"))]
    assert offered == ["semiannual", "quarterly"]


def test_a_fourth_quarter_is_the_year_less_the_quarters_before_it():
    quarters = "Three months ended\n,2025-03-31,2025-06-30,2025-09-30\nRevenue,10,20,30"
    result = report(quarters, "Year ended\n,2025-12-31\nRevenue,100", frequency="quarterly")
    assert figure(result, "revenue") == [10, 20, 30, 40]


def test_yearly_flows_open_with_the_balance_of_a_year_before():
    quarters = ",2023-12-31,2024-03-31,2024-06-30,2024-09-30,2024-12-31\nInventory,100,1,1,1,140"
    assert ratio(report(f"{YEARS}COGS,500,600", quarters), DIO)[-1] == 73


def test_a_year_and_its_quarter_may_stand_in_two_columns():
    result = report("Year,Quarter,COGS,Inventory\n2024,Q4,1,100\n2025,Q1,150,140")
    assert ratio(result, DIO) == [None, 73]
    assert ratio(report("Year,Quarter,COGS,Inventory\n2024,4,1,100\n2025,1,150,140"), DIO) == [None, 73]


def test_months_dated_by_their_first_day_end_on_their_last():
    result = report(",2025-01-01,2025-02-01,Total\nCOGS,1,280,281\nInventory,100,140", day_count="actual")
    assert ends(result) == ["2025-01-31", "2025-02-28"]
    assert ratio(result, DIO) == [None, 12]


def test_named_years_find_their_dated_balances():
    result = report(",FY2023,FY2024\nCOGS,500,600", ",2023-09-30,2024-09-28\nInventory,100,140")
    assert ratio(result, DIO) == [None, 73]
    assert warning_codes(result) == ["matched_by_year"]


def test_dates_that_read_two_ways_need_date_order():
    text = ",03/01/2024,03/01/2025\nRevenue,1,2"
    assert "row 1" in refusal(text).detail
    assert {fix["set"]["file_options"][0]["date_order"] for fix in fixes_of(refusal(text))} == {"dmy", "mdy"}
    assert ends(report(text, date_order="dmy")) == ["2024-01-03", "2025-01-03"]


def test_a_point_read_as_grouping_is_warned_of():
    text = YEARS + "Revenue,1.250,2.500"
    assert warning_codes(report(text)) == ["decimal_mark_assumed"]
    assert figure(report(text, decimal_mark="."), "revenue") == [1.25, 2.5]


def test_sheets_and_archives_are_read_like_files():
    header = ["", 2023, 2024]
    book = workbook(Cover=[["Hello"]], Income=[header, ["COGS", 500, 600]], Balance=[header, ["Inventory", 100, 140]])
    for content in (book, zipped({"book.xlsx": book})):
        result = report(content)
        assert ratio(result, DIO) == [None, 73]
        assert result["periods"][1]["figures"]["inventory"]["source"].endswith("sheet Balance, row 2: Inventory")
        assert warning_codes(result) == ["file_left_out"]


def test_a_formula_with_no_stored_value_is_an_error_and_not_zero():
    detail = refusal(workbook(Income=[["", 2023, 2024], ["Sales", 1, 2], ["Total revenue", "=B2", "=C2"]])).detail
    assert "row 3" in detail


@pytest.mark.parametrize(
    ("text", "code", "cited"),
    [
        (YEARS + "Revenue,800,9OO", "unreadable_file", ["a.csv, row 2", "9OO"]),
        (YEARS + "Revenue,1,200,1,300", "unreadable_file", ["row 2"]),
        ("Date,Revenue\n2023-12-31,1\n2024-12-31,1,300", "unreadable_file", ["row 3"]),
        ("Date,Revenue\n2023-12-31,1\n2024-12-31,#REF!", "unreadable_file", ["row 3", "#REF!"]),
        (",2024,2024\nRevenue,1,2", "ambiguous_rows", ["2024", "row 2"]),
        (YEARS + "Apples,1,2\nPears,3,4", "no_statements", ["Apples", "Pears"]),
        ("Item,This year,Last year\nRevenue,1,2", "no_statements", ["This year"]),
    ],
)
def test_a_fault_cites_its_place_or_what_was_seen(text, code, cited):
    error = refusal(text)
    assert (error.code, [each for each in cited if each not in error.detail]) == (code, [])


def test_an_unreadable_cell_in_an_unused_row_does_no_harm():
    assert ratio(report(PLAIN + "Margin,#DIV/0!,12%"), DIO) == [None, 73]


def test_too_many_periods_are_over_a_stated_limit():
    months = "\n".join(f"{1950 + index // 12}-{index % 12 + 1:02},1" for index in range(401))
    assert refusal(f"Month,Revenue\n{months}").code == "too_large"
