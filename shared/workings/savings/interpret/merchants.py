"""Names the category of a payee from the brands and the words of trades in it. Where they disagree, it names none."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from operator import add
from typing import NamedTuple

from workings.core.data import load_data
from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.savings.search import searchable
from workings.savings.wording import vocabulary

_LISTS = ("map_brands", "brands", "trades")  # a later one overrides an earlier; their headers explain the kinds
_CLUES = {
    "decisive": [Clue(Evidence.FORMAT), Clue(Evidence.WORDING)],
    "purposes": [Clue(Evidence.FORMAT)],
    "brands": [Clue(Evidence.PATTERN)],
    "trades": [Clue(Evidence.WORDING)],
    "names": [Clue(Evidence.DEFAULT)],
}
_FIRST_BRAND = [Clue(Evidence.PATTERN), Clue(Evidence.DEFAULT)]  # STARBUCKS TESCO is a café inside a supermarket
_CUT = "…"  # ends the key of a phrase whose last word was cut short
_LONGEST_PHRASE, _MOST_WORDS = 5, 30
_SHORTEST_STEM = 4
_LONG_NAME = 7  # so many letters are not met by chance, inside a longer word or without their "and"
# A name's letters and a shop's number are often run together, but O2 and 1und1 are names.
_WORD = re.compile(r"[a-z]{3,}|\d+(?=[a-z]{4})|[a-z\d]+")


class Keyword(NamedTuple):
    category: str
    kind: str


def category_named(text: str, *, is_name: bool = True) -> str | None:
    """Return the category that a payee's name shows. In other text, such as a memo, only the sure words count."""
    if not (candidates := list(_candidates(text, is_name))):
        return None
    decision = Decision(candidates)
    return None if decision.rivals or decision.choice == "Uncategorized" else decision.choice


def _candidates(text: str, is_name: bool) -> Iterator[Candidate[str]]:
    words = _words(text)[:_MOST_WORDS]
    after_star = len(_words(text.partition("*")[0]))  # a processor puts one between its own name and the shop's
    is_person = not _payee_words()["person"].isdisjoint([*words, *map(add, words, words[1:])])
    is_business = is_name and not is_person
    at, leads = 0, is_business
    while at < len(words):
        found = (each for each in _terms_at(words, at) if _counts(*each, words, leads, is_business))
        term, end = next(found, (None, at + 1))
        if term and not (is_person and term.kind == "brands"):
            is_first_brand = leads and term.kind == "brands"
            yield Candidate(term.category, _FIRST_BRAND if is_first_brand else _CLUES.get(term.kind, ()))
            leads = False
        elif leads and (length := _starts("before", words, at)):
            end = at + length
        elif words[at].isalpha():
            leads = False
        at, leads = end, leads or (is_business and end == after_star)


def _counts(term: Keyword, end: int, words: Sequence[str], leads: bool, is_business: bool) -> bool:
    if term.kind == "alone":
        return leads and (end == len(words) or words[end][0].isdigit() or bool(_starts("after", words, end)))
    if term.kind == "hints":
        return is_business and not _starts("street", words, end)
    return leads or term.kind != "names"


def _terms_at(words: Sequence[str], at: int) -> Iterator[tuple[Keyword, int]]:
    """Yield each term that starts at a word, with the place after it: phrases, longest first, and then stems."""
    terms, word = _terms(), words[at]
    phrases = list(accumulate(words[at : at + _LONGEST_PHRASE]))
    for length in range(len(phrases), 0, -1):
        if term := terms.get(phrases[length - 1]):
            yield term, at + length
    for length in range(min(len(word), 20), _SHORTEST_STEM - 1, -1):
        if term := terms.get("*" + word[-length:]) or terms.get(word[:length] + "*"):
            yield term, at + 1
    if at + len(phrases) == len(words) and (term := terms.get(phrases[-1] + _CUT)):
        yield term, len(words)


def _starts(key: str, words: Sequence[str], at: int) -> int:
    """Return the length of the phrase from one of the lists in payee_words.toml that starts at a word, or 0."""
    phrases = enumerate(accumulate(words[at : at + 3]), 1)
    return max((length for length, phrase in phrases if phrase in _payee_words()[key]), default=0)


def _words(text: str) -> list[str]:
    return _WORD.findall(_spelled_out(text))


def _spelled_out(text: str) -> str:
    return searchable(text).replace("'", "").replace("&", " and ").replace("+", " plus ")


def _phrases(listed: str) -> list[str]:
    return [phrase.strip() for phrase in re.sub(r"[^a-z\d,* ]", "", _spelled_out(listed)).split(",")]


@cache
def _terms() -> dict[str, Keyword]:
    terms: dict[str, Keyword] = {}
    for name in _LISTS:
        for category, kinds in load_data("workings.savings", f"data/{name}.toml").items():
            for kind, lists in kinds.items():
                for phrase in _phrases(",".join(lists.values())):
                    terms.update(_spellings(phrase, Keyword(category, kind)))
    return terms


def _spellings(phrase: str, term: Keyword) -> Iterator[tuple[str, Keyword]]:
    """Yield a phrase without its spaces, so that WAL-MART and WALMART are one, and as a bank may mangle it."""
    key, is_brand = phrase.replace(" ", ""), term.kind == "brands"
    yield key, term
    if len(key) >= _LONG_NAME:
        yield phrase.replace(" and ", "").replace(" ", ""), term
        weaker = Keyword(term.category, "names" if is_brand else "hints")
        yield from [(key + "*", weaker)] if is_brand else ()  # as in NETFLIXCOM
        if " " in phrase and term.kind in ("brands", "purposes", "trades"):  # as in NORTHWESTERN MU
            yield from ((key[:-cut] + _CUT, weaker) for cut in range(1, len(phrase.split()[-1]) - 1))


@cache
def _payee_words() -> dict[str, set[str]]:
    lists = dict(vocabulary("payee_words"))
    lists["before"] += vocabulary("payees")["set_phrase"]
    lists["person"] = lists.pop("title") + vocabulary("wording")["person"]
    return {key: set(map("".join, map(_words, phrases))) for key, phrases in lists.items()}
