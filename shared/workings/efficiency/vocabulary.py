"""The words of statements are data, in `data/`. Each file is read, and each pattern compiled, when first needed."""

import re
from collections.abc import Iterable
from typing import Any

from workings.core.data import WordLists, load_data


def data_file(name: str) -> dict[str, Any]:
    return load_data("workings.efficiency", f"data/{name}.toml")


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


WORDING = WordLists("workings.efficiency", "data/wording.toml")  # of rows
HEADINGS = WordLists("workings.efficiency", "data/headings.toml")  # of columns, and titles
