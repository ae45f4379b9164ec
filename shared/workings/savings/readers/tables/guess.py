"""Finds a table's columns from what they contain, when its headings are unknown or missing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from statistics import median_low
from typing import NamedTuple

from workings.core.exact import Exact
from workings.files.amounts import is_amount, read_thousandths
from workings.files.cells import CellError, Grid
from workings.files.dates import is_date
from workings.savings.readers.balances import check_steps, signs_from
from workings.savings.readers.directions import usual_sign
from workings.savings.readers.tables.body import BLANKS
from workings.savings.readers.tables.header import (
    COLUMNS_SAMPLED,
    ROWS_SAMPLED,
    Header,
    Sample,
    direction_column,
    named_columns,
    places_of,
    sample_of,
    with_best_columns,
)
from workings.savings.readers.tables.headings import FOREIGN, MONEY, Column, key_of
from workings.savings.readers.tables.layouts import BANK

_MOST_NUMBER_COLUMNS = 8
_DAY_NUMBER, _ANY_DATE = re.compile(r"4[0-9]{4}(\.[0-9]+)?"), "2000-01-01"  # from 2009 to 2036
_REFERENCE = re.compile(r"0[0-9]+|[0-9 ]{10,}")

Numbers = dict[int, list[Exact | None]]  # by column


class ColumnGuess(NamedTuple):
    """One way in which the amounts could be read."""

    columns: dict[Column, int]
    is_proven: bool = False  # by a running balance
    is_evident: bool = False  # it has its own signs, or marks of debit and credit


class Guesses(NamedTuple):
    header: Header  # with all but the amounts
    candidates: list[ColumnGuess]  # the likeliest first

    @property
    def only(self) -> ColumnGuess | None:
        """The one that is proven, or else the only one that is evident."""
        likely = [each for each in self.candidates if each.is_proven][:1] or [
            x for x in self.candidates if x.is_evident
        ]
        return likely[0] if len(likely) == 1 else None


def guess_columns(grid: Grid) -> Guesses | None:
    rows = _with_day_numbers_as_dates([row[:COLUMNS_SAMPLED] for row in grid.rows[:ROWS_SAMPLED]])
    dates = Counter(at for row in rows if _has_amount(row) for at, cell in enumerate(row) if _is_written_date(cell))
    if not dates:
        return None
    date_at = min(at for at, count in dates.items() if 10 * count >= 9 * max(dates.values()))
    dated = [at for at, row in enumerate(rows) if _has_amount(row) and any(map(_is_written_date, row[date_at:][:1]))]
    start, cells = _row_above_data(rows, dated)
    data = [rows[at] for at in dated if at >= start]
    widths = Counter(map(len, data))
    widest, usual = max(len(cells), *widths), min(widths, key=lambda width: (-widths[width], width))
    guesses = _guesses(Header(BANK, {}, cells + [""] * (widest - len(cells)), start), data, date_at)
    if not guesses.only and not cells and usual < widest:  # a separator within a text may have shifted some rows
        narrow = _guesses(Header(BANK, {}, [""] * usual, start), [row for row in data if len(row) == usual], date_at)
        return narrow if narrow.candidates else guesses
    return guesses


def _with_day_numbers_as_dates(rows: list[list[str]]) -> list[list[str]]:
    """A spreadsheet's day numbers look like amounts, so they count only if most rows have one and none has a date."""
    counts = Counter(at for row in rows for at, cell in enumerate(row) if _DAY_NUMBER.fullmatch(cell))
    at, count = counts.most_common(1)[0] if counts else (0, 0)
    if 2 * count <= sum(map(bool, rows)) or any(_is_written_date(cell) for row in rows[-count:] for cell in row):
        return rows
    return [
        [_ANY_DATE if place == at and _DAY_NUMBER.fullmatch(x) else x for place, x in enumerate(row)] for row in rows
    ]


def _row_above_data(rows: list[list[str]], dated: list[int]) -> tuple[int, list[str]]:
    """The row above the data, and its cells if it is a header."""
    filled = [sum(map(bool, row)) for row in rows]
    usual = median_low(filled[at] for at in dated)
    first = next(at for at in dated if filled[at] >= min(usual, max(3, usual - 3)))
    for at in reversed(range(max(0, first - 4), first)):
        if filled[at] >= max(2, usual - 1) and not any(map(_is_written_date, rows[at])) and not _has_amount(rows[at]):
            return at + 1, rows[at]
    # A transaction with a bad date must not pass for a title.
    # A title may have a balance and its date, but not where the transactions have theirs.
    date_places = [{place for place, cell in enumerate(row) if _is_written_date(cell)} for row in rows[: first + 1]]
    full = (at for at in range(first) if filled[at] >= filled[first] - 1 and len(rows[at]) >= len(rows[first]))
    return next((at for at in full if _has_amount(rows[at]) and date_places[at] <= date_places[first]), first), []


