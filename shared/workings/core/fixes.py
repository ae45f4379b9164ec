"""A fix is a change to the request that settles a doubt."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from workings.core.exact import as_json

_KEYS = ("file", "name")  # what identifies an entry of a list


class OfferedFix(TypedDict):
    label: str
    set: dict[str, Any]
    suggested: bool


class Fix(NamedTuple):
    """`set` replaces inputs. `add` extends a list or an object, so its maker need not know the rest of the request."""

    label: str
    set: Mapping[str, Any] = {}
    add: Mapping[str, Any] = {}
    suggested: bool = False

    def completed(self, request: Mapping[str, Any]) -> "Fix":
        """Return the fix with every change in `set`, as the input's whole new value."""
        whole = {name: _extended(request.get(name), more) for name, more in self.add.items()}
        return Fix(self.label, {**self.set, **whole}, suggested=self.suggested)

    def offered(self) -> OfferedFix:
        return {"label": self.label, "set": dict(self.set), "suggested": self.suggested}


def file_fix(file: str, label: str, *, suggested: bool = False, **options: Any) -> Fix:
    return Fix(label, add={"file_options": [{"file": file, **options}]}, suggested=suggested)


def skip_fix(file: str) -> Fix:
    return file_fix(file, f"Leave out {file}", skip=True)


def percent_fix(inputs: object, name: str) -> list[Fix]:
    """Return the fix for a percentage that looks like a fraction, unless 100 times it would look like one too."""
    percent = as_json(100 * getattr(inputs, name))
    return [Fix(f"Use {percent}%", {name: percent}, suggested=percent >= 2)] if percent > 1 else []


def _extended(old: Any, more: Any) -> Any:
    if isinstance(more, Mapping):
        return _merged(old or {}, more)
    entries = list(old or ())
    for entry in more:
        key = next((key for key in _KEYS if isinstance(entry, Mapping) and key in entry), None)
        same = next((index for index, each in enumerate(entries) if key and each[key] == entry[key]), None)
        if same is None:
            entries.append(entry)
        else:
            entries[same] = _merged(entries[same], entry)
    return entries


def _merged(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    inner = {name: _merged(old[name], new[name]) for name in new if isinstance(old.get(name), Mapping)}
    return {**old, **new, **inner}
