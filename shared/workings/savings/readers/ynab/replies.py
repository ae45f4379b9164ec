"""These are the few fields of YNAB's replies that are used. The decoder builds no objects for the rest."""

from datetime import date
from typing import Annotated, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from workings.core.errors import UpstreamFailed

Data = TypeVar("Data")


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


class Transaction(Part, kw_only=True):
    date: date
    account_id: str
    subtransactions: tuple[Part, ...] = ()


class Accounts(Struct):
    accounts: list[YnabAccount]


class Categories(Struct):
    category_groups: list[CategoryGroup]


class Transactions(Struct):
    transactions: list[Transaction]


class _Reply(Struct, Generic[Data]):
    data: Data


def decode(body: bytes | bytearray, data: type[Data]) -> Data:
    """Return what a reply holds under `data`."""
    try:
        return msgspec.json.decode(body, type=_Reply[data]).data  # type: ignore[valid-type]
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise UpstreamFailed(
            "YNAB's reply was not the JSON that it documents. Try again, or send an export in files.",
            code="ynab_bad_reply",
        ) from None
