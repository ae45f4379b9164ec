from datetime import date, timedelta
from random import Random

import pytest

from tests.support.spending import bank, every, monthly, trends

PAY = [*monthly("ACME PAYROLL", [5000] * 24, day=1), (date(2026, 12, 30), "ONE OFF", -1)]


def result_of(*rows, **options):
    return trends(bank("a.csv", sorted([*PAY, *(row for some in rows for row in some)])), as_of="2027-01-01", **options)


def found(*rows):
    return [(x["every"], x["amount"], x["previous_amount"], x["stopped"]) for x in result_of(*rows)["recurring"]]


def test_each_cadence_is_priced_for_a_year_from_every_month_of_the_file():
    result = result_of(
        every(7, "VEG BOX", [-22] * 104),
        every(14, "SPARKLE CLEANERS", [-40] * 52),
        monthly("NETFLIX.COM", [-15.49] * 20 + [-17.99] * 4),
        every(91, "THAMES WATER", [-120] * 8),
        every(365, "DOMAIN RENEWAL", [-20] * 2),
        monthly("OLD MAGAZINE", [-9] * 6),
        months_count=1,
    )
    assert [(x["payee"], x["every"], x["yearly_cost"], x["stopped"]) for x in result["recurring"]] == [
        ("VEG BOX", "week", 1144, False),
        ("SPARKLE CLEANERS", "fortnight", 1040, False),
        ("THAMES WATER", "quarter", 480, False),
        ("NETFLIX.COM", "month", 215.88, False),
        ("OLD MAGAZINE", "month", 108, True),
        ("DOMAIN RENEWAL", "year", 20, False),
    ]
    assert result["recurring_yearly_cost"] == 1144 + 1040 + 480 + 215.88 + 20
    netflix = result["recurring"][3]
    assert (netflix["category"], netflix["previous_amount"], netflix["last_date"]) == (
        "Entertainment",
        15.49,
        "2026-12-05",
    )


def test_the_message_names_the_rise_that_costs_most_in_a_year():
    rises = monthly("ZORBLAT", [-10] * 20 + [-14] * 4), every(7, "QUUX", [-20] * 90 + [-22] * 14)
    sentence = result_of(*rises)["message"].rpartition(". ")[2]
    assert ("QUUX" in sentence, "ZORBLAT" in sentence) == (True, False)


def test_a_billing_day_may_drift_and_a_month_may_be_skipped():
    chance = Random(1)
    drifting = [(day + timedelta(chance.randint(-3, 3)), *rest) for day, *rest in monthly("CITY GYM", [-45] * 24, 27)]
    assert found(drifting[:10], drifting[11:]) == [("month", 45, None, False)]


def test_a_bill_that_varies_is_its_mean():
    assert found(monthly("CITY POWER CO", [-80, -95.5, -120, -104.5] * 6)) == [("month", 100, None, False)]


@pytest.mark.parametrize("other_day", [5, 7, 20])
def test_two_subscriptions_at_one_payee_are_apart(other_day):
    rows = monthly("APPLE.COM/BILL", [-2.99] * 24), monthly("APPLE.COM/BILL", [-9.99] * 12 + [-10.99] * 12, other_day)
    one_off = [(date(2026, 3, 14), "APPLE.COM/BILL", -4.49)]
    assert found(*rows, one_off) == [("month", 10.99, 9.99, False), ("month", 2.99, None, False)]


def test_two_equal_memberships_are_not_one_every_fortnight():
    assert (
        found(monthly("CITY GYM", [-45] * 24, 3), monthly("CITY GYM", [-45] * 24, 18))
        == [("month", 45, None, False)] * 2
    )


@pytest.mark.parametrize("payee", ["CORNER GROCER", "ZORBLAT"])
@pytest.mark.parametrize("seed", range(5))
def test_a_shop_that_is_merely_frequent_does_not_recur(payee, seed):
    chance = Random(seed)
    days = [date(2025, 1, 1) + timedelta(chance.randrange(728)) for _ in range(40 * (seed + 1))]
    assert found([(day, payee, -chance.randrange(500, 15000) / 100) for day in days]) == []
    assert found(every(7, payee, [-chance.randrange(5000, 15000) / 100 for _ in range(104)])) == []
    assert found([(day, payee, chance.choice([-3.5, -3.5, -4.25, -7])) for day in days]) == []


def test_a_subscription_stands_out_among_a_shops_other_lines():
    chance = Random(1)
    orders = [
        (date(2025, 1, 1) + timedelta(chance.randrange(728)), "AMAZON", -chance.randrange(9000) / 100)
        for _ in range(90)
    ]
    assert found(orders, monthly("AMAZON", [-14.99] * 24)) == [("month", 14.99, None, False)]


def test_a_bill_that_names_its_month_or_a_reference_is_one_bill():
    rows = [(day, f"OAK RENT {day:%B}", amount) for day, _, amount in monthly("", [-900] * 24)]
    rows += [(day, f"Spotify P{day:%j}A{day:%y}F", amount) for day, _, amount in monthly("", [-11] * 24)]
    assert found(rows) == [("month", 900, None, False), ("month", 11, None, False)]


def test_savings_cash_and_a_cards_bill_are_not_charges():
    assert found(monthly("CREDIT CARD AUTOPAY", [-810.5, -640.25, -977] * 8)) == []
    assert found(monthly("TRANSFER TO SAVINGS", [-500] * 24), monthly("ATM WITHDRAWAL", [-100] * 24)) == []


def test_a_price_in_another_currency_does_not_change_with_the_rate():
    euros = bank("b.csv", monthly("SPOTIFY", [-10] * 6), "EUR")
    result = trends(bank("a.csv", monthly("ACME PAYROLL", [5000] * 6), "USD"), euros)
    (charge,) = result["recurring"]
    assert (charge["amount"], charge["previous_amount"]) == (11.42, None)  # 1.1423 dollars on 5 June 2025


def test_a_charge_has_not_stopped_because_its_file_ends_earlier():
    card = bank("card.csv", monthly("NETFLIX.COM", [-15] * 22, 28))
    (charge,) = (x for x in trends(bank("a.csv", PAY[:-1]), card, as_of="2027-01-01")["recurring"])
    assert not charge["stopped"]
