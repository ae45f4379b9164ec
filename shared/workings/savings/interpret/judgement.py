"""A judgement is a decision of ours about how some lines count. Its clues are in `data/judgements.toml`."""

from collections.abc import Iterable, Set
from functools import lru_cache
from typing import Any, NamedTuple

from workings.core.data import load_data
from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.savings.ledger import Line, Treatment

Verdict = Treatment | None  # None leaves each line as its file has it


class Judgement(NamedTuple):
    code: str  # of its warning
    lines: list[Line]
    decision: Decision[Verdict]
    matters: bool = True

    def apply(self) -> "Judgement":
        for line in self.lines:
            line.treat_as = self.decision.choice
        return self


def judge(situation: str, facts: Set[str], lines: list[Line], as_read: Verdict = None) -> Judgement | None:
    """Return the judgement that these facts lead to, unless it changes nothing and leaves no doubt."""
    entries = _clues(situation, frozenset(facts))
    candidates = [
        Candidate(as_read if verdict == "as_read" else verdict, [Clue(_rank(entry), entry["because"])])
        for entry in entries
        for verdict in entry["means"]
    ]
    instead = entries[0].get("instead") if entries else None
    decision = Decision[Verdict]([*candidates, Candidate(instead or as_read)])
    if not entries or not (decision.rivals or instead or decision.choice != as_read):
        return None
    return Judgement(entries[0]["code"], lines, decision, entries[0].get("matters", True))


@lru_cache(maxsize=4096)
def _clues(situation: str, facts: frozenset[str]) -> list[dict[str, Any]]:
    """Return the entries whose conditions hold, the strongest first, and of equals those that tell of a doubt."""

    def holds(condition: str) -> bool:
        return any((fact.lstrip("!") in facts) != fact.startswith("!") for fact in condition.split("|"))

    entries = load_data("workings.savings", "data/judgements.toml")[situation]
    holding = (entry for entry in entries if all(map(holds, entry["when"].split())))
    return sorted(holding, key=lambda entry: (_rank(entry), len(entry["means"]) == 1))


def _rank(entry: dict[str, Any]) -> Evidence:
    return Evidence[entry.get("rank", "wording").upper()]


def true_of(**facts: object) -> set[str]:
    """Return the names of the facts that hold."""
    return {name for name, holds in facts.items() if holds}


def tagged(lines: Iterable[Line], *tags: str) -> list[Line]:
    return [line for line in lines if not line.tags.isdisjoint(tags)]


def are_most(some: Iterable[Line], lines: Iterable[Line]) -> bool:
    """Return true if some lines have over half of the money in all of them."""
    return 2 * sum(line.size for line in some) > sum(line.size for line in lines)
