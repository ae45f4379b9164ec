"""Reads JSON with decimals kept exact and a repeated key refused."""

import codecs
import re
from typing import Any

import jiter

from workings.core import limits
from workings.core.errors import InvalidInput, MalformedRequest, TooLarge
from workings.core.wording import number

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[{,'))


def loads(data: bytes, what: str = "The body") -> Any:
    if len(data) > limits.JSON_VALUES and _count_values(data) > limits.JSON_VALUES:
        raise TooLarge(f"{what} has more than {number(limits.JSON_VALUES)} JSON values.")
    try:
        return jiter.from_json(data.removeprefix(codecs.BOM_UTF8), float_mode="decimal", catch_duplicate_keys=True)
    except ValueError as error:
        reason = str(error)
    if repeated := re.fullmatch(r'Detected duplicate key "(.*)" (at line .*)', reason):
        raise InvalidInput.at(repeated[1][:80], f"Is given more than once, {repeated[2]}.")
    if reason.startswith("recursion limit"):
        raise TooLarge(f"{what} is nested more than {limits.JSON_NESTING} levels deep.")
    raise MalformedRequest(f"{what} is not JSON: {reason}.", code="invalid_json")


def _count_values(data: bytes) -> int:
    """Count the values by the punctuation outside strings, so that too many are refused before any is built."""
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    return sum(map(len, marks.split(b'"', 2 * limits.JSON_VALUES)[::2]))
