"""Rows chosen by the statement's own arithmetic. Each fixture's right rows give the figures of `RIGHT`."""

import pytest

from tests.support.calls import warning_codes
from tests.support.statements import checks, figure, fixed, fixes_of, ratio, refusal, report

YEARS = ",2024-12-31,2025-12-31\n"
RIGHT = {"revenue": [800, 900], "cogs": [600, 660], "inventory": [110, 154], "receivables": [105, 111]}
RIGHT |= {"payables": [90, 97], "net_fixed_assets": [400, 430], "current_assets": [255, 295]}
SALES, COSTS, PROFIT = "Revenue,800,900\n", "Cost of sales,600,660\n", "Gross profit,200,240\n"

PROVEN = {
    "two costs and no total": ("cogs", f"{SALES}Cost of products,400,450\nCost of services,200,210\n{PROFIT}"),
    "costs under any name": ("cogs", f"{SALES}Materials,370,430\nLabour,230,230\n{PROFIT}"),
    "a cost beside the cost of sales": ("cogs", f"{SALES}Cost of sales,550,600\nAmortization,50,60\n{PROFIT}"),
    "negative costs and an unlabelled profit": ("cogs", f"{SALES}Cost of products,(400),(450)\n"
        "Cost of services,(200),(210)\nTotal costs and expenses,(600),(660)\n,200,240"),
    "a trading account": ("cogs", f"{SALES}Cost of sales\nOpening stock,90,110\nPurchases,620,704\n"
        "Less: closing stock,110,154\n,600,660"),
    "stock and purchases alone": ("cogs", "Opening stock,90,110\nPurchases,620,704\nClosing stock,110,154"),
    "closing stock shown as a deduction": ("inventory", "Purchases,620,704\nClosing stock,(110),(154)"),
    "a part above its total": ("revenue", "Sales,500,600\nService revenue,300,300\nTotal income,800,900"),
    "an unlabelled total": ("revenue", "Revenue:\nSales,500,600\nServices,300,300\n,800,900"),
    "an unlabelled total with no heading": ("revenue", "Sales,500,600\nFees,300,300\n,800,900"),
    "returns": ("revenue", "Total revenue,850,1000\nLess: returns,50,100\nNet revenue,800,900"),
    "returns with no net row": ("revenue", "Sales,850,1000\nLess: returns,50,100"),
    "other income is no sale": ("revenue", "Sales,800,900\nOther income,7,9\nTotal income,807,909"),
    "gross profit overrules a wider label": ("revenue",
        f"Net sales,800,900\nCard revenue,30,35\nTotal revenues,830,935\n{COSTS}{PROFIT}"),
    "gross profit settles a tie": ("revenue", f"Revenue,70,80\n{SALES}{COSTS}{PROFIT}"),
    "sales less costs is no total of sales": ("revenue", "Revenue:\nSales,800,900\nCost of sales,-600,-660\n,200,240"),
    "gross and net in brackets": ("revenue", "Revenue from operations [Gross],850,1000\nLess: excise,50,100\n"
        "Revenue from operations [Net],800,900\nOther income,7,9\nTotal revenue,807,909"),
    "an allowance": ("receivables",
        "Accounts receivable,120,132\nAllowance for doubtful accounts,-15,-21\nNet receivables,105,111"),
    "an allowance within a wider total": ("receivables", "Cash,40,30\nAccounts receivable,120,132\n"
        "Allowance for credit losses,-15,-21\nTotal current assets,145,141"),
    "an allowance beneath the net row": ("receivables", "AccountsReceivable,105,111\n"
        "AllowanceForDoubtfulAccountsReceivable,-15,-21\nGrossAccountsReceivable,120,132"),
    "a long-term namesake": ("receivables",
        "Cash,40,30\nTrade receivables,105,111\nTotal current assets,145,141\nTrade receivables,7,8"),
    "stock in accounts that a total counts": ("inventory", "Cash,40,30\nInventory Asset,3,4\n"
        "Inventory - Finished Goods,70,100\nInventory - Raw Materials,37,50\nTotal current assets,150,184"),
    "a total above its parts": ("inventory", "Inventory,110,154\nInventories Adjustments Allowances,-5,-6\n"
        "Finished Goods,70,100\nRaw Materials,45,60\nTotal assets,900,990"),
    "a row of zeros": ("receivables", "Accounts receivable,0,0\nNet receivables,105,111"),
    "depreciation and an unlabelled net": ("net_fixed_assets",
        "Plant and equipment,500,560\nLess accumulated depreciation,100,130\n,400,430"),
    "a section's unlabelled total": ("current_assets",
        "Current assets\nStocks,110,154\nDebtors,105,111\nCash,40,30\n,255,295"),
    "stock is not the total that it is in": ("inventory", "Stocks,110,154\nDebtors,105,111\n,215,265"),
    "costs of whatever was sold": ("cogs", f"{SALES}Cost of equipment sold,400,450\nCost of services sold,200,210"),
    "a trial balance": ("revenue", f"4000 Sales,-800,-900\n{COSTS}"),
    "an empty row is no cash flow heading": ("receivables", f"{SALES}Change in Inventory,,\nDebtors,105,111"),
    "percentages under the same labels": ("cogs", f"{COSTS}Cost of sales,75%,73%"),
    "days under the same labels": ("inventory", "Inventory,110,154\nWorking capital days\nInventory,61,73"),
    "a ratio is no amount": ("cogs", f"{COSTS}COGS / Revenue,0.75,0.73\nCOGS (% of sales),75,73"),
}  # fmt: skip
# The checks that each statement has the totals for.
CHECKED = dict.fromkeys([
    "two costs and no total", "costs under any name", "a cost beside the cost of sales", "gross profit settles a tie",
    "sales less costs is no total of sales", "gross profit overrules a wider label",
], "gross_profit") | dict.fromkeys([
    "a trading account", "a part above its total", "an unlabelled total", "an unlabelled total with no heading",
    "returns", "gross and net in brackets", "an allowance", "an allowance within a wider total", "a long-term namesake",
    "stock in accounts that a total counts", "a total above its parts", "depreciation and an unlabelled net",
    "a section's unlabelled total",
], "subtotal") | {"negative costs and an unlabelled profit": "gross_profit subtotal"}  # fmt: skip


