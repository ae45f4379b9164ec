"""Any file gives results or a 4xx, and a number is never misread. FUZZ_EXAMPLES makes the run longer."""

import csv
import gzip
import io
import os
from decimal import ROUND_HALF_UP, Decimal

from hypothesis import given, settings
from hypothesis import strategies as st
from urllib3 import encode_multipart_formdata

from tests.support.calls import post
from tests.support.files import workbook, zipped

fuzz = settings(max_examples=int(os.getenv("FUZZ_EXAMPLES", "100")))

TABLE = 'id,dso,dio,decimals\nCafé,"1,200.5",30,\nb,4,0.5,2\n'
SEEDS = [
    TABLE.encode(),
    TABLE.encode("cp1252"),
    TABLE.encode("utf-16"),
    gzip.compress(TABLE.encode(), mtime=0),
    zipped({"a.csv": TABLE}),
    workbook(Rows=[["id", "dso", "dio"], ["a", 1.5, 2]]),
    b'[{"id": 1.5, "dso": 1, "dio": 2e1}]',
    b'{"id": "a", "dso": 1, "dio": 2}\n{"dso": 1}\n',
]
BITS = [*',;\t|"\r\n\0 .-+=%$€()[]{}e019²٣\ufeff\x85', "1e999", "NaN", "9" * 45, "id", "dso", "\\ud800", "sep=", "--"]
scraps = st.lists(st.sampled_from(BITS), max_size=5).map("".join)


@st.composite
def damaged_files(draw):
    content = bytearray(draw(st.sampled_from(SEEDS)))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(content)))
        content[start : start + draw(st.integers(0, 6))] = draw(scraps.map(str.encode) | st.binary(max_size=4))
    return bytes(content)


def upload(content, headers=None):
    body, content_type = encode_multipart_formdata({"file": ("rows", content)}, boundary="the-boundary")
    return post("/v1/efficiency/operating-cycle/batch", body, {"content-type": content_type, **(headers or {})})


def as_csv(rows, separator):
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(rows)
    return out.getvalue()


@fuzz
@given(damaged_files())
def test_a_damaged_file_gives_results_or_a_refusal(content):
    answer = upload(content)
    assert answer.status in (200, 400, 413, 422)
    for result in answer.json.get("results", ()):
        assert ("error" in result) != ("operating_cycle" in result)


@fuzz
@given(st.lists(st.lists(scraps | st.text(max_size=5), max_size=4), max_size=5))
def test_whatever_its_cells_hold_each_row_gets_one_line_and_no_formula(rows):
    text = as_csv([["id", "dso", "dio"], *([f"=r{n}", *row] for n, row in enumerate(rows))], ",")
    answer = upload(text, {"accept": "text/csv"})
    assert answer.status in (200, 422)
    if answer.status == 200:
        lines = list(csv.DictReader(io.StringIO(answer.text, newline="")))
        assert [line["id"] for line in lines] == [f"'=r{n}" for n in range(len(rows))]
        assert not any(cell.startswith(tuple("=+-@\t\r")) for line in lines for cell in line.values())


amounts = st.builds(lambda units, places: Decimal(units).scaleb(-places), st.integers(0, 99_999), st.integers(0, 4))


@fuzz
@given(
    st.lists(st.tuples(amounts, amounts), min_size=1, max_size=4),
    st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), (" ", ","), ("'", ".")]),
    st.sampled_from(",;\t"),
)
def test_a_number_in_any_locale_is_read_rightly_or_refused_as_ambiguous(rows, marks, separator):
    spelling = str.maketrans(dict(zip(",.", marks, strict=True)))
    cells = [[f"{amount.normalize():,f}".translate(spelling) for amount in row] for row in rows]
    results = upload(as_csv([["dso", "dio"], *cells], separator)).json["results"]
    for row, result in zip(rows, results, strict=True):
        if "error" in result:
            assert "could be" in result["error"]["detail"]
        else:
            assert result["operating_cycle"] == float(sum(row).quantize(Decimal("0.1"), ROUND_HALF_UP))
