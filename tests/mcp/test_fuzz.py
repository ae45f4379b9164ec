"""Any message gets a reply that fits the protocol, and never an internal error. FUZZ_EXAMPLES runs it longer."""

import copy
import io
import json
import os

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.calls import post
from tests.support.mcp import LEGACY, MODERN, assert_fits_the_schema, headers_for, message
from workings import catalog
from workings.surfaces.mcp import stdio

EXAMPLES = settings(max_examples=int(os.getenv("FUZZ_EXAMPLES", "150")))
METHODS = ["server/discover", "initialize", "ping", "tools/list", "tools/call"]
TOOLS = [calculator.tool for calculator in catalog.everything()]

texts = st.text(max_size=12) | st.sampled_from([MODERN, *LEGACY, *METHODS, *TOOLS, "=?base64?é?=", "\ud800"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        if isinstance(key, str) or key < 3:  # the first few of a long list stand for the rest
            yield from places(node[key])


@st.composite
def damaged_requests(draw):
    """A valid request with its headers, and a few of their parts replaced or removed."""
    version, calculator = draw(st.sampled_from([MODERN, *LEGACY])), draw(st.sampled_from(catalog.everything()))
    method = draw(st.sampled_from([*METHODS, "tools/call", "tools/call"]))
    params = {"name": calculator.tool, "arguments": calculator.example} if method == "tools/call" else {}
    body = copy.deepcopy(message(method, version, protocolVersion=version, cursor=None, **params))
    for _ in range(draw(st.integers(0, 3))):
        parent, key = draw(st.sampled_from(list(places(body))))
        if draw(st.booleans()):
            parent[key] = draw(values)
        else:
            del parent[key]
    headers = headers_for(method, version, params.get("name"))
    if draw(st.integers(0, 5)) == 5:
        headers[draw(st.sampled_from(["MCP-Protocol-Version", "Mcp-Method", "Mcp-Name"]))] = draw(texts)
    return body, headers


def assert_well_answered(reply):
    for one in reply if isinstance(reply, list) else [reply]:
        assert_fits_the_schema(one, MODERN if "resultType" in one.get("result", {}) else LEGACY[0])
        assert one.get("error", {}).get("code") != -32603


@EXAMPLES
@given(damaged_requests())
def test_a_damaged_request_over_http_is_answered_in_the_protocol(sent):
    body, headers = sent
    answer = post("/mcp", body, headers)
    assert answer.status in (200, 202, 400, 404)
    if answer.status == 202:
        assert "id" not in body
    else:
        assert_well_answered(answer.json)
        assert answer.json.get("id", body.get("id")) == body.get("id")


bodies = damaged_requests().map(lambda sent: sent[0])
lines = (bodies | values | st.lists(bodies | values, max_size=3)).map(lambda value: json.dumps(value).encode())


@EXAMPLES
@given(lines | st.binary(max_size=30))
def test_no_line_stops_stdio_from_answering_the_next(line):
    stdio.serve(io.BytesIO(line + b'\n{"jsonrpc": "2.0", "id": "last", "method": "ping"}'), sink := io.BytesIO())
    *replies, last = map(json.loads, sink.getvalue().splitlines())
    assert last == {"jsonrpc": "2.0", "id": "last", "result": {}}
    for reply in replies:
        assert_well_answered(reply)
