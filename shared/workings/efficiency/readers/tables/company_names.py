"""Finds whose statements a table has: from a column of companies, or from its titles."""

import re
from collections.abc import Callable, Iterable, Sequence

from workings.core import limits
from workings.core.wording import words
from workings.efficiency.readers.tables.cells import LOOKED_AT, Rows, cell_at
from workings.efficiency.readers.tables.headings import day_of_year
from workings.efficiency.readers.tables.labels import fit_of, spaced
from workings.efficiency.readers.tables.units import is_unit
from workings.efficiency.vocabulary import HEADINGS, Patterns

_SHAPES = Patterns("company_names", before=HEADINGS.entries("before_a_name"), legal=HEADINGS.entries("legal_form"))
_COLUMNS = ("ticker_column", "company_column", "company_id_column")  # best first
_SAMPLE = 2000  # rows, which hold a few companies
_REPEATED = 1 / 4  # of a panel's rows at least have the label or period of another company's


def company_columns(header: list[str], body: Rows | None = None, key: Callable[[list[str]], object] = len) -> list[int]:
    """Return the columns headed as companies', or else an unnamed one that tells apart rows with the same `key`."""
    names, body = [spaced(cell) if len(cell) < 30 else "?" for cell in header], (body or [])[:_SAMPLE]

    def keys(at: int, rows: Rows) -> set[object]:
        return {found for _, row in rows if (found := key([*row[:at], "", *row[at + 1 :]]))}

    named = [at for kind in _COLUMNS for at, name in enumerate(names) if HEADINGS.says(kind, name)]
    if named and (not body or keys(named[0], body[:LOOKED_AT]) or not any(key(row) for _, row in body[:LOOKED_AT])):
        return named + [at for at, name in enumerate(names) if HEADINGS.says("name_column", name)]
    for at in [at for at, name in enumerate(names) if HEADINGS.says("unnamed_column", name)][:2]:
        groups = {own[0]: found for own, rows in grouped(body, [at]) if own and (found := keys(at, rows))}
        every = [each for found in groups.values() for each in found]
        is_panel = len(groups) < len(every) and len(every) - len(set(every)) > _REPEATED * len(every)
        if is_panel and not HEADINGS.says("section_name", *groups) and not all(map(fit_of, groups)):
            return [at]
    return []


def grouped(rows: Rows, places: Sequence[int]) -> list[tuple[list[str], Rows]]:
    """Return the rows of each name in those columns. A blank continues the name above, as a merged cell does."""
    groups: dict[str, tuple[list[str], Rows]] = {}
    name = written = ""
    for entry in rows if places else ():
        if (cell := cell_at(entry[1], places[0])) and cell != written:
            name, written = " ".join(cell.split()), cell
        if name not in groups:
            names = (" ".join(cell_at(entry[1], at).split())[: limits.NAME_CHARACTERS] for at in places)
            groups[name] = (list(filter(None, names)), [])
        groups[name][1].append(entry)
    return list(groups.values()) or [([], rows)]


def stated_name(rows: Sequence[list[str]]) -> str | None:
    """Return the value of a field such as `Entity Registrant Name`."""
    pairs = (cells for row in rows[:60] if 2 <= len(cells := list(filter(None, row[:6]))) <= 3)
    names = (cells[1] for cells in pairs if HEADINGS.says("company_field", words(cells[0][:40])))
    name = next((name for name in names if not HEADINGS["not_a_name"].fullmatch(words(name))), None)
    return name and name[: limits.NAME_CHARACTERS]


def legal_name(titles: Iterable[str]) -> str | None:
    """Return the name in `Acme Ltd`, or in `Balance Sheet of Acme Ltd (in Rs. Cr.)`."""
    matches = (_SHAPES.legal_name.match(title) for title in titles if len(title) < 150)
    names = (match["name"] for match in matches if match)
    return next((name for name in names if " " in name and not HEADINGS.says("not_a_legal_name", name)), None)


def first_title(rows: Sequence[list[str]]) -> str | None:
    """Return the name that an accounting package puts alone in the first row."""
    cells = list(filter(None, next(filter(None, rows), [])))
    if len(cells) != 1 or len(title := cells[0]) > 80 or not re.search(r"[^\W\d]{2}", title):
        return None
    is_other = HEADINGS.says("not_a_name", words(title)) or fit_of(title) or is_unit(title) or day_of_year(title)
    return None if is_other or title[0] in "#(" else title
