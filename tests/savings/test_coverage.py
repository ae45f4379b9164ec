"""Warnings that the data cannot support the figure."""

from tests.support.calls import ROOT, warning_codes
from tests.support.exports import BANK, accepted, fix, flows, rate, warning
from tests.support.files import upload

REGISTER = (ROOT / "docs/samples/register.csv").read_text(encoding="utf-8")
CARD = "Date,Payee,Amount\n" + "".join(
    f"{month}-{day},Shop,-50\n" for month in ("2025-12", "2026-01") for day in ("02", "27")
)


def test_files_that_cover_different_months_can_be_measured_on_the_shared_ones():
    result = rate(BANK, CARD)
    assert "file1.csv has 2025-12 to 2026-01 and file0.csv has 2026-01" in warning(result, "uneven_coverage")["message"]
    assert flows(BANK, CARD, **fix(result, "uneven_coverage")) == (1000, -700)


def test_one_accounts_monthly_files_are_not_uneven_unless_one_is_missing():
    december, october = (BANK.replace("2026-01", month) for month in ("2025-12", "2025-10"))
    assert "uneven_coverage" not in warning_codes(rate(december, BANK, CARD))
    assert "without 2025-11" in warning(rate(october, december, BANK), "uneven_coverage")["message"]


def test_a_last_month_of_two_days_is_not_the_best_month():
    file, when = BANK + "2026-02-02,Pay,1000.00\n", {"as_of": "2026-03-01"}
    result = rate(file, **when)
    assert ("partial_last_month" in warning_codes(result), result["best_month"]) == (True, "2026-01")
    assert (result["rate"], accepted(file, **when)["rate"]) == (70, 40)


def test_card_payments_with_no_card_file_are_unmatched():
    file = "Date,Payee,Category,Amount\n2026-01-02,Works,Salary,2000\n2026-01-29,Visa,Credit Card Payment,-300\n"
    assert "from 100.0% to 85.0%" in warning(rate(file), "unmatched_transfers")["message"]
    card = "Date,Payee,Category,Amount\n2026-01-03,Shop,Food,-9\n2026-01-12,Thanks,Credit Card Payment,300\n"
    assert "unmatched_transfers" not in warning_codes(rate(file, card))


def test_an_older_export_of_the_same_plan_is_named_and_can_be_left_out():
    older = "\n".join(line for line in REGISTER.replace("Landlord", "Mr L").splitlines() if ",02/" not in line)
    assert "conflicting_exports" in warning_codes(rate(older, REGISTER))
    assert accepted(older, REGISTER)["spending"] == flows(REGISTER)[1] > flows(older, REGISTER)[1]


def test_of_two_exports_the_newer_ones_category_is_kept():
    start = "Account,Date,Payee,Category Group,Category,Outflow,Inflow\nMain,2026-01-20,Works,"
    older, newer = f"{start},,0,100\n", f"{start}Inflow,Ready to Assign,0,100\nMain,2026-01-28,Shop,Daily,Food,9,0\n"
    assert flows(older, newer) == flows(newer, older) == (100, -9)


def test_one_account_in_two_formats_is_noticed_and_settled():
    named = upload(BANK.replace("Coffee", "COFFEE CO 12").replace("Pay", "ACME").replace("Rent", "R"), account="Main")
    options = fix(rate(named, BANK), "possible_duplicates", "Main")
    assert "conflicting_exports" in warning_codes(rate(named, BANK, **options))


def test_a_mortgage_whose_payments_have_no_category_is_marked_as_a_guess():
    more = "Mortgage,,01/01/2026,Starting Balance,,,,,$90000.00,$0.00,\n"
    more += "Checking,,01/09/2026,Transfer : Mortgage,,,,,$800.00,$0.00,\n"
    file = REGISTER + more + "Mortgage,,01/09/2026,Transfer : Checking,,,,,$0.00,$800.00,\n"
    assert {"name": "Mortgage", "role": "budget", "guessed": True} in rate(file)["accounts"]
    assert (flows(file)[1], accepted(file)["spending"]) == (-2400, -3200)
