"""Runs a calculator with every fix that it suggests."""

from collections.abc import Mapping
from typing import Any

from workings.core.calculator import Calculator
from workings.core.errors import WorkingsError
from workings.core.remarks import OfferedFix
from workings.core.sheet import Level

_MOST_FIXES = 200


def with_suggestions(calculator: Calculator, inputs: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Return the inputs once no suggestion is left, and the labels of those applied."""
    request, applied = dict(inputs), list[str]()
    while len(applied) < _MOST_FIXES and (fix := _first_suggestion(calculator, request)):
        request |= fix["set"]
        applied.append(fix["label"])
    return request, applied


def _first_suggestion(calculator: Calculator, request: Mapping[str, Any]) -> OfferedFix | None:
    try:
        fixes = [fix for warning in calculator.work(request, Level.WORKINGS)[2].warnings for fix in warning.fixes]
    except WorkingsError as refusal:
        fixes = [fix for fault in refusal.faults for fix in fault.fixes]
    return next((fix.offered() for fix in fixes if fix.suggested), None)
