"""Keys and the guard on `plan_id` hold as they do for the plain API. Only known origins may call."""

import pytest

from tests.support.calls import post, send
from tests.support.mcp import LEGACY, MODERN, ask, call_tool, message
from tests.support.server import running_server
from workings.surfaces.http.admission import digest
from workings_functions.local.event import gateway_event

PLAN = {"plan_id": "last-used", "as_of": "2026-02-01"}
ERAS = pytest.mark.parametrize("version", [MODERN, LEGACY[0]])


@pytest.fixture
def keys(monkeypatch):
    monkeypatch.setenv("WORKINGS_API_KEY_HASHES", digest("plain"))
    monkeypatch.setenv("WORKINGS_YNAB_KEY_HASHES", digest("owner"))


@ERAS
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Authorization": "Bearer plain"}, 200),
        ({"X-API-Key": "plain"}, 200),
        ({"X-API-Key": "owner"}, 200),
    ],
)
def test_where_there_are_keys_even_the_list_needs_one(version, headers, status, keys):
    assert ask("tools/list", version, headers).status == status


@ERAS
@pytest.mark.parametrize("tool", ["get_savings_rate", "get_spending_trends"])
def test_plan_id_is_refused_without_a_ynab_key_before_ynab_is_asked(version, tool, keys, ynab):
    result = call_tool(tool, PLAN, version, {"X-API-Key": "plain"})
    assert result["isError"] and "ynab_key_required" in result["content"][0]["text"]
    assert ynab.requests == []


def test_an_open_deployment_refuses_plan_id_in_a_batch_too(ynab):
    [reply] = post("/mcp", [message("tools/call", None, name="get_savings_rate", arguments=PLAN)]).json
    assert (reply["result"]["isError"], ynab.requests) == (True, [])


@ERAS
def test_a_ynab_key_reads_the_plan_and_opens_nothing_for_the_next_caller(version, keys, ynab):
    assert call_tool("get_savings_rate", PLAN, version, {"X-API-Key": "owner"})["structuredContent"]["rate"] == 40
    assert call_tool("get_savings_rate", PLAN, version, {"X-API-Key": "plain"})["isError"]


def test_ynabs_limit_is_a_tool_error_that_says_not_to_retry_and_hides_the_token(keys, ynab):
    ynab.misbehave = lambda request: request.fail("429")
    text = call_tool("get_savings_rate", PLAN, headers={"X-API-Key": "owner"})["content"][0]["text"]
    assert "Do not call again" in text and ynab.token not in text


def test_the_local_server_reads_ynab_for_its_owner_alone(ynab):
    body = message("tools/call", None, name="get_savings_rate", arguments=PLAN)
    with running_server() as server:
        assert server.post("/mcp", body, {"Host": "other.example"}).json()["result"]["isError"]
        assert server.post("/mcp", body, {"Host": "other.example", "Origin": "http://other.example"}).status == 403
        assert ynab.requests == []
        assert server.post("/mcp", body, {"Origin": server.url}).json()["result"]["structuredContent"]["rate"] == 40


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("https://api.example.com", 200),
        ("https://API.example.com", 200),
        ("https://app.example.org", 200),
        ("http://localhost:6274", 200),
        ("http://app.example.org", 403),
        ("https://api.example.com:8443", 403),
        ("https://api.example.com.other.example", 403),
        ("https://other.example", 403),
        ("null", 403),
        ("", 403),
    ],
)
def test_an_origin_must_be_our_own_or_listed(origin, status, monkeypatch):
    monkeypatch.setenv("WORKINGS_ALLOWED_ORIGINS", "https://app.example.org/, http://localhost:6274,")
    ping = b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}'
    assert send(gateway_event("POST", "/mcp", ping, {"Origin": origin}, domain="api.example.com")).status == status
