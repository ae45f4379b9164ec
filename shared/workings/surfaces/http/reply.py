"""Replies, in the resolver's own type."""

from collections.abc import Mapping

from aws_lambda_powertools.event_handler import Response
from pydantic_core import to_json

Reply = Response[str | bytes]

_ALWAYS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def reply(
    body: str | bytes, content_type: str | None, status: int = 200, headers: Mapping[str, str] | None = None
) -> Reply:
    return Response(status, content_type, body, {**_ALWAYS, **(headers or {})})


def json_reply(value: object, status: int = 200) -> Reply:
    return reply(to_json(value).decode(), "application/json", status)


def csv_reply(text: str, name: str) -> Reply:
    return reply(text, "text/csv; charset=utf-8", headers={"Content-Disposition": f'attachment; filename="{name}.csv"'})
