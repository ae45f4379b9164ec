"""A layout describes one kind of export. They are listed in `data/layouts.toml`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from workings.core import limits
from workings.core.data import load_data
from workings.core.wording import key_of
from workings.files.columns.table import Table
from workings.files.columns.vocabulary import BANKS, Vocabulary, keys_of, load_vocabulary
from workings.savings.ledger import Names
from workings.savings.readers.wording import DATA
from workings.savings.wording import vocabulary

_ADDED = ("money_out", "money_in", "fee", "currency", "payee", "bank_type", "account", "transfer")


@dataclass(frozen=True)
class Layout:
    name: str
    income_groups: Sequence[str] = ("income",)
    income_categories: Sequence[str] = vocabulary("names")["income"]
    transfer_categories: Sequence[str] = vocabulary("names")["transfer"]
    more_income: Sequence[str] = ()
    more_transfers: Sequence[str] = ()
    # How a payee marks a transfer. Such apps give no category to lines outside the budget, which shows the roles.
    transfer_payee: Literal["prefixed", "account name", ""] = ""
    is_statement: bool = False  # a bank's: it may hold balances and totals, and the request's outflow sign applies
    outflow_sign: Literal["negative", "positive", ""] = "negative"  # in a lone amount column; empty if that varies
    charges_fees: bool = False  # on top of the amount. In other layouts only a balance can show that
    unsettled: Sequence[str] = ()  # statuses of rows that do not count, beside the usual ones
    # If each row has a source and a target: the headings of each one's name, kind, amount, currency and fee.
    sides: Sequence[Mapping[str, str]] = ()
    own_sources: Sequence[str] = ()  # the kinds that are the household's, in lower case and without spaces
    own_targets: Sequence[str] = ()
    debts: Sequence[str] = ()


@cache
def layouts() -> dict[Vocabulary, Layout]:
    """Return each layout by its vocabulary, which is the banks' with the layout's own headings in place."""
    banks, found = load_vocabulary(*BANKS), {}
    for entry in [dict(each) for each in load_data(DATA, "layouts.toml")["layouts"]]:
        own = entry.pop("headings", {})
        columns = {name: banks.columns[name]._replace(headings=keys_of([own[name]])) for name in own}
        signature = keys_of([entry.pop("signature", ())])
        found[replace(banks, columns={**banks.columns, **columns}, signature=signature)] = Layout(**entry)
    return found


def split_into_legs(table: Table, layout: Layout, names: Names) -> None:
    """Give a table whose rows have a source and a target the columns that a bank's has.

    Each of the two that is the household's becomes a record, so money moved between own accounts is two.
    """
    header, width, records = table.header, len(table.header.cells), []
    places = {key_of(cell): at for at, cell in enumerate(header.cells)}
    sides = [{name: places[key_of(x)] for name, x in side.items() if key_of(x) in places} for side in layout.sides]
    for number, row in zip(table.numbers, table.rows, strict=True):
        source, target = ({name: row[at] for name, at in side.items()} for side in sides)
        legs = [(source, target)] * (key_of(source["kind"]) in layout.own_sources)
        legs += [(target, source)] * (key_of(target["kind"]) in layout.own_targets)
        if not legs:
            raise table.refusal("neither its source nor its target is an account of yours.", [number])
        for ours, theirs in legs:
            priced = ours if ours.get("amount") else theirs
            money = [priced["amount"], "", ours.get("fee", "")] if ours is source else ["", priced["amount"], ""]
            if layout.is_statement:  # of one account, in several currencies
                whose = ["exchange" if legs[1:] else "", "", ""]
            else:
                whose = [theirs["kind"], ours["name"], theirs["name"] if legs[1:] else ""]
            records.append((number, [*row[:width], *money, priced.get("currency", ""), theirs["name"], *whose]))
            if key_of(ours["kind"]) in layout.debts:
                debt = names.accounts[ours["name"][: limits.NAME_CHARACTERS]]
                debt.role, debt.stated_type = "debt", "loan"
    table.numbers, table.rows, table.others = [number for number, _ in records], [row for _, row in records], {}
    columns = {name: at for name, at in header.columns.items() if name in ("date", "category")}
    columns |= {name: at for at, name in enumerate(_ADDED, width)}
    table.header = replace(header, cells=header.cells + [""] * len(_ADDED), fixed=columns)
