"""What each kind of input leaves under `out/`."""

import csv
import gzip
import json
from itertools import count

import pytest

from tests.support.bulk import BUCKET
from tests.support.calls import ROOT
from tests.support.files import zipped
from workings import catalog
from workings.batch import output
from workings.core import limits
from workings.surfaces.bulk import job

ROWS = "id,dso,dio\na,30,20\nb,x,2\n"
LEDGER = "Date,Amount,Category\n2026-01-01,1000,Income\n2026-01-15,-600,Food\n2026-01-31,-100,Café\n"


def only_answer(bulk, key):
    assert bulk.run() == 0
    answers = bulk.answers()
    assert list(answers) == [key]
    return json.loads(answers[key]) if key.endswith(".json") else list(csv.DictReader(answers[key].splitlines()))


@pytest.mark.parametrize("content", [ROWS, gzip.compress(ROWS.encode())], ids=["plain", "gzip"])
def test_a_table_gets_a_table_and_a_count_of_its_bad_rows(bulk, content):
    bulk.put("in/operating-cycle/q3", content)
    good, bad = only_answer(bulk, key := "out/operating-cycle/q3.result.csv")
    assert (good["id"], good["operating_cycle"], bad["id"], bad["error"][:4]) == ("a", "50.0", "b", "dso:")
    head = bulk.s3.head_object(Bucket=BUCKET, Key=key)
    assert (head["Metadata"]["rows"], head["Metadata"]["rows-failed"]) == ("2", "1")
    assert head["ContentType"] == "text/csv; charset=utf-8"


@pytest.mark.parametrize("name", ["Société Générale.csv", "a+b 100%25 & c=d.csv", "2026/東京/rows.csv"])
def test_any_key_works(bulk, name):
    bulk.put(f"in/operating-cycle/{name}", ROWS)
    assert len(only_answer(bulk, f"out/operating-cycle/{name}.result.csv")) == 2


def test_a_households_file_gets_a_whole_result_with_options_from_its_metadata(bulk):
    options = {"workings-as-of": "2026-02-01", "workings-excluded-categories": r'["Caf\u00e9"]', "mtime": "1"}
    bulk.put("in/savings-rate/home.csv", LEDGER, options)
    result = only_answer(bulk, "out/savings-rate/home.csv.result.json")
    assert (result["income"], result["spending"], result["rate"]) == (1000, -600, 40)
    assert result["workings"]


def test_a_companys_statements_may_come_in_one_zip(bulk):
    files = {name: (ROOT / "docs/samples" / name).read_bytes() for name in ("income.csv", "balance.csv")}
    bulk.put("in/efficiency-report/acme.zip", zipped(files))
    latest = only_answer(bulk, "out/efficiency-report/acme.zip.result.json")["periods"][-1]
    assert latest["ratios"]["days_inventory_outstanding"] == 73  # 365 × 1,320 ÷ 6,600


def test_companyfacts_is_a_file_and_not_a_request(bulk):
    year = {"start": "2024-01-01", "end": "2024-12-31", "form": "10-K", "filed": "2025-02-01"}
    stock = {"end": "2024-12-31", "form": "10-K", "filed": "2025-02-01", "val": 20}
    tags = {"Revenues": [year | {"val": 90}], "CostOfRevenue": [year | {"val": 60}], "InventoryNet": [stock]}
    facts = {"cik": 1, "facts": {"us-gaap": {tag: {"units": {"USD": found}} for tag, found in tags.items()}}}
    bulk.put("in/efficiency-report/1.json", json.dumps(facts), {"workings-basis": "ending"})
    assert (
        only_answer(bulk, "out/efficiency-report/1.json.result.json")["periods"][-1]["ratios"]["inventory_turnover"]
        == 3
    )


@pytest.mark.parametrize(
    ("name", "figure", "value"), [("write-actions", "daily_net_total", 205.09), ("savings-rate", "rate", 38.3)]
)
def test_a_json_request_is_answered_as_the_api_would(bulk, name, figure, value):
    bulk.put(f"in/{name}/request.json", json.dumps(catalog.find(name).example))
    assert only_answer(bulk, f"out/{name}/request.json.result.json")[figure] == value


@pytest.mark.parametrize(
    ("path", "content", "metadata", "status", "told"),
    [
        ("operating-cycle/a", "dso,dio,region\n1,2,x\n", {}, 422, "region: a, row 1"),
        ("operating-cycle/a", "", {}, 422, "is empty"),
        ("operating-cycle/a", ROWS, {"workings-dso": "1"}, 422, "The fields are: decimal_mark"),
        ("operating-cycel/a", ROWS, {}, 404, "Did you mean 'operating-cycle'?"),
        ("a", ROWS, {}, 404, "Put each file under in/{calculator}/"),
        ("compare-options/a", "[]", {}, 422, "one JSON object"),
        ("compare-options/a", ROWS, {}, 400, "not JSON"),
        ("savings-rate/a", b"%PDF-1.7", {}, 422, "PDF"),
        ("savings-rate/a", LEDGER, {"workings-month-count": "1"}, 422, "Did you mean 'months_count'?"),
        ("savings-rate/a", LEDGER, {"workings-saving-categories": "=?UTF-8?B?Q2Fmw6k=?="}, 422, "printable ASCII"),
    ],
)
def test_bad_input_leaves_a_problem_document_and_is_not_retried(bulk, path, content, metadata, status, told):
    bulk.put(f"in/{path}", content, metadata)
    problem = only_answer(bulk, f"out/{path}.problem.json")
    assert (problem["status"], told in problem["detail"]) == (status, True), problem


@pytest.mark.parametrize(("content", "metadata"), [('{"plan_id": "x"}', {}), (LEDGER, {"workings-plan-id": "x"})])
def test_bulk_never_reaches_ynab(bulk, ynab, content, metadata):
    bulk.put("in/savings-rate/a", content, metadata)
    problem = only_answer(bulk, "out/savings-rate/a.problem.json")
    assert (problem["status"], "Bulk never" in problem["detail"], ynab.requests) == (403, True, [])


@pytest.mark.parametrize("limit", ["BULK_BYTES", "BULK_LINES", "BULK_ANSWER_BYTES"])
def test_a_table_past_a_limit_leaves_a_problem_and_none_of_its_rows(bulk, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 500)
    bulk.put("in/operating-cycle/a", "dso,dio\n" + "1,2\n" * 1000)
    problem = only_answer(bulk, "out/operating-cycle/a.problem.json")
    assert (problem["status"], problem["code"]) == (413, "too_large")


def test_a_table_that_would_outlast_the_function_leaves_a_problem(bulk, monkeypatch):
    clock = count(step=limits.BULK_SECONDS * 0.4).__next__
    for module in (job, output):
        monkeypatch.setattr(module, "monotonic", clock)
    bulk.put("in/operating-cycle/a", "dso,dio\n" + "1,2\n" * 1000)
    assert only_answer(bulk, "out/operating-cycle/a.problem.json")["detail"].startswith("Only 200 of the 1,000 rows")


def test_a_folder_made_in_the_console_is_passed_over(bulk):
    bulk.put("in/operating-cycle/", "")
    assert (bulk.run(), bulk.answers()) == (0, {})
