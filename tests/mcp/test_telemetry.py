"""A failure usually travels in a 200, and must still reach the log and the alarms, without the caller's text."""

import io
import json
import logging

import pytest

from tests.support.calls import post
from tests.support.mcp import LEGACY, MODERN, ask, message
from workings.core.calculator import Calculator
from workings.surfaces import telemetry
from workings.surfaces.mcp import stdio

SECRET = "private-8675309"
TOOL = "calculate_operating_cycle"


@pytest.fixture
def recorded(capsys):
    """Gives the log line and the names of the metrics, for the one call made."""
    log = io.StringIO()
    handler = logging.StreamHandler(log)
    handler.setFormatter(telemetry.logger.registered_formatter)
    telemetry.logger.addHandler(handler)

    def read():
        printed = log.getvalue() + capsys.readouterr().out
        assert SECRET not in printed
        line, metrics = (json.loads(line) for line in printed.splitlines() if line.startswith("{"))
        return line, {"Calls", "ClientErrors", "Errors"} & set(metrics)

    yield read
    telemetry.logger.removeHandler(handler)


@pytest.fixture
def broken(monkeypatch):
    def run(_self, _given):
        print("stray")
        raise KeyError(SECRET)

    monkeypatch.setattr(Calculator, "run", run)


def test_a_call_is_logged_with_its_method_and_calculator(recorded):
    ask("tools/call", name=TOOL, arguments={"dso": 1, "dio": 2})
    line, metrics = recorded()
    assert (line["route"], line["calculator"], metrics) == ("POST /mcp tools/call", "operating-cycle", {"Calls"})


def test_a_tool_error_counts_as_a_client_error(recorded):
    ask("tools/call", name=TOOL, arguments={SECRET: SECRET})
    line, metrics = recorded()
    assert (line["status"], line["inner_status"], line["code"]) == (200, 422, "invalid_input")
    assert metrics == {"Calls", "ClientErrors"}


@pytest.mark.parametrize(("method", "code"), [(SECRET, "method_not_found"), ("tools/call", "invalid_params")])
def test_an_unknown_method_or_tool_is_logged_without_its_name(method, code, recorded):
    ask(method, LEGACY[0], name=SECRET)
    line, metrics = recorded()
    assert (line["code"], line["calculator"], metrics) == (code, "none", {"Calls", "ClientErrors"})


@pytest.mark.parametrize(("version", "status"), [(MODERN, 500), (LEGACY[0], 200)])
def test_a_bug_is_an_internal_error_and_raises_the_alarm(version, status, broken, recorded):
    answer = ask("tools/call", version, name=TOOL)
    line, metrics = recorded()
    assert (answer.status, answer.json["error"]["code"]) == (status, -32603)
    assert SECRET not in answer.text
    assert (line["level"], line["error_type"], metrics) == ("ERROR", "KeyError", {"Calls", "Errors"})


def test_a_bug_is_not_hidden_by_the_rest_of_its_batch(broken, recorded):
    post("/mcp", [message("nothing", None), message("tools/call", None, name=TOOL), message("ping", None)])
    assert recorded()[1] == {"Calls", "Errors"}


def test_on_stdio_a_bug_and_stray_output_go_to_stderr_and_serving_goes_on(broken, capsys):
    lines = "\n".join(map(json.dumps, [message("tools/call", name=TOOL), message("ping", None)]))
    stdio.serve(io.BytesIO(lines.encode()), sink := io.BytesIO())
    failed, ping = map(json.loads, sink.getvalue().splitlines())
    out, err = capsys.readouterr()
    assert (failed["error"]["code"], ping["result"], out) == (-32603, {}, "")
    assert "stray" in err and "KeyError" in err and SECRET not in err
