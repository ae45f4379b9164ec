"""Exports of apps and wallets, whose rows are more than a date, a payee and a signed amount."""

import re

import pytest

from tests.support.calls import warning_codes
from tests.support.exports import fix, flows, moved, rate, refused, warning

FIREFLY = """type,amount,currency_code,description,date,source_name,source_type,\
destination_name,destination_type,category
Opening balance,-50,EUR,a,2026-01-01,Initial balance for Main,Initial balance account,Main,Asset account,
Deposit,-1000.000000000000,EUR,b,2026-01-02T00:00:00+01:00,Birch,Revenue account,Main,Asset account,Teaching
Withdrawal,-420,EUR,c,2026-01-03,Main,Asset account,Grocer,Expense account,Food
Deposit,20,EUR,d,2026-01-04,Grocer,Revenue account,Main,Asset account,Food
Transfer,150,EUR,e,2026-01-05,Main,Asset account,Reserve,Asset account,
Withdrawal,-200,EUR,f,2026-01-29,Main,Asset account,Flat,Mortgage,
"""
WISE = """Status,Direction,Created on,Finished on,Source fee amount,Source name,Source amount (after fees),\
Source currency,Target name,Target amount (after fees),Target currency
COMPLETED,IN,2026-01-02,2026-01-02,3.00,Quill,1100.00,USD,Us,1000.00,EUR
COMPLETED,OUT,2026-01-26,2026-01-27,20.00,Us,580.00,EUR,Agency,490.00,GBP
CANCELLED,OUT,2026-01-07,,0,Us,150.00,EUR,Bikes,150.00,EUR
REFUNDED,OUT,2026-01-28,2026-01-28,0,Us,70.00,EUR,Hotel,70.00,EUR
"""
COPILOT = """date,name,amount,status,category,parent category,excluded,type,account,account mask
2026-01-02,Birch,-1000,posted,,,false,income,Main,1111
2026-01-05,Market,600,posted,Food,,false,regular,Card,2222
2026-01-28,Airline,300,posted,Work trips,,true,regular,Card,2222
2026-01-28,Birch,80,posted,,,false,internal transfer,Main,1111
2026-01-28,Birch,-80,posted,,,false,internal transfer,Card,2222
2026-01-28,Market,9,pending,Food,,false,regular,Card,2222
"""
PAYPAL = """Date,Time,TimeZone,Name,Type,Status,Currency,Gross,Fee,Net,Balance,Balance Impact
2026-01-05,10:00,CET,Yarn Shop,General Authorization,Completed,EUR,-250.00,0.00,-250.00,0.00,Memo
2026-01-05,10:01,CET,Yarn Shop,Express Checkout Payment,Completed,EUR,-250.00,0.00,-250.00,-250.00,Debit
2026-01-05,10:01,CET,,Bank Deposit to PP Account ,Pending,EUR,250.00,0.00,250.00,0.00,Credit
2026-01-28,11:00,CET,Tea House,Website Payment,Completed,EUR,-348.00,-2.00,-350.00,-350.00,Debit
2026-01-28,11:00,CET,,General Card Deposit,Completed,EUR,350.00,0.00,350.00,0.00,Credit
"""
PAY = "Date,Payee,Category,Amount,Status\n2026-01-02,Birch,Salary,1000,*\n"
SPLIT = ["2026-01-28,Mart,Food,-600,*", "2026-01-28,,Food,-450,", "2026-01-28,,Clothes,-150,"]
EXPORTS = {
    "Firefly III": FIREFLY,
    "Firefly III, in brackets": re.sub(r",-([\d.]+),", r",(\1),", FIREFLY),
    "Wise": WISE,
    "Wise, with a row of units": WISE.replace("\n", "\n,,,,(EUR)\n", 1),
    "Copilot": COPILOT,
    "a void row": f"{PAY}2026-01-27,Flat,Rent,-600,V\n2026-01-28,Flat,Rent,-600,*",
    "V on every row": f"{PAY}2026-01-28,Flat,Rent,-600,*".replace("*", "V"),
    "an excluded row": f"{PAY}2026-01-27,Mart,Food,-9,Yes\n2026-01-28,Mart,Food,-600,No".replace("Status", "Excluded"),
    "a column of voids": f"{PAY}2026-01-27,Mart,Food,-9,true\n2026-01-28,Mart,Food,-600,".replace("Status", "Voided"),
    "a pending payee": f"{PAY}2026-01-27,(Pending) Mart,Food,-9,\n2026-01-28,Mart,Food,-600,",
    "types beside one sign": "Date,Payee,Type,Amount\n2026-01-02,Birch,Salary,-1000\n2026-01-28,Mart,Purchase,-600",
    "a column of splits": (PAY + "\n".join(SPLIT)).replace("Status", "Split").replace(",,", ",Mart,"),
    "a status of several words": f"{PAY}2026-01-27,Mart,Food,-9,Cancelled by you\n2026-01-28,Mart,Food,-600,",
    "parts that name their parent": f"{PAY}2026-01-28,Mart,Food,-600,\n2026-01-28,Mart,Food,-450,7\n"
    "2026-01-28,Mart,Home,-150,7".replace("Status", "Parent ID").replace("*", ""),
    "one mark for thousands and cents": f"{PAY}2026-01-27,a,Food,-1.100.5,\n2026-01-28,a,Food,500.5,",
    "a split's parent above its parts": PAY + "\n".join(SPLIT),
    "a split's parent below its parts": PAY + "\n".join(SPLIT[::-1]),
    "parts that repeat the payee": PAY + "\n".join(SPLIT).replace("Mart,Food", "Mart,Split").replace(",,", ",Mart,"),
    "a part that is the sum of the next two": f"{PAY}2026-01-28,Mart,Food,-600,*\n".replace("Status", "Split")
    + "".join(f"2026-01-28,,Food,{x},-\n" for x in (-300, -150, -150)),
    "rows with no payee that add up by chance": f"{PAY}2026-01-27,,Fun,-400,\n2026-01-28,Pub,Fun,-100,\n"
    + "2026-01-28,,Fun,-50,\n" * 2,
    "three purchases that add up": PAY + "".join(f"2026-01-28,Pub,Fun,{x},\n" for x in (-300, -150, -150)),
    "an exponent": f"{PAY}2026-01-28,a,Food,-600.00,".replace("1000", "1.000E+03"),
    "a point used both ways": f"{PAY}2026-01-27,a,Food,-599.25,\n2026-01-28,b,Food,-0.75,".replace("1000", "1.000"),
}


