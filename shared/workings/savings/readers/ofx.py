"""In OFX and QFX, as SGML or as XML, a value runs from its tag to the next, so one scan reads both."""

import html
import re
from collections.abc import Iterator
from datetime import timedelta
from fractions import Fraction
from itertools import accumulate, filterfalse, islice

from workings.core.exact import MILLI, Exact
from workings.core.remarks import Remarks, file_fix
from workings.files.amounts import read_thousandths
from workings.files.cells import CellError
from workings.files.grids import File
from workings.savings.ledger import Line, Reading
from workings.savings.readers.balances import directed, usual_sign
from workings.savings.readers.context import AS_SPECIFIED, ExportContext, either_sign
from workings.savings.readers.statements import BankStatement, as_reading, day_of, declared_text, required_day
from workings.savings.readers.wording import WORDS, balance_labels, is_one_of, says

_AGGREGATE = re.compile(r"<((?:CC|INV|LOAN)?STMTRS|(?:LOAN)?STMTTRNP?|/BANKTRANLIST|INVTRAN)>")
_FIELD = re.compile(r"<([A-Z]{2,20})>\s*([^<]{0,999}[^<\s])")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+")
_ODD_TAG = re.compile(r"<(/?[A-Za-z]{2,20})\s{0,9}>")
_ENTITY = re.compile(r"&(amp|lt|gt|quot|apos|nbsp|#x?[0-9a-fA-F]{1,5});")  # a bare `&` is common, and stays

Fields = dict[str, str]  # the first value of each tag


