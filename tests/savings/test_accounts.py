"""An account is recognised by evidence. Overlap goes only within one, and its settings last until next month."""

import pytest

from tests.support.bank_formats import ofx, ofx_line, ofx_statement
from tests.support.calls import ROOT, warning_codes
from tests.support.exports import BANK, fix, flows, rate, warning
from tests.support.files import upload, xlsx

REGISTER = (ROOT / "docs/samples/register.csv").read_text(encoding="utf-8")


def table(*rows, header="Date,Payee,Amount"):
    return "\n".join([header, *(f"2026-01-{row}" for row in rows)])


def with_balance(*rows):
    return table(*rows, header="Date,Payee,Amount,Balance")


def named(account, *rows):
    return table(*(f"{row},{account}" for row in rows), header="Date,Payee,Amount,Account")


MINE = ("01,ACME PAYROLL,1000", "02,OAK RENT,-500", "28,GROCER,-100")
YOURS = ("01,CITY PAYROLL,700", "02,OAK RENT,-500", "26,GARAGE,-30")
PAIRS = {
    "reworded": ([table(*MINE), table("01,a,1000", "02,b,-500", "28,c,-100")], 1, (1000, -600)),
    "masked and padded": ([named("XXXX5678", *MINE), named("0012345678", *MINE)], 1, (1000, -600)),
    "two pages that part between equal lines": (
        [with_balance("01,ACME PAYROLL,1000,1000", "15,ATM,-200,800"), with_balance("15,ATM,-200,600", "28,a,-9,591")],
        1,
        (1000, -409),
    ),
    "partners who pay the same rent": ([table(*MINE), table(*YOURS)], 2, (1700, -1130)),
    "partners whose accounts have one name": ([named("Checking", *MINE), named("Checking", *YOURS)], 2, (1700, -1130)),
}


@pytest.mark.parametrize(("files", "accounts", "totals"), PAIRS.values(), ids=PAIRS)
def test_two_files_are_one_account_only_by_evidence(files, accounts, totals):
    for result in (rate(*files), rate(*files[::-1])):
        assert ((result["income"], result["spending"]), result["provisional"]) == (totals, False)
        assert len({file["account"] for file in result["inputs"]["files"]}) == accounts


def test_one_amount_in_common_does_not_prove_that_two_files_are_one_account():
    files = [table(f"01,{employer} PAYROLL,1000", f"29,{employer} PAYROLL,1000") for employer in ("ACME", "CITY")]
    files.append(table("01,OAK RENT,-500", "30,GROCER,-70"))
    result = rate(*files)
    sides = [rate(*files, **each["set"]) for each in warning(result, "possible_duplicates")["fixes"]]
    assert (result["provisional"], [each["income"] for each in sides]) == (True, [4000, 2000])
    assert "possible_duplicates" not in warning_codes(rate(files[0], files[0]))


def test_the_caller_can_part_them_or_join_them():
    twice = (table(*MINE), table(*MINE))
    assert flows(*twice, **fix(rate(*twice), "duplicates_removed")) == (2000, -1200)
    assert flows(*(upload(table(*rows), account="Ours") for rows in (MINE, YOURS))) == (1700, -630)


def test_twins_of_which_the_caller_named_one_are_a_doubt_with_both_sides():
    files = (upload(BANK, account="Main"), BANK)
    sides = [rate(*files, **each["set"]) for each in warning(rate(*files), "possible_duplicates")["fixes"]]
    assert [(each["income"], "possible_duplicates" in warning_codes(each)) for each in sides] == [
        (1000, False),
        (2000, False),
    ]


def test_a_line_that_a_newer_export_no_longer_has_is_left_out():
    older = "\n".join(line for line in REGISTER.splitlines() if ",02/" not in line)
    older += "\nChecking,,01/15/2026,Typo,,Bills,Rent,,$77.00,$0.00,Cleared"
    assert flows(older, REGISTER) == flows(REGISTER)
    assert flows(older, REGISTER, **fix(rate(older, REGISTER), "conflicting_exports"))[1] == flows(REGISTER)[1] - 77


def test_of_two_exports_the_newer_ones_category_is_kept():
    start = "Account,Date,Payee,Category Group,Category,Outflow,Inflow\nMain,2026-01-20,Works,"
    older, newer = f"{start},,0,100\n", f"{start}Inflow,Ready to Assign,0,100\nMain,2026-01-28,Shop,Daily,Food,9,0\n"
    assert flows(older, newer) == flows(newer, older) == (100, -9)


def test_a_mortgage_whose_payments_have_no_category_is_an_open_doubt():
    more = "Mortgage,,01/01/2026,Starting Balance,,,,,$90000.00,$0.00,\n"
    more += "Checking,,01/09/2026,Transfer : Mortgage,,,,,$800.00,$0.00,\n"
    file = REGISTER + more + "Mortgage,,01/09/2026,Transfer : Checking,,,,,$0.00,$800.00,\n"
    result = rate(file)
    assert (result["spending"], result["provisional"]) == (-3200, True)
    assert flows(file, **fix(result, "account_role_guessed", "Mortgage is day-to-day")) == (4000, -2400)


ODD = "Wann,Wer,Wieviel\n03/{0}/2026,Lindqvist,30\n04/{0}/2026,Okonedo,20\n"


def test_an_accounts_settings_apply_to_its_next_download_under_any_name():
    options = {"columns": {"date": 1, "payee": 2, "amount": 3}, "outflow_sign": "positive", "date_order": "dmy"}
    first = rate(upload(ODD.format("01"), "jan.csv"), file_options=[{"file": "jan.csv", **options}])
    saved = {"known_accounts": first["inputs"]["known_accounts"], "as_of": "2026-03-01"}
    second = rate(upload(ODD.format("02"), "download (7).csv"), **saved)
    assert (second["months"][0]["month"], second["spending"]) == ("2026-02", -50)
    assert second["inputs"]["known_accounts"] == saved["known_accounts"]
    assert flows(upload(BANK, "jan.csv"), **saved) == (1000, -600)


