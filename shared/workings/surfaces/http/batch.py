"""`POST /v1/{family}/{name}/batch`."""

import io
from time import monotonic
from typing import Any, NamedTuple

from workings.batch.output import csv_pieces, json_pieces
from workings.batch.rows import Batch, Rows, check_takes_rows, listed_rows
from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput, MalformedRequest, TooLarge
from workings.surfaces.http.reply import Reply, csv_reply
from workings.surfaces.http.request import Request

_FORM = "multipart/form-data"
_TABLE_TYPES = (_FORM, "text/csv", "text/tab-separated-values", "application/csv", "application/octet-stream")
_ADVICE = "Send fewer at a time, or use `workings batch`, which takes any number."


class _Table(NamedTuple):
    name: str
    content: bytes
    decimal_mark: object = None


def answer_batch(calculator: Calculator[Any, Any], request: Request) -> Reply:
    deadline = monotonic() + limits.BATCH_SECONDS
    check_takes_rows(calculator)
    rows = _rows(calculator, request)
    if rows.size > limits.BATCH_ROWS:
        raise TooLarge(f"There are {rows.size:,} rows; the limit is {limits.BATCH_ROWS:,}. {_ADVICE}")
    batch = Batch(calculator, rows)
    pieces, size = [], 0
    for piece in (csv_pieces if request.wants_csv else json_pieces)(batch):
        pieces.append(piece)
        size += len(piece)
        if size > limits.PAYLOAD_BYTES:
            reason = f"The answer passed Lambda's {limits.PAYLOAD_BYTES // limits.MEGABYTE} MB"
            raise TooLarge(f"{reason} by row {batch.answered:,}. {_ADVICE}", code="reply_too_large")
        if batch.answered < rows.size and monotonic() > deadline:
            reason = f"Only {batch.answered:,} rows could be answered in the gateway's time"
            raise TooLarge(f"{reason}. {_ADVICE}", code="too_slow")
    text = "".join(pieces)
    return csv_reply(text, calculator.name) if request.wants_csv else Reply(text, "application/json")


def _rows(calculator: Calculator[Any, Any], request: Request) -> Rows:
    if request.media_type not in _TABLE_TYPES:
        try:
            return listed_rows(request.json())
        except MalformedRequest as error:
            advice = " For a table, send 'Content-Type: text/csv'." if error.code == "invalid_json" else ""
            raise MalformedRequest(error.detail + advice, code=error.code) from None

    from workings.batch.source import Bounds, open_rows, stated_mark

    name, content, form_mark = _form(calculator, request) if request.media_type == _FORM else _bare_table(request)
    mark = stated_mark(form_mark or request.query.get("decimal_mark"))
    return open_rows(calculator, name, io.BytesIO(content), mark, Bounds(limits.BODY_BYTES, limits.ROWS))


def _bare_table(request: Request) -> _Table:
    if "\N{REPLACEMENT CHARACTER}" in (request.event.get("body") or ""):  # the gateway decodes text/* as UTF-8
        reason = "The body is not UTF-8, and its accents were lost on the way. Send it as a form: curl -F file=@FILE."
        raise InvalidInput.at("", reason, code="unreadable_file")
    return _Table("The body", request.body())


def _form(calculator: Calculator[Any, Any], request: Request) -> _Table:
    from workings.core.upload import Upload
    from workings.core.validation import validated
    from workings.surfaces.http.multipart import read_form

    form = read_form(calculator, request.headers["content-type"], request.body())
    files = form.pop("files", None)
    if not isinstance(files, list) or len(files) != 1 or form.keys() - {"decimal_mark"}:
        raise InvalidInput.at("file", "A batch's form has one part named file, and at most a decimal_mark beside it.")
    upload = validated(Upload, files[0])
    return _Table(upload.name, upload.content("file"), form.get("decimal_mark"))
