"""These are the few fields of YNAB's replies that are used. The decoder builds no objects for the rest."""

from datetime import date
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from workings.savings.readers.ynab.refusals import refusal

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


class Transaction(Part, kw_only=True):
    date: date
    account_id: str
    subtransactions: tuple[Part, ...] = ()


def decode(body: bytes | bytearray, key: str, entry: type[Entry]) -> list[Entry]:
    """Return the list that a reply holds under `data` and then under `key`."""
    data = msgspec.defstruct("Data", [("entries", list[entry])], rename={"entries": key})  # type: ignore[valid-type]
    try:
        return list(msgspec.json.decode(body, type=msgspec.defstruct("Reply", [("data", data)])).data.entries)  # type: ignore[attr-defined]
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise refusal("bad_json") from None
