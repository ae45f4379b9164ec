"""Finds text in many lines at once, whatever its case and accents."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice

_ACCENTS = re.compile("[\u0300-\u036f\u200b-\u200f\ufeff]+")
_LETTERS_WITH_STROKES = (("ł", "l"), ("ø", "o"), ("đ", "d"), ("ı", "i"), ("’", "'"))
_BLOCK = 2000  # texts
END = "\0"  # of one text among many


def searchable(text: str) -> str:
    """Return a text in lower case, without accents, and with each run of white space as one space."""
    text = text.casefold()
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
        for letter, plain in _LETTERS_WITH_STROKES:
            text = text.replace(letter, plain)
    for space in (space for space in "\t\n\r\f\v\x85\u2028\u2029" if space in text):
        text = text.replace(space, " ")
    while "  " in text:
        text = text.replace("  ", " ")
    return text


def joined(texts: Sequence[str]) -> str:
    whole = END.join(texts)
    return whole if whole.count(END) < len(texts) else END.join(text.replace(END, " ") for text in texts)


class JoinedTexts:
    """This holds many texts as one long string, which is many times faster to search than each of them."""

    def __init__(self, whole: str) -> None:
        self.whole = whole
        self._ends = list(accumulate(len(part) + 1 for part in whole.split(END)))

    def containing(self, text: str) -> Iterator[int]:
        """Yield the places of the texts that contain this one."""
        at = self.whole.find(text) if END not in text else -1
        while at >= 0:
            yield (place := bisect_right(self._ends, at))
            at = self.whole.find(text, self._ends[place])


def containing_any(texts: Iterable[str], parts: Sequence[str]) -> set[str]:
    """Return those of the texts that, in lower case, contain one of the parts."""
    matches = set[str]()
    for block in _blocks(texts):
        whole = joined(block).lower()
        if found := [part for part in parts if part in whole]:
            search = JoinedTexts(whole)
            matches.update(block[place] for part in found for place in search.containing(part))
    return matches


def shapes_of(texts: Iterable[str]) -> Iterator[str]:
    """Yield each text with its digits as 0, so that those that differ only in a store's number are the same."""
    for block in _blocks(texts):
        whole = joined(block)
        for digit in "123456789":
            whole = whole.replace(digit, "0")
        yield from whole.split(END)


def _blocks(texts: Iterable[str]) -> Iterator[list[str]]:
    """Yield the texts a few thousand at a time, since one emoji makes a joined string four times as large."""
    rest = iter(texts)
    return iter(lambda: list(islice(rest, _BLOCK)), [])
