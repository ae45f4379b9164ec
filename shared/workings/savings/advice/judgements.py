"""Makes one warning of the judgements that are alike. It names the payees, the reason and the other rate."""

from collections.abc import Iterable, Iterator

from workings.core.exact import Exact
from workings.core.remarks import ResultWarning
from workings.core.wording import counted, listed, quoted
from workings.savings.advice.corrections import Corrector
from workings.savings.calculators._tally import total_of
from workings.savings.interpret.judgement import Judgement, Verdict
from workings.savings.interpret.placing import treatment_as_read
from workings.savings.ledger import Line, by_payee, total

Effects = dict[Verdict, tuple[str, float]]  # of each other side on the rate, in words and in points

_NAMED = 3  # payees of one warning, each with a fix of its own
_WORDS = {  # for money out, and for money in
    "income": ("less income", "income"),
    "spending": ("spending", "a refund"),
    "saving": ("saving", "taken from savings"),
    "transfer": ("a transfer", "a transfer"),
    "excluded": ("neither income nor spending",) * 2,
}


def judgement_warnings(judgements: Iterable[Judgement], corrector: Corrector) -> Iterator[ResultWarning]:
    alike: dict[object, Judgement] = {}
    for each in (each for each in judgements if not each.decision.is_proven):
        is_ours = (line for line in each.lines if line.rule_index is None or not line.treat_as)
        if lines := list(filter(corrector.tally.measures, is_ours)):
            key = each.code, each.decision.choice, *_other_sides(each), each.decision.because, each.matters
            alike.setdefault(key, each._replace(lines=[])).lines.extend(lines)
    effects = [(x, {side: corrector.effect(x.lines, side) for side in _other_sides(x)}) for x in alike.values()]
    stakes = [(each, sides, max(points for _, points in sides.values())) for each, sides in effects]
    doubts = [stake for each, _, stake in stakes if each.decision.rivals and each.matters]
    # Small doubts matter if together they reach a point, and then the larger of them are asked.
    least_open = min(1, sum(doubts) / len(doubts)) if sum(doubts) >= 1 else 1
    for each, sides, stake in stakes:
        yield _warning(each, corrector, sides, stake, matters=each.matters and stake >= least_open)


def _other_sides(judgement: Judgement) -> list[Verdict]:
    return list(dict.fromkeys(each.value for each in judgement.decision.rivals or judgement.decision.others[:1]))


def _warning(
    judgement: Judgement, corrector: Corrector, effects: Effects, stake: float, *, matters: bool
) -> ResultWarning:
    (code, lines, decision, _), sides = judgement, list(effects)
    groups = sorted(by_payee(lines).values(), key=_largest_first)
    names = [_name(group[0]) for group in groups]
    is_two_way = code == "transfers_paired" and len({line.amount > 0 for line in lines}) > 1
    amount = corrector.tally.written(total_of(line for line in lines if line.amount < 0 or not is_two_way))
    all_names, choice = listed(names, at_most=_NAMED), _in_words(decision.choice, lines)
    message = f"{all_names} ({counted(len(lines), 'line')}, {amount}) counted as {choice}{decision.because}."
    fixes = []
    for side in sides:
        message += f" Counting it as {_in_words(side, lines)} {effects[side][0]}."
        fixes += corrector.fixes(f"Count {all_names} as {_in_words(side, lines)}", lines, side)
    fixes += corrector.fixes(f"Keep {all_names} as {choice}", lines, decision.choice) if decision.rivals else ()
    for name, group in zip(names[:_NAMED] if groups[1 + is_two_way :] else (), groups, strict=False):
        fixes += corrector.fixes(f"Count only {name} as {_in_words(sides[0], group)}", group, sides[0])
    return decision.warnings(code, message, matters=matters, stake=stake)[0]._replace(fixes=fixes)


def _largest_first(lines: list[Line]) -> tuple[Exact, str]:
    amount = total(lines)
    return min(amount, -amount), lines[0].payee


def _name(line: Line) -> str:
    name = line.who.name or (line.transfer.name if line.transfer else line.category.name if line.category else "")
    return quoted(name) if name else "Money with no payee"


def _in_words(verdict: Verdict, lines: list[Line]) -> str:
    return listed(sorted({_WORDS[verdict or treatment_as_read(line)][line.amount > 0] for line in lines}))
