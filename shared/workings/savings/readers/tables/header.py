"""Finds a table's header row by its headings, and with it the layout and the place of each column."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from workings.core.wording import words
from workings.files.amounts import is_amount
from workings.files.cells import Grid, plain
from workings.files.currencies import is_currency
from workings.files.dates import is_date
from workings.savings.readers.tables.headings import BILLED, DIRECTIONS, FOREIGN, MONEY, Column, key_of
from workings.savings.readers.tables.layouts import LAYOUTS, Layout

ROWS_SEARCHED = 50
ROWS_SAMPLED = 300
COLUMNS_SAMPLED = 60
_MOST_MEMOS = 6
_WORD = re.compile(r"(?<!\w)[^\W\d]{3,}(?!\w)")

Sample = Sequence[Sequence[str]]  # some transactions' cells, by column


@dataclass(frozen=True)
class Header:
    layout: Layout
    columns: dict[Column, int]
    cells: list[str]  # empty ones, if the table has no header
    row: int  # the data starts on the row after it
    memos: list[int] = field(default_factory=list)  # other columns of text
    is_guess: bool = False

    @property
    def currencies(self) -> set[str]:
        """As in `Amount (EUR)`."""
        return {unit for column in MONEY if column in self.columns for unit in _units(self.cells[self.columns[column]])}

    @property
    def is_complete(self) -> bool:
        return "date" in self.columns and not self.columns.keys().isdisjoint(("amount", "money_out", "money_in"))

    def with_columns(self, chosen: Mapping[Column, int]) -> "Header":
        """These replace whatever else was in their places, and any other way of giving the amount."""
        replaced = (*MONEY, "direction") if chosen.keys() & {"money_out", "money_in"} else ()
        replaced = ("money_out", "money_in") if "amount" in chosen else replaced
        kept = {name: at for name, at in self.columns.items() if name not in replaced and at not in chosen.values()}
        return replace(self, columns={**kept, **chosen}, memos=[at for at in self.memos if at not in chosen.values()])


def find_header(grid: Grid) -> Header | None:
    """Lines above the table may look like a header, so one with transactions right below it is preferred."""
    found: Header | None = None
    above: list[str] = []
    first = next(at for at, cells in enumerate(grid.rows) if cells)
    for row, cells in enumerate(grid.rows[first : first + ROWS_SEARCHED], first + 1):
        # A header in two rows has its names in either, or spread over both.
        joined = [f"{upper} {lower}" for upper, lower in zip(above, cells, strict=False)]
        if header := as_header(grid, cells, row) or (not any(map(is_date, cells)) and as_header(grid, joined, row)):
            below = islice(filter(None, grid.rows[row : row + ROWS_SEARCHED]), 2)
            if any(is_date(cell) for each in below for cell in each[header.columns["date"] :][:1]):
                return header
            found = found or header
        above = cells
    return found


def is_ynab_plan(grid: Grid) -> bool:
    """The other file in YNAB's zip, which holds budgets and no transactions."""
    headers = {words(cell) for cell in next(filter(None, grid.rows))}
    return "month" in headers and not headers.isdisjoint(("assigned", "budgeted"))


def places_of(cells: Sequence[str]) -> dict[str, list[int]]:
    """Where each heading stands. An amount in a named currency comes first, being the one that was booked."""
    places: dict[str, list[int]] = {}
    for index, cell in enumerate(cell[:100] for cell in cells):
        key = key_of(cell)
        places.setdefault(key, []).append(index)
        if (bare := _without_unit(cell)) != key and not any(part in key for part in FOREIGN[:-1]):
            others = places.setdefault(bare, [])
            others.insert(len(others) if any(_units(cells[at]) for at in others) or not _units(cell) else 0, index)
    return places


def as_header(grid: Grid, cells: list[str], row: int) -> Header | None:
    places = places_of(cells)
    for layout in (layout for layout in LAYOUTS if all(name in places for name in layout.signature)):
        named = named_columns(layout, places)
        if "date" in named and ("amount" in named or ("money_out" in named and "money_in" in named)):
            sample = sample_of(grid.rows[row : row + ROWS_SAMPLED], named["date"], len(cells))
            header = with_best_columns(Header(layout, {}, cells, row), named, sample)
            return header if header.is_complete else None
    return None


def named_columns(layout: Layout, places: Mapping[str, list[int]]) -> dict[Column, list[int]]:
    found = {column: [at for name in names for at in places.get(name, ())] for column, names in layout.columns.items()}
    return {column: candidates for column, candidates in found.items() if candidates}


def sample_of(rows: Sequence[list[str]], dates: Sequence[int], width: int) -> Sample:
    padded = (row[:width] + [""] * (width - len(row)) for row in rows[:ROWS_SAMPLED] if row)
    return list(zip(*(row for row in padded if any(is_date(row[at]) for at in dates)), strict=True)) or [()] * width


