"""Every source of transactions is turned into a ledger: lines, with their accounts and categories."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from operator import attrgetter
from typing import Any, Literal, NamedTuple, cast

from workings.core.decision import Candidate
from workings.core.exact import Exact
from workings.core.grouping import by_key
from workings.core.remarks import Remarks
from workings.core.wording import fold

Role = Literal["budget", "asset", "debt"]
# `absent` stands for the category of a line whose file has no categories at all, and `opening` for a first balance.
Kind = Literal["income", "spending", "transfer", "saving", "excluded", "absent", "opening"]
Treatment = Literal["income", "spending", "saving", "transfer", "excluded"]

_NOT_A_CATEGORY = (
    "", "-", "uncategorized", "uncategorised", "category needed", "--split--", "ohne kategorie", "nicht kategorisiert",
    "non catégorisé", "a categoriser", "sin categoría", "sem categoria", "bez kategorii", "okategoriserat",
)  # fmt: skip
USUAL_MONTHS, MOST_MONTHS = 6, 24


@dataclass(eq=False)
class Account:
    name: str
    role: Role = "budget"
    guessed: bool = False
    stated_type: str = ""  # such as `card` or `savings`, if its file says
    number: str = ""  # as its file writes it, masked or not. A name that is mostly digits serves too
    is_named: bool = True  # else its name is only its file's
    other_names: frozenset[str] = frozenset()  # in other downloads of it
    saved_name: str = ""  # by which saved rules know it, whatever its file is called today
    files: Sequence["Reading"] = ()
    jumps: Sequence[tuple[date, date]] = ()  # between these days, its balance shows that lines are missing


@dataclass(eq=False)
class Category:
    name: str
    group: str | None
    kind: Kind


NO_CATEGORIES = Category("Uncategorized", None, "absent")
OPENING_BALANCE = Category("Opening balance", None, "opening")


class Rate(NamedTuple):
    currency: str
    day: date  # on which it was published, or from which the caller gave it
    value: Fraction  # home units for one unit
    is_given: bool = True


class PayeeName(NamedTuple):
    name: str  # as one of its lines spells it
    contains: str  # empty if its lines have no text
    own_words: str  # `contains` without a bank's set phrases


@dataclass(eq=False, slots=True)
class Line:
    """A line is a transaction, or one part of a split. A reader makes it, and later stages fill in its last fields."""

    day: date
    account: Account
    amount: Exact  # money out is negative
    category: Category | None
    payee: str
    transfer: Account | None  # the other account
    file: str | None = None
    row: int | None = None
    memo: str = ""
    bank_id: str = ""
    bank_type: str = ""
    currency: str = ""
    balance: Exact | None = None  # after this line, signed so that it is the balance before plus `amount`
    merchant_code: str = ""
    is_reversal: bool = False  # its format says that it undoes or returns an earlier line
    page: int | None = None  # in a PDF

    who: PayeeName = field(init=False)  # its payee without store numbers and references
    tags: frozenset[str] = frozenset()  # what its wording is like
    own_amount: Exact | None = None  # in its own currency, if `amount` was converted
    rate: Rate | None = None  # at which it was. `amount` is then rounded, and only the tally is exact
    other_leg: "Line | None" = None  # of a transfer between currencies
    rule_index: int | None = None  # of the caller's rule that decided it
    treat_as: Treatment | None = None  # by that rule, or else by a judgement of ours
    guess: Category | None = None  # ours, for spending that has no category
    is_paired: bool = False  # with its other leg, by us and not by its source

    @property
    def size(self) -> Exact:
        return self.amount if self.amount > 0 else -self.amount

    @property
    def has_category(self) -> bool:
        return self.category is not None and self.category is not NO_CATEGORIES


DAY, AMOUNT = attrgetter("day"), attrgetter("amount")


def between(lines: list[Line], first: date, last: date) -> list[Line]:
    """Return the lines from one day to another, out of some that are in order of day."""
    return lines[bisect_left(lines, first, key=DAY) : bisect_right(lines, last, key=DAY)]


def by_payee(lines: Iterable[Line]) -> dict[str, list[Line]]:
    return by_key((line.who.contains, line) for line in lines)


def total(lines: Iterable[Line]) -> Exact:
    return cast(Exact, sum(map(AMOUNT, lines)))


@dataclass(kw_only=True, eq=False)
class Reading:
    """A reading is what a reader gives for one file or sheet."""

    name: str
    lines: list[Line]
    remarks: Remarks = field(default_factory=Remarks)
    layout: str = ""
    marks_transfers: bool = False  # as a budgeting app does, which also gives categories only on budget accounts
    is_statement: bool = True  # a bank's, so any categories are the bank's and not the household's
    unnamed_account: Account | None = None  # stands in when neither the file nor the request names one
    summary: dict[str, Any] = field(default_factory=dict)  # for `inputs.files`
    period: tuple[date, date] | None = None  # that the file says it covers
    headings: tuple[str, ...] = ()
    settings: dict[str, Any] = field(default_factory=dict)  # the caller's that applied to it, to save for its account
    # Unless the file settles which way its money moved: 1 (as the lines are) and -1 (reversed), each with its fix.
    signs: Sequence[Candidate[int]] = ()
    may_be_card: bool = False  # as its signs or its balance suggest


class Ledger(NamedTuple):
    accounts: list[Account]
    names: "Names"
    lines: list[Line]
    is_live: bool  # then a month after the last line is a quiet month, not missing data
    files: Sequence[Reading] = ()


class Accounts(dict[str, Account]):
    """Gives the same account for any spelling of a name, making it on first use."""

    def __init__(self) -> None:
        self.by_folded_name: dict[str, Account] = {}

    def __missing__(self, name: str) -> Account:
        account = self[name] = self.by_folded_name.setdefault(fold(name), Account(name))
        return account


class Names:
    """These are the accounts and categories that a request's readers share."""

    def __init__(self) -> None:
        self.accounts = Accounts()
        self.categories: dict[tuple[str, str, Kind], Category] = {}

    def category(self, name: str, group: str, kind: Kind) -> Category | None:
        """Return the same category for any spelling of its group and name, making it on first use."""
        folded = fold(name)
        if folded in _NOT_A_CATEGORY:
            return None
        return self.categories.setdefault((fold(group), folded, kind), Category(name, group or None, kind))
