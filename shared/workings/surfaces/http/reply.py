"""Makes replies, and puts them in the form that API Gateway takes."""

import json
from base64 import b64encode
from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic_core import to_json

from workings.core import problems

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
BYTES = "application/octet-stream"
_ALWAYS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class Reply(NamedTuple):
    body: str | bytes
    content_type: str | None
    status: int = 200
    headers: Mapping[str, str] = {}

    def for_gateway(self) -> dict[str, Any]:
        body = self.body
        content_type = {"Content-Type": self.content_type} if self.content_type else {}
        return {
            "statusCode": self.status,
            "headers": {**_ALWAYS, **content_type, **self.headers},
            "body": b64encode(body).decode() if isinstance(body, bytes) else body,
            "isBase64Encoded": isinstance(body, bytes),
        }


def json_reply(value: object, status: int = 200) -> Reply:
    return Reply(to_json(value).decode(), "application/json", status)


def attachment(body: str | bytes, content_type: str, file_name: str) -> Reply:
    return Reply(body, content_type, headers={"Content-Disposition": f'attachment; filename="{file_name}"'})


def csv_reply(text: str, name: str) -> Reply:
    return attachment(text, "text/csv; charset=utf-8", f"{name}.csv")


def problem_reply(error: Exception, headers: Mapping[str, str] = {}) -> Reply:
    document = problems.problem(error)
    return Reply(json.dumps(document), problems.CONTENT_TYPE, document["status"], headers)
