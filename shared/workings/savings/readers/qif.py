"""QIF files give accounts and their types, categories, transfers and splits."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from workings.core import limits
from workings.core.exact import Exact
from workings.core.remarks import Remarks
from workings.core.wording import fold
from workings.files.amounts import is_amount
from workings.files.cells import CellError
from workings.files.columns.header import Header
from workings.files.columns.table import Table
from workings.files.columns.vocabulary import Column, Vocabulary
from workings.files.grids import File, Grid
from workings.files.text import whole_text
from workings.savings.categories import usual_kind
from workings.savings.ledger import NO_CATEGORIES, OPENING_BALANCE, Account, Category, Reading
from workings.savings.readers.context import AS_SPECIFIED, ExportContext, either_sign
from workings.savings.readers.statements import BankStatement, as_reading
from workings.savings.readers.wording import WORDS

_PORTFOLIOS = ("invst", "port", "mutual", "401(k)/403(b)")
_LISTS = ("cat", "class", "memorized", "security", "prices", "tag", "budget", "invitem", "template", "payee", "bill")
_COLUMNS = Vocabulary({"date": Column((), holds="dates"), "amount": Column((), holds="amounts")}, [["date", "amount"]])
_HEADER = Header(_COLUMNS, 0, ["", ""], [], {}, {"date": 0, "amount": 1})


class _Record(NamedTuple):
    row: int
    section: str
    fields: dict[str, str]
    splits: dict[int, dict[str, str]]  # by row


def read(file: File, context: ExportContext) -> Iterator[Reading]:
    text = whole_text(file)
    context.allowance.take(file, cells=text.count("\n"))
    context.allowance.take(file, rows=sum(1 for _ in re.finditer(r"\n[^\S\n]*[$!^]", text)))  # records and splits
    yield _QifFile(file, context).reading(list(_records(text)))


def _records(text: str) -> Iterator[_Record]:
    """Yield the records, each of which ends at a caret, a heading or the end of the file."""
    record, split = _Record(0, "", {}, {}), dict[str, str]()
    for row, line in enumerate([*text.split("\n"), "^"], 1):
        line = line.strip()
        code, value = line[:1], line[1 : limits.NAME_CHARACTERS].lstrip()
        if code in ("^", "!"):
            if record.fields:
                yield record
            is_section = code == "!" and not value.lower().startswith(("option", "clear"))
            section = value.lower().removeprefix("type:").strip() if is_section else record.section
            record = _Record(0, section, {}, {})
        elif code in ("S", "E", "$") and record.section not in (*_LISTS, "account"):
            if not record.splits or code == "S" or code in split:
                split = record.splits[row] = {}
            split[code] = value if code != "$" or is_amount(value) else ""  # the total still counts
        elif code.isalpha():
            record = record if record.row else _Record(row, *record[1:])
            record.fields.setdefault(code, value)


class _QifFile:
    def __init__(self, file: File, context: ExportContext) -> None:
        self._file, self._context, self._settings = file, context, context.settings(file, None)
        self._remarks, self._place = Remarks(), cache(self._place_of)
        self._income: set[str] = set()  # the categories that the file lists as such

    def reading(self, records: list[_Record]) -> Reading:
        statements = [BankStatement()]
        transactions = [(record, statements[-1]) for record in records if self._is_transaction(record, statements)]
        table = self._as_table([record for record, _ in transactions])
        days, (values,) = dict(zip(table.numbers, self._context.days_of(table), strict=True)), table.amounts("amount")
        sign = -1 if self._settings.outflow_sign == "positive" else 1
        amounts = {row: sign * value for row, value in zip(table.numbers, values, strict=True) if value is not None}
        if empty := [row for row in table.numbers if row not in amounts]:
            raise table.refusal("an empty cell is not an amount.", empty)
        for record, statement in transactions:
            if day := days.get(record.row):  # unless the caller left it out
                self._add(statement, record, day, amounts)
        statements = [each for each in statements if each.lines or each.number]
        reading = as_reading(self._file, "QIF", statements, self._context, self._remarks)
        for line in reading.lines if all(x.category in (None, OPENING_BALANCE) for x in reading.lines) else ():
            line.category = line.category or NO_CATEGORIES
        reading.is_statement = not any(record.splits or record.section == "cat" for record in records)  # else an app's
        reading.summary = {"date_order": table.date_order, "decimal_mark": table.figures.mark.choice}
        if len({line.account for line in reading.lines}) == 1 and not self._settings.outflow_sign:
            reading.signs = either_sign(self._file.name, [AS_SPECIFIED])
        return reading

    def _is_transaction(self, record: _Record, statements: list[BankStatement]) -> bool:
        """Return true for a transaction of the last statement. Another record may start one, or list a category."""
        fields, section, last, types = record.fields, record.section, statements[-1], WORDS.data["qif_accounts"]
        if section == "account" and fields.get("N"):
            statements.append(BankStatement(fields["N"], types.get(fields.get("T", "").lower(), "")))
        elif section == "cat" and "I" in fields:
            self._income.add(fold(fields.get("N", "")))
        elif section in _PORTFOLIOS:
            self._remarks.note(f"In {self._file.name}, trades within an investment account were not read.")
        elif fields.get("C", "").upper() == "V":  # void, in some programs' exports
            last.pending.append(record.row)
        elif section not in (*_LISTS, "account") and (record.splits or not fields.keys().isdisjoint("DTU")):
            if not last.number and _is_opening(record):
                last.number = fields.get("L", "").strip("[] ")  # which is how Quicken names it
            last.account_type = last.account_type or types.get(section, "")
            return True
        return False

    def _as_table(self, records: Sequence[_Record]) -> Table:
        """Return the dates and amounts of the records and their splits as a table, each on its own line's row."""
        rows, as_cell = dict[int, list[str]](), cache(_date_cell)
        for row, _, fields, splits in records:
            day = as_cell(fields.get("D", ""))
            rows |= {at: [day, split["$"]] for at, split in splits.items() if split.get("$")}
            rows[row] = [day, fields.get("T") or fields.get("U", "")]
        grid = Grid(self._file, None, [rows.get(row, []) for row in range(1, max(rows, default=0) + 1)])
        table = Table(grid, _HEADER, self._settings, self._remarks)
        for day, _ in table.others.values():
            raise table.refusal(str(CellError(day, "is not a date.")), list(table.others))
        return table

    def _add(self, statement: BankStatement, record: _Record, day: date, amounts: Mapping[int, Exact]) -> None:
        get, name = record.fields.get, self._file.name
        parts = [(amounts[row], x.get("S", ""), x.get("E", "")) for row, x in record.splits.items() if row in amounts]
        rest = amounts[record.row] - sum(amount for amount, _, _ in parts)
        if parts and rest:
            self._remarks.note(f"In {name}, where splits do not add up to their total, the rest is a line of its own.")
        for amount, place, memo in [*parts, (rest, get("L", ""), "")] if rest or not parts else parts:
            line = statement.add(record.row, day, amount, get("P", ""), memo or get("M", ""), "", "")
            category, other = (OPENING_BALANCE, None) if _is_opening(record) else self._place(place)
            line.category, line.transfer = category, None if other and other.name == statement.number else other

    def _place_of(self, text: str) -> tuple[Category | None, Account | None]:
        """Return the category in `Group:Category/Class`, or the other account in `[Account]`."""
        if transfer := re.match(r"\[\s*([^]\s][^]]*)\]", text):
            return None, self._context.names.accounts[transfer[1].strip()]
        path = text.partition("/")[0].strip()
        group, _, name = path.rpartition(":")
        kind = "income" if fold(path) in self._income else usual_kind(name, group.partition(":")[0])
        return self._context.names.category(name, group, kind), None


def _is_opening(record: _Record) -> bool:
    return record.fields.get("P", "").lower() == "opening balance"


def _date_cell(text: str) -> str:
    """Return a date in the usual form. Quicken pads with spaces, and marks a year from 2000 so: `1/ 5' 4`."""
    text = re.sub(r"' ?([0-9]{1,2})$", lambda year: f"/{2000 + int(year[1])}", text)
    return re.sub(r" *([-/.']) *", r"\1", text).replace("'", "/")
