"""A calculator's sentences are data. Each topic of its file is a table of wordings by the condition for each.

A condition is a formula, and the first that holds wins; `otherwise` always does. In a wording, `{formula}` is a text
or a number, `{formula:form}` is a number in one of the forms below or a count of that noun, and `{+topic}` is another
topic's wording. Each entry of `warnings` has a `code`, a condition `when` and a `message`.
"""

import re
from collections.abc import Callable
from typing import Any

from workings.core.data import load_data
from workings.core.evaluation import Values
from workings.core.exact import Exact, rounded
from workings.core.formula import parse
from workings.core.remarks import Remarks
from workings.core.wording import counted, money, number

_FIELD = re.compile(r"\{(\+?)([^{}:]+):?(\w*)\}")


class Sentences:
    def __init__(self, name: str) -> None:
        self.data = load_data("workings.budget", f"data/{name}.toml")

    def say(self, topic: str, values: Values) -> str:
        """Return the topic's wording for these values, or nothing if no condition holds."""
        return next((self._filled(text, values) for when, text in self.data[topic].items() if _holds(when, values)), "")

    def warn(self, group: str, values: Values, remarks: Remarks) -> None:
        for entry in self.data["warnings"][group]:
            if _holds(entry["when"], values):
                remarks.warn(entry["code"], self._filled(entry["message"], values))

    def _filled(self, wording: str, values: Values) -> str:
        def field(match: re.Match[str]) -> str:
            is_topic, name, form = match.groups()
            value = self.say(name, values) if is_topic else parse(name).value(values)
            if isinstance(value, str):
                return value
            return _FORMS[form](value) if form in _FORMS else counted(_rounded(value), form)

        return _FIELD.sub(field, wording)


def _holds(condition: str, values: Values) -> bool:
    return condition == "otherwise" or (not parse(condition).first_null(values) and parse(condition).value(values))


def percent(value: Exact, places: int = 2) -> str:
    while value < 100 == rounded(value, places) and places < 10:
        places += 1
    return f"{number(_rounded(value, places))}%"


def _rounded(value: Exact, places: int = 2) -> float:
    """Return it rounded, but to two digits if it is small, since "under 0%" would be no guide."""
    return float(f"{float(value):.2g}") if 0 < value < 10 ** (1 - places) else rounded(value, places)


_FORMS: dict[str, Callable[[Any], str]] = {
    "": lambda value: number(float(value)),
    "money": lambda value: money(rounded(value)) if rounded(value) else number(_rounded(value)),
    "percent": percent,
}
