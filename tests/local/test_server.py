import json
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest

from tests.support.server import WORKINGS, running_server
from workings.core import limits
from workings.surfaces.http.admission import digest
from workings_functions.local.server import LocalGateway

CYCLE, SAVINGS = "/v1/efficiency/operating-cycle", "/v1/savings/savings-rate"
PLAN = {"plan_id": "last-used", "as_of": "2026-02-10", "months_count": 1}


def test_apples_fiscal_2024_inventory_was_held_for_11_8_days(server):
    inputs = {"cogs": 210352, "begin_inventory": 6331, "end_inventory": 7286}
    assert server.post("/v1/efficiency/days-inventory-outstanding", inputs).json()["days_inventory_outstanding"] == 11.8


def test_concurrent_callers_each_get_their_own_answer(server):
    with ThreadPoolExecutor(16) as callers:
        answers = callers.map(lambda n: server.post(CYCLE, {"dso": n, "dio": 1}).json()["operating_cycle"], range(300))
        assert list(answers) == list(range(1, 301))


@pytest.mark.parametrize("body", [b" " * (limits.PAYLOAD_BYTES + 1), b"\xff" * 5_000_000], ids=["as sent", "in base64"])
def test_it_has_lambdas_payload_limit(server, body):
    answer = server.request("POST", CYCLE, body=body)
    assert (answer.status, answer.json()["code"]) == (413, "too_large")


def test_a_huge_body_is_refused_before_it_is_sent(server):
    connection = HTTPConnection(server.url.removeprefix("http://"), timeout=30)
    connection.request("POST", CYCLE, headers={"Content-Length": str(200 * limits.MEGABYTE)})
    answer = connection.getresponse()
    assert (answer.status, json.load(answer)["code"]) == (413, "too_large")


def test_head_gives_the_headers_alone(server):
    answer = server.request("HEAD", "/health")
    assert (answer.status, answer.data) == (200, b"")


def test_only_its_own_host_and_origin_are_the_owner(ynab):
    strangers = [
        {"Host": "rebound.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"X-Forwarded-For": "x"},
    ]
    with running_server() as server:
        assert [server.post(SAVINGS, PLAN, headers).status for headers in strangers] == [403] * 4
        assert ynab.requests == []
        assert [server.post(SAVINGS, PLAN, headers).status for headers in ({}, {"Origin": server.url})] == [200] * 2


def test_once_ynab_keys_are_set_a_caller_on_loopback_needs_one(ynab):
    with running_server(WORKINGS_YNAB_KEY_HASHES=digest("mine")) as server:
        assert [server.post(SAVINGS, PLAN, headers).status for headers in ({}, {"X-API-Key": "mine"})] == [403, 200]


def test_off_loopback_nobody_is_the_owner():
    headers = {"host": "127.0.0.1:3000"}
    assert LocalGateway("127.0.0.1", 3000).is_owner(headers)
    assert not LocalGateway("0.0.0.0", 3000).is_owner(headers)


def test_a_slow_ynab_stalls_no_other_request(ynab):
    waiting = threading.Semaphore(0)
    ynab.misbehave = lambda _: waiting.release() or not ynab.released.wait()
    with running_server() as server, ThreadPoolExecutor(3) as callers:
        held = [callers.submit(server.post, SAVINGS, PLAN) for _ in range(3)]
        assert all(waiting.acquire(timeout=20) for _ in range(9))
        assert (
            server.post(CYCLE, {"dso": 1, "dio": 1}).status == server.post(SAVINGS, {"transactions": []}).status == 200
        )
        assert not any(call.done() for call in held)
        ynab.released.set()
        assert [call.result().status for call in held] == [200] * 3


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly(stop):
    with running_server() as server:
        assert server.post(CYCLE, {}).status == 422
        server.process.send_signal(stop)
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.log.read_text()


def test_a_busy_port_gets_a_plain_message(server):
    port = server.url.rpartition(":")[2]
    run = subprocess.run([WORKINGS, "serve", "--port", port], capture_output=True, text=True, timeout=30)
    assert (run.returncode, run.stderr) == (1, f"Error: Port {port} is already in use. Choose another with --port.\n")
