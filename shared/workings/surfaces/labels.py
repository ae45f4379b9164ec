"""Finds an input or a figure by its dotted path, with its label, unit and help."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from workings.core.schema import Schema

NULL = "n/a"
_INITIALS = ("npv", "irr", "roi", "dso", "dio", "dpo", "sga")


class FieldLabel(NamedTuple):
    title: str
    schema: Schema  # empty if the path is no field

    @property
    def unit(self) -> str:
        return str(self.schema.get("x-unit", ""))


def label_at(schema: Schema, path: str, after: str = "") -> FieldLabel:
    """Return the label of `path`, found below the path `after`. Its title joins the titles of the path's parts."""
    titles, skipped = [], len(after.split(".")) if after else 0
    for depth, part in enumerate(f"{after}.{path}".lstrip(".").split(".")):
        if part.isdigit() or part == "*":
            schema = {key: schema[key] for key in schema.keys() & {"x-unit"}} | schema.get("items", {})
            title = "" if part == "*" else f"#{int(part) + 1}"
        else:
            entry = schema.get("additionalProperties")
            schema = schema.get("properties", {}).get(part) or (entry if isinstance(entry, dict) else {})
            schema = next(iter(schema.get("anyOf", ())), {}) | schema
            title = schema.get("title") or in_words(part)
        if depth >= skipped and title:
            titles.append(title)
    return FieldLabel(": ".join(titles).replace(": #", " #"), schema)


def in_words(name: str) -> str:
    text = " ".join(word.upper() if word in _INITIALS else word for word in name.split("_"))
    return text[:1].upper() + text[1:]


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield every single value in a document, with its path."""
    if not isinstance(value, dict | list):
        yield path, value
        return
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(part, f"{path}.{key}" if path else str(key))
