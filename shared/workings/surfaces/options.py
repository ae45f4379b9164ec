"""Reads inputs that arrive as text, from a form's parts or the command line's flags, as their schema says."""

from collections.abc import Sequence

from workings.core import strict_json
from workings.core.errors import InvalidInput, MalformedRequest
from workings.core.schema import Schema
from workings.core.validation import REPEATED


def from_text(name: str, field: Schema, texts: Sequence[str]) -> object:
    """Return an input's value. A list is given as JSON, or by repeating the option for each item."""
    if list(texts) == ["null"] and ("format" in field or "enum" in field):  # as a fix that removes the input is printed
        return None
    if field.get("type") != "array":
        return _value(name, field, texts[0]) if len(texts) == 1 else REPEATED
    items: list[object] = []
    for text in texts:
        value = _value(name, field["items"], text)
        if isinstance(value, str) and value.lstrip().startswith(('["', "[]")):
            value = _value(name, field, text)
        items += value if isinstance(value, list) else [value]
    return items


def _value(name: str, field: Schema, text: str) -> object:
    kind = field.get("type", "string")
    if kind == "string":
        return text
    try:
        return strict_json.loads(text.encode(errors="replace"), "The value")
    except MalformedRequest as error:
        if kind in ("object", "array"):
            raise InvalidInput.at(name, error.detail) from None
        return text  # validation refuses it, along with any other faults
