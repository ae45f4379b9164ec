"""XLS and ODS give the grids that XLSX does, within the same limits."""

import os
import struct
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.damage import damaged
from tests.support.files import xlsx, zipped
from tests.support.other_workbooks import ods, ods_cell, ods_of, ods_rows, ods_xml, xls
from workings import InvalidInput, WorkingsError
from workings.core.errors import TooLarge
from workings.files.cells import UNCOMPUTED, Numeral
from workings.files.grids import Allowance, File
from workings.files.tables import read_grids

ROWS = [["Date", "Payee", "Amount"], [], [date(2026, 1, 5), "Café  Noir", -1.5]]


def grids(content):
    return read_grids(File("f", content, "files.0"), Allowance())


def repeated(cell, columns, rows):
    cell = cell.replace(">", f' table:number-columns-repeated="{columns}">', 1)
    return f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_each_format_gives_its_dates_numbers_and_hidden_sheets(save):
    shown, hidden = grids(save(hidden=["Old"], Now=ROWS, Empty=[], Old=[["x"]]))
    assert shown.rows == [["Date", "Payee", "Amount"], [], ["2026-01-05", "Café  Noir", Numeral("-1.5")]]
    assert [(grid.name, grid.hidden) for grid in (shown, hidden)] == [("f, sheet Now", False), ("f, sheet Old", True)]


def test_an_ods_sheet_may_end_in_a_million_empty_rows():
    empty = repeated("<table:table-cell></table:table-cell>", 16_384, 1_048_000)
    assert grids(ods_rows(repeated(ods_cell("a"), 2, 2) + empty))[0].rows == [["a", "a"], ["a", "a"]]


def test_an_ods_comment_is_not_the_cells_text_and_a_bare_formula_is_no_blank():
    comment = "<table:table-cell><office:annotation><text:p>why</text:p></office:annotation><text:p>a</text:p>"
    cells = f'{comment}</table:table-cell><table:table-cell table:formula="of:=1+1"/>'
    assert grids(ods_rows(f"<table:table-row>{cells}</table:table-row>"))[0].rows == [["a", UNCOMPUTED]]


@pytest.mark.parametrize(
    "content",
    [
        lambda: ods_rows(repeated(ods_cell("a"), 10**9, 1)),
        lambda: ods_rows(repeated(ods_cell("a"), 1, 10**9)),
        lambda: ods_rows(repeated(ods_cell(1), 1000, 9000)),
        lambda: ods_rows(repeated(ods_cell("a" * 9000), 1, 9000)),
        lambda: ods_of("<a>" * 1000),
        lambda: xls(Far=[["a"], *[[]] * 65_000, [*[None] * 255, "z"]]),
        lambda: xls(Shared=[["a" * 30_000]] * 3000),
    ],
)
def test_a_small_file_cannot_make_a_huge_sheet(content):
    with pytest.raises(TooLarge):
        grids(content())


def test_an_xls_whose_sectors_loop_or_whose_sheets_overlap_is_damaged():
    whole = xls(A=ROWS, B=ROWS)
    fat = 512 * (1 + struct.unpack_from("<i", whole, 76)[0])
    first, second = (whole.index(b"\x01\x00" + name) - 6 for name in (b"A", b"B"))
    for at, patch in ((fat + 4, bytes(4)), (second, whole[first : first + 4])):
        with pytest.raises(InvalidInput, match="damaged"):
            grids(whole[:at] + patch + whole[at + 4 :])


def test_xml_may_declare_no_entities():
    with pytest.raises(InvalidInput, match="DOCTYPE"):
        grids(ods_of('<!DOCTYPE a [<!ENTITY e "x">]>' + ods_xml("&e;")))


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b"\r\n<!DOCTYPE html><html><p>Sign in", "web page has no table"),
        (b"MIME-Version: 1.0", "MHTML"),
        (b'<?xml version="1.0"?><xbrl xmlns="http://www.xbrl.org/2003/instance">', "XBRL"),
        (b'<?xml version="1.0"?><Workbook xmlns="urn:x">', "Excel 2003 XML"),
        (b'<?xml version="1.0"?><a/>', "XML"),
        (b"OFXHEADER:100\n<OFX>", "OFX"),
        (b"!Type:Bank\n", "QIF"),
        (b":20:1\n:25:2\n", "MT940"),
        (b"Rar!\x1a\x07", "RAR"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word"),
        (zipped({"[Content_Types].xml": "", "xl/workbook.bin": ""}), "XLSB"),
        (zipped({"Index/Document.iwa": ""}), "Numbers"),
        (xls(A=ROWS).replace("Workbook".encode("utf-16-le"), "Anything".encode("utf-16-le")), "not an XLS"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_is_not_read_is_named(content, named):
    with pytest.raises(InvalidInput, match=named) as refused:
        grids(content)
    assert refused.value.code == "not_a_table"


_ODS_XML = ods_xml(f'<table:table table:name="S">{repeated(ods_cell(1.5), 2, 3)}</table:table>').encode()


@settings(max_examples=int(os.getenv("FUZZ_EXAMPLES", "100")))
@given(st.one_of(damaged(xls(A=ROWS), keeps_length=True), damaged(_ODS_XML).map(ods_of)))
def test_a_damaged_workbook_is_read_or_refused(content):
    with suppress(WorkingsError):
        assert all(isinstance(cell, str) for grid in grids(content) for row in grid.rows for cell in row)