@pytest.mark.parametrize("case", PROVEN)
def test_what_the_arithmetic_proves_is_used_without_asking(case):
    item, rows = PROVEN[case]
    result = report(YEARS + rows)
    assert figure(result, item) == RIGHT[item]
    assert result["provisional"] is False
    assert set(checks(result)) == {(name, True) for name in CHECKED.get(case, "").split()}


HINTED = {
    "stock in several accounts": ("inventory", [3, 4],
        "Inventory Asset,3,4\nInventory - Finished Goods,70,100\nInventory - Raw Materials,37,50"),
    "sales beside other sales": ("revenue", [500, 600], "Sales,500,600\nService revenue,300,300"),
    "an allowance that nothing adds": ("receivables", [120, 132],
        "Accounts receivable,120,132\nAllowance for doubtful accounts,-15,-21"),
    "depreciation": ("net_fixed_assets", [500, 560], "Plant and equipment,500,560\nAccumulated depreciation,100,130"),
    "a misspelt label": ("receivables", [None, None], f"{SALES}customer_recievables,105,111"),
    "a section with no total": ("revenue", [None, None], f"Revenue:\nRooms,500,600\nFood,300,300\n{COSTS}"),
    "a cost beside a part": ("cogs", [400, 450], f"{SALES}Cost of products,400,450\nCost of hosting,200,210"),
    "a heading whose rows run on": ("inventory", [None, None],
        "Inventories\nCrude oil,70,100\nSpares,40,54\nOther current assets,5,6\nTotal assets,900,990"),
    "costs by their nature": ("cogs", [None, None], f"{SALES}Cost of materials consumed,500,540\n"
        "Purchases of stock-in-trade,120,164\nChanges in inventories of finished goods,-20,-44"),
}  # fmt: skip


