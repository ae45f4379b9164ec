"""In OFX and QFX, as SGML or as XML, a value runs from its tag to the next, so one scan reads both."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, filterfalse, islice

from workings.core.exact import Exact
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.files.amounts import read_thousandths
from workings.files.archives import File
from workings.files.cells import CellError
from workings.files.text import whole_text
from workings.savings.ledger import MILLI, Reading
from workings.savings.readers.context import ExportContext
from workings.savings.readers.statements import BankStatement, Booking, as_reading, day_of, directed, required_day
from workings.savings.readers.wording import balance_labels

_STATEMENTS = {"STMTRS": "", "CCSTMTRS": "card", "INVSTMTRS": "investment", "LOANSTMTRS": "loan"}
_ACCOUNT_TYPES = {
    "CHECKING": "checking", "SAVINGS": "savings", "MONEYMRKT": "savings", "CD": "savings", "CREDITLINE": "card",
    "CREDITCARD": "card",
}  # fmt: skip
_OUT = ("DEBIT", "POS", "ATM", "CHECK", "FEE", "SRVCHG", "DIRECTDEBIT", "CASH")
_DIRECTIONS = dict.fromkeys(_OUT, -1) | dict.fromkeys(("CREDIT", "DEP", "DIRECTDEP", "DIV"), 1)
_AGGREGATE = re.compile(r"<((?:CC|INV|LOAN)?STMTRS|(?:LOAN)?STMTTRNP?|/BANKTRANLIST|INVTRAN)>")
_LONGEST_VALUE = 1000
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+")
_ODD_TAG = re.compile(r"<(/?[A-Za-z]{2,20})\s{0,9}>")
_ENTITY = re.compile(r"&(amp|lt|gt|quot|apos|nbsp|#[0-9]{1,4}|#x[0-9a-cA-C]?[0-9a-fA-F]{1,3});")
_CHARACTERS = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'", "nbsp": " "}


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
            _make_debits_negative(statement)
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


def _statements(file: File, text: str, remarks: Remarks) -> Iterator[BankStatement]:
    """Yield the statements. The text is cut at each aggregate that matters, and a part runs to the next."""
    pieces = _AGGREGATE.split(text)
    rows = accumulate((part.count("\n") for part in pieces[::2]), initial=1)
    statement, transactions = BankStatement(), list[tuple[int, str]]()
    for name, part, row in zip(pieces[1::2], pieces[2::2], islice(rows, 1, None), strict=False):
        if name in _STATEMENTS:
            yield _with_bookings(file, statement, transactions, remarks)
            statement, transactions = _heading(name, part), []
        elif name == "STMTTRNP" or ("HOLD" in part and _value("TRNTYPE", part) == "HOLD"):
            statement.pending.append(row)
        elif name == "INVTRAN":
            remarks.note(f"In {file.name}, trades within an investment account were not read.")
        elif name.endswith("STMTTRN"):
            transactions.append((row, part))
    yield _with_bookings(file, statement, transactions, remarks)


def _values(tag: str, parts: Sequence[str], otherwise: str = "") -> list[str]:
    """Return the tag's first value in each part, or where that is empty, the other tag's."""
    start = f"<{tag}>"
    values = [part.partition(start)[2].partition("<")[0].strip()[:_LONGEST_VALUE] for part in parts]
    if otherwise and not all(values):
        return [value or other for value, other in zip(values, _values(otherwise, parts), strict=True)]
    return values


def _value(tag: str, part: str, otherwise: str = "") -> str:
    return _values(tag, [part], otherwise)[0]


def _heading(name: str, part: str) -> BankStatement:
    stated_type = _STATEMENTS[name] or _ACCOUNT_TYPES.get(_value("ACCTTYPE", part).upper(), "")
    days = [day for tag in ("DTSTART", "DTEND") if (day := day_of(_value(tag, part)[:8]))]
    account = _unescaped(_value("ACCTID", part, "LOANACCTID"))
    return BankStatement(account, stated_type, _value("CURDEF", part), covers=days)


def _with_bookings(
    file: File, statement: BankStatement, transactions: list[tuple[int, str]], remarks: Remarks
) -> BankStatement:
    rows, parts = [row for row, _ in transactions], [part for _, part in transactions]
    payees, memos = _values("NAME", parts, "EXTDNAME"), _values("MEMO", parts)
    texts = [payee or memo for payee, memo in zip(payees, memos, strict=True)]
    if labels := balance_labels(texts):
        remarks.note(f"In {file.name}, lines that only state a balance were left out.")
        others = [each for each, text in zip(transactions, texts, strict=True) if text not in labels]
        return _with_bookings(file, statement, others, remarks)
    amounts = _amounts(file, _values("TRNAMT", parts), rows)
    rates = [_rate(part, statement.currency) if "<CURRENCY>" in part else "" for part in parts]
    if any(rates):
        remarks.note(f"In {file.name}, amounts in other currencies were converted at the file's own rates.")
        factors = _amounts(file, [rate or "1" for rate in rates], rows)
        amounts = [
            round(Fraction(a * b, MILLI), -1) if b != MILLI else a for a, b in zip(amounts, factors, strict=True)
        ]
    stamps = _values("DTPOSTED", parts, "DTUSER")
    days = [day_of(stamp[:8]) or required_day(file, stamp, row) for stamp, row in zip(stamps, rows, strict=True)]
    ids, kinds = _values("FITID", parts), map(str.upper, _values("TRNTYPE", parts))
    columns = (rows, days, amounts, map(_unescaped, payees), map(_unescaped, memos), ids, kinds)
    statement.bookings = list(map(Booking, *columns))
    return statement


def _rate(part: str, currency: str) -> str:
    return _value("CURRATE", part) if currency and _value("CURSYM", part) not in ("", currency) else ""


def _amounts(file: File, cells: list[str], rows: Sequence[int]) -> list[Exact]:
    """Return the amounts. The specification allows a decimal point or a comma, and a few banks group thousands."""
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


def _make_debits_negative(statement: BankStatement) -> None:
    amounts = [booking.amount for booking in statement.bookings]
    if _has_positive_debits(statement):
        signs = [_DIRECTIONS.get(booking.bank_type, 0) for booking in statement.bookings]
        amounts = directed(amounts, signs) or directed(amounts, [sign or 1 for sign in signs])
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
