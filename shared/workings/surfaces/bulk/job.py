"""Works out one input's answer, from a file to a file. It knows nothing of S3."""

import json
from collections.abc import Mapping
from time import monotonic
from typing import IO, NamedTuple

from pydantic_core import to_json

from workings.batch.output import csv_pieces, within_limits
from workings.batch.rows import Batch
from workings.batch.source import Bounds, open_rows
from workings.core import limits, problems, schema, strict_json
from workings.core.calculator import Calculator
from workings.core.errors import Forbidden, InvalidInput, WorkingsError
from workings.core.upload import as_upload
from workings.files.grids import File
from workings.surfaces.options import from_text


class AnswerKind(NamedTuple):
    suffix: str
    content_type: str


TABLE = AnswerKind(".result.csv", "text/csv; charset=utf-8")
RESULT = AnswerKind(".result.json", "application/json")
PROBLEM = AnswerKind(".problem.json", problems.CONTENT_TYPE)
KINDS = (TABLE, RESULT, PROBLEM)


class Answer(NamedTuple):
    kind: AnswerKind
    tally: Mapping[str, int] = {}  # of a table's rows


def most_bytes(calculator: Calculator) -> int:
    return limits.BULK_BYTES if schema.has_batch(calculator) else limits.UNPACKED_BYTES


def write_result(
    calculator: Calculator, name: str, source: IO[bytes], options: Mapping[str, str], out: IO[bytes]
) -> Answer:
    if schema.has_batch(calculator):
        return _write_table(calculator, name, source, options, out)
    fields = schema.input_schema(calculator)["properties"]
    inputs = _inputs(calculator, name, source.read())
    inputs |= {option: from_text(option, fields.get(option, {}), [text]) for option, text in options.items()}
    if "plan_id" in inputs:
        raise Forbidden.at("plan_id", "Bulk never reads from YNAB. Put the plan's export in the bucket instead.")
    out.write(to_json(calculator.run(inputs)))
    return Answer(RESULT)


def write_problem(error: WorkingsError, out: IO[bytes]) -> Answer:
    out.seek(0)
    out.truncate()  # of whatever rows came before it
    out.write(json.dumps(problems.problem(error)).encode())
    return Answer(PROBLEM)


def _write_table(
    calculator: Calculator, name: str, source: IO[bytes], options: Mapping[str, str], out: IO[bytes]
) -> Answer:
    deadline = monotonic() + limits.BULK_SECONDS
    rows = open_rows(calculator, name, source, options, Bounds(limits.BULK_BYTES, limits.BULK_LINES))
    batch = Batch(calculator, rows)
    most, advice = limits.BULK_ANSWER_BYTES, f"Split {name}."
    out.writelines(within_limits(csv_pieces(batch), batch, most, deadline, advice, "too_large"))
    return Answer(TABLE, {"rows": batch.answered, "rows-failed": batch.failed, "rows-warned": batch.warned})


def _inputs(calculator: Calculator, name: str, content: bytes) -> dict[str, object]:
    """Return the request if the file is a JSON object of inputs. Any other file becomes the request's one file."""
    if not calculator.reads_files:
        request = strict_json.loads(content, name)
        if not isinstance(request, dict):
            raise InvalidInput.at("", f"{name} must hold one JSON object.")
        return request
    if File(name, content, "").head.startswith(b"{"):
        request = strict_json.loads(content, name)
        if not request.keys().isdisjoint(calculator.inputs.model_fields):
            return dict(request)
    return {"files": [as_upload(name[-limits.NAME_CHARACTERS :], content)]}
