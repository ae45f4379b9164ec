"""What a line is, is judged in the first answer. Each judgement can be reversed, and a real doubt is open."""

import re

import pytest

from tests.support.calls import ROOT, warning_codes
from tests.support.exports import BANK, fix, flows, rate, warning
from tests.support.files import upload
from workings.core import limits
from workings.core.data import load_data
from workings.core.errors import TooLarge
from workings.savings.wording import vocabulary

SAMPLES = [upload((ROOT / "docs/samples" / name).read_bytes(), name) for name in ("checking.csv", "card.csv")]


def test_the_manuals_files_need_no_option():
    result = rate(*SAMPLES, as_of=None)
    assert (result["income"], result["spending"], result["rate"], result["provisional"]) == (12_000, -7200, 40, False)
    assert {each["code"]: each["kind"] for each in result["warnings"]} == dict.fromkeys(
        ("outflow_sign_assumed", "saving_assumed", "refund_assumed", "transfers_paired"), "assumed"
    )


def test_each_fix_moves_the_rate_as_far_as_its_warning_says():
    rates = {}
    for each in rate(*SAMPLES, as_of=None)["warnings"]:
        rates[each["code"]] = after = rate(*SAMPLES, as_of=None, **each["fixes"][0]["set"])["rate"]
        assert re.findall(r"[\d.]+(?=%)", each["message"]) == ["40.0", str(after)]
    # 3,000 of 12,000; 4,800 of 12,100; 4,800 of 14,250
    assert [rates[code] for code in ("saving_assumed", "refund_assumed", "transfers_paired")] == [25, 39.7, 33.7]


def test_every_fact_that_a_clue_needs_is_a_tag_or_is_worked_out():
    source = "".join(path.read_text() for path in (ROOT / "shared/workings/savings").glob("[ia]*/*.py"))
    known = {*vocabulary("wording"), *re.findall(r"(\w+)=", source), *re.findall(r'"(\w+)"', source)}
    clues = [clue for each in load_data("workings.savings", "data/judgements.toml").values() for clue in each]
    facts = {fact for clue in clues for fact in re.findall(r"\w+", clue["when"])}
    assert {fact for fact in facts if not {fact, re.sub("^(in|out)_", "", fact)} & known} == set()


