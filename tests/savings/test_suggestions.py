"""Suggestions take a household to its true rate, and change nothing until they are applied."""

import re

import pytest

from tests.support.calls import ROOT, warning_codes
from tests.support.exports import BANK, accepted, fix, flows, rate, warning
from tests.support.files import upload
from tests.support.households import AS_OF, WORDINGS, downloads
from workings.core import limits
from workings.core.errors import TooLarge

SAMPLES = [upload((ROOT / "docs/samples" / name).read_bytes(), name) for name in ("checking.csv", "card.csv")]


@pytest.mark.parametrize("wording", WORDINGS)
@pytest.mark.parametrize(("card_sign", "days_to_arrive"), [(1, 1), (-1, 8)])
def test_suggestions_alone_give_the_true_figures(wording, card_sign, days_to_arrive):
    household = downloads(WORDINGS[wording], card_sign=card_sign, days_to_arrive=days_to_arrive)
    result = accepted(*household.files, as_of=AS_OF)
    assert (result["income"], result["spending"]) == (household.income, float(household.spending))


def test_each_suggestion_moves_the_rate_as_far_as_it_says():
    options, steps = {"as_of": "2026-04-01"}, []
    result = rate(*SAMPLES, **options)
    while found := [(each, x) for each in result["warnings"] for x in each.get("fixes", ()) if x["suggested"]]:
        doubt, suggestion = found[0]
        before, options = result["rate"], options | suggestion["set"]
        result = rate(*SAMPLES, **options)
        assert re.findall(r"[\d.]+(?=%)", doubt["message"]) == [str(before), str(result["rate"])]
        steps.append(result["rate"])
    assert steps == [24.8, 39.7, 40]  # 3,000 and then 4,800 of 12,100; 4,800 of 12,000


def test_a_rejected_suggestion_is_not_made_again():
    file = BANK + "2026-01-21,VANGUARD BUY,-100\n"
    result = accepted(file, **fix(rate(file), "rule_suggested", "Leave"))
    assert (result["spending"], "rule_suggested" in warning_codes(result)) == (-700, False)


def test_no_categories_says_that_savings_count_as_spending():
    assert "Money moved to savings counts as spending" in warning(rate(BANK), "no_categories")["message"]


