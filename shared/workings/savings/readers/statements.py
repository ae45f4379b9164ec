"""OFX, camt and MT940 files all hold statements, each of one account in one currency."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from operator import attrgetter

from workings.core import limits
from workings.core.exact import Exact, thousandths
from workings.core.remarks import Remarks
from workings.core.wording import counted, quoted
from workings.files.dates import day_from
from workings.files.grids import File
from workings.files.text import whole_text
from workings.savings.ledger import NO_CATEGORIES, Account, Line, Reading, Role
from workings.savings.readers.balances import Checks, Closing
from workings.savings.readers.context import ExportContext, warn_of_pending

_PLAIN_NUMBER = re.compile(r"(?=\.?[0-9])[0-9]{0,20}(\.[0-9]{0,10})?")
_CODE_PAGE = re.compile(rb"""(?i)(?:CHARSET: *|<\?xml[^>]*encoding=["'])(?!utf|us-?ascii)([\w-]+)""")
_UTF_8_LETTER = re.compile(rb"[\xc2-\xd1][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_ROLES: dict[str, Role] = {"investment": "asset", "loan": "debt"}
_NOT_YET_KNOWN = Account("")


@dataclass
class BankStatement:
    number: str = ""  # of the account
    account_type: str = ""
    currency: str = ""
    lines: list[Line] = field(default_factory=list)
    pending: list[int] = field(default_factory=list)  # their rows
    opening: Exact | None = None
    closing: Exact | None = None
    closing_row: int = 0
    covers: Sequence[date | None] = ()  # the first and last day, as far as it says

    def add(self, row: int, day: date, amount: Exact, payee: str, memo: str, bank_id: str, bank_type: str) -> Line:
        line = Line(day, _NOT_YET_KNOWN, amount, NO_CATEGORIES, payee, None, None, row, memo, bank_id, bank_type)
        self.lines.append(line)
        return line


def as_reading(
    file: File, layout: str, statements: Sequence[BankStatement], context: ExportContext, remarks: Remarks | None = None
) -> Reading:
    """Return the statements' lines, each with its account, currency and balance, once their balances are checked."""
    settings, remarks, unnamed, closings = context.settings(file, None), remarks or Remarks(), Account(file.name), []
    stated = settings.account if len({(each.number, each.account_type) for each in statements}) == 1 else None
    for each in statements:
        number, currency, balance = each.number[: limits.NAME_CHARACTERS], each.currency[:10].lower(), each.opening
        account = context.names.accounts[stated or number] if stated or number else unnamed
        if number and each.account_type and account.stated_type not in ("", each.account_type):
            account = context.names.accounts[f"{account.name} {each.account_type}"]  # a credit union's share a number
        if each.account_type:
            account.stated_type, account.role = each.account_type, _ROLES.get(each.account_type, "budget")
        account.number, account.guessed = number, each.account_type == "brokerage"
        for line in each.lines:
            line.balance = balance = None if balance is None else balance + line.amount
            line.account, line.file, line.currency = account, file.name, currency
            line.payee = line.payee or line.memo or line.bank_type
        if each.opening is not None and each.closing is not None:
            closings.append(Closing(each.opening, sum(x.amount for x in each.lines), each.closing, each.closing_row))
    lines = _each_once(statements)
    if repeats := sum(len(each.lines) for each in statements) - len(lines):
        remarks.note(f"Left out of {file.name}: {counted(repeats, 'line')} that an earlier statement in it has too.")
    amounts, unit = (line.amount for line in lines), "page" if layout == "PDF" else "row"
    Checks(remarks, file.name, amounts, settings.check_balances is False, unit).closing(closings)
    warn_of_pending(remarks, file.name, [row for each in statements for row in each.pending])
    days = [day for each in statements for day in each.covers if day]
    return Reading(
        name=file.name,
        lines=lines,
        remarks=remarks,
        layout=layout,
        unnamed_account=unnamed if any(line.account is unnamed for line in lines) else None,
        period=(min(days), max(days)) if days else None,
    )


def _each_once(statements: Sequence[BankStatement]) -> list[Line]:
    """Return the lines, but for those that an earlier statement has with the same id and balance."""
    lines, seen, key = list[Line](), set[object](), attrgetter("account", "day", "amount", "bank_id", "balance")
    for each in statements:
        lines += [line for line in each.lines if not seen or key(line) not in seen]
        seen.update(key(x) for x in each.lines if each is not statements[-1] and (x.bank_id or x.balance is not None))
    return lines


def declared_text(file: File) -> str:
    """Return the text in the code page that the file names. Banks name one and send UTF-8, which is unmistakable."""
    found = _CODE_PAGE.search(file.head)
    found = found if found and not _UTF_8_LETTER.search(file.content) else None
    return whole_text(file, re.sub(r"^(?=8859)", "iso-", found[1].decode()) if found else "")


def unsigned_amount(file: File, text: str, row: int) -> Exact:
    """Return the amount in digits with at most a decimal point, as the formats' specifications have them."""
    if not _PLAIN_NUMBER.fullmatch(text):
        raise file.refusal(f"{quoted(text)} is not an amount.", row)
    whole, _, fraction = text.partition(".")
    return thousandths(int(whole + fraction), 10 ** len(fraction))


def required_day(file: File, timestamp: str, row: int) -> date:
    if day := day_of(timestamp[:10]):
        return day
    raise file.refusal(f"{quoted(timestamp)} is not a date." if timestamp else "a transaction has no date.", row)


@lru_cache(maxsize=4096)
def day_of(timestamp: str) -> date | None:
    """Return the day at the start of a timestamp, in the zone in which the bank wrote it."""
    parts = re.match(r"([0-9]{4})-?([0-9]{2})-?([0-9]{2})", timestamp)
    return day_from(*parts.groups()) if parts else None
