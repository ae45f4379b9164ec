"""Made-up households get the right first answer, however they download their accounts."""

from collections import Counter

import pytest

from tests.support.households import Household, first_answer, outcome

FIGURES = ("income", "spending", "months", "reconciliation")


@pytest.mark.parametrize("population", ["first", "second"])
def test_nine_in_ten_are_right_and_seven_in_ten_are_sure_of_it(population):
    counts = Counter(outcome(Household(population, seed)) for seed in range(100))
    assert counts["wrong and sure"] == 0, counts
    assert counts["right and sure"] + counts["right and provisional"] >= 90, counts
    assert counts["right and sure"] >= 70, counts


def test_in_a_language_that_no_list_has_a_wrong_answer_is_provisional():
    assert "wrong and sure" not in {outcome(Household("unlisted", seed)) for seed in range(15)}


@pytest.mark.parametrize("seed", range(6))
def test_renaming_or_reordering_the_files_changes_no_figure(seed):
    files = Household("first", seed).files()
    names = ("card.csv", "savings.csv", "checking.csv")
    others = [file | {"name": f"{at} {names[at % 3]}"} for at, file in enumerate(reversed(files))]
    first, second = first_answer(files), first_answer(others)
    assert [first[name] for name in (*FIGURES, "provisional")] == [second[name] for name in (*FIGURES, "provisional")]


@pytest.mark.parametrize("seed", range(6))
def test_splitting_overlapping_or_exporting_in_another_format_changes_no_figure(seed):
    household = Household("first", seed)
    first, *others = ([first_answer(household.files(way))[name] for name in FIGURES] for way in range(4))
    assert others == [first] * 3
