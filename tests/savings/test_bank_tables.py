"""A table's own arithmetic settles how it is read. Where nothing does, the likely readings are fixes."""

import pytest

from tests.support.calls import warning_codes
from tests.support.exports import BANK, fix, moved, rate, refused, warning
from tests.support.files import xlsx, zipped
from workings import InvalidInput


def table(header, *rows, separator=";"):
    """Pay, rent and food in January, with these cells after the date and the payee."""
    starts = ("2026-01-02;Works", "2026-01-14;Landlord", "2026-01-29;Market", "2026-01-30;Market")
    lines = [f"{start};{rest}" for start, rest in zip(starts, rows, strict=False)]
    return "\n".join([header, *lines]).strip().replace(";", separator)


def options(**more):
    return {"file_options": [{"file": "file0.csv", **more}]}


# In each, 2,000 comes in and 1,200 goes out.
PROVEN = {
    "no header, a column for each side": table("", ";2000;2500", "900;;1600", "300;;1300"),
    "money in before money out": table("", "2000;;2500", ";900;1600", ";300;1300"),
    "unknown headings": table("Siku;Jina;Salio;Kiasi", "2500;2000", "1600;-900", "1300;-300"),
    "no signs": table("Date;Payee;Amount;Balance", "2000;2000", "900;1100", "300;800"),
    "no signs, and marks in unknown words": table("", "x;2000;2000", "y;900;1100", "y;300;800"),
    "positive money out": table("Date;Payee;Amount;Balance", "-2000;2500", "900;1600", "300;1300"),
    "a card's balance, which is what is owed": table("Date;Payee;Amount;Balance", "2000;0", "-900;900", "-300;1200"),
    "a balance on some rows": table("Date;Payee;Amount;Balance", "2000;2500", "-900;", "-300;1300"),
    "thousands, as the balance is written": table(
        "Date;Payee;Amount;Balance", "2.000;2.000,50", "-900;1.100,50", "-300;800,50"
    ),
    "a row with no amount": table("Date;Payee;Amount;Balance", "2000;2500", "-900;1600", ";1600", "-300;1300"),
    "a spreadsheet's day numbers": "46024,a,2000,2500\n46036,b,-900,1600\n46051,c,-300,1300",
    "newest first": "2026-01-29,c,-300,1300\n2026-01-14,b,-900,1600\n2026-01-02,a,2000,2500",
    "a day out of order": "Date,Amount,Balance\n2026-01-29,-900,1600\n2026-01-29,-300,1300\n2026-01-02,2000,2500",
    "dates in the order of the balance": "Date,Amount,Balance\n12/12/2025,0,500\n02/01/2026,2000,2500\n"
    "09/01/2026,-1200,1300\n01/02/2026,0,1300",
    "balances above and below": "Alter Kontostand;500,00\n"
    + table("Buchungstag;Text;Betrag", "-2000,00", "900,00", "300,00")
    + "\nNeuer Kontostand;1.300,00",
}
EVIDENT = {
    "S and H under no heading": table("Buchungstag;Empfänger;Umsatz; ", "2000,00;H", "900,00;S", "300,00;S"),
    "D and K": table("Data;Gavėjas;Suma;D/K", "2000,00;K", "900,00;D", "300,00;D"),
    "ISO 20022's words": table("BookgDt;RmtdNm;Amt;CdtDbtInd", "2000,00;CRDT", "900,00;DBIT", "300,00;DBIT"),
    "a declined row": table("Date;Payee;Amount;Result", "2000;OK", "-900;OK", "-300;OK", "-75;Declined"),
    "a split whose parts have no date": table("Date;Payee;Category;Amount", "Pay;2000", "Split;-1200")
    + "\n;;Rent;-900\n;;Food;-300",
    "types of several words": table(
        "Date;Payee;Amount;Type", "2000;ACH Credit In", "900;Online Debit", "300;POS Purchase"
    ),
    "a void row, by its memo": table("Date;Payee;Amount;Memo", "2000;", "-900;Void Street", "-300;", "-75;VOID"),
    "a void row, by its payee": table("Date;Payee;Amount", "2000", "-900", "-300") + "\n2026-01-30;**VOID** Market;-75",
    "a split whose parts add to its payee": table("Date;Payee;Category;Amount", "Pay;2000", "Split;-1200")
    + "\n2026-01-14;Landlord - flat;Rent;-900\n2026-01-14;Landlord - gas;Heat;-300",
    "a mark on credits alone": table("Date;Payee;Amount;", "2000;CR", "900;", "300;"),
    "a payee with the separator in it": table("Date;Payee;Amount", "Ltd;2000", "-900", "-300", separator=","),
    "the billed amount beside a foreign one": table(
        "Date;Payee;Amount;Currency;Amount (EUR)", "2000;EUR;2000", "-990;USD;-900", "-300;EUR;-300"
    ),
    "a second date that settles the order": "Date,Posted Date,Amount\n01/02/2026,01/03/2026,2000\n"
    "01/12/2026,01/13/2026,-1200",
    "dated rows that state balances": table("Data;Paaiškinimai;Suma", "2000", "-900", "-300")
    + "\n2026-01-31;Likutis pabaigai;9",
}


