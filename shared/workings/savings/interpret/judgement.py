"""A judgement is a decision of ours about how some lines count."""

from collections.abc import Iterable
from typing import NamedTuple

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.savings.ledger import Line, Treatment

Verdict = Treatment | None  # None leaves each line as its file has it


class Judgement(NamedTuple):
    code: str  # of its warning
    lines: list[Line]
    decision: Decision[Verdict]

    def apply(self) -> "Judgement":
        for line in self.lines:
            line.treat_as = self.decision.choice
        return self


def likely(choice: Verdict, other: Verdict, reason: str, evidence: Evidence = Evidence.WORDING) -> Decision[Verdict]:
    """Return a decision in which only one side has evidence."""
    return Decision([Candidate(choice, [Clue(evidence, reason)]), Candidate(other, [Clue(Evidence.DEFAULT)])])


def doubtful(choice: Verdict, other: Verdict, reason: str) -> Decision[Verdict]:
    """Return a decision in which the wording fits both sides, so that the first is taken with a doubt."""
    return Decision(Candidate(verdict, [Clue(Evidence.WORDING, reason)]) for verdict in (choice, other))


def tagged(lines: Iterable[Line], *tags: str) -> list[Line]:
    return [line for line in lines if not line.tags.isdisjoint(tags)]


def are_most(some: Iterable[Line], lines: Iterable[Line]) -> bool:
    """Return true if some lines have over half of the money in all of them."""
    return 2 * sum(line.size for line in some) > sum(line.size for line in lines)
