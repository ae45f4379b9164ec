"""Folds a payee's store numbers and references away, leaving text that a rule finds in each of its lines."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from operator import getitem
from typing import NamedTuple

from workings.core import limits
from workings.savings.ledger import Line
from workings.savings.search import END, searchable, shapes_of

# Digits are all 0 by now. A word with one or two, such as 7-Eleven or O2, is a name.
_BREAK = re.compile(
    r"\s\s+|[\t\n·|;]|//|[#*]\s?[^\s0]*0\S*|(?<![^\s/:])(?:[^\s/:0]*0){3}\S*|(?<!\S)[^\w\s]*0[0\W]*(?!\S)"
)
_EDGES = " -–,.:;/*#'\"("
_BOILERPLATE = frozenset(
    """
    ach achat apple auth authorised authorized bea betaalautomaat bill card carte cb checkcard chkcard compra con
    contactless credit date db dd de debit debito du ec electronic en eref from girocard google in kartenzahlung kortkop
    lastschrift mastercard no nr of on op pagamento pago paiement par pas pay payment pin point pos prlv pur purchase
    recurring ref sale sepa svwz tarj tarjeta the to transaction varekjop vir vis visa withdrawal x xx xxxx
    """.split()  # noqa: SIM905
)


class PayeeName(NamedTuple):
    name: str  # as one of its lines spells it
    contains: str  # empty if its lines have no text


class PayeeNames:
    """Each shape of payee is studied once, since most lines differ from an earlier one only in their digits."""

    def __init__(self) -> None:
        self._by_payee: dict[str, PayeeName] = {}
        self._span, self._named = cache(_name_span), cache(_named)

    def of(self, line: Line) -> PayeeName:
        return self._by_payee.get(line.payee or line.memo) or self.of_each([line])[0]

    def of_each(self, lines: Sequence[Line]) -> list[PayeeName]:
        payees = [line.payee or line.memo for line in lines]
        new = list(set(payees).difference(self._by_payee))
        names = map(getitem, new, map(self._span, shapes_of(new)))
        self._by_payee.update(zip(new, map(self._named, names), strict=True))
        return list(map(self._by_payee.__getitem__, payees))

    def grouped(self, lines: Iterable[Line]) -> dict[str, list[Line]]:
        """By their `contains`."""
        groups, lines = defaultdict(list), list(lines)
        for line, (_, contains) in zip(lines, self.of_each(lines), strict=True):
            groups[contains].append(line)
        return groups


def _named(text: str) -> PayeeName:
    contains = searchable(text).partition(END)[0].strip()[: limits.NAME_CHARACTERS].strip()
    return PayeeName(" ".join(text.split()), contains)


def _name_span(shape: str) -> slice:
    """The first stretch between references that is more than a bank's set phrase. Else the longest, or the whole."""
    shape, stretches, start = shape[: limits.NAME_CHARACTERS // 2], [], 0
    for end, resume in [*(match.span() for match in _BREAK.finditer(shape)), (len(shape), 0)]:
        text = shape[start:end]
        if any(map(str.isalpha, text)):
            first = start + len(text) - len(text.lstrip(_EDGES))
            stretch = slice(first, start + len(text.rstrip(_EDGES)))
            if len(shape[stretch]) > 1 and not _BOILERPLATE.issuperset(re.findall(r"\w+", searchable(text))):
                return stretch
            stretches.append(stretch)
        start = resume
    if not stretches and (letters := re.search(r"[^\W\d]{3}[^0]*", shape)):  # as in NETFLIX.COM8665797172
        return slice(*letters.span())
    return max(stretches, key=lambda each: each.stop - each.start, default=slice(0, len(shape)))
