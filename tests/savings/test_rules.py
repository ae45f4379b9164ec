"""The caller's own rules, and the payees and lines from which they are written."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.calls import faults, warning_codes
from tests.support.exports import BANK, fix, flows, rate, warning
from tests.support.files import upload
from workings import calculate

FILE = (
    "Date,Description,Memo,Type,Category,Amount\n2026-01-01,Works,,Bacs,Salary,1000\n"
    "2026-01-05,CAFÉ  ŁÓDŹ #12,a.b,Card,Food,-40\n2026-01-06,Café Łódź #99,,Card,Food,-60\n"
    "2026-01-07,Café Łódź #99,,Card,Food,10\n2026-01-28,Landlord,January,Standing order,,-510\n"
)


@pytest.mark.parametrize(
    ("conditions", "left_out"),
    [
        ({"contains": "cafe lodz"}, -90),
        ({"contains": "JANUARY"}, -510),
        ({"contains": "standing ORDER"}, -510),
        ({"contains": "a.b"}, -40),
        ({"contains": "cafe", "direction": "in"}, 10),
        ({"in_category": "food", "direction": "out"}, -100),
        ({"in_category": "Uncategorized"}, -510),
        ({"date": "2026-01-06", "amount": -60}, -60),
        ({"amount": 60, "direction": "out"}, -60),
        ({"account": "FILE0.csv"}, 400),
        ({"contains": ".*"}, 0),
        ({"contains": "landlord january"}, 0),
        ({"amount": 60}, 0),
    ],
)
def test_a_rule_takes_the_lines_that_meet_all_its_conditions(conditions, left_out):
    result = rate(FILE, rules=[conditions | {"treat_as": "excluded"}])
    assert result["reconciliation"]["excluded_category"] == left_out
    assert ("unknown_name" in warning_codes(result)) == (left_out == 0)


@pytest.mark.parametrize(
    ("treat_as", "wanted"),
    [("income", (910, -510)), ("spending", (1000, -600)), ("saving", (1000, -510)), ("transfer", (1000, -510))],
)
def test_each_treatment_holds_in_both_directions(treat_as, wanted):
    assert flows(FILE, rules=[{"contains": "cafe", "treat_as": treat_as}]) == wanted


def test_the_first_rule_decides_and_an_explained_line_says_which():
    rules = [{"contains": "#12", "category": "Treats"}, {"contains": "cafe", "treat_as": "excluded"}]
    lines = rate(FILE, rules=rules, explain="2026-01")["lines"][:3]
    assert [(each["file"], each["row"], each["rule_index"], each["category"], each["rule"]) for each in lines] == [
        ("file0.csv", 2, None, "Salary", "income"),
        ("file0.csv", 3, 0, "Treats", "money_out"),
        ("file0.csv", 4, 1, "Food", "excluded_category"),
    ]


def test_a_rules_category_can_be_income_or_named_in_an_option():
    rules = [{"contains": "pay", "category": "Wages"}, {"contains": "coffee", "category": "Work"}]
    assert flows(BANK, rules=rules, excluded_categories=["work"]) == (1000, -590)


def test_rules_work_on_an_inline_ledger():
    line = {"date": "2026-01-28", "account": "Main", "category": "Home"}
    splits = [{"amount": -300, "category": "Principal"}, {"amount": -200, "category": "Interest"}]
    ledger = [line | {"amount": 1000, "category": "Income"}, line | {"amount": -500, "splits": splits}]
    rules = [{"in_category": "principal", "treat_as": "saving"}]
    assert calculate("savings-rate", transactions=ledger, as_of="2026-02-01", rules=rules)["rate"] == 80


def test_a_rule_must_do_something():
    assert list(faults("savings-rate", transactions=[], rules=[{"contains": "a"}])) == ["rules.0.treat_as"]


def test_rules_that_match_nothing_can_be_removed():
    rules = [{"contains": "gone", "treat_as": "saving"}, {"contains": "rent", "treat_as": "saving"}]
    assert fix(rate(BANK, rules=rules), "unknown_name") == {"rules": rules[1:]}


def test_a_pair_with_no_wording_is_a_doubt_with_both_sides():
    other = "Date,Payee,Amount\n2026-01-10,LITTLE OAKS,-400.00\n2026-01-29,a,-5"
    files = (BANK + "2026-01-12,J LODGER,400.00\n", other)
    sides = [flows(*files, **each["set"]) for each in warning(rate(*files), "transfers_paired")["fixes"]]
    assert [flows(*files), *sides] == [(1400, -1005), (1000, -605), (1400, -1005)]


@pytest.mark.parametrize(("payee", "left_out"), [("rent", -590), ("RENT-A-CAR", -70), ("check", 0), ("ren", 0)])
def test_a_rules_payee_is_a_whole_name(payee, left_out):
    file = BANK + "2026-01-21,RENT-A-CAR #12,-70\n2026-01-22,PARENTS MAGAZINE,-9\n2026-01-23,CHECKCARD BEST BUY,-8\n"
    assert flows(file, rules=[{"payee": payee, "treat_as": "excluded"}])[1] == -687 - left_out


def test_a_rule_for_one_line_holds_under_any_files_name_and_is_not_called_unused_next_month():
    rules = [{"payee": "rent", "date": "2026-01-20", "amount": -590, "treat_as": "saving"}]
    assert flows(upload(BANK, "another.csv"), rules=rules) == (1000, -10)
    assert "unknown_name" not in warning_codes(rate(BANK.replace("2026-01", "2025-12"), rules=rules))


def test_a_rule_that_an_earlier_one_overrules_is_named_and_can_come_first():
    rules = [{"contains": "r", "treat_as": "spending"}, {"payee": "rent", "treat_as": "saving"}]
    assert flows(BANK, **fix(rate(BANK, rules=rules), "rule_outranked")) == (1000, -10)


def test_the_category_savings_is_saved_and_its_payee_is_still_listed():
    result = rate(BANK, rules=[{"payee": "rent", "category": "Savings"}])
    assert (result["spending"], result["payees"][1]["payee"], result["payees"][1]["rule_index"]) == (-10, "Rent", 0)


def test_a_shops_category_takes_its_refunds():
    file = upload(BANK + "2026-01-21,OAK COATS,-90\n2026-01-29,OAK COATS,40\n2026-01-30,REFUND OAK COATS,10\n")
    rules = [{"payee": "oak coats", "direction": "out", "category": "Clothes"}]
    trends = calculate("spending-trends", files=[file], rules=rules)
    assert [each["total"] for each in trends["categories"] if each["category"] == "Clothes"] == [-40]


def test_the_other_leg_of_money_saved_is_not_income():
    files = (BANK + "2026-01-22,To the fund,-100\n", upload("Date,Payee,Amount\n2026-01-22,In,100", account="Fund"))
    assert flows(*files, rules=[{"contains": "fund", "treat_as": "saving"}]) == (1000, -600)


@pytest.mark.parametrize(
    ("spellings", "name"),
    [
        (["CORNER GROCER #122", "Corner Grocer #9"], "CORNER GROCER"),
        (["POS 4411 TESCO STORES 3297 LEEDS", "POS 12 TESCO STORES 18"], "TESCO STORES"),
        (["PURCHASE AUTHORIZED ON 01/02 7-ELEVEN 3301", "7-ELEVEN 88"], "7-ELEVEN"),
        (["AMZN Mktp US*2K38H1", "AMZN Mktp US*9Z77Q2"], "AMZN Mktp US"),
        (["CREDIT FROM AMAZON.CO.UK*123", "CREDIT FROM AMAZON.CO.UK*9876"], "CREDIT FROM AMAZON.CO.UK"),
        (["NETFLIX.COM8665797172", "NETFLIX.COM4085403700"], "NETFLIX.COM"),
        (["Direct Debit 002962 ORIGIN ENERGY 4411", "Direct Debit 002963 ORIGIN ENERGY 18"], "ORIGIN ENERGY"),
        (["NEFT CR-CITI0000002-ACME LTD-CITIN26001", "NEFT CR-CITI0000002-ACME LTD-CITIN26032"], "ACME LTD"),
        (["/TRTP/SEPA/IBAN/NL12ABNA0123/NAME/Oak BV/REMI/May", "SEPA IBAN: NL12 Naam: Oak BV Kenmerk: 7"], "Oak BV"),
    ],
)
def test_a_payees_numbers_and_references_are_folded_away(spellings, name):
    rows = "".join(f"2026-01-28,{each},-5\n" for each in spellings)
    (payee,) = rate(f"Date,Payee,Amount\n{rows}")["payees"]
    assert payee == {
        "payee": name, "count": 2, "total": -10, "rule": "money_out", "rule_index": None, "contains": name.lower(),
        "direction": "out",
    }  # fmt: skip


def test_the_memo_stands_in_for_a_payee_that_is_only_a_set_phrase():
    rows = "2026-01-28,Direct Debit,Oak Gas 12,-5\n2026-01-28,Direct Debit,Elm Water 3,-7\n2026-01-28,Debit,,-1"
    payees = rate(f"Date,Description,Memo,Amount\n{rows}")["payees"]
    assert [(each["payee"], each["total"]) for each in payees] == [("Elm Water", -7), ("Oak Gas", -5), ("Debit", -1)]


@given(st.lists(st.text("aB É#*/09 -.\t\u0301ß\u00a0İ", max_size=14), min_size=1, max_size=4))
def test_a_payees_contains_matches_every_one_of_its_lines(names):
    ledger = [{"date": "2026-01-28", "account": "A", "amount": -1, "payee": name} for name in names]
    request = {"transactions": ledger, "as_of": "2026-02-01"}
    for payee in (each for each in calculate("savings-rate", **request)["payees"] if each["contains"]):
        ruled = calculate("savings-rate", **request, rules=[{"contains": payee["contains"], "treat_as": "saving"}])
        assert ruled["reconciliation"]["saving_category"] <= payee["total"], json.dumps(payee)
