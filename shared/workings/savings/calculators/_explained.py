"""Lists one month's lines, each with where it came from and what placed it."""

from typing import Annotated

from typing_extensions import TypedDict

from workings.core.calendar import label, month_of
from workings.core.errors import InvalidInput
from workings.core.fields import about
from workings.core.wording import listed
from workings.savings.calculators._tally import Tally, total_of
from workings.savings.interpret.placing import Placement, placement_of


class PlacedLine(TypedDict):
    date: Annotated[str, about("Date")]
    account: Annotated[str, about("Account")]
    payee: Annotated[str | None, about("Payee")]
    category: Annotated[str | None, about("Category")]
    transfer_account: Annotated[str | None, about("Transfer account")]
    amount: Annotated[float, about("Amount", unit="money")]
    rule: Annotated[Placement, about("Rule")]
    file: Annotated[str | None, about("File")]
    row: Annotated[int | None, about("Row")]
    page: Annotated[int | None, about("Page", "In a PDF.")]
    rule_index: Annotated[int | None, about("By rule", "Its place in rules, from 0.")]
    memo: Annotated[str | None, about("Memo")]
    payee_name: Annotated[str | None, about("Payee's name", "As a rule's payee takes it.")]
    contains: Annotated[str | None, about("Contains", "For a rule that matches its payee.")]


def placed_lines(tally: Tally, explain: str) -> list[PlacedLine]:
    measured = {label(month): month for month in tally.months}
    if explain not in measured:
        months = f"They are {listed(list(measured), at_most=24)}." if measured else tally.why_no_months
        raise InvalidInput.at("explain", f"{explain} is not among the months measured. {months}")
    month = measured[explain]
    return [
        {
            "date": line.day.isoformat(),
            "account": line.account.name,
            "payee": line.payee or None,
            "category": line.category.name if line.category and line.has_category else None,
            "transfer_account": line.transfer.name if line.transfer else None,
            "amount": tally.shown(total_of([line])),
            "rule": placement_of(line),
            "file": line.file,
            "row": line.row,
            "page": line.page,
            "rule_index": line.rule_index,
            "memo": line.memo if line.memo and line.memo != line.payee else None,
            "payee_name": line.who.name or None,
            "contains": line.who.contains or None,
        }
        for line in tally.lines
        if month_of(line.day) == month
    ]
