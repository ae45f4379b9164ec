"""The one form that every source is turned into."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from workings.core.exact import Exact
from workings.core.remarks import Remarks

Role = Literal["budget", "asset", "debt"]
# `absent` stands for the category of a line whose file has no categories at all.
Kind = Literal["income", "spending", "transfer", "saving", "excluded", "absent"]

MILLI = 1000  # amounts are thousandths of the currency, so that nearly all sums are of integers


@dataclass(eq=False)
class Account:
    name: str
    role: Role = "budget"
    guessed: bool = False


@dataclass(eq=False)
class Category:
    name: str
    group: str | None
    kind: Kind


class Line(NamedTuple):
    """A transaction, or one part of a split."""

    day: date
    account: Account
    amount: Exact  # money out is negative
    category: Category | None
    payee: str
    transfer: Account | None
    file: str | None = None
    row: int | None = None
    memo: str = ""
    bank_id: str = ""


@dataclass(kw_only=True)
class Reading:
    """What a reader gives for one file, sheet or plan."""

    name: str
    lines: list[Line]
    remarks: Remarks = field(default_factory=Remarks)
    layout: str = ""
    marks_transfers: bool = True  # else they are found by pairing
    implies_roles: bool = False  # by giving categories only to lines on budget accounts
    currencies: set[str] = field(default_factory=set)
    unnamed_account: Account | None = None  # stands in when neither the file nor the request names one
    summary: dict[str, Any] = field(default_factory=dict)  # for `inputs.files`
    earlier_lines: Callable[[], list[Line]] | None = None  # a live plan's, fetched only if they are needed


class Ledger(NamedTuple):
    accounts: list[Account]
    categories: list[Category]
    lines: list[Line]
    is_live: bool  # then a month after the last line is a quiet month, not missing data


def fold(name: str) -> str:
    """Names match whatever their case, outer spaces or way of encoding an accent."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def thousandths(numerator: int, denominator: int) -> Exact:
    whole, remainder = divmod(numerator * MILLI, denominator)
    return Fraction(numerator * MILLI, denominator) if remainder else whole


class Accounts(dict[str, Account]):
    """Gives the same account for any spelling of a name, making it on first use."""

    def __init__(self) -> None:
        self.by_folded_name: dict[str, Account] = {}

    def __missing__(self, name: str) -> Account:
        account = self[name] = self.by_folded_name.setdefault(fold(name), Account(name))
        return account


class Names:
    """The accounts and categories that a request's readers share."""

    def __init__(self) -> None:
        self.accounts = Accounts()
        self.categories: dict[tuple[str, str, Kind], Category] = {}

    def category(self, name: str, group: str, kind: Kind) -> Category | None:
        """The same one for any spelling of its group and name, made on first use."""
        folded = fold(name)
        if folded in ("", "uncategorized", "uncategorised", "category needed"):
            return None
        return self.categories.setdefault((fold(group), folded, kind), Category(name, group or None, kind))
