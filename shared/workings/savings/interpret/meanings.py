"""Judges what each payee's lines are, where no rule or pair has said. Here are the facts; the clues are data."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from workings.core.exact import Exact
from workings.core.grouping import by_key
from workings.savings.interpret.habits import ROUND, Habits, count_months, is_round, is_series, is_steady
from workings.savings.interpret.judgement import Judgement, are_most, judge, tagged, true_of
from workings.savings.interpret.merchants import category_named
from workings.savings.interpret.placing import is_starting_balance, treatment_as_read
from workings.savings.ledger import Account, Line, Reading, total
from workings.savings.wording import Wordings

_ON_THE_WAY = timedelta(10)  # so near an end of its file, a transfer's other leg may be outside it
_STATEMENT = timedelta(35)  # a bill that is further than this from a card's file is for purchases that it lacks
_SIZABLE_SHARE = 100  # a hundredth of income is a point of the rate
_PAYMENT_SHARE = 3  # money in may pay a card's bill if it is at least a third of what was spent on it
_SAVING = frozenset(["saving", "broker", "maybe_saving"])
_WORTH_A_LOOK = _SAVING | {"card_bill", "own_account", "pot", "person", "transfer", "wallet", "pay"}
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


class Meanings:
    def __init__(self, habits: Habits, files: Sequence[Reading]) -> None:
        self._habits, self._cards = habits, Cards(habits)
        self._statements = {file.name for file in files if file.is_statement}
        paired = (line for line in habits.lines if line.is_paired and line.transfer in habits.by_account)
        self._paired_with = {self._key(line): line.transfer for line in paired}

    def judge(self) -> list[Judgement]:
        """Set how each line counts, in place, and return the judgements that changed something or left a doubt."""
        return [each.apply() for each in list(self._judgements())]

    def _key(self, line: Line) -> tuple[object, ...]:
        return line.account, line.who.contains, line.amount > 0, line.tags

    def _judgements(self) -> Iterator[Judgement]:
        undecided = filter(self._is_undecided, self._habits.lines)
        groups = by_key(((self._key(x), x.category, x.is_reversal, self._is_like_a_pair(x)), x) for x in undecided)
        for lines in groups.values():
            situation, facts, as_read = self._situation(lines[0]), self._facts(lines), treatment_as_read(lines[0])
            judgement = judge(situation, facts, lines, as_read)
            # The names of shops take a tenth of a second to load, so they are looked at only to settle a doubt.
            if judgement and judgement.decision.rivals and "out" in facts and self._is_a_known_shop(lines[0]):
                judgement = judge(situation, facts | {"known_shop"}, lines, as_read)
            yield from [judgement] if judgement else ()

    def _is_a_known_shop(self, line: Line) -> bool:
        texts = (line.payee, " ".join(self._habits.wordings.names(line)))
        return any(category_named(text) not in (None, "Debt payments", "Fees", "Cash") for text in texts)

    def _is_undecided(self, line: Line) -> bool:
        kind = line.category and line.category.kind
        if line.amount < 0 and line.amount % ROUND and line.tags.isdisjoint(_WORTH_A_LOOK) and kind != "transfer":
            may_be_bill = self._cards.unpaid and line.account not in self._cards.spent
            if not (may_be_bill or line.is_reversal or self._is_like_a_pair(line)):
                return False  # a plain purchase, as most lines are
        is_decided = line.transfer or line.treat_as or line.rule_index is not None
        return not (is_decided or kind in ("saving", "excluded") or is_starting_balance(line))

    def _situation(self, line: Line) -> str:
        if line.file not in self._statements and (line.has_category or line.amount > 0):
            return "in_an_app"
        return "money_out" if line.amount < 0 else "on_a_card" if line.account in self._cards.spent else "money_in"

    def _is_like_a_pair(self, line: Line) -> bool:
        """Return true for the first or last of a series of transfers, whose other leg is outside the other file."""
        if not self._paired_with or not (other := self._paired_with.get(self._key(line))):
            return False
        first, last = (self._habits.by_account[other][end].day for end in (0, -1))
        is_near = other not in self._cards.spent or first - _STATEMENT <= line.day <= last + _STATEMENT
        return is_near and not first + _ON_THE_WAY < line.day < last - _ON_THE_WAY

    def _facts(self, lines: list[Line]) -> set[str]:
        line, wordings = lines[0], self._habits.wordings
        kind = line.category and line.category.kind
        filed_as = wordings.of(line.category.name if line.category else "").tags
        facts = true_of(
            out=line.amount < 0,
            reversal=line.is_reversal,
            like_a_pair=self._is_like_a_pair(line),
            named=wordings.names(line),  # it has words that are not a bank's
            name_last=all(wordings.of(x).ends_in_a_name for x in (line.payee, line.who.name)),
            saving_twice=len(line.tags & _SAVING) > 1,
            payee_saves=wordings.of(line.payee).tags & _SAVING,
            series=is_series(lines),
            round=is_round(lines),
            steady=is_steady(lines),
            set_sums=is_round(lines) or is_steady(lines),
            has_card=self._cards.spent,
            filed=line.has_category,
            filed_income=kind == "income",
            filed_transfer=kind == "transfer",
            filed_saving=kind == "spending" and filed_as & _SAVING,
            filed_card_bill=kind == "transfer" and "card_bill" in filed_as,
        )
        of_direction = self._facts_of_money_in if line.amount > 0 else self._facts_of_money_out
        return facts | line.tags | of_direction(lines)

    def _facts_of_money_in(self, lines: list[Line]) -> set[str]:
        line, habits = lines[0], self._habits
        return true_of(
            was_paid=habits.paid_to(line),
            paid_more=total(lines) <= habits.paid_to(line),
            filed_refund=line.has_category and line.category in habits.spending_categories,
            over_a_month=total(lines) > habits.monthly_income > 0 and habits.is_long,
            windfall=habits.is_windfall(lines),
            main_income=is_series(lines) and 2 * total(lines) > habits.monthly_income * count_months(lines),
            could_pay_card=_PAYMENT_SHARE * total(lines) >= self._cards.spent.get(line.account, 0),
        )

    def _facts_of_money_out(self, lines: list[Line]) -> set[str]:
        line, habits = lines[0], self._habits
        return true_of(
            sizable=-_SIZABLE_SHARE * total(lines) >= habits.monthly_income * count_months(lines),
            largest_bill=any(each.amount == habits.largest_bill for each in lines),
            unpaid_card=self._cards.unpaid and line.account not in self._cards.spent,
            matches_card=line.account not in self._cards.spent and self._cards.are_matched_by(lines),
        )
