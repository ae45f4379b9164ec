"""The column finder reads any family's table from a vocabulary alone."""

from datetime import date
from types import SimpleNamespace

import pytest

from workings import InvalidInput
from workings.core.remarks import Remarks
from workings.files.columns.finder import NoHeader, find_header
from workings.files.columns.table import Table
from workings.files.columns.vocabulary import Vocabulary
from workings.files.grids import Allowance, File
from workings.files.tables import read_grids

COLUMNS = {
    "date": {"title": "the date", "holds": "dates", "en": ["invoice date", "date"]},
    "due": {"holds": "dates", "en": ["due date"]},
    "paid": {"holds": "dates", "en": ["paid"]},
    "amount_paid": {"holds": "amounts", "en": ["paid"]},
    "amount": {"title": "the amount", "holds": "amounts", "empty": ["Included"], "en": ["amount", "total"]},
    "party": {"en": ["customer"]},
}
INVOICES = Vocabulary.of({"required": [["date", "amount"]], "columns": COLUMNS})
SUMMARY = Vocabulary.of({"required": [["party", "amount"]], "columns": COLUMNS})
LOG = Vocabulary.of({"required": [["date", "party"]], "columns": COLUMNS})
MONTHS = Vocabulary.of({"required": [["month"]], "columns": {"month": {"holds": "months", "en": ["month"]}}})


def table(text, *vocabularies, **options):
    settings = SimpleNamespace(**dict.fromkeys(["date_order", "decimal_mark", "columns", "skip_rows"]) | options)
    (grid,) = read_grids(File("a.csv", text.encode(), "files.0"), Allowance())
    remarks = Remarks()
    found = Table(grid, find_header(grid, vocabularies or [INVOICES], settings.columns, remarks), settings, remarks)
    found.refuse_unread(found.others)
    return found


def fixes_of(refusal):
    return [{**fix.add["file_options"][0]} for fix in refusal.value.faults[0].fixes]


def test_titles_group_headings_and_subtotals_are_kept_apart_from_the_records():
    found = table(
        "Open invoices\n\n,InvoiceDate,Amount (EUR)\nAcme,,\n,2026-01-05,10.50\n,2026-01-06,Included\n"
        "Total Acme,,10.50\nPrinted by the office"
    )
    assert (found.numbers, list(found.others)) == ([5, 6], [4, 7, 8])
    assert (found.amounts("amount"), found.figures.currencies) == ([[10_500, None]], {"eur"})


@pytest.mark.parametrize(("cell", "name"), [("2026-02-01", "paid"), ("5.00", "amount_paid")])
def test_the_cells_decide_what_a_shared_heading_means(cell, name):
    assert table(f"Date,Amount,Paid\n2026-01-05,10,{cell}").header.columns == {"date": 0, "amount": 1, name: 2}


def test_one_order_serves_every_column_of_dates():
    found = table("Date,Due date,Amount\n01/02/2026,25/02/2026,1\n03/02/2026,,1")
    assert found.dates("date", "due") == [[date(2026, 2, 1), date(2026, 2, 3)], [date(2026, 2, 25), None]]


def test_the_order_of_the_rows_settles_the_order_of_the_dates_as_an_assumption():
    days = ("05/01/2026", "09/01/2026", "02/02/2026", "07/02/2026", "01/03/2026")
    found = table("Date,Amount\n" + "".join(f"{day},1\n" for day in days))
    assert found.dates("date")[0][0] == date(2026, 1, 5)
    assert [(each.code, each.kind) for each in found.remarks.warnings] == [("date_order_assumed", "assumed")]


def test_a_table_with_no_dates_has_a_record_for_each_amount_but_a_total():
    found = table("Customer,1 - 30,Total\nAcme,5,5\nBolt,,\nCog,,7\nTOTAL,5,12", INVOICES, SUMMARY)
    assert (found.cells("party"), found.amounts(1, "amount")) == (["Acme", "Cog"], [[5000, None], [5000, 7000]])


@pytest.mark.parametrize("month", ["Jan 2026", "Jan-26", "2026-01", "01/2026", "Januar 2026", "2026-01-31"])
def test_a_month_is_read_however_it_is_written(month):
    assert table(f"Month,Hours\n{month},4", MONTHS).months("month") == [date(2026, 1, 1)]


@pytest.mark.parametrize("row", ["soon,Acme,5", "2026-01-32,Acme,5", ",Acme,5", "2026-01-06,Acme,5,6"])
@pytest.mark.parametrize("vocabulary", [INVOICES, LOG])
def test_a_row_that_could_be_a_record_is_refused_with_a_fix(row, vocabulary):
    text = f"Date,Customer,Amount\n2026-01-05,Acme,1\n{row}\n2026-01-07,Bolt,2"
    with pytest.raises(InvalidInput, match=r"a\.csv, row 3") as refusal:
        table(text, vocabulary)
    assert fixes_of(refusal) == [{"file": "a.csv", "skip_rows": [3]}]
    assert table(text, vocabulary, skip_rows=[3]).numbers == [2, 4]


def test_a_bad_amount_is_refused_by_its_row():
    with pytest.raises(InvalidInput, match="row 3") as refusal:
        table("Date,Amount\n2026-01-05,1\n2026-01-06,abc").amounts("amount")
    assert fixes_of(refusal)[0]["skip_rows"] == [3]


def test_the_only_column_of_dates_is_assumed_to_be_the_date():
    found = table("Wann,Amount\n2026-01-05,1")
    assert (found.header.columns, found.remarks.warnings[0].kind) == ({"date": 0, "amount": 1}, "assumed")


def test_an_amount_is_never_guessed_but_each_column_of_numbers_is_offered():
    text = "Date,Tokens,Kosten\n2026-01-05,500,1.25"
    with pytest.raises(NoHeader) as refusal:
        table(text)
    assert [fix["columns"] for fix in fixes_of(refusal)] == [{"date": 1, "amount": 2}, {"date": 1, "amount": 3}]
    for columns in ({"date": 1, "amount": 3}, {"amount": "kosten"}):
        assert table(text, columns=columns).amounts("amount") == [[1250]]
