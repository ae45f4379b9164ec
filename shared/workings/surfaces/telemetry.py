"""Writes one log line and one metrics record for each call. Neither holds anything that a caller sent."""

import sys
import traceback
from datetime import UTC, datetime
from functools import cache
from logging import INFO
from time import perf_counter, time
from typing import Any

from aws_lambda_powertools import Logger
from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit
from aws_lambda_powertools.metrics.functions import is_metrics_disabled
from pydantic_core import to_json

_NOW = '"now"'

# By default the logger tries each message as JSON, and its serializer is slower than Pydantic's.
logger = Logger(
    service="workings",
    location=None,
    json_deserializer=str,
    json_serializer=lambda record: to_json(record, fallback=str).decode(),
)


class Call:
    """This holds what is known of one call, and is filled in as the call proceeds."""

    calculator: str = "none"
    status: int = 200
    inner_status: int | None = None  # of a failure that MCP reports inside its reply, which is often a 200
    code: str | None = None
    bug: BaseException | None = None

    def __init__(self, request_id: str, lambda_request_id: str, route: str = "unknown") -> None:
        self.route = route  # the pattern, never the caller's own path
        self.request_id, self.lambda_request_id, self.started = request_id, lambda_request_id, perf_counter()

    def record(self) -> None:
        facts: dict[str, object] = {
            "request_id": self.request_id,
            "function_request_id": self.lambda_request_id,
            "route": self.route,
            "calculator": self.calculator,
            "status": self.status,
            "duration_ms": round((perf_counter() - self.started) * 1000, 2),
        }
        if self.code:
            facts["code"] = self.code
        if self.inner_status:
            facts["inner_status"] = self.inner_status
        if self.bug is None:
            _log_answer(facts)
        else:
            logger.error("failed", extra=facts | _type_and_frames(self.bug))
        status = self.inner_status or self.status
        failure = "Errors" if status >= 500 else "ClientErrors" if status >= 400 else None
        record = _metrics_record(self.calculator, failure).replace(_NOW, str(int(time() * 1000)))
        sys.stdout.write(record)  # in one piece, since threads share stdout


def _log_answer(facts: dict[str, object]) -> None:
    """Write the line that `logger.info` would. Going through `logging` would be a quarter of a warm request."""
    if logger.log_level <= INFO:
        now = datetime.now(UTC).isoformat(" ", "milliseconds")
        line = {"level": "INFO", "message": "answered", "timestamp": now, "service": "workings", **facts}
        sys.stdout.write(to_json(line).decode() + "\n")


@cache
def _metrics_record(calculator: str, failure: str | None) -> str:
    """Return the metrics line with a placeholder for its time. Building it would take an eighth of each request."""
    if is_metrics_disabled():
        return ""
    metrics = EphemeralMetrics(namespace="Workings", service="workings")
    metrics.add_dimension("calculator", calculator)
    for name in filter(None, ("Calls", failure)):
        metrics.add_metric(name, MetricUnit.Count, 1)
    record: Any = metrics.serialize_metric_set()
    record["_aws"]["Timestamp"] = "now"
    return to_json(record).decode() + "\n"


def _type_and_frames(error: BaseException) -> dict[str, object]:
    """Return an exception's type and frames. Its text is left out, since it may quote an amount or a token."""
    frames = traceback.walk_tb(error.__traceback__)
    return {
        "error_type": type(error).__name__,
        "frames": [f"{frame.f_code.co_filename}:{line} {frame.f_code.co_name}" for frame, line in frames],
    }
