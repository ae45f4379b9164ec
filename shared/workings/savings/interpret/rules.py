"""Applies the caller's rules. The first whose conditions all hold decides a line."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache, cached_property
from typing import Any

from workings.core import limits
from workings.core.errors import keep_within
from workings.core.exact import thousandths
from workings.core.grouping import by_key
from workings.core.remarks import Fix, ResultWarning
from workings.core.wording import fold, listed, quoted, words
from workings.savings.categories import spellings_of, usual_kind
from workings.savings.inputs import Rule
from workings.savings.ledger import NO_CATEGORIES, Category, Kind, Line, Names, by_payee
from workings.savings.search import JoinedTexts, joined, searchable
from workings.savings.wording import Wordings, vocabulary

_FIELD_END = "\1"
_CHARACTERS_TO_A_MATCH = 500  # as many are searched in the time that one match takes


class Rules:
    """These find their lines through indexes, without trying every rule on every line."""

    def __init__(self, rules: Sequence[Rule], lines: Sequence[Line]) -> None:
        self._rules, self._lines = rules, lines
        self._work = 0  # so far, in lines looked at
        self._fold = cache(fold)
        self._spellings = cache(lambda category: spellings_of(category or NO_CATEGORIES))
        self._unused: list[int] = []
        self._outranked: list[int] = []  # those whose lines all went to an earlier rule that says otherwise

    def apply(self, names: Names) -> None:
        """Change the lines in place. Conditions are tested on the lines as their source gave them."""
        rules, deciding = self._rules, dict[Line, int]()
        for index, rule in enumerate(rules):
            winners = {deciding.setdefault(line, index) for line in self._matching(rule)}
            if not winners and not rule.date:  # a rule for one line is not expected to match another month's files
                self._unused.append(index)
            elif winners and all(_contradicts(rules[each], rule) for each in winners):
                self._outranked.append(index)
        categories = _categories(rules, names)
        for line, index in deciding.items():
            rule = rules[index]
            line.rule_index, line.treat_as = index, rule.treat_as or line.treat_as
            line.category = categories[rule.category] if rule.category else line.category

    def give_refunds_their_category(self) -> None:
        """Give money back from a shop the category that a rule gave to its purchases."""
        if not (giving := {at for at, rule in enumerate(self._rules) if rule.category}):
            return
        wordings = Wordings()
        ruled = (x for x in self._lines if x.amount < 0 and x.rule_index in giving)
        shops = {wordings.names(line)[:2] or line.payee: line.category for line in ruled}
        for line in (x for x in self._lines if x.amount > 0 and x.treat_as == "spending" and not x.has_category):
            line.category = shops.get(wordings.names(line)[:2] or line.payee, line.category)

    def warnings(self, *, may_remove: bool) -> Iterable[ResultWarning]:
        """Warn of the rules that did nothing. If a doubt about the files may be why, they must stay."""
        given = as_given(self._rules) if self._unused or self._outranked else []
        if self._unused:
            kept = [given[at] for at in sorted(set(range(len(given))).difference(self._unused))]
            fixes = [Fix("Remove the rules that match nothing", {"rules": kept})] if may_remove else []
            yield ResultWarning("unknown_name", f"No line matches {self._named(self._unused, 'or')}.", fixes)
        if self._outranked:
            order = sorted(range(len(given)), key=lambda at: at not in self._outranked)
            message = f"An earlier rule took every line of {self._named(self._outranked, 'and')}."
            fix = Fix("Let it come first", {"rules": [given[at] for at in order]})
            yield ResultWarning("rule_outranked", message, [fix])

    def _named(self, indexes: list[int], joint: str) -> str:
        texts = ((at + 1, self._rules[at].payee or self._rules[at].contains) for at in indexes)
        return listed([f"rule {place}" + (f" ({quoted(text)})" if text else "") for place, text in texts], joint)

    def _matching(self, rule: Rule) -> Sequence[Line]:
        if rule.payee:
            lines: Sequence[Line] = self._by_payee.get(searchable(rule.payee).strip(), [])
        elif rule.contains:
            self._work += len(self._texts.whole) // _CHARACTERS_TO_A_MATCH
            text = searchable(rule.contains).strip()
            lines = [self._lines[at] for at in self._texts.containing(text)] if text else []
        else:
            lines = self._by_day.get(rule.date, []) if rule.date else self._lines
        self._work += len(lines)
        keep_within(limits.RULE_MATCHES, self._work, "comparisons to make", "rules")
        for test in self._tests(rule):
            lines = list(filter(test, lines))
        return lines

    @cached_property
    def _texts(self) -> JoinedTexts:
        return JoinedTexts(searchable(joined(list(map(_text_of, self._lines)))))

    @cached_property
    def _by_payee(self) -> dict[str, list[Line]]:
        """Return the lines under their payee's folded name, and also under its whole text."""
        groups, whole = by_payee(self._lines), cache(lambda payee: searchable(payee).strip())
        for line in self._lines:
            if whole(line.payee) != line.who.contains:
                groups.setdefault(whole(line.payee), []).append(line)
        return groups

    @cached_property
    def _saved_names(self) -> set[str]:
        return {fold(account.saved_name) for account in {line.account for line in self._lines}}

    @cached_property
    def _by_day(self) -> dict[date, list[Line]]:
        return by_key((line.day, line) for line in self._lines)

    def _tests(self, rule: Rule) -> Iterable[Callable[[Line], bool]]:
        if rule.date:
            yield lambda line: line.day == rule.date
        if rule.amount is not None:
            amount = thousandths(*rule.amount.as_integer_ratio())
            amounts = (amount, -amount) if rule.direction else (amount,)
            yield lambda line: line.amount in amounts
        if rule.direction:
            yield (lambda line: line.amount > 0) if rule.direction == "in" else (lambda line: line.amount < 0)
        if (account := rule.account and fold(rule.account)) and account in self._saved_names:
            yield lambda line: self._fold(line.account.saved_name) == account
        elif account:
            yield lambda x: account in map(self._fold, (x.account.name, x.file or "", *x.account.other_names))
        if category := rule.in_category and fold(rule.in_category):
            yield lambda line: category in self._spellings(line.category)
        if text := rule.payee and rule.contains and searchable(rule.contains).strip():
            yield lambda line: text in searchable(_text_of(line))


def _text_of(line: Line) -> str:
    return f"{line.payee}{_FIELD_END}{line.memo}{_FIELD_END}{line.bank_type}"


def _contradicts(earlier: Rule, rule: Rule) -> bool:
    """Return true if an earlier rule does something else, and is no exception for a single line."""
    return not earlier.date and (earlier.treat_as, earlier.category) != (rule.treat_as, rule.category)


def _categories(rules: Sequence[Rule], names: Names) -> dict[str, Category | None]:
    """Return the categories that rules give. One that the ledger already has stays what it is there."""
    wanted = [rule.category for rule in rules if rule.category]
    known = {name: each for each in list(names.categories.values())[::-1] if wanted for name in spellings_of(each)}
    return {name: known.get(fold(name)) or names.category(name, "", _kind(name)) for name in wanted}


def _kind(name: str) -> Kind:
    return "saving" if words(name) in vocabulary("names")["saving"] else usual_kind(name)


def as_given(rules: Iterable[Rule]) -> list[dict[str, Any]]:
    return [rule.model_dump(mode="json", exclude_none=True) for rule in rules]
