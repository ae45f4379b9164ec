"""Decodes a request from its API Gateway event."""

import binascii
from typing import Any

from workings.core import limits, strict_json
from workings.core.errors import MalformedRequest, TooLarge
from workings.surfaces.telemetry import Call

_GZIP_HEADERS = "'Content-Encoding: gzip' and 'Content-Type: application/octet-stream'"


class Request:
    def __init__(self, event: dict[str, Any], call: Call) -> None:
        self.event, self.call = event, call
        self.headers: dict[str, str] = {name.lower(): value for name, value in (event.get("headers") or {}).items()}

    @property
    def path(self) -> str:
        """Return the path without the stage, which API Gateway puts first unless it is the default one."""
        path: str = self.event["rawPath"]
        stage = f"/{self.event['requestContext']['stage']}"
        return path.removeprefix(stage) or "/" if f"{path}/".startswith(f"{stage}/") else path

    @property
    def query(self) -> dict[str, str]:
        if not (text := self.event.get("rawQueryString")):
            return {}
        from urllib.parse import parse_qsl

        return dict(parse_qsl(str(text)))

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()

    @property
    def takes_gzip(self) -> bool:
        return _quality(self.headers.get("accept-encoding", "").lower(), "gzip") > 0

    @property
    def wants_csv(self) -> bool:
        accept = self.headers.get("accept", "").lower()
        return "text/csv" in accept and _quality(accept, "text/csv") > _quality(accept, "application/json")

    def body(self) -> bytes:
        text: str = self.event.get("body") or ""
        try:
            data = binascii.a2b_base64(text) if self.event.get("isBase64Encoded") else text.encode()
        except ValueError:
            raise MalformedRequest("The event's body is not valid base64 or UTF-8 text.") from None
        if len(data) > limits.PAYLOAD_BYTES:
            raise payload_too_large()
        encoding = self.headers.get("content-encoding", "").strip().lower()
        if encoding in ("", "identity"):
            return data
        if encoding not in ("gzip", "x-gzip"):
            raise MalformedRequest("The only Content-Encoding accepted is gzip.", code="unsupported_encoding")
        return _gunzipped(data)

    def json(self) -> Any:
        return strict_json.loads(self.body())


def payload_too_large() -> TooLarge:
    return TooLarge(
        f"The request is over Lambda's {limits.PAYLOAD_BYTES // limits.MEGABYTE} MB, counting base64 and escaping. "
        f"Send files zipped or gzipped, or gzip the body and send it with {_GZIP_HEADERS}."
    )


def _gunzipped(data: bytes) -> bytes:
    from workings.files.archives import DAMAGE, gunzip

    try:
        return gunzip(data, limits.BODY_BYTES, "The body")
    except DAMAGE:
        raise MalformedRequest(
            f"The body is not whole gzip data. Send it with {_GZIP_HEADERS}: "
            "API Gateway damages one labelled as JSON or text.",
            code="invalid_gzip",
        ) from None


def _quality(accept: str, offer: str) -> float:
    for entry in accept.replace(" ", "").split(","):
        if entry.partition(";")[0] == offer:
            try:
                return float(entry.partition(";q=")[2] or 1)
            except ValueError:
                return 1
    return 0
