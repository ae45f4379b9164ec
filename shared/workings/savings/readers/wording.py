"""Banks' files have words of their own: marks of debit and credit, statuses, and the labels of balances."""

import re
from collections.abc import Iterable
from functools import cache

from workings.core.data import WordLists
from workings.core.wording import key_of, words
from workings.savings.search import containing_any

DATA = "workings.savings.readers.data"
WORDS = WordLists(DATA, "wording.toml")
is_one_of = WORDS.has


def has_part(name: str, heading: str) -> set[str]:
    """Return the entries of the named list that a heading contains."""
    return {part for part in WORDS.keys_of(name) if part in key_of(heading)}


def direction_of(mark: str) -> int:
    """Return -1 for a mark of debit, 1 for one of credit, and 0 for any other text."""
    return (mark == "+" or is_one_of("credit", mark)) - (mark == "-" or is_one_of("debit", mark))


def way_of_type(text: str, *, by_its_words: bool) -> int:
    """Return -1 for a type of money out such as `Purchase`, 1 for one of money in, and 0 if it could be either."""
    way = is_one_of("type_in", text) - is_one_of("type_out", text)
    return says("within_in", text) - says("within_out", text) if by_its_words and not way else way


def label_of(text: str) -> str | None:
    """Return the kind of balance that a text names, if that is all that it says."""
    return next((kind for kind in ("opening", "closing", "other_balance") if says(kind, text)), None)


def balance_labels(texts: Iterable[str]) -> set[str]:
    """Return those of many texts that name a balance, without a slow look at each."""
    return set(filter(label_of, containing_any(texts, WORDS.data["labels"]["stems"])))


def is_summary(text: str) -> bool:
    """Return true if a text on a row with no date shows that the row states a balance or a total."""
    return bool(label_of(text)) or says("undated_summary", text)


def says(name: str, text: str) -> bool:
    """Return true if one of the named patterns of `wording.toml` matches a whole text."""
    return bool(_whole(name).fullmatch(words(text[:100])))


@cache
def _whole(name: str) -> re.Pattern[str]:
    tail = WORDS.data["labels"]["dated"] if name in ("opening", "closing") else ""
    return re.compile(f"(?:{WORDS[name].pattern}){tail}")
