"""A program that follows a release's manual keeps working. Each pin lists what one release added."""

import re

import pytest

import workings
from tests.release.offer import offer, pinned
from tests.support.calls import ROOT

# With files, the window now follows the data. CHANGELOG.md has the step.
CHANGED_DEFAULTS = {f"input {name} months_count is optional, and 6" for name in ("savings-rate", "spending-trends")}


def test_all_that_a_manual_promised_is_still_offered_or_has_an_upgrade_step():
    steps = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    retired_codes = {f"code {name}" for name in re.findall(r"`(\w+)`", steps)}
    assert len(pinned()) > 2000
    assert sorted(pinned() - offer() - retired_codes - CHANGED_DEFAULTS) == []


def test_a_refusal_keeps_its_detail_code_and_pairs_of_field_and_message():
    with pytest.raises(workings.InvalidInput) as refused:
        workings.calculate("cash-conversion-cycle", dso=45, dio=60)
    refusal = refused.value
    assert isinstance(refusal, workings.WorkingsError)
    assert (refusal.detail, refusal.code) == ("dpo: Is required.", "invalid_input")
    assert refusal.faults == [("dpo", "Is required.")]
    assert (refusal.faults[0].field, refusal.faults[0].message) == ("dpo", "Is required.")
