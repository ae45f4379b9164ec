import gzip
import json

import pytest
from urllib3 import encode_multipart_formdata

from tests.support.calls import call, post
from workings import catalog
from workings_functions.local.event import gateway_event
from workings_functions.local.functions import invoke

BUDGET = "/v1/budget/automation-budget"
EXAMPLE = json.dumps(catalog.find("automation-budget").example)
BANK = "Date,Description,Category,Amount\n2026-01-01,Pay,Salary,1000\n2026-01-20,Café,Food,-600\n2026-01-21,x,Work,-9\n"


def with_setup(literal):
    return EXAMPLE.replace("5000", literal)


def errors(answer):
    assert (answer.status, answer.headers["content-type"]) == (422, "application/problem+json")
    return {error["field"]: error["message"] for error in answer.json["errors"]}


@pytest.mark.parametrize(
    "literal",
    [
        *("true", '"5"', "null", "NaN", "-Infinity", "[1]", "{}", "-1", "1000000.01", '1, "setup": 1'),
        *("1e999", "1e-999", "9" * 400, "0." + "1" * 41),
    ],
    ids=lambda literal: literal[:20],
)
def test_an_input_is_one_finite_json_number_within_its_bounds(literal):
    assert list(errors(post(BUDGET, with_setup(literal)))) == ["setup"]


@pytest.mark.parametrize("literal", ["1e" + "9" * 30, "9" * 5000], ids=["exponent", "digits"])
def test_a_number_too_long_to_parse_is_refused_with_its_place(literal):
    answer = post(BUDGET, with_setup(literal))
    assert (answer.status, "line 1 column" in answer.json["detail"]) == (400, True)


def test_a_number_never_passes_through_a_float():
    steps = post(BUDGET, with_setup("0.00499999999999999999999")).json["workings"]
    assert (steps[2]["expression"], steps[2]["value"]) == ("0.00499999999999999999999 + 10 * 40", 400)


def test_negative_zero_does_not_come_back():
    assert "-0" not in post(BUDGET, with_setup("-0.0")).text


def test_all_faults_come_at_once_and_a_misspelt_field_gets_the_nearest_name():
    found = errors(post(BUDGET, with_setup("-1").replace("software", "sofware")))
    assert list(found) == ["setup", "software", "sofware"]
    assert "Did you mean 'software'?" in found["sofware"]


def test_a_nested_fault_has_a_dotted_path():
    body = '{"transactions": [{"date": "2026-01-01", "account": "a", "amount": 1, "catgory": "x"}]}'
    found = errors(post("/v1/savings/savings-rate", body))
    repeated = errors(post("/v1/savings/savings-rate", body.replace("catgory", "amount")))
    assert repeated["amount"].startswith("Is given more than once, at line 1 column")
    assert "'category'" in found["transactions.0.catgory"]


@pytest.mark.parametrize("body", [b"", b"{", b"setup=5", b"\xff\xfe{}", b'{"\\ud800": 1}', EXAMPLE.encode() + b"x"])
def test_a_body_that_is_not_json_is_a_400(body):
    assert (post(BUDGET, body).status, post(BUDGET, body).json["code"]) == (400, "invalid_json")


@pytest.mark.parametrize("body", ["[]", "5", "null"])
def test_json_that_is_not_an_object_is_a_422(body):
    assert errors(post(BUDGET, body)) == {"": "The input must be one JSON object."}


@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "text/plain", "text/csv"])
def test_a_body_is_json_whatever_its_content_type(content_type):
    assert post(BUDGET, "\ufeff" + EXAMPLE, {"Content-Type": content_type}).json["payback_months"] == 4.91


def test_a_gzipped_body_is_accepted_if_it_is_whole():
    packed = gzip.compress(EXAMPLE.encode())
    assert post(BUDGET, packed, {"Content-Encoding": "gzip"}).json["payback_months"] == 4.91
    damaged = post(BUDGET, packed[:-5], {"Content-Encoding": "gzip"})
    assert (damaged.status, "application/octet-stream" in damaged.json["detail"]) == (400, True)
    assert post(BUDGET, packed, {"Content-Encoding": "br"}).json["code"] == "unsupported_encoding"


