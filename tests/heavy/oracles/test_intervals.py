"""The Clopper-Pearson interval, and what is derived from it, against SciPy."""

import random
from fractions import Fraction

import pytest
from scipy import stats

from workings import calculate
from workings.budget.actions.evidence import Sample, clean_cases_needed

CONFIDENCES = ["0.001", "50", "80", "95", "99", "99.9999", "99.9999999999"]


def interval(evidence):
    return evidence.lower_end(), evidence.upper_end()


def tail_of(confidence):
    return (100 - Fraction(confidence)) / 200


def scipy_interval(errors, size, tail):
    low = stats.beta.ppf(float(tail), errors, size - errors + 1) if errors else 0
    return low, stats.beta.isf(float(tail), errors + 1, size - errors) if errors < size else 1


def seeded_samples(count, digits):
    generator = random.Random(digits)
    for _ in range(count):
        size = round(10 ** generator.uniform(0, digits))
        few = round((size + 1) ** generator.random()) - 1
        yield generator.choice([few, size - few, generator.randint(0, size)]), size


@pytest.mark.parametrize("confidence", CONFIDENCES)
def test_the_interval_agrees_with_scipy_to_seven_digits(confidence):
    small = [(errors, size) for size in range(1, 21) for errors in range(size + 1)]
    largest = [(errors, 10**7) for errors in (0, 1, 2, 1000, 5 * 10**6, 10**7 - 1, 10**7)]
    for errors, size in [*small, *largest, *seeded_samples(500, 7)]:
        ends = [float(end) for end in interval(Sample(errors, size, tail_of(confidence)))]
        assert ends == pytest.approx(scipy_interval(errors, size, tail_of(confidence)), rel=1e-7, abs=0), (errors, size)


def test_samples_of_up_to_a_billion_leave_the_right_tail():
    for errors, size in [(1, 10**9), (5 * 10**8, 10**9), *seeded_samples(300, 9)]:
        high = float(interval(Sample(errors, size, tail_of(95)))[1])
        if errors < 0.99 * size:
            assert stats.binom.cdf(errors, size, high) == pytest.approx(0.025, rel=1e-6), (errors, size)


def test_a_rate_just_past_either_side_of_the_upper_end_is_judged_rightly():
    for errors, size in seeded_samples(300, 7):
        high = scipy_interval(errors, size, tail_of(95))[1]
        for share in (1e-1, 1e-3, 1e-5) if errors < size else ():
            nudge = share * min(high - errors / size, 1 - high)
            proofs = [Sample(errors, size, tail_of(95)).proves_below(Fraction(high + by)) for by in (-nudge, nudge)]
            assert proofs == [False, True], (errors, size, share)


def test_the_clean_cases_needed_are_the_fewest_that_scipy_accepts():
    generator = random.Random(1)
    for _ in range(500):
        rate, tail = Fraction(10 ** generator.uniform(-6, 0)), tail_of(generator.choice(CONFIDENCES))
        needed = clean_cases_needed(rate, tail)
        assert scipy_interval(0, needed, tail)[1] < rate <= scipy_interval(0, needed - 1, tail)[1]


def test_an_action_runs_exactly_when_scipys_interval_ends_below_the_break_even():
    generator, verdicts = random.Random(2), []
    for errors, size in seeded_samples(400, 5):
        cash = round(10 ** generator.uniform(-1, 2), 2)
        action = {"name": "refund", "daily_volume": 100, "manual_seconds": 90, "error_cash": cash}
        action |= {"sample_size": size, "sample_errors": errors, "reversible": True, "severe": False}
        found = calculate("write-actions", hourly_rate=36, actions=[action])["actions"][0]
        interval = stats.binomtest(errors, size).proportion_ci(0.95, "exact")
        assert found["error_interval_percent"] == pytest.approx([100 * end for end in interval], abs=0.005001)
        assert found["verdict"] == ("run" if interval.high < min(1, 0.1 / cash) else "approve")
        verdicts.append(found["verdict"])
    assert 20 < verdicts.count("run") < 380
