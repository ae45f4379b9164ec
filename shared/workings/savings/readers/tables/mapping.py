"""Settles a table's columns: as the caller mapped them, by their headings, or from what they contain."""

from collections.abc import Mapping
from dataclasses import replace

from workings.core.errors import InvalidInput
from workings.core.fixes import Fix, file_fix
from workings.core.remarks import Remarks
from workings.core.wording import did_you_mean, listed, quoted
from workings.files.cells import Grid
from workings.savings.inputs import MappedColumn
from workings.savings.readers.tables.guess import ColumnGuess, Guesses, guess_columns
from workings.savings.readers.tables.header import ROWS_SEARCHED, Header, find_header
from workings.savings.readers.tables.headings import Column, key_of
from workings.savings.readers.tables.layouts import BANK

_MOST_CANDIDATES = 4
_TITLES = {
    "date": "the date", "payee": "the payee", "amount": "the amount", "money_out": "money out", "money_in": "money in",
    "direction": "debit or credit", "balance": "the balance",
}  # fmt: skip


def map_columns(grid: Grid, chosen: Mapping[MappedColumn, str | int], remarks: Remarks) -> Header | InvalidInput:
    """Gives a refusal, and does not raise it, for a table that may be no ledger at all."""
    header = find_header(grid)
    guesses = None if header else guess_columns(grid)
    if chosen:
        header = header or (guesses and guesses.header)
        header = _as_chosen(grid, header, chosen)
        if header.is_complete and (not header.is_guess or chosen.keys() & {"amount", "money_out", "money_in"}):
            return replace(header, is_guess=False)
        guesses = guesses and guesses._replace(header=header)
    elif header:
        return header
    if not guesses or not (only := guesses.only):
        return _unknown(grid, guesses)
    header = guesses.header.with_columns(only.columns)
    how = _described(header, header.columns)
    if only.is_proven:
        remarks.note(f"{grid.name} has no known header. Its balance shows that it reads with {how}.")
    else:
        remarks.warn(
            "columns_guessed", f"{grid.name} has no known header, so it was read with {how}.", _fixes(grid, guesses)
        )
    return header


def as_option(columns: Mapping[Column, int]) -> dict[str, int]:
    return {name: columns[name] + 1 for name in _TITLES if name in columns}  # type: ignore[index]


def _as_chosen(grid: Grid, header: Header | None, chosen: Mapping[MappedColumn, str | int]) -> Header:
    headings = {key_of(place) or place for place in chosen.values() if isinstance(place, str)}
    top = grid.rows[:ROWS_SEARCHED]
    if not header or not headings <= _keys(header.cells).keys():
        row = max(range(len(top)), key=lambda at: len(headings & _keys(top[at]).keys()))
        width = max(map(len, grid.rows))
        cells = (header.cells if header and not headings & _keys(top[row]).keys() else top[row]) if headings else []
        header = Header(BANK, {}, cells + [""] * (width - len(cells)), row + 1 if headings else 0)
    places, columns = _keys(header.cells), dict[Column, int]()
    for name, place in chosen.items():
        at = places.get(key_of(place) or place) if isinstance(place, str) else place - 1
        if at is None:
            hint = did_you_mean(str(place), header.cells)
            raise grid.refusal(f"columns gives {quoted(str(place))} for {name}, and no column has that heading.{hint}")
        if at >= len(header.cells):
            raise grid.refusal(f"columns gives {place} for {name}, and there are only {len(header.cells)} columns.")
        columns[name] = at
    return header.with_columns(columns)


def _keys(cells: list[str]) -> dict[str, int]:
    return {key_of(cell[:300]) or cell: at for at, cell in reversed(list(enumerate(cells)))}


def _described(header: Header, columns: Mapping[Column, int]) -> str:
    def place(at: int) -> str:
        return quoted(header.cells[at]) if header.cells[at] else f"column {at + 1}"

    return listed([f"{place(number - 1)} as {_TITLES[name]}" for name, number in as_option(columns).items()])


def _fixes(grid: Grid, guesses: Guesses) -> list[Fix]:
    header, fixes = guesses.header, list[Fix]()
    shared: dict[Column, int] = {name: at for name, at in header.columns.items() if name in ("date", "payee")}
    candidates = [variant for guess in guesses.candidates for variant in _variants(guess)]
    for columns in candidates[: _MOST_CANDIDATES + 1]:
        label = f"Read {_described(header, columns)}"
        fixes.append(file_fix(grid.name, label, suggested=not fixes, columns=as_option({**shared, **columns})))
    return fixes


def _variants(guess: ColumnGuess) -> list[dict[Column, int]]:
    """A lone column with no signs may be all purchases."""
    is_unsigned = list(guess.columns) == ["amount"] and not guess.is_evident
    return [guess.columns, {"money_out": guess.columns["amount"]}] if is_unsigned else [guess.columns]


def _unknown(grid: Grid, guesses: Guesses | None) -> InvalidInput:
    cells = guesses.header.cells if guesses else []
    cells = cells if any(cells) else max(grid.rows[:ROWS_SEARCHED], key=len) or next(filter(None, grid.rows))
    seen = listed([quoted(cell) for cell in cells if cell])
    if guesses and guesses.candidates:
        reason = f"its columns are not known, and no balance shows which has the amounts. It has {seen}."
    else:
        reason = (
            f"none of its first {ROWS_SEARCHED} rows is a header with a date and an amount. The likeliest has {seen}."
        )
    return grid.refusal(
        f"{reason} Name them with columns, in file_options.", fixes=_fixes(grid, guesses) if guesses else ()
    )