def test_a_form_carries_files_and_options():
    options = [("as_of", "2026-02-10"), ("months_count", "12"), ("excluded_categories", "Work")]
    roles = ("accounts", '[{"name": "März.csv", "role": "budget"}]')
    body, content_type = encode_multipart_formdata([("file", ("März.csv", BANK.encode())), roles, *options])
    result = post("/v1/savings/savings-rate", body, {"Content-Type": content_type}).json
    assert (result["rate"], result["inputs"]["months_count"], result["warnings"]) == (40, 12, [])
    for broken, stated in ((body[:-40], content_type), (body, "multipart/form-data")):
        assert post("/v1/savings/savings-rate", broken, {"Content-Type": stated}).status == 400


def test_a_forms_faults_name_their_parts():
    body, content_type = encode_multipart_formdata([("months_count", "six"), ("as_off", "x"), *[("as_of", "x")] * 2])
    found = errors(post("/v1/savings/savings-rate", body, {"Content-Type": content_type}))
    assert set(found) == {"months_count", "as_off", "as_of"}


@pytest.mark.parametrize(
    ("accept", "kind"),
    [("text/csv", "text/csv"), ("*/*", "application/json"), ("application/json, text/csv;q=0.5", "application/json")],
)
def test_csv_is_given_only_when_preferred(accept, kind):
    assert post(BUDGET, EXAMPLE, {"Accept": accept}).headers["content-type"].startswith(kind)


@pytest.mark.parametrize(
    ("path", "told"),
    [
        ("/v1/budget/automation-budgt", "Did you mean 'automation-budget'?"),
        ("/v1/budget/asset-turnover", "/v1/efficiency/asset-turnover"),
        ("/v1/budget/a/b/c", "GET /v1"),
        ("/v2", "GET /v1"),
    ],
)
def test_an_unknown_path_is_a_404_that_points_the_way(path, told):
    answer = post(path, EXAMPLE)
    assert (answer.status, answer.headers["content-type"]) == (404, "application/problem+json")
    assert told in answer.json["detail"]


def test_a_named_stage_is_not_part_of_the_route():
    event = gateway_event("POST", f"/prod{BUDGET}", EXAMPLE.encode())
    event["requestContext"]["stage"] = "prod"
    assert invoke("BudgetFunction", event)["statusCode"] == 200


def test_a_wrong_method_is_a_405_and_a_preflight_succeeds():
    answer = call("DELETE", BUDGET)
    assert (answer.status, answer.headers["allow"]) == (405, "GET, HEAD, POST, OPTIONS")
    assert call("OPTIONS", BUDGET).status == 204


@pytest.mark.parametrize("event", [json.loads(EXAMPLE), None, [], "x", {"httpMethod": "POST", "requestContext": {}}])
def test_another_kind_of_event_is_told_what_was_expected(event):
    reply = invoke("BudgetFunction", event)
    assert (reply["statusCode"], json.loads(reply["body"])["code"]) == (400, "not_a_gateway_event")


def test_faults_far_apart_in_a_long_ledger_keep_their_true_places():
    ledger = [{"date": "2026-01-01", "account": "Cash", "amount": 1}] * 3000
    ledger[7] = ledger[2950] = ledger[0] | {"amount": "1"}
    errors = post("/v1/savings/savings-rate", {"transactions": ledger}).json["errors"]
    assert [error["field"] for error in errors] == ["transactions.7.amount", "transactions.2950.amount"]


def test_a_long_ledger_loses_no_line_to_validation_in_slices():
    ledger = [{"date": "2026-01-01", "account": "Cash", "amount": -1}] * 1001
    assert post("/v1/savings/savings-rate", {"transactions": ledger, "as_of": "2026-02-01"}).json["spending"] == -1001


def test_an_object_with_thousands_of_unknown_keys_is_too_large():
    answer = post("/v1/budget/automation-budget", dict.fromkeys(map(str, range(10_001)), 1))
    assert (answer.status, answer.json["detail"]) == (413, "The input has more than 10,000 faults.")


def test_csv_gives_the_reason_for_a_blank_figure():
    inputs = dict.fromkeys(("setup", "rollout", "software", "support", "review", "rate", "hours"), 1)
    assert "No figure for Payback" in post("/v1/budget/automation-budget", inputs, {"Accept": "text/csv"}).text


def test_text_in_the_wrong_form_is_told_the_form_and_not_a_pattern():
    (error,) = post("/v1/savings/savings-rate", {"transactions": [], "explain": "feb"}).json["errors"]
    assert error["message"].startswith("Is not in the right form. YYYY-MM.")
