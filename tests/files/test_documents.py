"""A PDF or a web page gives the grid that an export would, within limits, or a refusal that says what it is."""

import os
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.damage import damaged
from tests.support.documents import DRAWINGS, pdf
from tests.support.exports import flows
from tests.support.files import upload
from workings import InvalidInput, WorkingsError, calculate
from workings.core import limits
from workings.core.errors import TooLarge
from workings.files.grids import Allowance, File
from workings.files.tables import read_grids

AGEING = """
Ageing summary
Customer              Current     1 - 30      Total
Amber Ltd                         239.00     239.00
Birch and Sons, trading
as Birch                           10.00      10.00
                                        Page 1 of 2
"""
AGEING_PAGE_2 = """
Ageing summary
Customer                  Current     1 - 30      Total
Cedar Inc                 (50.00)               (50.00)
Total                     (50.00)     249.00    $199.00
                                            Page 2 of 2
"""
WIDE = """
Acme Ltd
                         Jan 2025    Feb 2025
Revenue                     1,000       1,100
Cost of sales                 600         650
"""


def grid(content, allowance=None):
    content = content.encode() if isinstance(content, str) else content
    (only,) = read_grids(File("f", content, "files.0"), allowance or Allowance())
    return only


def rows(content):
    return ["|".join(row).rstrip("|") for row in grid(content).rows if row]


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_a_table_runs_on_over_pages_that_repeat_its_header_in_other_places(drawing):
    content = pdf(AGEING, AGEING_PAGE_2, drawing=drawing)
    assert rows(content) == [
        "Ageing summary",
        "Customer|Current|1 - 30|Total",
        "Amber Ltd||239.00|239.00",
        "Birch and Sons, trading as Birch||10.00|10.00",
        "Cedar Inc|(50.00)||(50.00)",
        "Total|(50.00)|249.00|$199.00",
    ]
    assert (grid(content).place(4), grid(content).place(7), grid(content).warnings) == ("page 1", "page 2", [])


@pytest.mark.parametrize("labels", [("Revenue", "Cost of sales"), ("", "")])
def test_a_wide_report_is_joined_whether_or_not_it_repeats_its_labels(labels):
    more = f"\n\n{'Mar 2025':>33}{'Apr 2025':>12}\n{labels[0]:28}1,200{'1,300':>12}\n{labels[1]:30}700{'750':>12}"
    assert rows(pdf(WIDE, more))[1:] == [
        "|Jan 2025|Feb 2025|Mar 2025|Apr 2025",
        "Revenue|1,000|1,100|1,200|1,300",
        "Cost of sales|600|650|700|750",
    ]


def test_a_wide_report_is_joined_though_a_row_reads_the_same_on_both_pages():
    left = "Customer              Current     1 - 30\nAmber Ltd                         239.00\nCedar Inc"
    right = "Customer              31 - 60      Total\nAmber Ltd                         239.00\nCedar Inc"
    assert rows(pdf(f"{left}{'50.00':>20}", f"{right}{'10.00':>20}{'60.00':>11}")) == [
        "Customer|Current|1 - 30|31 - 60|Total",
        "Amber Ltd||239.00||239.00",
        "Cedar Inc|50.00||10.00|60.00",
    ]


def test_a_long_label_does_not_join_the_columns_of_text_that_it_spans():
    report = """
Date          Type        Customer         Amount
eBay
01/10/2026    Invoice     eBay             300.00
Total for the customer above               300.00
"""
    assert rows(pdf(report))[1:] == ["eBay", "01/10/2026|Invoice|eBay|300.00", "Total for the customer above|||300.00"]


def test_an_ageing_report_as_pdf_is_confirmed_by_its_total():
    report = """
Ageing summary as of 31 March 2026
Customer              Current     1 - 30    31 - 60      Total
Amber Ltd                         239.00      10.00     249.00
Cedar Inc             (50.00)                          (50.00)
Total                 (50.00)     239.00      10.00     199.00
"""
    result = calculate("invoice-ageing", files=[upload(pdf(report))])
    assert (result["total"], result["overdue"], result["provisional"]) == (199, 249, False)


def test_another_companys_report_is_not_joined():
    other = WIDE.replace("Acme", "Zeta").replace("2025", "2026")
    assert len(rows(pdf(WIDE, other))) == 8


