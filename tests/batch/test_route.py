"""`POST .../batch`: what each row gets, and what stops the whole request."""

import csv
import io
import json
from itertools import count

import pytest

from tests.support.calls import post
from workings import calculate, catalog
from workings.batch import output
from workings.core import limits
from workings.core.schema import has_batch
from workings.surfaces.http import batch as route
from workings.surfaces.http.admission import digest

BUDGET = "/v1/budget/automation-budget/batch"
CYCLE = "/v1/efficiency/cash-conversion-cycle/batch"
AS_CSV = {"accept": "text/csv"}
FROM_CSV = {"content-type": "text/csv"}
# 40 × 40 − (200 + 100 + 5 × 40) = 1,100 a month, against 5,000 + 10 × 40.
INVOICES = {"setup": 5000, "rollout": 10, "software": 200, "support": 100, "review": 5, "rate": 40, "hours": 40}
DAYS = {"dso": 30, "dio": 20, "dpo": 60}
FLAT = [calculator for calculator in catalog.everything() if has_batch(calculator)]


def table(answer):
    assert (answer.status, answer.headers["content-type"]) == (200, "text/csv; charset=utf-8")
    return list(csv.DictReader(io.StringIO(answer.text, newline="")))


def blamed(result):
    return [fault["field"] for fault in result["error"]["errors"]]


def test_rows_are_numbered_from_one_and_keep_their_ids():
    rows = [DAYS | {"id": "Acme"}, DAYS | {"dpo": 0.5}, DAYS | {"id": 7}, DAYS | {"id": 2.5}]
    assert post(CYCLE, rows).json["results"] == [
        {"row": 1, "id": "Acme", "cash_conversion_cycle": -10, "provisional": False},
        {"row": 2, "cash_conversion_cycle": 49.5, "provisional": False},
        {"row": 3, "id": 7, "cash_conversion_cycle": -10, "provisional": False},
        {"row": 4, "id": 2.5, "cash_conversion_cycle": -10, "provisional": False},
    ]


def test_a_row_with_an_open_doubt_is_provisional_and_one_with_a_caveat_is_not():
    path, rows = "/v1/budget/business-case/batch", [INVOICES | {"annual_discount_percent": 0.1}, INVOICES, {}]
    slip, sound, bad = post(path, rows).json["results"]
    assert (slip["provisional"], sound["provisional"], "provisional" in bad) == (True, False, False)
    assert sound["warnings"][0]["kind"] == "caveat"
    assert [line["provisional"] for line in table(post(path, rows, AS_CSV))] == ["true", "false", ""]


@pytest.mark.parametrize("calculator", FLAT, ids=lambda calculator: calculator.name)
def test_a_row_gets_the_figures_of_a_single_request_as_json_and_as_csv(calculator):
    alone = calculate(calculator.name, **calculator.example)
    text = f"{','.join(calculator.example)}\n{','.join(map(str, calculator.example.values()))}\n"
    [listed] = post(f"{calculator.path}/batch", [dict(calculator.example)]).json["results"]
    [tabled] = table(post(f"{calculator.path}/batch", text, FROM_CSV | AS_CSV))
    figures = [name for name in calculator.figures.__annotations__ if not isinstance(alone[name], list)]
    assert {name: listed[name] for name in figures} == {name: alone[name] for name in figures}
    for name in figures:
        if isinstance(alone[name], dict):
            assert {part: float(tabled[f"{name}.{part}"]) for part in alone[name]} == alone[name]
        elif not isinstance(alone[name], str):
            assert float(tabled[name]) == alone[name]


@pytest.mark.parametrize(
    ("row", "fields"),
    [
        (DAYS | {"dso": "30", "dio": -1}, ["dso", "dio"]),
        ({"dso": 1, "dio": 1, "dpoo": 1}, ["dpo", "dpoo"]),
        (DAYS | {"plan_id": "last-used"}, ["plan_id"]),
        (DAYS | {"id": ["a"], "dso": None}, ["id", "dso"]),
        (DAYS | {"id": True}, ["id"]),
        (DAYS | {"id": "x" * 301}, ["id"]),
        ([30, 20, 60], [""]),
        (None, [""]),
    ],
)
def test_a_bad_row_gets_all_of_its_faults_and_the_rest_are_answered(row, fields):
    before, bad, after = post(CYCLE, [DAYS, row, DAYS]).json["results"]
    assert (bad["row"], bad["error"]["status"], blamed(bad)) == (2, 422, fields)
    assert before["cash_conversion_cycle"] == after["cash_conversion_cycle"] == -10


def test_an_id_that_json_would_round_is_refused():
    body = '[{"id": 0.12345678901234567890123, "dso": 1, "dio": 1, "dpo": 1}, {"id": [1], "dso": 1, "dio": 1}]'
    assert list(map(blamed, post(CYCLE, body).json["results"])) == [["id"], ["id", "dpo"]]


def test_a_row_that_has_no_answer_keeps_its_id_and_the_calculators_own_code():
    row = {"id": "empty", "cogs": 5, "begin_inventory": 0, "end_inventory": 0}
    [result] = post("/v1/efficiency/inventory-turnover/batch", [row]).json["results"]
    assert (result["id"], result["error"]["code"]) == ("empty", "zero_average")


