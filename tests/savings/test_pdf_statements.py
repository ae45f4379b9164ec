"""A PDF statement gives its lines if its own arithmetic confirms them, and is otherwise provisional or refused."""

from datetime import date

import pytest

from tests.support.calls import warning_codes
from tests.support.documents import DRAWINGS, pdf
from tests.support.files import upload
from workings import InvalidInput, calculate
from workings.core.calendar import month_end
from workings.core.remarks import Remarks
from workings.savings.inputs import Household
from workings.savings.ledger import Names
from workings.savings.readers.uploads import read_exports

# Every statement here has these lines, across the turn of a year.
LINES = [("2025-12-15", 2000), ("2025-12-15", -45.5), ("2025-12-30", -1200), ("2026-01-04", -30.25)]
BY_PLACE = """
Example Bank, account 12345678
11 December 2025 to 10 January 2026
                                   Opening balance        100.00
                                   Closing balance        824.25
                                   Overdraft limit        500.00
Date      Details                Paid out    Paid in     Balance
15 Dec    ACME PAYROLL
          REF 1234                          2,000.00
          TOTAL FUEL
          REF 5678                  45.50               2,054.50
30 Dec    RENT
          REF 9012               1,200.00                 854.50
          Balance carried forward                         854.50
                                                     Page 1 of 2
"""
BY_PLACE_PAGE_2 = """
Example Bank, account 12345678
Date      Details              Paid out    Paid in     Balance
          Balance brought forward                       854.50
4 Jan     BOOK NOOK
          REF 3456                30.25                 824.25
                                                   Page 2 of 2
"""
SECTIONS = """
December 11, 2025 through January 10, 2026
Beginning balance       Deposits    Withdrawals    Ending balance
                $100.00    $2,000.00     $1,275.75        $824.25
Deposits and additions
Date      Description                  Amount
12/15     ACME PAYROLL               2,000.00
Total deposits                      $2,000.00
Other items
Date      Description                  Amount
12/30     RENT                       1,200.00
Card purchases
Date      Description                  Amount
12/15     12/14 FUEL STOP 24.70         45.50
01/04     BOOK NOOK                     30.25
Daily ending balance
Date                      Amount
12/15                   2,054.50
"""
CARD = """
Statement date 10 January 2026
                         Previous balance       2,000.00
                         New balance            1,275.75
                         Minimum payment           25.00
Date         Details                       Amount
15 Dec 25    PAYMENT - THANK YOU         2,000.00 CR
15 Dec 25    FUEL STOP                      45.50
             39.50 EUR @ 1.1519
30 Dec 25    AIRLINE                     1,200.00
04 Jan 26    BOOK NOOK                      30.25
Interest rates
Purchases                     21.90%         0.00
"""
GERMAN = """
Kontoauszug 1/2026
Bu-Tag    Wert      Vorgang                       Betrag EUR
                    Kontostand am 10.12.2025      100,00 S
15.12.    15.12.    Gutschrift                  2.000,00 H
15.12.    15.12.    Tankstelle                     45,50 S
30.12.    30.12.    Miete                       1.200,00 S
04.01.    04.01.    Buchladen                      30,25 S
                    Kontostand am 10.01.2026      624,25 H
"""
FRENCH = """
Relevé du 11/12/2025 au 10/01/2026
Date     Libellé                Valeur        Débit      Crédit
         Ancien solde                        100,00
15.12    SALAIRE                 15.12                 2 000,00
15.12    CARBURANT               15.12        45,50
30.12    LOYER                   30.12     1 200,00
04.01    LIBRAIRIE               04.01        30,25
         Total des opérations              1 275,75    2 000,00
         Nouveau solde                                   624,25
"""
UNKNOWN_LANGUAGE = """
Kipindi 11/12/2025 hadi 10/01/2026
Tarehe        Maelezo           Kutoa      Kuweka        Salio
15/12/2025    MSHAHARA                   2,000.00     2,100.00
15/12/2025    MAFUTA            45.50                 2,054.50
30/12/2025    KODI           1,200.00                   854.50
04/01/2026    VITABU            30.25                   824.25
"""
UNSIGNED = """
Statement period: 11 Dec 2025 - 10 Jan 2026
Date      Details                 Amount      Balance
          Opening balance                      100.00
15 Dec    ACME PAYROLL          2,000.00     2,100.00
15 Dec    FUEL STOP                45.50     2,054.50
30 Dec    RENT                  1,200.00       854.50
4 Jan     BOOK NOOK                30.25       824.25
          Closing balance                      824.25
"""
NEWEST_FIRST = """
Date          Description          Amount      Balance
2026-01-04    BOOK NOOK            -30.25       824.25
2025-12-30    RENT              -1,200.00       854.50
2025-12-15    FUEL STOP            -45.50     2,054.50
2025-12-15    ACME PAYROLL       2,000.00     2,100.00
"""
ONLY_TOTALS = """
Money in this month                2,000.00
Money out this month               1,275.75
Date          Description            Amount
2025-12-15    ACME PAYROLL         2,000.00
2025-12-15    FUEL STOP              -45.50
2025-12-30    RENT                -1,200.00
2026-01-04    BOOK NOOK              -30.25
"""
SIDE_BOX = """
11 Dec 2025 - 10 Jan 2026
Date      Description      Money out   Money in    Balance      At a glance
15 Dec    ACME PAYROLL                 2,000.00                 Start balance     100.00
          FUEL STOP            45.50              2,054.50      End balance       824.25
30 Dec    RENT              1,200.00                854.50
4 Jan     BOOK NOOK            30.25                824.25
"""
COLUMN_OF_MARKS = """
Vorig saldo                  100,00
Nieuw saldo                  824,25
Datum         Omschrijving    Af Bij       Bedrag
15-12-2025    Salaris         Bij        2.000,00
15-12-2025    Tankstation     Af            45,50
30-12-2025    Huur            Af         1.200,00
04-01-2026    Boeken          Af            30,25
"""
SIDE_BY_SIDE = """
DEC 11/25 - JAN 10/26
Beginning balance       100.00
Ending balance          824.25
Deposits
Date      Description                  Amount
12/15     ACME PAYROLL               2,000.00
Checks paid
Check     Date        Amount      Check     Date        Amount
1041      12/15        45.50      1043      01/04        30.25
1042      12/30     1,200.00
Total checks paid                                     1,275.75
"""
# A card whose purchases are negative, and whose balance is too.
SIGNED_CARD = f"""
Previous balance             -900.00
New balance                  -175.75
Credit limit                5,000.00
{ONLY_TOTALS.split("1,275.75")[1]}"""