def with_best_columns(header: Header, named: Mapping[Column, list[int]], sample: Sample) -> Header:
    """Chooses among the columns that each name could be, by what they contain."""
    columns: dict[Column, int] = {name: candidates[0] for name, candidates in named.items() if name != "memo"}
    if dates := sorted(named.get("date", ()), key=lambda at: sample[at] != () and not any(map(is_date, sample[at]))):
        columns |= dict(zip(("date", "other_date"), dates, strict=False))
    for name in MONEY:
        columns.pop(name, None)
    columns |= _money_columns(named, sample)
    texts = [at for at in (*named.get("payee", ()), *named.get("memo", ())) if any(sample[at]) or not sample[at]]
    if header.layout.is_statement:
        columns = {name: at for name, at in columns.items() if name not in ("direction", "payee", "currency")}
        columns |= _payee_column(named, sample) | _currency_column(header, columns, named.get("currency", ()), sample)
        columns |= direction_column(named.get("direction", ()), sample) if "amount" in columns else {}
        if unknown := _unknown_texts(header, columns, named, sample):
            columns.setdefault("payee", unknown[0])
            texts += unknown
    memos = [at for at in dict.fromkeys(texts) if at != columns.get("payee")]
    return replace(header, columns=columns, memos=memos[:_MOST_MEMOS])


def _money_columns(named: Mapping[Column, list[int]], sample: Sample) -> dict[Column, int]:
    def best(name: Column) -> Iterator[tuple[Column, int]]:
        usable = [at for at in named.get(name, ()) if not any(sample[at]) or any(map(is_amount, sample[at]))]
        if candidates := usable or named.get(name, []):
            yield name, max(candidates, key=lambda at: all(sample[at]) if name == "amount" else any(sample[at]))

    fee = {name: at for name, at in best("fee") if all(map(is_amount, filter(None, sample[at])))}
    sides = dict([*best("money_out"), *best("money_in")])
    if len(sides) == 2 and ("amount" not in named or any(any(sample[at]) for at in sides.values())):
        return sides | fee
    return dict(best("amount")) | fee


def _unknown_texts(
    header: Header, columns: Mapping[Column, int], named: Mapping[Column, list[int]], sample: Sample
) -> list[int]:
    """Columns of words under no known heading, if they have none at all or say more than the payee's does."""

    def variety(at: int) -> int:
        return len({tuple(_WORD.findall(cell[:100])) for cell in set(sample[at])} - {()})

    known = {*columns.values(), *(at for places in named.values() for at in places)}
    to_beat = variety(columns["payee"]) if "payee" in columns else 0
    found = {at: variety(at) for at in range(min(len(sample), COLUMNS_SAMPLED)) if at not in known}
    telling = [at for at, count in found.items() if count > (2 * to_beat if header.cells[at] else 1)]
    return sorted(telling, key=lambda at: -found[at])


def _payee_column(named: Mapping[Column, list[int]], sample: Sample) -> dict[Column, int]:
    """A column that never changes names the account or its holder."""
    payees = [at for at in named.get("payee", ()) if any(sample[at]) or not sample[at]]
    payees.sort(key=lambda at: len(sample[at]) > 2 and len(set(sample[at])) == 1)
    payees += [at for at in named.get("memo", ()) if any(sample[at])]
    return {"payee": payees[0]} if payees else {}


def direction_column(named: Sequence[int], sample: Sample) -> dict[Column, int]:
    """One that has only marks of debit and credit, whatever its heading. Else one that is named so."""
    for at in (*named, *range(len(sample))):
        marks = set(sample[at])
        signs = {DIRECTIONS.get(key_of(cell), 0) for cell in marks if cell} if len(marks) < 7 else {0}
        is_only_mark = len(signs) == 1 and marks & {"CR", "Cr", "DR", "Dr", "S", "DBIT"}
        if signs == {-1, 1} or (0 not in signs and signs and (at in named or is_only_mark)):
            return {"direction": at}
    return {"direction": named[0]} if named else {}


def _currency_column(
    header: Header, columns: Mapping[Column, int], named: Sequence[int], sample: Sample
) -> dict[Column, int]:
    """Of the columns of currencies, the one that belongs to the amount."""
    money = [columns[name] for name in MONEY if name in columns]
    if not money or any(_units(header.cells[at]) for at in money):
        return {}

    def has_part(at: int, parts: Sequence[str]) -> list[str]:
        return [part for part in parts if part in key_of(header.cells[at])]

    def is_ours(at: int) -> bool:
        """`Original currency` goes with `Original amount`, and one beside another amount with that one."""
        if foreign := has_part(at, FOREIGN):
            return bool(has_part(money[0], foreign))
        beside = [each for each in (at - 1, at + 1) if 0 <= each < len(sample) and each != columns.get("balance")]
        is_anothers = any(_is_money(sample[each]) for each in beside) and not any(each in money for each in beside)
        return at in named or (all(sample[at]) and (not is_anothers or bool(has_part(at, BILLED))))

    found = [at for at, cells in enumerate(sample) if any(cells) and all(map(_is_code, set(cells) - {""}))]
    ranked = sorted(
        filter(is_ours, found),
        key=lambda at: (not all(sample[at]), not has_part(at, BILLED), at - 1 not in money, len(set(sample[at])) > 1),
    )
    return {"currency": ranked[0]} if ranked else {}


def _is_money(cells: Sequence[str]) -> bool:
    return any(not cell.isdigit() and is_amount(cell) and not is_date(cell) for cell in cells[:20])


def _is_code(cell: str) -> bool:
    return len(cell) < 6 and is_currency(cell.casefold()) and (len(cell) > 2 or not cell.isalpha())


def _units(cell: str) -> list[str]:
    return [token for token in re.split(r"[\s()\[\]_]+", plain(cell).casefold()) if token and is_currency(token)]


def _without_unit(cell: str) -> str:
    name = words(re.sub(r"[(\[].*[)\]]", "", plain(cell)))
    start, _, last = name.rpartition(" ")
    return (start.removesuffix(" in").removesuffix(" en") if start and is_currency(last) else name).replace(" ", "")
