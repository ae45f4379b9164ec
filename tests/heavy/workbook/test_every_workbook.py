"""What holds for every workbook once a spreadsheet has worked it out afresh."""

import io
import json
import subprocess

import pypdfium2
from openpyxl import load_workbook

from tests.support.event_answers import EVENTS
from tests.support.spreadsheets import differences, edited, error_cells, recalculated, stored, unshared_calls
from workings import calculate, catalog, workbook

QUOTES = catalog.find("compare-options").example
MONTHS = [f"{year}-{month:02}" for year in (2024, 2025) for month in range(1, 13)]
BANK = "Date,Payee,Amount\n" + "".join(f"{month}-01,Pay,3000\n{month}-28,Rent,-1000\n" for month in MONTHS)
TWO_YEARS = {"files": [{"name": "bank.csv", "text": BANK}], "as_of": "2026-01-01", "months_count": 24}


def requests():
    yield from ((calculator.name, calculator.example) for calculator in catalog.everything())
    for stem, event in EVENTS.items():
        if not stem.startswith("invalid") and not event["isBase64Encoded"]:
            name, inputs = event["rawPath"].rpartition("/")[2], json.loads(event["body"])
            if inputs != catalog.find(name).example:
                yield name, inputs
    yield from (("savings-rate", TWO_YEARS), ("spending-trends", TWO_YEARS))


def status(content):
    return load_workbook(io.BytesIO(content), data_only=True)["Summary"]["A3"].value


def test_with_its_stored_values_stripped_it_gives_the_same_figures_and_no_error(tmp_path):
    cases = list(requests())
    exported = [workbook(name, **inputs) for name, inputs in cases]
    afresh = recalculated([edited(book, {}) for book in exported], tmp_path)
    for (name, inputs), before, after in zip(cases, exported, afresh, strict=True):
        faults = differences(stored(after), calculate(name, **inputs)), error_cells(after), unshared_calls(before)
        assert (name, *faults, status(after)) == (name, {}, {}, set(), status(before))


def test_what_was_fixed_at_export_says_that_it_is_stale_once_any_input_changes(tmp_path):
    def swap_two_lines(book):
        cells = [cell for row in book["Lines"].iter_rows(min_row=5, max_row=6) for cell in row]
        pay, rent = (next(cell for cell in cells if cell.value == amount) for amount in (3000, -1000))
        pay.value, rent.value = rent.value, pay.value

    quotes = edited(workbook("compare-options", **QUOTES), {"rate": 1})
    books = recalculated([quotes, edited(workbook("savings-rate", **TWO_YEARS), swap_two_lines)], tmp_path)
    assert [status(book).partition(":")[0] for book in books] == ["Stale", "Stale"]
    assert {value for name, value in stored(books[0]).items() if "loss" in name} == {"stale"}


def test_the_summary_prints_on_one_page_at_a_readable_size(tmp_path):
    cases = [(name, inputs) for name, inputs in requests() if catalog.find(name).brief]
    for number, (name, inputs) in enumerate(cases):
        (tmp_path / f"{number}.xlsx").write_bytes(workbook(name, **inputs))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    first_two = 'pdf:calc_pdf_Export:{"PageRange":{"type":"string","value":"1-2"}}'
    command = ["soffice", profile, "--headless", "--convert-to", first_two, *tmp_path.glob("*.xlsx")]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=600)
    for number, (name, _) in enumerate(cases):
        first, second = (page.get_textpage() for page in pypdfium2.PdfDocument(tmp_path / f"{number}.pdf"))
        start = first.get_text_range().index("Change a blue cell")
        points = pypdfium2.raw.FPDFText_GetFontSize(first, start)
        assert (name, points >= 7, second.get_text_range().split()[0]) == (name, True, "Inputs")
