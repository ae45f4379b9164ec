import io
import json
import subprocess

from tests.support.mcp import MODERN, assert_fits_the_schema, message
from tests.support.server import WORKINGS
from workings.core import limits
from workings.surfaces.mcp import stdio

PING = json.dumps(message("ping", None)).encode()


def test_the_command_writes_only_replies_one_a_line_and_ends_with_its_input():
    lines = [
        json.dumps(message("server/discover") | {"id": "two\nlines é"}).encode() + b"\r",
        b"",
        b'{"jsonrpc": "2.0", "method": "notifications/initialized"}',
        b"\xff not JSON",
        PING,
    ]
    done = subprocess.run([WORKINGS, "mcp"], input=b"\n".join(lines), capture_output=True, timeout=60)
    discovered, unreadable, ping = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr) == (0, b"")
    assert_fits_the_schema(discovered, MODERN, "server/discover")
    assert (discovered["id"], unreadable["error"]["code"], ping["result"]) == ("two\nlines é", -32700, {})


def test_a_line_over_the_limit_is_refused_once_and_the_next_is_answered(monkeypatch):
    monkeypatch.setattr(limits, "BODY_BYTES", 100)
    stdio.serve(io.BytesIO(b"x" * 3 * limits.MEGABYTE + b"\n" + PING), sink := io.BytesIO())
    refused, ping = map(json.loads, sink.getvalue().splitlines())
    assert (refused["error"]["code"], ping["result"]) == (-32600, {})