def reading(*pages, drawing="cells", **options):
    files = [upload(pdf(*pages, drawing=drawing), "s.pdf", **options)]
    (only,) = read_exports(Household(files=files), Names(), Remarks())
    return only


def lines(found):
    return [(str(line.day), line.amount / 1000) for line in found.lines]


def checks(found):
    return [(check["name"], check["passed"]) for check in found.remarks.checks]


def doubts(found):
    return [warning.code for warning in found.remarks.warnings if warning.kind == "open"]


@pytest.mark.parametrize("drawing", DRAWINGS)
@pytest.mark.parametrize(
    ("pages", "check"),
    [
        pytest.param([BY_PLACE, BY_PLACE_PAGE_2], "closing_balance", id="by place"),
        pytest.param([SECTIONS], "closing_balance", id="sections"),
        pytest.param([CARD], "closing_balance", id="card"),
        pytest.param([GERMAN], "closing_balance", id="marks"),
        pytest.param([FRENCH], "closing_balance", id="overdrawn by place"),
        pytest.param([UNSIGNED], "closing_balance", id="unsigned"),
        pytest.param([SIDE_BOX], "closing_balance", id="side box"),
        pytest.param([SIDE_BY_SIDE], "closing_balance", id="tables side by side"),
        pytest.param([COLUMN_OF_MARKS], "closing_balance", id="column of marks"),
        pytest.param([SIGNED_CARD], "closing_balance", id="signed card"),
        pytest.param([UNKNOWN_LANGUAGE], "running_balance", id="unknown language"),
        pytest.param([NEWEST_FIRST], "running_balance", id="newest first"),
        pytest.param([ONLY_TOTALS], "stated_totals", id="totals"),
    ],
)
def test_each_layout_gives_the_same_lines_however_it_is_drawn(pages, check, drawing):
    found = reading(*pages, drawing=drawing)
    assert (lines(found), checks(found), doubts(found)) == (LINES, [(check, True)], [])


def test_a_line_has_its_page_its_account_and_all_of_its_details():
    found = reading(BY_PLACE, BY_PLACE_PAGE_2)
    assert [(line.page, line.payee) for line in found.lines[1::2]] == [
        (1, "TOTAL FUEL REF 5678"),
        (2, "BOOK NOOK REF 3456"),
    ]
    assert (found.lines[0].account.number, found.period) == ("12345678", (date(2025, 12, 11), date(2026, 1, 10)))


def test_a_sort_code_is_not_taken_for_the_accounts_number():
    found = reading(f"Sort code 40-11-62    Account number 71234598{UNSIGNED}")
    assert found.lines[0].account.number == "71234598"


def test_a_cards_statement_is_known_by_its_wording():
    assert reading(CARD).lines[0].account.stated_type == "card"


def test_a_lost_last_page_does_not_pass_on_the_balance_carried_forward():
    assert doubts(reading(BY_PLACE)) == ["check_failed", "page_missing"]
    without_summary = BY_PLACE.replace("Closing balance        824.25", "")
    assert doubts(reading(without_summary)) == ["page_missing"]


def test_a_lost_page_of_terms_leaves_no_doubt():
    assert doubts(reading(f"{CARD}\nPage 1 of 2")) == []


