"""Each kind of export, as a description. To read another, add it to `LAYOUTS`, before `BANK`.

Headings are written as `key_of` gives them: lower case, without accents, spaces or punctuation.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from workings.savings.categories import USUAL_INCOME, USUAL_TRANSFERS
from workings.savings.inputs import OutflowSign
from workings.savings.readers.tables.headings import BANK_HEADINGS, Column


@dataclass(frozen=True)
class Layout:
    name: str
    signature: tuple[str, ...]  # headings that distinguish it from the others
    columns: Mapping[Column, tuple[str, ...]]  # the headings that may hold each, best first
    income_groups: tuple[str, ...] = ("income",)
    income_categories: tuple[str, ...] = USUAL_INCOME
    transfer_categories: tuple[str, ...] = USUAL_TRANSFERS
    # How a payee marks a transfer. Such apps give no category to lines outside the budget, which shows the roles.
    transfer_payee: Literal["prefixed", "account name"] | None = None
    # One account's statement: it may hold balances and totals, and the request's `outflow_sign` applies to it.
    is_statement: bool = False
    outflow_sign: OutflowSign | None = "negative"  # of a lone amount column; None where that differs from file to file
    charges_fees: bool = False  # on top of the amount. In other layouts only a balance can show that


_LEDGER: Mapping[Column, tuple[str, ...]] = {
    "date": ("date",),
    "account": ("account",),
    "payee": ("payee",),
    "memo": ("memo", "notes"),
}
_YNAB: Mapping[Column, tuple[str, ...]] = {**_LEDGER, "money_out": ("outflow",), "money_in": ("inflow",)}

BANK = Layout("bank", signature=(), is_statement=True, outflow_sign=None, columns=BANK_HEADINGS)

LAYOUTS = (
    Layout(
        "YNAB 4",
        signature=("mastercategory", "subcategory", "outflow"),
        columns={**_YNAB, "group": ("mastercategory",), "category": ("subcategory",)},
        income_categories=(),
        transfer_categories=(),
        transfer_payee="prefixed",
    ),
    Layout(
        "YNAB",
        signature=("account", "payee", "categorygroup", "outflow"),
        columns={**_YNAB, "group": ("categorygroup",), "category": ("category",)},
        income_groups=("inflow",),
        income_categories=("ready to assign", "to be budgeted"),
        transfer_categories=(),
        transfer_payee="prefixed",
    ),
    Layout(
        "Actual",
        signature=("account", "payee", "notes", "category"),
        columns={**_LEDGER, "amount": ("amount",), "group": ("categorygroup",), "category": ("category",)},
        transfer_payee="account name",
    ),
    Layout(
        "Monarch",
        signature=("merchant", "originalstatement", "account"),
        columns={
            **_LEDGER,
            "payee": ("merchant",),
            "memo": ("originalstatement", "notes"),
            "amount": ("amount",),
            "category": ("category",),
        },
        income_categories=(*USUAL_INCOME, "interest"),
        transfer_categories=(*USUAL_TRANSFERS, "buy", "sell"),
    ),
    Layout(
        "Mint",
        signature=("originaldescription", "transactiontype", "accountname"),
        columns={
            "date": ("date",),
            "payee": ("description",),
            "memo": ("originaldescription", "notes"),
            "amount": ("amount",),
            "direction": ("transactiontype",),
            "category": ("category",),
            "account": ("accountname",),
        },
        outflow_sign=None,
    ),
    replace(BANK, name="Apple Card", signature=("clearingdate", "merchant", "amountusd"), outflow_sign="positive"),
    replace(
        BANK,
        name="Revolut",
        signature=("product", "starteddate", "fee"),
        columns={**BANK.columns, "date": ("completeddate", "starteddate")},
        outflow_sign="negative",
        charges_fees=True,
    ),
    BANK,
)
