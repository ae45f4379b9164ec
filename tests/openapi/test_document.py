import json

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator
from urllib3 import encode_multipart_formdata

from tests.support.calls import ROOT, call, post
from workings import __version__, catalog
from workings.core import limits, problems
from workings.surfaces.http.admission import digest

CALCULATORS = pytest.mark.parametrize("calculator", catalog.everything(), ids=lambda calculator: calculator.name)
CYCLE = "/v1/efficiency/operating-cycle"


@pytest.fixture(scope="module")
def document():
    return call("GET", "/openapi.json").json


def operations(document):
    return [(path, method, operation) for path, item in document["paths"].items() for method, operation in item.items()]


def validate(document, schema, value):
    Draft202012Validator(schema | {"components": document["components"]}).validate(value)


def assert_documented(document, path, method, answer):
    response = document["paths"][path][method]["responses"][str(answer.status)]
    if "$ref" in response:
        response = document["components"]["responses"][response["$ref"].rpartition("/")[2]]
    media_type = answer.headers["content-type"].partition(";")[0]
    validate(document, response["content"][media_type]["schema"], answer.json if "json" in media_type else answer.text)


def test_the_committed_document_is_the_one_served(document):
    is_current = json.loads((ROOT / "docs" / "openapi.json").read_bytes()) == document
    assert is_current, "Run: make docs"


def test_the_document_is_valid_openapi_3_1(document):
    OpenAPIV31SpecValidator(document).validate()


def test_the_catalog_and_health_say_what_is_here():
    assert call("GET", "/health").json == {"status": "ok", "version": __version__}
    entries = {entry["name"]: entry for entry in call("GET", "/v1").json["calculators"]}
    assert list(entries) == list(catalog.families_by_name())
    assert entries["savings-rate"]["path"] == "/v1/savings/savings-rate"
    assert (entries["savings-rate"]["family"], entries["savings-rate"]["tool"]) == ("savings", "get_savings_rate")


def test_the_fixed_schemas_name_every_field_of_the_catalog_and_of_a_description(document):
    schemas = document["components"]["schemas"]
    entry = call("GET", "/v1").json["calculators"][0]
    assert list(entry) == list(schemas["Catalog"]["properties"]["calculators"]["items"]["properties"])
    assert list(call("GET", entry["path"]).json) == list(schemas["Description"]["properties"])
    assert schemas["RowId"]["maxLength"] == limits.NAME_CHARACTERS


def test_every_get_is_open_and_answers_as_documented(document, monkeypatch):
    monkeypatch.setenv("WORKINGS_API_KEY_HASHES", digest("key"))
    for path, method, operation in operations(document):
        if method == "get":
            answer = call("GET", path)
            assert (path, answer.status, operation.get("security", document["security"])) == (path, 200, [])
            assert_documented(document, path, method, answer)


def test_every_post_takes_a_key_in_either_documented_way(document, monkeypatch):
    monkeypatch.setenv("WORKINGS_API_KEY_HASHES", digest("key"))
    header = document["components"]["securitySchemes"]["apiKey"]["name"]
    for path, method, operation in operations(document):
        if method == "post":
            assert operation["security"] == [{"bearer": []}, {"apiKey": []}, {}]
            refused = post(path, {})
            assert refused.status == 401
            assert_documented(document, path, method, refused)
            assert 401 not in (
                post(path, {}, {header: "key"}).status,
                post(path, {}, {"Authorization": "Bearer key"}).status,
            )


def test_every_request_example_fits_its_schema_and_is_answered_as_documented(document):
    for path, method, operation in operations(document):
        for media_type, body in operation.get("requestBody", {}).get("content", {}).items():
            validate(document, body["schema"], body["example"])
            answer = post(path, body["example"], {"Content-Type": media_type})
            assert answer.status == 200, (path, answer.text)
            assert_documented(document, path, method, answer)
            if path.endswith("/batch"):
                assert [(row["id"], "error" in row) for row in answer.json["results"]] == [("first", False)]


@CALCULATORS
def test_each_kind_of_refusal_is_documented(calculator, document):
    answers = [post(calculator.path, body) for body in ("{", "[" * 999, {"unknown": 1})]
    assert [answer.status for answer in answers] == [400, 413, 422]
    for answer in answers:
        assert_documented(document, calculator.path, "post", answer)


def test_a_batch_with_a_failed_row_is_documented(document):
    answer = post(f"{CYCLE}/batch", [{"id": 1, "dso": 1, "dio": 2}, {"id": "b", "dso": -1}, 3])
    assert ["error" in row for row in answer.json["results"]] == [False, True, True]
    assert_documented(document, f"{CYCLE}/batch", "post", answer)


def test_a_batch_uploaded_as_documented_is_read(document):
    parts = {"file": ("rows.csv", "dso;dio\n1,500;2\n"), "decimal_mark": ",", "encoding": "utf-8"}
    assert all(f"`{name}`" in document["paths"][f"{CYCLE}/batch"]["post"]["description"] for name in parts)
    body, content_type = encode_multipart_formdata(parts)
    assert post(f"{CYCLE}/batch", body, {"Content-Type": content_type}).json["results"][0]["operating_cycle"] == 3.5


@CALCULATORS
def test_a_batch_is_documented_exactly_where_one_is_served(calculator, document):
    path = f"{calculator.path}/batch"
    assert (path in document["paths"]) == (post(path, [dict(calculator.example)]).status == 200)


def test_an_upload_sent_as_documented_is_read(document):
    path = "/v1/savings/savings-rate"
    ledger = "Date,Account,Category,Amount\n2025-01-01,Main,Salary,1000\n2025-01-31,Main,Rent,-600\n"
    parts = {
        "file": ("bank.csv", ledger),
        "as_of": "2025-02-01",
        "brief": "true",
        "accounts": (None, '[{"name": "Main", "role": "budget"}]', "application/json"),
    }
    assert "parts named `file`" in document["paths"][path]["post"]["description"]
    body, content_type = encode_multipart_formdata(parts)
    result = post(path, body, {"Content-Type": content_type}).json
    assert (result["rate"], "workings" in result) == (40, False)


def test_every_status_that_an_operation_can_give_has_an_example(document):
    examples = [
        response["content"][problems.CONTENT_TYPE]["example"]
        for response in document["components"]["responses"].values()
    ]
    assert {example["status"] for example in examples} == set(problems.TITLES) - {405}
    for example in examples:
        validate(document, {"$ref": "#/components/schemas/Problem"}, example)
