"""Writes the rules that a fix offers: the plainest that change some lines and no others."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from operator import itemgetter
from typing import Any

from workings.core import limits
from workings.core.exact import Exact, as_json, rounded
from workings.core.fixes import Fix
from workings.savings.calculators._tally import Tally
from workings.savings.inputs import Rule
from workings.savings.interpret.payees import PayeeNames
from workings.savings.interpret.placing import SPENDING, current_treatment
from workings.savings.interpret.rules import LineFinder, as_given
from workings.savings.ledger import MILLI, Line, Treatment

_MOST_RULES = 100  # in one fix
_SHORT_NAME = 3  # such as NY, which next month would also match SONY, so its whole text is better
_MOST_WORK = 300_000  # lines looked at for all of a result's fixes, after which no more are offered

Change = tuple[Iterable[Line], Treatment]


class Corrector:
    def __init__(self, tally: Tally, rules: Sequence[Rule]) -> None:
        self.tally, self.payees = tally, tally.payees
        self._rules = rules
        self._finders: dict[tuple[str, bool], LineFinder] = {}
        self._found: dict[tuple[Any, ...], list[Line]] = {}

    def fixes(self, label: str, *changes: Change, suggested: bool = False, each_alone: bool = False) -> list[Fix]:
        """One fix, or none if it would take too many rules. Its rules go first only if they must override others."""
        batches = [(list(lines), treat_as) for lines, treat_as in changes]
        overrides = any(line.rule_index is not None for lines, _ in batches for line in lines)
        room, new = min(_MOST_RULES, limits.RULES - len(self._rules)), list[dict[str, Any]]()
        groups = [(*group, treat_as) for lines, treat_as in batches for group in _groups(lines, self.payees)]
        for conditions, lines, treat_as in groups if len(groups) <= room else ():
            if sum(finder.work for finder in self._finders.values()) > _MOST_WORK:
                return []
            rules = None if each_alone else self._conditions(conditions, lines, treat_as, overrides)
            one_of_each = {(line.file, line.account, line.day, line.amount): line for line in lines}
            rules = rules or [
                _exactly(conditions, one_of_each[key]) for key in sorted(one_of_each, key=itemgetter(2, 3))
            ]
            new += (rule | {"treat_as": treat_as} for rule in rules)
        if not 0 < len(new) <= room:
            return []
        return [Fix(label, {"rules": [*new, *self._given] if overrides else [*self._given, *new]}, suggested=suggested)]

    def rate_after(self, *changes: Change) -> Fraction | None:
        income, spending = self.tally.total("income"), self.tally.total(*SPENDING)
        for lines, treat_as in changes:
            moved: dict[Treatment, Exact] = defaultdict(int)
            for line in filter(self.tally.measures, lines):
                moved[current_treatment(line)] -= line.amount
                moved[treat_as] += line.amount
            income += Fraction(moved["income"], MILLI)
            spending += Fraction(moved["spending"], MILLI)
        return 100 * (income + spending) / income if income > 0 else None

    @cached_property
    def _given(self) -> list[dict[str, Any]]:
        return as_given(self._rules)

    def _conditions(
        self, broad: dict[str, Any], lines: list[Line], treat_as: Treatment, overrides: bool
    ) -> list[dict[str, Any]]:
        """A rule that names only a payee also serves next month's files, so more is added only if it must be."""
        wanted = set(map(id, lines))

        for rules in _rules_from_broad_to_narrow(broad, lines):
            others = (line for rule in rules for line in self._matching(rule, overrides) if id(line) not in wanted)
            if all(current_treatment(line) == treat_as for line in others):
                return rules
        return []

    def _matching(self, conditions: dict[str, Any], overrides: bool) -> list[Line]:
        """The lines measured that a new rule would decide."""
        which = conditions["direction"], overrides
        if which not in self._finders:
            lines = (line for month in self.tally.by_month.values() for line in month)
            sign = 1 if which[0] == "in" else -1
            self._finders[which] = LineFinder(
                [x for x in lines if x.amount * sign > 0 and (overrides or x.rule_index is None)]
            )
        if (key := (overrides, *conditions.items())) not in self._found:
            finder = self._finders[which]
            self._found[key] = [finder.lines[at] for at in finder.matching(Rule.model_construct(**conditions))]
        return self._found[key]


def by_treatment(lines: Iterable[Line], treatment_of: Callable[[Line], Treatment]) -> list[Change]:
    groups = defaultdict(list)
    for line in lines:
        groups[treatment_of(line)].append(line)
    return [(groups[treat_as], treat_as) for treat_as in sorted(groups)]


def _groups(lines: list[Line], payees: PayeeNames) -> Iterator[tuple[dict[str, Any], list[Line]]]:
    for contains, named in sorted(payees.grouped(lines).items()):
        by_direction = defaultdict(list)
        for line in named:
            by_direction["in" if line.amount > 0 else "out"].append(line)
        for direction, some in sorted(by_direction.items()):
            yield ({"contains": contains} if contains else {}) | {"direction": direction}, some


def _rules_from_broad_to_narrow(broad: dict[str, Any], lines: list[Line]) -> Iterator[list[dict[str, Any]]]:
    if "contains" not in broad:
        return
    in_full = {" ".join((line.payee or line.memo).split()) for line in lines}
    if len(broad["contains"]) > _SHORT_NAME or len(in_full) > 1 or broad["contains"] == lines[0].payee.lower():
        yield [broad]
    for name, values in (
        ("contains", in_full),
        ("contains", {" ".join((line.memo or line.bank_type).split()) for line in lines}),
        ("account", {line.account.name for line in lines}),
    ):
        if len(values) < 3 and all(
            0 < len(value) <= limits.NAME_CHARACTERS and value.isprintable() for value in values
        ):
            yield [broad | {name: value} for value in sorted(values)]


def _exactly(broad: dict[str, Any], line: Line) -> dict[str, Any]:
    where = line.file or line.account.name
    account = {"account": where} if len(where) <= limits.NAME_CHARACTERS else {}
    return broad | account | {"date": str(line.day), "amount": as_json(Fraction(line.amount, MILLI))}


def rate_moves(before: Fraction | None, after: Fraction | None) -> str:
    """The end of a sentence that begins with a change."""
    old, new = (None if rate is None else f"{rounded(rate, 1)}%" for rate in (before, after))
    if old == new:
        return f"leaves the rate at {old}" if old else "gives no rate, as there is no income"
    if new is None:
        return f"leaves no income, and so no rate in place of {old}"
    return f"moves the rate from {old} to {new}" if old else f"gives a rate of {new}"