@pytest.mark.parametrize("statement", [SECTIONS, CARD, GERMAN, FRENCH, UNSIGNED, UNKNOWN_LANGUAGE, ONLY_TOTALS])
def test_a_lost_line_is_never_confirmed(statement):
    kept = [line for line in statement.split("\n") if not line.startswith(("30", "12/30", "2025-12-30"))]
    assert doubts(reading("\n".join(kept))) in (["check_failed"], ["unconfirmed_reading"])


def test_lines_that_nothing_confirms_are_provisional():
    found = reading("\n".join(ONLY_TOTALS.split("\n")[3:]))
    assert (lines(found), doubts(found)) == (LINES, ["unconfirmed_reading"])


def test_dates_with_no_year_anywhere_are_refused():
    with pytest.raises(InvalidInput, match=r"s\.pdf, page 1: '15 Dec' has no year"):
        reading(UNSIGNED.replace("Statement period: 11 Dec 2025 - 10 Jan 2026", ""))


def test_the_order_that_keeps_the_dates_within_a_month_is_taken():
    statement = "Statement date 02/05/2026\nDate     Description      Amount\n"
    found = reading(f"{statement}01/02    PAY             2,000.00\n01/11    RENT           -1,200.00")
    assert lines(found) == [("2026-01-02", 2000), ("2026-01-11", -1200)]


def test_a_caller_may_say_that_purchases_are_positive():
    card = "Date          Description      Amount\n" + "2026-01-04    BOOK NOOK         30.25\n" * 3
    assert lines(reading(card, outflow_sign="positive")) == [("2026-01-04", -30.25)] * 3


def month(number):
    """Pay of 3,000 and spending of 2,400 or so, from an opening balance that follows on."""
    opening = 1000 + sum(600.9 - earlier for earlier in range(1, number))
    name, last = f"{date(2025, number, 1):%b}", month_end(2025, number).day
    return f"""
Example Bank, account 12345678
1 {name} 2025 to {last} {name} 2025
                         Opening balance    {opening:>10,.2f}
                         Closing balance    {opening + 600.9 - number:>10,.2f}
Date      Details               Paid out       Paid in
01 {name}    ACME PAYROLL                        3,000.00
03 {name}    RENT                  2,000.00
15 {name}    CORNER GROCER           {300 + number}.00
27 {name}    FUEL STOP                99.10
"""


def year(*files):
    return calculate("savings-rate", files=list(files), as_of="2026-01-01", months_count=12)


def test_a_year_of_statements_counts_once_beside_a_csv_that_overlaps_them():
    rows = [(1, "Acme Ltd", 3000), (3, "Landlord", -2000), (27, "Fuel", -99.1)]
    csv = "Date,Description,Amount\n" + "".join(
        f"2025-{number}-{day:02},{payee},{amount:.2f}\n"
        for number in (11, 12)
        for day, payee, amount in sorted([*rows, (15, "Grocer", -300 - number)])
    )
    result = year(*(upload(pdf(month(number)), f"{number}.pdf") for number in range(1, 13)), upload(csv))
    assert (result["income"], result["spending"], result["provisional"]) == (36_000, -28_867.2, False)


def test_one_pdf_may_hold_a_year_of_statements():
    result = year(upload(pdf(*map(month, range(1, 13))), "year.pdf"))
    assert (result["income"], result["spending"], result["provisional"]) == (36_000, -28_867.2, False)


@pytest.mark.parametrize("is_one_file", [False, True])
def test_a_missing_month_is_seen(is_one_file):
    months = [month(number) for number in range(1, 13) if number != 7]
    result = year(*([upload(pdf(*months), "year.pdf")] if is_one_file else (upload(pdf(each)) for each in months)))
    assert result["provisional"], warning_codes(result)


def test_two_accounts_in_one_pdf_stay_apart():
    savings = """
Savings account 87654321
                         Opening balance       500.00
Date      Details               Paid out      Paid in
31 Jan    INTEREST                               1.25
                         Closing balance       501.25
"""
    found = reading(month(1) + savings)
    assert [line.account.number for line in found.lines] == ["12345678"] * 4 + ["87654321"]
    assert (lines(found)[-1], checks(found)) == (("2025-01-31", 1.25), [("closing_balance", True)])


def test_titles_show_that_a_cards_purchases_are_positive_and_its_settings_are_found_again():
    statement = """
Example Card
1 January 2026 to 31 January 2026
Previous balance                         100.00
New balance                              120.00

Payments and credits
Date          Description                Amount
2026-01-20    PAYMENT THANK YOU          -60.00

Purchases
Trans Date    Merchant                   Amount
2026-01-02    BOOK NOOK                   30.00
2026-01-29    TOTAL FUEL                  50.00
"""
    request = {"files": [upload(pdf(statement), "card.pdf")], "as_of": "2026-02-10"}
    first = calculate("savings-rate", **request)
    assert (first["income"], first["spending"]) == (0, -80)
    saved = first["inputs"]["known_accounts"]
    assert calculate("savings-rate", **request, known_accounts=saved)["inputs"]["known_accounts"] == saved
