import re
from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.calls import faults, post, warning_codes
from tests.support.workings import assert_workings_hold
from workings import calculate, catalog

EXAMPLE = catalog.find("compare-options").example


def line(name, amount, every="once", **more):
    """A negative amount is a cost."""
    return {"name": name, "kind": "cost" if amount < 0 else "benefit", "amount": abs(amount), "every": every} | more


def request(*options, **terms):
    return {"options": [{"name": name, "lines": lines} for name, lines in zip("ABCD", options, strict=False)]} | terms


def compare(*options, **terms):
    result = calculate("compare-options", **request(*options, **terms))
    assert_workings_hold(result)
    return result


def cash(*lines, **terms):
    return compare(list(lines), **terms)["options"][0]["cash"]


def yearly(*amounts):
    return [line(f"Year {year}", amount, start_month=12 * year) for year, amount in enumerate(amounts)]


def flows(one_line, **terms):
    return [month["cash_flow"] for month in compare([one_line], **terms)["options"][0]["schedule"]]


def names_and_figures(result):
    return re.findall(r"'\w+'|-?\d+", result["message"])


def test_a_prepaid_licence_that_rises_pays_back_late_and_has_a_deep_peak():
    overtime = line("Contractor", 6500, "month", ramp_months=4, low=4000, high=9000)
    view = cash(line("Setup", -15000), line("Licence", -48000, "year", growth_percent=8), overtime)
    assert view["by_year"] == [-63000, 68250 - 51840, pytest.approx(78000 - 55987.2), 78000]
    assert (view["peak_outlay"], view["payback_months"], view["net_total"]) == (63000, 27.78, 53422.8)
    assert (view["npv"], view["worst_case_npv"], view["roi_percent"]) == (36692.34, -37573.05, 23.46)


def test_each_line_falls_in_its_own_months():
    assert flows(line("x", -5, "quarter"), horizon_months=6) == [-5, 0, 0, -5, 0, 0, 0]
    assert flows(line("x", 5, "quarter"), horizon_months=6) == [0, 0, 0, 5, 0, 0, 5]
    assert flows(line("x", 5, "quarter", start_month=0), horizon_months=6) == [5, 0, 0, 5, 0, 0, 0]
    assert flows(line("x", 5, "quarter", start_month=3), horizon_months=6) == [0, 0, 0, 5, 0, 0, 5]
    assert flows(line("x", 6, "month", start_month=2, end_month=5, ramp_months=3), horizon_months=6) == [
        0,
        0,
        2,
        4,
        6,
        6,
        0,
    ]
    assert flows(line("x", -2, "month", quantity=3, growth_percent=50), horizon_months=13)[11:] == [-6, -6, -9]
    assert flows(line("x", 5, start_month=2), horizon_months=2) == [0, 0, 5]


def test_time_counts_only_in_the_economic_view_and_what_replaces_it_only_in_cash():
    lines = [line("Hours", 10, basis="time"), line("Overtime", 150, replaces_time=True), line("Fee", -200)]
    result = compare(lines, rate=40)
    assert [result["options"][0][view]["npv"] for view in ("economic", "cash")] == [200, -50]
    assert result["best"] == {"economic": "A", "cash": None}


def test_payback_is_the_last_climb_to_zero():
    assert (
        cash(*(line(str(month), amount, start_month=month) for month, amount in enumerate([-1, 2, -4, 12])))[
            "payback_months"
        ]
        == 2.25
    )
    assert cash(*yearly(-1, 2, -4))["payback_months"] is None


def test_a_project_in_yen_is_within_the_cap():
    view = cash(
        line("Machine", -480_000_000), line("Scrap", 9_000_000, "month"), horizon_months=60, annual_discount_percent=6.5
    )
    assert (view["npv"], view["payback_months"]) == (-17967745.1, 53.33)


