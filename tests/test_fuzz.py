"""Any request, table or export gives a result or a 4xx. FUZZ_EXAMPLES runs it longer."""

import csv
import gzip
import io
import json
import os
import zipfile
from contextlib import suppress
from datetime import date
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st
from urllib3 import encode_multipart_formdata

from tests.support.calls import ROOT, post
from tests.support.damage import damaged
from tests.support.files import upload, workbook, zipped
from tests.support.workings import assert_workings_hold
from workings import catalog
from workings.files.amounts import read_amounts
from workings.files.cells import CellError
from workings.files.dates import read_dates

fuzz = settings(max_examples=int(os.getenv("FUZZ_EXAMPLES", "100")))

SAVINGS = "/v1/savings/savings-rate"
REGISTER = (ROOT / "docs/samples/register.csv").read_bytes()
WORKBOOK = workbook(Sheet=[["Date", "Payee", "Amount"], [date(2026, 1, 5), "Shop", -1.5], ["2026-01-06", "Pay", 9]])
HEADERS = [
    "Date,Payee,Amount",
    "Date,Description,Debit,Credit,Balance,Status",
    "Account,Date,Payee,Category Group/Category,Category Group,Category,Outflow,Inflow",
    "Account,Date,Payee,Notes,Category,Amount,Split_Amount,Cleared",
    "Date,Merchant,Category,Account,Original Statement,Amount",
    "Date,Description,Original Description,Amount,Transaction Type,Category,Account Name",
]
DATES = ["2026-01-05", "2026-02-28", "01/13/2026", "03/02/26", "5 Jan 2026", "46030", "1900-01-01", "Pending"]
AMOUNTS = ["5", "-5", "5.00", "0", "", "$1,200.50", "(7)", "1,5", "1.234", "9 CR", "€3", "1e29", "1e-29"]
WORDS = ["", "A", "B", "Transfer : A", "Transfer : B", "Transfer", "Income", "Starting Balance", "debit", "credit"]


@st.composite
def workbooks_with_a_damaged_part(draw):
    archive = zipfile.ZipFile(io.BytesIO(WORKBOOK))
    parts = {name: archive.read(name) for name in archive.namelist() if "theme" not in name and "docProps" not in name}
    name = draw(st.sampled_from([*parts, *["xl/worksheets/sheet1.xml"] * 5]))
    return zipped(parts | {name: draw(damaged(parts[name]))})


@st.composite
def exports(draw):
    header = draw(st.sampled_from(HEADERS)).split(",")
    kinds = {"Date": DATES} | dict.fromkeys(("Amount", "Debit", "Credit", "Outflow", "Inflow"), AMOUNTS)
    pools = [kinds.get(name, WORDS) for name in header]
    pools = [draw(st.sampled_from([pool[:2], pool[:4], pool])) if pool is not WORDS else pool for pool in pools]
    rows = draw(st.lists(st.tuples(*map(st.sampled_from, pools)), max_size=6))
    csv.writer(out := io.StringIO(), delimiter=draw(st.sampled_from(",;\t"))).writerows([header, *rows])
    return out.getvalue()


def assert_answered(path, body, headers=None):
    answer = post(path, body, headers)
    assert answer.status == 200 or (400 <= answer.status < 500 and answer.json["detail"]), answer.text
    if answer.status == 200:
        assert_workings_hold(answer.json)


@fuzz
@given(st.sampled_from(catalog.everything()), st.booleans(), st.data())
def test_any_json_body(calculator, packed, data):
    body = data.draw(damaged(json.dumps(calculator.example).encode()))
    if packed:
        assert_answered(calculator.path, data.draw(damaged(gzip.compress(body, mtime=0))), {"Content-Encoding": "gzip"})
    else:
        assert_answered(calculator.path, body)


@fuzz
@given(st.data())
def test_any_form(data):
    parts = [
        ("months_count", "3"),
        ("accounts", '[{"name": "A", "role": "debt"}]'),
        ("file", ("a.csv", REGISTER[:300])),
    ]
    body, content_type = encode_multipart_formdata(parts, "edge")
    content_type = data.draw(st.just(content_type.encode()) | damaged(content_type.encode())).decode("latin-1")
    assert_answered(SAVINGS, data.draw(damaged(body)), {"Content-Type": content_type})


@fuzz
@given(
    st.one_of(
        *map(damaged, [REGISTER, REGISTER.decode().encode("utf-16"), zipped({"a.csv": REGISTER}), WORKBOOK]),
        workbooks_with_a_damaged_part(),
        st.binary(max_size=40),
    )
)
def test_any_file(content):
    assert_answered(SAVINGS, {"files": [upload(content)], "as_of": "2026-04-01"})


@fuzz
@given(st.lists(exports(), min_size=1, max_size=3), st.sampled_from([SAVINGS, "/v1/savings/spending-trends"]))
def test_any_exports(texts, path):
    files = [upload(text, f"{index}.csv") for index, text in enumerate(texts)]
    assert_answered(path, {"files": files, "as_of": "2026-03-01"})


@fuzz
@given(st.lists(st.text("0129.,' -+()eE$€krCR/:TJan月٣１\u200e", max_size=12), max_size=3))
def test_any_cells_are_read_or_refused(cells):
    for read in (read_amounts, read_dates):
        with suppress(CellError):
            assert set(read(cells).values) == set(cells)


@fuzz
@given(
    st.lists(st.integers(-(10**12), 10**12), min_size=1, max_size=6),
    st.sampled_from([",.", ".,", " ,", "'.", "\u202f,"]),
    st.sampled_from([("{}", "-{}"), ("${}", "(${})"), ("{} €", "{}- €"), ("kr {}", "−kr {}")]),
)
def test_amounts_come_back_as_they_were_written(cents, marks, forms):
    amounts = [Decimal(each).scaleb(-2) for each in cents]
    cells = [forms[each < 0].format(f"{abs(each):,}".translate(str.maketrans(",.", marks))) for each in amounts]
    assert list(map(read_amounts(cells).values.get, cells)) == amounts


@fuzz
@given(
    st.lists(st.dates(date(1990, 1, 1), date(2060, 1, 1)), min_size=1, max_size=6),
    st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%d %b %Y", "%B %d, %Y", "%Y%m%d"]),
)
def test_dates_come_back_as_they_were_written_or_the_option_is_named(days, form):
    cells = [day.strftime(form) for day in days]
    try:
        assert list(map(read_dates(cells).values.get, cells)) == days
    except CellError as refusal:
        assert refusal.choices
