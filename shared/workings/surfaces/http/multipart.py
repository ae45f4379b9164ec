"""Reads `multipart/form-data`: parts named `file` are files, and the other parts are options."""

import logging
from typing import Any

from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header

from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.errors import MalformedRequest, TooLarge
from workings.core.schema import input_schema
from workings.core.upload import as_upload
from workings.surfaces.options import from_text

logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # its warnings quote bytes of the body

_MOST_PARTS = 10 * limits.FILES


def read_form(calculator: Calculator[Any, Any], content_type: str, body: bytes) -> dict[str, object]:
    files: list[object] = []
    options: dict[str, list[str]] = {}
    for headers, content in _parts(content_type, body):
        name, filename = _names(headers)
        if name == "file" or (name == "files" and filename):
            files.append(as_upload(filename or f"file {len(files) + 1}", bytes(content)))
        else:
            options.setdefault(name, []).append(content.decode(errors="replace"))
    fields = input_schema(calculator)["properties"] if options else {}
    inputs = {name: from_text(name, fields.get(name, {}), texts) for name, texts in options.items()}
    if files:
        described = inputs.get("files")
        inputs["files"] = files + (described if isinstance(described, list) else [])
    return inputs


def _names(headers: bytearray) -> tuple[str, str]:
    for line in headers.splitlines():
        header, _, value = line.partition(b":")
        if header.lower() == b"content-disposition":
            parameters = parse_options_header(bytes(value))[1]
            name, filename = (parameters.get(key, b"").decode(errors="replace") for key in (b"name", b"filename"))
            return name, filename
    raise MalformedRequest("A part of the form has no Content-Disposition.", code="invalid_multipart")


def _parts(content_type: str, body: bytes) -> list[tuple[bytearray, bytearray]]:
    """Each part's header lines and content, kept in memory: the library's own form reader spills to disk."""
    parts: list[tuple[bytearray, bytearray]] = []
    header_name, header_value = bytearray(), bytearray()
    ended: list[bool] = []

    def begin_part() -> None:
        if len(parts) == _MOST_PARTS:
            raise TooLarge(f"The form has more than {_MOST_PARTS:,} parts.")
        parts.append((bytearray(), bytearray()))

    def end_header() -> None:
        parts[-1][0].extend(header_name + b":" + header_value + b"\n")
        header_name.clear()
        header_value.clear()

    try:
        boundary = parse_options_header(content_type)[1][b"boundary"]
        MultipartParser(
            boundary,
            {
                "on_part_begin": begin_part,
                "on_header_field": lambda data, start, end: header_name.extend(data[start:end]),
                "on_header_value": lambda data, start, end: header_value.extend(data[start:end]),
                "on_header_end": end_header,
                "on_part_data": lambda data, start, end: parts[-1][1].extend(data[start:end]),
                "on_end": lambda: ended.append(True),
            },
        ).write(body)
    except (FormParserError, KeyError, ValueError):
        ended.clear()
    if not ended:
        raise MalformedRequest(
            "The multipart body is cut short or does not fit its boundary.", code="invalid_multipart"
        )
    return parts
