"""Guessed categories. How often a payee alone gets the right one is measured by `benchmarks/payees.py`."""

import pytest

from benchmarks.payees import LISTS, scored
from tests.support.spending import bank, trends
from workings import calculate
from workings.core.data import load_data
from workings.savings.calculators.spending_trends import CATEGORIES

PAY = ("2025-03-01", "ACME PAYROLL", 5000)
APP = "Date,Merchant,Category,Account,Original Statement,Notes,Amount,Tags\n"


def totals(*files, **options):
    result = trends(*files, as_of="2025-04-01", **options)
    return {each["category"]: (each["total"], each["guessed"]) for each in result["categories"]}


def spent_at(*payees, more=""):
    rows = [("2025-03-28", *(payee if more else [payee])[:1], -10, *(payee[1:] if more else ())) for payee in payees]
    return bank("new.csv", [(*PAY, *[""] * more.count(",")), *rows], more=more)


def app(*rows):
    lines = [f"2025-02-27,{merchant},{category},Checking,{original},,-80," for merchant, category, original in rows]
    return {
        "name": "app.csv",
        "text": APP + "\n".join(["2025-02-01,Acme,Paychecks,Checking,ACME PAYROLL,,5000,", *lines]),
    }


@pytest.mark.parametrize(
    ("payee", "category"),
    [
        ("POS DEBIT WAL-MART #2231 TULSA OK", "Shopping"),
        ("SQ *LITTLE BEAN COFFEE RO", "Eating out"),
        ("KROGER FUEL 0412", "Transport"),
        ("SHELL BEACH CAFE", "Eating out"),
        ("UNIVERSITY DENTAL", "Health"),
        ("OAK MORTGAGE LOAN", "Housing"),
        ("ENTERPRISE RENT A CAR", "Travel"),
        ("NON-CHASE ATM FEE", "Fees"),
        ("AMERICAN CANCER SO", "Giving"),
        ("ZELLE TO A SAMPLE RENT", "Housing"),
        ("ZELLE TO JAMES KROGER", "Uncategorized"),
        ("MRS A CHURCH", "Uncategorized"),
        ("DELTA CONSULTING", "Uncategorized"),
        ("QX 12 CHURCH STREET", "Uncategorized"),
        ("ZORBLAT 0077", "Uncategorized"),
    ],
)
def test_a_payee_gets_the_category_that_its_words_show_or_none(payee, category):
    assert totals(spent_at(payee)) == {category: (-10, 0 if category == "Uncategorized" else -10)}


@pytest.mark.parametrize("path", LISTS, ids=lambda path: path.stem)
def test_most_payees_get_their_category_and_few_a_wrong_one(path):
    _, right_percent, wrong_percent = scored(path)
    assert (right_percent >= 80, wrong_percent <= 5) == (True, True)


def test_the_households_own_lines_come_before_the_code_and_the_code_before_the_payee():
    new = spent_at(("TESCO 0077", 5812), ("SQ *BLUE BOT 12", 5812), ("SAFEWAY", 5541), ("ALDI", 5999), more=",MCC")
    own = app(("Tesco", "Hobbies", "TESCO 0042"), ("Blue Bottle", "Hobbies", "SQ *BLUE BOT 99"))
    assert totals(own, new, months_count=2) == {
        "Hobbies": (-180, -20),
        "Transport": (-10, -10),
        "Groceries": (-10, -10),
    }


def test_a_payee_that_could_be_anybody_or_is_split_evenly_teaches_nothing():
    own = app(("Check 1041", "Rent", ""), ("Zorblat", "Pets", ""), ("Zorblat", "Toys", ""))
    assert totals(own, spent_at("CHECK 1042", "ZORBLAT"), months_count=2)["Uncategorized"] == (-20, 0)


def test_a_guess_joins_the_households_category_of_that_name():
    assert totals(app(("Zorblat", "groceries", "")), spent_at("ALDI"), months_count=2) == {"groceries": (-90, -10)}


@pytest.mark.parametrize("category", ["Gifts", "Uncategorized"])
def test_a_rule_corrects_a_guess(category):
    result = trends(spent_at("TESCO STORES 3021"), as_of="2025-04-01")
    (payee,) = result["payees"]
    assert (payee["category"], payee["is_guess"]) == ("Groceries", True)
    rules = [{"payee": payee["payee"], "category": category}]
    assert totals(spent_at("TESCO STORES 17"), rules=rules) == {category: (-10, 0)}


def test_a_refund_lowers_its_shops_category():
    file = bank("a.csv", [PAY, ("2025-03-10", "ZALANDO", -90), ("2025-03-28", "ZALANDO REFUND", 30)])
    assert totals(file) == {"Shopping": (-60, -60)}


def test_a_guess_never_changes_what_counts_as_spending():
    options = {"files": [spent_at("ALDI", "OAK RENT")], "as_of": "2025-04-01", "excluded_categories": ["Groceries"]}
    assert (
        calculate("spending-trends", **options)["spending"] == calculate("savings-rate", **options)["spending"] == -20
    )


@pytest.mark.parametrize("name", ["brands", "map_brands", "trades", "merchant_codes"])
def test_the_lists_use_only_the_documented_categories(name):
    assert set(load_data("workings.savings", f"data/{name}.toml")) - set(CATEGORIES) <= {"Uncategorized"}
