"""Each test shows why a faster or simpler library is not used. If one fails, that library has become an option."""

import io
import subprocess
import sys

from python_calamine import CalamineWorkbook

from tests.support.files import workbook
from tests.support.other_workbooks import ods_cell, ods_rows

CAPPED = """
import io, resource, sys
from python_calamine import CalamineWorkbook
resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))
CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read())).get_sheet_by_index(0)
"""


def test_calamine_shows_an_error_and_an_uncomputed_formula_as_blanks():
    book = CalamineWorkbook.from_filelike(io.BytesIO(workbook(Sheet=[["a", "=1+1", "#REF!", "z"]])))
    assert book.get_sheet_by_index(0).to_python() == [["a", "", "", "z"]]


def test_calamine_runs_out_of_memory_on_a_small_ods_before_its_cells_can_be_counted():
    def exit_code(rows):
        cell = ods_cell("a").replace(">", ' office:value-type="string" table:number-columns-repeated="1000">', 1)
        content = ods_rows(f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>')
        return subprocess.run([sys.executable, "-c", CAPPED], input=content, capture_output=True).returncode

    assert exit_code(10) == 0
    assert exit_code(30_000) != 0
