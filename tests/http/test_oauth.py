"""Which tokens are taken, and what happens when the settings or the provider fail."""

import hmac
import json
import time

import jwt
import pytest
from jwt.utils import base64url_encode

from tests.support.calls import call, post, send
from tests.support.issuer import AUDIENCE, KEYS
from tests.support.server import running_server
from workings.surfaces.http import tokens
from workings.surfaces.http.admission import digest
from workings_functions.local.event import gateway_event

METADATA = "/.well-known/oauth-protected-resource"
CYCLE = ("/v1/efficiency/operating-cycle", {"dso": 1, "dio": 2})


def with_token(token):
    return post(*CYCLE, {"Authorization": f"Bearer {token}"})


def key_fetches(issuer):
    return sum(request.startswith("/keys") for request in issuer.requests)


def relabelled(token, header, sign=lambda signed: b""):
    signed = base64url_encode(json.dumps(header).encode()) + b"." + token.split(".")[1].encode()
    return (signed + b"." + base64url_encode(sign(signed))).decode()


@pytest.fixture
def later(monkeypatch):
    """Moves on the clock that the key cache reads."""
    real = time.monotonic
    return lambda seconds: monkeypatch.setattr(time, "monotonic", lambda: real() + seconds)


def test_a_401_points_to_metadata_that_names_the_provider(issuer):
    challenge = post("/mcp", {}).headers["www-authenticate"]
    assert challenge == f'Bearer resource_metadata="https://workings.example{METADATA}/mcp"'
    for path in (METADATA, f"{METADATA}/mcp"):
        document = call("GET", path).json
        assert (document["resource"], document["authorization_servers"]) == (AUDIENCE, [issuer.url])


def test_where_the_audience_is_no_address_the_resource_is_our_own(issuer, monkeypatch):
    monkeypatch.setenv("WORKINGS_OAUTH_AUDIENCE", "api://workings")
    document = send(gateway_event("GET", f"{METADATA}/mcp", domain="api.example.com")).json
    assert document["resource"] == "https://api.example.com/mcp"
    assert with_token(issuer.token(aud="api://workings")).status == 200


def test_scopes_are_advertised_in_the_metadata_and_the_challenge(issuer, monkeypatch):
    assert "scopes_supported" not in call("GET", METADATA).json
    monkeypatch.setenv("WORKINGS_OAUTH_SCOPES", "api://workings/use, offline_access")
    assert call("GET", METADATA).json["scopes_supported"] == ["api://workings/use", "offline_access"]
    assert ', scope="api://workings/use offline_access"' in post("/mcp", {}).headers["www-authenticate"]


def test_a_client_id_is_an_audience_beside_our_address(issuer, monkeypatch):
    client_id = "0f0e0d0c-0b0a-4908-8706-050403020100"
    monkeypatch.setenv("WORKINGS_OAUTH_AUDIENCE", f"{client_id},{AUDIENCE}")
    assert call("GET", METADATA).json["resource"] == AUDIENCE
    assert [with_token(issuer.token(aud=aud)).status for aud in (client_id, AUDIENCE, "other")] == [200, 200, 401]


@pytest.mark.parametrize(("named", "statuses"), [({}, [200, 200, 200]), ({"alg": "PS256"}, [401, 401, 200])])
def test_a_key_serves_any_algorithm_of_its_type_unless_it_names_one(issuer, monkeypatch, named, statuses):
    published = issuer.public_key("first") | named
    monkeypatch.setattr(issuer, "public_key", lambda _kid: published)
    claims = jwt.decode(issuer.token(), options={"verify_signature": False})
    signed = [jwt.encode(claims, KEYS["first"][1], alg, {"kid": "first"}) for alg in ("RS256", "RS512", "PS256")]
    assert [with_token(token).status for token in signed] == statuses


@pytest.mark.parametrize("origin", ["https://claude.ai", "https://chatgpt.com"])
def test_a_hosted_assistants_origin_is_allowed_only_on_a_closed_deployment(monkeypatch, origin):
    ping, headers = {"jsonrpc": "2.0", "id": 1, "method": "ping"}, {"Origin": origin, "X-API-Key": "key"}
    assert post("/mcp", ping, headers).status == 403
    monkeypatch.setenv("WORKINGS_API_KEY_HASHES", digest("key"))
    assert [post("/mcp", ping, headers | {"Origin": each}).status for each in (origin, f"{origin}.example")] == [
        200,
        403,
    ]


def test_without_oauth_there_is_no_metadata():
    assert call("GET", METADATA).status == 404


BAD_TOKENS = {
    "expired": lambda issuer: issuer.token(exp=int(time.time()) - 60),
    "not yet valid": lambda issuer: issuer.token(nbf=int(time.time()) + 300),
    "no expiry": lambda issuer: issuer.token(exp=None),
    "no subject": lambda issuer: issuer.token(sub=None),
    "no audience": lambda issuer: issuer.token(aud=None),
    "another audience": lambda issuer: issuer.token(aud=AUDIENCE + "/other"),
    "part of our audience": lambda issuer: issuer.token(aud="https://workings.example"),
    "another issuer": lambda issuer: issuer.token(iss=issuer.url + "/"),
    "part of our issuer": lambda issuer: issuer.token(iss=issuer.origin),
    "an unpublished key": lambda issuer: issuer.token(key="second"),
    "another key under our key's id": lambda issuer: issuer.token(key="second", kid="first"),
    "changed claims": lambda issuer: "{0[0]}.{1[1]}.{0[2]}".format(*(issuer.token(who).split(".") for who in "ab")),
    "no signature": lambda issuer: relabelled(issuer.token(), {"alg": "none", "kid": "first"}),
    "a shared secret": lambda issuer: relabelled(
        issuer.token(),
        {"alg": "HS256", "kid": "first"},
        lambda signed: hmac.digest(json.dumps(issuer.public_key("first")).encode(), signed, "sha256"),
    ),
    "no key id": lambda issuer: relabelled(issuer.token(), {"alg": "RS256"}),
    "a list for a key id": lambda issuer: relabelled(issuer.token(), {"alg": "RS256", "kid": []}),
    "a list for an algorithm": lambda issuer: relabelled(issuer.token(), {"alg": [], "kid": "first"}),
    "not base64": lambda issuer: "a.%.b",
}