@pytest.mark.parametrize(
    ("amounts", "roots"),
    [
        ((-100, 60, 60), [13.07]),
        ((-100, 230, -132), [10, 20]),
        ((-1000, 3600, -4310, 1716), [10, 20, 30]),
        ((-100, 220, -121), [10]),  # the NPV only touches 0
        ((-100, 220, -121.01), []),
        ((-100, 150, -50), [-50, 0]),
        ((-1, 2, -1), [0]),
        ((-100, 110, -1e-12), [-100, 10]),
        ((100, -110), [10]),
        ((5, 5), []),
    ],
)
def test_every_rate_of_return_is_found_and_one_is_given_only_if_it_is_alone(amounts, roots):
    result = compare(yearly(*amounts))
    view = result["options"][0]["cash"]
    assert (view["irr_roots_percent"], view["irr_percent"]) == (roots, roots[0] if len(roots) == 1 else None)
    assert ("options.0.cash.irr_percent" in result["missing"]) == (len(roots) != 1)
    assert ("several_irrs" in warning_codes(result)) == (len(roots) > 1)


amounts = st.decimals(0, 5000, places=2)


@settings(max_examples=30)
@given(
    st.fixed_dictionaries(dict.fromkeys(["setup", "software", "support", "rate", "cash_savings"], amounts)),
    st.fixed_dictionaries(dict.fromkeys(["rollout", "review", "hours", "ramp_months"], st.decimals(0, 50, places=1))),
    st.fixed_dictionaries({"horizon_months": st.integers(1, 120), "annual_discount_percent": st.integers(0, 60)}),
)
def test_a_business_case_written_as_lines_gives_the_same_figures(money, hours, terms):
    given, ramp = money | hours, {"ramp_months": hours["ramp_months"]}
    lines = [
        {"name": name, "kind": kind, "amount": given[name], "every": every} | more
        for name, kind, every, more in (
            ("setup", "cost", "once", {}),
            ("rollout", "cost", "once", {"basis": "time"}),
            ("software", "cost", "month", {}),
            ("support", "cost", "month", {}),
            ("review", "cost", "month", {"basis": "time"}),
            ("hours", "benefit", "month", {"basis": "time"} | ramp),
            ("cash_savings", "benefit", "month", {"replaces_time": True} | ramp),
        )
    ]
    case, option = calculate("business-case", **given, **terms), compare(lines, rate=given["rate"], draws=1, **terms)
    for view in ("economic", "cash"):
        for figure in ("net_total", "npv", "irr_percent", "payback_months"):
            assert option["options"][0][view][figure] == case[view][figure]


def test_each_switch_point_fed_back_makes_a_tie():
    plain = [
        [
            {key: value for key, value in each.items() if key not in ("low", "high", "driver")}
            for each in option["lines"]
        ]
        for option in EXAMPLE["options"]
    ]
    plain.append([line("Calls", -0.035, "month", quantity=60000), line("Old tool", 2500, "month")])
    points = compare(*plain, rate=42)["switch_points"]
    assert len(points) == 10
    for point in [*points, *compare(plain[2])["switch_points"]]:
        options = plain if point in points else plain[2:]
        index = "ABC".index(point["option"])
        changed = [
            each | {"amount": point["amount"]} if each["name"] == point["line"] else each for each in options[index]
        ]
        npvs = [
            each[point["view"]]["npv"]
            for each in compare(*options[:index], changed, *options[index + 1 :], rate=42)["options"]
        ]
        assert npvs.pop(index) == pytest.approx(max([0, *npvs]), abs=0.0101)


def test_the_message_gives_the_winner_its_lead_what_would_change_it_and_the_chance_of_a_loss():
    result = compare([line("Gain", 100, low=100, high=200), line("Fee", -50)], [line("Gain", 30)])
    assert names_and_figures(result) == ["36", "'A'", "50", "20", "'B'", "'B'", "'Gain'", "'A'", "80", "0", "'A'"]


