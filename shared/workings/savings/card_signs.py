"""Asks whether a file's positive amounts are purchases, and suggests it where its lines look so."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import median_low

from workings.core.exact import Exact
from workings.core.fixes import file_fix
from workings.core.remarks import ResultWarning
from workings.core.wording import counted, quoted
from workings.savings import phrases
from workings.savings.calculators._tally import Tally, total_of
from workings.savings.cards import has_card_headings, is_called_card, is_mostly_pay
from workings.savings.hints import Hints
from workings.savings.ledger import AssumedSign, Line, Reading

EffectOfReversing = Callable[[Reading], str | None]  # of a file's signs, on the rate; None if too costly to work out


def sign_doubts(
    tally: Tally, hints: Hints, effect_of_reversing: EffectOfReversing
) -> Iterator[tuple[Reading, ResultWarning]]:
    doubtful = {file.name: (file, file.assumed_sign) for file in tally.ledger.files if file.assumed_sign}
    by_file: dict[str | None, list[Line]] = defaultdict(list)
    for line in tally.ledger.lines if doubtful else ():
        if line.amount and line.account.role == "budget":
            by_file[line.file].append(line)
    for name, (file, sign) in doubtful.items():
        lines = by_file[name]
        positive = sum(line.amount > 0 for line in lines)
        why = _why_purchases(file, sign, lines, hints, tally) if positive else None
        if why or (2 * positive > len(lines) and not sign.fits_balance and not _is_fed_by_transfers(lines)):
            message = (
                f"In {name}, {positive:,} of {counted(len(lines), 'amount')} are positive, and were taken as money in."
            )
            yield file, _sign_doubt(file, sign, message, why, effect_of_reversing(file) if why else None)


def _is_fed_by_transfers(lines: list[Line]) -> bool:
    arrivals = [line for line in lines if line.amount > 0]
    return 2 * sum(line.is_paired for line in arrivals) >= len(arrivals)


def _why_purchases(file: Reading, sign: AssumedSign, lines: list[Line], hints: Hints, tally: Tally) -> str | None:
    """What suggests that the positive amounts are money out."""
    positive, negative = [x for x in lines if x.amount > 0], [x for x in lines if x.amount < 0]
    if len(positive) < len(negative) or is_mostly_pay(positive, hints) or any(x.suggested for x in sign.by_marks):
        return None
    if 2 * total_of(hints.among(positive, phrases.THANKS_FOR_PAYMENT)) > total_of(positive):
        return None
    if line := next(hints.among(negative, phrases.THANKS_FOR_PAYMENT), None):
        return f"{quoted(tally.payees.of(line).name)} is negative, as a payment to a card would be"
    arrivals = set(map(id, hints.among(positive, phrases.OTHER_INCOME, phrases.ARRIVAL)))
    shops = [line for line in positive if id(line) not in arrivals and not line.transfer]
    if 2 * len(shops) <= len(positive):
        return None
    if lines[0].account.stated_type == "card" or is_called_card(lines[0].account, file) or has_card_headings(file):
        return "It looks like a card's statement"
    return "They look like purchases" if _look_like_purchases(shops, negative, sign, hints, tally) else None


def _look_like_purchases(
    shops: list[Line], negative: list[Line], sign: AssumedSign, hints: Hints, tally: Tally
) -> bool:
    """A card has many small purchases for each large payment. An account that is paid into has it the other way."""
    if not negative:
        return not sign.fits_balance and (len(shops) < 3 or len(tally.payees.grouped(shops)) > 1 or _vary(shops))
    payments = list(hints.among(negative, phrases.PAYMENT, phrases.REFUND))
    if 2 * len(payments) > len(negative) and len(shops) >= 2 * len(negative):
        return True
    if _pays_several_payees(shops, negative, payments, tally):
        return False
    if len(shops) >= 10 * len(negative) and not sign.fits_balance:  # some cards list refunds, but no payments
        return True
    return len(shops) >= 3 * len(negative) and _usual_size(shops) < max(-line.amount for line in negative)


def _pays_several_payees(shops: list[Line], negative: list[Line], payments: list[Line], tally: Tally) -> bool:
    """A card's negative amounts are its payments and its shops' refunds. A freelancer's go to a landlord and others."""
    known = {*tally.payees.grouped(shops), *tally.payees.grouped(payments)}
    others = [group for name, group in tally.payees.grouped(negative).items() if name not in known]
    return sum(len(group) > 2 for group in others) > 1 or len(others) > max(3, len(known))


def _vary(lines: list[Line]) -> bool:
    return 2 * len({line.amount for line in lines}) > len(lines)


def _usual_size(lines: list[Line]) -> Exact:
    return median_low([line.amount for line in lines])


def _sign_doubt(file: Reading, sign: AssumedSign, message: str, why: str | None, effect: str | None) -> ResultWarning:
    if why:
        message += f" {why}." + (f" Taking them as money out {effect}." if effect else "")
    else:
        message += " If they are purchases, as on many card statements, set outflow_sign to positive."
    fixes = [
        file_fix(file.name, f"Positive amounts in {file.name} are purchases", suggested=bool(why), **sign.reverse),
        file_fix(file.name, f"Positive amounts in {file.name} are money in", **sign.keep),
        *sign.by_marks,
    ]
    return ResultWarning("outflow_sign_assumed", message, fixes)
