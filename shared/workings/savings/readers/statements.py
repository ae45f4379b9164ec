"""OFX, camt and MT940 files all hold statements, each of one account in one currency."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from workings.core import limits
from workings.core.exact import Exact
from workings.core.remarks import Remarks
from workings.core.wording import quoted
from workings.files.archives import File
from workings.savings.ledger import NO_CATEGORIES, Account, Line, Names, Reading, Role, thousandths
from workings.savings.readers.balances import Checks, Closing, usual_sign
from workings.savings.readers.context import ExportContext, warn_of_pending

_PLAIN_NUMBER = re.compile(r"(?=\.?[0-9])[0-9]{0,20}(\.[0-9]{0,10})?")
_ROLES: dict[str, Role] = {"investment": "asset", "loan": "debt"}


class Booking(NamedTuple):
    row: int  # its line in the file
    day: date
    amount: Exact
    payee: str
    memo: str = ""
    bank_id: str = ""
    bank_type: str = ""
    merchant_code: str = ""
    is_reversal: bool = False


@dataclass
class BankStatement:
    account: str = ""
    account_type: str = ""
    currency: str = ""
    bookings: list[Booking] = field(default_factory=list)
    pending: list[int] = field(default_factory=list)  # their rows
    opening: Exact | None = None
    closing: Exact | None = None
    closing_row: int = 0
    covers: list[date] = field(default_factory=list)  # the first and last day, as far as it says


def as_reading(file: File, layout: str, statements: Sequence[BankStatement], context: ExportContext) -> Reading:
    settings, remarks = context.settings(file, None), Remarks()
    stated = settings.account if len({(each.account, each.account_type) for each in statements}) == 1 else None
    unnamed, lines = Account(file.name), list[Line]()
    for statement in statements:
        name = stated or statement.account[: limits.NAME_CHARACTERS]
        account = _account(context.names, name, statement.account_type) if name else unnamed
        set_type(account, statement.account_type)
        account.number = statement.account[: limits.NAME_CHARACTERS]
        lines += _lines(file.name, account, statement)
    amounts = (line.amount for line in lines)
    Checks(remarks, file.name, amounts, settings.check_balances is False).closing(_closings(statements))
    warn_of_pending(remarks, file.name, [row for statement in statements for row in statement.pending])
    days = [day for statement in statements for day in statement.covers]
    return Reading(
        name=file.name,
        lines=lines,
        remarks=remarks,
        layout=layout,
        marks_transfers=False,
        currencies={each.currency[:10].lower() for each in statements if each.currency and each.bookings},
        unnamed_account=unnamed if any(line.account is unnamed for line in lines) else None,
        period=(min(days), max(days)) if days else None,
    )


def _lines(file: str, account: Account, statement: BankStatement) -> Iterator[Line]:
    currency, balance = statement.currency[:10].lower(), statement.opening
    for row, day, amount, payee, memo, id, kind, code, is_reversal in statement.bookings:
        balance = None if balance is None else balance + amount
        details = (memo, id, kind, currency, balance, code, is_reversal)
        yield Line(day, account, amount, NO_CATEGORIES, payee or memo or kind, None, file, row, *details)


def directed(amounts: Sequence[Exact], marks: Sequence[int]) -> list[Exact]:
    """Return amounts signed by their marks: -1 for a debit, 1 for a credit, and 0 for one that is unknown.

    An amount signed unlike its fellows is a reversal. The list is empty if an amount has neither a sign nor a mark.
    """
    usual = {side: usual_sign(x for x, mark in zip(amounts, marks, strict=True) if mark == side) for side in (-1, 0, 1)}
    is_unsigned = usual[-1] == usual[1] or min(amounts, default=0) >= 0
    if is_unsigned and usual[0]:
        return []
    factors = {side: side * usual[side] if is_unsigned else -usual[-1] or 1 for side in usual}
    return [amount * factors[mark] for amount, mark in zip(amounts, marks, strict=True)]


def set_type(account: Account, stated_type: str) -> None:
    if stated_type:
        account.stated_type, account.role = stated_type, _ROLES.get(stated_type, "budget")


def _account(names: Names, name: str, stated_type: str) -> Account:
    """Return the account of this name and type. A credit union may give one number to all of a member's."""
    account = names.accounts[name]
    return (
        names.accounts[f"{name} {stated_type}"]
        if stated_type and account.stated_type not in ("", stated_type)
        else account
    )


def _closings(statements: Sequence[BankStatement]) -> list[Closing]:
    return [
        Closing(each.opening, sum(booking.amount for booking in each.bookings), each.closing, each.closing_row)
        for each in statements
        if each.opening is not None and each.closing is not None
    ]


def unsigned_amount(file: File, text: str, row: int) -> Exact:
    """Return the amount in digits with at most a decimal point, as the formats' specifications have them."""
    if not _PLAIN_NUMBER.fullmatch(text):
        raise file.refusal(f"{quoted(text)} is not an amount.", row)
    whole, _, fraction = text.partition(".")
    return thousandths(int(whole + fraction), 10 ** len(fraction))


@lru_cache(maxsize=4096)
def day_of(digits: str) -> date | None:
    """Return the day that `YYYYMMDD` stands for, if any."""
    try:
        return date.fromisoformat(digits) if re.fullmatch(r"(19|2[01])[0-9]{6}", digits) else None
    except ValueError:
        return None


def required_day(file: File, text: str, row: int) -> date:
    """Return the day at the start of a timestamp, in the zone in which the bank wrote it."""
    if day := day_of(text.replace("-", "", 2)[:8]):
        return day
    raise file.refusal(f"{quoted(text)} is not a date." if text else "a transaction has no date.", row)