@pytest.mark.parametrize("case", HINTED)
def test_what_only_labels_show_is_taken_and_can_be_reversed(case):
    item, reversed_to, rows = HINTED[case]
    result = report(YEARS + rows)
    assert figure(result, item) == RIGHT[item]
    (warning,) = result["warnings"]
    assert warning["kind"] == ("open" if case == "a misspelt label" else "assumed")
    after = fixed(result, YEARS + rows, choice=-1)
    assert (figure(after, item), after["warnings"]) == (reversed_to, [])


def test_parts_with_no_total_are_added_and_said_to_be_unconfirmed():
    result = report(f"{YEARS}Raw materials,37,50\nFinished goods,73,104\nTotal assets,900,990")
    assert figure(result, "inventory") == RIGHT["inventory"]
    assert (
        result["periods"][0]["figures"]["inventory"]["source"] == "a.csv, row 2: Raw materials + row 3: Finished goods"
    )
    assert warning_codes(result) == ["parts_added"]


def test_a_wider_row_is_named_and_not_taken():
    text = f"{YEARS}Accounts receivable,105,111\nOther receivables,20,30\nNet receivables,125,141"
    result = report(text)
    assert figure(result, "receivables") == [105, 111]
    assert "'Net receivables' (row 4)" in result["warnings"][0]["message"]
    after = fixed(result, text, code="rival_row")
    assert (figure(after, "receivables"), after["warnings"]) == ([125, 141], [])


def test_a_tie_has_a_fix_for_each_row_and_for_their_sum():
    text = f"{YEARS}Inventory,100,140\nInventory,10,14"
    found = [figure(fixed(refusal(text), text, choice=choice), "inventory") for choice in range(3)]
    assert found == [[100, 140], [10, 14], [110, 154]]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (SALES + COSTS + PROFIT, [("gross_profit", True)]),
        (SALES + COSTS + "Gross profit,201,239", [("gross_profit", True)]),
        (SALES + COSTS + "Gross profit,200,243", [("gross_profit", False)]),
        (SALES + COSTS + "Gross profit,300,340", [("gross_profit", False)]),
        ("Revenue,8.00,9.00\nCOGS,6.01,6.60\nGross profit,2.00,2.45", [("gross_profit", False)]),
        ("Revenue,8000000,9001000\nCOGS,6000000,6600000\nGross profit,2001000,2400000", [("gross_profit", True)]),
        (SALES + COSTS + "Gross margin,0.25,0.27", []),
        ("Goods,500,600\nFees,300,300\nTotal revenue,800,900", [("subtotal", True)]),
        ("Goods,500,600\nFees,300,300\nTotal revenue,800,950", [("subtotal", False)]),
        ("Current assets:\nCash,40,30\nStock,110,154\nTotal current assets,190,200", [("subtotal", False)]),
        ("Inventory,110,154\nTotal assets,900,990", []),
        ("Assets\nCash,40,30\nOf it on hand,15,10\nOf it in banks,25,20\nStock,110,154\nTotal assets,150,184",
         [("subtotal", True)]),
    ],
)  # fmt: skip
def test_checks_hold_to_the_statements_rounding(rows, expected):
    result = report(YEARS + rows)
    assert checks(result) == expected
    assert warning_codes(result).count("check_failed") == sum(not passed for _, passed in expected)
    assert any("a.csv" in note for note in result["notes"]) == (not expected)


