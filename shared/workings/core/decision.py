"""Wherever an input could mean two things, a decision ranks the candidates by their evidence and says how sure it is.

Evidence has ranks and no weights: one clue of a higher rank beats any number of lower ones.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar

from workings.core.remarks import Fix, ResultWarning
from workings.core.wording import listed

T = TypeVar("T")


class Evidence(IntEnum):
    """These are the ranks of evidence, strongest first."""

    CALLER = 0
    ARITHMETIC = 1  # the file's own: a balance, a subtotal, an identity
    FORMAT = 2  # what its spec says, or the only way in which its cells can be read
    PATTERN = 3  # a series, a pair or a balance, with its wording
    WORDING = 4
    DEFAULT = 5


class Clue(NamedTuple):
    evidence: Evidence
    reason: str = ""  # a clause that can follow "because"
    supports: bool = True  # if false, it speaks against the candidate


@dataclass(frozen=True)
class Candidate(Generic[T]):
    value: T
    clues: Sequence[Clue] = ()
    fix: Fix | None = None  # how a caller would choose it

    @property
    def standing(self) -> list[int]:
        """Return, for each rank from the strongest, the clues that support it less those that speak against it."""
        standing = [0] * len(Evidence)
        for clue in self.clues:
            standing[clue.evidence] += 1 if clue.supports else -1
        return standing


class Decision(Generic[T]):
    """A decision chooses the candidate with the best evidence. Of equals it takes the first, and is then in doubt."""

    def __init__(self, candidates: Iterable[Candidate[T]]) -> None:
        self.chosen, *others = sorted(candidates, key=lambda candidate: candidate.standing, reverse=True)
        self.choice = self.chosen.value
        self.others = [other for other in others if other.value != self.choice]
        self.rivals = [other for other in self.others if other.standing == self.chosen.standing]

    @property
    def evidence(self) -> Evidence | None:
        """Return the rank that set the choice above the next best, or None if nothing did."""
        runner_up = self.others[0].standing if self.others else [0] * len(Evidence)
        return next((rank for rank in Evidence if self.chosen.standing[rank] > runner_up[rank]), None)

    @property
    def is_proven(self) -> bool:
        """Return true if the caller, the file's arithmetic or its format settles it, so that no warning is due."""
        return self.evidence is not None and self.evidence <= Evidence.FORMAT

    @property
    def because(self) -> str:
        """Return the reasons for the choice as a clause that starts " because", or nothing if it has none."""
        reasons = [clue.reason for clue in sorted(self.chosen.clues) if clue.supports and clue.reason]
        return f" because {listed(reasons)}" if reasons else ""

    @property
    def fixes(self) -> list[Fix]:
        """Return a fix for each side of a doubt, or else the fixes that reverse the choice."""
        sides = [self.chosen, *self.rivals] if self.rivals else self.others
        return [side.fix for side in sides if side.fix]

    def warnings(
        self, code: str, message: str, *, matters: bool = True, stake: float = 0, summary: str = ""
    ) -> list[ResultWarning]:
        """Return the warning that is due, if any. A doubt is `open` only if it `matters` to the headline."""
        if self.is_proven:
            return []
        if not self.rivals:
            return [ResultWarning(code, message, self.fixes, "assumed", stake, summary)]
        return [ResultWarning(code, message, self.fixes, "open" if matters else "caveat", stake, summary)]