SHOPPING = "".join(f"2026-01-{day},Shop {'abc'[day % 3]},{day}\n" for day in range(10, 22))  # 186 in all
CASES = {
    "money back from a shop, whatever the bank calls money in": (
        ["Date,Payee,Type,Amount\n2026-01-02,a,CREDIT,1000\n2026-01-05,Oak,DEBIT,-90\n2026-01-29,Oak,CREDIT,40"],
        1000, -50,
    ),
    "or however it words the purchase": (
        [BANK + "2026-01-21,CARD PAYMENT TO OAK,-90\n2026-01-29,CREDIT FROM OAK,40"], 1000, -650
    ),
    "a payment from someone who was paid more is no refund": (
        [BANK + "2026-01-21,PAYMENT TO OAK,-90\n2026-01-29,PAYMENT FROM OAK,40"], 1040, -690
    ),
    "a broker topped up by card, and a shop with a broker's name": (
        [BANK + "2026-01-21,CARD PAYMENT TO FREETRADE,-200\n2026-01-22,CARD PAYMENT TO NUTMEG,-7.50"], 1000, -607.5
    ),
    "a payment to a person that the bank files as a transfer": (
        ["Date,Payee,Category,Amount\n2026-01-02,a,Salary,1000\n2026-01-29,Zelle to Oak,Transfer,-30"], 1000, -30
    ),
    "a card that lists refunds but no payments": ([f"Date,Payee,Amount\n{SHOPPING}2026-01-25,Shop a,-6"], 0, -180),
    "a card with no header, whose payments have a column and a minus": (
        ["2026-01-03,Oak,,30.00\n2026-01-04,Elm,,20.00\n2026-01-05,Ash,,5.00\n2026-01-25,Direct Debit,-99.00,"], 0, -55
    ),
    "a card's bill with no card file stays spending": ([BANK + "2026-01-21,CREDIT CARD AUTOPAY,-100"], 1000, -700),
    "so does one that the bank calls a card payment": (
        ["Date,Payee,Category,Amount\n2026-01-02,a,Salary,1000\n2026-01-29,b,Credit Card Payment,-300"], 1000, -300
    ),
    "and that of a second card": (
        [
            BANK + "2026-01-21,CHASE CREDIT CRD EPAY,-100\n2026-01-22,AMEX EPAYMENT,-70",
            "Date,Payee,Amount\n2026-01-03,a,30\n2026-01-04,b,20\n2026-01-22,PAYMENT THANK YOU,-100",
        ], 1000, -720,
    ),
    "a refund filed under payments": (
        [
            "Date,Description,Amount,Category\n2026-01-03,COATS,900,Merchandise\n2026-01-15,NOODLES,40,Restaurants\n"
            "2026-01-18,COATS,-300,Payments and Credits\n"
            "2026-01-28,INTERNET PAYMENT - THANK YOU,-500,Payments and Credits"
        ], 0, -640,
    ),
    "a card alone has no income": (
        ['Date,Description,Debit,Credit\n2026-01-03,COATS,300,\n2026-01-28,"ONLINE PAYMENT, THANK YOU",,-500'], 0, -300
    ),
    "a card with no header, whose balance is what is owed": (
        ["01/03/2026,a,30.00,,130.00\n01/04/2026,b,20.00,,150.00\n01/28/2026,PAYMENT - THANK YOU,,100.00,50.00"], 0, -50
    ),
    "moves between pots": (
        [
            "Date,Type,Name,Category,Amount\n2026-01-02,Bacs,Works,Income,2000\n"
            "2026-01-03,Pot transfer,Rainy day,Savings,-500\n"
            "2026-01-03,Pot transfer,Bills,Transfers,-900\n"
            "2026-01-14,Pot transfer,Bills,Bills,900\n2026-01-24,DD,Rent,Bills,-900"
        ], 2000, -900,
    ),
    "money back from a broker is not income": ([BANK + "2026-01-21,SCHWAB MONEYLINK,300"], 1000, -600),
    "but interest and a pension are": ([BANK + "2026-01-21,SAVINGS INT,3\n2026-01-22,STATE PENSION,7"], 1010, -600),
    "a refund lowers spending, and a tax refund is income": (
        [BANK + "2026-01-21,Coffee,5\n2026-01-22,SHOP REFUND,20\n2026-01-23,IRS TAX REFUND,100"], 1100, -575
    ),
    "a friend's thanks do not make an account a card": ([BANK + "2026-01-21,Sam thank you,20"], 1020, -600),
    "an account that is mostly paid into keeps its signs": (
        ["Date,Payee,Amount\n2026-01-02,Acme,2000\n2026-01-09,Lodger,400\n2026-01-28,Rent,-900"], 2400, -900
    ),
    "a bank's own category for pay": (
        ["Data,Opis,Kategoria,Kwota\n2026-01-02,Firma,Wpływy - inne,2000\n2026-01-28,Sklep,Żywność,-900"], 2000, -900
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_what_is_and_is_not_suggested(case):
    files, income, spending = CASES[case]
    result = accepted(*files)
    assert (result["income"], result["spending"]) == (income, spending)


def test_a_name_changes_no_figure_by_itself():
    assert flows(BANK + "2026-01-21,VANGUARD BUY,-100\n2026-01-22,SHOP REFUND,20") == (1020, -700)


def test_a_suggested_rule_is_narrowed_until_it_spares_other_lines():
    file = BANK + "2026-01-21,VANGUARD 1,-100\n2026-01-22,VANGUARD CLEANING,-50\n"
    assert accepted(file)["spending"] == -650


def monthly(*lines):
    """Each day, payee and amount, in November, December and January."""
    rows = (f"{month}-{day:02},{rest}" for month in ("2025-11", "2025-12", "2026-01") for day, rest in lines)
    return "\n".join(["Date,Payee,Amount", *rows])


PAY_AND_RENT = [(1, "ACME PAYROLL,1000"), (28, "Oak Flats,-600")]
TAKINGS = [(day, f"{'ETSY' if day % 2 else 'STRIPE'},{40 + day}") for day in range(1, 21)]  # 1,010 in all
PURCHASES = [(day, f"FUEL STOP,-{day}") for day in range(1, 6)]  # 15 in all
HOUSEHOLDS = {
    "many small takings are no card's purchases": (
        [monthly(*TAKINGS, (2, "Oak Flats,-600"), (28, "City Water,-40"))], 3030, -1920
    ),
    "a broker may be the employer": ([monthly((1, "MORGAN STANLEY,1000"), (28, "Oak Flats,-600"))], 3000, -1800),
    "initials of saving in a shop's name": (
        [monthly(*PAY_AND_RENT, (5, "ROTH'S MARKET,-32.50"), (6, "ROTH IRA,-100"))], 3000, -1897.5
    ),
    "a transfer that takes a week": (
        [monthly(*PAY_AND_RENT, (10, "ELM BANK,-200")), monthly((17, "Transfer from Oak Bank,200"))], 3000, -1800
    ),
    "a purchase that meets an equal amount by chance": (
        [monthly(*PAY_AND_RENT) + "\n2026-01-10,Lodger,50", monthly(*PURCHASES) + "\n2026-01-11,FUEL STOP,-50"],
        3050, -1895,
    ),
}  # fmt: skip


@pytest.mark.parametrize(("files", "income", "spending"), HOUSEHOLDS.values(), ids=HOUSEHOLDS)
def test_a_series_is_judged_as_a_whole(files, income, spending):
    result = accepted(*files)
    assert (result["income"], result["spending"]) == (income, spending)


def test_a_rule_for_a_very_short_name_has_its_whole_text():
    (rule,) = fix(rate(BANK + "2026-01-21,NY 529 PLAN,-100"), "rule_suggested")["rules"]
    assert rule["contains"] == "NY 529 PLAN"


def test_wording_is_found_however_far_down_a_long_file():
    shops = "".join(f"2026-01-05,SHOP {number},-1\n" for number in range(4500))
    table = f"Date,Description,Amount\n2026-01-01,PAYROLL,10000\n{shops}2026-01-30,VANGUARD BUY,-500\n"
    result = accepted(table + "2026-01-31,Closing balance,5000\n")
    assert (result["income"], result["spending"]) == (10000, -4500)


def test_only_wording_that_differs_in_its_letters_counts_towards_the_limit(monkeypatch):
    def table(names):
        return "Date,Description,Amount\n" + "".join(f"2026-01-05,{name},-1\n" for name in names)

    monkeypatch.setattr(limits, "WORDING_CHARACTERS", 20)
    assert rate(table(f"SHOP {number}" for number in range(9)))["spending"] == -9
    with pytest.raises(TooLarge, match="limit of 20 characters of different payees"):
        rate(table(f"SHOP {letter}" for letter in "ABCD"))
