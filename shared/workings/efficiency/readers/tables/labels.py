"""Tags a row's label, once, with what it says: the item that it names, or is a part of, or only sounds like."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from workings.core.data import any_of
from workings.core.wording import words
from workings.efficiency.readers.tables.units import without_units
from workings.efficiency.tags import tag_names
from workings.efficiency.vocabulary import WORDING, data_file

# These tiers come after those of every label and tag.
PARTS_TIER, GROSS_TIER, GUESSED_TIER = range(100, 103)
_FORMS = ("total net ", "net ", "total ", "")  # best first
PLAIN_FORM, UNNAMED_FORM = len(_FORMS) - 1, len(_FORMS)
_LONGEST_LABEL = 300
_BRACKETS = re.compile(r"/?\((?:[^()]|\([^()]*\))*\)")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Fit(NamedTuple):
    """A fit is a label's place in the vocabulary of an item. Of two for one item, the lesser is the better."""

    item: str
    tier: int
    form: int = PLAIN_FORM


class Label(NamedTuple):
    text: str  # in lower-case words
    fit: Fit | None = None
    part_of: str | None = None
    like: tuple[str, ...] = ()  # the items that it may be
    unlike: tuple[str, ...] = ()
    is_total: bool = False
    is_deduction: bool = False  # such as an allowance, or returns
    is_statistic: bool = False  # a rate or a count, which no total includes

    def says(self, wording: str) -> bool:
        """Return true if it has that entry of `wording.toml`."""
        return WORDING[wording].search(self.text) is not None


@lru_cache(maxsize=8192)
def tagged(label: str) -> Label:
    text, fit = spaced(label), fit_of(label)
    is_rate = ("%" in label or WORDING.says("statistic", text)) and not WORDING.says("share_capital", text)
    if not fit and (is_rate or WORDING.says("quotient", label)):
        return Label(text, is_statistic=True)
    core, likes = words(_core(label)), _patterns("like")
    bare = re.sub(r"^total | net$", "", core)
    is_deduction = WORDING.says("deduction", core)
    unlike = tuple(item for item, pattern in _patterns("unlike").items() if pattern.search(core))
    free = [item for item in likes if not is_deduction and item not in unlike and (not fit or fit.item == item)]
    part_of = next((item for item in free if _patterns("part")[item].search(bare)), None)
    like = tuple(item for item in free if item == part_of or likes[item].search(bare))
    return Label(text, fit, part_of, like, unlike, WORDING.says("total", core, text), is_deduction)


@lru_cache(maxsize=4096)
def fit_of(label: str) -> Fit | None:
    """Return the item that a label names, if any. This is the quick part of `tagged`, for finding a table's layout."""
    if "%" in label or len(label) > _LONGEST_LABEL or not may_matter(label):
        return None
    if WORDING.says("quotient", label):  # unless it is a name such as `Sales/Revenue`
        return _fits().get(_key(label))
    core = _core(label)
    if (key := _key(core)) in _fits():
        return _fits()[key]
    text = " ".join(word for word in words(core).split() if word != "s")
    fit = next((fit for pattern, fit in _wildcards() if pattern.fullmatch(text)), None)
    if not fit or WORDING.says("statistic", spaced(label)):
        return None
    return fit if fit.item == "payables" or not _patterns("unlike")[fit.item].search(text) else None


def may_matter(label: str) -> bool:
    """Return false if a label cannot name an item, which spares most rows of a long sheet the slow look."""
    return not label.isascii() or bool(_keywords().search(label.lower()))


@lru_cache(maxsize=4096)
def spaced(label: str) -> str:
    """Return a label in lower-case words, so that `TotalRevenue` is `total revenue`."""
    return words(_CAMEL_CASE.sub(" ", label[:_LONGEST_LABEL]))


def section_key(label: str) -> str:
    """Return a key that a heading shares with its total."""
    return _key(re.sub(r"\b(?:total|net)\b", "", words(_core(label))))


@cache
def guessable_items() -> list[str]:
    """Return the items that a row may be without being named so."""
    return [item for item, languages in data_file("labels").items() if any("like" in at for at in languages.values())]


def _core(label: str) -> str:
    """Return a label in lower case, without its units, numbering, notes and tail."""
    text = without_units(_CAMEL_CASE.sub(" ", " ".join(label[:_LONGEST_LABEL].split())).casefold())
    text = _BRACKETS.sub(lambda aside: " " if WORDING.says("bracketed_aside", aside[0]) else aside[0], text)
    return WORDING["aside"].sub(" ", " ".join(text.replace("_", " ").split()))


def _key(text: str) -> str:
    """Return a label without spaces, so that `TOTALREVENUE` and `PP&E` are found, or any `s` that may be a plural's."""
    tokens = words(text).split()
    marks = [mark for mark in ("total", "net", "gross") if mark in tokens]
    joined = "".join(marks + [token for token in tokens if token not in marks]).replace("and", "")
    return re.sub(r"(?<=...)s(?!ga)", "", joined)


def known_names() -> Iterator[tuple[str, Fit]]:
    for item, languages in data_file("labels").items():
        for entry in languages.values():
            yield from ((name, Fit(item, tier)) for tier, names in enumerate(entry.get("names", ())) for name in names)


def _tags() -> Iterator[tuple[str, Fit]]:
    """Yield the single XBRL tags, which are the labels of a table made from a filing. They follow every name."""
    for item, languages in data_file("labels").items():
        for tier, tags in enumerate(tag_names(item), len(languages["en"].get("names", ()))):
            yield from ((spaced(tag), Fit(item, tier)) for tag in tags)


@cache
def _patterns(kind: str) -> dict[str, re.Pattern[str]]:
    """Return for each item what its labels are `like` or `unlike`, or what a `part` of it is called."""
    items = data_file("labels").items()
    return {item: any_of(each for entry in own.values() for each in entry.get(kind, ())) for item, own in items}


@cache
def _fits() -> dict[str, Fit | None]:
    exact = [(name, fit) for name, fit in known_names() if "*" not in name]
    fits: dict[str, Fit | None] = dict.fromkeys(map(_key, WORDING.entries("lookalikes")))
    for name, fit in exact:
        for form, prefix in reversed(list(enumerate(_FORMS))):
            fits.setdefault(_key(prefix + name), fit._replace(form=form))
        if fit.item == "revenue":
            fits.setdefault(_key(f"gross {name}"), Fit(fit.item, GROSS_TIER, fit.tier))
    # These would otherwise be the net forms of `total income`, which is revenue.
    fits |= {_key(prefix + "net income"): Fit("net_income", 1) for prefix in ("", "total ")}
    for tag, fit in _tags():
        fits.setdefault(_key(tag), fit)
    return fits


@cache
def _wildcards() -> list[tuple[re.Pattern[str], Fit]]:
    return [(re.compile(name.replace("*", ".+")), fit) for name, fit in known_names() if "*" in name]


@cache
def _keywords() -> re.Pattern[str]:
    """Return a quick test for labels that could be a known item, made of the beginnings of words in their names.

    It leaves out `acco`, since most of a ledger's rows have the word "account".
    """
    names = [words(name).split() for name, _ in (*known_names(), *_tags())]
    starts = [{word[:4].removesuffix("s") for word in name if word[3:]} - {"acco"} for name in names]
    counts = Counter(start for each in starts for start in each)
    chosen = {max(sorted(each), key=counts.__getitem__) for each in starts if each}
    return re.compile("|".join(sorted(chosen)) + r"|total|sg|pp|\b(?:[ags]\W*[rpam]|c[mp]v)\b")
