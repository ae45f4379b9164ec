"""Several currencies. The ECB's dollar rates were 1.0465 on 3 March 2025, 1.0785 on the 27th and 1.0797 on the 28th."""

import subprocess
import sys
from datetime import date

import pytest
from currency_converter import CurrencyConverter

from tests.support.exports import fix
from tests.support.spending import bank, kinds, trends
from workings import InvalidInput, calculate

HOME = [("2025-03-03", "ACME PAYROLL", 5000), ("2025-03-28", "OAK RENT", -2000)]
ABROAD = [("2025-03-03", "HOTEL", -600), ("2025-03-27", "BISTRO", -400)]
DOLLARS, EUROS, UNNAMED = bank("a.csv", HOME, "USD"), bank("b.csv", ABROAD, "EUR"), bank("a.csv", HOME)
AT_1_1 = [{"currency": "EUR", "rate": 1.1}]
BY_THE_ECB = -2000 - 600 * 1.0465 - 400 * 1.0785


def rate(*files, as_of="2025-04-01", **options):
    return calculate("savings-rate", files=list(files), as_of=as_of, **options)


def with_transfer(out, arrival, currency="USD", **options):
    home, abroad = [*HOME, ("2025-03-10", *out)], [*ABROAD, ("2025-03-11", *arrival)]
    return rate(bank("a.csv", sorted(home), currency), bank("b.csv", sorted(abroad), "EUR"), **options)


@pytest.fixture(scope="module")
def oracle():
    return CurrencyConverter(fallback_on_missing_rate=True, fallback_on_missing_rate_method="last_known")


def test_each_line_is_converted_at_its_days_reference_rate():
    result = rate(EUROS, DOLLARS)
    assert (result["income"], result["spending"], result["provisional"]) == (5000, round(BY_THE_ECB, 2), False)
    assert result["inputs"]["home_currency"] == "USD"
    (used,) = result["exchange_rates"]
    assert (used["currency"], used["lowest"], used["highest"]) == ("EUR", 1.0465, 1.0785)
    assert (used["first_date"], used["last_date"]) == ("2025-03-03", "2025-03-27")
    assert trends(EUROS, DOLLARS, as_of="2025-04-01")["spending"] == result["spending"]


@pytest.mark.parametrize(("code", "day"), [("JPY", 27), ("GBP", 29), ("SEK", 30), ("CAD", 3)])
def test_a_cross_rate_agrees_with_the_packages_own_converter_on_weekends_too(oracle, code, day):
    result = rate(DOLLARS, bank("b.csv", [(date(2025, 3, day), "HOTEL", -30000)], code))
    expected = -2000 - oracle.convert(30000, code, "USD", date(2025, 3, day))
    assert result["spending"] == pytest.approx(expected, abs=0.006)


def test_home_is_where_most_income_arrives_by_worth_unless_the_caller_says():
    yen = bank("b.csv", [("2025-03-03", "SALARY", 100000), ("2025-03-27", "LAWSON", -500)], "JPY")
    assert rate(yen, DOLLARS)["inputs"]["home_currency"] == "USD"
    in_euros = rate(DOLLARS, EUROS, home_currency="eur")
    assert in_euros["income"] == round(5000 / 1.0465, 2)
    assert in_euros["spending"] == round(-1000 - 2000 / 1.0797, 2)


def test_the_callers_rates_win_from_their_dates():
    assert rate(DOLLARS, EUROS, exchange_rates=AT_1_1)["spending"] == -3100
    later = [{"currency": "EUR", "rate": 1.2, "since": "2025-03-27"}]
    assert rate(DOLLARS, EUROS, exchange_rates=[*later, *AT_1_1])["spending"] == -2000 - 660 - 480
    mixed = rate(DOLLARS, EUROS, exchange_rates=later)
    assert mixed["spending"] == -2000 - 627.9 - 480
    assert len({each["source"] for each in mixed["exchange_rates"]}) == 2


def test_a_rate_that_is_upside_down_is_used_but_doubted():
    yen = bank("b.csv", [("2025-03-03", "HOTEL", -30000), ("2025-03-27", "LAWSON", -1500)], "JPY")
    result = rate(DOLLARS, yen, exchange_rates=[{"currency": "JPY", "rate": 150}])
    assert (result["spending"], kinds(result)["exchange_rate_inverted"]) == (-2000 - 150 * 31500, "open")
    assert rate(DOLLARS, yen, **fix(result, "exchange_rate_inverted"))["spending"] == pytest.approx(-2210, abs=0.01)


def test_a_currency_that_the_bank_lacks_asks_for_a_rate():
    dirhams = bank("b.csv", ABROAD, "AED")
    with pytest.raises(InvalidInput) as refusal:
        rate(DOLLARS, dirhams)
    (fault,) = refusal.value.faults
    assert (fault.field, refusal.value.code) == ("exchange_rates", "mixed_currencies")
    assert {rate(DOLLARS, dirhams, **each.set)["spending"] for each in fault.fixes} == {-2000, -1000}
    assert rate(DOLLARS, dirhams, exchange_rates=[{"currency": "AED", "rate": 0.27}])["spending"] == -2270


