"""Finds which lines are worded like pay, a refund, a card's bill and so on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count

from workings.savings.ledger import Category, Line
from workings.savings.search import END, JoinedTexts, joined, searchable, shapes_of

_NOT_WORDS = re.compile(rf"[^\w{END}]{{2,}}|[^\w {END}]|_")
_LONGEST = 400


class Phrasebook:
    """Some texts, each as its words with a space on either side."""

    def __init__(self, texts: Sequence[str]) -> None:
        whole = _NOT_WORDS.sub(" ", searchable(f" {joined(texts)} ".replace(END, f" {END} ")))
        self._texts = JoinedTexts(whole)
        self._words = set(whole.split())

    def find(self, phrases: str) -> set[int]:
        """Few of the phrases have all their words in a household's files, and only those are searched for."""
        return {
            place
            for text, whole_words in _needles(phrases)
            if self._words.issuperset(whole_words)
            for place in self._texts.containing(text)
        }


@cache
def _needles(phrases: str) -> list[tuple[str, list[str]]]:
    def needle(words: Iterable[str]) -> str:
        return f" {' '.join(words)} ".replace(" *", "").replace("* ", "")

    split = map(str.split, searchable(phrases).split(","))
    return [(needle(words), [word for word in words if "*" not in word]) for words in split]


def is_worded(text: str, phrases: str) -> bool:
    return bool(Phrasebook([text]).find(phrases))


class Hints:
    """The wording of lines: the payee, memo and type, and the category."""

    def __init__(self, lines: Sequence[Line], categories: Iterable[Category]) -> None:
        # `Payments and Credits` has refunds too, so only a category of spending is a hint.
        names: dict[Category | None, str] = {each: each.name for each in categories if each.kind == "spending"}
        texts = (f"{x.payee} and {x.memo} and {x.bank_type} and {names.get(x.category, '')}"[:_LONGEST] for x in lines)
        places: dict[str, int] = defaultdict(count().__next__)  # each new shape gets the next
        self._place = dict(zip(map(id, lines), map(places.__getitem__, shapes_of(texts)), strict=True))
        self._find = cache(Phrasebook(list(places)).find)

    def has(self, line: Line, *phrases: str) -> bool:
        return any(self._place[id(line)] in self._find(each) for each in phrases)

    def among(self, lines: Iterable[Line], *phrases: str) -> Iterator[Line]:
        found, place = set[int]().union(*map(self._find, phrases)), self._place
        return (line for line in (lines if found else ()) if place[id(line)] in found)
