"""Accounting packages' exports. Sales of 3,650 and costs of 1,825 make 400, 300 and 150 into 40, 60 and 30 days."""

import pytest

from tests.support.calls import warning_codes
from tests.support.statements import checks, ends, figure, fixed, ratio, report, uploads
from workings.core.remarks import Remarks
from workings.efficiency.inputs import StatementSources
from workings.efficiency.readers.uploads import StatementUploads
from workings.files.tables import read_grids

YEARS = ",2024-12-31,2025-12-31\n"
INCOME = f"{YEARS}Revenue,3000,3650\nCost of sales,1500,1825\n"
CYCLE = {"revenue": 3650, "cogs": 1825, "receivables": 400, "inventory": 300, "payables": 150}


def latest(result, *items):
    return {item: figure(result, item)[-1] for item in items}


@pytest.mark.parametrize(
    "rows",
    [
        "Operating expenses\nCost of goods sold,700\nRent,100\nTotal operating expenses,800",
        "Cost of sales,(700)\nRent,(100)\nTotal operating expenses,(800)",
        "Expenses\nRent,100\nCOGS\nFood,500\nDrink,200\nTotal COGS,700\nTotal Expenses,800",
        "Cost of sales,700\nOperating expenses,800\nNet income,200",
        "Cost of sales,700\nGross profit,300\nRent,60\nPower,40\nTotal expenses,100",
        "Costs and expenses\nCost of sales,700\nSelling,100\nTotal costs and expenses,800",
    ],
)
def test_the_cost_of_goods_is_counted_once_wherever_it_stands(rows):
    result = report(f"Item,2025-12-31\nRevenue,1000\n{rows}")
    assert (ratio(result, "operating_ratio"), result["provisional"]) == ([0.8], False)


def test_total_expenses_that_hold_interest_are_not_operating_expenses():
    result = report("Item,2025\nRevenue,1000\nCost of sales,700\nRent,100\nInterest expense,50\nTotal expenses,850")
    assert figure(result, "operating_expenses") == [None]


XERO = """\
Assets
Bank
Trading Account,250,420
Reserve,50,80
Total Bank,300,500
Current Assets
Accounts Receivable,400,400
Prepayments,20,35
Total Current Assets,420,435
Fixed Assets
Equipment,130,170
Total Fixed Assets,130,170
Total Assets,850,1105
Liabilities
Current Liabilities
Accounts Payable,150,150
GST,40,61
Total Current Liabilities,190,211
Non-current Liabilities
Bank Loan,200,160
Total Non-current Liabilities,200,160
Total Liabilities,390,371
Net Assets,460,734
Equity
Owner's Equity,100,100
Retained Earnings,360,634
Total Equity,460,734
"""


def test_a_bank_beside_the_current_assets_is_one_of_them():
    result = report(INCOME, YEARS + XERO)
    wanted = {"current_assets": 935, "cash": 500, "debt": 160, "equity": 734, "liabilities_and_equity": 1105}
    assert (latest(result, *wanted), result["provisional"]) == (wanted, False)


def test_the_rows_that_are_in_no_item_are_named_for_the_bridge():
    found = StatementUploads(StatementSources(files=uploads(INCOME, YEARS + XERO)), Remarks())
    figures = found.statements_of(found.parts, Remarks()).periods[-1].figures
    assert (figures["total_assets"].rest, figures["equity"].rest) == ({"Prepayments": 35}, {"GST": 61})


@pytest.mark.parametrize(
    ("old", "new", "stock"),
    [
        ("Prepayments", "Prepayments", 0),
        ("Prepayments", "Spare parts", None),
        ("Prepayments", "Total Other Current Assets", None),
        ("Prepayments,20,35", "Prepayments,5,6", None),
    ],
)
def test_a_firm_has_no_stock_only_where_its_total_leaves_no_room_for_any(old, new, stock):
    assert figure(report(INCOME, YEARS + XERO.replace(old, new)), "inventory") == [stock, stock]


