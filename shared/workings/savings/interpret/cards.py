"""Finds the accounts that are cards, and what was spent on those whose bills were paired with no payment."""

from workings.core.exact import Exact
from workings.savings.interpret.habits import Habits
from workings.savings.interpret.judgement import are_most, tagged
from workings.savings.ledger import Account, Line, total
from workings.savings.wording import Wordings

PURCHASES_TO_A_PAYMENT = 3  # a card has at least so many, where an account that is paid into has the opposite
_BILL_TOLERANCE = 4  # bills lag purchases by a month, so their totals may differ by a quarter


class Cards:
    def __init__(self, habits: Habits) -> None:
        billed = {line.transfer for line in tagged(habits.lines, "card_bill") if line.amount < 0}
        self.spent: dict[Account, Exact] = {}
        self.unpaid: list[Exact] = []
        for account, lines in habits.by_account.items():
            if account.stated_type == "card" or _is_card(account, lines, habits.wordings, is_billed=account in billed):
                self.spent[account] = -total(line for line in lines if line.amount < 0)
                self.unpaid += [] if any(line.transfer for line in lines) else [self.spent[account]]

    def are_matched_by(self, bills: list[Line]) -> bool:
        """Return true if some payments come to about what was spent on one of the unpaid cards."""
        gaps = ((spent + total(bills), spent) for spent in self.unpaid)
        return any(_BILL_TOLERANCE * max(gap, -gap) <= spent for gap, spent in gaps)


def _is_card(account: Account, lines: list[Line], wordings: Wordings, *, is_billed: bool) -> bool:
    """Return true for a card. To take a bank account for one would make its income refunds, so it must have none."""
    arrivals = [line for line in lines if line.amount > 0]
    if tagged(arrivals, "pay") or any(x.category and x.category.kind == "income" for x in arrivals):
        return False
    others = [x for x in arrivals if not x.transfer and not x.tags & {"card_paid", "card_bill", "payment", "refund"}]
    outs = [line for line in lines if line.amount < 0]
    has_little_else = 2 * total(others) <= -total(outs) and len(others) <= len(outs)
    is_mostly_purchases = len(lines) > (PURCHASES_TO_A_PAYMENT + 1) * len(arrivals)
    if is_billed or tagged(arrivals, "card_paid") or any(file.may_be_card for file in account.files):
        return has_little_else or (is_mostly_purchases and not tagged(others, "income"))
    payments = (x for x in arrivals if "payment" in x.tags and (x.transfer or not wordings.names(x)))
    return not arrivals or (has_little_else and is_mostly_purchases and are_most(payments, arrivals))
