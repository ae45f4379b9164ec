"""Shortens a result so that an agent can afford to read all of it."""

from collections.abc import Mapping, Sequence
from typing import Any

from workings.core.errors import InvalidInput
from workings.core.result import Brief
from workings.core.wording import listed, number

BRIEF_SCHEMA = {"type": "boolean", "description": "Leaves out long lists. The default over MCP."}
_ALWAYS_WHOLE = ("warnings", "notes")


def split_off_brief(given: object) -> tuple[object, bool]:
    """Return the inputs without `brief`, and its value. It changes no figure, so it is no calculator's input."""
    if not isinstance(given, dict) or "brief" not in given:
        return given, False
    if not isinstance(given["brief"], bool | None):
        raise InvalidInput.at("brief", "Must be true or false.")
    return {name: value for name, value in given.items() if name != "brief"}, bool(given["brief"])


def brief_or_whole(figures: dict[str, Any], brief: Brief) -> dict[str, Any]:
    """Return a schema of the figures that a brief result fits too, since clients check both against the same one."""
    properties = {**figures["properties"], "left_out": {"type": "string"}}
    for name in brief.rows:
        row = properties[name]["items"]
        required = [key for key in row.get("required", ()) if key not in brief.without]
        properties[name] = properties[name] | {"items": row | {"required": required}}
    always = [name for name in figures["required"] if name in brief.rows or properties[name].get("type") != "array"]
    return figures | {"properties": properties, "required": always}


def shortened(result: Mapping[str, Any], brief: Brief) -> dict[str, Any]:
    kept = {name: rows(result) if callable(rows) else rows for name, rows in brief.rows.items()}
    short, cuts = dict[str, Any](), []
    for name, value in result.items():
        if not isinstance(value, list) or not value or name in _ALWAYS_WHOLE:
            short[name] = value
        elif name == "checks":
            short[name] = [check for check in value if not check["passed"]]
            cuts += [f"the checks that passed ({passed})"] if (passed := len(value) - len(short[name])) else []
        elif name in kept:
            rows = value[kept[name]]
            short[name] = [{key: cell for key, cell in row.items() if key not in brief.without} for row in rows]
            if left_out := len(value) - len(rows):
                cuts.append(f"{number(left_out)} of {number(len(value))} {name}")
            cuts += [f"{name}[].{key}" for key in brief.without if key in rows[0]]
        else:
            cuts.append(name)
    short["missing"] = _reasons_for_what_is_kept(result, kept, brief.without)
    how = f"Ask again with brief: false for the whole result. {brief.advice}".rstrip()
    return short | {"left_out": f"This leaves out {listed(cuts)}. {how}"}


def _reasons_for_what_is_kept(
    result: Mapping[str, Any], kept: Mapping[str, slice], without: Sequence[str]
) -> dict[str, str]:
    """Return the reasons for nulls under their paths in the brief result, where a row may have moved up."""
    places = {
        (name, str(old)): new
        for name, rows in kept.items()
        for new, old in enumerate(range(len(result.get(name, ())))[rows])
    }
    reasons = {}
    for path, reason in result["missing"].items():
        name, index, rest = [*path.split(".", 2), "", ""][:3]
        if not isinstance(result.get(name), list):
            reasons[path] = reason
        elif (name, index) in places and rest.partition(".")[0] not in without:
            reasons[f"{name}.{places[name, index]}.{rest}".rstrip(".")] = reason
    return reasons