def test_totals_stored_as_zero_are_added_up_and_prove_nothing():
    income = (
        "Profit and Loss From 01/01/2025 To 31/12/2025\nAccount,Total\nOperating Income\nSales,3000\nDiscount,-50\n"
        "Shipping Charge,700\nTotal for Operating Income,0\nCost of Goods Sold\nCost of Goods Sold,1400\nLabor,425\n"
        "Total for Cost of Goods Sold,0\nGross Profit,0\nOperating Expense\nRent,300\nSalaries and Employee Wages,795\n"
        "Total for Operating Expense,0\nOperating Profit,0\nNon Operating Expense\nInterest,30\n"
        "Total for Non Operating Expense,0\nNet Profit/Loss,0"
    )
    balance = (
        "Balance Sheet As of 31/12/2025\nAccount,Total\nAssets\nCurrent Assets\nCash\nPetty Cash,10\nTotal for Cash,0\n"
        "Bank\nHDFC,90\nTotal for Bank,0\nAccounts Receivable\nAccounts Receivable,400\n"
        "Total for Accounts Receivable,0\nOther current assets\nInventory Asset,300\nTotal for Other current assets,0\n"
        "Total for Current Assets,0\nTotal for Assets,0\nLiabilities & Equities\nLiabilities\nAccounts Payable,150\n"
        "Total for Liabilities,0\nEquities\nOwner's Equity,50\nCurrent Year Earnings,600\nTotal for Equities,0\n"
        "Total for Liabilities & Equities,0"
    )
    result = report(income, balance, basis="ending")
    wanted = CYCLE | {"operating_expenses": 1095, "pay": 795, "net_income": 700, "cash": 100, "total_assets": 800}
    assert latest(result, *wanted, "equity") == wanted | {"equity": 650}
    assert (checks(result), result["provisional"]) == ([], False)


TRIAL_BALANCES = {
    "Sage": 'Acme Ltd\nPeriod Trial Balance\nTo Period:,"Month 12, December 2025"\nN/C,Name,Debit,Credit\n'
    "0020,Plant and Machinery,500.00,\n1001,Stock,300.00,\n1100,Debtors Control Account,400.00,\n"
    "1200,Bank Current Account,900.00,\n2100,Creditors Control Account,,150.00\n3000,Ordinary Shares,,1150.00\n"
    "4000,Sales Type A,,3000.00\n4001,Installations,,700.00\n4009,Discounts Allowed,50.00,\n"
    "4900,Miscellaneous Income,,25.00\n5000,Materials Purchased,1825.00,\n7100,Rent,1050.00,\n,Totals:,5025.00,5025.00",
    "Xero": "Trial Balance\nAcme Ltd\nAs at 31 December 2025\n\n"
    "Account Code,Account,Account Type,Debit - Year to date,Credit - Year to date,31 Dec 2024\n"
    "200,Workshops,Revenue,,3000,(2000)\n210,Books,Sales,,650,(500)\n270,Interest Income,Revenue,,25,(5)\n"
    "310,Printing,Direct Costs,1825,,1000\n400,Advertising,Overhead,1050,,900\n090,Business Account,Bank,1400,,1155\n"
    "610,Accounts Receivable,Current Asset,400,,400\n630,Inventory,Inventory,300,,300\n"
    "800,Accounts Payable,Current Liability,,150,(150)\n960,Retained Earnings,Equity,,1150,(1100)\nTotal,,,4975,4975,0",
    "a textbook's": "Trial balance for the year ended 31 December 2025\n,Dr,Cr\nSales,,3650\nCapital,,1175\n"
    "Cost of sales,1825,\nTrade receivables,400,\nRent,1050,\nTrade payables,,150\nInventory,300,\nCash,1400,",
    "signed": "Trial balance for the year ended 31 December 2025\nAccount,Balance\n1100 Accounts receivable,400\n"
    "1200 Inventory,300\n2000 Accounts payable,-150\n4000 Sales,-3000\n4100 Training,-650\n"
    "5000 COGS,1825\n6000 Rent,1275",
    "with movements": "Trial Balance 01/01/2025 to 31/12/2025\n,Opening,,Transactions,,Closing,\n"
    "Account,Debit,Credit,Debit,Credit,Debit,Credit\nCash,100,,9000,7700,1400,\nDebtors,90,,4000,3690,400,\n"
    "Stock,,,300,,300,\nCreditors,,70,20,100,,150\nCapital,,120,,1055,,1175\nSales,,,,3650,,3650\n"
    "Cost of sales,,,1825,,1825,\nRent,,,1050,,1050,",
}


