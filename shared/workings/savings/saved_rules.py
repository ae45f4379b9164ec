"""A household's rules and accounts as a file, to keep for next month. Its keys are the names of inputs."""

import json
from collections.abc import Mapping
from typing import Any

from workings.core.errors import InvalidInput

VERSION = 2  # version 1 had no accounts
_KEYS = ("rules", "known_accounts")


def opened(document: object, name: str) -> dict[str, list[Any]]:
    """Return the inputs that a saved file holds, whatever its version. A bare list is of rules."""
    saved: dict[str, Any] = document if isinstance(document, dict) else {"rules": document}
    if saved.get("version", VERSION) not in range(1, VERSION + 1):
        raise InvalidInput.at("rules", f"{name} is not of version 1 or {VERSION}. A newer Workings may have saved it.")
    if not isinstance(saved.get("rules"), list) or not isinstance(saved.get("known_accounts", []), list):
        raise InvalidInput.at("rules", f'{name} is not a file of rules, which is {{"version": 2, "rules": [...]}}.')
    return {key: saved.get(key, []) for key in _KEYS}


def merged(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    """Return the first inputs, followed by the second's other rules and by its accounts of other names."""

    def identity(entry: Any) -> Any:
        return entry.get("name", entry) if isinstance(entry, dict) else entry

    whole = dict(first)
    for key in _KEYS:
        if second.get(key) and isinstance(given := first.get(key) or [], list):
            known = list(map(identity, given))
            whole[key] = [*given, *(entry for entry in second[key] if identity(entry) not in known)]
    return whole


def as_text(inputs: Mapping[str, Any]) -> str:
    """Return the file for a result's inputs, with one entry to a line so that it is easy to edit and to compare."""
    parts = [f'  "version": {VERSION}']
    for key in _KEYS:
        entries = ",".join(
            f"\n    {json.dumps(entry, ensure_ascii=False, default=float)}" for entry in inputs.get(key) or ()
        )
        parts.append(f'  "{key}": [{entries}\n  ]')
    return "{\n" + ",\n".join(parts) + "\n}\n"
