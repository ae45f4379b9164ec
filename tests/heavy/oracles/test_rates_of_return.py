"""Every rate of return, against NumPy's roots, numpy-financial, and polynomials built from their roots."""

import random
from fractions import Fraction

import numpy as np
import numpy_financial as npf
import pytest

from workings.budget.rates_of_return import annual_rates
from workings.core.series import Series


def monthly_factors(flows):
    """Each rate as its monthly discount factor, rising. A rate too near −100% to tell apart is left out."""
    return sorted(float(1 + rate) ** (-1 / 12) for rate in annual_rates(Series.of(flows)) if 1 + rate > 1e-30)


@pytest.mark.parametrize("months", [2, 5, 12, 36, 120, 240])
def test_random_flows_have_numpys_roots(months):
    chance, counts = random.Random(months), set()
    for _ in range(60):
        flows = [chance.randint(-1000, 1000) or 1 for _ in range(months + 1)]
        roots = sorted(root.real for root in np.roots(flows[::-1]) if abs(root.imag) < 1e-9 and 0 < root.real < 300)
        assert monthly_factors(flows) == pytest.approx(roots, rel=1e-7)
        counts.add(len(roots))
        if len(roots) == 1:
            assert 1 / roots[0] - 1 == pytest.approx(npf.irr(flows), abs=1e-7)
    assert {0, 1, 2} <= counts


def test_known_roots_are_found_among_240_months():
    factors = [Fraction(n, 1000) for n in (3, 500, 980, 990, 991, 1000, 1010, 1010, 4000)]
    flows = [1] * 232  # which has no positive root
    for factor in factors:
        flows = [low - factor * high for low, high in zip([0, *flows], [*flows, 0], strict=True)]
    assert monthly_factors(flows) == pytest.approx(sorted(map(float, set(factors))), rel=1e-9)


@pytest.mark.parametrize("last", [Fraction(1, 100), Fraction(1, 10**12), Fraction(1, 10**30)])
def test_a_tiny_last_flow_adds_its_root_and_hides_no_other(last):
    flows = [-(10**6), *[10**4] * 239]
    near_total_loss, rate = annual_rates(Series.of([*flows, -last]))
    assert float(rate) == pytest.approx((1 + npf.irr(flows)) ** 12 - 1, rel=1e-6)
    assert float(1 + near_total_loss) == pytest.approx(float(last / 10**4) ** 12, rel=1e-4)