@pytest.mark.parametrize("package", TRIAL_BALANCES)
def test_a_trial_balance_gives_the_cycle_from_both_of_its_columns(package):
    result = report(TRIAL_BALANCES[package], basis="ending")
    assert (latest(result, *CYCLE), ends(result)[-1]) == (CYCLE, "2025-12-31")
    assert (checks(result), result["provisional"]) == ([("trial_balance", True)], False)


def test_a_monthly_trial_balance_runs_from_the_start_of_each_year():
    result = report(
        "Trial Balance\nFull name,November 2024,,December 2024,,January 2025,,February 2025,\n"
        ",Debit,Credit,Debit,Credit,Debit,Credit,Debit,Credit\nAccounts Receivable (A/R),1100,,1200,,1290,,1400,\n"
        "Retained Earnings,,,,,,1200,,1200\nDesign income,,1100,,1200,,90,,200"
    )
    assert figure(result, "revenue")[-3:] == [100, 90, 110]


def test_a_trial_balance_in_the_middle_of_a_year_asks_when_the_year_ends():
    text = TRIAL_BALANCES["a textbook's"].replace("for the year ended 31 December", "as at 30 June")
    result = report(text, basis="ending")
    assert (result["provisional"], "running_totals" in warning_codes(result)) == (True, True)
    after = [fixed(result, text, code="running_totals", choice=choice, basis="ending") for choice in (0, 1)]
    assert [ratio(each, "days_sales_outstanding") for each in after] == [[40], [20]]


def test_unbilled_receivables_are_named_and_can_be_added():
    text = f"{INCOME}Accounts receivable,400,400\nUnbilled receivables,1100,1300"
    result = report(text)
    assert [(each["code"], each["kind"]) for each in result["warnings"]] == [("unbilled_receivables", "assumed")]
    after = fixed(result, text)
    assert (ratio(after, "days_sales_outstanding")[-1], after["warnings"]) == (160, [])


