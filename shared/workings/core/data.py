"""Vocabularies are TOML files that ship in the package. Each is read, and each pattern compiled, when first needed."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import Any

from workings.core.wording import key_of, words


@cache
def load_data(package: str, name: str) -> dict[str, Any]:
    """Return a package's TOML file, which is read once. Only a request that needs one pays for the imports."""
    import pkgutil
    import tomllib

    content = pkgutil.get_data(package, name)
    assert content is not None, f"{package} has no __init__.py"
    return tomllib.loads(content.decode())


def any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(patterns) or "(?!)", re.IGNORECASE | re.MULTILINE)


class WordLists(dict[str, re.Pattern[str]]):
    """These are the lists in a data file, or in one `table` of it. Each gives one pattern for all its languages."""

    def __init__(self, package: str, file: str, table: str = "") -> None:
        self._place, self._table = (package, file), table
        self.keys_of = cache(lambda name: frozenset(map(key_of, self.entries(name))))

    def __missing__(self, name: str) -> re.Pattern[str]:
        self[name] = any_of(self.entries(name))
        return self[name]

    @property
    def data(self) -> Any:
        return load_data(*self._place)[self._table] if self._table else load_data(*self._place)

    def entries(self, name: str) -> list[str]:
        found = self.data[name]
        return [found] if isinstance(found, str) else [*(found if isinstance(found, list) else chain(*found.values()))]

    def says(self, name: str, *texts: str) -> bool:
        """Return true if one of a list's patterns is in any of the texts, as they are written."""
        return any(map(self[name].search, texts))

    def find(self, name: str, text: str) -> re.Match[str] | None:
        """Search a text for a list's patterns, whatever its case, accents and punctuation."""
        return self[name].search(words(text[:200]))

    def has(self, name: str, cell: str) -> bool:
        """Return true if a whole cell is an entry of a list."""
        return key_of(cell) in self.keys_of(name)
