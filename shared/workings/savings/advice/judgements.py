"""Makes one warning of the judgements that are alike. It names the payees, the reason and the other rate."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from workings.core.remarks import ResultWarning
from workings.core.wording import counted, listed, quoted
from workings.savings.advice.corrections import Corrector
from workings.savings.calculators._tally import total_of
from workings.savings.interpret.judgement import Judgement, Verdict
from workings.savings.interpret.placing import treatment_as_read
from workings.savings.ledger import Line

_NAMED = 3  # payees of one warning, each with a fix of its own
_WORDS = {"income": "income", "saving": "saving", "transfer": "a transfer", "excluded": "neither income nor spending"}


def judgement_warnings(judgements: Sequence[Judgement], corrector: Corrector) -> Iterator[ResultWarning]:
    alike: dict[tuple[str, Verdict, Verdict, str], list[Line]] = defaultdict(list)
    decisions = {}
    for code, lines, decision in judgements:
        key = code, decision.choice, decision.others[0].value, decision.because
        if measured := [line for line in lines if corrector.tally.measures(line) and line.rule_index is None]:
            alike[key] += measured
            decisions[key] = decision
    effects = {key: corrector.effect(lines, key[2]) for key, lines in alike.items()}
    doubts = [effects[key][1] for key in alike if decisions[key].rivals]
    # Small doubts matter if together they reach a point, and then the larger of them are asked.
    least_open = min(1, sum(doubts) / len(doubts)) if sum(doubts) >= 1 else 1
    for key, lines in alike.items():
        (code, choice, other, because), (effect, stake) = key, effects[key]
        groups = sorted(
            corrector.tally.payees.grouped(lines).values(), key=lambda group: (-abs(total_of(group)), group[0].payee)
        )
        names = [quoted(corrector.tally.payees.of(group[0]).name or "no payee") for group in groups]
        is_two_way = code == "transfers_paired" and len({line.amount > 0 for line in lines}) > 1
        total = corrector.tally.written(total_of(x for x in lines if x.amount < 0 or not is_two_way))
        all_names, instead = listed(names, at_most=_NAMED), _in_words(other, lines)
        fixes = corrector.fixes(f"Count {all_names} as {instead}", lines, other)
        if decisions[key].rivals:
            fixes += corrector.fixes(f"Keep {all_names} as {_in_words(choice, lines)}", lines, choice)
        for name, group in zip(names[:_NAMED] if groups[1:] else (), groups, strict=False):
            fixes += corrector.fixes(f"Count only {name} as {_in_words(other, group)}", group, other)
        message = (
            f"{all_names} ({counted(len(lines), 'line')}, {total}) counted as {_in_words(choice, lines)}{because}. "
            f"Counting it as {instead} {effect}."
        )
        (warning,) = decisions[key].warnings(code, message, matters=stake >= least_open, stake=stake)
        yield warning._replace(fixes=fixes)


def _in_words(verdict: Verdict, lines: list[Line]) -> str:
    treatments = {(verdict or treatment_as_read(line), line.amount > 0) for line in lines}
    return listed(sorted({_WORDS.get(each) or ("a refund" if is_in else "spending") for each, is_in in treatments}))
