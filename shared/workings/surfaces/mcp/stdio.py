"""Serves MCP on standard input and output. Each line is one JSON message, and they are answered in order."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import BinaryIO

from pydantic_core import to_json

from workings.core import limits, strict_json
from workings.core.errors import TooLarge, WorkingsError
from workings.surfaces.mcp import server
from workings.surfaces.mcp.folders import Folders
from workings.surfaces.mcp.messages import Outcome, unreadable


def serve(source: BinaryIO, sink: BinaryIO, folders: Folders | None = None) -> None:
    """Answer until `source` ends. A stray print would corrupt the protocol, so any goes to stderr."""
    with redirect_stdout(sys.stderr):
        for line in _lines(source):
            outcome = _answer(line, folders)
            if outcome.error and outcome.is_bug:  # without its text, which may quote an amount or a token
                traceback.print_tb(outcome.error.__traceback__)
                print(type(outcome.error).__name__)
            if outcome.reply:
                sink.write(to_json(outcome.reply) + b"\n")
                sink.flush()


def _lines(source: BinaryIO) -> Iterator[bytes]:
    """Yield each line. One that is over the limit is cut just past it, so that it is still refused."""
    while line := source.readline(limits.BODY_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = source.readline(limits.MEGABYTE)
        if not line.isspace():
            yield line


def _answer(line: bytes, folders: Folders | None) -> Outcome:
    try:
        if len(line) > limits.BODY_BYTES:
            raise TooLarge(f"The message is over {limits.BODY_BYTES // limits.MEGABYTE} MB.")
        return server.answer(strict_json.loads(line, "The message"), folders=folders)
    except WorkingsError as error:
        return server.refuse(unreadable(error))
