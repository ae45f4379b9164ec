"""A program written against a release keeps working: nothing that one offered may go."""

from pathlib import Path

import pytest

import workings
from tests.release.offer import offer

PINS = sorted(Path(__file__).parent.glob("*.txt"))


@pytest.mark.parametrize("pin", PINS, ids=lambda pin: pin.stem)
def test_all_that_a_release_offered_is_still_offered(pin):
    assert sorted(set(pin.read_text(encoding="utf-8").splitlines()) - offer()) == []


def test_a_refusal_keeps_its_detail_code_and_pairs_of_field_and_message():
    with pytest.raises(workings.InvalidInput) as refused:
        workings.calculate("cash-conversion-cycle", dso=45, dio=60)
    refusal = refused.value
    assert isinstance(refusal, workings.WorkingsError)
    assert (refusal.detail, refusal.code) == ("dpo: Is required.", "invalid_input")
    assert refusal.faults == [("dpo", "Is required.")]
    assert (refusal.faults[0].field, refusal.faults[0].message) == ("dpo", "Is required.")
