"""Tags a text by its wording, from the vocabularies in `data/`."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase, translate
from functools import cache, lru_cache
from typing import NamedTuple

from workings.core.data import load_data
from workings.core.grouping import by_key
from workings.savings.ledger import Category, Line
from workings.savings.search import searchable, shapes_of

_WORD = re.compile(r"\*?(?:[^\W\d_]+|0+)\*?")
_LONGEST = 400  # characters of a text that are read; a bank's own words come first
_MEANINGLESS = ("filler", "set_phrase")
_AS_ZEROS = str.maketrans("123456789", "0" * 9)
_NO_TAGS = frozenset[str]()


class Wording(NamedTuple):
    tags: frozenset[str]
    names: tuple[str, ...]  # the words that are not a bank's, and so may say who the other party is
    ends_in_a_name: bool  # as `Savings Plus Laundry` does, where `Oak Bank Savings` ends in what it is


@cache
def vocabulary(name: str) -> dict[str, tuple[str, ...]]:
    """Return the phrases of each table in a data file, in all its languages."""
    tables = load_data("workings.savings", f"data/{name}.toml")
    return {tag: tuple(map(str.strip, ",".join(table.values()).split(","))) for tag, table in tables.items()}


class _Phrasebook:
    """A phrasebook finds phrases by their first word, so that a text costs one look-up for each of its words."""

    def __init__(self) -> None:
        lists = (vocabulary("wording") | vocabulary("payees")).items()
        phrases = ((tag, _WORD.findall(shape)) for tag, texts in lists for shape in shapes_of(map(searchable, texts)))
        self._by_first = by_key((first, (tag, others)) for tag, (first, *others) in phrases)
        self._patterns = [first for first in self._by_first if "*" in first]
        self._any_pattern = re.compile("|".join(map(translate, self._patterns)))

    def starting_with(self, word: str) -> list[tuple[str, list[str]]]:
        patterns = self._patterns if self._any_pattern.match(word) else ()
        firsts = [word, *(pattern for pattern in patterns if fnmatchcase(word, pattern))]
        return [phrase for first in firsts for phrase in self._by_first.get(first, ())]


_phrasebook = cache(_Phrasebook)


class Wordings(dict[str, Wording]):
    """This gives the wording of any text, and studies each shape of text and each word only once in a request."""

    def __init__(self) -> None:
        self._starting_with = lru_cache(maxsize=100_000)(_phrasebook().starting_with)

    def __missing__(self, shape: str) -> Wording:
        words = _WORD.findall(searchable(shape[:_LONGEST]).replace("*", " "))
        tags, known, last_tagged = set(), set[int](), -1
        for at, word in enumerate(words):
            for tag, others in self._starting_with(word):
                end = at + 1 + len(others)
                if not others or (end <= len(words) and all(map(fnmatchcase, words[at + 1 : end], others))):
                    known.update(range(at, end) if tag != "trade" else ())
                    if tag not in _MEANINGLESS:
                        tags.add(tag)
                        last_tagged = last_tagged if tag == "company" else at
        names = {at: word for at, word in enumerate(words) if at not in known and len(word) > 1 and word[0] != "0"}
        ends_in_a_name = max(names, default=-1) > last_tagged
        tags |= {"transfer"} if "bare_transfer" in tags and not names else set()
        wording = self[shape] = Wording(frozenset(tags) or _NO_TAGS, tuple(names.values()), ends_in_a_name)
        return wording

    def of(self, text: str) -> Wording:
        return self[text.translate(_AS_ZEROS)]

    def names(self, line: Line) -> tuple[str, ...]:
        """Return the words that name the other party: the payee's, or else the memo's."""
        return self.of(line.payee).names or self.of(line.memo).names

    def tag(self, lines: Sequence[Line]) -> None:
        """Give each line the tags of its payee, its memo, its bank's type and its category."""

        @cache
        def together(
            payee: frozenset[str], memo: frozenset[str], kind: str, category: Category | None
        ) -> frozenset[str]:
            # A category such as `Payments and Credits` holds refunds too, so only one of spending is read.
            name = category.name if category and category.kind == "spending" else ""
            return payee | memo | self.of(kind).tags | self.of(name).tags

        payees, memos = shapes_of(line.payee for line in lines), shapes_of(line.memo for line in lines)
        for line, payee, memo in zip(lines, payees, memos, strict=True):
            line.tags = together(self[payee].tags, self[memo].tags, line.bank_type, line.category)
