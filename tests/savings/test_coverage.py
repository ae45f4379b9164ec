"""The window follows the data, and a gap in it makes the answer provisional."""

import pytest

from tests.support.calls import warning_codes
from tests.support.exports import fix, flows, rate, warning

BANK = [(1, "ACME PAYROLL,1000"), (2, "OAK RENT,-500"), (28, "GROCER,-100")]
CARD = [(3, "FUEL,-30"), (27, "CAFE,-20")]


def table(lines, months, since="", until="9"):
    rows = (f"2025-{month:02}-{day:02},{rest}" for month in months for day, rest in lines)
    return "\n".join(["Date,Payee,Amount", *(row for row in rows if since <= row[5:] <= until)])


def measured(*files, **options):
    result = rate(*files, **{"as_of": None} | options)
    return [int(month["month"][5:]) for month in result["months"]], result["provisional"]


@pytest.mark.parametrize(
    ("files", "months"),
    [
        ([table(BANK, range(1, 4))], [1, 2, 3]),
        ([table(BANK, range(1, 10))], [4, 5, 6, 7, 8, 9]),
        ([table(BANK, range(1, 5), since="01-20")], [2, 3, 4]),
        ([table(BANK, range(1, 5), until="04-02")], [1, 2, 3]),
        ([table(BANK, range(3, 6)), table(CARD, range(1, 5))], [3, 4]),
        ([table(BANK, [month]) for month in (3, 1, 2)], [1, 2, 3]),
    ],
)
def test_the_latest_six_months_that_every_account_covers_in_full_are_measured(files, months):
    assert measured(*files) == (months, False)


def test_more_months_are_named_and_a_fix_measures_them():
    file = table(BANK, range(1, 10))
    result = rate(file, as_of=None)
    assert (result["months_available"], fix(result, "more_months")) == (9, {"months_count": 9})
    assert "9" in result["message"].rpartition("%")[2]
    assert flows(file, as_of=None, months_count=9) == (9000, -5400)


def test_the_fix_for_more_months_counts_back_from_the_data_and_not_from_a_later_end():
    file = table(BANK, range(1, 10))
    chosen = {"as_of": "2026-03-01"} | fix(rate(file, as_of="2026-03-01"), "more_months")
    assert flows(file, **chosen) == (9000, -5400)


def test_the_caller_may_fix_the_end_or_the_length():
    file = table(BANK, range(1, 10))
    assert (measured(file, as_of="2025-04-15")[0], measured(file, months_count=2)[0]) == ([1, 2, 3], [8, 9])


def test_a_part_of_a_month_that_the_caller_asks_for_is_open_and_not_ranked():
    file, end = table(BANK, range(1, 3), until="02-02"), {"as_of": "2025-03-01"}
    result = rate(file, **end)
    assert (result["rate"], result["provisional"], result["best_month"]) == (70, True, "2025-01")
    assert rate(file, **end | fix(result, "partial_last_month"))["rate"] == 40


@pytest.mark.parametrize(
    "files",
    [
        [table(BANK, [1, 2, 4, 5])],
        [table(BANK, [month]) for month in (1, 2, 4, 5)],
        [table(BANK, range(1, 6)), table(CARD, [1, 2, 4, 5])],
    ],
)
def test_a_hole_is_open_until_only_the_months_after_it_are_measured(files):
    result = rate(*files, as_of=None)
    assert warning(result, "months_missing")["kind"] == "open"
    assert measured(*files, **fix(result, "months_missing")) == ([4, 5], False)


def test_a_balance_that_does_not_follow_on_shows_a_missing_download():
    def statement(month, opening):
        rows = (f"2025-0{month}-01,ACME PAYROLL,1000,{opening + 1000}", f"2025-0{month}-28,RENT,-600,{opening + 400}")
        return "\n".join(["Date,Payee,Amount,Balance", *rows])

    assert [measured(statement(1, 50), statement(2, opening))[1] for opening in (450, 150)] == [False, True]


def test_no_fix_names_a_date_that_would_hide_later_files():
    files = (table(BANK, range(1, 7), until="06-02"), table(CARD, range(2, 5)))
    results = [rate(*files, as_of=as_of) for as_of in (None, "2025-07-01", "2025-12-01")]
    fixes = [each for result in results for doubt in result["warnings"] for each in doubt.get("fixes", ())]
    assert {"uneven_coverage", "stale_data"} <= {code for result in results for code in warning_codes(result)}
    assert {each["set"].get("as_of") for each in fixes} == {None}


def test_another_download_can_fill_a_gap_that_a_balance_shows():
    def statement(month, opening):
        rows = (f"2025-0{month}-01,ACME PAYROLL,1000,{opening + 1000}", f"2025-0{month}-28,RENT,-600,{opening + 400}")
        return "\n".join(["Date,Payee,Amount,Balance,Account", *(f"{row},12345678" for row in rows)])

    ends, whole = (statement(1, 50), statement(3, 850)), table([(1, "ACME PAYROLL,1000"), (28, "RENT,-600")], [1, 2, 3])
    assert (measured(*ends)[1], measured(*ends, whole)) == (True, ([1, 2, 3], False))
