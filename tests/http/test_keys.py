"""Who may call: every route, with no key, a wrong key, an ordinary key and a YNAB key, and tokens likewise."""

import pytest

from tests.support.calls import call, post, send
from workings import catalog
from workings.core.schema import has_batch
from workings.surfaces.http.admission import digest
from workings_functions.local.event import gateway_event

KEYS = (None, "wrong", "ordinary", "ynab")
PLAN = {"plan_id": "last-used", "as_of": "2026-02-10"}
CALCULATORS = catalog.everything()
LIST_TOOLS = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}

OPEN, NEEDS_A_KEY, NEEDS_A_YNAB_KEY = (200, 200, 200, 200), (401, 401, 200, 200), (401, 401, 403, 200)
TABLE = [
    *[("GET", path, b"", OPEN) for path in ("/", "/health", "/openapi.json", "/v1")],
    *[("GET", calculator.path, b"", OPEN) for calculator in CALCULATORS],
    *[("POST", calculator.path, calculator.example, NEEDS_A_KEY) for calculator in CALCULATORS],
    *[("POST", f"{c.path}/workbook", c.example, NEEDS_A_KEY) for c in CALCULATORS if c.name == "operating-cycle"],
    *[("POST", f"{c.path}/workbook", PLAN, NEEDS_A_YNAB_KEY) for c in CALCULATORS if c.reads_ynab],
    *[("POST", f"{c.path}/batch", [c.example], NEEDS_A_KEY) for c in CALCULATORS if has_batch(c)],
    *[("POST", calculator.path, PLAN, NEEDS_A_YNAB_KEY) for calculator in CALCULATORS if calculator.reads_ynab],
    ("POST", "/mcp", LIST_TOOLS, NEEDS_A_KEY),
]


@pytest.fixture
def closed(monkeypatch):
    monkeypatch.setenv("WORKINGS_API_KEY_HASHES", f"{digest('other')}, {digest('ordinary').upper()}")
    monkeypatch.setenv("WORKINGS_YNAB_KEY_HASHES", digest("ynab"))


@pytest.mark.parametrize(("method", "path", "body", "statuses"), TABLE, ids=[f"{row[0]} {row[1]}" for row in TABLE])
def test_each_route_admits_whom_it_should(closed, ynab, method, path, body, statuses):
    for key, status in zip(KEYS, statuses, strict=True):
        for headers in ({"Authorization": f"bearer {key}"}, {"X-API-Key": key}) if key else ({},):
            assert call(method, path, body, headers).status == status
            assert key == "ynab" or not ynab.requests


@pytest.mark.parametrize("with_keys", [False, True])
def test_tokens_are_admitted_as_keys_are_and_beside_them(request, issuer, ynab, with_keys):
    tokens = (None, issuer.token("owner", aud="another"), issuer.token("guest"), issuer.token("owner"))
    if with_keys:
        request.getfixturevalue("closed")
    for method, path, body, statuses in [*TABLE, ("GET", "/.well-known/oauth-protected-resource", b"", OPEN)]:
        for bearer, status in zip(KEYS if with_keys else tokens, statuses, strict=True):
            ynab.requests.clear()
            assert call(method, path, body, {"Authorization": f"Bearer {bearer}"} if bearer else {}).status == status
            assert bearer in ("ynab", tokens[-1]) or not ynab.requests
    assert post("/mcp", LIST_TOOLS, {"Authorization": f"Bearer {tokens[2]}"}).status == 200


def test_a_401_asks_for_a_bearer_key_and_a_hash_is_no_key(closed):
    answer = post(CALCULATORS[0].path, {}, {"X-API-Key": digest("ordinary")})
    assert (answer.status, answer.headers["www-authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("setting", [",", "not-a-digest", "ordinary", "é"])
def test_a_mistyped_setting_closes_the_api(monkeypatch, setting):
    monkeypatch.setenv("WORKINGS_API_KEY_HASHES", setting)
    assert {post(CALCULATORS[0].path, {}, headers).status for headers in ({}, {"X-API-Key": "ordinary"})} == {401}


def test_an_open_deployment_still_guards_the_owners_plans(ynab):
    assert (post("/v1/savings/savings-rate", PLAN).status, ynab.requests) == (403, [])


def test_nothing_in_an_event_passes_for_a_local_caller(ynab):
    local = {"Host": "127.0.0.1:3000", "Origin": "http://127.0.0.1:3000", "X-Forwarded-For": "127.0.0.1"}
    event = gateway_event("POST", "/v1/savings/savings-rate", b'{"plan_id": "last-used"}', local, domain=local["Host"])
    event["requestContext"]["http"]["sourceIp"] = "127.0.0.1"
    assert (send(event | {"as_owner": True}).status, ynab.requests) == (403, [])


def test_a_ynab_keys_trust_ends_with_its_request(closed, ynab):
    statuses = [post("/v1/savings/savings-rate", PLAN, {"X-API-Key": key}).status for key in ("ynab", "ordinary")]
    assert statuses == [200, 403]
