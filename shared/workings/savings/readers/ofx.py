"""Reads OFX and QFX. In SGML and in XML alike a value runs from its tag to the next, so one scan reads both."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import filterfalse

from workings.core.exact import Exact
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.files.amounts import read_thousandths
from workings.files.archives import File
from workings.files.cells import CellError
from workings.files.text import whole_text
from workings.savings.ledger import MILLI, Reading
from workings.savings.readers.balance_labels import balance_labels
from workings.savings.readers.directions import directed
from workings.savings.readers.statements import BankStatement, Booking, as_reading, day_of, required_day
from workings.savings.readers.uploads import ExportContext

_STATEMENTS = {"STMTRS": "", "CCSTMTRS": "card", "INVSTMTRS": "investment", "LOANSTMTRS": "loan"}
_ACCOUNT_TYPES = {
    "CHECKING": "checking", "SAVINGS": "savings", "MONEYMRKT": "savings", "CD": "savings", "CREDITLINE": "card",
    "CREDITCARD": "card",
}  # fmt: skip
_OUT = ("DEBIT", "POS", "ATM", "CHECK", "FEE", "SRVCHG", "DIRECTDEBIT", "CASH")
_DIRECTIONS = dict.fromkeys(_OUT, -1) | dict.fromkeys(("CREDIT", "DEP", "DIRECTDEP", "DIV"), 1)
_AGGREGATE = re.compile(r"<((?:CC|INV|LOAN)?STMTRS|(?:LOAN)?STMTTRNP?|/BANKTRANLIST|INVTRAN)>")
_VALUE = re.compile(r"<([A-Z]+)>\s*([^<]{0,1000})")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+")
_ODD_TAG = re.compile(r"<(/?[A-Za-z]{2,20})\s{0,9}>")
_ENTITY = re.compile(r"&(amp|lt|gt|quot|apos|nbsp|#[0-9]{1,4}|#x[0-9a-cA-C]?[0-9a-fA-F]{1,3});")
_CHARACTERS = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'", "nbsp": " "}

_Transaction = tuple[int, str, str, str, str, str, str, str]  # its row, day, amount, rate, payee, memo, id and type


def read(file: File, context: ExportContext) -> Iterator[Reading]:
    text = whole_text(file)
    context.allowance.take(file, cells=text.count("<") // 2)
    if "<TRNAMT>" not in text:
        text = _ODD_TAG.sub(lambda tag: f"<{tag[1].upper()}>", text)
    if not re.search(r"</(OFX|BANKTRANLIST|(CC)?STMTRS)>", text[max(text.rfind("<TRNAMT"), 0) :]):
        raise file.refusal("the file is cut short. Download it again.")
    context.allowance.take(file, rows=text.count("STMTTRN>") - text.count("</STMTTRN>") + text.count("STMTRS>"))
    remarks = Remarks()
    statements = [each for each in _statements(file, _without_cdata(text), remarks) if each.bookings or each.account]
    outflow = context.settings(file, None).outflow_sign
    for statement in statements:
        if outflow == "positive":
            _turn(statement)
    if not outflow and any(map(_has_positive_debits, statements)):
        remarks.warn(
            "outflow_sign_assumed",
            f"In {file.name}, most debits are positive, which in OFX means money in, and they were read so.",
            [
                file_fix(file.name, "Debits are money out", suggested=True, outflow_sign="positive"),
                file_fix(file.name, "Positive amounts are money in", outflow_sign="negative"),
            ],
        )
    reading = as_reading(file, "OFX", statements, context)
    reading.remarks.adopt(remarks)
    yield reading


def _aggregates(text: str) -> Iterator[tuple[str, int, dict[str, str]]]:
    """The name and line of each aggregate that matters, with the values from there to the next."""
    name, row, start = "", 1, 0
    for match in _AGGREGATE.finditer(text + "</BANKTRANLIST>"):
        end = match.start()
        if name:
            yield name, row, dict(_VALUE.findall(text, start, end)[::-1])
        name, row, start = match[1], row + text.count("\n", start, end), end


def _statements(file: File, text: str, remarks: Remarks) -> Iterator[BankStatement]:
    statement, records = BankStatement(), list[_Transaction]()
    for name, row, values in _aggregates(text):
        if name in _STATEMENTS:
            yield _with_bookings(file, statement, records, remarks)
            statement, records = _heading(name, {tag: value.rstrip() for tag, value in values.items()}), []
        elif name == "STMTTRNP" or values.get("TRNTYPE", "").startswith("HOLD"):
            statement.pending.append(row)
        elif name == "INVTRAN":
            remarks.note(f"In {file.name}, trades within an investment account were not read.")
        elif name.endswith("STMTTRN"):
            records.append(_transaction(row, values, statement.currency))
    yield _with_bookings(file, statement, records, remarks)


def _heading(name: str, values: dict[str, str]) -> BankStatement:
    stated_type = _STATEMENTS[name] or _ACCOUNT_TYPES.get(values.get("ACCTTYPE", "").upper(), "")
    days = [day for tag in ("DTSTART", "DTEND") if (day := day_of(values.get(tag, "")[:8]))]
    account = values.get("ACCTID") or values.get("LOANACCTID", "")
    return BankStatement(_unescaped(account), stated_type, values.get("CURDEF", ""), covers=days)


def _transaction(row: int, values: dict[str, str], currency: str) -> _Transaction:
    get = values.get
    is_foreign = "CURRENCY" in values and currency and get("CURSYM", "").rstrip() not in ("", currency)
    day, payee = get("DTPOSTED") or get("DTUSER", ""), get("NAME") or get("EXTDNAME", "")
    rate = get("CURRATE", "") if is_foreign else ""
    return row, day, get("TRNAMT", ""), rate, payee, get("MEMO", ""), get("FITID", ""), get("TRNTYPE", "")


def _with_bookings(
    file: File, statement: BankStatement, records: list[_Transaction], remarks: Remarks
) -> BankStatement:
    labels = balance_labels([payee or memo for _, _, _, _, payee, memo, _, _ in records])
    if labels:
        remarks.note(f"In {file.name}, lines that only state a balance were left out.")
        records = [record for record in records if (record[4] or record[5]) not in labels]
    if not records:
        return statement
    rows, *columns = zip(*records, strict=True)
    days, cells, rates, payees, memos, ids, kinds = (list(map(str.rstrip, column)) for column in columns)
    amounts = _amounts(file, cells, rows)
    if any(rates):
        remarks.note(f"In {file.name}, amounts in other currencies were converted at the file's own rates.")
        factors = _amounts(file, [rate or "1" for rate in rates], rows)
        amounts = [
            round(Fraction(a * b, MILLI), -1) if b != MILLI else a for a, b in zip(amounts, factors, strict=True)
        ]
    texts = (map(_unescaped, payees), map(_unescaped, memos), ids, map(str.upper, kinds))
    statement.bookings = list(map(Booking, rows, map(partial(required_day, file), days, rows), amounts, *texts))
    return statement


def _amounts(file: File, cells: list[str], rows: Sequence[int]) -> list[Exact]:
    """The specification allows a decimal point or a comma. A few banks also group the thousands."""
    commas = {cell for cell in cells if "," in cell and cell.rfind(",") > cell.rfind(".")}
    if commas and any("." in cell for cell in cells) and all(map(_THOUSANDS.fullmatch, commas)):
        commas = set()
    try:
        values = read_thousandths(filterfalse(commas.__contains__, cells), ".").values
        values |= read_thousandths(filter(commas.__contains__, cells), ",").values
    except CellError as error:
        raise file.refusal(str(error), rows[cells.index(error.cell)]) from None
    return list(map(values.__getitem__, cells))


def _has_positive_debits(statement: BankStatement) -> bool:
    debits = [booking.amount for booking in statement.bookings if booking.bank_type in _OUT]
    return 2 * sum(amount > 0 for amount in debits) > len(debits)


def _turn(statement: BankStatement) -> None:
    amounts = [booking.amount for booking in statement.bookings]
    if _has_positive_debits(statement):
        signs = [_DIRECTIONS.get(booking.bank_type, 0) for booking in statement.bookings]
        amounts = directed(amounts, signs).amounts
    elif not any(booking.bank_type in _OUT for booking in statement.bookings):
        amounts = [-amount for amount in amounts]
    statement.bookings = [each._replace(amount=new) for each, new in zip(statement.bookings, amounts, strict=True)]


def _without_cdata(text: str) -> str:
    start, *sections = text.split("<![CDATA[")
    parts = (section.partition("]]>") for section in sections)
    return start + "".join(raw.replace("&", "&amp;").replace("<", "&lt;") + rest for raw, _, rest in parts)


def _unescaped(text: str) -> str:
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return _CHARACTERS.get(name) or chr(int(name[2:], 16) if name[1] == "x" else int(name[1:]))
