"""Finds the accounts that are cards, and judges the bills that were paired with no payment on any of them."""

from collections import defaultdict
from collections.abc import Sequence

from workings.core.decision import Decision, Evidence
from workings.savings.interpret.judgement import Verdict, are_most, doubtful, likely, tagged
from workings.savings.interpret.signs import is_called_card
from workings.savings.interpret.transfers import Pair
from workings.savings.ledger import Account, Line
from workings.savings.wording import Wordings

_PURCHASES_TO_A_PAYMENT = 3
_BILL_TOLERANCE = 4  # bills lag purchases by a month, so their totals may differ by a part in so many


class Cards:
    def __init__(self, lines: Sequence[Line], pairs: Sequence[Pair], wordings: Wordings) -> None:
        self._wordings = wordings
        self._billed = {arrival.account for out, arrival in pairs if "card_bill" in out.tags}
        by_account = defaultdict(list)
        for line in lines:
            by_account[line.account].append(line)
        self.accounts = {account for account, own in by_account.items() if self._is_card(account, own)}
        # What each card, or account that is never paid into, spent with no payment in sight.
        self._unpaid = [
            sum(line.amount for line in own if line.amount < 0)
            for account, own in by_account.items()
            if (account in self.accounts or all(line.amount < 0 or "refund" in line.tags for line in own))
            and len(by_account) > 1
            and not any(line.transfer or "card_bill" in line.tags for line in own if line.amount < 0 or line.transfer)
        ]

    def _is_card(self, account: Account, lines: list[Line]) -> bool:
        """Calling a bank account a card would make its income refunds, so a card's other money in must be small."""
        if account.stated_type:
            return account.stated_type == "card"
        arrivals = [line for line in lines if line.amount > 0]
        if any(
            "pay" in x.tags or (x.category and x.category.kind == "income" and not tagged([x], "refund"))
            for x in arrivals
        ):
            return False
        others = [
            x for x in arrivals if not x.transfer and not x.tags & {"card_paid", "card_bill", "payment", "refund"}
        ]
        is_little_else = 2 * sum(x.amount for x in others) <= -sum(x.amount for x in lines if x.amount < 0)
        if tagged(arrivals, "card_paid") or account in self._billed:
            return is_little_else or not are_most(others, arrivals)
        if any(file.may_be_card for file in account.files):
            return is_little_else or len(lines) > _PURCHASES_TO_A_PAYMENT * len(arrivals)
        is_paid_off = are_most(
            (x for x in arrivals if x.transfer and not tagged([x], "transfer", "own_account")), arrivals
        )
        is_paid_off = is_paid_off and len(lines) >= _PURCHASES_TO_A_PAYMENT * len(arrivals)
        is_called = is_called_card(account.files[0], lines[0], self._wordings) and not tagged(others, "income")
        return is_little_else and (is_called or is_paid_off)

    def bill(self, lines: list[Line]) -> tuple[str, Decision[Verdict]]:
        """Judge the payments of one card's bills. They stand for its purchases, unless its own file has those."""
        paid = sum(line.amount for line in lines)
        if any(_BILL_TOLERANCE * max(spent - paid, paid - spent) <= -spent for spent in self._unpaid):
            return "card_payment_assumed", likely(
                "transfer", "spending", "it matches a card's purchases", Evidence.PATTERN
            )
        if self._unpaid:
            return "card_not_sent", doubtful("spending", "transfer", "it pays a card, but matches none that was sent")
        return "card_not_sent", likely("spending", "transfer", "it pays a card whose own file was not sent")
