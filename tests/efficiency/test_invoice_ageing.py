"""The arithmetic of an ageing, on typed invoices."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.efficiency.messages import kinds, numbers_in
from tests.support.calls import faults
from tests.support.workings import assert_workings_hold
from workings import calculate
from workings.core import limits

NAME, TODAY = "invoice-ageing", date(2026, 6, 30)
INVOICES = [
    {"party": "North", "number": "1", "date": "2026-03-10", "due": "2026-04-09", "amount": 4000, "paid": "2026-05-19"},
    {"party": "South", "number": "2", "date": "2026-04-05", "due": "2026-05-05", "amount": 2000, "paid": "2026-05-03"},
    {"party": "North", "number": "3", "date": "2026-04-20", "due": "2026-05-20", "amount": 5000},
    {"party": "South", "number": "4", "date": "2026-06-01", "due": "2026-07-01", "amount": 1500},
    {"party": "NORTH ", "number": "5", "date": "2026-06-15", "due": "2026-07-15", "amount": 3500},
]


def age(invoices=INVOICES, **options):
    result = calculate(NAME, invoices=invoices, **{"as_of": str(TODAY)} | options)
    assert_workings_hold(result)
    return result


def late_by(days, amount=100, party="A", **more):
    due = TODAY - timedelta(days)
    return {"party": party, "date": str(due - timedelta(30)), "due": str(due), "amount": amount} | more


def totals(rows):
    return [row["total"] for row in rows]


def test_the_collection_measures_follow_from_what_is_open_and_what_was_invoiced():
    result = age()
    # From 2 April, 12,000 was invoiced, and 4,000 was open before it.
    expected = {"total": 10_000, "current": 5000, "overdue": 5000, "days_outstanding": 75, "best_possible_days": 37.5}
    expected |= {"days_delinquent": 37.5, "collection_effectiveness_percent": 54.55, "average_days_to_pay": 56}
    assert {name: result[name] for name in expected} == expected
    assert (result["provisional"], result["warnings"]) == (False, [])
    assert numbers_in(result)[:5] == [10_000, 5000, 50, 75, 37.5]


def test_a_party_spelt_in_two_cases_is_one_and_the_parties_days_add_up():
    assert [list(party.values()) for party in age()["parties"]] == [
        ["North", 8500, 5000, 85, 63.75, 40],
        ["South", 1500, 0, 15, 11.25, -2],
    ]


@pytest.mark.parametrize(("late", "band"), [(-5, 0), (0, 0), (1, 1), (30, 1), (31, 2), (60, 2), (90, 3), (91, 4)])
def test_an_invoice_is_aged_from_its_due_date(late, band):
    assert totals(age([late_by(late)])["buckets"]) == [100 * (at == band) for at in range(5)]


def test_an_earlier_day_knows_nothing_of_later_invoices_or_payments():
    result = age(as_of="2026-05-03")
    assert (result["total"], result["overdue"], result["average_days_to_pay"]) == (9000, 4000, 28)
    assert list(faults(NAME, invoices=INVOICES, as_of="2020-01-01")) == ["as_of"]


def test_with_no_day_it_is_that_of_the_latest_invoice_or_payment():
    assert calculate(NAME, invoices=INVOICES)["as_of"] == "2026-06-15"
    assert calculate(NAME, invoices=INVOICES[:3])["as_of"] == "2026-05-19"


def test_a_list_that_is_all_paid_offers_the_day_of_its_last_invoice():
    (warning,) = calculate(NAME, invoices=INVOICES[:2])["warnings"]
    assert (warning["code"], warning["fixes"][0]["set"]) == ("all_paid", {"as_of": "2026-04-05"})


def test_a_credit_note_is_aged_and_a_part_payment_leaves_its_balance():
    result = age([late_by(40, 1000, balance=300), late_by(5, -120)])
    assert (totals(result["buckets"]), result["days_outstanding"]) == ([0, -120, 300, 0, 0], 18.41)  # 90 × 180 ÷ 880
    assert list(faults(NAME, invoices=[late_by(1, 100, balance=101)])) == ["invoices.0.balance"]


def test_with_no_due_date_the_terms_are_assumed_unless_they_are_given():
    undue = [{"party": "A", "date": "2026-04-20", "amount": 100}]
    assert (totals(age(undue)["buckets"])[2], kinds(age(undue))) == (100, {"terms_assumed": "assumed"})
    assert (age(undue, terms_days=90)["current"], age(undue, terms_days=90)["warnings"]) == (100, [])


def test_a_list_much_shorter_than_the_window_offers_a_shorter_one():
    (warning,) = age([late_by(-20)])["warnings"]
    assert (warning["code"], warning["fixes"][0]["set"]) == ("short_history", {"window_days": 11})


def test_payments_are_expected_at_each_partys_own_lateness():
    result = age()
    # North pays 40 days late: number 3 is a day past that, and number 5 has 55 days to go. South pays 2 days early.
    assert totals(result["weeks"]) == [6500, 0, 0, 0, 0, 0, 0, 3500, 0, 0, 0, 0, 0]
    assert (result["weeks"][0]["start"], result["weeks"][12]["start"]) == ("2026-07-01", "2026-09-23")


def test_an_invoice_long_past_its_day_is_not_counted_on():
    result = age([late_by(200, 700), late_by(10, 50)])
    assert (totals(result["weeks"])[:3], result["expected_later"]) == ([0, 50, 0], 700)


def test_customers_are_chased_by_amount_and_suppliers_paid_by_age():
    invoices = [late_by(5, 900, "Large"), late_by(70, 100, "Old"), late_by(-3, 5000, "Not due")]
    invoices += [late_by(9, 50, "In credit"), late_by(-1, -80, "In credit")]
    assert [each["party"] for each in age(invoices)["chase"]] == ["Large", "Old"]
    assert [each["party"] for each in age(invoices, side="payables")["chase"]] == ["Old", "Large"]


def test_a_figure_with_no_meaning_is_null_with_its_reason():
    result = age([late_by(400, -100)])
    nulls = {name for name, value in result.items() if value is None}
    assert {"days_outstanding", "average_days_to_pay"} <= nulls <= set(result["missing"])
    assert result["parties"][0]["share_percent"] is None


def test_past_the_limit_the_smallest_parties_share_a_row():
    parties = age([late_by(1, 1 + at, f"P{at}") for at in range(limits.PARTIES + 3)])["parties"]
    assert (len(parties), parties[-1]["total"]) == (limits.PARTIES + 1, 1 + 2 + 3)


histories = st.lists(
    st.tuples(st.integers(0, 200), st.integers(-5, 60), st.none() | st.integers(-3, 120), st.integers(-50, 900)),
    min_size=1,
    max_size=12,
)


@settings(max_examples=40, deadline=None)
@given(histories)
def test_each_month_end_is_what_a_count_of_the_invoices_gives(history):
    rows = [(TODAY - timedelta(ago), terms, wait, amount) for ago, terms, wait, amount in history]
    rows = [(day, day + timedelta(terms), wait and day + timedelta(wait), amount) for day, terms, wait, amount in rows]
    invoices = [
        {"party": f"P{amount % 3}", "date": str(day), "due": str(due), "amount": amount}
        | ({"paid": str(paid)} if paid else {})
        for day, due, paid, amount in rows
    ]
    result = age(invoices)
    assert result["months"][-1]["total"] == result["total"] == sum(totals(result["parties"]))
    assert sum(totals(result["weeks"])) + result["expected_later"] == result["total"]
    for month in result["months"]:
        end = date.fromisoformat(month["end"])
        still_open = [(due, amount) for day, due, paid, amount in rows if day <= end and not (paid and paid <= end)]
        assert month["total"] == sum(amount for _, amount in still_open)
        assert month["overdue"] == sum(amount for due, amount in still_open if due < end)