@pytest.mark.parametrize("name", PROVEN)
def test_a_balance_proves_the_reading(name):
    result = rate(PROVEN[name])
    assert moved(PROVEN[name]) == (2000, -1200)
    assert [check["passed"] for check in result["checks"]] == [True]
    assert {"columns_guessed", "outflow_sign_assumed", "decimal_mark_assumed"}.isdisjoint(warning_codes(result))


@pytest.mark.parametrize("name", EVIDENT)
def test_marks_and_headings_settle_it_without_a_balance(name):
    assert moved(EVIDENT[name]) == (2000, -1200)


@pytest.mark.parametrize(
    ("headings", "rows", "spent"),
    [
        ("Category,Memo", ("Shop,Split total", "Food,Split (1/2)", "Home,Split (2/2)"), -300),
        ("Category,Type", ("Shop,parent", "Food,child", "Home,child"), -300),
        ("Split", ("parent", "child", "child"), -300),
        ("Category,Memo", ("Shop,Split (1/3)", "Food,Split (2/3)", "Home,Split (3/3)"), -600),
    ],
)
def test_a_splits_parent_is_known_by_a_mark_in_any_column(headings, rows, spent):
    lines = (f"2026-01-29,Market,{amount},{rest}\n" for amount, rest in zip((-300, -200, -100), rows, strict=True))
    assert moved(f"Date,Payee,Amount,{headings}\n{''.join(lines)}") == (0, spent)


def test_a_lost_row_fails_the_check_at_the_row_after_it():
    result = rate(table("Date;Payee;Amount;Balance", "2000;2500", "-900;1600", "-300;1225"))
    assert (result["spending"], result["checks"][0]["passed"]) == (-1200, False)
    assert "row 4" in warning(result, "check_failed")["message"]


def test_no_balance_vouches_for_the_oldest_row_so_it_needs_its_amount():
    assert "row 2" in refused(table("Date;Payee;Amount;Balance", ";2500", "-900;1600", "-300;1300")).message


def test_the_first_of_unsigned_rows_is_asked_about_if_nothing_shows_its_sign():
    file = table("Date;Payee;Amount;Balance", "50;2500", "900;1600", "300;1900")
    result = rate(file)
    assert [moved(file, **fix(result, "outflow_sign_assumed", way)) for way in ("out", "money in")] == [
        (300, -950),
        (350, -900),
    ]


def test_the_first_of_unsigned_rows_goes_the_way_of_later_rows_like_it():
    rows = ("02,Interest,50,2500", "14,Landlord,900,1600", "20,Market,300,1300", "31,Interest,40,1340")
    file = "Date,Payee,Amount,Balance\n" + "".join(f"2026-01-{row}\n" for row in rows)
    assert (moved(file), "outflow_sign_assumed" in warning_codes(rate(file))) == ((90, -1200), False)


def test_one_reversal_does_not_turn_a_file_of_unsigned_amounts():
    assert rate(table("Date;Payee;Amount;Type", "2000;Credit", "900;Debit", "300;Debit", "-10;Debit"))["saved"] == 810


def test_cr_is_not_turned_again_by_outflow_sign():
    assert moved(table("Date;Payee;Amount", "2000.00 CR", "900.00", "300.00"), outflow_sign="positive") == (2000, -1200)


def test_three_decimals_are_shown_by_the_currency_or_the_balance_or_else_asked_about():
    amounts = ("450", "-12.500", "-3.750")
    assert moved(table("Date;Payee;Amount;Currency", *(f"{each};KWD" for each in amounts)))[1] == -16.25
    assert moved(table("Date;Payee;Amount;Balance", "450;450", "-12.500;437.500", "-3.750;433.750"))[1] == -16.25
    bare = table("Date;Payee;Amount", *amounts)
    assert moved(bare, **fix(rate(bare), "decimal_mark_assumed", "thousandths"))[1] == -16.25


