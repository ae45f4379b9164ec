"""Reads SWIFT MT940 statements, and MT942 reports, which have no balances."""

import re
from collections.abc import Iterator
from datetime import date

from workings.core.calendar import full_year, month_end
from workings.core.exact import Exact
from workings.core.wording import quoted
from workings.files.grids import File
from workings.files.text import whole_text
from workings.savings.ledger import Reading
from workings.savings.readers.context import ExportContext
from workings.savings.readers.statements import BankStatement, as_reading, day_of, unsigned_amount

_TAG = re.compile(r"(?:\n|\{4:|@@) ?:\n?(13D?|2[015]|28C?|34F|6[0-5][FM]?|86|90[CD]|NS):")
_BALANCE = re.compile(r"\s*([CD]) ?([0-9]{6})([A-Z]{3})? *([0-9][0-9,.]*)")
_LINE = re.compile(
    r"\s*([0-9]{6})([0-9]{4}| {4})?(R?[CD]|E[CD])[A-Z]?\s*([0-9][0-9,.]*)([A-Z][A-Z0-9 ]{0,3})?(.*)\n?(.*)"
)
_SUBFIELD = re.compile(r"([?>~<^])[0-9]{2}")
_PAYEE, _MEMO, _TYPE = range(3)
_PLACES = {"00": _TYPE, "32": _PAYEE, "33": _PAYEE} | {f"{tens}{ones}": _MEMO for tens in "26" for ones in range(10)}
_NAME = re.compile(r"(?:/NAME/|NAAM: ?|/CNTP/[^/]*/[^/]*/|\bOD: |\bDLA: |AUFTRAGGEBER: )([^/;]+)")
_MESSAGE_END = re.compile(r"\n-(\}.*|XXX|\x03)? *(\n|$)")
_LONGEST_FIELD = 2000


def read(file: File, context: ExportContext) -> Iterator[Reading]:
    statements = [BankStatement()]
    for tag, row, value in _fields(whole_text(file)):
        context.allowance.take(file, rows=tag in ("20", "61") or tag.startswith("60"), cells=1)
        if (tag == "20" or tag.startswith("60")) and (statements[-1].lines or statements[-1].opening is not None):
            statements.append(BankStatement(statements[-1].number, currency=statements[-1].currency))
        _add_field(file, statements[-1], tag, row, value)
    reading = as_reading(file, "MT940", statements, context)
    if statements[-1].opening is not None and statements[-1].closing is None:
        reading.remarks.note(f"{file.name} ends without a closing balance, so it may be cut short.")
    yield reading


def _fields(text: str) -> Iterator[tuple[str, int, str]]:
    tag, row, start, text = "", 0, 0, f"\n{text}\n:20:"
    for match in _TAG.finditer(text):
        if tag:
            value = text[start : min(match.start(), start + _LONGEST_FIELD)].replace("@@", "\n")
            yield tag, row, _MESSAGE_END.split(value, 1)[0].strip() if "\n-" in value else value.strip()
        tag, row, start = match[1], row + text.count("\n", start, match.end()), match.end()


def _add_field(file: File, statement: BankStatement, tag: str, row: int, value: str) -> None:
    if tag == "25":
        statement.number = value.partition("\n")[0]
    elif tag.startswith("60"):
        statement.opening = _balance(file, statement, row, value)
    elif tag.startswith("62"):
        statement.closing, statement.closing_row = _balance(file, statement, row, value), row
    elif tag == "61":
        _add_line(file, statement, row, value)
    elif tag in ("86", "NS") and statement.lines and statement.closing is None:
        line, (payee, memo, kind) = statement.lines[-1], _described(value)
        line.payee, line.bank_type = payee or line.payee, kind or line.bank_type
        line.memo = f"{memo} {line.memo}".strip()[:_LONGEST_FIELD]


def _balance(file: File, statement: BankStatement, row: int, value: str) -> Exact:
    if not (match := _BALANCE.match(value)):
        raise file.refusal(f"{quoted(value)} is not a balance.", row)
    statement.currency = match[3] or statement.currency
    return (1 if match[1] == "C" else -1) * unsigned_amount(file, match[4].replace(",", "."), row)


def _add_line(file: File, statement: BankStatement, row: int, value: str) -> None:
    match = _LINE.match(value)
    day = match and _booking_day(match[1], match[2] or "")
    if not match or not day:
        raise file.refusal(f"{quoted(value)} is not a statement line, with a date, D or C, and an amount.", row)
    _, _, mark, digits, kind, reference, more = match.groups("")
    if mark.startswith("E"):  # expected
        statement.pending.append(row)
        return
    amount = (1 if mark in ("C", "RD") else -1) * unsigned_amount(file, digits.replace(",", "."), row)
    line = statement.add(row, day, amount, "", more.strip(), reference.partition("//")[2], kind.strip())
    line.is_reversal = mark.startswith("R") or kind == "NRTI"  # a returned item


def _booking_day(value_date: str, entry_date: str) -> date | None:
    """Return the entry date, or else the value date. The first has no year, and may lie across New Year."""
    day = entry_date if entry_date.strip(" 0") else value_date[2:]
    year = full_year(value_date[:2]) + round((int(value_date[2:4]) - int(day[:2])) / 12)
    # Banks that count thirty days to a month date interest on 30 February.
    return month_end(year, 2) if day in ("0229", "0230") else day_of(f"{year}{day}")


def _described(text: str) -> tuple[str, str, str]:
    """Return the payee, memo and type. This field is free, but most banks follow one of two conventions."""
    joined = text.replace("\n", "")
    if not (first := _SUBFIELD.search(joined, 0, 8)):
        name = _NAME.search(joined)
        return name[1].strip() if name else "", " ".join((joined if "/" in joined[:1] else text).split()), ""
    texts = ["", "", ""]
    for part in joined.split(first[1])[1:]:
        if (place := _PLACES.get(part[:2])) is not None:
            texts[place] += part[2:]
    payee, memo, kind = map(" ".join, map(str.split, texts))
    return payee, memo, kind
