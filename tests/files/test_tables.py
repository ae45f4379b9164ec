import gzip

import pytest

from tests.support.files import with_sheet_data, workbook, zipped
from workings import InvalidInput
from workings.files.archives import unpack
from workings.files.cells import UNCOMPUTED
from workings.files.csv_writer import csv_text
from workings.files.grids import Allowance, File
from workings.files.tables import read_grids
from workings.files.text import whole_text

ROWS = [["Name", "Sum"], ["Café", "1,5"]]


def rows(content):
    allowance = Allowance()
    (file,) = unpack(File("f", content, "files.0"), allowance)
    return read_grids(file, allowance)[0].rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_are_told_from_the_content(encoding, line_end):
    assert rows(f"Name;Sum{line_end}Café;1,5".encode(encoding)) == ROWS


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Дата операции;Сумма\nПродукты и товары для дома;Оплата картой в магазине\n", "cp1251"),
        ("Položka;Částka\n", "cp1250"),
    ],
)
def test_other_code_pages_are_recognised(text, encoding):
    assert rows(text.encode(encoding))[0] == text.splitlines()[0].split(";")


@pytest.mark.parametrize(
    "text",
    ['Name, Sum\nCafé, "1,5"', "Name\tSum\nCafé\t1,5", "Name|Sum\n---|---\nCafé|1,5", "sep=;\nName;Sum\n;\nCafé;1,5"],
)
def test_the_separator_is_told_from_the_content(text):
    assert list(filter(None, rows(text.encode()))) == ROWS


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    assert rows(b'a,b\n\n"two\nlines",c\n"5" nail,d') == [["a", "b"], [], ["two\nlines", "c"], ["5 nail", "d"]]


def test_the_format_is_told_through_archives():
    assert rows(gzip.compress(zipped({"book.csv": workbook(Sheet=ROWS)}))) == ROWS


@pytest.mark.parametrize("whole", [gzip.compress(b"a,b\n" * 99), zipped({"a": "a,b\n" * 99}), workbook(Sheet=ROWS)])
def test_a_damaged_archive_is_refused(whole):
    with pytest.raises(InvalidInput, match="damaged"):
        rows(whole[:-9])


def test_a_workbooks_numbers_lose_their_binary_noise():
    (row,) = rows(workbook(Sheet=[[8041.290000000001, 0, 1e20, 5.5e-17]]))
    assert " ".join(row) == "8041.29 0 100000000000000000000 0"


def test_an_error_or_an_uncomputed_formula_is_never_a_blank_or_a_zero():
    assert rows(workbook(Sheet=[["a", "=1+1"], ["#DIV/0!"]])) == [["a", UNCOMPUTED], ["#DIV/0!", ""]]
    assert rows(with_sheet_data('<row r="1"><c r="A1"><f>1234.00</f><v>0.0</v></c></row>')) == [[UNCOMPUTED]]
    assert rows(with_sheet_data('<row r="1"><c r="A1"><f>1+1</f><v>2</v></c></row>')) == [["2"]]


def test_a_formula_that_gives_empty_text_is_a_blank():
    cells = '<c r="A1" t="str"><f>""</f><v></v></c><c r="B1"><v>1</v></c>'
    assert rows(with_sheet_data(f'<row r="1">{cells}</row>')) == [["", "1"]]


def test_a_declared_encoding_wins_over_the_detector_and_yields_to_the_caller():
    file = File("f", "Łódź".encode("iso8859-2"), "files.0")
    assert whole_text(file, "ISO-8859-2") == "Łódź"
    assert whole_text(file._replace(encoding="cp1252"), "ISO-8859-2") == "£ód¼"
    assert whole_text(file._replace(content="Łódź".encode("utf-8-sig")), "ISO-8859-2") == "Łódź"
    assert whole_text(file._replace(content="Łódź".encode()), "NONE") == "Łódź"


def test_written_text_cannot_become_a_formula_and_numbers_stay_numbers():
    assert csv_text([["=1+1", " @x", "-2", "\tx", -2.5, None]]) == "'=1+1,' @x,'-2,'\tx,-2.5,\r\n"
