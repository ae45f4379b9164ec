"""These are the notes, the example and the figures that both calculators of transactions share."""

from typing import Annotated

from typing_extensions import TypedDict

from workings.core.calendar import in_words, labelled
from workings.core.fields import about
from workings.core.wording import fold
from workings.savings.calculators._tally import Tally
from workings.savings.ledger import Role

NOTES = (
    "Spending is money out less refunds, loan payments included. Transfers between day-to-day accounts are neither "
    "income nor spending, and money moved to savings or an investment is saved.",
    "Only money that passes through day-to-day accounts is seen: not deductions from pay, nor investment growth.",
)
ONE_SOURCE = "Give one source: files, transactions or a YNAB plan."
NO_MONTHS = "None of the complete months asked for has data, so there is nothing to measure."
EXAMPLE = {
    "as_of": "2026-04-10",
    "months_count": 3,
    "accounts": [{"name": "Broker", "role": "asset"}],
    "transactions": [
        {"date": date, "account": "Checking", "amount": amount, "category": category} | transfer
        for date, amount, category, transfer in (
            ("2026-01-01", 3000, "Income", {}),
            ("2026-01-03", -1200, "Rent", {}),
            ("2026-01-17", -600, "Groceries", {}),
            ("2026-02-01", 3000, "Income", {}),
            ("2026-02-03", -1200, "Rent", {}),
            ("2026-02-14", -900, "Groceries", {}),
            ("2026-03-01", 3000, "Income", {}),
            ("2026-03-03", -1200, "Rent", {}),
            ("2026-03-21", -450, "Groceries", {}),
            ("2026-03-28", -500, "Investing", {"transfer_account": "Broker"}),
        )
    ],
}


class AccountUsed(TypedDict):
    name: Annotated[str, about("Account")]
    role: Annotated[Role, about("Role")]
    guessed: Annotated[bool, about("Guessed")]


def accounts_used(tally: Tally) -> list[AccountUsed]:
    accounts = sorted(tally.ledger.accounts, key=lambda account: (account.role != "budget", fold(account.name)))
    return [{"name": account.name, "role": account.role, "guessed": account.guessed} for account in accounts]


def period(months: list[str]) -> str:
    return f"{'From' if months[1:] else 'In'} {in_words(labelled(months[0], months[-1]))}"
