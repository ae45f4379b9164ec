"""The words of statements are data, in `data/`. Each file is read, and each pattern compiled, when first needed."""

import re
from collections.abc import Iterable
from typing import Any

from workings.core.data import load_data


def data_file(name: str) -> dict[str, Any]:
    return load_data("workings.efficiency", f"data/{name}.toml")


def any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(patterns) or "(?!)", re.IGNORECASE | re.MULTILINE)


class Vocabulary(dict[str, re.Pattern[str]]):
    """A vocabulary gives, for each entry of a data file, one pattern that covers all its languages."""

    def __init__(self, file: str) -> None:
        self._file = file

    def __missing__(self, name: str) -> re.Pattern[str]:
        self[name] = any_of(self.entries(name))
        return self[name]

    def entries(self, name: str) -> list[str]:
        return [entry for language in data_file(self._file)[name].values() for entry in language]

    def says(self, name: str, *texts: str) -> bool:
        """Return true if the entry is found in any of the texts."""
        return any(map(self[name].search, texts))


class Patterns:
    """Gives each pattern of one table in `patterns.toml` as an attribute. `lists` are the alternatives for its gaps."""

    def __init__(self, table: str, **lists: Iterable[str]) -> None:
        self._table, self._lists = table, {name: "|".join(sorted(each)) for name, each in lists.items()}

    def __getattr__(self, name: str) -> re.Pattern[str]:
        setattr(self, name, pattern := re.compile(self._filled(data_file("patterns")[self._table][name])))
        return pattern

    def _filled(self, text: str) -> str:
        parts = data_file("patterns")[self._table] | self._lists
        return re.sub(r"@(\w+)@", lambda gap: f"(?:{self._filled(parts[gap[1]])})", text)


WORDING = Vocabulary("wording")  # of rows
HEADINGS = Vocabulary("headings")  # of columns, and titles
