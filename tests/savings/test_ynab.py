import json
import subprocess
import sys
import threading

import boto3
import pytest
from moto import mock_aws

from tests.support.calls import post, warning_codes
from tests.support.files import upload
from tests.support.ynab import INFLOW, TOKEN, Plan, id_of, random_plan, standing_in
from workings import calculate
from workings.core import limits
from workings.savings.readers.ynab import client, token
from workings.surfaces.http.admission import digest

JANUARY = {"plan_id": "last-used", "as_of": "2026-02-10", "months_count": 1}


@pytest.fixture
def ask(ynab, monkeypatch):
    monkeypatch.setenv("WORKINGS_YNAB_KEY_HASHES", digest("owner"))
    monkeypatch.setattr(client, "RETRY_PAUSE_SECONDS", 0)

    def ask(**inputs):
        answer = post("/v1/savings/savings-rate", JANUARY | inputs, {"X-API-Key": "owner"})
        assert TOKEN not in answer.text
        return answer

    return ask


def on_transactions(behaviour):
    return lambda request: "transactions" in request.path and behaviour(request)


def test_three_requests_run_side_by_side(ynab, ask):
    all_three = threading.Barrier(3, timeout=10)
    ynab.misbehave = lambda _: all_three.wait() is None
    assert ask().json["rate"] == 40
    assert len(ynab.requests) == 3


def test_all_24_months_are_covered_despite_ynabs_one_year_default(ynab, ask):
    ynab.plan.add("2024-02-01", "Checking", 500_000, INFLOW).add("2024-01-31", "Checking", 7_000, INFLOW)
    result = ask(months_count=24).json
    assert (len(result["months"]), result["months"][0]["income"], result["income"]) == (24, 500, 1500)
    assert len(ynab.requests) == 3


def test_quiet_months_count_only_if_the_plan_had_begun(ynab, ask):
    assert len(ask(months_count=6).json["months"]) == 1
    ynab.plan.add("2019-05-01", "Broker", 1)
    assert len(ask(months_count=6).json["months"]) == 1
    ynab.plan.add("2019-05-01", "Checking", 1)
    assert len(ask(months_count=6).json["months"]) == 6


def test_a_live_plan_is_never_stale(ask):
    result = ask(as_of="2026-04-01", months_count=3).json
    assert (len(result["months"]), warning_codes(result)) == (3, [])


def test_deleted_lines_go_and_closed_accounts_and_hidden_categories_stay(ynab, ask):
    ynab.plan.accounts[1]["closed"] = ynab.plan.groups[2]["hidden"] = True
    ynab.plan.add("2026-01-05", "Checking", -9000, "Rent", deleted=True)
    ynab.plan.add("2026-01-05", "Checking", -5000, parts=[(-5000, "Food", None, None), (-7000, "Rent", None, None)])
    ynab.plan.transactions[-1]["subtransactions"][1]["deleted"] = True
    assert ask().json["spending"] == -605


@pytest.mark.parametrize("seed", range(5))
def test_a_plan_and_its_export_give_the_same_figures(ynab, seed):
    ynab.plan = random_plan(seed)
    for name in ("savings-rate", "spending-trends"):
        live, exported = (
            calculate(name, as_of="2026-01-20", months_count=24, **source)
            for source in ({"plan_id": "last-used"}, {"files": [upload(ynab.plan.register())]})
        )
        about_the_source = dict.fromkeys(("accounts", "inputs", "notes", "warnings"))
        assert live | about_the_source == exported | about_the_source


@pytest.mark.parametrize("plan_id", ["../user", "a/b", "a?b", "a#", "a%2Fb", ".", "", "last-used\n", "a" * 65])
def test_plan_id_cannot_alter_the_path(ynab, ask, plan_id):
    assert (ask(plan_id=plan_id).status, ynab.requests) == (422, [])


def test_the_token_follows_no_redirect(ynab, ask):
    with standing_in(Plan()) as elsewhere:
        ynab.misbehave = lambda request: request.send(307, b"", {"Location": elsewhere.url})
        assert (ask().status, elsewhere.requests) == (502, [])


@pytest.mark.parametrize(
    ("error_id", "status", "advice", "tries"),
    [
        ("401", 502, "new one", 1),
        ("403.1", 502, "subscription", 1),
        ("403.2", 502, "trial", 1),
        ("403.3", 502, "may not read", 1),
        ("403.4", 502, "data limit", 1),
        ("404.1", 502, "YNAB_API_URL", 1),
        ("429", 429, "200 requests", 1),
        ("500", 502, "Try again", 2),
        ("503", 502, "Try again", 2),
    ],
)
def test_each_ynab_error_says_what_to_do_and_only_a_passing_one_is_retried(ynab, ask, error_id, status, advice, tries):
    ynab.misbehave = on_transactions(lambda request: request.fail(error_id))
    problem = ask().json
    assert (problem["status"], sum("transactions" in path for path in ynab.requests)) == (status, tries)
    assert advice in problem["detail"]


