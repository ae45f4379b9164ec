import pytest

from tests.support.calls import faults, post, warning_codes
from workings import calculate

# 3,000 comes in each month, and spending rises by 10 a month from 2,000.
LEDGER = [
    {
        "date": f"{2024 + index // 12}-{index % 12 + 1:02}-{day}",
        "account": "Main",
        "amount": amount,
        "category": category,
    }
    for index in range(24)
    for day, amount, category in (("01", 3000, "Income"), ("28", -2000 - 10 * index, "Living"))
]
NAME = "financial-independence"


def rate(*more, **options):
    return calculate(
        "savings-rate", **{"transactions": [*LEDGER, *more], "as_of": "2026-01-01", "months_count": 24} | options
    )


def test_the_rolling_rate_and_the_year_before_need_their_months():
    months = rate()["months"]
    assert [months[index]["rolling_rate"] for index in (10, 11, 23)] == [None, 31.5, 27.5]  # 945 and 825 of 3,000
    assert [months[index]["rate_year_before"] for index in (11, 12, 23)] == [None, 33.3, 29.7]
    assert list(rate(months_count=6)["missing"]) == ["months.5.rolling_rate", "months.5.rate_year_before"]


def test_two_years_are_compared_by_category_or_else_by_payee():
    roof = {"date": "2025-06-10", "account": "Main", "amount": -3600, "payee": "ROOFER #12"}
    result = rate(roof)
    assert [(each["name"], each["change"]) for each in result["year_changes"]] == [("ROOFER", -3600), ("Living", -1440)]
    assert all(figure in result["message"] for figure in ("17.5%", "31.5%", "5,040", "3,600", "1,440"))
    assert "year_changes" not in rate(months_count=23)


def test_savings_from_pay_stand_beside_the_rate():
    result = rate(payroll_savings=300)
    assert (result["rate"], result["rate_with_payroll"]) == (29.5, 35.9)  # 885 + 300 of 3,300
    assert (result["average_spending"], "rate_with_payroll" in rate()) == (-2115, False)
    assert list(faults("savings-rate", transactions=[], payroll_savings=-1)) == ["payroll_savings"]


@pytest.mark.parametrize(("percent", "years"), [(10, 51.4), (25, 31.9), (50, 16.6), (75, 7.1), (90, 2.7)])
def test_the_well_known_table_of_years_by_savings_rate(percent, years):
    result = calculate(NAME, savings=0, monthly_spending=100 - percent, monthly_saved=percent)
    assert result["years_to_independence"] == pytest.approx(years, abs=0.051)


@pytest.mark.parametrize(
    ("savings", "saved", "percent", "years"),
    [
        (90_000, 1500, 0, 45),  # 810,000 at 18,000 a year
        (90_000, 1500, 1e-20, 45),
        (900_000, -9000, 5, 0),
        (450_000, 0, 100, 1),
        (10_000, -500, 5, None),
        (0, 0, 5, None),
        (0, 1000, -2, None),  # it levels off at 600,000
    ],
)
def test_years_at_the_edges(savings, saved, percent, years):
    result = calculate(NAME, savings=savings, monthly_spending=3000, monthly_saved=saved, real_return_percent=percent)
    assert (result["target"], result["runway_months"]) == (900_000, round(savings / 3000, 2))
    assert (result["years_to_independence"], "years_to_independence" in result["missing"]) == (years, years is None)


def test_the_paths_are_two_points_either_side_and_a_balance_never_falls_below_zero():
    result = calculate(NAME, savings=1000, monthly_spending=10, monthly_saved=100)
    assert [path["real_return_percent"] for path in result["paths"]] == [3, 5, 7]
    assert result["balances"][2] == {"year": 2, "lower": 3496.9, "given": 3562.5, "higher": 3628.9, "target": 3000}
    assert calculate(NAME, savings=1000, monthly_spending=10, monthly_saved=-100)["balances"][-1]["given"] == 0


def test_a_rate_that_looks_like_a_fraction_gets_a_warning_and_bad_input_is_named():
    result = calculate(NAME, savings=0, monthly_spending=1, monthly_saved=1, withdrawal_percent=0.04)
    assert (warning_codes(result), result["provisional"]) == (["percent_looks_like_fraction"], True)
    assert result["warnings"][0]["fixes"] == [{"label": "Use 4%", "set": {"withdrawal_percent": 4}, "suggested": True}]
    assert list(faults(NAME, savings=-1, monthly_spending=0, monthly_saved=1)) == ["savings", "monthly_spending"]


def test_it_has_a_batch():
    answer = post(f"/v1/savings/{NAME}/batch", [{"savings": 0, "monthly_spending": 2000, "monthly_saved": 2000}])
    assert answer.json["results"][0]["years_to_independence"] == 16.62


def test_the_message_states_both_rates_and_hopeful_ones_are_warned_of():
    household = {"savings": 0, "monthly_spending": 2000, "monthly_saved": 2000}
    usual = calculate("financial-independence", **household)
    assert all(figure in usual["message"] for figure in ("5%", "600,000", "16.62", "4%"))
    assert usual["warnings"] == []
    hopeful = calculate("financial-independence", **household, real_return_percent=30, withdrawal_percent=25)
    assert [(each["code"], each["fixes"][0]["set"]) for each in hopeful["warnings"]] == [
        ("optimistic_assumption", {"real_return_percent": 5}),
        ("optimistic_assumption", {"withdrawal_percent": 4}),
    ]


def test_a_brief_rate_keeps_its_months():
    assert rate(brief=True)["months"] == rate()["months"]
