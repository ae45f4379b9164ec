"""Writes one log line and one metrics record for each call. Neither holds anything that a caller sent."""

import sys
import traceback
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from logging import INFO
from time import perf_counter, time
from typing import Any

from aws_lambda_powertools import Logger
from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit
from aws_lambda_powertools.metrics.functions import is_metrics_disabled
from pydantic_core import to_json

# By default the logger tries each message as JSON, and its serializer is slower than Pydantic's.
logger = Logger(
    service="workings",
    location=None,
    json_deserializer=str,
    json_serializer=lambda record: to_json(record, fallback=str).decode(),
)


@dataclass
class Call:
    """This holds what is known of one call, and is filled in as the call proceeds."""

    request_id: str
    lambda_request_id: str
    route: str = "unknown"  # the pattern, never the caller's own path
    calculator: str = "none"
    status: int = 200
    inner_status: int | None = None  # of a failure that MCP reports inside its reply, which is often a 200
    code: str | None = None
    bug: BaseException | None = None
    started: float = field(default_factory=perf_counter)

    def record(self) -> None:
        facts = {
            "request_id": self.request_id,
            "function_request_id": self.lambda_request_id,
            "route": self.route,
            "calculator": self.calculator,
            "status": self.status,
            "code": self.code,
            "duration_ms": round((perf_counter() - self.started) * 1000, 2),
        }
        if self.inner_status:
            facts["inner_status"] = self.inner_status
        if self.bug is None:
            _log_answer(facts)
        else:
            logger.error("failed", extra=facts | _type_and_frames(self.bug))
        status = self.inner_status or self.status
        failure = "Errors" if status >= 500 else "ClientErrors" if status >= 400 else None
        if record := _metrics_record(self.calculator, failure):
            stamped = record | {"_aws": record["_aws"] | {"Timestamp": int(time() * 1000)}}
            sys.stdout.write(to_json(stamped).decode() + "\n")  # in one piece, since threads share stdout


def _log_answer(facts: dict[str, object]) -> None:
    """Write the line that `logger.info` would. Going through `logging` would be a quarter of a warm request."""
    if logger.log_level <= INFO:
        now = datetime.now(UTC).isoformat(" ", "milliseconds")
        line: dict[str, object] = {"level": "INFO", "message": "answered", "timestamp": now, "service": "workings"}
        line |= {name: fact for name, fact in facts.items() if fact is not None}
        sys.stdout.write(to_json(line).decode() + "\n")


@cache
def _metrics_record(calculator: str, failure: str | None) -> dict[str, Any] | None:
    """Return the metrics record without its time. Building it for each call would take an eighth of a request."""
    if is_metrics_disabled():
        return None
    metrics = EphemeralMetrics(namespace="Workings", service="workings")
    metrics.add_dimension("calculator", calculator)
    for name in filter(None, ("Calls", failure)):
        metrics.add_metric(name, MetricUnit.Count, 1)
    return dict(metrics.serialize_metric_set())


def _type_and_frames(error: BaseException) -> dict[str, object]:
    """Return an exception's type and frames. Its text is left out, since it may quote an amount or a token."""
    frames = traceback.walk_tb(error.__traceback__)
    return {
        "error_type": type(error).__name__,
        "frames": [f"{frame.f_code.co_filename}:{line} {frame.f_code.co_name}" for frame, line in frames],
    }
