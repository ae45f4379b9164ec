"""What OFX, camt.053 and MT940 have in common: statements, each of one account in one currency."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from workings.core import limits
from workings.core.exact import Exact
from workings.core.remarks import Remarks
from workings.core.wording import quoted
from workings.files.archives import File
from workings.savings.ledger import (
    NO_CATEGORIES,
    UNDECIDED,
    Account,
    Line,
    Names,
    Reading,
    Role,
    from_rows,
    thousandths,
)
from workings.savings.readers.balances import Closing, report_closing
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
        lines += _lines(file.name, account, statement.currency[:10].lower(), statement.bookings)
    if settings.check_balances is not False:
        report_closing(remarks, file.name, _closings(statements))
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


def _lines(file: str, account: Account, currency: str, bookings: Sequence[Booking]) -> list[Line]:
    last = (currency, *UNDECIDED)
    rows = (
        (day, account, amount, NO_CATEGORIES, payee or memo or kind, None, file, row, memo, id, kind, *last)
        for row, day, amount, payee, memo, id, kind in bookings
    )
    return from_rows(Line, rows)


def set_type(account: Account, stated_type: str) -> None:
    if stated_type:
        account.stated_type, account.role = stated_type, _ROLES.get(stated_type, "budget")


def _account(names: Names, name: str, stated_type: str) -> Account:
    """A credit union may give one number to all of a member's accounts."""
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
    """Digits with at most a decimal point, as the formats' specifications have them."""
    if not _PLAIN_NUMBER.fullmatch(text):
        raise file.refusal(f"{quoted(text)} is not an amount.", row)
    whole, _, fraction = text.partition(".")
    return thousandths(int(whole + fraction), 10 ** len(fraction))


@lru_cache(maxsize=4096)
def day_of(digits: str) -> date | None:
    """From `YYYYMMDD`."""
    try:
        return date.fromisoformat(digits) if re.fullmatch(r"(19|2[01])[0-9]{6}", digits) else None
    except ValueError:
        return None


def required_day(file: File, text: str, row: int) -> date:
    """The day at the start of a timestamp, in the zone in which the bank wrote it."""
    if day := day_of(text.replace("-", "", 2)[:8]):
        return day
    raise file.refusal(f"{quoted(text)} is not a date." if text else "a transaction has no date.", row)
