from fractions import Fraction
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workings.budget.actions.evidence import Sample, clean_cases_needed
from workings.core.exact import rounded

TAIL = Fraction(1, 40)  # of a 95% interval
HAIR = Fraction(1, 10**35)

samples = st.integers(1, 60).flatmap(lambda size: st.tuples(st.integers(0, size), st.just(size)))
rates = st.fractions(0, 1, max_denominator=200)
tails = st.sampled_from([TAIL, Fraction(1, 4), Fraction(1, 8), Fraction(1, 100), Fraction(499, 1000), HAIR])


def interval(evidence):
    return evidence.lower_end(), evidence.upper_end()


def percents(errors, size, tail=TAIL):
    return [rounded(100 * end) for end in interval(Sample(errors, size, tail))]


def chance_of_at_most(errors, size, rate):
    return sum(comb(size, k) * rate**k * (1 - rate) ** (size - k) for k in range(errors + 1))


@pytest.mark.parametrize(
    ("errors", "size", "interval"), [(15, 148, [5.78, 16.17]), (0, 20, [0, 16.84]), (20, 20, [83.16, 100])]
)
def test_the_interval_matches_published_values(errors, size, interval):
    assert percents(errors, size) == interval


def test_no_sample_leaves_every_rate_possible():
    assert percents(0, 0) == [0, 100]


def test_an_end_that_is_exactly_a_half_rounds_away_from_zero():
    for thousandths in range(5, 2000, 10):  # with one case the ends are the tail and 1 less the tail
        tail = Fraction(thousandths, 100_000)
        assert percents(1, 1, tail)[0] == (thousandths + 5) / 1000
        assert percents(0, 1, tail)[1] == (100_005 - thousandths) / 1000


@given(samples, tails)
def test_each_end_leaves_the_tail_outside_it(sample, tail):
    errors, size = sample
    low, high = interval(Sample(errors, size, tail))
    if errors < size:
        assert chance_of_at_most(errors, size, high) / tail == pytest.approx(1, rel=1e-9)
    if errors:
        assert chance_of_at_most(size - errors, size, 1 - low) / tail == pytest.approx(1, rel=1e-9)


@given(samples, rates, tails)
def test_a_sample_proves_a_rate_when_so_few_errors_would_be_rarer_than_the_tail(sample, rate, tail):
    assert Sample(*sample, tail).proves_below(rate) == (chance_of_at_most(*sample, rate) < tail)


@pytest.mark.parametrize(("errors", "size", "rate"), [(0, 2, "0.9"), (1, 3, "0.9"), (3, 40, "1/3"), (7, 9, "0.99")])
def test_an_upper_end_equal_to_the_rate_is_not_below_it(errors, size, rate):
    rate = Fraction(rate)
    evidence = Sample(errors, size, chance_of_at_most(errors, size, rate))
    assert [evidence.proves_below(rate + nudge) for nudge in (-HAIR, 0, HAIR)] == [False, False, True]


@pytest.mark.parametrize(("rate", "cases"), [("1/2", 2), ("0.9", 2), ("0.8", 3), ("1/3", 17), ("0.1", 30)])
def test_a_clean_sample_that_only_ties_needs_one_case_more(rate, cases):
    rate = Fraction(rate)
    needed = [clean_cases_needed(rate + nudge, (1 - rate) ** cases) for nudge in (-HAIR, 0, HAIR)]
    assert needed == [cases + 1, cases + 1, cases]


def test_a_tiny_rate_needs_a_count_exact_beyond_a_floats_digits():
    # ln 40 = 3.68887945411393630285245..., and n is the first whole number above ln 40 × (1/rate − 1/2).
    assert clean_cases_needed(Fraction(1, 10**20), TAIL) == 368_887_945_411_393_630_284


@given(st.fractions(Fraction(1, 10**6), 1, max_denominator=10**7), tails)
def test_the_clean_cases_needed_prove_the_rate_and_one_fewer_do_not(rate, tail):
    needed = clean_cases_needed(rate, tail)
    assert Sample(0, needed, tail).proves_below(rate)
    assert not Sample(0, needed - 1, tail).proves_below(rate)


@given(samples, rates.filter(lambda rate: rate > 0.05))
def test_the_evidence_said_to_reverse_a_proof_is_the_least_that_does(sample, rate):
    errors, size = sample
    evidence = Sample(errors, size, TAIL)
    if evidence.proves_below(rate):
        fewest = evidence.errors_that_unprove(rate)
        assert chance_of_at_most(fewest - 1, size, rate) < TAIL <= chance_of_at_most(fewest, size, rate)
    else:
        size += evidence.further_clean_cases(rate)
        assert chance_of_at_most(errors, size, rate) < TAIL <= chance_of_at_most(errors, size - 1, rate)
