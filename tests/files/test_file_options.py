"""Fixes, and the options that they set for one file alone."""

import io

import pytest
from openpyxl import load_workbook

from tests.support.calls import post, warning_codes
from tests.support.exports import flows, rate, warning
from tests.support.files import upload, workbook, zipped
from tests.support.statements import figure, report
from workings import InvalidInput

CHECKING = "Date,Payee,Amount\n2026-01-01,Pay,2000.00\n2026-01-14,Rent,-600.00\n2026-01-28,Food,-100.00\n"
CARD = "Date,Payee,Amount\n2026-01-02,Shop,250.00\n2026-01-27,Fuel,50.00\n"
POSITIVE = {"outflow_sign": "positive"}


def test_a_fix_turns_only_its_own_file_and_keeps_the_other_options():
    earlier = [{"file": "file0.csv", "account": "Main"}, {"file": "file1.csv", "account": "Card"}]
    fix = warning(rate(CHECKING, CARD, file_options=earlier), "outflow_sign_assumed")["fixes"][0]
    assert fix["set"] == {"file_options": [earlier[0], earlier[1] | {"outflow_sign": "negative"}]}
    assert "outflow_sign_assumed" not in warning_codes(rate(CHECKING, CARD, **fix["set"]))


def test_an_ambiguous_date_has_a_fix_for_each_order_and_no_suggestion():
    request = {"files": [upload("Date,Amount\n02/01/2026,-5.00\n")], "as_of": "2026-03-01"}
    fixes = post("/v1/savings/savings-rate", request).json["errors"][0]["fixes"]
    answers = [post("/v1/savings/savings-rate", request | fix["set"]).json for fix in fixes]
    assert [answer["inputs"]["files"][0]["first_date"] for answer in answers] == ["2026-01-02", "2026-02-01"]
    assert [fix["suggested"] for fix in fixes] == [False, False]


@pytest.mark.parametrize("name", ["both.zip/card.csv", "both.zip"])
def test_options_reach_a_member_of_a_zip(name):
    members = {"card.csv": CARD} | ({"checking.csv": CHECKING} if "/" in name else {})
    spent = flows(upload(zipped(members), "both.zip"), file_options=[{"file": name, **POSITIVE}])[1]
    assert spent == (-1000 if "/" in name else -300)


def test_options_reach_one_sheet():
    sheets = {name: [row.split(",") for row in text.split()] for name, text in (("A", CHECKING), ("B", CARD))}
    options = [{"file": "book.xlsx, sheet B", **POSITIVE}]
    assert flows(upload(workbook(**sheets), "book.xlsx"), file_options=options) == (2000, -1000)


def test_two_uploads_with_one_name_get_their_own():
    result = rate(upload(CHECKING), upload(CARD), file_options=[{"file": "file.csv (2)", **POSITIVE}])
    assert ([file["name"] for file in result["inputs"]["files"]], result["rate"]) == (["file.csv", "file.csv (2)"], 50)


def test_options_for_no_file_get_a_warning():
    assert "unknown_name" in warning_codes(rate(CHECKING, file_options=[{"file": "other.csv", **POSITIVE}]))


def test_a_windows_file_reads_whichever_code_page_is_detected_and_the_option_settles_it():
    content = "Date,Payee,Amount\n2026-01-01,Škoda,£2000.00\n2026-01-28,Škoda £,-£900.00\n".encode("cp1252")
    assert flows(content) == (2000, -900)
    result = rate(content, explain="2026-01", file_options=[{"file": "file0.csv", "encoding": "windows-1252"}])
    assert [line["payee"] for line in result["lines"]] == ["Škoda", "Škoda £"]


@pytest.mark.parametrize("encoding", ["klingon", "hex", "punycode"])
def test_an_encoding_must_be_one_for_text(encoding):
    with pytest.raises(InvalidInput, match=r"file_options\.0\.encoding"):
        rate(CHECKING, file_options=[{"file": "file0.csv", "encoding": encoding}])


def test_a_row_chosen_for_one_statement_leaves_the_other_alone():
    first, second = ",2024-12-31\nInventory,5\n", ",2025-12-31\nInventory,7\nInventory,2\n"
    with pytest.raises(InvalidInput) as refused:
        report(first, second)
    fixes = refused.value.faults[0].fixes
    assert [figure(report(first, second, **fix.set), "inventory") for fix in fixes[:2]] == [[5, 7], [5, 2]]


@pytest.mark.parametrize("value", [-1e12, -693_600])
def test_a_date_that_cannot_be_spoils_nothing_in_an_unused_cell(value):
    book = load_workbook(io.BytesIO(workbook(Sheet=[["Date", "Amount", "Note"], ["2026-01-05", -7, value]])))
    book.active["C2"].number_format = "yyyy-mm-dd"
    book.save(out := io.BytesIO())
    assert flows(out.getvalue()) == (0, -7)