def test_a_token_is_refused_unless_all_of_it_is_right(issuer):
    assert with_token(issuer.token(aud=["other", AUDIENCE])).json["operating_cycle"] == 3
    for name, make in BAD_TOKENS.items():
        answer = with_token(make(issuer))
        assert (name, answer.status, answer.json["code"]) == (name, 401, "invalid_token")
        assert answer.headers["www-authenticate"].endswith('error="invalid_token"')


def test_what_is_no_jwt_is_refused_without_asking_the_provider(issuer):
    assert [with_token(text).status for text in ("opaque", "a.b.c", "é.\ud800.c")] == [401, 401, 401]
    assert issuer.requests == []


def test_keys_are_kept_and_follow_a_rotation(issuer, later):
    old, new = issuer.token(), issuer.token(key="second")
    assert [with_token(token).status for token in (old, new, new, old)] == [200, 401, 401, 200]
    assert key_fetches(issuer) == 1
    issuer.published = ["second"]
    later(tokens.REFRESH_PAUSE_SECONDS + 1)
    assert [with_token(token).status for token in (new, old)] == [200, 401]
    assert key_fetches(issuer) == 2


def test_a_withdrawn_key_stops_working_when_the_kept_keys_expire(issuer, later):
    assert with_token(issuer.token()).status == 200
    issuer.published = ["second"]
    later(tokens.KEYS_KEPT_SECONDS + 1)
    assert with_token(issuer.token()).status == 401


def test_openid_discovery_is_enough(issuer):
    issuer.metadata_path = issuer.url.removeprefix(issuer.origin) + "/.well-known/openid-configuration"
    assert with_token(issuer.token()).status == 200


@pytest.mark.parametrize("change", [{"issuer": "https://other.example"}, {"jwks_uri": None}, {"jwks_uri": "file:keys"}])
def test_metadata_of_another_issuer_or_with_no_safe_keys_is_not_used(issuer, change):
    issuer.metadata |= change
    assert (with_token(issuer.token()).json["code"], key_fetches(issuer)) == ("oauth_unavailable", 0)


@pytest.mark.parametrize("failure", [(500, {}), (200, b"<html>"), (200, []), (200, {"keys": []})])
def test_a_failing_provider_admits_no_token_until_it_recovers_while_keys_work(issuer, later, monkeypatch, failure):
    monkeypatch.setenv("WORKINGS_API_KEY_HASHES", digest("key"))
    issuer.failure = failure
    assert [with_token(bearer).status for bearer in (issuer.token(), "key")] == [502, 200]
    issuer.failure = None
    assert with_token(issuer.token()).status == 200
    issuer.failure = failure
    assert with_token(issuer.token()).status == 200  # from the kept keys
    later(tokens.KEYS_KEPT_SECONDS + 1)
    assert with_token(issuer.token()).status == 502


def test_a_provider_that_is_down_admits_no_token(issuer):
    issuer.shutdown()
    issuer.server_close()
    assert with_token(issuer.token()).json["code"] == "oauth_unavailable"


@pytest.mark.parametrize(
    "changes",
    [{"ISSUER": ""}, {"AUDIENCE": " "}, {"ISSUER": "", "AUDIENCE": ""}, {"ISSUER": "127.0.0.1"}],
    ids=str,
)
def test_a_half_made_configuration_closes_the_api_to_all_but_keys(issuer, monkeypatch, changes):
    for name, value in changes.items():
        monkeypatch.setenv(f"WORKINGS_OAUTH_{name}", value)
    monkeypatch.setenv("WORKINGS_YNAB_KEY_HASHES", digest("key"))
    assert [post(*CYCLE).status, with_token(issuer.token("owner")).status, with_token("key").status] == [401, 401, 200]
    assert (call("GET", METADATA).status, issuer.requests) == (404, [])


def test_on_the_owners_own_machine_a_token_still_decides_and_is_neither_logged_nor_passed_on(issuer, ynab):
    shown = [issuer.token("guest"), issuer.token(""), issuer.token("owner", exp=1), issuer.token("owner")]
    plan = {"plan_id": "last-used", "as_of": "2026-02-10"}
    with running_server() as server:
        replies = [server.post("/v1/savings/savings-rate", plan, {"Authorization": f"Bearer {t}"}) for t in shown]
        log = server.log.read_text()
    assert [reply.status for reply in replies] == [403, 403, 401, 200]  # YNAB's stand-in takes only its own token
    assert "invalid_token" in log and "guest" not in log
    assert not any(part in log + str(issuer.requests) for token in shown for part in token.split(".")[1:])
