"""Which accounts look like cards, where their files do not say."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from workings.core.exact import Exact
from workings.savings import phrases
from workings.savings.calculators._tally import total_of
from workings.savings.hints import Hints, is_worded
from workings.savings.interpret.payees import PayeeNames
from workings.savings.ledger import Account, Line, Reading

_DAYS_TO_ARRIVE = 20  # the longest that a payment may take to show on its other side


class Cards:
    """Calling a bank account a card would make its income refunds, so a card's other money in must be small."""

    def __init__(self, lines: Sequence[Line], files: Sequence[Reading], hints: Hints, payees: PayeeNames) -> None:
        self._files, self._hints, self._payees = {file.name: file for file in files}, hints, payees
        by_account = defaultdict(list)
        for line in lines:
            by_account[line.account].append(line)
        self.paid_by = _sources(lines) if len(by_account) > 1 else {}
        self.accounts = {
            account
            for account, own in by_account.items()
            if (account.stated_type == "card" if account.stated_type else self._is_card(account, own))
        }

    def funded(self, arrivals: Iterable[Line]) -> list[Line]:
        """Those of payees whose money mostly left another account shortly before, in whatever language."""
        groups = self._payees.grouped(arrivals).values() if self.paid_by else ()
        return [
            x for group in groups if 2 * sum(id(each) in self.paid_by for each in group) >= len(group) for x in group
        ]

    def _is_card(self, account: Account, lines: list[Line]) -> bool:
        hints, file = self._hints, self._files[lines[0].file or ""]
        arrivals = [line for line in lines if line.amount > 0]
        if not arrivals:
            return is_called_card(account, file) or file.may_be_card or has_card_headings(file)
        if is_mostly_pay(arrivals, hints):
            return False
        worded, funded = list(hints.among(arrivals, phrases.THANKS_FOR_PAYMENT, phrases.PAYMENT)), self.funded(arrivals)
        paid = total_of({id(line): line for line in (*worded, *funded)}.values())
        others, spent = total_of(arrivals) - paid, -total_of(line for line in lines if line.amount < 0)
        is_likely = file.may_be_card or is_called_card(account, file)
        if any(hints.among(arrivals, phrases.THANKS_FOR_PAYMENT, phrases.CARD_BILL)):
            return others <= (max(paid, spent) if is_likely else paid)
        if is_likely or (paid and has_card_headings(file)):
            return 2 * others <= spent
        is_bank_like = any(hints.among(arrivals, phrases.OTHER_INCOME, phrases.OWN_ACCOUNT, phrases.NOT_A_SHOP))
        return bool(funded) and not is_bank_like and 8 * others <= spent and len(lines) >= 3 * len(arrivals)


def _sources(lines: Sequence[Line]) -> dict[int, Line]:
    """For money in, by its identity, the same amount out of another account at about that time."""
    amounts = {-line.amount for line in lines if line.amount > 0}
    outs: dict[tuple[Exact, int], list[Line]] = defaultdict(list)
    for line in lines:
        if line.amount in amounts:
            outs[-line.amount, line.day.toordinal() // _DAYS_TO_ARRIVE].append(line)
    found = {}
    for line in (line for line in lines if outs and line.amount > 0):
        span = line.day.toordinal() // _DAYS_TO_ARRIVE
        near = (out for each in (span, span - 1, span + 1) for out in outs.get((line.amount, each), [])[:10])
        for out in near:
            if out.account is not line.account and -5 <= (line.day - out.day).days <= _DAYS_TO_ARRIVE:
                found[id(line)] = out
                break
    return found


def is_mostly_pay(arrivals: Sequence[Line], hints: Hints) -> bool:
    """By amount, since a shop's name may have such a word in it."""
    categorised = (line for line in arrivals if line.category and line.category.kind == "income")
    return 4 * max(total_of(hints.among(arrivals, phrases.PAY)), total_of(categorised)) > total_of(arrivals)


def is_called_card(account: Account, file: Reading) -> bool:
    name = account.name.rpartition("/")[2]
    return is_worded(name, phrases.CARD_NAME) and not is_worded(
        name, "debit, union, checking, suisse, agricole, mutuel"
    )


def has_card_headings(file: Reading) -> bool:
    return is_worded(" and ".join(file.headings[:60]), phrases.CARD_HEADING)
