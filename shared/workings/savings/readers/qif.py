"""QIF files give accounts and their types, categories, transfers and splits."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from workings.core import limits
from workings.core.decision import Clue, Evidence
from workings.core.exact import Exact
from workings.core.remarks import Remarks
from workings.core.wording import fold
from workings.files.amounts import is_amount
from workings.files.archives import File
from workings.files.cells import CellError, Grid
from workings.files.columns.header import Header
from workings.files.columns.table import Table
from workings.files.columns.vocabulary import Column, Vocabulary
from workings.files.text import whole_text
from workings.savings.categories import usual_kind
from workings.savings.ledger import NO_CATEGORIES, OPENING_BALANCE, Account, Category, Line, Reading
from workings.savings.readers.context import ExportContext, either_sign
from workings.savings.readers.statements import set_type

_REGISTERS = {"bank": "", "cash": "cash", "ccard": "card", "oth a": "investment", "oth l": "loan"}
_PORTFOLIOS = ("invst", "port", "mutual", "401(k)/403(b)")
_LISTS = ("cat", "class", "memorized", "security", "prices", "tag", "budget", "invitem", "template", "payee", "bill")
_COLUMNS = Vocabulary({"date": Column((), holds="dates"), "amount": Column((), holds="amounts")}, [["date", "amount"]])
_HEADER = Header(_COLUMNS, 0, ["", ""], [], {}, {"date": 0, "amount": 1})
_AS_SPECIFIED = Clue(Evidence.PATTERN, "QIF writes money out as negative")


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
        self._file, self._names, self._settings = file, context.names, context.settings(file, None)
        self._remarks, self._unnamed = Remarks(), Account(file.name)
        self._income: set[str] = set()  # the categories that the file lists as such
        self._place = cache(self._place_of)

    def reading(self, records: list[_Record]) -> Reading:
        transactions = list(self._transactions(records))
        table = self._as_table([record for record, _ in transactions])
        days = dict(zip(table.numbers, *table.dates("date"), strict=True))
        sign = -1 if self._settings.outflow_sign == "positive" else 1
        (values,) = table.amounts("amount")
        amounts = {row: sign * value for row, value in zip(table.numbers, values, strict=True) if value is not None}
        if empty := [row for row in table.numbers if row not in amounts]:
            raise table.refusal("an empty cell is not an amount.", empty)
        lines = [line for each, account in transactions for line in self._lines(each, account, days, amounts)]
        for line in lines if all(line.category in (None, OPENING_BALANCE) for line in lines) else ():
            line.category = line.category or NO_CATEGORIES
        is_lone = len({line.account for line in lines}) == 1 and not self._settings.outflow_sign
        return Reading(
            name=self._file.name,
            lines=lines,
            remarks=self._remarks,
            layout="QIF",
            marks_transfers=False,
            is_statement=not any(record.splits or record.section == "cat" for record in records),  # else an app's
            unnamed_account=self._unnamed if any(line.account is self._unnamed for line in lines) else None,
            summary={"date_order": table.date_order, "decimal_mark": table.figures.mark.choice},
            signs=either_sign(self._file.name, [_AS_SPECIFIED]) if is_lone else (),
        )

    def _transactions(self, records: list[_Record]) -> Iterator[tuple[_Record, Account]]:
        stated = self._settings.account if sum(record.section == "account" for record in records) < 2 else None
        account = self._names.accounts[stated] if stated else self._unnamed
        for record in records:
            fields, section = record.fields, record.section
            if section == "account" and fields.get("N"):
                account, kind = self._names.accounts[stated or fields["N"]], fields.get("T", "").lower()
                set_type(account, "investment" if kind in _PORTFOLIOS else _REGISTERS.get(kind, ""))
            elif section == "cat" and "I" in fields:
                self._income.add(fold(fields.get("N", "")))
            elif section in _PORTFOLIOS:
                self._remarks.note(f"In {self._file.name}, trades within an investment account were not read.")
            elif section not in (*_LISTS, "account") and (record.splits or not fields.keys().isdisjoint("DTU")):
                if account is self._unnamed and _is_opening(record) and fields.get("L", "").strip("[] "):
                    account = self._names.accounts[fields["L"].strip("[] ")]  # which is how Quicken names it
                set_type(account, _REGISTERS.get(section, ""))
                yield record, account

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

    def _lines(
        self, record: _Record, account: Account, days: Mapping[int, date | None], amounts: Mapping[int, Exact]
    ) -> Iterator[Line]:
        get, name = record.fields.get, self._file.name
        if not (day := days.get(record.row)):  # the caller left it out
            return
        parts = [(amounts[row], x.get("S", ""), x.get("E", "")) for row, x in record.splits.items() if row in amounts]
        rest = amounts[record.row] - sum(amount for amount, _, _ in parts)
        if parts and rest:
            self._remarks.note(f"In {name}, where splits do not add up to their total, the rest is a line of its own.")
        for amount, place, memo in [*parts, (rest, get("L", ""), "")] if rest or not parts else parts:
            category, other = (OPENING_BALANCE, None) if _is_opening(record) else self._place(place)
            memo, other = memo or get("M", ""), None if other is account else other
            yield Line(day, account, amount, category, get("P") or memo, other, name, record.row, memo)

    def _place_of(self, text: str) -> tuple[Category | None, Account | None]:
        """Return the category in `Group:Category/Class`, or the other account in `[Account]`."""
        if transfer := re.match(r"\[\s*([^]\s][^]]*)\]", text):
            return None, self._names.accounts[transfer[1].strip()]
        path = text.partition("/")[0].strip()
        group, _, name = path.rpartition(":")
        kind = "income" if fold(path) in self._income else usual_kind(name, group.partition(":")[0])
        return self._names.category(name, group, kind), None


def _is_opening(record: _Record) -> bool:
    return record.fields.get("P", "").lower() == "opening balance"


def _date_cell(text: str) -> str:
    """Return a date in the usual form. Quicken pads with spaces, and marks a year from 2000 so: `1/ 5' 4`."""
    text = re.sub(r"' ?([0-9]{1,2})$", lambda year: f"/{2000 + int(year[1])}", text)
    return re.sub(r" *([-/.']) *", r"\1", text).replace("'", "/")
