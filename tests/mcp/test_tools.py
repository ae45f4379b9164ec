import json
import re
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from tests.support.calls import post
from tests.support.mcp import LEGACY, MODERN, ask, call_tool, headers_for, message
from workings import catalog
from workings.core import limits
from workings.core.schema import request_schema

CALCULATORS = pytest.mark.parametrize("calculator", catalog.everything(), ids=lambda calculator: calculator.name)


@pytest.fixture(scope="module")
def tools():
    return {tool["name"]: tool for tool in ask("tools/list").json["result"]["tools"]}


def error_text(result):
    assert result["isError"] is True
    assert "structuredContent" not in result
    return result["content"][0]["text"]


def test_tools_have_their_published_names(tools):
    assert len(tools) == len(catalog.everything())
    assert {"calculate_asset_turnover", "decide_write_actions", "get_savings_rate", "get_spending_trends"} <= set(tools)


def test_every_tool_only_reads_and_only_those_that_reach_ynab_are_open_world(tools):
    for name, tool in tools.items():
        assert tool["annotations"] == {
            "readOnlyHint": True,
            "idempotentHint": True,
            "destructiveHint": False,
            "openWorldHint": name in ("get_savings_rate", "get_spending_trends"),
        }


@CALCULATORS
def test_a_description_gives_the_formula_and_names_a_sibling_as_a_tool(calculator, tools):
    description = tools[calculator.tool]["description"]
    words = set(re.findall(r"[\w-]+", description))
    assert calculator.formula.removesuffix(".") in description
    assert words & (set(tools) - {calculator.tool})
    assert not words & set(catalog.families_by_name())
    assert description.endswith("Relay its warnings and notes.")


def test_units_and_signs_are_in_the_text_that_a_model_sees(tools):
    budget = tools["calculate_automation_budget"]
    assert budget["inputSchema"]["properties"]["rate"]["description"].endswith("(money/hour)")
    assert "payback_months (months)" in budget["description"]
    assert "never negative" in budget["description"]
    assert "never negative" not in tools["calculate_working_capital_turnover"]["description"]


@CALCULATORS
def test_a_tools_schema_has_every_input_and_adds_no_rule(calculator, tools):
    def assert_within(short, whole):
        assert all(short.get(key) == whole.get(key) for key in ("type", "enum", "exclusiveMinimum"))
        assert set(short.get("required", ())) <= set(whole.get("required", ()))
        assert all(short[key] == whole[key] for key in short.keys() & {"minimum", "maximum", "maxItems", "default"})
        for name, part in short.get("properties", {}).items():
            assert_within(part, whole["properties"][name])
        if "items" in whole:
            assert_within(short["items"], whole["items"])

    listed, whole = tools[calculator.tool]["inputSchema"], request_schema(calculator)
    assert_within(listed, whole)
    assert list(listed["properties"]) == list(whole["properties"])
    for name, field in whole["properties"].items():
        keys = field.get("items", field).get("properties", ()) if name != "files" else ("name", "text", "base64")
        assert [key for key in keys if key not in json.dumps(listed["properties"][name])] == []


@CALCULATORS
@pytest.mark.parametrize("version", [MODERN, LEGACY[0]])
def test_a_tool_answers_as_the_api_does_and_fits_its_schemas(calculator, version, tools):
    result = call_tool(calculator.tool, calculator.example, version)
    brief = {"brief": True} if calculator.brief else {}
    assert result["structuredContent"] == post(calculator.path, {**calculator.example, **brief}).json
    assert json.loads(result["content"][0]["text"]) == result["structuredContent"]
    for schema, value in (("inputSchema", calculator.example), ("outputSchema", result["structuredContent"])):
        Draft202012Validator(tools[calculator.tool][schema]).validate(value)


def test_invalid_arguments_are_a_tool_error_that_lists_every_fault():
    text = error_text(call_tool("calculate_cash_conversion_cycle", {"dso": "45", "dio": -1, "dpos": 3}))
    assert text.splitlines()[1:5] == [
        "- dso: Must be a number, not text.",
        "- dio: Must be at least 0.",
        "- dpo: Is required.",
        "- dpos: Is not a known field. Did you mean 'dpo'?",
    ]
    assert "call again" in text


def test_absent_arguments_are_told_what_is_required():
    assert "- dso: Is required." in error_text(ask("tools/call", name="calculate_operating_cycle").json["result"])


def call_with_text(arguments):
    name = "calculate_operating_cycle"
    body = json.dumps(message("tools/call", name=name, arguments="HERE")).replace('"HERE"', arguments)
    return post("/mcp", body, headers_for("tools/call", name=name)).json["result"]


def test_numbers_stay_exact():
    # As a float this would be 0.05, and round up.
    assert call_with_text('{"dso": 0.04999999999999999999, "dio": 1}')["structuredContent"]["operating_cycle"] == 1


def test_a_repeated_argument_or_nan_is_refused():
    assert "dio: Must be a finite number." in error_text(call_with_text('{"dso": 1, "dio": NaN}'))
    repeated = '{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"arguments": {"dso": 1, "dso": 2}}}'
    assert "dso: Is given more than once" in post("/mcp", repeated).json["error"]["message"]


@pytest.mark.parametrize("name", ["calculate_savings_rate", "savings-rate", "get_savings-rate"])
def test_an_unknown_tool_is_a_protocol_error_that_suggests_the_nearest(name):
    error = ask("tools/call", name=name).json["error"]
    assert error["code"] == -32602
    assert "Did you mean 'get_savings_rate'?" in error["message"]


@pytest.mark.parametrize("params", [{}, {"name": "calculate_operating_cycle", "arguments": [1, 2]}])
def test_a_malformed_call_is_a_protocol_error(params):
    assert ask("tools/call", **params).json["error"]["code"] == -32602


def test_a_result_too_large_to_send_is_a_tool_error(monkeypatch):
    monkeypatch.setattr(limits, "MCP_RESULT_BYTES", 100)
    assert "Ask for less" in error_text(call_tool("calculate_operating_cycle", {"dso": 1, "dio": 2}))


@pytest.mark.parametrize("name", ["operating-cycle", "write-actions"])
def test_a_call_imports_only_its_own_calculator_and_no_sdk(name):
    calculator = catalog.find(name)
    body = message("tools/call", None, name=calculator.tool, arguments=calculator.example)
    script = f"""
import sys
from workings_functions.local.event import gateway_event
from workings_functions.mcp import handler
assert '"isError":false' in handler(gateway_event("POST", "/mcp", {json.dumps(body).encode()}), None)["body"]
print(*sys.modules, file=sys.stderr)
"""
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr.split()
    loaded = [module for module in modules if re.fullmatch(r"workings\.\w+\.calculators\.[a-z]\w+", module)]
    assert loaded == [f"workings.{calculator.family}.calculators.{name.replace('-', '_')}"]
    assert not {"mcp", "mcp_types", "boto3", "workings.surfaces.mcp.listing"} & set(modules)
