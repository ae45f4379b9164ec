"""Folds a payee's store numbers and references away, leaving text that a rule finds in each of its lines."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, filterfalse
from operator import getitem, itemgetter
from typing import NamedTuple

from workings.core import limits
from workings.core.grouping import by_key
from workings.savings.ledger import Line
from workings.savings.search import END, searchable, shapes_of
from workings.savings.wording import vocabulary

# Digits are all 0 by now. A word with one or two, such as 7-Eleven or O2, is a name.
_BREAK = re.compile(
    r"\s\s+|[\t\n·|;]|//|[#*]\s?[^\s0]*0\S*|(?<!\S)[^\w\s]*0[0\W]*(?!\S)"
    r"|(?:(?<![^\s/:])|(?<=\w\w-))(?:[^\s/:*#0-]*0-?){3}(?:(?![-/][^\W\d]{4})\S)*"  # a reference, up to the next word
)
# Where a bank packs all of a payment's fields into one text, the other party stands after such a label.
_LABELLED = re.compile(
    r"(?:/NAME/|/BEN |/DE |\b(?:naam|auftraggeber|empfänger|nazwa odbiorcy|nazwa nadawcy|ben|ord): ?)"
    r"((?:(?! [\w-]+:)[^/])+)",
    re.IGNORECASE,
)
_EDGES = " -–,.:;/*#'\"("


class PayeeName(NamedTuple):
    name: str  # as one of its lines spells it
    contains: str  # empty if its lines have no text
    own_words: str  # `contains` without a bank's set phrases


class PayeeNames:
    """This gives each line's payee a name. Texts that differ only in their digits are studied once."""

    def __init__(self) -> None:
        self._by_text: dict[str, PayeeName] = {}
        self._span, self._named = cache(_name_span), cache(_named)

    def of(self, line: Line) -> PayeeName:
        known = self._by_text.get(line.payee)
        return known if known and known.own_words else self.of_each([line])[0]

    def of_each(self, lines: Sequence[Line]) -> list[PayeeName]:
        """Return each line's name. The memo stands in for a payee that is only a set phrase, such as `Direct debit`."""
        names = self.of_texts([line.payee for line in lines])
        places = [at for at, name in enumerate(names) if not name.own_words and lines[at].memo]
        for at, name in zip(places, self.of_texts([lines[at].memo for at in places]), strict=True):
            names[at] = name if name.own_words or not names[at].contains else names[at]
        return names

    def of_texts(self, texts: list[str]) -> list[PayeeName]:
        new = list(set(texts).difference(self._by_text))
        names = map(getitem, new, map(self._span, shapes_of(new)))
        self._by_text.update(zip(new, map(self._named, names), strict=True))
        return list(map(self._by_text.__getitem__, texts))

    def grouped(self, lines: Iterable[Line]) -> dict[str, list[Line]]:
        """Return the lines by their payee's `contains`."""
        lines = list(lines)
        return by_key(zip(map(itemgetter(1), self.of_each(lines)), lines, strict=True))


def _named(text: str) -> PayeeName:
    contains = searchable(text).partition(END)[0].strip()[: limits.NAME_CHARACTERS].strip()
    return PayeeName(" ".join(text.split()), contains, _own_words(contains))


def _own_words(text: str) -> str:
    return " ".join(filterfalse(_set_phrases().__contains__, re.findall(r"[^\W\d]+", text)))


@cache
def _set_phrases() -> frozenset[str]:
    return frozenset(vocabulary("payees")["set_phrase"])


def _name_span(shape: str) -> slice:
    """Return the first stretch between references that is more than a set phrase, or else the longest, or the whole."""
    label = _LABELLED.search(shape, 0, limits.NAME_CHARACTERS)
    start, stop = label.span(1) if label else (0, limits.NAME_CHARACTERS // 2)
    shape, stretches = shape[:stop], []
    for end, resume in chain(map(re.Match.span, _BREAK.finditer(shape, start)), [(len(shape), 0)]):
        text = shape[start:end]
        if any(map(str.isalpha, text)):
            first = start + len(text) - len(text.lstrip(_EDGES))
            stretch = slice(first, start + len(text.rstrip(_EDGES)))
            if len(shape[stretch]) > 1 and _own_words(searchable(text)):
                return stretch
            stretches.append(stretch)
        start = resume
    if not stretches and (letters := re.search(r"[^\W\d]{3}[^0]*", shape)):  # as in NETFLIX.COM8665797172
        return slice(*letters.span())
    return max(stretches, key=lambda each: each.stop - each.start, default=slice(0, len(shape)))