def test_a_failed_check_names_its_row_and_leaves_the_figures_as_stated():
    text = YEARS + SALES + COSTS + "Gross profit,200,290"
    result = report(text)
    assert figure(result, "cogs") == [600, 660]
    assert result["provisional"]
    assert "(row 4)" in result["checks"][0]["message"]
    for choice, cogs in enumerate([[600, 610], [600, 660]]):
        after = fixed(result, text, choice=choice)
        assert (figure(after, "cogs"), checks(after), after["provisional"]) == (cogs, [("gross_profit", False)], False)


def test_a_failed_subtotal_has_a_fix_for_each_side_and_neither_hides_it():
    text = YEARS + "Goods,500,600\nFees,300,300\nTotal revenue,800,990"
    result = report(text)
    assert result["provisional"]
    for choice, revenue in enumerate([[800, 900], [800, 990]]):
        after = fixed(result, text, choice=choice)
        assert (figure(after, "revenue"), checks(after), after["provisional"]) == (
            revenue,
            [("subtotal", False)],
            False,
        )


def test_a_check_that_fails_by_under_two_percent_is_only_a_caveat():
    result = report(YEARS + "Goods,500,600\nFees,300,300\nTotal revenue,800,910")
    assert (checks(result), result["provisional"]) == ([("subtotal", False)], False)


def test_checks_and_warnings_concern_only_the_periods_shown():
    text = ",2023,2024,2025\nRevenue,700,800,900\nCOGS,500,600,660\nGross profit,250,200,240"
    assert checks(report(text)) == [("gross_profit", False)]
    latest = report(text, last_periods=2)
    assert (checks(latest), latest["warnings"]) == ([("gross_profit", True)], [])


def test_the_caller_may_add_rows_or_take_none():
    text = f"{YEARS}{SALES}Materials,(400),(450)\nLabour,(200),(210)\nPurchases,1,2"
    result = report(text, rows={"cogs": ["Materials", "row 4"], "purchases": "none"})
    assert (figure(result, "cogs"), figure(result, "purchases")) == ([600, 660], [None, None])
    error = refusal(text, rows={"cogs": ["Materials", "Labor"]})
    assert fixes_of(error)[0]["set"] == {"rows": {"cogs": ["Materials", "Labour"]}}


def test_a_row_chosen_by_its_number_is_checked_against_its_label():
    text = f"{YEARS}Inventory,110,154\nAccounts receivable,105,111"
    assert report(text, rows={"receivables": "row 3"})["warnings"] == []
    assert warning_codes(report(text, rows={"receivables": "row 2"})) == ["row_label_differs"]
    moved = refusal(text, rows={"receivables": "row 2: Accounts receivable"})
    assert figure(fixed(moved, text), "receivables") == [105, 111]


def test_choosing_a_row_of_one_file_leaves_the_others_alone():
    first, second = ",2024\nRevenue,800\nDebtors,105", ",2025\nRevenue,900\nDebtors,111\nDebtors,6"
    for options in ({"rows": {"receivables": "b.csv, row 3"}}, fixes_of(refusal(first, second))[0]["set"]):
        assert ratio(report(first, second, **options), "days_sales_outstanding") == [None, 43.8]


def test_two_files_that_differ_are_warned_of_and_the_later_one_is_used():
    old, new = ",2023,2024\nRevenue,700,820", ",2024,2025\nRevenue,800,900"
    result = report(old, new)
    assert (figure(result, "revenue"), warning_codes(result)) == ([700, 800, 900], ["conflicting_figures"])
    after = fixed(result, old, new, choice=1)
    assert (figure(after, "revenue"), after["warnings"]) == ([700, 820, 900], [])
    assert report(old, new, last_periods=1)["warnings"] == []


def test_files_that_differ_only_in_their_rounding_do_not_conflict():
    assert (
        report("In thousands\n,2025\nRevenue,9001", "$ in thousands\n,2025\nRevenue,9001.234", frequency="annual")[
            "warnings"
        ]
        == []
    )


def test_a_line_that_changes_between_files_is_warned_of():
    result = report(",2024\nTrade receivables,105", ",2025\nTrade and other receivables,150")
    assert warning_codes(result) == ["wider_line", "mixed_lines"]