def test_a_code_that_we_do_not_know_is_not_taken_for_the_files_own():
    rows = [(*HOME[0], "USD"), ("2025-03-05", "HOTEL", -900, "GEL"), (*HOME[1], "USD")]
    file = bank("a.csv", rows, more=",Currency")
    assert rate(file, exchange_rates=[{"currency": "GEL", "rate": 0.36}])["spending"] == -2324


def test_totals_are_exact_though_no_line_converts_to_a_whole_thousandth():
    coffees = bank("b.csv", [(f"2025-03-{day:02}", "CAFE", -0.01) for day in range(1, 29)] * 100, "EUR")
    assert rate(DOLLARS, coffees, exchange_rates=[{"currency": "EUR", "rate": 1.04}])["spending"] == -2029.12


@pytest.mark.parametrize(("month", "kind"), [("2022-04", "caveat"), ("2022-07", "open")])
def test_a_day_past_the_data_uses_the_last_rate_and_says_so(month, kind):
    """The bank's last rate for the rouble was 117.201 to the euro, on 1 March 2022."""
    home = bank("a.csv", [(f"{month}-01", "SALARY", 5000), (f"{month}-28", "RENT", -1000)], "EUR")
    files = home, bank("b.csv", [(f"{month}-02", "HOTEL", -117201), (f"{month}-28", "CAFE", -117201)], "RUB")
    result = rate(*files, as_of=None)
    assert (result["spending"], kinds(result)["exchange_rate_old"]) == (-3000, kind)
    assert "exchange_rate_old" not in kinds(rate(*files, as_of=None, **fix(result, "exchange_rate_old")))


@pytest.mark.parametrize(
    ("out", "arrival"),
    [("WISE US INC", "Top-up"), ("WIRE OUT J SAMPLE", "J SAMPLE"), ("TRANSFER TO DE89", "Überweisung J Sample")],
)
def test_a_transfer_between_currencies_is_paired_and_its_cost_is_shown(out, arrival):
    result = with_transfer((out, -1108.8), (arrival, 1000), exchange_rates=AT_1_1)
    assert (result["income"], result["spending"], result["provisional"]) == (5000, -3100, False)
    assert (result["reconciliation"]["exchange_cost"], result["reconciliation"]["transfer"]) == (-8.8, 0)
    assert result["net_movement"] == round(sum(result["reconciliation"].values()), 2) == 1891.2
    undone = with_transfer((out, -1108.8), (arrival, 1000), exchange_rates=AT_1_1, **fix(result, "transfers_paired"))
    assert (undone["income"], undone["spending"]) == (6100, -4208.8)


@pytest.mark.parametrize(
    ("out", "arrival"),
    [
        (("WISE US INC", -1108.8), ("GEHALT MUSTER GMBH", 1000)),
        (("WISE US INC", -1400), ("Top-up", 1000)),
        (("BEST BUY", -1108.8), ("Top-up", 1000)),
    ],
)
def test_pay_a_purchase_or_an_amount_that_does_not_fit_is_no_exchange(out, arrival):
    assert with_transfer(out, arrival, exchange_rates=AT_1_1)["reconciliation"]["exchange_cost"] == 0


def test_an_exchange_that_arrives_after_the_window_is_a_transfer_and_not_a_cost():
    home = bank("a.csv", [*HOME, ("2025-03-31", "WISE US INC", -1108.8)], "USD")
    result = rate(home, bank("b.csv", [*ABROAD, ("2025-04-01", "Top-up", 1000)], "EUR"), exchange_rates=AT_1_1)
    assert (result["reconciliation"]["exchange_cost"], result["reconciliation"]["transfer"]) == (0, -1108.8)


def test_a_file_that_names_no_currency_is_an_open_doubt_that_one_fix_settles():
    result = rate(UNNAMED, EUROS)
    assert kinds(result)["currency_assumed"] == "open"
    settled = rate(UNNAMED, EUROS, **fix(result, "currency_assumed", "USD"))
    assert (settled["spending"], settled["provisional"]) == (round(BY_THE_ECB, 2), False)
    assert rate(UNNAMED, EUROS, **fix(result, "currency_assumed", "EUR"))["spending"] == -3000


@pytest.mark.parametrize(("shared", "kind"), [(3, "assumed"), (1, "open")])
def test_a_partners_file_is_settled_by_paying_the_same_shops(shared, kind):
    shops = ["CORNER GROCER", "BOOK NOOK", "NOODLE BAR"]
    ours, theirs = ([(f"2025-03-1{at}", x, -price - at) for at, x in enumerate(shops)] for price in (10, 20))
    result = rate(bank("a.csv", sorted(HOME + ours)), bank("b.csv", sorted(ABROAD + theirs[:shared]), "EUR"))
    assert (kinds(result)["currency_assumed"], "exchange_rates" in result) == (kind, False)


