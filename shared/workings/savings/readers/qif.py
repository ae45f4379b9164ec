"""Reads QIF: its accounts and their types, categories, transfers and splits."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from workings.core import limits
from workings.core.exact import Exact
from workings.core.remarks import Remarks
from workings.core.wording import fold
from workings.files.amounts import is_amount, mark_warnings, read_thousandths
from workings.files.archives import File
from workings.files.cells import CellError, Grid
from workings.files.dates import read_dates
from workings.files.text import whole_text
from workings.savings.categories import usual_kind
from workings.savings.ledger import NO_CATEGORIES, OPENING_BALANCE, Account, Category, Line, Reading
from workings.savings.readers.context import SIGN_OPTIONS, ExportContext
from workings.savings.readers.statements import set_type

_REGISTERS = {"bank": "", "cash": "cash", "ccard": "card", "oth a": "investment", "oth l": "loan"}
_ACCOUNT_TYPES = _REGISTERS | dict.fromkeys(("invst", "port", "mutual", "401(k)/403(b)"), "investment")
_LISTS = ("cat", "class", "memorized", "security", "prices", "tag", "budget", "invitem", "template", "payee", "bill")
_SHORT_YEAR = re.compile(r"' ?([0-9]{1,2})$")


class _Record(NamedTuple):
    row: int
    section: str
    fields: dict[str, str]
    splits: list[dict[str, str]]


def read(file: File, context: ExportContext) -> Iterator[Reading]:
    text = whole_text(file)
    context.allowance.take(file, cells=text.count("\n"))
    context.allowance.take(file, rows=sum(1 for _ in re.finditer(r"\n[^\S\n]*[$!^]", text)))  # records and splits
    yield _QifFile(file, context).reading(list(_records(text)))


def _records(text: str) -> Iterator[_Record]:
    """A record ends at a caret, a heading or the end of the file."""
    record = _Record(0, "", {}, [])
    for row, line in enumerate([*text.split("\n"), "^"], 1):
        line = line.strip()
        code, value = line[:1], line[1 : limits.NAME_CHARACTERS].lstrip()
        if code in ("^", "!"):
            if record.fields:
                yield record
            is_section = code == "!" and not value.lower().startswith(("option", "clear"))
            section = value.lower().removeprefix("type:").strip() if is_section else record.section
            record = _Record(0, section, {}, [])
        elif code in ("S", "E", "$") and record.section not in (*_LISTS, "account"):
            if not record.splits or code == "S" or code in record.splits[-1]:
                record.splits.append({})
            record.splits[-1][code] = value if code != "$" or is_amount(value) else ""  # the total still counts
        elif code.isalpha():
            record = record if record.row else _Record(row, *record[1:])
            record.fields.setdefault(code, value)


class _QifFile:
    def __init__(self, file: File, context: ExportContext) -> None:
        self._grid, self._names, self._settings = Grid(file, None, []), context.names, context.settings(file, None)
        self._remarks, self._unnamed = Remarks(), Account(file.name)
        self._income: dict[str, bool] = {}  # by category, if the file lists them
        self._places: dict[str, tuple[Category | None, Account | None]] = {}

    def reading(self, records: list[_Record]) -> Reading:
        transactions, name = list(self._transactions(records)), self._grid.name
        days, order = self._days([record for record, _ in transactions])
        amounts, mark = self._amounts([record for record, _ in transactions])
        lines = [line for record, account in transactions for line in self._lines(record, account, days, amounts)]
        if not any(line.category not in (None, OPENING_BALANCE) for line in lines):
            lines = [line._replace(category=line.category or NO_CATEGORIES) for line in lines]
        is_lone = len({line.account for line in lines}) == 1 and not self._settings.outflow_sign
        return Reading(
            name=name,
            lines=lines,
            remarks=self._remarks,
            layout="QIF",
            marks_transfers=False,
            is_statement=not any(record.splits or record.section == "cat" for record in records),  # else an app's
            unnamed_account=self._unnamed if any(line.account is self._unnamed for line in lines) else None,
            summary={"date_order": order, "decimal_mark": mark},
            assumed_sign=SIGN_OPTIONS._replace(fits_balance=True) if is_lone else None,
        )

    def _transactions(self, records: list[_Record]) -> Iterator[tuple[_Record, Account]]:
        stated = self._settings.account if sum(record.section == "account" for record in records) < 2 else None
        account = self._names.accounts[stated] if stated else self._unnamed
        for record in records:
            fields, section = record.fields, record.section
            if section == "account" and fields.get("N"):
                account = self._names.accounts[stated or fields["N"]]
                set_type(account, _ACCOUNT_TYPES.get(fields.get("T", "").lower(), ""))
            elif section == "cat":
                self._income[fold(fields.get("N", ""))] = "I" in fields
            elif _ACCOUNT_TYPES.get(section) == "investment" and section not in _REGISTERS:
                self._remarks.note(f"In {self._grid.name}, trades within an investment account were not read.")
            elif section not in (*_LISTS, "account") and (record.splits or not fields.keys().isdisjoint("DTU")):
                if account is self._unnamed and _is_opening(record) and fields.get("L", "").strip("[] "):
                    account = self._names.accounts[fields["L"].strip("[] ")]  # which is how Quicken names it
                set_type(account, _REGISTERS.get(section, ""))
                yield record, account

    def _days(self, records: list[_Record]) -> tuple[dict[int, date], str | None]:
        as_cell = cache(_date_cell)
        cells = {record.row: as_cell(record.fields.get("D", "")) for record in records}
        try:
            dates = read_dates(cells.values(), self._settings.date_order)
        except CellError as error:
            raise self._grid.cell_refusal(error, next(row for row in cells if cells[row] == error.cell)) from None
        return {row: dates.values[cell] for row, cell in cells.items()}, dates.order

    def _amounts(self, records: list[_Record]) -> tuple[dict[str, Exact], str]:
        cells = {cell: record.row for record in reversed(records) for cell in _amount_cells(record)}
        try:
            amounts = read_thousandths(reversed(cells), self._settings.decimal_mark)
        except CellError as error:
            raise self._grid.cell_refusal(error, cells[error.cell]) from None
        self._remarks.warnings += mark_warnings(self._grid.name, amounts)
        sign = -1 if self._settings.outflow_sign == "positive" else 1
        exact = {cell: sign * value for cell, value in amounts.values.items()}
        return exact, amounts.mark.choice

    def _lines(
        self, record: _Record, account: Account, days: dict[int, date], amounts: dict[str, Exact]
    ) -> Iterator[Line]:
        get, name = record.fields.get, self._grid.name
        parts = [(amounts[each["$"]], each.get("S", ""), each.get("E", "")) for each in record.splits if each.get("$")]
        rest = amounts[_amount_cells(record)[0]] - sum(amount for amount, _, _ in parts)
        if parts and rest:
            self._remarks.note(f"In {name}, where splits do not add up to their total, the rest is a line of its own.")
        for amount, place, memo in [*parts, (rest, get("L", ""), "")] if rest or not parts else parts:
            category, other = (OPENING_BALANCE, None) if _is_opening(record) else self._place(place)
            memo = memo or get("M", "")
            other = None if other is account else other
            yield Line(days[record.row], account, amount, category, get("P") or memo, other, name, record.row, memo)

    def _place(self, text: str) -> tuple[Category | None, Account | None]:
        """`Group:Category/Class`, or `[Account]` for a transfer."""
        if text not in self._places:
            if transfer := re.match(r"\[\s*([^]\s][^]]*)\]", text):
                self._places[text] = None, self._names.accounts[transfer[1].strip()]
            else:
                path = text.partition("/")[0].strip()
                group, _, name = path.rpartition(":")
                kind = "income" if self._income.get(fold(path)) else usual_kind(name, group.partition(":")[0])
                self._places[text] = self._names.category(name, group, kind), None
        return self._places[text]


def _is_opening(record: _Record) -> bool:
    return record.fields.get("P", "").lower() == "opening balance"


def _amount_cells(record: _Record) -> list[str]:
    """The total, and then the splits."""
    total = record.fields.get("T") or record.fields.get("U", "")
    return [total, *(split["$"] for split in record.splits if split.get("$"))]


def _date_cell(text: str) -> str:
    """Quicken pads with spaces, and puts an apostrophe before a year from 2000: `1/ 5' 4`."""
    text = _SHORT_YEAR.sub(lambda year: f"/{2000 + int(year[1])}", text)
    return re.sub(r" *([-/.']) *", r"\1", text).replace("'", "/")
