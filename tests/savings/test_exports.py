import gzip
from datetime import date

import pytest

from tests.support.calls import ROOT, faults, warning_codes
from tests.support.exports import BANK, flows, rate
from tests.support.files import upload, workbook, zipped

REGISTER = (ROOT / "docs/samples/register.csv").read_text(encoding="utf-8")


def refusal(*files, **options):
    (message,) = faults("savings-rate", files=[upload(file, "bank.csv") for file in files], **options).values()
    return message


def test_a_ynab_register_gives_roles_and_says_which_are_guesses():
    result = rate(REGISTER)
    assert (result["income"], result["spending"], result["rate"]) == (4000, -2400, 40)
    assert [tuple(account.values()) for account in result["accounts"]] == [
        ("Card", "budget", False),
        ("Checking", "budget", False),
        ("Broker", "asset", True),
        ("Car loan", "debt", True),
    ]
    assert warning_codes(result) == ["account_role_guessed"]


def test_a_stated_role_overrides_the_guess():
    result = rate(REGISTER, accounts=[{"name": "car LOAN", "role": "asset"}, {"name": "Broker", "role": "asset"}])
    assert (result["spending"], result["moved_to_tracking"], result["warnings"]) == (-2100, 300, [])


def test_ynabs_zip_is_read_untouched_and_its_plan_ignored():
    plan = "Month,Category Group,Category,Assigned,Activity,Available\nJan 2026,b,c,$1.00,$0.00,$1.00\n"
    archive = zipped({"Home - Plan.csv": plan, "Home - Register.csv": REGISTER, "__MACOSX/._x": "\0"})
    assert warning_codes(rate(archive)) == ["account_role_guessed"]
    assert flows(archive) == flows(gzip.compress(archive)) == (4000, -2400)
    assert "Register" in refusal(plan)


def test_a_paid_off_loan_is_still_a_debt():
    assert flows(REGISTER.replace("$7000.00", "$600.00").replace("Car loan", "Honda")) == (4000, -2400)


def test_only_ynabs_own_inflow_category_is_income():
    result = rate(REGISTER + "Checking,,01/29/2026,Side job,Income: Salary,Income,Salary,,$0.00,$100.00,Cleared\n")
    assert (result["income"], result["spending"]) == (4000, -2300)
    assert "category_nets_positive" in warning_codes(result)


