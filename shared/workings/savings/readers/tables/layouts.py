"""A layout describes one kind of export. They are listed in `data/layouts.toml`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from workings.core.data import load_data
from workings.files.columns.vocabulary import BANKS, Vocabulary, keys_of, load_vocabulary
from workings.savings.readers.wording import DATA
from workings.savings.wording import vocabulary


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
