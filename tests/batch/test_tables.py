"""Tables as people save them."""

import gzip

import pytest
from urllib3 import encode_multipart_formdata

from tests.support.calls import post, send
from tests.support.files import workbook, zipped
from workings.core import limits
from workings_functions.local.event import gateway_event

CYCLE = "/v1/efficiency/operating-cycle/batch"
FROM_CSV = {"content-type": "text/csv"}
PLAIN = "id,dso,dio\nCafé,1200.5,30\n007,4,0.5\n"
ANSWERED = [("Café", 1230.5), ("007", 4.5)]


def upload(content, path=CYCLE, **options):
    body, content_type = encode_multipart_formdata({"file": ("rows.csv", content), **options})
    return post(path, body, {"content-type": content_type})


def outcomes(answer):
    """Each row's figure, or the fields at fault."""
    assert answer.status == 200, answer.text
    return [
        [fault["field"] for fault in result["error"]["errors"]] if "error" in result else result["operating_cycle"]
        for result in answer.json["results"]
    ]


SAVED = {
    "plain": PLAIN,
    "Excel's UTF-8": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "Windows-1252": PLAIN.encode("cp1252"),
    "Unicode text": PLAIN.replace(",", "\t").encode("utf-16"),
    "old Mac": PLAIN.replace("\n", "\r"),
    "German": "sep=;\nid;dso;dio\nCafé;1.200,5;30\n007;4;0,5\n",
    "French": "id;dso;dio\nCafé;1\u202f200,5;30\n007;4;0,5",
    "grouped and quoted": '"id","dso","dio"\n"Café","1,200.50","30"\n"007","4",".5"\n',
    "titled, with gaps": "Our firms,,\n,,\nid,dso,dio\nCafé,1200.5,30\n\n,,\n007,4,0.5\n,,\n",
    "padded and reordered": ", DIO , ID,Dso,\n, 30 , Café,1200.5,\n,0.5,007, 4,\n",
    "Markdown": "| id | dso | dio |\n|---|--:|--:|\n| Café | 1200.5 | 30 |\n| 007 | 4 | 0.5 |\n",
    "gzip": gzip.compress(PLAIN.encode()),
    "zip": zipped({"rows.csv": PLAIN, "__MACOSX/._rows.csv": "x"}),
    "workbook": workbook(Rows=[["id", "dso", "dio"], ["Café", 1200.5, 30], ["007", 4, 0.5]], Unused=[]),
    "JSON": '[{"id": "Café", "dso": 1200.5, "dio": 30}, {"id": "007", "dso": 4, "dio": 0.5}]',
    "JSON Lines": '{"id": "Café", "dso": 1200.5, "dio": 30}\n\n{"id": "007", "dso": 4, "dio": 0.5}\n',
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_of_a_table_gives_the_same_answers(form):
    assert [(result["id"], result["operating_cycle"]) for result in upload(SAVED[form]).json["results"]] == ANSWERED


@pytest.mark.parametrize(
    ("form", "note"),
    [("German", "a comma was read as the decimal mark"), ("Windows-1252", "cp1252"), ("titled, with gaps", "1 row ab")],
)
def test_the_notes_say_how_it_was_read(form, note):
    assert note in " ".join(upload(SAVED[form]).json["notes"])
    assert note not in " ".join(upload(PLAIN).json["notes"])


def test_the_first_accent_may_be_far_down():
    text = "id,dso,dio\n" + f"{'x' * 100},1,2\n" * 1000 + "Café,1,2\n"
    assert upload(text.encode("cp1252")).json["results"][-1]["id"] == "Café"


def test_accents_that_the_gateway_destroyed_are_not_carried_through():
    as_delivered = PLAIN.encode("cp1252").decode(errors="replace")
    answer = post(CYCLE, as_delivered, FROM_CSV)
    assert (answer.status, "-F file=@" in answer.json["detail"]) == (422, True)


def test_an_unknown_column_is_refused_with_the_nearest_name():
    answer = upload("Q3\nid,dso,dioo,region,dso\na,1,2,north,1\n")
    faults = {fault["field"]: fault["message"] for fault in answer.json["errors"]}
    assert (answer.status, answer.json["code"]) == (422, "invalid_columns")
    assert set(faults) == {"dio", "dso", "dioo", "region"}
    assert faults["dio"].startswith("rows.csv, row 2")
    assert "'dio'" in faults["dioo"]


def test_an_empty_cell_is_missing_not_zero_and_an_optional_one_takes_its_default():
    assert outcomes(upload("dso,dio,decimals\n1.26,,\n1.26,2,\n1.26,2,2\n")) == [["dio"], 3.3, 3.26]


def test_a_cell_that_is_no_number_fails_only_its_row():
    text = "dso,dio\n1,2\nn/a,#DIV/0!\n(5),2\n3,4\n1,2,3\n5\n50%,1\n"
    assert outcomes(upload(text)) == [3, ["dso", "dio"], ["dso"], 7, [""], ["dio"], ["dso"]]


def test_a_short_row_that_might_have_slid_is_answered_with_a_warning():
    [result] = upload("id,dso,dio,decimals\n1,2,3\n").json["results"]
    assert (result["operating_cycle"], result["warnings"][0]["code"], result["provisional"]) == (5, "uneven_row", True)


def test_a_row_of_totals_is_answered_with_a_warning():
    results = upload("id,dso,dio\nTotal Tools,1,2\nGrand Total,1,2\n").json["results"]
    assert [[warning["code"] for warning in result.get("warnings", ())] for result in results] == [[], ["total_row"]]


def test_a_number_that_could_be_read_two_ways_is_refused_until_something_settles_it():
    text = "dso;dio\n1,234;1\n"
    [result] = upload(text).json["results"]
    assert "could be 1234 or 1.234" in result["error"]["detail"]
    assert outcomes(upload(text, decimal_mark=".")) == [1235]
    assert outcomes(send(gateway_event("POST", CYCLE, text.encode(), FROM_CSV, query="decimal_mark=%2C"))) == [2.2]
    assert outcomes(upload(text + "1;1\n" * 2000 + "1;0,5\n"))[0] == 2.2
    assert upload(text, decimal_mark=";").json["errors"][0]["field"] == "decimal_mark"


def test_thousands_that_are_only_likely_are_assumed_in_the_rows_that_have_them():
    grouped, whole = upload("dso;dio\n1,250;1\n600;1\n").json["results"]
    [warning] = grouped["warnings"]
    assert (grouped["operating_cycle"], warning["code"], warning["kind"]) == (1251, "decimal_mark_assumed", "assumed")
    assert (grouped["provisional"], "warnings" in whole) == (False, False)


def test_a_cell_with_the_other_decimal_mark_is_refused():
    assert outcomes(upload("dso;dio\n1.5;1\n2.5;1\n3,5;1\n")) == [2.5, 3.5, ["dso"]]


def test_money_is_read_with_its_sign_and_mixed_currencies_get_a_warning():
    text = 'Net sales,begin_working_capital,end_working_capital\n"$1,000.00",($100.00),$600.00\n€1000,$100,$400\n'
    results = upload(text, "/v1/efficiency/working-capital-turnover/batch").json["results"]
    assert [result["working_capital_turnover"] for result in results] == [4, 4]
    assert results[1]["warnings"][0]["code"] == "mixed_currencies"


def test_a_percentage_may_have_its_sign_but_a_workbooks_fraction_is_not_guessed_at():
    header = ["revenue", "cogs", "dso", "dio", "dpo", "target_dso", "cost_of_capital_percent"]
    row, path = [36500, 0, 20, 0, 0, 10], "/v1/efficiency/cash-release/batch"  # ten days of 100 a day
    signed, fraction = upload(workbook(Rows=[header, [*row, "8%"], [*row, 0.08]]), path).json["results"]
    assert signed["annual_financing_saving"] == 80
    assert "could be 0.08% or 8%" in fraction["error"]["detail"]


def test_a_broken_json_line_fails_only_its_row():
    assert outcomes(upload('{"dso": 1, "dio": 2}\n{"dso": 1,\n{"dso": 3, "dio": 4}\n')) == [3, [""], 7]


@pytest.mark.parametrize(
    ("content", "status", "told"),
    [
        (b"\n", 422, "is empty"),
        ("1,2\n3,4\n", 422, "Its first row should be: dso,dio"),
        ('id,dso,dio\n"open,1,2\nb,3,4\n', 422, "rows.csv, row 2"),
        ('{\n"dso": 1, "dio": 2\n}', 422, "one object to a line"),
        (b"%PDF-1.7", 422, "this is a PDF"),
        (gzip.compress(PLAIN.encode())[:-6], 422, "damaged or cut short"),
        (workbook(A=[["dso", "dio"]], B=[["dso", "dio"]]), 422, "2 sheets"),
        (gzip.compress(b"x" * (limits.BODY_BYTES + 1)), 413, "24 MB"),
        ("dso,dio" + "\n" * (limits.ROWS + 1), 413, "more lines"),
        ("dso,dio\n" + "1," * limits.LINE_CHARACTERS, 413, "characters in a line"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_file_that_cannot_be_read_is_refused_whole(content, status, told):
    answer = upload(content)
    assert (answer.status, told in answer.json["detail"]) == (status, True), answer.text


def test_a_form_takes_no_inputs_beside_its_file():
    assert upload(PLAIN, dso="3").json["errors"][0]["field"] == "file"
