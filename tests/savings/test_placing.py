from datetime import UTC, datetime

import pytest

from tests.support.calls import faults, warning_codes
from workings import calculate

ACCOUNTS = [{"name": "Card", "role": "budget"}, {"name": "Broker", "role": "asset"}, {"name": "Loan", "role": "debt"}]


def line(amount, category=None, day="2026-01-15", account="Checking", **more):
    return {"date": day, "account": account, "amount": amount, "category": category} | more


def household(*more, **options):
    """January 2026 with 1,000 in and 600 out, and whatever is added."""
    lines = [line(1000, "Ready to Assign", "2026-01-01"), line(-600, "Groceries"), *more]
    return {"as_of": "2026-02-10", "accounts": ACCOUNTS, "transactions": lines} | options


def rate(*more, **options):
    return calculate("savings-rate", **household(*more, **options))


def warning(result, code):
    return next(found["message"] for found in result["warnings"] if found["code"] == code)


def test_the_rate_is_what_was_kept_of_the_income():
    result = rate()
    assert [result[name] for name in ("income", "spending", "saved", "rate", "average_saved")] == [
        1000,
        -600,
        400,
        40,
        400,
    ]
    assert result["warnings"] == []
    assert result["inputs"]["transactions"] == {"count": 2}


@pytest.mark.parametrize(
    ("extra", "rule", "income", "spending"),
    [
        (line(5000, "Income", payee="Starting Balance"), "starting_balance", 1000, -600),
        (line(-2000, payee=" starting balance "), "starting_balance", 1000, -600),
        (line(-400, "Left out", transfer_account="card"), "transfer", 1000, -600),
        (line(400, "Income", transfer_account="Broker"), "transfer", 1000, -600),
        (line(400, transfer_account="Loan"), "transfer", 1000, -600),
        (line(-300, "Left out", transfer_account="Broker"), "excluded_category", 1000, -600),
        (line(300, "LEFT OUT"), "excluded_category", 1000, -600),
        (line(-300, "Pension", transfer_account="Broker"), "transfer_to_asset", 1000, -600),
        (line(-300, "Pension", transfer_account="Loan"), "saving_category", 1000, -600),
        (line(300, "Pension"), "saving_category", 1000, -600),
        (line(-300, "Car", transfer_account="Loan"), "money_out", 1000, -900),
        (line(-300), "money_out", 1000, -900),
        (line(-300, "Income"), "money_out", 1000, -900),
        (line(300, "income"), "income", 1300, -600),
        (line(300, "Tips"), "income", 1300, -600),
        (line(250, "Groceries"), "refund", 1000, -350),
        (line(200), "uncategorized_in", 1000, -600),
    ],
)
def test_the_first_rule_that_fits_places_a_line(extra, rule, income, spending):
    options = {"excluded_categories": ["left out"], "saving_categories": ["pension"], "income_categories": [" tips"]}
    result = rate(extra, explain="2026-01", **options)
    assert [placed["rule"] for placed in result["lines"] if placed["amount"] == extra["amount"]] == [rule]
    assert (result["income"], result["spending"]) == (income, spending)
    assert result["net_movement"] == 400 + extra["amount"]


def test_money_moved_to_and_from_assets_is_shown_apart():
    result = rate(line(-300, transfer_account="Broker"), line(50, transfer_account="Broker"))
    assert (result["rate"], result["moved_to_tracking"], result["moved_from_tracking"]) == (40, 300, 50)


def test_lines_on_tracking_accounts_do_not_count():
    assert (
        rate(line(900, "Income", account="Broker"), line(-50, day="2025-10-01", account="Loan"))["average_saved"] == 400
    )


def test_a_split_counts_by_its_lines():
    result = rate(
        line(-300, splits=[{"amount": -100, "category": "Interest"}, {"amount": -200, "transfer_account": "Broker"}])
    )
    assert (result["rate"], result["moved_to_tracking"]) == (30, 200)


def test_the_month_of_as_of_is_incomplete_and_left_out():
    assert rate(line(-900, "Rent", "2026-02-01"))["rate"] == 40


def test_as_of_defaults_to_today_in_utc():
    before = str(datetime.now(UTC).date())
    assert before <= calculate("savings-rate", transactions=[])["inputs"]["as_of"] <= str(datetime.now(UTC).date())