def test_the_draws_agree_with_the_triangles_closed_forms():
    view = cash(line("Cost", -50), line("Gain", 100, low=0, high=200), draws=100_000)
    assert view["loss_chance_percent"] == pytest.approx(100 * 50**2 / (200 * 100), abs=0.4)
    wanted = [sqrt(0.1 * 200 * 100) - 50, 50, 150 - sqrt(0.1 * 200 * 100)]
    assert [view[f"npv_p{percent}"] for percent in (10, 50, 90)] == pytest.approx(wanted, abs=0.8)
    assert view["best_chance_percent"] + view["loss_chance_percent"] == pytest.approx(100, abs=0.02)
    lopsided = cash(line("Cost", -10, low=10, high=110), line("Gain", 60), draws=100_000)
    assert lopsided["loss_chance_percent"] == pytest.approx(25, abs=0.5)  # (110 − 60)² ÷ 100²


def test_the_draws_are_those_of_pythons_own_generator_for_the_seed():
    chance = Random("7\0A\0Gain")
    drawn = sorted(chance.triangular(0, 200, 80) for _ in range(11))
    view = cash(line("Gain", 80, low=0, high=200), draws=11, seed=7)
    assert [view[f"npv_p{percent}"] for percent in (10, 50, 90)] == pytest.approx(
        [drawn[1], drawn[5], drawn[9]], abs=0.0051
    )


def test_lines_are_independent_unless_they_share_a_driver():
    def chances(**driver):
        gain = line("Gain", 100, low=50, high=150, **driver)
        return [
            each["cash"]["best_chance_percent"] for each in compare([gain], [gain], [gain, line("Fee", -50)])["options"]
        ]

    assert chances(driver="demand") == [50, 50, 0]
    assert chances()[:2] == pytest.approx([49.5, 49.5], abs=2.5)
    assert chances()[2] > 0


def test_pay_beside_freed_hours_is_warned_of_and_the_fix_counts_it_once():
    lines = [line("Hours freed", 10, basis="time"), line("Payroll saving", 300), line("Old licence", 50)]
    body = request(lines, [line("Other", 1)], rate=40)
    (warning,) = calculate("compare-options", **body)["warnings"]
    assert (warning["kind"], warning["fixes"][0]["suggested"]) == ("open", True)
    fixed = calculate("compare-options", **body | warning["fixes"][0]["set"])
    assert (warning["code"], fixed["warnings"]) == ("possible_double_count", [])
    assert [option["economic"]["npv"] for option in fixed["options"]] == [450, 1]


@pytest.mark.parametrize(
    ("name", "amount", "rival", "kinds"),
    [
        ("Überstunden", 300, 1, ["open"]),
        ("Heures supplémentaires", 300, 1, ["open"]),
        ("Savings", 400, 1, ["open"]),  # just what the hours are worth
        ("Overtime", 5, 1, ["caveat"]),  # under 2% of the NPV
        ("Overtime", 5, 402, ["open"]),  # as little, but it decides the winner
        ("Overtime", 300, 9000, ["caveat"]),  # the option loses either way
        ("Payment fees", 300, 1, []),
    ],
)
def test_a_possible_double_count_is_open_where_it_could_move_the_headline(name, amount, rival, kinds):
    result = compare([line("Freed", 10, basis="time"), line(name, amount)], [line("Other", rival)], rate=40)
    assert [each["kind"] for each in result["warnings"] if each["code"] == "possible_double_count"] == kinds


@pytest.mark.parametrize(
    ("one_line", "code"),
    [
        (line("x", 5, start_month=37), "line_beyond_horizon"),
        (line("x", 5, driver="demand"), "driver_without_range"),
        (line("x", 5, "month", growth_percent=0.08), "percent_looks_like_fraction"),
        (line("x", 5, replaces_time=True), "cash_savings_exceed_time_value"),
    ],
)
def test_a_doubtful_line_is_warned_of(one_line, code):
    assert warning_codes(compare([one_line])) == [code]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        (request([line("x", 5, low=6)]), "options.0.lines.0.low"),
        (request([line("x", 5, high=4)]), "options.0.lines.0.high"),
        (request([line("x", 5, start_month=3, end_month=2)]), "options.0.lines.0.end_month"),
        (request([line("x", 5, "month", end_month=0)]), "options.0.lines.0.end_month"),
        (request([line("x", -5, replaces_time=True)]), "options.0.lines.0.replaces_time"),
        (request([line("x", 5), line("X", 5)]), "options.0.lines.1.name"),
        ({"options": request([line("x", 5)])["options"] * 2}, "options.1.name"),
        (request([line("x", 5, basis="time")]), "rate"),
        (request([]), "options.0.lines"),
    ],
)
def test_a_bad_input_is_refused_by_name(body, field):
    assert list(faults("compare-options", **body)) == [field]


