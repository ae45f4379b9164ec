"""Reads `multipart/form-data`: parts named `file` are files, and the other parts are options."""

import logging
from contextlib import suppress
from io import BytesIO
from typing import cast

from python_multipart.exceptions import FormParserError
from python_multipart.multipart import FormParser, parse_options_header

from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.errors import MalformedRequest, keep_within
from workings.core.schema import request_schema
from workings.core.upload import as_upload
from workings.surfaces.options import from_text

logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # its warnings quote bytes of the body

_MOST_PARTS = 10 * limits.FILES


def read_form(calculator: Calculator, content_type: str, body: bytes) -> dict[str, object]:
    files: list[object] = []
    options: dict[str, list[str]] = {}
    for name, filename, content in _parts(content_type, body):
        if name == "file" or (name == "files" and filename):
            files.append(as_upload(filename or f"file {len(files) + 1}", content))
        else:
            options.setdefault(name, []).append(content.decode(errors="replace"))
    fields = request_schema(calculator)["properties"] if options else {}
    inputs = {name: from_text(name, fields.get(name, {}), texts) for name, texts in options.items()}
    if files:
        described = inputs.get("files")
        inputs["files"] = files + (described if isinstance(described, list) else [])
    return inputs


def _parts(content_type: str, body: bytes) -> list[tuple[str, str, bytes]]:
    """Return each part's name, file name and content."""
    parts: list[tuple[str, str, bytes]] = []

    def keep(name: bytes | None, file_name: bytes | None, content: bytes) -> None:
        keep_within(_MOST_PARTS, len(parts) + 1, "parts in the form", "")
        parts.append(((name or b"").decode(errors="replace"), (file_name or b"").decode(errors="replace"), content))

    ended: list[bool] = []  # the parser drops a last part that is cut short, and says nothing
    with suppress(FormParserError, ValueError):
        FormParser(
            "multipart/form-data",
            on_field=lambda field: keep(field.field_name, None, field.value or b""),
            on_file=lambda file: keep(file.field_name, file.file_name, cast(BytesIO, file.file_object).getvalue()),
            on_end=lambda: ended.append(True),
            boundary=parse_options_header(content_type)[1].get(b"boundary"),
            config=dict.fromkeys(("MAX_MEMORY_FILE_SIZE", "MAX_FIELD_SIZE", "MAX_FIELDS"), limits.BODY_BYTES),
        ).write(body)
    if not ended:
        raise MalformedRequest("The form is cut short or does not fit its boundary.", code="invalid_multipart")
    return parts
