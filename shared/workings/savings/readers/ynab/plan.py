"""Reads a YNAB plan, live, as lines. The decoder builds objects only for the few fields that are used."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from workings.core.calendar import first_day
from workings.core.remarks import Remarks
from workings.savings.ledger import OPENING_BALANCE, Account, Category, Line, Names, Role
from workings.savings.readers.ynab.client import Client
from workings.savings.readers.ynab.refusals import refusal

_ASSET_TYPES = ("checking", "savings", "cash", "otherAsset")
_INFLOW = ("Inflow", "Ready to Assign", "To be Budgeted", "Deferred Income", "Immediate Income")
_STARTING = "Starting Balance"  # only its payee marks one
_BEFORE_ANY_PLAN = "1970-01-01"
Entry = TypeVar("Entry")


class YnabAccount(Struct):
    id: str
    name: str
    type: str
    on_budget: bool
    deleted: bool = False


class YnabCategory(Struct):
    id: str
    name: str


class CategoryGroup(Struct):
    name: str
    categories: list[YnabCategory]
    internal: bool = False


class Part(Struct, gc=False):  # these hold no cycles, so the garbage collector need not visit them
    amount: Annotated[int, Meta(gt=-(2**63), le=2**63 - 1)]
    memo: str | None = None
    payee_name: str | None = None
    category_id: str | None = None
    transfer_account_id: str | None = None
    deleted: bool = False


class YnabTransaction(Part, kw_only=True):
    date: date
    account_id: str
    subtransactions: tuple[Part, ...] = ()


def _decode(body: bytes | bytearray, key: str, entry: type[Entry]) -> list[Entry]:
    """Return the list that a reply holds under `data` and then under `key`."""
    data = msgspec.defstruct("Data", [("entries", list[entry])], rename={"entries": key})  # type: ignore[valid-type]
    try:
        return list(msgspec.json.decode(body, type=msgspec.defstruct("Reply", [("data", data)])).data.entries)  # type: ignore[attr-defined]
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise refusal("bad_json") from None


def read_plan(
    plan_id: str, months: range, names: Names, remarks: Remarks
) -> tuple[list[Line], Callable[[], list[Line]]]:
    """Return the lines around the months, and a way to fetch the earlier ones if they are needed."""
    client = Client(plan_id)
    # YNAB sends one year unless told otherwise. One month more shows whether the plan began in the window.
    since, until = first_day(months.start - 1), first_day(months.stop) - timedelta(1)
    accounts, categories, transactions = client.get(
        "accounts", "categories", f"transactions?since_date={since}&until_date={until}"
    )
    plan = _Plan(accounts, categories, names)

    def earlier_lines() -> list[Line]:
        (body,) = client.get(f"transactions?since_date={_BEFORE_ANY_PLAN}&until_date={since - timedelta(1)}")
        return [line for line in plan.lines(body) if line.day < since]

    remarks.note(
        "Read live from YNAB, where income is the Ready to Assign category and pending transactions are left out."
    )
    return plan.lines(transactions), earlier_lines


class _Plan:
    def __init__(self, accounts: bytes | bytearray, categories: bytes | bytearray, names: Names) -> None:
        self._accounts: dict[str | None, Account] = {
            account.id: Account(account.name.strip(), _role(account))
            for account in _decode(accounts, "accounts", YnabAccount)
            if not account.deleted
        }
        self._categories: dict[str | None, Category | None] = {None: None} | {
            category.id: _category(group, category.name.strip())
            for group in _decode(categories, "category_groups", CategoryGroup)
            for category in group.categories
        }
        # They are kept by id, since two of a plan's accounts or categories may have one name.
        names.accounts.by_folded_name |= {str(key): account for key, account in self._accounts.items()}
        names.categories |= {(str(key), "", each.kind): each for key, each in self._categories.items() if each}

    def lines(self, body: bytes | bytearray) -> list[Line]:
        deleted_category = Category("Deleted category", None, "spending")
        accounts, categories = self._accounts, self._categories
        return [
            Line(
                transaction.date,
                account,
                part.amount,
                OPENING_BALANCE if part.payee_name == _STARTING else categories.get(part.category_id, deleted_category),
                part.payee_name or transaction.payee_name or "",
                accounts.get(part.transfer_account_id),
                None,  # its file
                None,  # its row
                part.memo or "",
            )
            for transaction in _decode(body, "transactions", YnabTransaction)
            if not transaction.deleted and (account := accounts.get(transaction.account_id))
            for part in (_live_parts(transaction) if transaction.subtransactions else (transaction,))
        ]


def _live_parts(transaction: YnabTransaction) -> list[Part]:
    return [part for part in transaction.subtransactions if not part.deleted] or [transaction]


def _role(account: YnabAccount) -> Role:
    return "budget" if account.on_budget else "asset" if account.type in _ASSET_TYPES else "debt"


def _category(group: CategoryGroup, name: str) -> Category | None:
    if group.internal or group.name == "Internal Master Category":
        if name == "Uncategorized":
            return None
        if name.startswith(_INFLOW):  # other internal ones, such as card interest, are spending
            return Category(name.removeprefix("Inflow: "), "Inflow", "income")
    return Category(name, group.name.strip(), "spending")