SHOPPING = "".join(f"2026-01-{day},Shop {'abc'[day % 3]},{day}\n" for day in range(10, 22))  # 186 in all
CASES = {
    "money back from a shop, whatever the bank calls money in": (
        ["Date,Payee,Type,Amount\n2026-01-02,a,CREDIT,1000\n2026-01-05,Oak,DEBIT,-90\n2026-01-29,Oak,CREDIT,40"],
        1000, -50,
    ),
    "or however it words the purchase": (
        [BANK + "2026-01-21,CARD PAYMENT TO OAK,-90\n2026-01-29,CREDIT FROM OAK,40"], 1000, -650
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
    "a card whose payments are worded as a debit card's purchases are": (
        [BANK + "2026-01-21,NORTHBANK,-99", "Date,Payee,Amount\n2026-01-03,Oak,30\n2026-01-04,Elm,21\n"
         "2026-01-22,CARD PAYMENT RECEIVED,-99"], 1000, -651,
    ),
    "a refund with a word before the shop's name": (
        [BANK + "2026-01-21,OAK COATS,-90\n2026-01-29,ANNULERING OAK COATS,40"], 1000, -650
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
def test_the_first_answer_is_right(case):
    files, income, spending = CASES[case]
    assert flows(*files) == (income, spending)


def test_a_fixs_rule_spares_a_payee_whose_name_starts_alike():
    file = BANK + "2026-01-21,VANGUARD 1,-100\n2026-01-22,VANGUARD BUY,-50\n"
    assert flows(file, **fix(rate(file), "saving_assumed", "only 'VANGUARD'")) == (1000, -700)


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
    assert flows(*files) == (income, spending)


@pytest.mark.parametrize(
    ("line", "spending", "is_open"),
    [
        ("VANGUARD PEST CONTROL,-100", -2100, False),
        ("FIRST SAVINGS BANK MORTGAGE,-100", -2100, False),
        ("TRANSFER TO CHECKING J SMITH CHILD SUPPORT,-100", -2100, False),
        ("MERRILL GARDENS,-100", -2100, True),
        ("TRANSFER TO ISA MARTIN,-100", -2100, True),
        ("ALLY AUTO PAYMENT,-100", -2100, True),
        ("MARCUS GS BANK TRANSFER,-100", -1800, False),
        ("BETTERMENT QUILTERS LLC,-100", -1800, True),
        ("HARBORLIGHT,-100", -2100, True),
        ("HARBORLIGHT,-97.31", -2091.93, False),
        ("HARBORLIGHT INVESTMENTS,-100", -1800, False),
        ("BETTERMENT QUILTERS,-100", -1800, True),
        ("MERRILL GARDENS,-5", -1815, False),  # half a point
    ],
)
def test_a_word_of_saving_is_weighed_with_the_rest_of_the_payee(line, spending, is_open):
    result = rate(monthly(*PAY_AND_RENT, (9, line)))
    assert (result["income"], result["spending"], result["provisional"]) == (3000, spending, is_open)


def test_an_open_doubt_has_a_fix_for_each_side_and_either_settles_it():
    file = monthly(*PAY_AND_RENT, (9, "MERRILL GARDENS,-100"))
    results = [rate(file, **each["set"]) for each in warning(rate(file), "saving_assumed")["fixes"]]
    assert [(each["spending"], each["provisional"]) for each in results] == [(-1800, False), (-2100, False)]


@pytest.mark.parametrize(("payee", "income", "is_open"), [("LOAN DISBURSEMENT", 3000, False), ("OAKWELL", 3000, True)])
def test_a_large_sum_is_borrowed_if_it_says_so_and_else_a_doubt(payee, income, is_open):
    result = rate(monthly(*PAY_AND_RENT) + f"\n2026-01-12,{payee},5000")
    assert (result["income"], result["provisional"]) == (income, is_open)


@pytest.mark.parametrize(("payer", "is_open"), [("GLOBEX", True), ("GLOBEX LTD", False), ("GLOBEX PAYROLL", False)])
def test_a_partners_pay_is_not_paired_with_the_rent(payer, is_open):
    partner = monthly((27, f"{payer},600"), (3, "Garage,-50"), (9, "Kiosk,-5"))
    result = rate(monthly(PAY_AND_RENT[0], (28, "Halvorsen,-600")), partner)
    assert (result["income"], result["spending"], result["provisional"]) == (4800, -1965, is_open)


def test_a_wallet_keeps_the_signs_that_its_balance_shows():
    sales = [(day, f"Buyer {'ABCDEF'[day - 2]}", 10 + day) for day in range(2, 8)]  # 87 in all
    rows = [f"2026-01-0{day},{who},{amount},{sum(x for *_, x in sales[: day - 1])}" for day, who, amount in sales]
    assert flows("\n".join(["Date,Name,Amount,Balance", *rows, "2026-01-29,Oak,-60,27"])) == (87, -60)


@pytest.mark.parametrize("leg", ["credit card autopay", "payment thank you"])
def test_leaving_out_one_leg_of_a_card_payment_does_not_make_the_other_count(leg):
    assert flows(*SAMPLES, as_of=None, rules=[{"payee": leg, "treat_as": "excluded"}]) == (12_000, -7200)


def test_a_line_to_a_broker_in_an_apps_export_is_saved():
    header = "Date,Merchant,Category,Account,Original Statement,Notes,Amount,Tags\n"
    rows = "2026-01-01,Work,Paychecks,Cash,W,,1000,\n2026-01-28,Vanguard,Investment,Cash,V,,-500,\n"
    result = rate(header + rows + "2026-01-29,Oak Vet,Emergency Fund,Cash,O,,-81.20,\n")
    assert (result["spending"], warning_codes(result)) == (-81.2, ["saving_assumed"])


def test_wording_is_found_however_far_down_a_long_file():
    shops = "".join(f"2026-01-05,SHOP {number},-1\n" for number in range(4500))
    table = f"Date,Description,Amount\n2026-01-01,PAYROLL,10000\n{shops}2026-01-30,VANGUARD BUY,-500\n"
    result = rate(table + "2026-01-31,Closing balance,5000\n")
    assert (result["income"], result["spending"]) == (10000, -4500)


def test_only_wording_that_differs_in_its_letters_counts_towards_the_limit(monkeypatch):
    def table(names):
        return "Date,Description,Amount\n" + "".join(f"2026-01-05,{name},-1\n" for name in names)

    monkeypatch.setattr(limits, "WORDING_CHARACTERS", 20)
    assert rate(table(f"SHOP {number}" for number in range(9)))["spending"] == -9
    with pytest.raises(TooLarge, match="characters of different payees and memos; the limit is 20"):
        rate(table(f"SHOP {letter}" for letter in "ABCD"))


def test_with_no_income_a_judgement_says_how_far_it_moves_spending():
    result = rate("Date,Payee,Amount\n2026-01-02,VANGUARD BUY,-600\n2026-01-30,GROCER,-45.50")
    assert any("would move spending from 45.50 to 645.50." in each["message"] for each in result["warnings"])
