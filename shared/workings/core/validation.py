"""Validates inputs, and turns Pydantic's errors into faults that name the field and say how to fix it."""

from collections.abc import Iterator
from typing import Any, TypeVar, cast, get_args

from pydantic import ValidationError, ValidatorFunctionWrapHandler
from pydantic_core import ErrorDetails

from workings.core import limits
from workings.core.cross_checks import Faults
from workings.core.errors import Fault, InvalidInput, TooLarge
from workings.core.fields import Model
from workings.core.wording import did_you_mean, number

M = TypeVar("M", bound=Model)

# The value of an option that was given twice. No field accepts it, so it is reported with the other faults.
REPEATED = object()

_SLICE = 20
_MESSAGES = {
    "missing": "Is required.",
    "model_type": "Must be a JSON object.",
    "dict_type": "Must be a JSON object.",
    "list_type": "Must be a list.",
    "string_type": "Must be text.",
    "bool_type": "Must be true or false.",
    "string_too_short": "Must not be empty.",
    "too_short": "Must not be empty.",
}


def validated(model: type[M], given: object) -> M:
    try:
        return cast(M, model.__pydantic_validator__.validate_python(given))  # `model_validate`, without its wrapper
    except ValidationError as error:
        if error.error_count() > limits.FAULTS:
            raise TooLarge(f"The input has more than {number(limits.FAULTS)} faults.") from None
        found = error.errors(include_url=False)[: limits.FAULTS_LISTED]
        raise InvalidInput.of([fault for details in found for fault in _faults(model, details)]) from None


def until_enough_faults(given: object, validate: ValidatorFunctionWrapHandler) -> object:
    """Validate a long list in slices, and stop at enough faults. A million of them would take a gigabyte."""
    if not isinstance(given, list) or len(given) <= _SLICE:
        return validate(given)
    items, faults = [], 0
    for end in range(_SLICE, len(given) + _SLICE, _SLICE):
        try:
            items += validate(given[end - _SLICE : end])
        except ValidationError as error:
            if (faults := faults + error.error_count()) >= limits.FAULTS_LISTED:
                break
    return validate(given[:end]) if faults else items  # from the start, so that each fault has its true index


def _faults(model: type[Model], details: ErrorDetails) -> Iterator[Fault]:
    path = [str(part)[:80] for part in details["loc"] if part != "[key]"]
    cause = details.get("ctx", {}).get("error")
    if isinstance(cause, Faults):
        yield from (Fault(".".join(filter(None, [*path, field])), message) for field, message in cause.faults)
    else:
        yield Fault(".".join(path), _message(model, details, cause))


def _message(model: type[Model], details: ErrorDetails, cause: object) -> str:
    if details["type"] == "extra_forbidden":
        *parents, name = details["loc"]
        known = _model_at(model, parents).model_fields
        return "Is not a known field." + (did_you_mean(str(name), known) or f" The fields are: {', '.join(known)}.")
    if details["input"] is REPEATED:
        return "Is given more than once."
    if cause is not None:
        return str(cause)
    if details["type"] == "string_pattern_mismatch":
        *parents, name = details["loc"]
        return f"Is not in the right form. {_model_at(model, parents).model_fields[str(name)].description}"
    if details["type"] == "too_long":
        return f"Must have at most {number(details['ctx']['max_length'])} items."
    if not details["loc"]:
        return "The input must be one JSON object."
    return _MESSAGES.get(details["type"]) or details["msg"].replace("Input should", "Must") + "."


def _model_at(model: type[Model], path: list[int | str]) -> type[Model]:
    for part in path:
        if isinstance(part, str) and part in model.model_fields:
            model = next(_models_in(model.model_fields[part].annotation), model)
    return model


def _models_in(annotation: Any) -> Iterator[type[Model]]:
    if not get_args(annotation) and isinstance(annotation, type) and issubclass(annotation, Model):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