# In each, 1,000 comes in and 600 goes out.
LAYOUTS = {
    "YNAB with commas": "Account\tFlag\tDate\tPayee\tCategory Group/Category\t"
    "Category Group\tCategory\tMemo\tOutflow\tInflow\n"
    "Giro\t\t01.01.2026\tWork\t\tInflow\tTo be Budgeted\t\t0,00грн.\t1000,00грн.\n"
    "Giro\t\t14.01.2026\tShop\t\tDaily\tFood\t\t600,00грн.\t0,00грн.\n",
    "YNAB 4": "Account,Flag,Check Number,Date,Payee,Category,Master Category,Sub Category,Memo,Outflow,Inflow,Cleared\n"
    "Cash,,,2026/01/01,Work,Income:Available next month,Income,Available next month,,$0.00,$1000.00,C\n"
    "Visa,,,2026/01/01,Starting Balance,Pre-YNAB Debt:Visa,Pre-YNAB Debt,Visa,,$70.00,$0.00,C\n"
    "Cash,,,2026/01/05,Shop / Transfer : Visa,,,,(Split 1/2),$70.00,$0.00,C\n"
    "Cash,,,2026/01/05,Shop,Daily:Food,Daily,Food,(Split 2/2),$600.00,$0.00,C\n",
    "Actual": "Account,Date,Payee,Notes,Category_Group,Category,Amount,Split_Amount,Cleared\n"
    "Cash,2026-01-01,Work,,Income,Contracts,1000,0,Cleared\nCash,2026-01-05,Shop,(SPLIT INTO 2),,,0,-600,Cleared\n"
    "Cash,2026-01-05,Shop,,Daily,Food,-450,0,Cleared\nCash,2026-01-05,Shop,,Daily,Soap,-150,0,Cleared\n"
    "Cash,2026-01-06,Fund,,Future,Investing,-99,0,Cleared\nFund,2026-01-06,Cash,,,,99,0,Cleared\n",
    "Monarch": "Date,Merchant,Category,Account,Original Statement,Notes,Amount,Tags\n"
    "2026-01-01,Work,Paychecks,Cash,W,,1000.00,\n2026-01-05,Shop,Groceries,Visa,S,,-600.00,\n"
    "2026-01-09,Bank,Credit Card Payment,Cash,B,,-77.00,\n2026-01-19,Bank,Transfer,Cash,B,,5.00,\n",
    "Mint": "Date,Description,Original Description,Amount,Transaction Type,Category,Account Name,Labels,Notes\r"
    '1/01/26,Work,W,"1,000.00",credit,Paycheck,Cash,,\r1/15/26,Shop,S,600.00,debit,Groceries,Visa,,\r'
    "1/16/26,Transfer to Visa,T,50.00,debit,Visa,Cash,,\r",
    "two columns": "Transaction Date,Posted Date,Description,Debit,Credit\n"
    "2026-01-01,2026-02-02,Pay,,1000\n2026-01-05,,Shop,600,-\n",
    "signed debits": "Date,Text,Money out (GBP),Money in (GBP)\n1 Jan 2026,Pay,,1000\n5 Jan 2026,Shop,-600,\n",
    "a direction": "Datum;Naam / Omschrijving;Af Bij;Bedrag (EUR)\n"
    "20260101;Loon;Bij;1000,00\n20260105;Winkel;Af;600,00\n",
    "card-style signs with a direction": "Date,Type,Amount\n2026-01-01,Credit,-1000\n2026-01-05,Debit,600\n",
    "title and footer": "Kontoauszug\n\nBuchungstag;Buchungstext;Betrag\n01.01.2026;Gehalt;1.000,00 €\n"
    "15.01.2026;Markt;600,0- €\n;Summe;400,00 €\nErstellt am 02.02.2026\n",
    "balance rows": "Date,Description,Amount\n01/01/2026,Beginning balance as of 01/01/2026,\n01/01/2026,Pay,1000\n"
    "01/15/2026,New Balance,(600.00)\n01/31/2026,Closing balance,400\n",
    "no header": '"01/01/2026","1000.00","*","","PAY"\n"01/15/2026","-600.00","*","1041","CHECK"\n',
    "XLSX": workbook(
        Cover=[["Statement"]],
        Lines=[
            ["Date", "Payee", "Amount"],
            [date(2026, 1, 1), "Pay", 1000],
            [date(2026, 1, 5), "Shop", -599.875],
            ["2026-01-06", 7, "-0,125"],
        ],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_read(layout):
    assert flows(LAYOUTS[layout]) == (1000, -600)


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("2026-01-21,Shop,abc", "bank.csv, row 6: 'abc'"),
        ("2026-01-21,Shop,", "row 6: an empty cell"),
        ("2026-01-32,Shop,-1", "row 6: '2026-01-32' is not a date"),
        (",Total Wine,-1", "row 6: an empty cell is not a date"),
        ("2026-01-21,Shop,-1,200.00", "row 6: '200.00' lies beyond"),
        ("2026-01-21;Shop;-1", "row 6"),
        ('2026-01-21,"Shop,-1\n2026-01-22,Shop,-2', "row 6: a quotation mark"),
        ('2026-01-21,Shop,"-1,50"', "row 6: '-1,50' is not a number with '.'"),
    ],
)
def test_a_row_that_cannot_be_read_is_refused_with_its_file_and_number(row, told):
    assert told in refusal(BANK + row)


