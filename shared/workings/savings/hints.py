"""Finds which lines are worded like pay, a refund, a card's bill and so on."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from workings.savings.ledger import Line
from workings.savings.search import END, JoinedTexts, joined, searchable

_NOT_WORDS = re.compile(rf"[^\w{END}]+|_")
_NUMBERS = re.compile(r"\b(?!(?:401 ?k|403b|529 plan)\b)[0-9]+|(?<![0-9 ])[0-9]+")
_ZEROS = str.maketrans("123456789", "0" * 9)
_LONGEST = 200


class Phrasebook:
    """Some texts, each as its words with a space on either side."""

    def __init__(self, texts: Sequence[str]) -> None:
        whole = _NUMBERS.sub("0", _NOT_WORDS.sub(" ", searchable(f" {joined(texts)} ".replace(END, f" {END} "))))
        self._texts = JoinedTexts(whole)
        self._vocabulary = f" {' '.join(set(whole.split()))} "

    def find(self, phrases: str) -> set[int]:
        """Few of the phrases have all their words in a household's files, and only those are searched for."""
        return {
            place
            for text, parts in _needles(phrases)
            if all(part in self._vocabulary for part in parts)
            for place in self._texts.containing(text)
        }


@cache
def _needles(phrases: str) -> list[tuple[str, list[str]]]:
    def needle(words: Iterable[str]) -> str:
        return f" {' '.join(words)} ".replace(" *", "").replace("* ", "")

    return [
        (needle(words), [needle([word]) for word in words]) for words in map(str.split, searchable(phrases).split(","))
    ]


def is_worded(text: str, phrases: str) -> bool:
    return bool(Phrasebook([text]).find(phrases))


class Hints:
    """The wording of lines: the payee, memo and type, and the category."""

    def __init__(self, lines: Iterable[Line]) -> None:
        places: dict[str, int] = {}
        self._place = {id(line): places.setdefault(_text_of(line), len(places)) for line in lines}
        self._find = cache(Phrasebook(list(places)).find)

    def has(self, line: Line, *phrases: str) -> bool:
        return any(self._place[id(line)] in self._find(each) for each in phrases)

    def among(self, lines: Iterable[Line], *phrases: str) -> Iterator[Line]:
        found, place = set[int]().union(*map(self._find, phrases)), self._place
        return (line for line in (lines if found else ()) if place[id(line)] in found)


def _text_of(line: Line) -> str:
    """Lines that differ only in numbers have one text. `Payments and Credits` has refunds too, so it is no hint."""
    category = line.category.name if line.category and line.category.kind == "spending" else ""
    text = f"{line.payee[:_LONGEST]} and {line.memo[:_LONGEST]} and {line.bank_type[:_LONGEST]} and {category}"
    return text if "40" in text or "529" in text else text.translate(_ZEROS)
