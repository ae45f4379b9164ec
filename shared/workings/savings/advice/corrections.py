"""Writes the rules that a fix offers, and works out how far they would move the rate."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from workings.core import limits
from workings.core.exact import MILLI, as_json, rounded
from workings.core.remarks import Fix
from workings.core.wording import money
from workings.savings.calculators._tally import Tally
from workings.savings.inputs import Rule
from workings.savings.interpret.judgement import Verdict
from workings.savings.interpret.placing import current_treatment, treatment_as_read
from workings.savings.interpret.rules import as_given
from workings.savings.ledger import Line, Treatment

_MOST_RULES = 100  # in one fix
_POINTS_OF_SPENDING = 50  # without a rate, 2% of spending is as much as a point


class Corrector:
    def __init__(self, tally: Tally, rules: Sequence[Rule]) -> None:
        self.tally, self._given = tally, as_given(rules)
        self._income, self._spending = tally.total("income"), tally.total("spending")
        self.rate = _rate(self._income, self._spending)

    def fixes(self, label: str, lines: Iterable[Line], verdict: Verdict) -> list[Fix]:
        """Return one fix, or none if it would take too many rules. They go first only if they must override others."""
        lines, room = list(lines), min(_MOST_RULES, limits.RULES - len(self._given))
        groups = defaultdict(list)
        for line in lines:
            groups[line.who.contains, "in" if line.amount > 0 else "out", _treatment(line, verdict)].append(line)
            if len(groups) > room:
                return []
        new: list[dict[str, Any]] = []
        for (payee, direction, treat_as), group in sorted(groups.items()):
            if not (conditions := self._conditions(payee, direction, treat_as, group, room - len(new))):
                return []
            new += (each | {"treat_as": treat_as} for each in conditions)
        overrides = any(line.rule_index is not None for line in lines)
        return [Fix(label, {"rules": [*new, *self._given] if overrides else [*self._given, *new]})] if new else []

    def _conditions(
        self, payee: str, direction: str, treat_as: Treatment, lines: list[Line], room: int
    ) -> list[dict[str, Any]]:
        """Return the broadest conditions that change no other line, since those also serve next month's files."""
        wanted, overrides = set(lines), any(line.rule_index is not None for line in lines)
        named, accounts = {"payee": payee} if payee else {}, {line.account for line in lines}
        others = (
            line.account
            for row in self.tally.by_payee.get(payee, ())
            if (row.amount > 0) == (direction == "in") and current_treatment(row.lines[0]) != treat_as
            for line in row.lines
            if line not in wanted and (overrides or line.rule_index is None)
        )
        other = next(others, None)  # a payee may have thousands of lines, so the search stops as soon as it can
        if payee and not other:
            return [named | {"direction": direction}][:room]
        if payee and len(accounts) == 1 and other not in accounts and accounts.isdisjoint(others):
            name = lines[0].account.saved_name or lines[0].account.name[: limits.NAME_CHARACTERS]
            return [named | {"direction": direction, "account": name}][:room]
        distinct = {(line.day, line.own_amount or line.amount) for line in lines}
        each = sorted(distinct) if len(distinct) <= room else []
        return [named | {"date": str(day), "amount": as_json(Fraction(amount, MILLI))} for day, amount in each]

    def effect(self, lines: Iterable[Line], verdict: Verdict) -> tuple[str, float]:
        """Return how counting some measured lines otherwise moves the rate, as the end of a sentence and in points."""
        moved = Counter[Treatment]()
        for line in lines:
            moved[current_treatment(line)] -= int(line.amount)
            moved[_treatment(line, verdict)] += int(line.amount)
        spending = self._spending + Fraction(moved["spending"], MILLI)
        after = _rate(self._income + Fraction(moved["income"], MILLI), spending)
        if self.rate is not None and after is not None:
            return rate_moves(self.rate, after), float(abs(after - self.rate))
        change = abs(spending - self._spending) + abs(Fraction(moved["income"], MILLI))
        points = float(_POINTS_OF_SPENDING * change / (abs(self._spending) or 1))
        if self.rate is None and after is None and spending != self._spending:
            old, new = (money(self.tally.shown(-each)) for each in (self._spending, spending))
            return f"would move spending from {old} to {new}", points
        return rate_moves(self.rate, after), points


def _treatment(line: Line, verdict: Verdict) -> Treatment:
    return verdict or treatment_as_read(line)


def _rate(income: Fraction, spending: Fraction) -> Fraction | None:
    return 100 * (income + spending) / income if income > 0 else None


def rate_moves(before: Fraction | None, after: Fraction | None) -> str:
    """Return the end of a sentence that begins with a change."""
    old, new = (None if rate is None else f"{rounded(rate, 1)}%" for rate in (before, after))
    if new is None:
        return "would leave no income, and so no rate"
    if old is None or old == new:
        return f"would give {'the same' if old else 'a'} rate of {new}"
    return f"would move the rate from {old} to {new}"