@pytest.mark.parametrize("export", EXPORTS.values(), ids=EXPORTS)
def test_each_is_read_unaided_and_beyond_doubt(export):
    result = rate(export)
    assert (result["income"], result["spending"], result["provisional"]) == (1000, -600, False)


def test_a_row_between_two_own_accounts_is_a_line_in_each():
    lines = [x for x in rate(FIREFLY, explain="2026-01")["lines"] if x["row"] == 6]
    assert sorted((line["account"], line["amount"]) for line in lines) == [("Main", -150), ("Reserve", 150)]


def test_a_row_with_no_side_of_ours_is_refused_by_its_row():
    assert "row 3" in refused(WISE.replace("COMPLETED,OUT", "COMPLETED,SIDEWAYS")).message


def test_each_leg_of_a_conversion_has_its_own_currency():
    file = f"{WISE}COMPLETED,NEUTRAL,2026-01-29,2026-01-29,1.00,Us,99.00,EUR,Us,85.00,GBP"
    assert (moved(file, currency="EUR"), moved(file, currency="GBP")) == ((1000, -700), (85, 0))


def test_what_funds_a_paypal_purchase_is_no_income_and_the_purchase_counts_once():
    bank = "Date,Payee,Amount\n2026-01-02,Payroll,1000\n2026-01-07,PAYPAL *YARN,-250\n2026-01-29,PAYPAL *TEA,-350"
    alone = rate(PAYPAL)
    assert (alone["income"], alone["spending"], alone["checks"][0]["passed"]) == (0, -600, True)
    assert flows(PAYPAL, bank) == (1000, -600)


def test_paypal_is_not_turned_against_its_balance_though_shops_pay_into_it():
    rows = [f"2026-01-{10 + n},Bakery {n},Payment,{n}.50,{n}.50,{n * (n + 2) / 2:.2f}" for n in range(1, 9)]
    assert moved("\n".join(["Date,Name,Type,Gross,Net,Balance", *rows])) == (40, 0)


def test_each_of_revoluts_products_and_currencies_has_its_own_balance():
    rows = ("Current,1000,0,EUR,1000", "Current,50,0,GBP,50", "Savings,5,0,EUR,905", "Current,-590,10,EUR,400")
    rows += ("Current,-20,0,GBP,30", "Savings,5,0,EUR,910")
    body = "".join(f"2026-01-1{n},2026-01-1{n},x,{row}\n" for n, row in enumerate(rows))
    file = f"Started Date,Completed Date,Description,Product,Amount,Fee,Currency,Balance\n{body}"
    assert (moved(file, currency="EUR"), rate(file, currency="EUR")["checks"][0]["passed"]) == ((1010, -600), True)


def test_fees_that_no_balance_places_are_an_open_doubt_with_both_ways():
    file = "Date,Payee,Amount,Fee\n2026-01-02,Pay,1000,0\n2026-01-28,Rent,-580,20"
    assert (moved(file), warning(rate(file), "columns_guessed")["kind"]) == ((1000, -600), "open")
    assert [moved(file, **fix(rate(file), "columns_guessed", way))[1] for way in ("on top", "part")] == [-600, -580]
    net = file.replace("Amount", "Net amount")
    assert (moved(net)[1], "columns_guessed" in warning_codes(rate(net))) == (-580, False)


def test_three_places_beside_cents_are_open_unless_a_balance_or_another_amount_shows_a_fraction():
    file = "Date,Payee,Amount,Balance\n2026-01-02,Pay,2.125,\n2026-01-28,Rent,-1.25,"
    assert (moved(file)[0], warning(rate(file), "decimal_mark_assumed")["kind"]) == (2125, "open")
    assert moved(file, **fix(rate(file), "decimal_mark_assumed"))[0] == 2.125
    assert (
        moved(file.replace("2.125,", "2.125,2.125") + "0.875")[0] == moved(f"{file}\n2026-01-29,a,-0.125,")[0] == 2.125
    )


def test_two_unknown_words_beside_unsigned_amounts_are_an_open_doubt():
    rows = "2026-01-02,Birch,Mapato,1000\n2026-01-10,Flat,Matumizi,400\n2026-01-28,Mart,Matumizi,200"
    file = f"Date,Payee,Aina,Amount\n{rows}"
    assert (moved(file), warning(rate(file), "outflow_sign_assumed")["kind"]) == ((1000, -600), "open")


def test_an_account_that_is_only_paid_into_has_no_money_out_whatever_its_types():
    rows = "2026-01-02,Payroll,Deposit,900\n2026-01-10,Payroll,Giro,99\n2026-01-28,Bank,Interest,1"
    assert moved(f"Date,Payee,Type,Amount\n{rows}") == (1000, 0)
