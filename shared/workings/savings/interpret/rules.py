"""Applies the caller's rules. The first whose conditions all hold decides a line."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any

from workings.core import limits
from workings.core.errors import TooLarge
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import fold, listed, quoted
from workings.savings.categories import spellings_of, usual_kind
from workings.savings.inputs import Rule
from workings.savings.ledger import NO_CATEGORIES, Category, Line, Names, thousandths
from workings.savings.search import JoinedTexts, joined, searchable

_FIELD_END = "\1"
_CHARACTERS_TO_A_MATCH = 500  # as many are searched in the time that one match takes


class LineFinder:
    """Finds the lines that meet a rule's conditions, without trying every rule on every line."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.work = 0  # so far, in lines looked at
        self._fold = cache(fold)
        self._spellings = cache(lambda category: spellings_of(category or NO_CATEGORIES))
        self._indexes: dict[str, dict[Hashable, list[int]]] = {}

    def matching(self, rule: Rule) -> list[int]:
        """Their places, in order."""
        lines, places = self.lines, self._candidates(rule)
        self.work += len(places)
        for test in self._tests(rule):
            places = [place for place in places if test(lines[place])]
        return list(places)

    @cached_property
    def _texts(self) -> JoinedTexts:
        texts = [f"{line.payee}{_FIELD_END}{line.memo}{_FIELD_END}{line.bank_type}" for line in self.lines]
        return JoinedTexts(searchable(joined(texts)))

    def _candidates(self, rule: Rule) -> Sequence[int]:
        if rule.contains and (text := searchable(rule.contains).strip()):
            self.work += len(self._texts.whole) // _CHARACTERS_TO_A_MATCH
            return list(self._texts.containing(text))
        if rule.contains:
            return []
        if rule.date:
            return self._index("day").get(rule.date, [])
        return range(len(self.lines))

    def _index(self, name: str) -> dict[Hashable, list[int]]:
        if name not in self._indexes:
            index = self._indexes[name] = defaultdict(list)
            for place, line in enumerate(self.lines):
                index[getattr(line, name)].append(place)
        return self._indexes[name]

    def _tests(self, rule: Rule) -> Iterable[Callable[[Line], bool]]:
        if rule.date:
            yield lambda line: line.day == rule.date
        if rule.amount is not None:
            amount = thousandths(*rule.amount.as_integer_ratio())
            amounts = (amount, -amount) if rule.direction else (amount,)
            yield lambda line: line.amount in amounts
        if rule.direction:
            yield (lambda line: line.amount > 0) if rule.direction == "in" else (lambda line: line.amount < 0)
        if account := rule.account and fold(rule.account):
            yield lambda line: account in (self._fold(line.account.name), self._fold(line.file or ""))
        if category := rule.in_category and fold(rule.in_category):
            yield lambda line: category in self._spellings(line.category)


def apply_rules(lines: list[Line], rules: Sequence[Rule], names: Names, remarks: Remarks) -> None:
    """In place. Conditions are tested on the lines as their source gave them."""
    finder, deciding, unused = LineFinder(lines), dict[int, int](), []
    for index, rule in enumerate(rules):
        if not (places := finder.matching(rule)):
            unused.append(index)
        if finder.work > limits.RULE_MATCHES:
            raise TooLarge.at("rules", f"They need more than the limit of {limits.RULE_MATCHES:,} comparisons.")
        for place in places:
            deciding.setdefault(place, index)
    categories = _categories(rules, names)
    for place, index in deciding.items():
        line, rule = lines[place], rules[index]
        category = categories[rule.category] if rule.category else line.category
        lines[place] = line._replace(rule_index=index, treat_as=rule.treat_as, category=category)
    if unused:
        _warn_of_unused(rules, unused, remarks)


def _categories(rules: Sequence[Rule], names: Names) -> dict[str, Category | None]:
    """A category that the ledger already has stays what it is there."""
    wanted = [rule.category for rule in rules if rule.category]
    known = {name: each for each in list(names.categories.values())[::-1] if wanted for name in spellings_of(each)}
    return {name: known.get(fold(name)) or names.category(name, "", usual_kind(name)) for name in wanted}


def as_given(rules: Iterable[Rule]) -> list[dict[str, Any]]:
    return [rule.model_dump(mode="json", exclude_none=True) for rule in rules]


def _warn_of_unused(rules: Sequence[Rule], unused: Sequence[int], remarks: Remarks) -> None:
    """Saved rules often outlive a payee, so they share one warning, and dropping them is not suggested."""
    named = [f"rules.{at}" + (f" ({quoted(text)})" if (text := rules[at].contains) else "") for at in unused]
    kept = as_given(rules[at] for at in sorted(set(range(len(rules))).difference(unused)))
    remarks.warn(
        "unknown_name",
        f"No line matches {listed(named, 'or')}, so {'they' if unused[1:] else 'it'} changed nothing.",
        [Fix("Remove the rules that match nothing", {"rules": kept})],
    )
