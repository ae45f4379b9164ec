"""A YNAB plan as a ledger."""

from collections.abc import Iterable, Mapping
from datetime import timedelta

from workings.core.sheet import Sheet
from workings.savings.choices import choose_roles
from workings.savings.ledger import Account, Category, Ledger, Line, Role
from workings.savings.months import first_day
from workings.savings.readers.ynab import replies
from workings.savings.readers.ynab.client import Client

_ASSET_TYPES = ("checking", "savings", "cash", "otherAsset")
_BEFORE_ANY_PLAN = "1970-01-01"


def read_plan(plan_id: str, months: range, roles: Mapping[str, Role], sheet: Sheet) -> Ledger:
    client = Client(plan_id)
    # YNAB sends one year unless told otherwise. One month more shows whether the plan began in the window.
    since, until = first_day(months.start - 1), first_day(months.stop) - timedelta(1)
    accounts, categories, transactions = client.get(
        "accounts", "categories", f"transactions?since_date={since}&until_date={until}"
    )
    plan = Plan(accounts, categories)
    ledger = plan.ledger(transactions)
    choose_roles(ledger.accounts, roles, sheet)
    second_month = first_day(months.start + 1)
    if not any(line.day < second_month and line.account.role == "budget" for line in ledger.lines):
        # Only what came before can tell quiet months from months before the plan began.
        (earlier,) = client.get(f"transactions?since_date={_BEFORE_ANY_PLAN}&until_date={since - timedelta(1)}")
        ledger.lines.extend(line for line in plan.ledger(earlier).lines if line.day < since)
    sheet.note(
        "Read live from YNAB, where income is the Ready to Assign category and pending transactions are left out."
    )
    return ledger


class Plan:
    def __init__(self, accounts: bytes | bytearray, categories: bytes | bytearray) -> None:
        self._accounts: dict[str | None, Account] = {
            account["id"]: Account(account["name"].strip(), _role(account))
            for account in replies.parse(accounts, "accounts", replies.Account)
            if not account.get("deleted")
        }
        self._categories: dict[str | None, Category | None] = {None: None} | {
            category["id"]: _category(group, category)
            for group in replies.parse(categories, "category_groups", replies.CategoryGroup)
            for category in group["categories"]
        }

    def ledger(self, transactions: bytes | bytearray) -> Ledger:
        lines = self._lines(replies.parse(transactions, "transactions", replies.Transaction))
        return Ledger(list(self._accounts.values()), list(filter(None, self._categories.values())), lines, is_live=True)

    def _lines(self, transactions: Iterable[replies.Transaction]) -> list[Line]:
        deleted_category = Category("Deleted category", None, "spending")
        accounts, categories = self._accounts, self._categories
        return [
            Line(
                transaction["date"],
                account,
                part["amount"],
                categories.get(part.get("category_id"), deleted_category),
                part.get("payee_name") or transaction.get("payee_name") or "",
                accounts.get(part.get("transfer_account_id")),
            )
            for transaction in transactions
            if not transaction.get("deleted") and (account := accounts.get(transaction["account_id"]))
            for part in (_live_parts(transaction) if transaction.get("subtransactions") else (transaction,))
        ]


def _live_parts(transaction: replies.Transaction) -> list[replies.Part]:
    return [part for part in transaction["subtransactions"] if not part.get("deleted")] or [transaction]


def _role(account: replies.Account) -> Role:
    return "budget" if account["on_budget"] else "asset" if account["type"] in _ASSET_TYPES else "debt"


def _category(group: replies.CategoryGroup, category: replies.Category) -> Category | None:
    name = category["name"].strip()
    if group["name"] == "Internal Master Category" or (
        group.get("internal") and name.startswith(("Inflow", "Uncategorized"))
    ):
        return None if name == "Uncategorized" else Category(name.removeprefix("Inflow: "), "Inflow", "income")
    return Category(name, group["name"].strip(), "spending")
