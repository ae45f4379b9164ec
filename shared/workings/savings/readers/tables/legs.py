"""Some tables give each row a source and a target. It becomes a record for each of them that is the household's."""

from dataclasses import replace

from workings.core import limits
from workings.core.wording import key_of
from workings.files.columns.table import Table
from workings.savings.ledger import Names
from workings.savings.readers.tables.layouts import Layout

_ADDED = ("money_out", "money_in", "fee", "currency", "payee", "bank_type", "account", "transfer")


def split_into_legs(table: Table, layout: Layout, names: Names) -> None:
    """Give the table the columns that a bank's has. Money moved between two own accounts is two records on one row."""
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
