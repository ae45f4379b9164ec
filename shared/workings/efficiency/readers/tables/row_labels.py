"""What a row's label says: the item that it names, or is a part of, or only sounds like."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from workings.core.wording import words
from workings.efficiency.items import STATEMENT_ITEMS, tiers
from workings.efficiency.readers.tables.units import without_units

# These mean something else: assets less liabilities, a balancing figure, or a count of shares.
_LOOKALIKES = ("net assets", "total net assets", "net current assets", "total net current assets",
               "net current liabilities", "total net current liabilities", "net tangible assets", "net stock",
               "total stock", "net trading income", "gross stock", "gross assets")  # fmt: skip
_FORMS = ("total net ", "net ", "total ", "")  # best first
_PLAIN_FORM = _FORMS.index("")
_GROSS_TIER = 50  # after every other
_ASIDES = re.compile(
    r"""\[(?!net\]|gross\])[^\]]*\] | (?<=\bnet)\ of\b.* | ^us-gaap[:_] | ^ifrs-full[:_]
      | [,\ ]\W*(?:less\ (?:\w+\ )?(?:allowance|accumulated|reserve|provision|doubtful)|exclu(?:sive|ding)
                  |including\ (?:\$|amounts|related)|at\ (?:lower|cost|fifo|lifo)|current$|current(?=,\ net))\w*\b.*
      | ,\ including\ (?!non|minority).* | ^(?:ending|closing)\ (?!stock|inventor) | ^(?:to|by)\ | \ [bc]/d$
      | (?<=^total)\ for\b | ^(?:less|add)\b:? | ^[0-9][0-9.-]*\ | ^(?:[ivx]{1,4}|[a-h])[.)]\ (?![a-z]\b)
      | (?<=\ )[0-9]{3,}(?:[.-][0-9]+)*\ | (?<=[a-z]{4})[0-9]$""",
    re.VERBOSE,
)
_BRACKETS = re.compile(r"/?\((?:[^()]|\([^()]*\))*\)")
_REMARK = re.compile(
    r"""[0-9$] | ^\W*(?:notes?|exclu|inclu|incl\b|net\ of|less|at\ )
      | ^\W*(?:[a-z]|[ivx]+|a/?[rp]|cogs|sg&a|pp&?e|pat|loss(?:es)?|deficit|deficiency|used\ (?:in|for)|provided\ by
              |as\ reported|restated|unaudited|current|debtors|creditors|fixed\ assets|sales|revenue|turnover|stock
            )\W*$""",
    re.VERBOSE,
)
_NO_AMOUNT = re.compile(
    r"\b(?:growth|ratios?|days?|yoy|qoq|cagr|pct|percent(?:age)?|per|eps|shares|average|avg|of which|thereof|to sales"
    r"|to revenue|budget|forecast|ttm|multiple)\b|\b(?:(?<!gross )margins?|rate)$"
)
_QUOTIENT = re.compile(r"[/÷]\W*(?:\w+ ){0,2}(?:revenue|sales|assets|liabilities|equity|cogs|36[05])", re.IGNORECASE)
_DEDUCTION = re.compile(
    r"allowance|doubtful|bad debt|credit loss|obsole|(?:lifo|inventory|stock) (?:reserve|provision)|\breturns?\b"
    r"|discounts?\b|rebate|refund|excise|accum\w* (?:dep|amort)|(?:closing|ending) (?:stock|inventor)"
)
_PATTERNS = {
    name: [re.compile(pattern or "(?!)") for pattern in (item.like, item.part, item.unlike)]
    for name, item in STATEMENT_ITEMS.items()
}


class Fit(NamedTuple):
    item: str
    rank: tuple[int, int]  # its tier and its form; lower is better


class Meaning(NamedTuple):
    fit: Fit | None
    part_of: str | None = None
    like: tuple[str, ...] = ()
    unlike: tuple[str, ...] = ()
    is_total: bool = False
    is_deduction: bool = False  # such as an allowance, or returns
    is_less: bool = False  # it starts with `Less`
    is_statistic: bool = False  # a rate or a count, which no total includes


@lru_cache(maxsize=4096)
def meaning_of(label: str) -> Meaning:
    text, fit = spaced(label), fit_of(label)
    if not fit and (_QUOTIENT.search(label) or (("%" in label or _NO_AMOUNT.search(text)) and "par value" not in text)):
        return Meaning(None, is_statistic=True)
    core = _core(label)
    is_deduction = bool(_DEDUCTION.search(words(core)))
    unlike = tuple(name for name, (_, _, pattern) in _PATTERNS.items() if pattern.search(words(core)))
    free = [] if is_deduction else [name for name in _PATTERNS if name not in unlike and (not fit or fit.item == name)]
    bare = re.sub(r"^total | net$", "", words(core))
    part_of = next((name for name in free if _PATTERNS[name][1].search(bare)), None)
    like = tuple(name for name in free if name == part_of or _PATTERNS[name][0].search(bare))
    is_total = bool(re.search(r"^(?:sub ?)?total\b|\b(?:sub ?)?total$", words(core)))
    return Meaning(fit, part_of, like, unlike, is_total, is_deduction, text.startswith("less "))


def may_matter(label: str) -> bool:
    """A quick first look, which spares most rows of a long sheet the slow one."""
    return not label.isascii() or bool(_keywords().search(label.lower()))


@lru_cache(maxsize=4096)
def spaced(label: str) -> str:
    """`TotalRevenue` is `total revenue`."""
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label[:300]))


@lru_cache(maxsize=4096)
def fit_of(label: str) -> Fit | None:
    if "%" in label or len(label) > 300 or not may_matter(label):
        return None
    if _QUOTIENT.search(label):  # unless it is a name such as `Sales/Revenue`
        return _fits().get(_key(label))
    core = _core(label)
    if (key := _key(core)) in _fits():
        return _fits()[key]
    text = " ".join(word for word in words(core).split() if word != "s")
    fit = next((fit for pattern, fit in _wildcards() if pattern.fullmatch(text)), None)
    is_other = fit and (
        _NO_AMOUNT.search(spaced(label)) or (fit.item != "payables" and _PATTERNS[fit.item][2].search(text))
    )
    return None if is_other else fit


def section_key(label: str) -> str:
    """The same for a heading and for its total."""
    return _key(re.sub(r"\b(?:total|net)\b", "", words(_core(label))))


def _core(label: str) -> str:
    """In lower case, without its units, numbering, notes and tail."""
    text = without_units(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(label[:300].split())).casefold())
    text = _BRACKETS.sub(lambda aside: " " if _REMARK.search(aside[0]) else aside[0], text)
    return _ASIDES.sub(" ", " ".join(text.replace("_", " ").split()))


def _key(text: str) -> str:
    """Spaces go, so that `TOTALREVENUE` and `PP&E` are found, and with them every `s` that could be a plural's."""
    tokens = words(text).split()
    marks = [mark for mark in ("total", "net", "gross") if mark in tokens]
    joined = "".join(marks + [token for token in tokens if token not in marks]).replace("and", "")
    return re.sub(r"(?<=...)s(?!ga)", "", joined)


