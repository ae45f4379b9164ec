"""Reads OFX and QFX. In SGML and in XML alike a value runs from its tag to the next, so one scan reads both."""

import re
from collections.abc import Iterator
from fractions import Fraction

from workings.core.exact import Exact
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.files.amounts import read_amounts
from workings.files.archives import File
from workings.files.cells import CellError
from workings.files.text import whole_text
from workings.savings.ledger import Reading, thousandths
from workings.savings.readers.balance_labels import is_balance_label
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
_AGGREGATE = re.compile(r"<((?:CC|INV|LOAN)?STMTRS|(?:LOAN)?STMTTRNP?|/BANKTRANLIST|INVTRAN)\s*>", re.IGNORECASE)
_VALUE = re.compile(r"<([A-Za-z]{2,12})\s*>\s*([^<]{0,1000})")
_ENTITY = re.compile(r"&(amp|lt|gt|quot|apos|nbsp|#[0-9]{1,4}|#x[0-9a-cA-C]?[0-9a-fA-F]{1,3});")
_CHARACTERS = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'", "nbsp": " "}


def read(file: File, context: ExportContext) -> Iterator[Reading]:
    text = whole_text(file)
    context.allowance.take(file, cells=text.count("<") // 2)
    if not re.search(r"(?i)</(OFX|BANKTRANLIST|(CC)?STMTRS)\s*>", text[max(text.rfind("<TRNAMT"), 0) :]):
        raise file.refusal("the file is cut short. Download it again.")
    remarks = Remarks()
    statements = list(_statements(file, _without_cdata(text), remarks, context))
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
            yield name, row, {tag.upper(): value.rstrip() for tag, value in _VALUE.findall(text, start, end)[::-1]}
        name, row, start = match[1].upper(), row + text.count("\n", start, end), end


def _statements(file: File, text: str, remarks: Remarks, context: ExportContext) -> Iterator[BankStatement]:
    statement, amounts = BankStatement(), list[tuple[str, str]]()
    for name, row, values in _aggregates(text):
        context.allowance.take(file, rows=1)
        if name in _STATEMENTS:
            if statement.bookings or statement.account:
                yield _with_amounts(file, statement, amounts)
            statement, amounts = _heading(name, values), []
        elif name == "STMTTRNP" or values.get("TRNTYPE") == "HOLD":
            statement.pending.append(row)
        elif name == "INVTRAN":
            remarks.note(f"In {file.name}, trades within an investment account were not read.")
        elif name.endswith("STMTTRN") and is_balance_label(values.get("NAME") or values.get("MEMO", "")):
            remarks.note(f"In {file.name}, lines that only state a balance were left out.")
        elif name.endswith("STMTTRN"):
            statement.bookings.append(_booking(file, row, values))
            is_foreign = "CURRENCY" in values and values.get("CURSYM") != statement.currency and statement.currency
            amounts.append((values.get("TRNAMT", ""), values.get("CURRATE", "") if is_foreign else ""))
            if is_foreign:
                remarks.note(f"In {file.name}, amounts in other currencies were converted at the file's own rates.")
    if statement.bookings or statement.account:
        yield _with_amounts(file, statement, amounts)


def _heading(name: str, values: dict[str, str]) -> BankStatement:
    stated_type = _STATEMENTS[name] or _ACCOUNT_TYPES.get(values.get("ACCTTYPE", "").upper(), "")
    days = [day for tag in ("DTSTART", "DTEND") if (day := day_of(values.get(tag, "")[:8]))]
    account = values.get("ACCTID") or values.get("LOANACCTID", "")
    return BankStatement(_unescaped(account), stated_type, values.get("CURDEF", ""), covers=days)


def _booking(file: File, row: int, values: dict[str, str]) -> Booking:
    """Its amount is read later, with all the others."""
    get = values.get
    day = required_day(file, get("DTPOSTED") or get("DTUSER", ""), row)
    payee, memo = _unescaped(get("NAME") or get("EXTDNAME", "")), _unescaped(get("MEMO", ""))
    return Booking(row, day, 0, payee, memo, get("FITID", ""), get("TRNTYPE", "").upper())


def _with_amounts(file: File, statement: BankStatement, amounts: list[tuple[str, str]]) -> BankStatement:
    """The specification allows a decimal point or a comma. A few banks also group the thousands."""
    cells = [cell for pair in amounts for cell in (pair if pair[1] else pair[:1])]
    commas = [cell for cell in cells if cell.rfind(",") > cell.rfind(".")]
    try:
        values = read_amounts(set(cells).difference(commas), ".").values | read_amounts(commas, ",").values
    except CellError as error:
        place = next(place for place, pair in enumerate(amounts) if error.cell in (pair if pair[1] else pair[:1]))
        raise file.refusal(str(error), statement.bookings[place].row) from None

    def exact(amount: str, rate: str) -> Exact:
        value = round(Fraction(values[amount]) * Fraction(values[rate]), 2) if rate else values[amount]
        return thousandths(*value.as_integer_ratio())

    statement.bookings = [
        Booking(row, day, exact(*pair), *texts)
        for (row, day, _, *texts), pair in zip(statement.bookings, amounts, strict=True)
    ]
    return statement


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
