"""Judges what each payee's lines are, where no rule, pair or category of the household's own has said."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property

from workings.core.decision import Decision, Evidence
from workings.core.exact import Exact
from workings.savings.interpret.cards import Cards
from workings.savings.interpret.judgement import Judgement, Verdict, doubtful, likely
from workings.savings.interpret.payees import PayeeNames
from workings.savings.interpret.placing import is_starting_balance, treatment_as_read
from workings.savings.interpret.transfers import DAYS_APART_IF_WORDED, Pair
from workings.savings.ledger import MILLI, Account, Category, Line, Reading
from workings.savings.months import month_of
from workings.savings.wording import Wordings

Finding = tuple[str, Decision[Verdict]]  # the code of its warning, and how the lines count

_ROUND = 5 * MILLI  # people save round sums, and shops seldom charge them
_MONTHS_OF_A_SERIES = 3
_LARGE_SHARE = 4  # a stranger's payment is large from a part in so many of a month's known income
_CLIENTS_OF_A_FREELANCER = 4  # so many occasional payers are a trade, and none of them is a surprise
_WINDFALL = 4  # unless one of them pays so many times the usual amount
_STATEMENT = timedelta(35)  # a bill that is further than this from a card's file is for purchases that it lacks
_SAVING = frozenset(["saving", "broker", "maybe_saving"])
_WORTH_A_LOOK = _SAVING | {"card_bill", "own_account", "pot", "person", "transfer", "wallet", "pay"}


class Meanings:
    def __init__(
        self,
        lines: Sequence[Line],
        files: Sequence[Reading],
        pairs: Sequence[Pair],
        payees: PayeeNames,
        wordings: Wordings,
    ) -> None:
        self._lines = [line for line in lines if line.amount and line.account.role == "budget"]
        self._pairs, self._payees, self._wordings = pairs, payees, wordings
        self._statements = {file.name for file in files if file.is_statement}
        self._cards = Cards(self._lines, pairs, wordings)

    def judge(self) -> list[Judgement]:
        """Set how each line counts, in place, and return the judgements that changed something or left a doubt."""
        judgements = [each.apply() for each in self._ends_of_series()]
        groups = defaultdict(list)
        lines = [x for x in self._undecided() if x.amount > 0 or x.is_reversal or not x.tags.isdisjoint(_WORTH_A_LOOK)]
        for line, name in zip(lines, self._payees.of_each(lines), strict=True):
            groups[line.account, name.contains, line.amount > 0, line.tags, line.category, line.is_reversal].append(
                line
            )
        for group in groups.values():
            if finding := self._finding(group):
                code, decision = finding
                if decision.rivals or code == "card_not_sent" or decision.choice != treatment_as_read(group[0]):
                    judgements.append(Judgement(code, group, decision))
        return [each.apply() for each in judgements]

    def _undecided(self) -> list[Line]:
        return [
            line
            for line in self._lines
            if not (line.transfer or line.treat_as or line.rule_index is not None or is_starting_balance(line))
            and not (line.category and line.category.kind in ("saving", "excluded"))
        ]

    def _ends_of_series(self) -> Iterator[Judgement]:
        """The first and last of a series of transfers often have their other leg just outside the other file."""
        series = defaultdict(list)
        for leg in (leg for pair in self._pairs for leg in pair if leg.transfer and leg.transfer.role == "budget"):
            series[leg.account, self._payees.of(leg).contains, leg.amount > 0].append(leg)
        unpaired, lines = defaultdict(list), self._undecided() if series else []
        for line, name in zip(lines, self._payees.of_each(lines), strict=True):
            if (key := (line.account, name.contains, line.amount > 0)) in series and name.contains:
                unpaired[key].append(line)
        for key, group in unpaired.items():
            paired = series[key]
            others = {leg.transfer for leg in paired if leg.transfer}
            ends = [x for x in group if x.tags == paired[0].tags and any(self._is_at_edge(x, each) for each in others)]
            reason = "it is like others that were paired, and falls where the other account's file stops"
            if ends and len(group) - len(ends) < len(paired):
                is_sure = len(ends) == len(group)
                decision = (
                    likely("transfer", None, reason, Evidence.PATTERN)
                    if is_sure
                    else doubtful("transfer", None, reason)
                )
                yield Judgement("transfers_paired", ends, decision)

    @cached_property
    def _spans(self) -> dict[Account, tuple[date, date]]:
        firsts, lasts = ({x.account: x.day for x in lines} for lines in (reversed(self._lines), self._lines))
        return {account: (firsts[account], lasts[account]) for account in firsts}

    def _is_at_edge(self, line: Line, other: Account) -> bool:
        (first, last), on_the_way = self._spans[other], timedelta(DAYS_APART_IF_WORDED // 2)
        if other in self._cards.accounts and not first - _STATEMENT <= line.day <= last + _STATEMENT:
            return False
        return not first + on_the_way < line.day < last - on_the_way

    def _finding(self, lines: list[Line]) -> Finding | None:
        line = lines[0]
        if line.is_reversal:
            verdict: Verdict = "spending" if line.amount > 0 else "income"
            return "refund_assumed", likely(verdict, "income" if line.amount > 0 else "spending", "it undoes a line")
        if line.category and line.category.kind == "income":
            return None
        if line.file not in self._statements:
            return self._in_an_app(lines)
        if line.account in self._cards.accounts:
            return self._on_a_card(lines) if line.amount > 0 else None
        return self._money_in(lines) if line.amount > 0 else self._money_out(lines)

    def _in_an_app(self, lines: list[Line]) -> Finding | None:
        """A household chose these categories itself, so they are doubted only where the payee is a place to save."""
        line = lines[0]
        if not line.has_category:
            return self._saving(lines) if line.amount < 0 else None
        if not line.category or line.category.kind != "spending" or not line.tags & _SAVING or "trade" in line.tags:
            return None
        payee, category = self._wordings.of(line.payee), self._wordings.of(line.category.name)
        is_to_savings = bool(payee.tags & (_SAVING | {"transfer"})) or not payee.names
        if category.tags & _SAVING and is_to_savings:
            return "saving_assumed", likely("saving", "spending", "both its payee and its category speak of saving")
        if ("saving" in category.tags and not category.names) or ("broker" in payee.tags and _are_set_sums(lines)):
            return "saving_assumed", doubtful("saving", "spending", "its payee or its category speaks of saving")
        return None

    def _on_a_card(self, lines: list[Line]) -> Finding:
        line = lines[0]
        if (
            "refund" not in line.tags
            and line.tags & {"card_paid", "card_bill", "payment", "own_account", "transfer"}
            and ("card_paid" in line.tags or not self._was_paid_more(lines))
        ):
            return "card_payment_assumed", likely("transfer", "income", "it is a payment to a card")
        spent, paid = self._spent_and_paid[line.account]
        if not paid and "refund" not in line.tags and 3 * _total(lines) >= spent and not self._was_paid_more(lines):
            return "card_payment_assumed", doubtful("transfer", None, "it is the largest money in on a card")
        return "refund_assumed", likely("spending", "income", "it is money back on a card")

    def _money_out(self, lines: list[Line]) -> Finding | None:
        line, tags = lines[0], lines[0].tags
        if "pay" in tags and tags & {"refund"}:
            return "refund_assumed", likely("income", "spending", "it takes pay back")
        if "pot" in tags and not tags & _SAVING:
            return "transfer_assumed", likely("transfer", "spending", "it moves money within the account")
        if "card_bill" in tags and not tags & {"saving", "broker", "trade"}:
            return self._cards.bill(lines)
        if "person" in tags:
            return "transfer_assumed", likely("spending", None, "it is a payment to a person")
        if finding := self._saving(lines):
            return finding
        if tags & {"trade", "pay"} or (line.has_category and treatment_as_read(line) == "transfer"):
            return None
        has_names = bool(self._wordings.names(line))
        if "own_account" in tags and "by_card" not in tags:
            sides: tuple[Verdict, Verdict] = ("spending", "transfer") if has_names else ("transfer", "spending")
            return "transfer_assumed", doubtful(*sides, "it may go to an account of yours whose file was not sent")
        if not has_names and tags & {"transfer", "wallet"} and _are_set_sums(lines):
            return "transfer_assumed", doubtful(
                "spending", "saving", "it is a transfer that does not say where it went"
            )
        return None

    def _saving(self, lines: list[Line]) -> Finding | None:
        """Weigh a word of saving with the rest of the payee, and with whether the amounts are such as people save."""
        line, tags = lines[0], lines[0].tags
        if not tags & _SAVING or "trade" in tags:
            return None
        has_names, is_set = bool(self._wordings.names(line)), _are_set_sums(lines)
        other: Verdict = "spending" if line.amount < 0 else "income"
        if "by_card" in tags and not is_set:
            return None
        if tags & {"saving", "broker"}:
            is_sure = (
                not has_names or is_set or bool(tags & {"transfer", "pot", "own_account"}) or len(tags & _SAVING) > 1
            )
        else:
            is_sure = not has_names and (is_set or "transfer" in tags)
        if is_sure:
            return "saving_assumed", likely("saving", other, "it is worded as savings, a pension or a broker")
        if is_set or "transfer" in tags or tags & {"saving", "broker"}:
            return "saving_assumed", doubtful(
                other, "saving", "its name may be a shop's or a person's, or a place to save"
            )
        return None

    def _money_in(self, lines: list[Line]) -> Finding | None:
        line, tags = lines[0], lines[0].tags
        is_filed_as_transfer = treatment_as_read(line) == "transfer"
        if "pay" in tags or ("income" in tags and not tags & {"loan", "refund"}) or self._is_tax_refund(line):
            return "income_assumed", likely("income", None, "it is worded as pay or other income")
        if "refund" in tags:
            return "refund_assumed", likely("spending", "income", "it is worded as a refund")
        if "loan" in tags:
            decide = doubtful if _is_a_series(lines) else likely
            return "loan_assumed", decide("excluded", "income", "it looks borrowed, and what is borrowed is not income")
        if "pot" in tags and not tags & _SAVING:
            return "transfer_assumed", likely("transfer", "income", "it moves money within the account")
        if finding := self._saving(lines):
            is_like_pay = _is_a_series(lines) and not tags & {"transfer", "pot"} and not self._was_paid(line)
            return (
                ("income_assumed", doubtful("income", "saving", "it comes regularly, as pay does"))
                if is_like_pay
                else finding
            )
        if "own_account" in tags and not is_filed_as_transfer:
            return "transfer_assumed", doubtful(
                "transfer", "income", "it may come from an account of yours that was not sent"
            )
        if not tags & {"person", "transfer"} and self._was_paid_more(lines):
            return "refund_assumed", likely(
                "spending", "income", "it comes from a payee that was paid more", Evidence.PATTERN
            )
        return None if is_filed_as_transfer else self._unexplained(lines)

    def _is_tax_refund(self, line: Line) -> bool:
        return {"income", "refund"} <= line.tags and not self._was_paid_more([line])

    def _unexplained(self, lines: list[Line]) -> Finding | None:
        line = lines[0]
        if line.category and line.category.kind == "spending" and self._net_by_category[line.category] <= 0:
            return None  # a refund, since little came in beside what was spent in its category
        is_nameless = "transfer" in line.tags and not self._wordings.names(line)
        if is_nameless or ("person" in line.tags and not _is_a_series(lines)) or self._is_a_surprise(lines):
            other: Verdict = "spending" if "person" in line.tags else "excluded"
            reason = "nothing says whether it was earned, borrowed, repaid or moved from an account of yours"
            return "income_assumed", doubtful("income", other, reason)
        return "income_assumed", likely("income", None, "nothing suggests that it is a refund or a transfer")

    def _is_a_surprise(self, lines: list[Line]) -> bool:
        """Return true for a large sum from an occasional payer, in a household whose usual income is known."""
        monthly, occasional = self._usual_income
        largest = max(line.amount for line in lines)
        if _is_a_series(lines):
            return False
        if len(occasional) >= _CLIENTS_OF_A_FREELANCER:
            return largest > _WINDFALL * occasional[len(occasional) // 2] and _LARGE_SHARE * largest >= monthly
        return 0 < monthly <= _LARGE_SHARE * largest

    @cached_property
    def _usual_income(self) -> tuple[Exact, list[Exact]]:
        """Return a month's worded or regular income, and in order the largest payment of each other payer."""
        arrivals = (x for x in self._undecided() if x.amount > 0 and x.account not in self._cards.accounts)
        known, occasional = list[Line](), []
        for lines in self._payees.grouped(arrivals).values():
            if (
                "pay" in lines[0].tags
                or _is_a_series(lines)
                or (treatment_as_read(lines[0]) == "income" and lines[0].has_category)
            ):
                known += lines
            elif not lines[0].tags & {"refund", "income", "person"} and not self._was_paid_more(lines):
                occasional.append(max(line.amount for line in lines))
        return _total(known) // max(1, len({month_of(line.day) for line in known})), sorted(occasional)

    @cached_property
    def _paid_to(self) -> dict[tuple[str, ...], Exact]:
        """Return what was paid to each payee, by the first words of its name. `Payment to` a person is left out."""
        paid: dict[tuple[str, ...], Exact] = defaultdict(int)
        for lines in self._payees.grouped(line for line in self._lines if line.amount < 0).values():
            if "payment" not in lines[0].tags or lines[0].tags & {"by_card", "trade"} or not _are_set_sums(lines):
                paid[self._name(lines[0])] -= _total(lines)
        return paid

    def _name(self, line: Line) -> tuple[str, ...]:
        name = self._payees.of(line)
        return self._wordings.of(name.name).names[:2] or (name.contains,)

    def _was_paid(self, line: Line) -> bool:
        return self._name(line) in self._paid_to

    def _was_paid_more(self, lines: list[Line]) -> bool:
        return bool(self._payees.of(lines[0]).own_words) and _total(lines) <= self._paid_to.get(self._name(lines[0]), 0)

    @cached_property
    def _net_by_category(self) -> dict[Category | None, Exact]:
        """Return what came in, less twice what went out. It is above 0 where a bank files its deposits."""
        net: dict[Category | None, Exact] = defaultdict(int)
        for line in self._lines:
            net[line.category] += line.amount if line.amount > 0 else 2 * line.amount
        return net

    @cached_property
    def _spent_and_paid(self) -> dict[Account, tuple[Exact, bool]]:
        spent: dict[Account, Exact] = defaultdict(int)
        for line in self._lines:
            spent[line.account] -= min(line.amount, 0)
        paid = {x.account for x in self._lines if x.amount > 0 and (x.transfer or x.tags & {"card_paid", "payment"})}
        return {account: (total, account in paid) for account, total in spent.items()}


def _total(lines: list[Line]) -> Exact:
    return sum(line.amount for line in lines)


def _is_a_series(lines: list[Line]) -> bool:
    return len({month_of(line.day) for line in lines}) >= _MONTHS_OF_A_SERIES


def _are_set_sums(lines: list[Line]) -> bool:
    """Return true if most of the amounts are round, or if they repeat."""
    amounts = [line.own_amount or line.amount for line in lines]
    return 2 * sum(not amount % _ROUND for amount in amounts) > len(amounts) or 2 * len(set(amounts)) <= len(amounts)
