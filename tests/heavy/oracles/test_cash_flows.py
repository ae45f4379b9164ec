"""The business case against numpy-financial, on flows that are built here from the inputs."""

import random

import numpy as np
import numpy_financial as npf
import pytest

from workings import calculate

TO_THE_CENT = {"abs": 0.005001, "rel": 1e-9}


def seeded_cases(count):
    generator = random.Random(4)
    limits = {"setup": 60_000, "rollout": 200, "software": 900, "support": 400, "review": 20, "rate": 120, "hours": 120}
    for _ in range(count):
        yield {name: round(generator.uniform(0, limit), 2) for name, limit in limits.items()} | {
            "horizon_months": generator.randint(1, 120),
            "annual_discount_percent": generator.choice([0, 10, round(generator.uniform(0, 60), 2)]),
            "ramp_months": generator.choice([0, generator.randint(1, 24), round(generator.uniform(0, 150), 1)]),
            "cash_savings": round(generator.uniform(0, 4000), 2),
        }


def flows_of(case, view):
    months = np.arange(1, case["horizon_months"] + 1)
    ramp = np.minimum(1, months / case["ramp_months"]) if case["ramp_months"] else np.ones(len(months))
    running = case["software"] + case["support"]
    if view == "cash":
        return np.array([-case["setup"], *(ramp * case["cash_savings"] - running)])
    upfront = case["setup"] + case["rollout"] * case["rate"]
    return np.array([-upfront, *((ramp * case["hours"] - case["review"]) * case["rate"] - running)])


def monthly_rate(case):
    return (1 + case["annual_discount_percent"] / 100) ** (1 / 12) - 1


def payback_of(flows):
    totals = np.cumsum(flows)
    if totals[-1] < 0:
        return None
    last_owing = np.flatnonzero(totals < 0)[-1]
    return np.interp(0, totals[last_owing : last_owing + 2], [last_owing, last_owing + 1])


@pytest.mark.parametrize("view", ["economic", "cash"])
def test_each_view_agrees_with_numpy_financial(view):
    signs = set()
    for case in seeded_cases(300):
        flows, rate = flows_of(case, view), monthly_rate(case)
        irr = npf.irr(flows)
        expected = {
            "net_total": flows.sum(),
            "npv": npf.npv(rate, flows),
            "irr_percent": None if np.isnan(irr) else 100 * ((1 + irr) ** 12 - 1),
            "payback_months": payback_of(flows),
            "discounted_payback_months": payback_of(flows / (1 + rate) ** np.arange(len(flows))),
        }
        figures = calculate("business-case", **case)[view]
        for name, found in ((name, figures[name]) for name in expected):
            wanted = None if expected[name] is None else pytest.approx(expected[name], **TO_THE_CENT)
            assert found == wanted, (name, case)
        signs.add(None if np.isnan(irr) else irr > 0)
    assert signs == {None, True, False}


def test_the_sensitivity_and_the_hours_for_zero_npv_agree_with_numpy_financial():
    def npv(case, **changes):
        return npf.npv(monthly_rate(case), flows_of(case | changes, "economic"))

    for case in seeded_cases(100):
        result = calculate("business-case", **case)
        for row in result["sensitivity"]:
            expected = [npv(case, **{row["input"]: case[row["input"]] * share}) for share in (0.75, 1.25)]
            assert [row["npv_at_low"], row["npv_at_high"]] == pytest.approx(expected, **TO_THE_CENT), case
        hours = result["break_even"]["hours_for_zero_npv"]
        assert npv(case, hours=hours - 0.00501) < 0 < npv(case, hours=hours + 0.00501), case
