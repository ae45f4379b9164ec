"""What is true of every workbook and table, a new calculator's included. LibreOffice's tests are in heavy/."""

import csv
import io
import json
from base64 import b64decode

import pytest
from openpyxl import load_workbook

from tests.local.test_cli import workings
from tests.support.calls import call, post, send
from tests.support.spreadsheets import cell_named, differences, name_of, stored, unshared_calls
from workings import calculate, catalog, workbook
from workings.surfaces.labels import leaves
from workings_functions.local.event import gateway_event
from workings_functions.local.functions import invoke

CALCULATORS = pytest.mark.parametrize("name", catalog.families_by_name())


def table(path, body, name):
    return send(gateway_event("POST", path, body, {"Accept": "text/csv"}, query=f"table={name}"))


@CALCULATORS
def test_it_stores_every_figure_and_input_by_name_and_uses_only_shared_functions(name):
    example = catalog.find(name).example
    content, result = workbook(name, **example), calculate(name, **example)
    values = stored(content)
    assert differences(values, result) == {}
    numbers = {path: value for path, value in leaves(dict(example)) if type(value) in (int, float)}
    wanted = {
        name_of("in", path): value
        for path, value in numbers.items()
        if not path.startswith(("transactions", "periods"))
    }
    assert {key: values.get(key) for key in wanted} == wanted
    assert unshared_calls(content) == set()


@CALCULATORS
def test_each_of_its_tables_is_a_rectangle_with_nothing_beneath(name):
    described = call("GET", catalog.find(name).path).json
    body = json.dumps(described["example"]["inputs"]).encode()
    for entry in described["tables"]:
        header, *rows = csv.reader(io.StringIO(table(described["path"], body, entry["name"]).text))
        assert len(set(header)) == len(header)
        assert all(len(row) == len(header) and not row[0].startswith("Note: ") for row in rows)


def test_the_summary_has_the_inputs_and_the_headline_figures():
    case = catalog.find("business-case")
    rows = csv.DictReader(io.StringIO(table(case.path, json.dumps(case.example).encode(), "summary").text))
    values = {row["Name"]: row["Value"] for row in rows}
    assert [values[name] for name in ("setup", "cash.irr_percent", "economic.payback_months")] == [
        "5000",
        "45.26",
        "8.55",
    ]


def test_an_unknown_table_is_refused_with_the_names():
    answer = table("/v1/efficiency/operating-cycle", b'{"dso": 1, "dio": 2}', "x")
    assert (answer.status, answer.json["errors"][0]["field"], "summary" in answer.text) == (422, "table", True)


def test_the_route_gives_a_workbook_or_the_usual_problem():
    path = "/v1/efficiency/operating-cycle/workbook"
    reply = invoke("EfficiencyFunction", gateway_event("POST", path, b'{"dso": 1, "dio": 2}'))
    assert reply["headers"]["Content-Disposition"] == 'attachment; filename="operating-cycle.xlsx"'
    assert stored(b64decode(reply["body"]))["out_operating_cycle"] == 3
    assert post(path, {"dso": 1}).json["errors"] == [{"field": "dio", "message": "Is required."}]


def test_the_command_writes_one_but_never_over_its_input(tmp_path):
    (source := tmp_path / "in.json").write_text('{"dso": 1, "dio": 2}')
    command = ["run", "operating-cycle", "--input", str(source), "--xlsx"]
    assert (workings(*command, str(source)).exit_code, workings(*command, str(tmp_path / "a.xlsx")).exit_code) == (2, 0)
    assert stored((tmp_path / "a.xlsx").read_bytes())["in_dio"] == 2


@pytest.mark.parametrize("text", ["=1+1", "https://example.com", "{=A1}", '"&A1&"', "<r>a</r>", "q\x1bz"])
def test_a_users_text_is_never_a_formula_a_link_or_markup(text):
    desk = catalog.find("write-actions").example
    book = load_workbook(
        io.BytesIO(workbook("write-actions", **desk | {"actions": [desk["actions"][0] | {"name": text}]}))
    )
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    holders = [cell for cell in cells if text.replace("\x1b", " ") in str(cell.value)]
    assert holders
    assert {(cell.data_type, cell.hyperlink) for cell in holders} == {("s", None)}


def test_an_input_that_cannot_be_followed_is_marked_and_the_others_are_checked_as_the_api_would():
    book = load_workbook(io.BytesIO(workbook("business-case", **catalog.find("business-case").example)))
    horizon, hours = cell_named(book, "in_horizon_months"), cell_named(book, "in_hours")
    assert ["Fixed" in cell.offset(0, 1).value for cell in (horizon, hours)] == [True, False]
    rule = next(rule for rule in book["Inputs"].data_validations.dataValidation if hours.coordinate in rule.sqref)
    assert (rule.formula1, rule.formula2) == ("0", "1000000")


def test_the_tables_of_a_result_are_listed_without_the_empty_ones():
    def listed(**more):
        body = json.dumps(catalog.find("savings-rate").example | more).encode()
        answer = send(gateway_event("POST", "/v1/savings/savings-rate", body, query="list=tables"))
        return {table["name"]: table["title"] for table in answer.json["tables"]}

    assert list(listed()) == ["summary", "months", "payees", "accounts", "reconciliation", "workings"]
    month = calculate("savings-rate", **catalog.find("savings-rate").example)["best_month"]
    assert listed(explain=month)["lines"] == "The month explained"
