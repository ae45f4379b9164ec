"""Folds a payee's store numbers and references away, leaving text that a rule finds in each of its lines."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, filterfalse
from operator import getitem

from workings.core import limits
from workings.savings.ledger import Line, PayeeName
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


def name_payees(lines: Sequence[Line]) -> None:
    """Set each `who` in place. The memo stands in for a payee that is only a set phrase, such as `Direct debit`."""
    names = names_of(line.payee for line in lines)
    for line in lines:
        line.who = names[line.payee]
    bare = [line for line in lines if line.memo and not line.who.own_words]
    names = names_of(line.memo for line in bare)
    for line in bare:
        if names[line.memo].own_words or not line.who.contains:
            line.who = names[line.memo]


def names_of(texts: Iterable[str]) -> dict[str, PayeeName]:
    """Return the name in each text. Texts that differ only in their digits are studied once."""
    distinct = list(set(texts))
    spans = map(cache(_name_span), shapes_of(distinct))
    return dict(zip(distinct, map(cache(_named), map(getitem, distinct, spans)), strict=True))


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