def test_a_gap_in_the_page_numbers_is_an_open_doubt():
    pages = AGEING.replace("of 2", "of 3"), AGEING_PAGE_2.replace("2 of 2", "3 of 3")
    assert [(each.code, each.kind) for each in grid(pdf(*pages)).warnings] == [("page_missing", "open")]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        pytest.param(pdf("", "Scanned with a phone"), "no text: it is a scan", id="scan"),
        pytest.param(pdf(AGEING, encrypt="secret"), "locked with a password", id="locked"),
        pytest.param(pdf(AGEING)[:600], "damaged", id="cut short"),
        pytest.param("<table><tr><td>1</td><td>2", "cut short", id="page cut short"),
    ],
)
def test_a_document_that_cannot_be_read_is_named(content, named):
    with pytest.raises(InvalidInput, match=f"f: .*{named}"):
        grid(content)


@pytest.mark.parametrize(
    ("content", "allowance", "limit"),
    [
        (pdf(AGEING, AGEING), Allowance(pages=1), "1,000 pages"),
        (pdf(AGEING), Allowance(characters=100), "2,000,000 characters"),
        (pdf(AGEING), Allowance(words=10), "160,000 words"),
        (pdf(AGEING), Allowance(lines=3), "30,000 lines"),
        (pdf(AGEING), Allowance(shapes=10), "2,000,000 shapes"),
        (pdf("a " * (limits.PDF_PAGE_WORDS + 1), drawing="words"), None, "words on one page"),
        (pdf("1  " * (limits.PDF_COLUMNS + 1)), None, "cells on one line"),
        (b"%PDF-1.7 1 0 obj<<>>stream\n" + zlib.compress(b" " * limits.PDF_PAGE_BYTES) + b"endstream", None, "drawing"),
        ("<html>" + "<div>" * limits.HTML_NESTING, None, "nesting"),
        ("<table><tr><td colspan=999>a<td colspan=999>b</table>", None, "columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_document_past_a_limit_is_refused(content, allowance, limit):
    with pytest.raises(TooLarge, match=limit):
        grid(content, allowance)


def test_threads_may_read_pdfs_at_once():
    content = pdf(AGEING, AGEING_PAGE_2)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(rows, [content] * 40)) == [rows(content)] * 40


def test_a_pages_tables_come_with_their_titles_and_spans():
    page = """<html><head><title>Bank</title><script>document.write("<td>9</td>")</script></head>
    <table><tr><td><h1>Current account</h1>
      <table><tr><th>Date<th colspan=2>Payee<th>Amount
        <tr><td rowspan=2><span style="display: none">0105</span>5 Jan 2026<td>Corner<br>shop<td><td>-1.50<sup>2</sup>
        <tr style="display:none"><td>Fish &amp; chips<td><td>-8.00
      </table>
    </table>"""
    assert rows(page) == [
        "Current account",
        "Date|Payee||Amount",
        "5 Jan 2026|Corner shop||-1.50",
        "5 Jan 2026|Fish & chips||-8.00",
    ]


@pytest.mark.parametrize(
    ("declared", "encoding"), [("windows-1252", "cp1252"), ("iso-8859-1", "cp1252"), ("", "utf-8"), ("", "utf-16")]
)
def test_a_bank_may_name_a_web_page_xls(declared, encoding):
    page = f"""<meta charset="{declared}"><table><tr><td colspan=3>Umsätze</table>
    <table><tr><th>Buchungstag<th>Empfänger<th>Betrag
    <tr><td>01.01.2026<td>Gehalt<td>1.500,00&nbsp;€<tr><td>28.01.2026<td>Miete<td>-900,00&nbsp;€</table>"""
    assert flows(upload(page.encode(encoding), "umsaetze.xls"))[:2] == (1500, -900)


def test_nothing_that_a_page_refers_to_is_read(tmp_path):
    (secret := tmp_path / "secret").write_text("private")
    page = f'<!DOCTYPE html [<!ENTITY x SYSTEM "{secret.as_uri()}">]><table><tr><td>&x;<td>1</table>'
    assert rows(page)[-1] == "&x;|1"


_STATEMENT = """
1 Jan 2026 to 31 Jan 2026
          Opening balance         10.00
Date      Details                Amount
15 Jan    Pay                  2,000.00
30 Jan    Rent                  -900.00
          Closing balance      1,110.00
"""


@settings(max_examples=int(os.getenv("FUZZ_EXAMPLES", "100")), deadline=None)
@given(
    st.one_of(
        damaged(pdf(_STATEMENT, WIDE, pageCompression=0), keeps_length=True),
        damaged(b"<table><tr><td rowspan=2>Date<td>Amount<tr><td><table><td>2026-01-01<td>5</table></table>"),
        st.permutations((_STATEMENT + AGEING + WIDE).split("\n")).map(lambda lines: pdf("\n".join(lines[:12]))),
    ),
    st.sampled_from(["savings-rate", "efficiency-report"]),
)
def test_a_damaged_document_is_read_or_refused(content, calculator):
    with suppress(WorkingsError):
        assert calculate(calculator, files=[upload(content)])["message"]
