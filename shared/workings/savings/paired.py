"""Warns of transfers that were paired on a guess, with the rules that undo or confirm them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from workings.core.remarks import ResultWarning
from workings.core.wording import counted, listed, quoted
from workings.savings.advice.corrections import Corrector, by_treatment, rate_moves
from workings.savings.calculators._tally import Tally, grouped_for_doubts, total_of
from workings.savings.interpret.placing import current_treatment, placement_of
from workings.savings.ledger import Line, Treatment
from workings.savings.pairing import MOST_DAYS_APART, TRANSFER_WORD, Pair

_PURCHASES_TO_A_PAIR = 4


def paired_doubts(corrector: Corrector, guesses: Sequence[Pair]) -> Iterator[ResultWarning]:
    tally, series = corrector.tally, defaultdict(list)
    name = tally.payees.of
    for pair in guesses:
        if any(map(tally.measures, pair)):
            series[name(pair.out).contains, name(pair.arrival).contains].append(pair)
    unpaired = tally.payees.grouped(tally.lines("money_out") if series else ())
    for groups in grouped_for_doubts(series.values(), lambda pairs: total_of(pair.arrival for pair in pairs)):
        pairs = [pair for group in groups for pair in group]
        legs = [line for pair in pairs for line in pair if line.rule_index is None and line.account.role == "budget"]
        described = [
            f"{_leg(group[0].out, tally)} to {_leg(group[0].arrival, tally)} "
            f"({tally.written(total_of(pair.out for pair in group))}, first on {min(pair.out.day for pair in group)})"
            for group in groups[:5]
        ]
        undone = by_treatment(legs, lambda line: _treatment(line._replace(transfer=None)))
        is_chance = all(_is_at_a_shop(group, unpaired.get(name(group[0].out).contains, [])) for group in groups)
        yield ResultWarning(
            "transfers_paired",
            f"Equal and opposite amounts in two accounts within {MOST_DAYS_APART} days were taken as "
            f"{counted(len(pairs), 'transfer')}: {listed(described)}{', and more' if groups[5:] else ''}. "
            f"Counting them apart {rate_moves(tally.rate, corrector.rate_after(*undone))}.",
            [
                *corrector.fixes("These are not transfers", *undone, suggested=is_chance),
                *corrector.fixes("These are transfers", *by_treatment(legs, _treatment)),
            ],
        )


def _is_at_a_shop(pairs: Sequence[Pair], purchases: Sequence[Line]) -> bool:
    """One of many varied payments to a payee may meet an equal amount by chance."""
    out = pairs[0].out
    is_one_of_many = len({line.amount for line in purchases}) >= _PURCHASES_TO_A_PAIR * len(pairs)
    return is_one_of_many and bool(out.payee) and not TRANSFER_WORD.search(f"{out.payee} {out.memo} {out.bank_type}")


def _leg(line: Line, tally: Tally) -> str:
    payee = tally.payees.of(line).name
    return f"{quoted(payee)} in {line.account.name}" if payee else line.account.name


def _treatment(line: Line) -> Treatment:
    return "income" if placement_of(line) == "uncategorized_in" else current_treatment(line)
