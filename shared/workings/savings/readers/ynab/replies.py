"""The few fields of YNAB's replies that are used. Pydantic builds no objects for the rest."""

from datetime import date
from functools import cache
from typing import Annotated, Any, NotRequired, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from workings.core.errors import UpstreamFailed

T = TypeVar("T")


class YnabAccount(TypedDict):
    id: str
    name: str
    type: str
    on_budget: bool
    deleted: NotRequired[bool]


class YnabCategory(TypedDict):
    id: str
    name: str


class CategoryGroup(TypedDict):
    name: str
    internal: NotRequired[bool]
    categories: list[YnabCategory]


class YnabPart(TypedDict):
    amount: Annotated[int, Field(gt=-(2**63), lt=2**63)]
    memo: NotRequired[str | None]
    payee_name: NotRequired[str | None]
    category_id: NotRequired[str | None]
    transfer_account_id: NotRequired[str | None]
    deleted: NotRequired[bool]


class YnabTransaction(YnabPart):
    date: date
    account_id: str
    subtransactions: NotRequired[list[YnabPart]]


def parse(body: bytes | bytearray, key: str, item: type[T]) -> list[T]:
    """The list in `{"data": {key: [...]}}`."""
    try:
        items: list[T] = _adapter(key, item).validate_json(body)["data"][key]  # type: ignore[arg-type]
    except ValidationError:
        raise UpstreamFailed(
            f"YNAB's reply was not the JSON list of {key} that it documents. Try again, or send an export in files.",
            code="ynab_bad_reply",
        ) from None
    return items


@cache
def _adapter(key: str, item: Any) -> TypeAdapter[Any]:
    typed_dict: Any = TypedDict  # its key is known only at run time
    return TypeAdapter(typed_dict("Reply", {"data": typed_dict("Data", {key: list[item]})}))
