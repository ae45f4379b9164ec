"""Warns of transfers whose other leg is nowhere in the ledger."""

from collections import defaultdict
from collections.abc import Iterator

from workings.core.exact import Exact
from workings.core.remarks import ResultWarning
from workings.core.wording import listed, quoted
from workings.savings.advice.corrections import Corrector, rate_moves
from workings.savings.calculators._tally import Tally, total_of
from workings.savings.interpret.placing import SPENDING
from workings.savings.ledger import Line

_SHARE_OF_TRANSFERS, _SHARE_OF_MONEY = 5, 100  # what is unmatched matters above a fifth of the one and 1% of the other


def unmatched_doubts(corrector: Corrector, *, may_suggest: bool) -> Iterator[ResultWarning]:
    tally = corrector.tally
    internal = [line for line in tally.lines("transfer") if not line.transfer or line.transfer.role == "budget"]
    lone = _without_opposites([line for line in internal if not line.is_paired])
    net = total_of(lone)
    moved = max(total_of(x for x in internal if x.amount > 0), -total_of(x for x in internal if x.amount < 0))
    money = max(tally.total("income"), -tally.total(*SPENDING))
    if not net or _SHARE_OF_TRANSFERS * abs(net) <= moved or _SHARE_OF_MONEY * abs(net) < money:
        return
    lines = [line for line in lone if (line.amount < 0) == (net < 0)]
    groups = sorted(tally.payees.grouped(lines).values(), key=lambda group: (-abs(total_of(group)), group[0].payee))
    names = listed([quoted(name) for group in groups if (name := _other_side(group[0], tally))], at_most=3)
    opening = f"Transfers between budget accounts do not net to 0: {tally.written(net)} more"
    if net > 0:
        message = f"{opening} arrived than left ({names}). It is not income. Send the file of the account it came from."
        fixes = corrector.fixes("Count it as income", (lines, "income"))
        fixes += corrector.fixes("It is my own money, from elsewhere", (lines, "excluded"))
    else:
        message = (
            f"{opening} left than arrived ({names}), and so it counts as saved. If it paid a card whose file is "
            f"missing, it was spent, which {rate_moves(tally.rate, corrector.rate_after((lines, 'spending')))}."
        )
        is_card_bill = may_suggest and _pay_a_missing_card(lines, internal)
        fixes = corrector.fixes("Count it as spending", (lines, "spending"), suggested=is_card_bill)
        fixes += corrector.fixes("Count it as saving", (lines, "saving"))
    yield ResultWarning("unmatched_transfers", message.replace(" ()", ""), fixes)


def _without_opposites(lines: list[Line]) -> list[Line]:
    """Leaves out the legs that their source marked on both sides."""
    waiting: dict[Exact, list[Line]] = defaultdict(list)
    for line in lines:
        if waiting[-line.amount]:
            waiting[-line.amount].pop()
        else:
            waiting[line.amount].append(line)
    return [line for group in waiting.values() for line in group]


def _other_side(line: Line, tally: Tally) -> str:
    return line.transfer.name if line.transfer else tally.payees.of(line).name


def _pay_a_missing_card(lines: list[Line], internal: list[Line]) -> bool:
    def is_card_payment(line: Line) -> bool:
        return bool(line.category and "credit card" in line.category.name.lower()) and line.rule_index is None

    return all(map(is_card_payment, lines)) and not any(line.amount > 0 for line in internal)