def test_too_many_draws_of_too_many_ranges_are_refused_at_once():
    lines = [line(str(number), 5, low=1) for number in range(60)]
    answer = post("/v1/budget/compare-options", request(lines, lines, draws=100_000))
    assert (answer.status, answer.json["errors"][0]["field"]) == (413, "draws")
    assert post("/v1/budget/compare-options", request(lines, [*lines, lines[0]], draws=100_000)).status == 422


@pytest.mark.parametrize(
    ("horizon", "licence", "horizons"),
    [
        (37, {"every": "year"}, [36, 48]),
        (6, {"every": "year"}, [12]),
        (37, {"every": "quarter"}, [36, 39]),
        (36, {"every": "year"}, []),
        (37, {"every": "year", "end_month": 24}, []),
        (37, {"every": "year", "start_month": 12}, []),
    ],
)
def test_a_horizon_that_cuts_a_prepaid_period_is_warned_of(horizon, licence, horizons):
    result = compare([line("Licence", -48_000, **licence)], horizon_months=horizon)
    assert warning_codes(result) == ["paid_beyond_horizon"] * bool(horizons)
    assert [fix["set"]["horizon_months"] for each in result["warnings"] for fix in each["fixes"]] == horizons


def test_a_switch_point_with_no_driver_is_named_before_one_with_a_driver():
    def switch_point(**fee):
        gain = line("Gain", 100, basis="time", low=70, high=200, driver="demand")
        return names_and_figures(compare([gain, line("Fee", -50, **fee)], [line("Gain", 30)], rate=1))[6:9]

    assert (switch_point(), switch_point(high=90)) == (["'Gain'", "'A'", "80"], ["'Fee'", "'A'", "70"])


def test_a_worst_case_that_a_driver_rules_out_says_so_once():
    fee, gain = line("Fee", -40, low=20, high=60, driver="volume"), line("Gain", 50, low=25, high=75, driver="volume")
    (warning,) = compare([fee, gain])["warnings"]
    assert (warning["code"], "-35" in warning["message"], "driver" in warning["message"]) == (
        "worst_case_fails",
        True,
        True,
    )
    assert "driver" not in compare([fee, gain | {"driver": "price"}])["warnings"][0]["message"]


def test_quotes_with_only_costs_name_the_cheapest_and_its_lead():
    result = compare([line("Fee", -100)], [line("Fee", -120)], [line("Fee", -90)])
    assert (result["best"]["cash"], names_and_figures(result)) == (None, ["36", "'C'", "-90", "10", "'A'"])


def test_a_rate_of_return_above_a_thousand_percent_is_warned_of():
    assert warning_codes(compare(yearly(-1, 12))) == ["extreme_irr"]
    assert warning_codes(compare(yearly(-1, 10))) == []


def test_a_yearly_benefit_arrives_at_the_end_of_each_year():
    view = cash(line("Setup", -10_000), line("Audit fee saved", 12_000, "year"))
    assert (view["peak_outlay"], view["net_total"], view["payback_months"]) == (10_000, 26_000, 11.83)


def test_the_chance_of_a_loss_is_unknown_for_an_option_with_no_range():
    result = compare([line("Gain", 100)], [line("Gain", 50, low=40)])
    assert [each["cash"]["loss_chance_percent"] for each in result["options"]] == [None, 0]
    assert "options.0.cash.loss_chance_percent" in result["missing"]
    assert "%" not in result["message"]