def test_a_role_and_a_rule_for_an_account_follow_it_to_another_name():
    broker = "Date,Payee,Amount\n2026-01-05,Gilt Coupon,40\n2026-01-06,Custody,-1\n2026-01-07,Custody,-1\n"
    choices = {"accounts": [{"name": "b.csv", "role": "asset"}]}
    rules = [{"account": "a.csv", "payee": "coffee", "treat_as": "excluded"}]
    first = rate(upload(BANK, "a.csv"), upload(broker, "b.csv"), rules=rules, **choices)
    saved = {"known_accounts": first["inputs"]["known_accounts"], "rules": rules}
    assert flows(upload(broker, "x.csv"), upload(BANK, "y.csv"), **saved) == (1000, -590)


def three_months(payees, amounts):
    rows = [
        [f"2026-0{month}-{day:02}", payee, amount]
        for month in (1, 2, 3)
        for day, payee, amount in zip((1, 14, 28), payees, amounts, strict=True)
    ]
    return [["Date", "Description", "Amount"], *rows]


def as_csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


CARD = three_months(["Alpha Ltd", "Bravo Ltd", "Charlie Ltd"], [10, 20, 30])
CURRENT = three_months(["Delta Store", "Echo Market", "Foxtrot Fuel"], [-4, -5, -6])
CURRENT_AS_OFX = ofx(ofx_statement("".join(ofx_line(a.replace("-", ""), c, b) for a, b, c in CURRENT[1:])))
POSITIVE = {"outflow_sign": "positive"}
TWO_TABLES = as_csv(CURRENT) + "\n" + as_csv([["Date", "Payee", "Amount"], *CARD[1:]])
SIGN_OF_THE_CARD = {  # the files, and what the first request alone says of them
    "for the first of two files with one name": (
        [upload(as_csv(CARD), "export.csv"), upload(as_csv(CURRENT), "export.csv")],
        {"file_options": [{"file": "export.csv", **POSITIVE}]},
    ),
    "on the second of two files with one name": (
        [upload(as_csv(CURRENT), "export.csv"), upload(as_csv(CARD), "export.csv", **POSITIVE)],
        {},
    ),
    "on a workbook": ([upload(xlsx(Card=CARD), "a.xlsx", **POSITIVE), upload(as_csv(CURRENT))], {}),
    "for one of two sheets": (
        [upload(xlsx(Current=CURRENT, Card=CARD), "a.xlsx")],
        {"file_options": [{"file": "a.xlsx, sheet Card", **POSITIVE}]},
    ),
    "for one of two tables": (
        [upload(TWO_TABLES, "a.csv")],
        {"file_options": [{"file": "a.csv, table 2", **POSITIVE}]},
    ),
    "for the request, beside an OFX": ([upload(CURRENT_AS_OFX, "a.ofx"), upload(as_csv(CARD))], POSITIVE),
}


@pytest.mark.parametrize(("files", "options"), SIGN_OF_THE_CARD.values(), ids=SIGN_OF_THE_CARD)
def test_a_setting_is_saved_only_for_the_account_that_it_applied_to(files, options):
    saved = rate(*files, **options)["inputs"]["known_accounts"]
    assert [each["payees"][0] for each in saved if "outflow_sign" in each] == ["alpha ltd"]
    later = rate(*({key: file[key] for key in file.keys() - POSITIVE} for file in files), known_accounts=saved)
    assert (later["income"], later["spending"]) == (0, -75)  # January's
    assert "account_recognised" in warning_codes(later)
    assert later["inputs"]["known_accounts"] == saved


def saved_card():
    return rate(upload(as_csv(CARD), "visa.csv", **POSITIVE))["inputs"]["known_accounts"]


def test_saved_settings_need_the_whole_row_of_headings():
    partners = [["Post Date", *CARD[0][1:]], *([day, payee, -amount - 1] for day, payee, amount in CARD[1:])]
    result = rate(as_csv(partners), known_accounts=saved_card())
    assert (result["spending"], "account_recognised" in warning_codes(result)) == (-63, False)


def test_a_saved_sign_that_goes_against_a_files_lines_is_an_open_doubt():
    partners = [CARD[0], *([day, payee, -amount] for day, payee, amount in CARD[1:]), ["2026-01-02", "Payroll", 900]]
    assert warning(rate(as_csv(partners), known_accounts=saved_card()), "account_recognised")["kind"] == "open"
    assert flows(as_csv(partners), known_accounts=saved_card(), outflow_sign="negative") == (900, -60)


def test_a_rule_for_an_account_does_not_pass_to_another_that_takes_its_files_name():
    bank, card = as_csv(CURRENT), as_csv([CARD[0], *([day, payee, -amount] for day, payee, amount in CARD[1:])])
    rules = [{"account": "b.csv", "treat_as": "excluded"}]
    saved = rate(upload(bank, "a.csv"), upload(card, "b.csv"), rules=rules)["inputs"]["known_accounts"]
    assert flows(upload(bank, "b.csv"), upload(card, "a.csv"), rules=rules, known_accounts=saved) == (0, -15)


def test_an_order_of_dates_that_a_file_does_not_show_is_not_saved():
    text = "Date,Payee,Amount\n01/01/2026,Lindqvist,-30\n02/02/2026,Lindqvist,-20\n"
    assert "date_order" not in rate(text)["inputs"]["known_accounts"][0]
