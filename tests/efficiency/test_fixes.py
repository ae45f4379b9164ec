"""What every fix promises, on statements made of rows that compete."""

import os

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.statements import fixes_of, uploads
from tests.support.workings import assert_workings_hold
from workings import InvalidInput, calculate

fuzz = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "40")))

LABELS = ["Revenue", "Sales", "Service revenue", "Total revenue", "Less: returns", "Other income", "Cost of sales",
          "Cost of products", "Cost of services", "Direct costs of hire", "Gross profit", "", "Total", "Inventory",
          "Inventory - Parts", "Finished goods", "Debtors", "Accounts receivable", "Customer receivables", "Allowance",
          "Fixed assets", "Accumulated depreciation", "Total current assets", "Accounts payable", "Rent"]  # fmt: skip
HEADINGS = ["Revenue:", "Cost of sales", "Current assets", "Inventories"]


@st.composite
def statements(draw, years):
    """Some rows are sums or differences of those above them."""
    rows, values = [], []
    for label in draw(st.lists(st.sampled_from(LABELS + HEADINGS), min_size=2, max_size=9)):
        if label in HEADINGS and draw(st.booleans()):
            rows.append(label)
            continue
        above = list(zip(*values[-draw(st.integers(2, 3)) :], strict=True))
        made = [[sum(each) for each in above], [each[0] - sum(each[1:]) for each in above]] if values[1:] else []
        fresh = draw(st.lists(st.integers(-20, 900), min_size=len(years), max_size=len(years)))
        values.append(draw(st.sampled_from([fresh, fresh, *made])))
        rows.append(",".join([label, *map(str, values[-1])]))
    title = draw(st.sampled_from(["", "", "In thousands\n"]))
    return title + "\n".join([",".join(["", *(f"{year}-12-31" for year in years)]), *rows])


def answer(files, options, name="efficiency-report"):
    try:
        result = calculate(name, files=uploads(*files), **options)
    except InvalidInput as refusal:
        return refusal
    assert_workings_hold(result)
    return result


def doubts(found):
    if isinstance(found, InvalidInput):
        return [(found.code, fault.message, [fix.offered() for fix in fault.fixes]) for fault in found.faults]
    return [(each["code"], each["message"], each.get("fixes", [])) for each in found["warnings"]]


def figures_from(found, file):
    """Return the sources in that file, but for guesses, which are made only where no file names the item."""
    guesses = " ".join(each["message"] for each in found["warnings"] if each["code"] == "row_not_matched")
    return {
        (period["label"], item): figure["source"]
        for period in found["periods"]
        for item, figure in period["figures"].items()
        if figure["source"].startswith(file) and item not in guesses
    }


@fuzz
@given(statements([2024, 2025]), statements([2024, 2025]) | statements([2023, 2024]))
def test_a_fix_is_valid_and_settles_its_doubt(first, second):
    for code, message, fixes in doubts(answer([first, second], {})):
        assert sum(fix["suggested"] for fix in fixes) <= 1
        for fix in fixes:
            after = answer([first, second], fix["set"])
            # A failed check stays, but with nothing left to choose.
            left = [doubt[:2] for doubt in doubts(after) if doubt[2] or doubt[0] != "check_failed"]
            assert (code, message) not in left, fix
            if isinstance(after, InvalidInput):  # only for another doubt, which the first one hid
                assert after.code in ("ambiguous_rows", "no_statements"), (fix, after)


@fuzz
@given(statements([2021, 2022]), statements([2024, 2025]))
def test_a_fix_for_one_file_changes_nothing_in_another(first, second):
    before = answer([first, second], {})
    for fix in [] if isinstance(before, InvalidInput) else fixes_of(before):
        after = answer([first, second], fix["set"])
        for other in {"a.csv", "b.csv"} - {entry["file"] for entry in fix["set"].get("file_options", ())}:
            assert isinstance(after, InvalidInput) or figures_from(after, other) == figures_from(before, other)


@fuzz
@given(st.lists(statements([2024, 2025]) | statements([2025]), min_size=1, max_size=3), st.booleans())
def test_applying_suggestions_ends(files, compares):
    options, seen = {}, []
    name = "efficiency-comparison" if compares else "efficiency-report"
    while suggested := [fix for fix in fixes_of(answer(files, options, name)) if fix["suggested"]]:
        options = options | suggested[0]["set"]
        assert options not in seen
        assert len(seen) < 25
        seen.append(options)
