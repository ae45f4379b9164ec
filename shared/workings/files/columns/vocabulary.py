"""A vocabulary names the columns that a family reads, and lists the headings that each may have.

It is a TOML file, in which every key of a column but `title`, `holds`, `prefer` and `empty` is a language:

    required = [["date", "amount"]]  # a header has all the columns of one of these lists

    [columns.date]
    title = "the date"
    holds = "dates"  # or "months" or "amounts"; text if left out
    en = ["invoice date", "date"]  # the likeliest first
    de = ["Rechnungsdatum"]
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from workings.core.data import load_data
from workings.core.wording import key_of, words
from workings.files.amounts import is_amount
from workings.files.cells import plain
from workings.files.currencies import is_currency
from workings.files.dates import is_date, is_month

BANKS = ("workings.files.columns", "banks.toml")  # every family must know a bank's table, if only to turn it away
BLANKS = frozenset(["", "-", "--", "–", "—"])
_LONGEST_HEADING = 100
_TESTS: dict[str, Callable[[str], bool]] = {"dates": is_date, "months": is_month, "amounts": is_amount, "text": bool}


class Column(NamedTuple):
    headings: Sequence[str]  # as `key_of` gives them, the likeliest first
    title: str = ""  # what a sentence calls it; only a column that has one is shown, and offered in fixes
    holds: Literal["dates", "months", "amounts", "text"] = "text"
    prefer: Literal["full", "varied", ""] = ""  # of several with its headings: one with no gaps, or not one value
    empty: Sequence[str] = ()  # cells that stand for no value, such as `Included` for a cost

    @property
    def fits(self) -> Callable[[str], bool]:
        """Return the test of whether a cell is of the kind that this column holds."""
        return _TESTS[self.holds]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    columns: Mapping[str, Column]  # where two share a heading, the earlier one takes it
    required: Sequence[Sequence[str]]
    signature: Sequence[str] = ()  # headings that set it apart from other vocabularies

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> "Vocabulary":
        columns = {}
        for name, entry in data["columns"].items():
            traits = {key: value for key, value in entry.items() if key in Column._fields}
            columns[name] = Column(keys_of(value for key, value in entry.items() if key not in traits), **traits)
        return cls(columns, data["required"])

    @property
    def key(self) -> str:
        """Return the first required column. If it holds dates or months, they mark the rows that are records."""
        return self.required[0][0]

    def is_met_by(self, names: Iterable[str]) -> bool:
        return any(map(set(names).issuperset, self.required))

    def named_among(self, places: Mapping[str, list[int]]) -> dict[str, list[int]]:
        """Return the places whose headings could mean each column, the likeliest first."""
        if not all(heading in places for heading in self.signature):
            return {}
        found = {name: [at for x in each.headings for at in places.get(x, ())] for name, each in self.columns.items()}
        return {name: list(dict.fromkeys(candidates)) for name, candidates in found.items() if candidates}


@cache
def load_vocabulary(package: str, name: str) -> Vocabulary:
    return Vocabulary.of(load_data(package, name))


def keys_of(languages: Iterable[Iterable[str]]) -> list[str]:
    return [key_of(heading) for headings in languages for heading in headings]


def currencies_in(heading: str) -> list[str]:
    """Return the currencies that a heading names, as `Amount (EUR)` does."""
    return [token for token in re.split(r"[\s()\[\]_]+", plain(heading).casefold()) if token and is_currency(token)]


def places_by_heading(cells: Sequence[str]) -> dict[str, list[int]]:
    """Return where each heading stands. One with a unit also counts without it: first if that is a currency."""
    places: dict[str, list[int]] = {}
    headings = [plain(cell[:_LONGEST_HEADING]) for cell in cells]
    for at in sorted(range(len(cells)), key=lambda at: (not currencies_in(headings[at]), "(" in headings[at])):
        name = words(re.sub(r"[(\[].*[)\]]", "", headings[at]))
        start, _, last = name.rpartition(" ")
        bare = start.removesuffix(" in").removesuffix(" en") if start and is_currency(last) else name
        for key in {key_of(headings[at]), bare.replace(" ", "")}:
            places.setdefault(key, []).append(at)
    return places