def read(file: File, context: ExportContext) -> Iterator[Reading]:
    text = declared_text(file)
    context.allowance.take(file, cells=text.count("<") // 2)
    if "<TRNAMT>" not in text:
        text = _ODD_TAG.sub(lambda tag: f"<{tag[1].upper()}>", text)
    if not re.search(r"</(OFX|BANKTRANLIST|(CC)?STMTRS)>", text[max(text.rfind("<TRNAMT"), 0) :]):
        raise file.refusal("the file is cut short. Download it again.")
    context.allowance.take(file, rows=text.count("STMTTRN>") - text.count("</STMTTRN>") + text.count("STMTRS>"))
    remarks = Remarks()
    statements = [each for each in _statements(file, text, remarks, context) if each.lines or each.number]
    stated = context.settings(file, None).outflow_sign
    are_settled = [_sign_by_type(file, statement, stated, remarks) for statement in statements]
    reading = as_reading(file, "OFX", statements, context, remarks)
    reading.signs = either_sign(file.name, [AS_SPECIFIED]) if are_settled == [False] else ()
    yield reading


def _statements(file: File, text: str, remarks: Remarks, context: ExportContext) -> Iterator[BankStatement]:
    """Yield the statements. The text is cut at each aggregate that matters, and a part runs to the next."""
    pieces, types = _AGGREGATE.split(f"{_without_cdata(text)}<STMTRS>"), WORDS.data["ofx_accounts"]
    rows = accumulate((part.count("\n") for part in pieces[::2]), initial=1)
    statement, transactions = BankStatement(), list[tuple[int, Fields]]()
    for name, part, row in zip(pieces[1::2], pieces[2::2], islice(rows, 1, None), strict=False):
        fields = dict(reversed(_FIELD.findall(part)))
        if "&" in part:
            fields = {tag: _ENTITY.sub(lambda each: html.unescape(each[0]), value) for tag, value in fields.items()}
        if name.endswith("STMTRS"):
            yield _with_lines(file, statement, transactions, remarks)
            kind = types.get(name) or types.get(fields.get("ACCTTYPE", "").upper(), "")
            number, covers = fields.get("ACCTID") or fields.get("LOANACCTID", ""), ("DTSTART", "DTEND")
            statement, transactions = BankStatement(number, kind, fields.get("CURDEF", "")), []
            statement.covers = [day_of(fields.get(tag, "")) for tag in covers]
        elif name == "STMTTRNP" or fields.get("TRNTYPE") == "HOLD":
            statement.pending.append(row)
        elif name == "INVTRAN":
            remarks.note(f"In {file.name}, trades within an investment account were not read.")
        elif name.endswith("STMTTRN"):
            if old := fields.get("CORRECTFITID"):
                context.withdrawn.add((statement.number, old))
                if fields.get("FITID") == old:  # as some banks have it; the correction must not withdraw itself
                    fields["FITID"] = f"{old} corrected"
            if fields.get("CORRECTACTION") != "DELETE":
                transactions.append((row, fields if "<CURRENCY>" in part else fields | {"CURRATE": "1"}))


def _with_lines(
    file: File, statement: BankStatement, found: list[tuple[int, Fields]], remarks: Remarks
) -> BankStatement:
    if labels := balance_labels(each.get("NAME") or each.get("MEMO", "") for _, each in found):
        remarks.note(f"In {file.name}, lines that only state a balance were left out.")
        found = [(row, each) for row, each in found if (each.get("NAME") or each.get("MEMO")) not in labels]
    for (row, fields), amount in zip(found, _amounts(file, "TRNAMT", found), strict=True):
        get = fields.get
        if get("CURRATE", "1") != "1" and statement.currency not in ("", get("CURSYM", statement.currency)):
            remarks.note(f"In {file.name}, amounts in other currencies were converted at the file's own rates.")
            amount = round(Fraction(amount * _amounts(file, "CURRATE", [(row, fields)])[0], MILLI), -1)
        day, payee = required_day(file, get("DTPOSTED") or get("DTUSER", ""), row), get("NAME") or get("EXTDNAME", "")
        line = statement.add(row, day, amount, payee, get("MEMO", ""), get("FITID", ""), get("TRNTYPE", "").upper())
        line.merchant_code = get("SIC", "")
    start, end = statement.covers or (None, None)
    if end and end.day == 1 and all(line.day < end for line in statement.lines):
        statement.covers = start, end - timedelta(1)  # by the specification, DTEND itself is not covered
    if statement.account_type == "investment" and _pays_bills(statement.lines):
        statement.account_type = "brokerage"
    return statement


def _pays_bills(lines: list[Line]) -> bool:
    """Return true if an account at a broker is used as a bank's is: it is paid into by employers, or pays others."""
    outs = [line for line in lines if line.amount < 0 and not says("investing", f"{line.payee} {line.bank_type}")]
    return len({line.payee for line in outs}) > 1 or any(is_one_of("everyday_type", line.bank_type) for line in lines)


def _amounts(file: File, tag: str, transactions: list[tuple[int, Fields]]) -> list[Exact]:
    """Return the amounts. The specification allows a decimal point or a comma, and a few banks group thousands."""
    cells = [fields.get(tag, "") for _, fields in transactions]
    commas = {cell for cell in cells if "," in cell and cell.rfind(",") > cell.rfind(".")}
    if commas and any("." in cell for cell in cells) and all(map(_THOUSANDS.fullmatch, commas)):
        commas = set()
    try:
        values = read_thousandths(filterfalse(commas.__contains__, cells), ".").values
        values |= read_thousandths(filter(commas.__contains__, cells), ",").values
    except CellError as error:
        raise file.refusal(str(error), transactions[cells.index(error.cell)][0]) from None
    return list(map(values.__getitem__, cells))


def _sign_by_type(file: File, statement: BankStatement, stated: str | None, remarks: Remarks) -> bool:
    """Sign the lines by their types if their own signs break the specification. Return true if they are settled."""
    lines, on_card = statement.lines, 1 if statement.account_type == "card" else -1
    amounts = [line.amount for line in lines]
    has_one_sign = min(amounts, default=0) >= 0 or max(amounts) <= 0
    types = WORDS.data["ofx_types"] | ({"PAYMENT": on_card, "INT": -on_card} if has_one_sign else {})
    marks = [types.get(line.bank_type, 0) for line in lines]
    debits = usual_sign(x for x, mark in zip(amounts, marks, strict=True) if mark < 0)
    is_wrong = (debits > 0 and (has_one_sign or 1 in marks)) or (debits < 0 and has_one_sign and 1 in marks)
    if is_wrong and stated != "negative":
        sure = directed(amounts, marks)
        amounts = sure or directed(amounts, [mark or 1 for mark in marks])
        if not stated:
            message = f"In {file.name}, the signs do not fit the types, so each line was signed by its type."
            message += "" if sure else " Those whose type shows no direction were taken as money in."
            fixes = [file_fix(file.name, "Keep the signs as written", outflow_sign="negative")]
            fixes += [] if sure else [file_fix(file.name, "Debits are money out", outflow_sign="positive")]
            remarks.warn("outflow_sign_assumed", message, fixes, "assumed" if sure else "open")
    elif stated == "positive" and debits >= 0:
        amounts = [-amount for amount in amounts]
    for line, amount in zip(lines, amounts, strict=True):
        line.amount = amount
    return bool(stated) or is_wrong or debits < 0 or on_card < 0


def _without_cdata(text: str) -> str:
    start, *sections = text.split("<![CDATA[")
    parts = (section.partition("]]>") for section in sections)
    return start + "".join(html.escape(raw, quote=False) + rest for raw, _, rest in parts)