def _guesses(header: Header, data: list[list[str]], date_at: int) -> Guesses:
    sample = sample_of(data, [date_at], len(header.cells))
    dates = [at for at, cells in enumerate(sample) if any(cells) and all(map(_is_written_date, filter(None, cells)))]
    named = named_columns(BANK, places_of(header.cells))
    named["date"] = list(dict.fromkeys([*(at for at in named.get("date", ()) if at in dates), date_at, *dates]))
    numbers = _number_columns(sample, {*named["date"]})
    texts = [at for at, cells in enumerate(sample) if at not in (*named["date"], *numbers) and _wordiness(cells)]
    texts = [at for at in texts if not any(at in named.get(name, ()) for name in ("account", "category", "status"))]
    named["memo"] = [*named.get("memo", ()), *sorted(texts, key=lambda at: -_wordiness(sample[at]))]
    candidates = list(_candidates(header, named, sample, numbers))
    money = candidates[0].columns if candidates else {}
    named = {name: found for name, found in named.items() if name not in MONEY}
    named |= {name: [at] for name, at in money.items() if name in MONEY}
    if "amount" not in named and len(money.keys() & MONEY) == 1:
        named["amount"] = [next(iter(money.values()))]
    return Guesses(replace(with_best_columns(header, named, sample), is_guess=True), candidates)


def _number_columns(sample: Sample, dates: set[int]) -> Numbers:
    """Those that could be money, with the ones that are written like it first. Of two alike, only the first."""
    found: Numbers = {}
    for at in sorted(range(len(sample)), key=lambda at: not _is_written_like_money(sample[at])):
        cells = [cell for cell in sample[at] if cell not in BLANKS]
        odd = [cell for cell in cells if _REFERENCE.fullmatch(cell) or not is_amount(cell)]
        if at in dates or 10 * len(odd) >= len(cells) or len(found) == _MOST_NUMBER_COLUMNS:
            continue
        values = _values(set(cells).difference(odd))
        if any(values.values()) and (column := [values.get(cell) for cell in sample[at]]) not in found.values():
            found[at] = column
    return found


def _values(cells: set[str]) -> dict[str, Exact]:
    for mark in (None, ".", ","):
        try:
            return read_thousandths(sorted(cells), mark).values
        except CellError:
            continue
    return {}


def _candidates(header: Header, named: dict[Column, list[int]], sample: Sample, numbers: Numbers) -> list[ColumnGuess]:
    direction = direction_column((), sample)
    balances = named.get("balance", [])
    amounts = {at: values for at, values in numbers.items() if at not in balances}
    ranked: list[tuple[tuple[object, ...], ColumnGuess]] = []
    for columns, signed in _ways_to_give_amounts(amounts):
        used = list(columns.values())
        is_money = all(_is_written_like_money(sample[at]) for at in used)
        is_named = all(at in named.get(name, ()) for name, at in columns.items())
        is_foreign = any(part in key_of(header.cells[at]) for at in used for part in FOREIGN[:-1])
        has_minus = any(value and value < 0 for value in numbers[used[0]])
        marks = direction if "amount" in columns else {}
        others = {at: values for at, values in numbers.items() if at not in used}
        balance = _balance_of(signed, others, unsigned=not has_minus and "amount" in columns, exact=len(used) == 2)
        is_evident = (has_minus or (is_money and bool(marks)) or (is_named and len(used) == 2)) and not is_foreign
        columns = {**columns, **marks} | ({} if balance is None else {"balance": balance})
        merit = (
            balance is not None,
            is_evident,
            is_named,
            is_money,
            len(used),
            -usual_sign(map(_sign, signed)),
            -used[0],
        )
        ranked.append((merit, ColumnGuess(columns, balance is not None, is_evident)))
    return [guess for _, guess in sorted(ranked, key=lambda each: each[0], reverse=True)]


def _ways_to_give_amounts(numbers: Numbers) -> Iterator[tuple[dict[Column, int], list[Exact]]]:
    """A column that every row fills, or two of which each row fills one."""
    for at, values in numbers.items():
        if 10 * values.count(None) <= len(values):
            yield {"amount": at}, [value or 0 for value in values]
    for (out_at, outs), (in_at, ins) in permutations(numbers.items(), 2):
        rows = list(zip(outs, ins, strict=True))
        is_split = not any(out and money_in for out, money_in in rows) and 10 * rows.count((None, None)) <= len(rows)
        if is_split and usual_sign(filter(None, ins)) > 0:
            sign = -usual_sign(filter(None, outs))
            yield {"money_out": out_at, "money_in": in_at}, [(b or 0) + sign * (a or 0) for a, b in rows]


def _balance_of(amounts: list[Exact], others: Numbers, *, unsigned: bool, exact: bool) -> int | None:
    """The column whose steps these amounts are. If `exact`, it must also rise with them."""
    for at, balances in others.items():
        if len(set(balances) - {None}) < 2 or 2 * amounts.count(0) >= len(amounts):
            continue
        steps = check_steps(amounts, balances)
        if steps.is_proof and not (exact and steps.is_opposite):
            return at
        if unsigned and signs_from(amounts, balances):
            return at
    return None


def _sign(amount: Exact) -> int:
    return (amount > 0) - (amount < 0)


def _is_written_like_money(cells: Sequence[str]) -> bool:
    return any(not cell.isdigit() for cell in cells if cell not in BLANKS)


def _wordiness(cells: Sequence[str]) -> int:
    return sum(sum(map(str.isalpha, cell[:100])) for cell in set(cells))


def _has_amount(row: Sequence[str]) -> bool:
    return any(is_amount(cell) and not _is_written_date(cell) for cell in row if cell)


def _is_written_date(cell: str) -> bool:
    return is_date(cell) and (not is_amount(cell) or (len(cell) in (8, 14) and cell.isdigit() and cell[:2] == "20"))
