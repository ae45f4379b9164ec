"""Rows that seem to be one thing and are another."""

import pytest

from tests.support.calls import warning_codes
from tests.support.exports import BANK, fix, flows, rate
from tests.support.files import upload
from workings.savings.readers.tables.layouts import layouts

SIDES = "Date,Description,Category,Debit,Credit\n"
LABELLED = "Date,Description,Category,Amount\n2026-01-02,Shop,Food,-600\n"
ACTUAL = (
    "Account,Date,Payee,Notes,Category,Amount\nCash,2026-01-01,Work,,Income,1000\nCash,2026-01-02,Shop,,Food,-500\n"
)

# In each, 1,000 comes in and 600 goes out.
QUIRKS = {
    "credits written with a minus": SIDES
    + "2026-01-01,a,Salary,,-1000\n2026-01-02,b,Food,620,\n2026-01-03,b,Food,,-20",
    "one credit reversed": SIDES + "2026-01-01,a,Salary,,1000\n2026-01-02,b,Food,580,\n2026-01-03,b,Food,,-20",
    "a signed debit and its reversal": SIDES
    + "2026-01-01,a,Salary,,1000\n2026-01-02,b,Food,-650,\n2026-01-03,b,Food,50,",
    "a dated total": BANK + "2026-01-31,Total,400.00",
    "a filling station called Total": BANK.replace("Rent", "TOTAL"),
    "daily balances": "Data;Histórico;Valor\n13/01/2026;Saldo Anterior;90,00\n14/01/2026;a;1.000,00\n"
    "15/01/2026;b;-600,00\n15/01/2026;Saldo do dia;490,00",
    "a running balance and no header": '13/01/2026,"+1000.00",Pay,"+1500.00"\n15/01/2026,"-600.00",Rent,"+900.00"',
    "a fee beside the amount": "Product,Started Date,Completed Date,Description,Amount,Fee,State\n"
    "Current,2026-01-01,2026-01-01,a,1000,0,COMPLETED\nCurrent,2026-01-02,2026-01-02,b,-590,10,COMPLETED\n"
    "Current,2026-01-03,,c,-9,0,PENDING",
    "Apple Card": "Transaction Date,Clearing Date,Merchant,Category,Type,Amount (USD)\n"
    "01/13/2026,01/14/2026,a,Grocery,Purchase,600\n01/15/2026,01/15/2026,b,Payment,Payment,-600\n"
    "01/16/2026,01/16/2026,c,Income,Credit,-1000",
    "payments that go out": LABELLED.replace("Food", "Payment") + "2026-01-03,Work,Salary,1000",
    "a group before a colon": LABELLED + "2026-01-03,Work,Income:Acme,1000",
    "two income names in one": LABELLED + "2026-01-03,Work,Salary & Wages,1000",
    "a store card named after its shop": ACTUAL + "Mart,2026-01-03,Mart,,Food,-60\nCash,2026-01-04,Mart,,Food,-40",
    "a currency that ends in a point": "Date,Amount\n2026-01-01,S/.1000.00\n2026-01-02,-S/.600.00",
    "a currency spelt out in the header": "Date;Débit euros;Crédit euros\n13/01/2026;;1 000,00\n15/01/2026;600,00;",
}


@pytest.mark.parametrize("quirk", QUIRKS)
def test_each_gives_the_same_flows(quirk):
    assert flows(QUIRKS[quirk]) == (1000, -600)


def test_the_requests_sign_is_for_bank_files_and_a_files_own_is_for_any():
    assert flows(ACTUAL, outflow_sign="positive") == (1000, -500)
    turned = ACTUAL.replace(",1000", ",-1000").replace("-500", "500")
    assert flows(upload(turned, outflow_sign="positive")) == (1000, -500)


def test_the_same_lines_with_and_without_an_account_get_a_warning():
    assert "possible_duplicates" in warning_codes(rate(upload(BANK, account="Cash"), BANK))
    assert "possible_duplicates" not in warning_codes(rate(upload(BANK, account="Cash"), upload(BANK, account="Card")))


def with_status(*rows):
    usual = ["2026-01-01,Pay,1000.00,Posted", "2026-01-02,Rent,-600.00,Posted", "2026-01-30,Milk,-1.00,Posted"]
    return "\n".join(["Date,Description,Amount,Status", *usual, *rows])


@pytest.mark.parametrize("status", ["Refused", "Blocked", "Insufficient funds", "On hold", "Not posted"])
def test_a_payment_that_was_not_made_is_left_out(status):
    assert flows(with_status(f"2026-01-03,Garage,-300.00,{status}")) == (1000, -601)


@pytest.mark.parametrize("status", ["Reversed", "Returned"])
def test_a_row_that_was_undone_is_in_doubt_unless_another_gives_the_money_back(status):
    undone = f"2026-01-03,Garage,-300.00,{status}"
    result = rate(with_status(undone))
    assert (result["spending"], result["provisional"]) == (-901, True)
    assert flows(with_status(undone), **fix(result, "undone")) == (1000, -601)
    both = rate(with_status(undone, "2026-01-05,Garage,300.00,Posted"))
    assert (both["spending"], both["provisional"]) == (-601, False)


@pytest.mark.parametrize("heading", ["Original Amount", "Foreign Amount"])
def test_a_currency_beside_the_foreign_amount_is_not_that_of_the_billed_one(heading):
    rows = ["2026-01-01,Pay,1000.00,1000.00,USD", "2026-01-30,Tokyo Hotel,-300.00,-45000,JPY"]
    assert flows("\n".join([f"Date,Description,Amount,{heading},Currency", *rows])) == (1000, -300)


def test_a_balance_transfer_moves_a_debt_and_only_its_fee_is_spent():
    rows = ["2026-01-03,BALANCE TRANSFER,-3000.00,Posted", "2026-01-03,BALANCE TRANSFER FEE,-90.00,Posted"]
    assert flows(with_status(*rows)) == (1000, -691)


def test_a_file_is_read_though_another_thread_rebuilds_the_layouts(monkeypatch):
    monkeypatch.setattr("workings.savings.readers.tables.reader.layouts", layouts.__wrapped__)
    assert flows(with_status()) == (1000, -601)
