"""What holds for every fix, on any files, and that damaged bank formats are read or refused."""

import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.bank_formats import FORMATS
from tests.support.damage import damaged
from tests.support.files import upload
from workings import WorkingsError, calculate
from workings.core.problems import problem

EXAMPLES = int(os.getenv("FUZZ_EXAMPLES", "100"))
HEADERS = [
    "Date,Payee,Amount", "Date,Payee,Amount", "Date,Payee,Amount,Balance", "Date,Payee,Category,Amount",
    "Date,Payee,Debit,Credit", "Date,Payee,Amount,Type", "Date,Payee,Amount,Currency", "Account,Date,Payee,Amount",
    "Date,Payee,Amount,Fee,Balance",
]  # fmt: skip
CELLS = {
    "Date": ["2026-01-02", "2026-01-05", "2026-01-28", "2025-12-03", "2025-12-29", "2026-02-02"],
    "Payee": ["ACME PAYROLL", "SHOP #1", "SHOP #2", "SHOP REFUND", "VANGUARD 1",
              "PAYMENT THANK YOU", "CREDIT CARD", "TO CHECKING", ""],
    "Amount": ["-50.00", "50.00", "-600.00", "600.00", "2000.00", "-7.25", "7.50"],
    "Debit": ["50.00", "", "600.00"],
    "Credit": ["", "50.00", "600.00"],
    "Fee": ["", "0.00", "50.00"],
    "Balance": ["0.00", "50.00", "600.00", "650.00"],
    "Category": ["", "Food", "Salary", "Transfer", "Credit Card Payment", "Balance Adjustment"],
    "Type": ["Debit", "Credit", "ki", "be"],
    "Currency": ["EUR", "EUR", "EUR", "USD"],
    "Account": ["Main", "Visa", "Car loan"],
}  # fmt: skip
# These have no fix, or none where there is no other month to measure.
MAY_LACK_FIXES = {"pending_left_out", "check_failed", "partial_first_month", "partial_last_month", "uneven_coverage"}
MAY_LACK_FIXES |= {"months_missing"}


@st.composite
def tables(draw):
    header = draw(st.sampled_from(HEADERS))
    rows = draw(
        st.lists(st.tuples(*(st.sampled_from(CELLS[name]) for name in header.split(","))), min_size=1, max_size=6)
    )
    return "\n".join([*[header] * draw(st.sampled_from([1, 1, 1, 0])), *map(",".join, rows)])


requests = st.lists(tables(), min_size=1, max_size=3).map(
    lambda texts: {"files": [upload(text, f"{index}.csv") for index, text in enumerate(texts)], "as_of": "2026-03-01"}
)


def answer(request):
    try:
        return calculate("savings-rate", **request)
    except WorkingsError as refusal:
        assert refusal.code != "invalid_input", refusal
        return problem(refusal)


def doubts(reply):
    return reply.get("warnings") or reply.get("errors") or []


def as_read(reply, but):
    """Leave out each file's account and sign, for which the other files are evidence."""
    files = (file for file in reply["inputs"]["files"] if file["name"] not in but)
    return [x | dict.fromkeys(["account", "money_in"]) | {"money_out": x["money_in"] + x["money_out"]} for x in files]


@settings(max_examples=EXAMPLES // 2)
@given(requests)
def test_a_fix_settles_its_doubt_and_touches_no_other_file(request):
    reply = answer(request)
    for doubt in doubts(reply):
        fixes = doubt.get("fixes", [])
        assert fixes or "errors" in reply or doubt["code"] in MAY_LACK_FIXES, doubt
        assert sum(fix["suggested"] for fix in fixes) <= 1
        for fix in fixes:
            after = answer(request | fix["set"])
            assert doubt["message"] not in [each["message"] for each in doubts(after)], fix
            if "inputs" in reply and "inputs" in after:
                own = {entry["file"] for entry in fix["set"].get("file_options", ())}
                assert as_read(reply, but=own) == as_read(after, but=own)


@settings(max_examples=EXAMPLES // 2)
@given(requests)
def test_applying_suggestions_one_after_another_ends(request):
    for _ in range(25):
        suggested = [fix for doubt in doubts(answer(request)) for fix in doubt.get("fixes", ()) if fix["suggested"]]
        if not suggested:
            return
        request = request | suggested[0]["set"]
    raise AssertionError(suggested[0])


@pytest.mark.parametrize("kind", [*FORMATS, "tables"])
@settings(max_examples=EXAMPLES // 2)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(kind, data):
    """Its lines or tags are also dropped, repeated and moved."""
    text = FORMATS.get(kind) or "\n".join(data.draw(st.lists(tables(), min_size=1, max_size=2)))
    parts = re.split(r"(?=<)|(?<=\n)", text)
    for _ in range(data.draw(st.integers(0, 3))):
        at = data.draw(st.integers(0, len(parts)))
        parts[at : at + data.draw(st.integers(0, 2))] = data.draw(st.lists(st.sampled_from([*parts, ""]), max_size=2))
    content = data.draw(damaged("".join(parts).encode()))
    reply = answer({"files": [upload(content)], "as_of": "2026-03-01"})
    assert reply.get("status", 200) in (200, 413, 422)
