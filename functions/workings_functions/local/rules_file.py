"""Reads and writes a household's saved rules. The page uses the same format."""

import json
from pathlib import Path
from typing import Any

import click

from workings.core import limits, strict_json
from workings.core.errors import InvalidInput, WorkingsError
from workings.core.fields import Model
from workings.core.validation import validated
from workings_functions.local.output import OutputKind, write

VERSION = 1
OPTIONS = (
    click.Option(
        ["--rules-file"],
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="Saved rules, which follow any given with --rules.",
    ),
    click.Option(
        ["--save-rules"],
        type=click.Path(dir_okay=False, path_type=Path),
        help="Add the rules to this file of rules, or start one.",
    ),
)


def take_rules(flags: dict[str, Any]) -> list[Any]:
    """Return the rules of `--rules-file` and of each `--rules` that names a file, and remove those flags."""
    given = flags.get("rules", ())
    paths = [Path(text) for text in given if not text.lstrip().startswith(("{", "["))]
    if paths:
        flags["rules"] = [text for text in given if text.lstrip().startswith(("{", "["))]
    return [rule for path in (*paths, flags.pop("rules_file", None)) if path for rule in _read(path)]


def with_rules(inputs: dict[str, Any], saved: list[Any]) -> dict[str, Any]:
    """A fix's flags repeat the saved rules, so those that are given already are not added again."""
    given = inputs.get("rules") or []
    if not saved or not isinstance(given, list):
        return inputs
    return inputs | {"rules": [*given, *(rule for rule in saved if rule not in given)]}


def save_rules(path: Path | None, inputs: Model) -> None:
    """Add the request's rules to those in the file, one to a line, so that it is easy to edit and to compare."""
    if path is None:
        return
    earlier = _read(path) if path.is_file() and path.stat().st_size else []
    rules = with_rules({"rules": inputs.echo().get("rules", [])}, earlier)["rules"]
    lines = ",\n".join(f"    {json.dumps(rule, ensure_ascii=False, default=float)}" for rule in rules)
    write([f'{{\n  "version": {VERSION},\n  "rules": [\n{lines}\n  ]\n}}\n'.encode()], path, is_private=True)


def _holds_only_rules(path: Path) -> bool:
    from workings.savings.inputs import Rule

    try:
        saved = strict_json.loads(path.read_bytes())
        for rule in _read(path):
            validated(Rule, rule)
    except WorkingsError:
        return False
    return isinstance(saved, list) or saved.keys() == {"version", "rules"}


SAVED_RULES = OutputKind("a file of rules", _holds_only_rules)


def _read(path: Path) -> list[Any]:
    name = click.format_filename(path)
    try:
        with path.open("rb") as file:
            content = file.read(limits.BODY_BYTES)
    except OSError as error:
        raise InvalidInput.at("rules", f"Cannot read {name}: {error.strerror}.") from None
    saved = strict_json.loads(content, name)
    if isinstance(saved, dict) and saved.get("version", VERSION) != VERSION:
        raise InvalidInput.at("rules", f"{name} is not of version {VERSION}. A newer Workings may have saved it.")
    rules = saved.get("rules") if isinstance(saved, dict) else saved
    if not isinstance(rules, list):
        raise InvalidInput.at("rules", f'{name} is not a file of rules, which is {{"version": 1, "rules": [...]}}.')
    return rules
