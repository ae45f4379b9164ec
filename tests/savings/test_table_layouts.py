"""Tables as banks lay them out. In each, 1,000 comes in and 600 goes out."""

import pytest

from tests.support.calls import warning_codes
from tests.support.exports import accepted, flows, rate, refused
from workings.files.amounts import read_amounts
from workings.files.cells import CellError


def two_rows(pay="1000.00", rent="-600.00", days=("2026-01-02", "2026-01-20")):
    return f"Date;Payee;Amount\n{days[0]};Pay;{pay}\n{days[1]};Rent;{rent}"


TWO_TABLES = (
    "Date,Description,Amount,Balance\n2026-01-02,Pay,1000.00,1000.00\n2026-01-20,Rent,-500.00,500.00\n\n"
    "Card\nDate,Description,Reference,Amount\n2026-01-22,Shop,4411,-100.00"
)
TABLES = {
    "C and D after the amount": two_rows("1.000,00 C", "600,00 D"),
    "H and S after the amount": two_rows("1.000,00H", "600,00S"),
    "CR and DB": two_rows("1,000.00 CR", "600.00 DB"),
    "CR and DR before the amount": two_rows("CR 1000.00", "DR 600.00"),
    "a dash for no cents": two_rows("1000,-", "-600,-"),
    "cells written as formulas": two_rows('="1000.00"', '="-600.00"', ('="2026-01-02"', '="2026-01-20"')),
    "the time first": two_rows(days=("10:00 02/01/2026", "11:30 20/01/2026")),
    "a time with points": two_rows(days=("02.01.2026 10.00", "20.01.2026 11.30.05")),
    "a time after a hyphen": two_rows(days=("02/01/2026-10:00:00", "20/01/2026-11:30:00")),
    "a zone by name": two_rows(days=("Fri Jan 02 2026 10:00:00 GMT+0100 (CET)", "Tue Jan 20 2026 23:50:00 GMT (UTC)")),
    "a date order that the period shows": "Period;01.01.2026 - 31.01.2026\n\n"
    + two_rows(days=("02.01.2026", "09.01.2026")),
    "each row saved as one cell": '"Date,Payee,Amount"\n"2026-01-02,""Pay, May"",1000"\n"2026-01-20,""Rent"",-600"',
    "decimal commas, no header, and a title with a balance": "Compte;Dupont;1234;31/01/2026;;1 234,56\n"
    "02/01/2026;Pay;1 000,00\n20/01/2026;Rent;-500,00\n21/01/2026;Shop;-100,00",
    "a summary under its own captions": two_rows() + "\nOpening balance;Debits;Credits\n50.00;600.00;1000.00",
    "a second table with other columns": TWO_TABLES,
    "pending rows under a title": "Pending transactions\nDate,Payee,Amount\n2026-01-28,Shop,-50\n\n"
    "Posted transactions\nDate,Payee,Amount\n2026-01-02,Pay,1000\n2026-01-20,Rent,-600",
    "each day's date only once": "Date,Payee,Paid out,Paid in,Balance\n2026-01-02,Pay,,1000,1000\n"
    "2026-01-20,Rent,500,,\n,Shop,100,,400",
    "fees on top, as the balance shows": "Date,Payee,Money in,Money out,Fee,Balance\n2026-01-02,Pay,1000,,,1100\n"
    "2026-01-20,Rent,,-590,-5,505\n2026-01-21,Monthly fee,,,-5,500",
    "fees within, as the balance shows": "Date,Payee,Amount,Fee,Balance\n2026-01-02,Pay,1000,0,1100\n"
    "2026-01-20,Rent,-600,5,500",
    "two accounts, by their numbers": "Account number,Date,Payee,Amount,Balance\n111,2026-01-02,Pay,1000,1000\n"
    "111,2026-01-10,Rent,-600,400\n111,2026-01-20,Transfer,-200,200\n222,2026-01-20,Transfer,200,5200",
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_it_is_read_unaided(table):
    result = rate(table)
    assert (result["income"], result["spending"]) == (1000, -600)
    assert "check_failed" not in warning_codes(result)


def test_a_second_table_has_a_name_and_options_of_its_own():
    assert [each["name"] for each in rate(TWO_TABLES)["inputs"]["files"]] == ["file0.csv", "file0.csv, table 2"]
    assert flows(TWO_TABLES, file_options=[{"file": "file0.csv, table 2", "skip": True}]) == (1000, -500)


def test_unsigned_amounts_are_money_out_unless_their_type_is_a_credit():
    rows = "2026-01-02,a,1000,Deposit\n2026-01-10,b,100,Purchase\n2026-01-11,b,100,POS\n2026-01-20,c,400,Check"
    result = accepted(f"Date,Payee,Amount,Type\n{rows}")
    assert (result["income"], result["spending"]) == (1000, -600)


def test_a_payee_is_found_under_an_unknown_heading():
    payees = rate(two_rows().replace("Payee", "Mpokeaji"))["payees"]
    assert [each["payee"] for each in payees] == ["Pay", "Rent"]


def test_the_first_fix_for_a_date_order_has_the_dates_closest_together():
    labels = [fix.label for fix in refused(two_rows(days=("01/02/2026", "01/09/2026"))).fixes]
    assert labels == ["Read 01/02/2026 as 2 January 2026", "Read 01/02/2026 as 1 February 2026"]


def test_no_fix_leaves_out_every_row():
    assert not refused(two_rows(days=("2 Jan", "20 Jan"))).fixes


def test_one_letter_is_a_mark_of_debit_only_in_a_banks_file():
    with pytest.raises(CellError, match="is not an amount"):
        read_amounts(["8.00 S"])


@pytest.mark.parametrize("order", [1, -1])
def test_a_file_of_the_same_headings_shows_the_order_of_a_short_downloads_dates(order):
    files = [two_rows(days=("01/12/2025", "20/12/2025")), two_rows("7", "-3", days=("02/01/2026", "02/01/2026"))]
    read = rate(*files[::order])["inputs"]["files"]
    assert sorted(each["last_date"] for each in read) == ["2025-12-20", "2026-01-02"]
    assert "row 2" in refused(files[0].replace("Payee", "Merchant"), files[1]).message