def test_a_plan_is_unknown_only_if_its_accounts_are(ynab, ask):
    ynab.misbehave = lambda request: request.fail("404.2")
    assert (ask().status, "last-used" in ask().json["detail"]) == (404, True)
    ynab.misbehave = lambda request: "1970" in request.path and request.fail("404.2")
    assert ask(months_count=6).json["rate"] == 40
    assert any("1970" in path for path in ynab.requests)


def test_an_internal_category_is_income_only_if_it_is_an_inflow(ynab, ask):
    ynab.plan.groups[0]["categories"].append({"id": id_of("Interest"), "name": "Interest"})
    ynab.plan.add("2026-01-20", "Card", -30_000, "Interest").add("2026-01-21", "Card", 10_000, "Interest")
    result = ask().json
    assert (result["income"], result["spending"]) == (1000, -620)


def test_an_amount_beyond_ynabs_own_range_is_a_bad_reply(ynab, ask):
    ynab.plan.transactions[-1]["amount"] = 10**400
    assert ask().json["code"] == "ynab_bad_reply"


def test_a_request_that_outlasts_the_deadline_does_not_keep_the_process_alive(ynab):
    def endless_headers(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nX: ")
        while not ynab.released.wait(0.05):
            request.wfile.write(b"x")

    ynab.misbehave = endless_headers
    program = "import workings.savings.readers.ynab.client as client, workings; client.DEADLINE_SECONDS = 0.3; "
    program += "workings.calculate('savings-rate', plan_id='last-used')"
    assert b"UpstreamSlow" in subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60).stderr


def test_a_passing_fault_is_survived(ynab, ask):
    faults = ["503"]
    ynab.misbehave = on_transactions(lambda request: faults and request.fail(faults.pop()))
    assert ask().json["rate"] == 40


@pytest.mark.parametrize(
    ("body", "headers", "code"),
    [
        (b'{"data": {"transactions": [', {"Content-Length": 999}, "ynab_unreachable"),
        (b"not gzip", {"Content-Encoding": "gzip"}, "ynab_unreachable"),
        (b"<html>Maintenance</html>", {}, "ynab_bad_reply"),
        (b'{"data": {"transactions": [{"amount": 1.5}]}}', {}, "ynab_bad_reply"),
    ],
)
def test_a_broken_reply_is_a_bad_gateway(ynab, ask, body, headers, code):
    ynab.misbehave = on_transactions(lambda request: request.send(200, body, headers))
    problem = ask().json
    assert (problem["status"], problem["code"]) == (502, code)


def test_silence_and_a_trickle_both_meet_the_deadline(ynab, ask, monkeypatch):
    def trickle(request):
        request.send(200, b" ", {"Content-Length": 10**6})
        while not ynab.released.wait(0.02):
            request.wfile.write(b" ")

    monkeypatch.setattr(client, "DEADLINE_SECONDS", 0.3)
    for behaviour in (lambda _: ynab.released.wait(), trickle):
        ynab.misbehave = behaviour
        assert ask().status == 504


def test_a_reply_past_the_limit_is_refused(ask, monkeypatch):
    monkeypatch.setattr(limits, "YNAB_BYTES", 100)
    assert ask().status == 413


def test_without_a_token_the_caller_is_told_how_to_set_one(ynab, ask, monkeypatch):
    monkeypatch.delenv("YNAB_ACCESS_TOKEN")
    assert (ask().json["code"], ynab.requests) == ("ynab_not_configured", [])


@pytest.fixture
def secrets(ask, monkeypatch):
    monkeypatch.delenv("YNAB_ACCESS_TOKEN")
    monkeypatch.setenv("WORKINGS_YNAB_SECRET_NAME", "ynab")
    token._secrets.cache_clear()
    with mock_aws():
        yield boto3.client("secretsmanager")


@pytest.mark.parametrize("stored", [TOKEN, f"{TOKEN}\n", json.dumps({"token": TOKEN})])
def test_the_token_comes_from_secrets_manager_and_is_cached(secrets, ask, stored):
    secrets.create_secret(Name="ynab", SecretString=stored)
    assert ask().json["rate"] == 40
    secrets.delete_secret(SecretId="ynab", ForceDeleteWithoutRecovery=True)
    assert ask().json["rate"] == 40


def test_a_rotated_token_is_picked_up_at_once(secrets, ynab, ask):
    secrets.create_secret(Name="ynab", SecretString=TOKEN)
    assert ask().status == 200
    ynab.token = "rotated"
    secrets.put_secret_value(SecretId="ynab", SecretString="rotated")
    assert ask().status == 200


def test_a_missing_secret_is_explained(secrets, ask):
    assert ask().json["code"] == "ynab_token_unusable"