def test_unknown_columns_are_refused_with_the_likeliest_first():
    file = table("Wann;Wer;Rein;Raus", "2000;0", "0;900", "0;300")
    fixes = refused(file).fixes
    assert (fixes[0].label, fixes[0].suggested) == ("Read 'Raus' as money out and 'Rein' as money in", True)
    assert [moved(file, **each.set) for each in fixes[:2]] == [(2000, -1200), (1200, -2000)]
    assert moved(file, **options(columns={"date": "wann", "money_in": "Rein", "money_out": 4})) == (2000, -1200)


def test_a_chosen_column_replaces_only_its_own_part_of_a_known_header():
    file = table("Date;Payee;Amount;Mine", "1;2000", "-1;-900", "-1;-300")
    assert rate(file, **options(columns={"amount": "Mine"}))["payees"][0]["total"] == 2000


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"amount": "Amuont"}, "Did you mean 'Amount'"),
        ({"amount": 9}, "only 3 columns"),
        ({"date": 0}, "number from 1"),
    ],
)
def test_a_column_that_is_not_there_is_refused(columns, message):
    assert message in refused(BANK, **options(columns=columns)).message


def test_of_two_unknown_marks_the_more_frequent_and_smaller_is_assumed_to_be_money_out():
    file = table("Date;Description;Amount;Type", "2000,00;bevétel", "900,00;kiadás", "300,00;kiadás")
    assert (moved(file), warning(rate(file), "outflow_sign_assumed")["kind"]) == ((2000, -1200), "assumed")
    assert moved(file, **fix(rate(file), "outflow_sign_assumed")) == (1200, -2000)


def test_a_mark_that_is_neither_is_an_open_doubt_with_both_ways():
    file = table("Date;Payee;Amount;Type", "2000;Credit", "900;Debit", "300;Other")
    doubt = warning(rate(file), "outflow_sign_assumed")
    assert doubt["kind"] == "open"
    assert [moved(file, **each["set"]) for each in doubt["fixes"]] == [(2000, -1200), (2300, -900)]


def test_a_row_that_cannot_be_read_can_be_left_out_without_editing_the_file():
    file = BANK + "2026-01-21,Shop,abc\n"
    result = rate(file, **refused(file).fixes[0].set)
    assert (result["spending"], any("row 6 was left out" in note for note in result["notes"])) == (-600, True)


@pytest.mark.parametrize("heading", ["Billing currency", "Monn."])
def test_a_second_currency_under_any_heading_is_not_added_in(heading):
    file = table(f"Date;Payee;Amount;{heading}", "2000;HKD", "-900;HKD", "-300;CNY")
    assert [moved(file, currency=code) for code in ("HKD", "CNY")] == [(2000, -900), (0, -300)]


def test_a_hidden_sheet_is_left_out_until_it_is_asked_for():
    now, old = ([["Date", "Payee", "Amount"], ["2026-01-28", name, -5]] for name in ("Shop", "Old shop"))
    old[1][0] = "2026-01-05"
    book = xlsx(hidden=["Old"], Old=old, Now=now)
    assert (moved(book), moved(book, **fix(rate(book), "file_left_out", "Count"))) == ((0, -5), (0, -10))
    assert moved(xlsx(hidden=["Old"], Old=old, Cover=[["Statement"]])) == (0, -5)


INVOICES = "Customer,Invoice date,Due date,Date,Amount\nAcme,2026-01-05,2026-02-04,2026-01-05,700"


@pytest.mark.parametrize(
    ("text", "calculator"),
    [
        (INVOICES, "invoice-ageing"),
        (",2025,2024\nRevenue,900,800\nCost of sales,500,450\nInventories,50,40", "efficiency-report"),
        ('{"cik": 1, "entityName": "Acme", "facts": {}}', "efficiency-report"),
        ("date,action,decision,review_seconds\n2026-01-05,refund,approved,12", "write-actions"),
    ],
)
def test_a_file_of_another_kind_names_its_calculator_alone_or_in_an_archive(text, calculator):
    with pytest.raises(InvalidInput) as refusal:
        rate(text)
    beside = rate(zipped({"bank.csv": BANK, "other.csv": text}))
    assert refusal.value.calculator == warning(beside, "file_left_out")["calculator"] == calculator


def test_a_table_that_only_looks_like_another_kind_can_be_read_all_the_same():
    assert moved(INVOICES, outflow_sign="negative", **refused(INVOICES).fixes[0].set) == (700, 0)