def test_an_ambiguous_file_is_refused_until_the_option_is_given():
    dates, amounts = (
        "Date,Amount\n01/02/2026,900\n01/03/2026,-9\n",
        "Date;Amount\n2026-01-01;1.500\n2026-01-02;-1.250\n",
    )
    assert "row 2" in refusal(dates)
    assert flows(dates, date_order="mdy") == flows(upload(dates, date_order="mdy"), date_order="dmy") == (900, -9)
    assert "row 2" in refusal(amounts)
    assert (flows(amounts, decimal_mark=","), flows(amounts, decimal_mark=".")) == ((1500, -1250), (1.5, -1.25))


def test_a_file_that_is_no_ledger_is_told_what_was_seen():
    assert "'Colour' and 'Size'" in refusal("Colour,Size\nred,4\n")
    assert "PDF" in refusal(b"%PDF-1.7 ...")
    assert "file_left_out" in warning_codes(rate(zipped({"a.csv": BANK, "b.gif": "GIF89a"})))


def test_pending_rows_are_left_out_with_a_warning():
    for file in (BANK + "Pending,Shop,-9\n", BANK.replace("Amount", "Amount,Status") + "2026-01-21,Shop,-9,PENDING\n"):
        assert flows(file) == (1000, -600)
        assert "pending_left_out" in warning_codes(rate(file))


def test_mostly_positive_amounts_get_a_warning_until_the_sign_is_stated():
    card = "Date,Description,Amount\n2026-01-01,Shop,60\n2026-01-28,Shop,40\n"
    assert "outflow_sign_assumed" in warning_codes(rate(card))
    assert (flows(card, outflow_sign="positive"), rate(card, outflow_sign="positive")["warnings"]) == ((0, -100), [])


def test_overlap_between_files_goes_and_repeats_within_one_stay():
    later = "Date,Description,Amount\n2026-01-14,COFFEE,-5\n2026-01-20,Rent,-590\n2026-01-25,Bus,-2\n"
    assert flows(BANK) == flows(BANK, BANK) == (1000, -600)
    assert flows(BANK, later) == flows(later, BANK) == (1000, -602)
    assert "duplicates_removed" in warning_codes(rate(BANK, later))
    assert flows(REGISTER, REGISTER) == (4000, -2400)


def test_lines_of_different_accounts_are_never_duplicates():
    assert flows(upload(BANK, account="Mine"), upload(BANK, account="Yours")) == (2000, -1200)


def test_a_card_payment_pairs_with_its_leg_in_the_other_file():
    checking = "Date,Description,Amount\n2026-01-01,Pay,1000\n2026-01-20,Card autopay,-600\n"
    card = "Date,Description,Category,Amount\n2026-01-14,Shop,Groceries,600\n2026-01-22,Autopay,Payment/Credit,-600\n"
    assert flows(upload(checking, account="Checking"), upload(card, account="Card", outflow_sign="positive")) == (
        1000,
        -600,
    )


@pytest.mark.parametrize(("role", "spending", "moved"), [("budget", -600, 0), ("asset", -600, 250), ("debt", -850, 0)])
def test_a_paired_transfer_follows_the_other_accounts_role(role, spending, moved):
    other = upload("Date,Description,Amount\n2026-01-27,Received,250\n", account="Other")
    result = rate(BANK + "2026-01-25,Sent,-250\n", other, accounts=[{"name": "Other", "role": role}])
    assert (result["income"], result["spending"], result["moved_to_tracking"]) == (1000, spending, moved)
    assert "transfers_paired" in warning_codes(result)


@pytest.mark.parametrize(
    "other",
    [
        upload("Date,Description,Amount\n2026-01-28,Received,590\n", account="Too late"),
        upload("Date,Description,Amount\n2026-01-20,ACME payroll,590\n", account="Pay"),
        upload("Date,Description,Category,Amount\n2026-01-20,ACME,Salary,590\n", account="Categorised"),
        upload("Date,Description,Amount\n2026-01-22,Landlord,590\n", "the next statement of the same account"),
    ],
)
def test_a_coincidence_is_not_a_transfer(other):
    assert flows(BANK, other) == (1590, -600)


def test_two_layouts_in_one_currency_add_up():
    assert flows(LAYOUTS["a direction"], LAYOUTS["title and footer"]) == (2000, -1200)
