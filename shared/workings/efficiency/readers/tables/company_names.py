"""Finds whose statements a table has: from a column of companies, or from its titles."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from workings.core import limits
from workings.core.wording import words
from workings.efficiency.readers.companies import LEGAL_FORMS
from workings.efficiency.readers.tables.blocks import cell_at
from workings.efficiency.readers.tables.headings import day_of_year
from workings.efficiency.readers.tables.row_labels import fit_of, spaced
from workings.efficiency.readers.tables.units import is_unit

T = TypeVar("T")

# Best first: the first found tells the companies apart and names them.
_COLUMNS = [
    re.compile(pattern)
    for pattern in (
        r"(?:stock |company )?(?:ticker|symbol)(?: symbol| code)?|tic",
        r"(?:company|entity|firm|issuer|registrant|organi[sz]ation|business)(?: ?name)?|conm|stock name",
        r"(?:company|entity|firm|stock) ?(?:id|code)|cik|gvkey|isin",
    )
]
_FIELD = re.compile(r"(?:entity registrant|company|entity|business) name|company")
_LEGAL_NAME = re.compile(
    rf"""(?:.*(?:sheet|account|statements?|loss|income|position)\ (?:of|for)\ |^(?:company|entity)\ name:?\ |^)
         (?P<name>[^\W_][^|:(]*?\b(?:{LEGAL_FORMS})\b\.?(?:,?\ (?:{LEGAL_FORMS})\b\.?)*)
         (?:\ and\ subsidiaries)? (?=$|\ ?[-–—|:(,])""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_NAME = re.compile(
    r"statement|balance|income|profit|loss|\bcash|report|financ|\bdata|annual|quarter|month|year|summary|sheet|thousand"
    r"|million|audited|consolidated|asset|revenue|table|figure|export|amount|\bp l\b|\b(?:19|20)\d\d\b|\bas (?:of|at)\b"
    r"|period|fiscal|note|source|equity|liabilit|currency|\bitems?\b|\bthe (?:company|group)$|^(?:parent )?company$"
)


def company_columns(header: Sequence[str]) -> list[int]:
    names = [spaced(cell) if len(cell) < 30 else "" for cell in header]
    found = [at for pattern in _COLUMNS for at, name in enumerate(names) if pattern.fullmatch(name)]
    return found + [at for at, name in enumerate(names) if name == "name" and found]


def grouped(rows: Iterable[tuple[list[str], T]], indexes: Sequence[int]) -> list[tuple[list[str], list[T]]]:
    """Each company's names and entries. A blank continues the company above, as a merged cell does."""
    groups: dict[str, tuple[list[str], list[T]]] = {}
    name = written = ""
    for row, entry in rows:
        if indexes and (cell := cell_at(row, indexes[0])) and cell != written:
            name, written = " ".join(cell.split()), cell
        if name not in groups:
            names = (" ".join(cell_at(row, at).split())[: limits.NAME_CHARACTERS] for at in indexes)
            groups[name] = (list(filter(None, names)), [])
        groups[name][1].append(entry)
    return list(groups.values())


def stated_name(rows: Sequence[list[str]]) -> str | None:
    """The value of a field such as `Entity Registrant Name`."""
    pairs = (cells for row in rows[:60] if 2 <= len(cells := list(filter(None, row[:6]))) <= 3)
    names = (cells[1] for cells in pairs if _FIELD.fullmatch(words(cells[0][:40])) and cells[0].casefold() != "company")
    return next((name[: limits.NAME_CHARACTERS] for name in names if not _NO_NAME.fullmatch(words(name))), None)


def legal_name(titles: Iterable[str]) -> str | None:
    """From `Acme Ltd`, or `Balance Sheet of Acme Ltd (in Rs. Cr.)`."""
    matches = (_LEGAL_NAME.match(title) for title in titles if len(title) < 150)
    names = (match["name"] for match in matches if match)
    return next(
        (
            name
            for name in names
            if " " in name and not re.search("statement|sheet|registrant|the company$|^parent", name, re.I)
        ),
        None,
    )


def first_title(rows: Sequence[list[str]]) -> str | None:
    """Accounting programs put the company's name alone in the first row."""
    cells = list(filter(None, next(filter(None, rows), [])))
    if len(cells) != 1 or len(title := cells[0]) > 80 or not re.search(r"[^\W\d]{2}", title):
        return None
    is_other = _NO_NAME.search(words(title)) or fit_of(title) or is_unit(title) or day_of_year(title)
    return None if is_other or title[0] in "#(" else title
