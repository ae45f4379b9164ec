"""Tells the kinds of cell and row apart, for the finders of each layout."""

import re
from functools import lru_cache
from itertools import islice, takewhile

from workings.efficiency.readers.tables.labels import fit_of
from workings.efficiency.readers.tables.units import is_unit
from workings.files.amounts import is_amount

_PLAIN_NUMBER = re.compile(r"0|-?(?:[1-9][0-9]{0,29}|0(?=\.)|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,9})(?:\.[0-9]{1,30})?")
_WORDED = re.compile(r"[A-Za-z]{5}|^[A-Z][a-z]{2} |[a-z]{3} [a-z]{3}|^\D*$")  # words and no currency, or no digit
LETTER = re.compile(r"[^\W\d]")
LOOKED_AT = 40  # rows of titles, or cells of a row: enough to tell what they are

Rows = list[tuple[int, list[str]]]  # each with its number


def cell_at(row: list[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def is_number(cell: str) -> bool:
    return bool(_PLAIN_NUMBER.fullmatch(cell)) or (not _WORDED.search(cell) and _is_amount(cell))


@lru_cache(maxsize=4096)
def _is_amount(cell: str) -> bool:
    return is_amount(cell) and not is_unit(cell)


def is_text(row: list[str]) -> bool:
    return not any(map(is_number, islice(filter(None, row), LOOKED_AT)))


def leading_text(rows: Rows) -> Rows:
    return list(takewhile(lambda row: is_text(row[1]), rows[:LOOKED_AT]))


def trailing_text(rows: Rows) -> Rows:
    return leading_text(rows[-LOOKED_AT:][::-1])[::-1]


def captions_in(rows: Rows) -> list[str]:
    """Return each row whole, since a comma may have split a title, and then cell by cell."""
    cells = [list(filter(None, row))[:20] for _, row in rows[:LOOKED_AT]]
    return [" ".join(row)[:300] for row in cells] + [cell[:300] for row in cells if row[1:] for cell in row]


def label_of(cells: list[str]) -> str:
    """Return a row's label. QuickBooks spreads labels over indent columns, and others put a code beside them."""
    worded = list(islice(filter(LETTER.search, cells), 12))
    return next(filter(fit_of, worded), worded[0]) if len(worded) > 1 else "".join(worded)
