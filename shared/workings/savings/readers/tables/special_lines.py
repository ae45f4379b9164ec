"""Lines that are recognised only from the rest of their table: totals, shops named like accounts, card payments."""

from collections.abc import Sequence

from workings.core.exact import Exact
from workings.files.cells import is_total
from workings.savings.ledger import Category, Line, Names, fold


def dated_totals(lines: Sequence[Line]) -> list[int]:
    """The places of lines that are called a total and are one. Total is also a chain of filling stations."""
    places: list[int] = []
    whole: Exact = 0
    since_last: Exact = 0
    for place, line in enumerate(lines):
        if place > 1 and line.amount in (whole, since_last) and is_total(line.payee):
            places.append(place)
            since_last = 0
        else:
            whole, since_last = whole + line.amount, since_last + line.amount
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
