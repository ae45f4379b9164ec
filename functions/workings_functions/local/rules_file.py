"""Reads and writes a household's saved rules. The page uses the same format."""

from functools import reduce
from pathlib import Path
from typing import Any

import click

from workings.core import limits, strict_json
from workings.core.errors import InvalidInput, WorkingsError
from workings.core.validation import validated
from workings.savings import saved_rules
from workings_functions.local.output import OutputKind, write

OPTIONS = (
    click.Option(
        ["--rules-file"],
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="Saved rules, which follow any given with --rules.",
    ),
    click.Option(
        ["--save-rules"],
        type=click.Path(dir_okay=False, path_type=Path),
        help="Add the rules and each account's settings to this file, or start it.",
    ),
)


def take_rules(flags: dict[str, Any]) -> list[dict[str, Any]]:
    """Return what is saved in `--rules-file` and in each `--rules` that names a file, and remove those flags."""
    given = flags.get("rules", ())
    paths = [Path(text) for text in given if not text.lstrip().startswith(("{", "["))]
    if paths:
        flags["rules"] = [text for text in given if text.lstrip().startswith(("{", "["))]
    return [_read(path) for path in (*paths, flags.pop("rules_file", None)) if path]


def with_rules(inputs: dict[str, Any], saved: list[dict[str, Any]]) -> dict[str, Any]:
    return reduce(saved_rules.merged, saved, inputs)


def save_rules(path: Path | None, inputs: dict[str, Any]) -> None:
    """Add the rules and the accounts in a result's inputs to those in the file."""
    if path:
        earlier = _read(path) if path.is_file() and path.stat().st_size else {}
        write([saved_rules.as_text(saved_rules.merged(inputs, earlier)).encode()], path, is_private=True)


def _holds_only_rules(path: Path) -> bool:
    from workings.savings.inputs import Household

    try:
        saved = strict_json.loads(path.read_bytes())
        validated(Household, _read(path) | {"transactions": []})
    except WorkingsError:
        return False
    return isinstance(saved, list) or saved.keys() - {"known_accounts"} == {"version", "rules"}


SAVED_RULES = OutputKind("a file of rules", _holds_only_rules)


def _read(path: Path) -> dict[str, list[Any]]:
    name = click.format_filename(path)
    try:
        with path.open("rb") as file:
            content = file.read(limits.BODY_BYTES)
    except OSError as error:
        raise InvalidInput.at("rules", f"Cannot read {name}: {error.strerror}.") from None
    return saved_rules.opened(strict_json.loads(content, name), name)