def test_a_month_without_income_has_no_rate_and_says_why():
    result = rate(line(-100, "Groceries", "2025-11-01"))
    assert [(month["month"], month["rate"]) for month in result["months"]] == [
        ("2025-11", None),
        ("2025-12", None),
        ("2026-01", 40),
    ]
    assert (result["rate"], result["average_saved"], result["worst_month"]) == (30, 100, "2026-01")
    assert "months.0.rate" in result["missing"]


def test_a_rate_rounds_a_half_away_from_zero_and_is_never_clamped():
    assert rate(line(-276.5, "Rent"))["rate"] == 12.4
    assert rate(line(-2523.5, "Rent"))["rate"] == -212.4


def test_months_rank_by_unrounded_rate_and_equal_ones_have_no_best():
    def december(spent):
        result = rate(line(1000, "Income", "2025-12-01"), line(spent, "Rent", "2025-12-02"))
        return result["best_month"], result["worst_month"]

    assert december(-600.01) == ("2026-01", "2025-12")
    assert december(-600) == (None, None)


def test_money_keeps_a_third_place_only_when_the_ledger_has_one():
    assert rate(line(-0.125, "Fee"))["spending"] == -600.125
    assert rate(line(-0.01, "Fee", "2025-11-01"))["average_saved"] == 133.33


def test_old_data_says_which_as_of_would_fit():
    result = rate(as_of="2026-12-25")
    assert (result["months"], result["rate"], result["average_saved"]) == ([], None, None)
    assert [each["set"] for each in result["warnings"][0]["fixes"]] == [{"as_of": "2026-02-01"}]
    assert len(rate(as_of="2026-04-01")["months"]) == 1


def test_uncategorized_money_in_gives_the_rate_either_way():
    result = rate(line(200))
    rates = [rate(line(200), **each["set"])["rate"] for each in result["warnings"][0]["fixes"]]
    assert (result["provisional"], rates) == (True, [50, 60, 40])


@pytest.mark.parametrize(
    ("extra", "code"),
    [
        (line(-5, "Rent", "2025-12-20"), "partial_first_month"),
        (line(30, "Income", payee="Reconciliation Balance Adjustment"), "balance_adjustment"),
        (line(-30, "Income"), "income_reversed"),
        (line(3000, transfer_account="Loan"), "loan_inflow"),
        (line(80, "Side job"), "category_nets_positive"),
    ],
)
def test_a_doubtful_line_gets_its_warning(extra, code):
    assert warning_codes(rate(extra, line(0, day="2026-01-31"))) == [code]


def test_a_misspelt_category_in_an_option_is_not_ignored_silently():
    assert "'Groceries'" in warning(rate(excluded_categories=["Grocerys"]), "unknown_name")


@pytest.mark.parametrize(
    ("inputs", "field"),
    [
        (household(months_count=25), "months_count"),
        (household(plan_id="last-used"), "plan_id"),
        ({}, "transactions"),
        ({"files": []}, "files"),
        (household(explain="2025-01"), "explain"),
        (household(line(-1, day="2026-02-30")), "transactions.2.date"),
        (household(line(-1, transfer_account="Brokr")), "transactions.2.transfer_account"),
        (household(line(-1, transfer_account="checking")), "transactions.2.transfer_account"),
        (household(line(-3, splits=[{"amount": -1}])), "transactions.2.splits"),
        (household(accounts=[*ACCOUNTS, {"name": "LOAN", "role": "asset"}]), "accounts.3.name"),
    ],
)
def test_a_refusal_names_its_field(inputs, field):
    assert field in faults("savings-rate", **inputs)


def test_trends_set_the_last_month_against_the_earlier_average():
    earlier = [
        line(-300, "groceries", "2025-11-01"),
        line(-500, "Groceries", "2025-12-01"),
        line(-40, transfer_account="Loan"),
    ]
    groceries, loan = calculate("spending-trends", **household(*earlier))["categories"]
    assert [month["total"] for month in groceries["months"]] == [-300, -500, -600]
    assert [groceries[key] for key in ("total", "average", "earlier_average", "change", "growth_percent")] == [
        -1400,
        -466.67,
        -400,
        -200,
        50,
    ]
    assert (loan["category"], loan["change"], loan["growth_percent"]) == ("Transfer to Loan", -40, None)
