"""Suggests rules from the wording of a bank's lines. Each says what it matched and how far it would move the rate."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from workings.core.exact import Exact
from workings.core.remarks import ResultWarning
from workings.core.wording import counted, listed, quoted
from workings.savings import phrases
from workings.savings.advice.corrections import Corrector, by_treatment, rate_moves
from workings.savings.calculators._tally import grouped_for_doubts, total_of
from workings.savings.card_signs import EffectOfReversing, sign_doubts
from workings.savings.cards import Cards
from workings.savings.hints import Hints
from workings.savings.interpret.placing import current_treatment, placement_of
from workings.savings.ledger import MILLI, NO_CATEGORIES, Account, Line, Treatment
from workings.savings.months import month_of


class _Suggestion(NamedTuple):
    treat_as: Treatment
    looks_like: str
    counted_as: str


_CARD_PAYMENT = _Suggestion("transfer", "a card being paid off, whose purchases are what was spent", "a transfer")
_OWN_MOVE = _Suggestion("transfer", "a move between your own accounts", "a transfer")
_SAVED = _Suggestion("saving", "money moved to or from savings, a pension or a broker", "saving")
_REFUNDED = _Suggestion("spending", "a refund", "a refund")
_EARNED = _Suggestion("income", "income", "income")
_PAID_AWAY = _Suggestion("spending", "a payment to someone else", "spending")
_ROUND = 5 * MILLI
_MONTHS_OF_A_SERIES = 3


def suggest(corrector: Corrector, effect_of_reversing: EffectOfReversing) -> list[ResultWarning]:
    """A file whose signs are in doubt gets no other suggestion until they are settled."""
    tally = corrector.tally
    hints = Hints(tally.ledger.lines, tally.ledger.categories)
    signs = list(sign_doubts(tally, hints, effect_of_reversing))
    unsettled = {file.name for file, doubt in signs if any(fix.suggested for fix in doubt.fixes)}
    banks = {file.name for file in tally.ledger.files if not file.marks_transfers} - unsettled
    lines = [x for x in tally.ledger.lines if x.file in banks and x.amount and x.account.role == "budget"]
    found = _Suggester(lines, corrector, hints).suggestions()
    return [*(doubt for _, doubt in signs), *(doubt for each in found for doubt in _doubts(corrector, *each))]


class _Suggester:
    """Each line is claimed once, by the first suggestion that fits it."""

    def __init__(self, lines: list[Line], corrector: Corrector, hints: Hints) -> None:
        tally = corrector.tally
        self._lines, self._payees, self._hints = lines, tally.payees, hints
        self._cards = Cards(lines, tally.ledger.files, hints, tally.payees)
        self._statements = {file.name for file in tally.ledger.files if file.is_statement}
        self._measures = tally.measures
        undecided = (line for line in lines if line.rule_index is None and not line.transfer)
        self._open = {id(x): x for x in undecided if x.category is NO_CATEGORIES or self._is_banks_category(x)}

    def suggestions(self) -> Iterator[tuple[_Suggestion, list[Line]]]:
        for suggestion, find in (
            (_CARD_PAYMENT, self._card_payments),
            (_OWN_MOVE, self._like_paired_lines),
            (_OWN_MOVE, self._slow_transfers),
            (_SAVED, self._savings),
            (_OWN_MOVE, self._own_moves),
            (_REFUNDED, self._refunds),
            (_EARNED, self._income),
            (_PAID_AWAY, self._payments_to_people),
        ):
            claimed = [line for line in list(find()) if self._open.pop(id(line), None)]
            changed = [line for line in claimed if current_treatment(line) != suggestion.treat_as]
            yield suggestion, list(filter(self._measures, changed))

    def _is_banks_category(self, line: Line) -> bool:
        """Or none. One that the household chose is not second-guessed."""
        kind = line.category.kind if line.category else "absent"
        return kind == "absent" or (kind in ("spending", "transfer") and line.file in self._statements)

    def _arrivals(self) -> list[Line]:
        return [line for line in self._open.values() if line.amount > 0]

    def _off_cards(self, lines: Iterable[Line]) -> list[Line]:
        return [line for line in lines if line.account not in self._cards.accounts]

    def _card_payments(self) -> Iterator[Line]:
        """Without the card's own file, its bill is the only sign of what was spent, and is left as spending."""
        cards, hints = self._cards, self._hints
        if not cards.accounts:
            return
        received = self._payments_received()
        yield from received
        card_paid = {id(cards.paid_by[id(x)]): x.account for x in received if id(x) in cards.paid_by}
        outs = [line for line in self._lines if line.amount < 0 and line.account not in cards.accounts]
        billed = {id(line) for line in hints.among(outs, phrases.CARD_BILL) if not hints.has(line, phrases.SAVING)}
        paid, unmatched = set[Account](), list[Line]()
        for name, group in self._payees.grouped(outs).items():
            matched, worded = ([line for line in group if id(line) in ids] for ids in (card_paid, billed))
            if matched and (2 * len(matched) >= len(group) or worded):
                paid.update(card_paid[id(line)] for line in matched)
                yield from group if name and (len(matched) > 1 or worded or len(group) < 3) else matched
            else:
                unmatched += worded
        yield from unmatched if cards.accounts - paid else ()

    def _payments_received(self) -> list[Line]:
        hints, on_cards = self._hints, [line for line in self._lines if line.account in self._cards.accounts]
        arrivals = [line for line in on_cards if line.amount > 0 and not hints.has(line, phrases.REFUND)]
        bought = self._payees.grouped(line for line in on_cards if line.amount < 0)
        wording = (phrases.THANKS_FOR_PAYMENT, phrases.PAYMENT, phrases.CARD_BILL, phrases.OWN_ACCOUNT)
        from_no_shop = [line for line in arrivals if self._payees.of(line).contains not in bought]
        found = [*hints.among(arrivals, *wording), *self._cards.funded(from_no_shop)]
        return found + self._unworded_payments(from_no_shop, found, bought)

    def _unworded_payments(self, arrivals: list[Line], found: list[Line], bought: dict[str, list[Line]]) -> list[Line]:
        """On a card with no other payment, it is the large money in that is from no shop."""
        spent: dict[Account, Exact] = defaultdict(int)
        for line in (line for group in bought.values() for line in group):
            spent[line.account] -= line.amount
        paid = {line.account for line in found}
        return [
            line
            for group in self._payees.grouped(x for x in arrivals if x.account not in paid).values()
            if 3 * sum(x.amount for x in group) >= spent[group[0].account]
            for line in group
        ]

    def _like_paired_lines(self) -> Iterator[Line]:
        """The first and last of a series of transfers often have their other leg outside the files."""
        paired = [x for x in self._lines if x.is_paired and x.transfer and x.transfer.role == "budget"]
        series = self._payees.grouped(paired)
        for name, group in self._payees.grouped(self._open.values()).items() if series else ():
            ways = [(line.account, line.amount > 0) for line in series.get(name, ())]
            alike = [line for line in group if (line.account, line.amount > 0) in set(ways)] if name and ways else []
            yield from alike if len(ways) > len(alike) else ()

    def _slow_transfers(self) -> Iterator[Line]:
        """A series that is worded as a transfer, and takes too long on the way to be paired."""
        paid_by, hints = self._cards.paid_by, self._hints
        for group in self._payees.grouped(self._cards.funded(self._off_cards(self._arrivals()))).values():
            pairs = [(paid_by[id(line)], line) for line in group if id(line) in paid_by]
            pairs = [pair for pair in pairs if id(pair[0]) in self._open or pair[0].treat_as in ("transfer", "saving")]
            legs = [leg for out, line in pairs if out.day <= line.day for leg in (out, line)]
            is_worded = any(hints.among(legs, phrases.TRANSFER)) and not any(hints.among(legs, phrases.PAY))
            yield from legs if is_worded and len(legs) > 2 else ()

    def _savings(self) -> Iterator[Line]:
        worded = self._hints.among(self._open.values(), phrases.SAVING, phrases.SAVING_INITIALS, phrases.BROKERS)
        for group in self._payees.grouped(filter(self._may_be_saving, self._off_cards(worded))).values():
            yield from () if self._is_regular_income(group) else group

    def _may_be_saving(self, line: Line) -> bool:
        has, is_round = partial(self._hints.has, line), not line.amount % _ROUND
        if has(phrases.NOT_SAVING) or (line.amount > 0 and has(phrases.PAY, phrases.OTHER_INCOME, phrases.REFUND)):
            return False
        if has(phrases.BY_CARD):
            return has(phrases.BROKERS) and is_round
        return is_round or has(phrases.SAVING, phrases.BROKERS, phrases.TRANSFER)

    def _is_regular_income(self, lines: list[Line]) -> bool:
        """A broker may be the employer, and a pension fund pays pensions."""
        is_monthly = len({month_of(line.day) for line in lines}) >= _MONTHS_OF_A_SERIES
        return is_monthly and all(x.amount > 0 for x in lines) and not any(self._hints.among(lines, phrases.TRANSFER))

    def _own_moves(self) -> Iterator[Line]:
        for line in self._off_cards(self._hints.among(self._open.values(), phrases.OWN_ACCOUNT)):
            if not self._hints.has(line, phrases.NOT_SAVING, phrases.BY_CARD, phrases.PAY, phrases.CARD_BILL):
                yield line

    def _refunds(self) -> Iterator[Line]:
        """Any other money in on a card. Elsewhere, what is called a refund or comes from a payee that was paid more."""
        yield from (line for line in self._arrivals() if line.account in self._cards.accounts)
        hints = self._hints
        arrivals = [x for x in self._off_cards(self._arrivals()) if placement_of(x) != "transfer"]
        earned = set(map(id, hints.among(arrivals, phrases.PAY, phrases.OTHER_INCOME)))
        arrivals = [line for line in arrivals if id(line) not in earned]
        yield from hints.among(arrivals, phrases.REFUND)
        yield from self._back_from_shops(arrivals) if arrivals else ()

    def _back_from_shops(self, arrivals: list[Line]) -> Iterator[Line]:
        """`Credit from X` answers `Card payment to X`, but `Payment from X` does not answer `Payment to X`."""
        hints, payees = self._hints, self._payees
        outs = [line for line in self._lines if line.amount < 0]
        paid, by_card = payees.grouped(outs), list(hints.among(outs, phrases.BY_CARD))
        bought: dict[str, Exact] = defaultdict(int)
        for line, name in zip(by_card, payees.of_each(by_card), strict=True):
            bought[name.own_words] -= line.amount
        for contains, group in payees.grouped(arrivals).items():
            own_words = payees.of(group[0]).own_words
            if own_words and not hints.has(group[0], phrases.NOT_A_SHOP, phrases.TRANSFER):
                spent = max(-total_of(paid.get(contains, ())), Fraction(bought[own_words], MILLI))
                yield from group if total_of(group) <= spent else ()

    def _payments_to_people(self) -> Iterator[Line]:
        """A bank may file these under its category for transfers."""
        return (line for line in self._hints.among(self._open.values(), phrases.TO_A_PERSON) if line.amount < 0)

    def _income(self) -> Iterator[Line]:
        """Money in that a bank left without a category, or put in one in which little or nothing is spent."""
        arrivals = [x for x in self._off_cards(self._arrivals()) if x.file in self._statements]
        net: dict[object, Exact] = defaultdict(int)
        for line in self._lines if any(line.has_category for line in arrivals) else ():
            net[line.category] += line.amount if line.amount > 0 else 2 * line.amount
        for line in arrivals:
            placement = placement_of(line)
            is_unexplained = placement == "uncategorized_in" or (placement == "refund" and net[line.category] > 0)
            if is_unexplained or (placement != "income" and self._hints.has(line, phrases.PAY)):
                yield line


def _doubts(corrector: Corrector, suggestion: _Suggestion, lines: Iterable[Line]) -> Iterator[ResultWarning]:
    tally, treat_as = corrector.tally, suggestion.treat_as
    for groups in grouped_for_doubts(tally.payees.grouped(lines).values(), total_of):
        some = [line for group in groups for line in group]
        names = listed([quoted(tally.payees.of(group[0]).name or "no payee") for group in groups], at_most=3)
        as_now = by_treatment(some, current_treatment)
        fixes = corrector.fixes(f"Count {names} as {suggestion.counted_as}", (some, treat_as), suggested=True)
        effect = rate_moves(tally.rate, corrector.rate_after((some, treat_as)))
        if fixes:
            yield ResultWarning(
                "rule_suggested",
                f"{names} ({counted(len(some), 'line')}, {tally.written(total_of(some))}) "
                f"{'look' if groups[1:] else 'looks'} like {suggestion.looks_like}. "
                f"Counting it as {suggestion.counted_as} {effect}.",
                [*fixes, *corrector.fixes("Leave it as it is counted", *as_now)],
            )
