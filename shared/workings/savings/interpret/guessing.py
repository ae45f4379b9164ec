"""Guesses a category for spending that has none: from the household's own lines, the bank's codes, then the payee."""

from collections.abc import Sequence
from functools import cache
from statistics import mode

from workings.core.data import load_data
from workings.core.grouping import by_key
from workings.core.wording import fold
from workings.savings.inputs import Rule
from workings.savings.interpret.merchants import category_named
from workings.savings.interpret.payees import names_of
from workings.savings.interpret.placing import SPENDING, placement_of
from workings.savings.ledger import Category, Line, PayeeName
from workings.savings.search import shapes_of
from workings.savings.wording import vocabulary


def guess_categories(lines: Sequence[Line], rules: Sequence[Rule]) -> None:
    """Set each `guess` in place. Nothing that decides how a line counts reads it."""
    spent = [line for line in lines if not line.transfer and placement_of(line) in SPENDING]
    own = [line for line in spent if line.has_category]
    bare = [x for x in spent if not x.has_category and (x.rule_index is None or not rules[x.rule_index].category)]
    learned = _learned(own) if bare else {}
    by_name = {fold(line.category.name): line.category for line in own if line.category} if bare else {}

    @cache
    def category(name: str | None) -> Category | None:
        return by_name.get(fold(name)) or Category(name, None, "spending") if name else None

    @cache
    def from_payee(name: PayeeName, merchant_code: str, bank_type: str) -> Category | None:
        by_code = _codes().get(merchant_code.lstrip("0")) or _codes().get(fold(bank_type))
        return learned.get(name.own_words) or category(by_code or category_named(name.name))

    unknown, from_text = [], cache(category_named)
    for line in bare:
        line.guess = from_payee(line.who, line.merchant_code, line.bank_type)
        if not line.guess and (line.memo or line.payee != line.who.name):
            unknown.append(line)
    for line, text in zip(unknown, shapes_of(f"{line.payee} {line.memo}" for line in unknown), strict=True):
        line.guess = category(from_text(text, is_name=False))


def _learned(lines: Sequence[Line]) -> dict[str, Category | None]:
    """Return the category of most of each payee's lines. An app keeps the bank's name for a payee in the memo."""
    memos = names_of(line.memo for line in lines)
    filed = by_key((words, x.category) for x in lines for words in {x.who.own_words, memos[x.memo].own_words})
    usual = {words: mode(filed[words]) for words in filed.keys() - {"", *vocabulary("payee_words")["nobody"]}}
    return {words: each for words, each in usual.items() if 2 * filed[words].count(each) > len(filed[words])}


@cache
def _codes() -> dict[str, str]:
    codes: dict[str, str] = {}
    for category, listed in load_data("workings.savings", "data/merchant_codes.toml").items():
        for code in map(str.strip, listed.split(",")):
            first, _, last = code.partition("-")
            codes |= dict.fromkeys(map(str, range(int(first), int(last) + 1)) if last else [code], category)
    return codes
