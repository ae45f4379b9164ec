from collections.abc import Iterable, Mapping
from typing import Any

from workings.core.result import Table


def table(title: str, columns: Mapping[str, str], rows: Iterable[Mapping[str, Any]]) -> Table:
    """`columns` gives the heading of each key to show."""
    return Table(title, list(columns.values()), [[row[key] for key in columns] for row in rows])