@pytest.mark.parametrize(
    ("label", "item"),
    [
        ("Trade accounts receivable, less allowances of $506 and $502, respectively", "receivables"),
        ("Accounts receivable trade, less allowances $167 (2023, $166)", "receivables"),
        ("Accounts payable, accrued expenses and other liabilities", "payables"),
        (
            "Property, plant, and equipment, net of depreciation of $95 ($93 as of December 31, 2022)",
            "net_fixed_assets",
        ),
        ("I. Revenue from Operations", "revenue"),
        ("(a) Inventories (Notes 1 and 3)", "inventory"),
        ("Sales/Revenue", "revenue"),
        ("Property, plant and equipment, at cost", "net_fixed_assets"),
        ("By Sales", "revenue"),
        ("Inventories, including deferred inventory costs (Note 5)", "inventory"),
        ("Ending AR", "receivables"),
        ("Debtors: amounts falling due within one year", "receivables"),
        ("us-gaap:AccountsPayableCurrent", "payables"),
    ],
)
def test_a_labels_tail_and_numbering_do_not_matter(label, item):
    assert figure(report(f'{YEARS}"{label}",1,2'), item) == [1, 2]


def test_a_row_that_operating_cash_flow_adds_up_is_no_balance():
    rows = f"{SALES}Net income,50,60\nAccounts payable,4,6\nCash from operations,54,66"
    assert figure(report(YEARS + rows), "payables") == [None, None]


def test_a_row_that_only_repeats_another_is_not_its_total():
    assert figure(report(f"{YEARS}Revenue,,900\nDebtors,105,111\nDebtors,105,"), "receivables") == [105, 111]


def test_a_trial_balances_profit_is_not_taken_since_its_sign_is_unknown():
    assert figure(report(f"{YEARS}Sales,-800,-900\n{COSTS}Net income,-50,-60"), "net_income") == [None, None]
    assert figure(report(f"{YEARS}Sales,-800,900\n{COSTS}"), "revenue") == [-800, 900]


def test_two_sides_that_each_end_in_a_bare_total_give_total_assets():
    sides = "Reserves,300,350\nLoans,205,191\nTotal,505,541\nNet Block,400,430\nOther Assets,105,111\nTotal,505,541"
    assert figure(report(YEARS + sides), "total_assets") == [505, 541]


def test_a_total_that_is_another_item_is_no_rival():
    rows = "Accounts Payable,90,97\nVAT,5,6\nTotal Creditors: amounts falling due within one year,95,103"
    assert report(YEARS + rows)["warnings"] == []


@pytest.mark.parametrize(("label", "codes"), [("Payables", []), ("Payables and accrued expenses", ["wider_line"])])
def test_payables_that_include_accruals_are_warned_of(label, codes):
    assert warning_codes(report(f"{YEARS}{label},90,97")) == codes


def test_net_income_and_equity_are_the_parents_and_never_cause_a_refusal():
    income = f"{YEARS}{SALES}Net income,50,60\nNet income attributable to noncontrolling interests,5,6\n"
    balance = f"{YEARS}Inventory,10,20\nNet income,3,4\nTotal Acme shareholders' equity,300,350\nTotal equity,320,380"
    result = report(income + "Net income attributable to Acme,45,54", balance)
    assert (figure(result, "net_income"), figure(result, "equity")) == ([45, 54], [300, 350])
    assert figure(report(f"{YEARS}{SALES}Net income,1,2\nNet income,3,4\nEquity,#REF!,x"), "revenue") == [800, 900]


def test_total_debt_is_not_added_to_the_parts_that_a_vendor_lists_elsewhere():
    result = report(
        ",2024-12-31,2025-12-31\nTotalDebt,95,130\nTotalAssets,900,990\nLongTermDebt,60,100\nInventory,77,88\n"
        "CurrentDebt,30,25"
    )
    assert figure(result, "debt") == [95, 130]