LANGUAGES = {
    "de": "Gewinn- und Verlustrechnung (in Tsd. EUR)\n;31.12.2024;31.12.2025\n1. Umsatzerlöse;3.000,0;3.650,0\n"
    "5. Materialaufwand;1.500,0;1.825,0\nI. Vorräte;300,0;300,0\n"
    "Forderungen aus Lieferungen und Leistungen;400,0;400,0\n"
    "Summe Umlaufvermögen;700,0;700,0\nVerbindlichkeiten aus Lieferungen und Leistungen;150,0;150,0",
    "fr": "En milliers d'euros;Exercice 2024;Exercice 2025\nChiffre d’affaires;3 000;3 650\n"
    "Coût des ventes;(1 500);(1 825)\nMarge brute;1 500;1 825\nStocks et en-cours;300;300\nCréances clients;400;400\n"
    "Total de l'actif circulant;700;700\nDettes fournisseurs et comptes rattachés;150;150",
    "es": "(Miles de euros);31 de diciembre de 2024;31 de diciembre de 2025\n"
    "Importe neto de la cifra de negocios;3000;3650\n"
    "Aprovisionamientos;-1500;-1825\nExistencias;300;300\nClientes, neto;400;400\nTotal activo corriente;700;700\n"
    "Proveedores;150;150",
    "pt": "Em milhares de reais;31/12/2024;31/12/2025\nReceita operacional líquida;3000;3650\n"
    "(-) Custo dos produtos vendidos;-1500;-1825\nEstoques;300;300\nContas a receber de clientes;400;400\n"
    "Total do ativo circulante;700;700\nFornecedores;150;150",
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_main_labels_and_scales_are_read_in_other_languages(language):
    result = report(LANGUAGES[language])
    wanted = {item: 1000 * value for item, value in (CYCLE | {"current_assets": 700}).items()}
    assert (latest(result, *wanted), result["warnings"], result["company"]) == (wanted, [], None)


@pytest.mark.parametrize(("total", "is_provisional"), [("Total current assets,700,700", False), ("", True)])
def test_a_printed_statement_stands_only_if_its_sums_confirm_it(monkeypatch, total, is_provisional):
    def printed(*given):
        return [grid._replace(pages=[1] * 4 + [2] * 9) for grid in read_grids(*given)]

    monkeypatch.setattr("workings.efficiency.readers.tables.reader.read_grids", printed)
    result = report(f"{INCOME}Gross profit,1500,1825\nDebtors,400,400\nStock,300,300\n{total}")
    assert result["periods"][-1]["figures"]["receivables"]["source"] == "a.csv, page 2: Debtors"
    assert (result["provisional"], warning_codes(result)) == (is_provisional, ["unconfirmed_reading"] * is_provisional)


def test_total_assets_and_equity_are_derived_where_a_balance_sheet_has_no_such_total():
    british = "Debtors,4,400\nCreditors: amounts falling due within one year,(1),(150)\n"
    result = report(f"{YEARS}{british}Total assets less current liabilities,9,750")
    assert figure(result, "total_assets") == [10, 900]
    result = report(f'{YEARS}"Equipment, net",5,500\nTotal assets,10,900\nTotal liabilities,1,150')
    wanted = {"net_fixed_assets": 500, "equity": 750, "liabilities_and_equity": None}
    assert latest(result, *wanted) == wanted


def test_a_trial_balance_that_has_lost_a_row_is_provisional():
    result = report(TRIAL_BALANCES["a textbook's"].replace("Rent,1050,\n", ""))
    assert (checks(result), result["provisional"]) == ([("trial_balance", False)], True)


def test_a_loan_is_debt_where_equity_is_assets_less_liabilities():
    rows = "Total assets,260,310\nAccounts payable,40,45\nBank loan,60,50\nTotal liabilities,100,95"
    assert figure(report(f"{YEARS}{rows}\nTotal equity,160,215"), "debt") == [60, 50]


def test_a_net_income_that_is_only_near_does_not_put_the_cost_of_goods_inside_the_expenses():
    result = report("Item,2025\nRevenue,2000\nCost of sales,700\nOperating expenses,800\nNet income,1190")
    assert figure(result, "operating_expenses") == [800]


BALANCES = f"{YEARS}Trade receivables,400,400\nInventories,300,300\nTrade payables,150,150\n"


@pytest.mark.parametrize(
    "income",
    [
        "For the Twelve Months Ending 31 December 2025\n,Current Month,,Year to Date,\n"
        "Revenue,310,100.00,3650,100.00\nCost of sales,155,50.00,1825,50.00",
        "Year ended 31 December 2025\n,Last year,This year\nRevenue,3000,3650\nCost of sales,1500,1825",
        "GuV vom 01.01.2025 bis 31.12.2025\n;Geschäftsjahr EUR;Vorjahr EUR\n1. Umsatzerlöse;3650;3000\n"
        "2. Materialaufwand;;\na) Aufwendungen für Roh-, Hilfs- und Betriebsstoffe;1800;1400\n"
        "b) Aufwendungen für bezogene Leistungen;25;100",
        "Exercice clos le 31/12/2025\n;N;N-1\nChiffre d'affaires;3650;3000\nCoût des ventes;1825;1500",
    ],
)
def test_a_heading_such_as_this_year_takes_its_period_from_the_title(income):
    result = report(income, BALANCES)
    assert (ends(result)[-1], latest(result, *CYCLE), result["provisional"]) == ("2025-12-31", CYCLE, False)


def test_a_month_beside_its_year_to_date_is_not_taken_for_a_year():
    result = report(",Dec-25,YTD Dec-25\nRevenue,365,3650\nCost of sales,150,1825", BALANCES)
    assert ratio(result, "days_sales_outstanding")[-1] == 33.3  # 400 / 365 of a month of 365 / 12 days


def test_quarters_may_be_named_as_trimestres():
    result = report(",4T24,1T25\nVentas netas,900,912.5\nClientes,400,400")
    assert ratio(result, "days_sales_outstanding") == [None, 40]


def test_a_trial_balance_with_movements_is_read_from_its_closing_balances_less_allowances():
    result = report(
        "Trial Balance\n1 January 2025 to 31 December 2025\nAccount,Opening Balance,Debit,Credit,Closing Balance\n"
        "Trade debtors,300,3650,3530,420\nAllowance for doubtful debts,-20,0,0,-20\nBank,0,3530,1825,1705\n"
        "Retained earnings,-280,0,0,-280\nSales,0,0,3650,-3650\nCost of sales,0,1825,0,1825"
    )
    expected = {"revenue": 3650, "cogs": 1825, "receivables": 400, "net_income": 1825}
    assert (latest(result, *expected), checks(result)) == (expected, [("trial_balance", True)])
