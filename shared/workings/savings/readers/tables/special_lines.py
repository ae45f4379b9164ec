"""Lines that are recognised only from the rest of their table: totals, shops named like accounts, card payments."""

from collections.abc import Sequence
from operator import add

from workings.core.exact import Exact
from workings.core.wording import fold
from workings.files.amounts import read_thousandths
from workings.files.cells import CellError, is_total
from workings.savings.ledger import Category, Line, Names
from workings.savings.readers.tables.body import BLANKS, Body
from workings.savings.readers.tables.headings import MONEY
from workings.savings.search import containing_any


def dated_totals(body: Body) -> set[int]:
    """The places of rows that are called a total and are one. Total is also a chain of filling stations."""
    payees = body.columns.get("payee", [])
    labels = set(filter(is_total, containing_any(payees, ("tota", "sum", "gesamt"))))
    columns = [body.columns[name] for name in MONEY if name in body.columns and name != "fee"]
    try:
        values = read_thousandths(cell for cells in columns if labels for cell in cells if cell not in BLANKS).values
    except CellError:
        return set()
    places: set[int] = set()
    whole: list[Exact] = [0] * len(columns)
    since_last = whole.copy()
    for place, payee in enumerate(payees if labels else ()):
        row = [values.get(cells[place], 0) for cells in columns]
        if place > 1 and row in (whole, since_last) and payee in labels:
            places.add(place)
            since_last = [0] * len(columns)
        else:
            whole, since_last = list(map(add, whole, row)), list(map(add, since_last, row))
    return places


def without_namesakes(lines: Sequence[Line]) -> list[Line]:
    """A shop may have an account's name, as with a store card. Such a line has a category and no other leg."""
    legs = {(line.account, line.transfer, line.day, line.amount) for line in lines if line.transfer}
    on_budget = {line.account for line in lines if line.category and line.category.kind != "absent"}

    def is_namesake(line: Line) -> bool:
        has_other_leg = (line.transfer, line.account, line.day, -line.amount) in legs
        return line.transfer is line.account or bool(line.category and line.transfer in on_budget and not has_other_leg)

    return [line._replace(transfer=None) if line.transfer and is_namesake(line) else line for line in lines]


def with_card_payments(lines: Sequence[Line], names: Names) -> list[Line]:
    """On a card's statement, `Payment` only ever brings money in. Elsewhere it is spending like any other."""
    never_out = {line.category for line in lines} - {line.category for line in lines if line.amount < 0}
    transfers: dict[Category | None, Category | None] = {
        each: names.category(each.name, each.group or "", "transfer")
        for each in never_out
        if each and fold(each.name) == "payment"
    }
    return [line._replace(category=transfers[line.category]) if line.category in transfers else line for line in lines]
