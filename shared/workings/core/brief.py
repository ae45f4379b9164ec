"""`brief: true`: a result that an agent can afford to read whole."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from workings.core.errors import InvalidInput
from workings.core.wording import listed

BRIEF_SCHEMA = {"type": "boolean", "description": "Leaves out the long parts of the result."}
_ALWAYS_WHOLE = ("warnings", "notes")


class Brief(NamedTuple):
    """What a calculator's brief result has beside the figures that are in no list."""

    rows: Mapping[str, slice | Callable[[Mapping[str, Any]], slice]]  # of these lists; any other is left out
    without: Sequence[str] = ()  # keys dropped from those rows
    advice: str = ""  # on getting more without getting everything


def split_off_brief(given: object) -> tuple[object, bool]:
    """It shapes the result and changes no figure, so it is not one of the calculator's own inputs."""
    if not isinstance(given, dict) or "brief" not in given:
        return given, False
    if not isinstance(given["brief"], bool | None):
        raise InvalidInput.at("brief", "Must be true or false.")
    return {name: value for name, value in given.items() if name != "brief"}, bool(given["brief"])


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
            cuts += [f"{len(value) - len(rows):,} of {len(value):,} {name}"] if len(rows) < len(value) else []
            cuts += [f"{name}[].{key}" for key in brief.without if key in rows[0]]
        else:
            cuts.append(name)
    short["missing"] = _reasons_for_what_is_kept(result, kept, brief.without)
    how = f"Ask again without brief for the whole result. {brief.advice}".rstrip()
    return short | {"left_out": f"This leaves out {listed(cuts)}. {how}"}


def _reasons_for_what_is_kept(
    result: Mapping[str, Any], kept: Mapping[str, slice], without: Sequence[str]
) -> dict[str, str]:
    """Under their paths in the brief result, where a row may have moved up."""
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