def _labels() -> Iterator[tuple[str, str, int]]:
    for name, item in STATEMENT_ITEMS.items():
        for tier, labels in enumerate(tiers(item.labels)):
            yield from ((label.strip(), name, tier) for label in labels.split("|"))


def _tags() -> Iterator[tuple[str, str, int]]:
    """A table made from XBRL has tags for labels. They come after every label."""
    for name, item in STATEMENT_ITEMS.items():
        for tier, tags in enumerate(tiers(item.tags), len(tiers(item.labels))):
            yield from (
                (spaced(tag), name, tier)
                for tag in tags.split()
                if len(tag) > 1 and "+" not in tags and "Interest" not in tag
            )


@cache
def _fits() -> dict[str, Fit | None]:
    fits: dict[str, Fit | None] = dict.fromkeys(map(_key, _LOOKALIKES))
    exact = [each for each in _labels() if "*" not in each[0]]
    for label, name, tier in exact:
        for form, prefix in reversed(list(enumerate(_FORMS))):
            fits.setdefault(_key(prefix + label), Fit(name, (tier, form)))
        if name == "revenue":
            fits.setdefault(_key(f"gross {label}"), Fit(name, (_GROSS_TIER, tier)))
    # These would otherwise be the net forms of `total income`, which is revenue.
    fits |= {_key(prefix + "net income"): Fit("net_income", (1, _PLAIN_FORM)) for prefix in ("", "total ")}
    for tag, name, tier in _tags():
        fits.setdefault(_key(tag), Fit(name, (tier, _PLAIN_FORM)))
    return fits


@cache
def _wildcards() -> list[tuple[re.Pattern[str], Fit]]:
    return [
        (re.compile(label.replace("*", ".+")), Fit(name, (tier, _PLAIN_FORM)))
        for label, name, tier in _labels()
        if "*" in label
    ]


@cache
def _keywords() -> re.Pattern[str]:
    """A few word beginnings, of which every label has one."""
    starts = [
        {word[:4].removesuffix("s") for word in label.split() if len(word) > 3} or {label}
        for label, _, _ in (*_labels(), *_tags())
    ]
    # Not `acco`, since most rows of a long ledger are accounts.
    counts = Counter(start for each in starts for start in each if start != "acco")
    chosen = {max(sorted(each), key=counts.__getitem__) for each in starts} | {"total"}
    patterns = (re.sub(r"\W", r"\\W*", start) + (r"\b" if "/" in start else "") for start in sorted(chosen))
    return re.compile("|".join(patterns) + "|activ|sg|pp")
