"""These are the file options of any calculator that reads a table of rows."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from workings.core import limits
from workings.core.fields import about


def _heading_or_number(given: object) -> object:
    if (type(given) is str and 0 < len(given) <= limits.NAME_CHARACTERS) or (type(given) is int and given > 0):
        return given
    raise ValueError("Must be a heading, or a column's number from 1.")


ColumnPlace = Annotated[str | int, BeforeValidator(_heading_or_number)]
SkipRows = Annotated[list[int] | None, Field(max_length=limits.SKIPPED_ROWS), about("Skip rows")]
