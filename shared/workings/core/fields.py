"""These are the types from which input models are made. Their bounds show in the JSON Schema."""

import re
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints
from pydantic_core import CoreSchema, core_schema

from workings.core import limits
from workings.core.errors import keep_within
from workings.core.exact import as_json, whole
from workings.core.wording import number

Unit = Literal["money", "money/month", "money/day", "money/hour", "hours", "hours/month", "hours/day", "seconds",
               "days", "months", "percent", "times", "fraction", "count"]  # fmt: skip


_is_ordinary = re.compile(r"-?[0-9]{1,20}\.[0-9]{1,18}").fullmatch
_KINDS = {bool: "true or false", str: "text", type(None): "null", list: "a list", dict: "an object"}
_LARGEST = 10**limits.NUMBER_EXPONENT
_OUT_OF_RANGE = f"Must be 0, or between 1e-{limits.NUMBER_EXPONENT} and 1e{limits.NUMBER_EXPONENT} in size."


class Model(BaseModel):
    """This is the base of every input model. Its validator is built on first use, not on import."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)
    summarised: ClassVar[tuple[str, ...]] = ()  # inputs too long to echo, which the calculator describes instead

    def echo(self) -> dict[str, Any]:
        """Return what the result shows as `inputs`."""
        return self.model_dump(mode="json", exclude_none=True, exclude={*self.summarised} if self.summarised else None)


def about(title: str, description: str | None = None, unit: Unit | None = None) -> Any:
    """Return a field's label, help and unit, for forms, flags and schemas."""
    return Field(title=title, description=description, json_schema_extra={"x-unit": unit} if unit else None)


class Number:
    """Marks a field that takes a finite JSON number and holds it as an exact Fraction."""

    json_type = "number"

    def __init__(self, *, ge: int | None = None, gt: int | None = None, le: int | None = None, lt: int | None = None):
        self.ge, self.gt, self.le, self.lt = ge, gt, le, lt
        self._inside = (  # a number strictly between these is valid, and needs none of the slower checks
            max(bound for bound in (-_LARGEST, ge, gt) if bound is not None),
            min(bound for bound in (_LARGEST, le, lt) if bound is not None),
        )

    def __get_pydantic_core_schema__(self, _source: object, _handler: object) -> CoreSchema:
        serializer = core_schema.plain_serializer_function_ser_schema(as_json, when_used="unless-none")
        return core_schema.no_info_plain_validator_function(self.read, serialization=serializer)

    def __get_pydantic_json_schema__(self, _schema: object, _handler: object) -> dict[str, Any]:
        bounds = {"minimum": self.ge, "exclusiveMinimum": self.gt, "maximum": self.le, "exclusiveMaximum": self.lt}
        return {"type": self.json_type} | {key: bound for key, bound in bounds.items() if bound is not None}

    def read(self, given: object) -> Fraction | int:
        low, high = self._inside
        if type(given) is int and low < given < high:
            return whole(given)
        if type(given) is Decimal and _is_ordinary(str(given)) and low < given < high:
            return Fraction(*given.as_integer_ratio())
        value = given if type(given) is int and -_LARGEST <= given <= _LARGEST else _finite(given)
        if self.ge is not None and value < self.ge:
            raise ValueError(f"Must be at least {number(self.ge)}.")
        if self.gt is not None and value <= self.gt:
            raise ValueError(f"Must be above {number(self.gt)}.")
        if self.le is not None and value > self.le:
            raise ValueError(f"Must be at most {number(self.le)}.")
        if self.lt is not None and value >= self.lt:
            raise ValueError(f"Must be below {number(self.lt)}.")
        return whole(value) if type(value) is int else Fraction(*value.as_integer_ratio())


class Whole(Number):
    """Marks a field that takes a whole JSON number, `6` or `6.0`, and holds it as an int."""

    json_type = "integer"

    def read(self, given: object) -> int:
        value = super().read(given)
        if value.denominator != 1:
            raise ValueError("Must be a whole number.")
        return value.numerator


class Limited(NamedTuple):
    """Marks a list whose length is a stated limit, so that passing it is a 413."""

    most: int
    field: str
    least: int = 1

    def __get_pydantic_core_schema__(self, source: object, handler: Any) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self._check, handler(source))

    def __get_pydantic_json_schema__(self, schema: object, handler: Any) -> Any:
        return handler(schema) | {"minItems": self.least, "maxItems": self.most}

    def _check(self, given: object) -> object:
        keep_within(self.most, len(given) if isinstance(given, list) else 0, "entries", self.field)
        if given == [] and self.least:
            raise ValueError("Must not be empty.")
        return given


def _finite(given: object) -> Decimal:
    if type(given) is Decimal:
        value = given
    elif isinstance(given, float):
        value = Decimal(str(given))  # the digits that the Python caller wrote, not their binary neighbour
    elif type(given) is int:
        raise ValueError(_OUT_OF_RANGE)
    else:
        raise ValueError(f"Must be a number, not {_KINDS.get(type(given), type(given).__name__)}.")
    if not value.is_finite():
        raise ValueError("Must be a finite number.")
    if not value:
        return Decimal(0)
    if abs(value.adjusted()) > limits.NUMBER_EXPONENT:
        raise ValueError(_OUT_OF_RANGE)
    if len(str(value)) > limits.NUMBER_DIGITS and len(value.as_tuple().digits) > limits.NUMBER_DIGITS:
        raise ValueError(f"Must have at most {limits.NUMBER_DIGITS} digits.")
    return value


def _day(given: object) -> date:
    if isinstance(given, str) and re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", given):
        try:
            given = date.fromisoformat(given)
        except ValueError:
            raise ValueError("Is not a day of the calendar.") from None
    if type(given) is not date:
        raise ValueError("Must be a date written YYYY-MM-DD.")
    if not 1900 <= given.year <= 2199:
        raise ValueError("Must be between the years 1900 and 2199.")
    return given


def _heading_or_number(given: object) -> object:
    if (type(given) is str and 0 < len(given) <= limits.NAME_CHARACTERS) or (type(given) is int and given > 0):
        return given
    raise ValueError("Must be a heading, or a column's number from 1.")


ColumnPlace = Annotated[str | int, BeforeValidator(_heading_or_number)]
Day = Annotated[date, BeforeValidator(_day)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_CHARACTERS)]
DateOrder = Literal["dmy", "mdy", "ymd"]
DecimalMark = Literal[".", ","]