def test_pay_of_5000_is_not_taken_for_yen():
    result = rate(UNNAMED, bank("b.csv", [("2025-03-03", "HOTEL", -30000), ("2025-03-27", "LAWSON", -1500)], "JPY"))
    assert (result["provisional"], result["spending"]) == (True, pytest.approx(-2210, abs=5))


@pytest.mark.parametrize(("left", "code"), [(-1098.4, "USD"), (-851.2, "GBP"), (-1590.35, "CAD"), (-1000, None)])
def test_a_transfer_settles_a_file_that_names_no_currency(left, code):
    result = with_transfer(("TRANSFER TO EURO ACCOUNT", left), ("Top-up", 1000), currency=None)
    assert (result["inputs"].get("home_currency"), result["income"], result["provisional"]) == (code, 5000, False)


@pytest.mark.parametrize("options", [{"exchange_rates": AT_1_1}, {"exchange_rates": AT_1_1, "home_currency": "USD"}])
def test_a_rate_for_the_only_named_currency_shows_that_the_other_file_is_at_home(options):
    result = rate(UNNAMED, EUROS, **options)
    assert (result["spending"], result["provisional"]) == (-3100, False)


def test_a_sign_is_the_currency_that_another_file_names_or_else_its_usual_one():
    signed = bank("c.csv", [("2025-03-03", "ACME PAYROLL", "$5000"), ("2025-03-28", "OAK RENT", "-$2000")])
    assert rate(signed, bank("b.csv", ABROAD, "CAD"))["spending"] == -3000
    result = rate(signed, EUROS)
    assert (result["spending"], kinds(result)["currency_assumed"]) == (round(BY_THE_ECB, 2), "assumed")


def test_a_rule_for_one_line_names_its_own_amount():
    rules = [{"date": "2025-03-03", "amount": -600, "treat_as": "excluded"}]
    assert rate(DOLLARS, EUROS, exchange_rates=AT_1_1, rules=rules)["spending"] == -2440


def test_currency_still_keeps_only_its_lines():
    assert rate(DOLLARS, EUROS, currency="EUR")["spending"] == -1000


def test_a_revolut_export_with_two_currencies_works_whole():
    rows = [
        "Type,Product,Started Date,Completed Date,Description,Amount,Fee,Currency,State,Balance",
        "TRANSFER,Current,2025-03-03 09:00:00,2025-03-03 09:00:00,Salary Acme,3000,0,GBP,COMPLETED,3000",
        "EXCHANGE,Current,2025-03-10 09:00:00,2025-03-10 09:00:00,Exchanged to EUR,-850,4,GBP,COMPLETED,2146",
        "CARD_PAYMENT,Current,2025-03-28 09:00:00,2025-03-28 09:00:00,Tesco,-100,0,GBP,COMPLETED,2046",
        "EXCHANGE,Current,2025-03-10 09:00:00,2025-03-10 09:00:00,Exchanged to EUR,1000,0,EUR,COMPLETED,1000",
        "CARD_PAYMENT,Current,2025-03-12 09:00:00,2025-03-12 09:00:00,Hotel,-500,0,EUR,COMPLETED,500",
    ]
    result = rate({"name": "r.csv", "text": "\n".join(rows)}, exchange_rates=[{"currency": "EUR", "rate": 0.84}])
    assert (result["income"], result["spending"], result["provisional"]) == (3000, -520, False)
    assert result["reconciliation"]["exchange_cost"] == -854 + 840


def test_a_wise_export_with_two_currencies_works_whole():
    rows = [
        "ID,Status,Direction,Created on,Finished on,Source fee amount,Source fee currency,Target fee amount,"
        "Target fee currency,Source name,Source amount (after fees),Source currency,Target name,"
        "Target amount (after fees),Target currency,Exchange rate,Reference,Batch",
        "T-1,COMPLETED,IN,2025-03-03 09:00:00,2025-03-03 09:00:00,0,USD,,,Acme Payroll,5000,USD,Jo,5000,USD,1,,",
        "B-2,COMPLETED,NEUTRAL,2025-03-10 09:00:00,2025-03-10 09:00:00,5,USD,,,Jo,1103,USD,Jo,1000,EUR,0.9066,,",
        "C-3,COMPLETED,OUT,2025-03-12 09:00:00,2025-03-12 09:00:00,0,EUR,,,Jo,500,EUR,Hotel,500,EUR,1,,",
        "C-4,COMPLETED,OUT,2025-03-28 09:00:00,2025-03-28 09:00:00,1,USD,,,Jo,99,USD,Tesco,76,GBP,0.7677,,",
    ]
    result = rate({"name": "w.csv", "text": "\n".join(rows)}, exchange_rates=AT_1_1)
    assert (result["income"], result["spending"], result["provisional"]) == (5000, -650, False)
    assert result["reconciliation"]["exchange_cost"] == -1108 + 1100


def test_one_currency_loads_no_rates():
    code = f"import sys, workings; workings.calculate('spending-trends', files={[DOLLARS]}); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "workings.savings.interpret.rates" in modules
    assert "currency_converter" not in modules