def test_a_null_figure_comes_with_its_reason():
    rows = [INVOICES, INVOICES | {"hours": 1}]
    pays, loses = post(BUDGET, rows).json["results"]
    assert (pays["payback_months"], loses["payback_months"], "missing" in pays) == (4.91, None, False)
    assert list(loses["missing"]) == ["payback_months"]
    line = table(post(BUDGET, rows, AS_CSV))[1]
    assert (line["payback_months"], line["monthly_net_capacity_value"]) == ("", "-460.0")
    assert line["missing"].startswith("payback_months: ")


def test_a_rows_warnings_are_those_of_a_single_request():
    row = {"net_sales": 100, "begin_working_capital": -10, "end_working_capital": -30}
    [warning] = calculate("working-capital-turnover", **row)["warnings"]
    path = "/v1/efficiency/working-capital-turnover/batch"
    assert post(path, [row]).json["results"][0]["warnings"] == [warning]
    assert table(post(path, [row], AS_CSV))[0]["warnings"] == f"{warning['code']}: {warning['message']}"


def test_a_table_says_once_what_holds_for_every_row():
    lines = table(post(BUDGET, [{}, INVOICES, INVOICES], AS_CSV))
    alone = calculate("automation-budget", **INVOICES)
    assert [line["error"][:6] for line in lines] == ["setup:", "", ""]
    assert [line["notes"] for line in lines] == [" ".join(alone["notes"]), alone["interpretation"], ""]


def test_the_lists_that_a_batch_leaves_out_are_named():
    answer = post("/v1/budget/business-case/batch", [INVOICES]).json
    assert answer["results"][0].keys().isdisjoint({"schedule", "sensitivity"})
    assert all(name in answer["notes"][-1] for name in ("sensitivity", "schedule"))


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"])
def test_text_cannot_become_a_formula_and_a_negative_number_stays_a_number(text):
    good, bad = table(post(CYCLE, [DAYS | {"id": text}, DAYS | {"id": -4, text: 1}], AS_CSV))
    assert (good["id"], good["cash_conversion_cycle"], bad["id"]) == (f"'{text}", "-10.0", "-4")
    assert bad["error"].startswith(f"'{text}")


def test_an_id_cannot_break_out_of_its_cell():
    assert [line["id"] for line in table(post(CYCLE, [DAYS | {"id": 'a",=1\n=2'}], AS_CSV))] == ['a",=1\n=2']


def test_no_rows_get_no_results():
    assert post(CYCLE, []).json["results"] == post(CYCLE, "dso,dio,dpo\n", FROM_CSV).json["results"] == []
    assert table(post(CYCLE, [], AS_CSV)) == []


def test_ten_thousand_rows_are_answered_in_order():
    results = post(BUDGET, [INVOICES | {"id": f"case {n}", "setup": n} for n in range(10_000)]).json["results"]
    found = [(result["row"], result["id"], result["first_year_cash_outlay"]) for result in results]
    assert found == [(n + 1, f"case {n}", n + 3600) for n in range(10_000)]


@pytest.mark.parametrize(
    ("body", "headers"),
    [(json.dumps([DAYS] * 10_001), {}), ("dso,dio,dpo\n" + "1,2,3\n" * 10_001, FROM_CSV)],
    ids=["json", "csv"],
)
def test_one_row_more_is_refused(body, headers):
    answer = post(CYCLE, body, headers)
    assert (answer.status, answer.json["code"]) == (413, "too_large")


@pytest.mark.parametrize(
    ("path", "rows"),
    [(BUDGET, [{"id": "x" * 300}] * 10_000), (CYCLE, [DAYS | {"id": "é" * 300}] * 3_500)],
    ids=["by its length", "only once Lambda has escaped it"],
)
def test_a_reply_past_lambdas_limit_is_a_problem_document(path, rows):
    answer = post(path, json.dumps(rows, ensure_ascii=False))
    assert (answer.status, answer.headers["content-type"]) == (413, "application/problem+json")
    assert answer.json["code"] == "reply_too_large"


def test_a_batch_that_would_outlast_the_gateway_says_how_far_it_got(monkeypatch):
    clock = count(step=limits.BATCH_SECONDS * 0.4).__next__
    for module in (route, output):
        monkeypatch.setattr(module, "monotonic", clock)
    answer = post(CYCLE, [DAYS] * 1000)
    assert (answer.status, answer.json["code"], "200" in answer.json["detail"]) == (413, "too_slow", True)


def test_a_body_that_is_no_list_of_rows_is_told_what_to_send():
    assert "JSON array" in post(CYCLE, DAYS).json["detail"]
    answer = post(CYCLE, "dso,dio,dpo\n1,2,3\n")
    assert (answer.status, "Content-Type: text/csv" in answer.json["detail"]) == (400, True)


@pytest.mark.parametrize("calculator", [each for each in catalog.everything() if each.reads_ynab], ids=lambda c: c.name)
def test_a_batch_never_reaches_ynab(calculator, ynab, monkeypatch):
    monkeypatch.setenv("WORKINGS_YNAB_KEY_HASHES", digest("owner"))
    inputs, key = {"plan_id": "last-used", "as_of": "2026-02-01"}, {"x-api-key": "owner"}
    assert (post(f"{calculator.path}/batch", [inputs], key).status, ynab.requests) == (404, [])
    assert post(calculator.path, inputs, key).status == 200
