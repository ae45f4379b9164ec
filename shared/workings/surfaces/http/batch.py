"""Answers `POST /v1/{family}/{name}/batch`."""

import io
from time import monotonic
from typing import Any

from workings.batch.output import csv_pieces, json_pieces, within_limits
from workings.batch.rows import Batch, Rows, check_takes_rows, listed_rows
from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput, MalformedRequest, TooLarge
from workings.core.validation import validated
from workings.surfaces.http.reply import Reply, csv_reply
from workings.surfaces.http.request import Request

_FORM = "multipart/form-data"
_TABLE_TYPES = (_FORM, "text/csv", "text/tab-separated-values", "application/csv", "application/octet-stream")
_ADVICE = "Send fewer at a time, or use `workings batch`, which takes any number."


def answer_batch(calculator: Calculator, request: Request) -> Reply:
    deadline = monotonic() + limits.BATCH_SECONDS
    check_takes_rows(calculator)
    rows = _rows(calculator, request)
    if rows.size > limits.BATCH_ROWS:
        raise TooLarge(f"There are {rows.size:,} rows; the limit is {limits.BATCH_ROWS:,}. {_ADVICE}")
    batch = Batch(calculator, rows)
    pieces = (csv_pieces if request.wants_csv else json_pieces)(batch)
    text = b"".join(within_limits(pieces, batch, limits.PAYLOAD_BYTES, deadline, _ADVICE)).decode()
    return csv_reply(text, calculator.name) if request.wants_csv else Reply(text, "application/json")


def _rows(calculator: Calculator, request: Request) -> Rows:
    if request.media_type not in _TABLE_TYPES:
        try:
            return listed_rows(request.json())
        except MalformedRequest as error:
            advice = " For a table, send 'Content-Type: text/csv'." if error.code == "invalid_json" else ""
            raise MalformedRequest(error.detail + advice, code=error.code) from None

    from workings.batch.source import BatchOptions, Bounds, open_rows

    options: dict[str, Any] = {name: text for name, text in request.query.items() if name in BatchOptions.model_fields}
    if request.media_type == _FORM:
        name, content, form = _form(calculator, request)
        if form.keys() - BatchOptions.model_fields.keys():
            raise InvalidInput.at(
                "file", "A batch's inputs go in its columns. Its options are decimal_mark and encoding."
            )
        options |= form
    elif "\N{REPLACEMENT CHARACTER}" in (request.event.get("body") or ""):  # the gateway decodes text/* as UTF-8
        reason = "The body is not UTF-8, and its accents were lost on the way. Send it as a form: curl -F file=@FILE."
        raise InvalidInput.at("", reason, code="unreadable_file")
    else:
        name, content = "The body", request.body()
    return open_rows(calculator, name, io.BytesIO(content), options, Bounds(limits.BODY_BYTES, limits.ROWS))


def _form(calculator: Calculator, request: Request) -> tuple[str, bytes, dict[str, object]]:
    """Return the file's name and content, and the form's other parts."""
    from workings.core.upload import Upload
    from workings.surfaces.http.multipart import read_form

    form = read_form(calculator, request.headers["content-type"], request.body())
    files = form.pop("files", None)
    if not isinstance(files, list) or len(files) != 1:
        raise InvalidInput.at("file", "A batch's form has one part named file.")
    upload = validated(Upload, files[0])
    return upload.name, upload.content("file"), form
