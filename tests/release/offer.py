"""Lists what this checkout's manual promises to programs, one fact a line.

To pin what a release adds: `python -m tests.release.offer > tests/release/COMMIT.txt`.
"""

import csv
import io
import re
from contextlib import redirect_stdout
from pathlib import Path

import click
from urllib3 import encode_multipart_formdata

import workings
from tests.support.calls import ROOT, call, post, send
from tests.support.codes import codes_in_source, texts_in_source
from tests.support.template import TEMPLATE
from workings_functions.local.cli import main
from workings_functions.local.event import gateway_event

PINS = sorted(Path(__file__).parent.glob("*.txt"))
CSV = {"Accept": "text/csv"}
SAMPLES = {
    "efficiency-report": "peers.csv",
    "efficiency-comparison": "peers.csv",
    "savings-rate": "register.csv",
    "spending-trends": "register.csv",
    "financial-independence": "register.csv",
}


def offer():
    calculators = [call("GET", entry["path"]).json for entry in call("GET", "/v1").json["calculators"]]
    return {
        *_routes(),
        *(fact for calculator in calculators for fact in _calculator(calculator)),
        *(fact for calculator in calculators for fact in _other_content_types(calculator)),
        *_tools(),
        *_flags(main, "workings"),
        *_template(),
        *(f"code {code}" for code in codes_in_source() | (texts_in_source() & _names_in_manual())),
        *(f"python workings.{name}" for name in workings.__all__),
        *(f"setting {name}" for name in _settings()),
    }


def _names_in_manual():
    """Return the names in the first column of the manual's tables of codes, and the codes that a release had."""
    pages = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    tables = re.findall(r"^\| `?(?:Warning|[Cc]ode)`? \|.*?\n\n", pages + "\n\n", re.MULTILINE | re.DOTALL)
    cells = re.findall(r"^\|([^|]*)", "".join(tables), re.MULTILINE)
    return {*re.findall(r"`(\w+)`", "".join(cells)), *(fact.removeprefix("code ") for fact in pinned())}


def _routes():
    document = call("GET", "/openapi.json").json
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"route {method.upper()} {path}"
            yield f"{route} is {operation['operationId']}"
            yield from (f"{route} takes {kind}" for kind in operation.get("requestBody", {}).get("content", ()))
            yield from (f"{route} takes ?{parameter['name']}" for parameter in operation.get("parameters", ()))
            yield from (f"{route} gives {kind}" for kind in operation["responses"]["200"]["content"])
    for name in ("Problem", "Catalog", "Description", "Health"):
        yield from (f"document {name} {field}" for field in _fields(document["components"]["schemas"][name]))


def _calculator(described):
    name, example = described["name"], described["example"]["inputs"]
    yield from (f"input {name} {field}" for field in _fields(described["input_schema"], are_inputs=True))
    yield from (f"result {name} {field}" for field in _fields(described["output_schema"]))
    yield from (f"csv {name} has {heading}" for heading in _headings(post(described["path"], example, CSV)))
    if described["batch_path"]:
        yield from (f"csv {name} batch has {each}" for each in _headings(post(described["batch_path"], [example], CSV)))


def _other_content_types(described):
    """OpenAPI has these only in words, so each is found by a request."""
    path, batch, example = described["path"], described["batch_path"], described["example"]["inputs"]
    if post(path, example, CSV).headers["content-type"].startswith("text/csv"):
        yield f"route POST {path} gives text/csv"
    if described["name"] in SAMPLES:
        sample = ROOT / "docs/samples" / SAMPLES[described["name"]]
        answer = _post_form(path, sample.read_bytes()).json
        if "inputs" in answer or any("fixes" in fault for fault in answer["errors"]):  # either way it was read
            yield f"route POST {path} takes multipart/form-data"
    if not batch:
        return
    numbers = {name: value for name, value in example.items() if isinstance(value, int | float)}
    table = f"{','.join(numbers)}\n{','.join(map(str, numbers.values()))}\n".encode()
    if post(batch, [example], CSV).headers["content-type"].startswith("text/csv"):
        yield f"route POST {batch} gives text/csv"
    as_csv = {"Content-Type": "text/csv"}
    for kind, answer in (("text/csv", post(batch, table, as_csv)), ("multipart/form-data", _post_form(batch, table))):
        if answer.status == 200 and "error" not in answer.json["results"][0]:
            yield f"route POST {batch} takes {kind}"
    for option in ("decimal_mark", "encoding"):
        refusal = send(gateway_event("POST", batch, table, as_csv, query=f"{option}=wrong")).json
        if [fault["field"] for fault in refusal.get("errors", ())] == [option]:
            yield f"route POST {batch} takes ?{option}"


def _post_form(path, content):
    body, content_type = encode_multipart_formdata({"file": ("file.csv", content)})
    return post(path, body, {"Content-Type": content_type})


def _headings(answer):
    return next(csv.reader(io.StringIO(answer.text)))


def _fields(schema, path="", are_inputs=False):
    """Each field's path and choices. An input also has its default, and says whether it may be left out."""
    yield from (f"{path} may be {choice}" for choice in schema.get("enum", ()))
    for name, field in schema.get("properties", {}).items():
        inner = f"{path}.{name}".lstrip(".")
        yield inner
        if are_inputs and name not in schema.get("required", ()):
            yield f"{inner} is optional" + (f", and {field['default']}" if field.get("default") else "")
        yield from _fields(field, inner, are_inputs)
    for key, mark in (("items", "[]"), ("additionalProperties", ".*")):
        if isinstance(schema.get(key), dict):
            yield from _fields(schema[key], path + mark, are_inputs)
    for choice in schema.get("anyOf", ()):
        yield from _fields(choice, path, are_inputs)


def _tools():
    listed = post("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}).json["result"]["tools"]
    return [f"tool {tool['name']} takes {name}" for tool in listed for name in tool["inputSchema"]["properties"]]


def _flags(command, path):
    yield f"command {path}"
    yield from (f"command {path} {flag}" for parameter in command.params for flag in parameter.opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _flags(command.get_command(context, name), f"{path} {name}")


def _template():
    yield from (f"parameter {name} is {each['Default']!r} by default" for name, each in TEMPLATE["Parameters"].items())
    yield from (f"output {name}" for name in TEMPLATE["Outputs"])
    for name, resource in TEMPLATE["Resources"].items():
        if resource["Type"] == "AWS::Serverless::Function":
            yield f"function {name} is {resource['Properties']['Handler']}"


def _settings():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "shared").glob("workings/**/*.py"))
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    return [name for name in re.findall(r"""["']((?:WORKINGS|YNAB)_[A-Z_]+)["']""", source) if name in manual]


def pinned():
    return {fact for pin in PINS for fact in pin.read_text(encoding="utf-8").splitlines()}


if __name__ == "__main__":
    with redirect_stdout(io.StringIO()):  # the handlers' logs
        facts = sorted(offer() - pinned())
    print(*facts, sep="\n")
