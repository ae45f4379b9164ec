"""Logs and metrics, read from a real process so that every library's logging is in view."""

import json
import subprocess
import sys

import pytest
from urllib3 import encode_multipart_formdata

from tests.support.calls import ROOT
from tests.support.ynab import TOKEN
from workings.surfaces.http.admission import digest
from workings_functions.local.event import gateway_event

KEY, AMOUNT, PAYEE = "wk_secret_key", "987654", "Clandestine Ltd"
SAVINGS = "/v1/savings/savings-rate"
LINE = {"date": "2026-01-01", "account": PAYEE, "payee": PAYEE, "category": PAYEE, "amount": int(AMOUNT)}
CSV = f"Date,Payee,Amount\n2026-01-01,{PAYEE},{AMOUNT}x\n"

# Lambda's runtime puts a handler on the root logger, as this does.
PROGRAM = """
import json, logging, sys
from unittest.mock import patch
from workings_functions.local.functions import ROUTES, invoke, route_for
logging.basicConfig(level=logging.INFO, stream=sys.stdout)
*events, last = json.load(sys.stdin)
for event in events:
    invoke(ROUTES[route_for(event["rawPath"])], event)
with patch("workings.savings.pipeline.Tally", side_effect=ValueError(last["body"])):
    assert "987654" not in invoke("SavingsFunction", last)["body"]
"""


def event(path, body, key=KEY, content_type="application/json"):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    return gateway_event("POST", path, data, {"Authorization": f"Bearer {key}", "Content-Type": content_type})


@pytest.fixture
def output(ynab, monkeypatch):
    monkeypatch.setenv("WORKINGS_API_KEY_HASHES", digest("other"))
    monkeypatch.setenv("WORKINGS_YNAB_KEY_HASHES", digest(KEY))
    ynab.plan.add("2026-01-02", "Card", -int(AMOUNT) * 1000, payee=PAYEE)
    form, form_type = encode_multipart_formdata([("file", (PAYEE, CSV))])
    tool_call = {"name": "get_savings_rate", "arguments": {PAYEE: int(AMOUNT)}}
    events = [
        event(SAVINGS, {"transactions": [LINE]}),
        event(SAVINGS, {"plan_id": "last-used", "as_of": "2026-02-01", "explain": "2026-01"}),
        event(SAVINGS, {"plan_id": AMOUNT}),
        event(SAVINGS, {PAYEE: LINE}),
        event(SAVINGS, form, content_type=form_type),
        event(SAVINGS, form.replace(b"Content-Type:", PAYEE.encode()), content_type=form_type),
        event(SAVINGS, CSV.encode()),
        event(SAVINGS, {}, key=KEY + "x"),
        event(f"/v1/savings/{AMOUNT}", {}),
        event("/v1/efficiency/operating-cycle/batch", [{"id": PAYEE, "dso": int(AMOUNT)}]),
        event("/mcp", {"jsonrpc": "2.0", "id": PAYEE, "method": "tools/call", "params": tool_call}),
        event("/mcp", {"jsonrpc": "2.0", "id": 1, "method": PAYEE}),
        event(SAVINGS, {"transactions": [LINE]}),
    ]
    run = subprocess.run(
        [sys.executable, "-c", PROGRAM], input=json.dumps(events), capture_output=True, text=True, cwd=ROOT
    )
    assert (run.returncode, run.stderr) == (0, "")
    return events, run.stdout


def test_no_key_token_amount_or_payee_reaches_logs_or_metrics(output):
    events, text = output
    assert len(text.splitlines()) == 2 * len(events)
    assert [secret for secret in (KEY, digest(KEY), TOKEN, AMOUNT, PAYEE) if secret in text] == []


def test_each_call_gives_one_log_line_and_one_metrics_record(output):
    events, text = output
    records = [json.loads(line) for line in text.splitlines()]
    logs, metrics = records[::2], records[1::2]
    assert [log["request_id"] for log in logs] == [event["requestContext"]["requestId"] for event in events]
    assert [log["status"] for log in logs[:9]] == [200, 200, 404, 422, 422, 400, 400, 401, 404]
    assert (metrics[0]["calculator"], metrics[0]["Calls"], "Errors" in metrics[0]) == ("savings-rate", [1], False)
    assert metrics[0]["_aws"]["CloudWatchMetrics"][0]["Dimensions"] == [["calculator", "service"]]
    assert metrics[0]["_aws"]["Timestamp"] < metrics[-1]["_aws"]["Timestamp"]
    assert metrics[3]["ClientErrors"] == metrics[-1]["Errors"] == [1]
    assert (logs[-1]["level"], logs[-1]["status"], logs[-1]["error_type"]) == ("ERROR", 500, "ValueError")
    assert any("pipeline.py" in frame for frame in logs[-1]["frames"])
