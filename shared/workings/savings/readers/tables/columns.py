"""This settles what the column finder cannot know of a bank's table: which columns hold money, marks and payees."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress, permutations

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.exact import Exact
from workings.core.wording import key_of
from workings.files.amounts import is_amount, read_thousandths
from workings.files.cells import CellError
from workings.files.columns.header import COLUMNS_SAMPLED, Header
from workings.files.columns.vocabulary import BLANKS, currencies_in
from workings.files.currencies import CODE, is_currency
from workings.files.dates import is_date
from workings.savings.readers.balances import check_steps, signs_from, usual_sign
from workings.savings.readers.wording import direction_of, has_part

SIDES = ("money_out", "money_in")
MONEY = ("amount", *SIDES)
_MOST_MEMOS = 6
_MOST_MARKS = 6  # spellings of debit and credit in one column
_MOST_NUMBER_COLUMNS = 8  # each pair of them is tried
_WORD = re.compile(r"(?<!\w)[^\W\d]{3,}(?!\w)")
_REFERENCE = re.compile(r"0[0-9]+|[0-9 ]{10,}")

Numbers = dict[int, list[Exact | None]]  # by place


def refined(header: Header, *, is_statement: bool) -> Header:
    """Return the header with one way of giving the amount, and with its `memo` places for all the other texts."""
    columns, fixed, sample = dict(header.columns), header.fixed, header.sample
    has_sides = columns.keys() >= {*SIDES} and ("amount" not in columns or any(any(sample[columns[x]]) for x in SIDES))
    is_split = bool(fixed.keys() & SIDES) or (has_sides and "amount" not in fixed)
    unused = {"amount", "direction"} if is_split else {*SIDES}
    if "fee" in columns and not all(map(is_amount, set(sample[columns["fee"]]) - BLANKS)):
        unused.add("fee")
    columns = {name: at for name, at in columns.items() if name not in (*unused, "memo", "currency")}
    texts = [at for name in ("payee", "memo") for at in header.named.get(name, ()) if any(sample[at]) or not sample[at]]
    if is_statement:
        texts += _unknown_texts(header, columns)
        if columns.get("payee") not in texts and (free := [at for at in texts if at not in fixed.values()]):
            columns["payee"] = free[0]
    columns |= {} if is_split else _direction_column(header)
    columns |= _currency_column(header, columns) | dict(fixed)
    memos = [at for at in dict.fromkeys(texts) if at not in (columns.get("payee"), *fixed.values())]
    dates = [at for at in header.named.get("date", ()) if at != columns["date"]]
    named = {"date": dates, "memo": memos[:_MOST_MEMOS], "status": header.named.get("status", [])}
    return replace(header, named=named, fixed=columns)


def _unknown_texts(header: Header, columns: Mapping[str, int]) -> list[int]:
    """Return the places of words under no known heading, if they say more than the payee's do, the wordiest first."""

    def variety(at: int) -> int:
        return len({tuple(_WORD.findall(cell[:100])) for cell in set(header.sample[at])} - {()})

    known = {*columns.values(), *(at for places in header.named.values() for at in places)}
    to_beat = 2 * variety(columns["payee"]) if "payee" in columns else 0
    found = {at: variety(at) for at in range(min(len(header.sample), COLUMNS_SAMPLED)) if at not in known}
    telling = [at for at, count in found.items() if count > (to_beat if header.cells[at] else min(to_beat, 1))]
    return sorted(telling, key=lambda at: -sum(map(str.isalpha, "".join(set(header.sample[at]))[:10_000])))


def _direction_column(header: Header) -> dict[str, int]:
    """Return the column that has only marks of debit and credit, whatever its heading, or else one that is named so."""
    named = [*header.named.get("direction", ()), *header.named.get("bank_type", ())]
    for at in (*named, *range(len(header.sample))):
        marks = set(header.sample[at]) - BLANKS
        signs = set(map(direction_of, marks)) if len(marks) <= _MOST_MARKS else {0}
        is_unmistakable = at in named or not marks.isdisjoint(("CR", "Cr", "DR", "Dr", "S", "DBIT"))
        if signs == {-1, 1} or (signs in ({-1}, {1}) and is_unmistakable):
            return {"direction": at}
    return {"direction": named[0]} if named else {}


def _currency_column(header: Header, columns: Mapping[str, int]) -> dict[str, int]:
    """Return the column of currencies that belongs to the amount, unless its heading names one."""
    cells, sample, money = header.cells, header.sample, [columns[name] for name in MONEY if name in columns]

    def clues(at: int) -> list[Clue]:
        holds = (all(sample[at]), has_part("billed", cells[at]), at - 1 in money, len(set(sample[at])) == 1)
        ranks = (Evidence.FORMAT, Evidence.PATTERN, Evidence.WORDING, Evidence.DEFAULT)
        return list(map(Clue, compress(ranks, holds)))

    def is_ours(at: int) -> bool:
        """Return false for `Original currency` beside a plain amount, and for one that stands by another amount."""
        if parts := has_part("foreign", cells[at]) | has_part("paid", cells[at]):
            return any(part in key_of(cells[money[0]]) for part in parts)
        beside = {each for each in (at - 1, at + 1) if 0 <= each < len(sample) and each != columns.get("balance")}
        others = [each for each in beside if _is_money(list(filter(None, sample[each]))[:20])]
        is_anothers, is_billed = beside.isdisjoint(money) and bool(others), bool(has_part("billed", cells[at]))
        if is_anothers and not is_billed and any(has_part("foreign", cells[each]) for each in others):
            return False
        return at in header.named.get("currency", ()) or (all(sample[at]) and (is_billed or not is_anothers))

    coded = [at for at, some in enumerate(sample) if any(some) and all(map(_is_code, set(some) - {""}))]
    coded += (at for at in header.named.get("currency", ()) if any(map(CODE.fullmatch, sample[at])))
    found = [Candidate(at, clues(at)) for at in coded if is_ours(at)]
    return {"currency": Decision(found).choice} if found and not any(currencies_in(cells[at]) for at in money) else {}


def _is_code(cell: str) -> bool:
    return len(cell) < 6 and is_currency(cell.casefold()) and (len(cell) > 2 or not cell.isalpha())


def _is_money(cells: Sequence[str]) -> bool:
    """Return true if some cells have a sign or a separator, which a count or a reference does not."""
    return any(not cell.isdigit() and is_amount(cell) and not is_date(cell) for cell in cells)


def propose_amounts(header: Header) -> Iterator[Candidate[dict[str, int]]]:
    """Yield the columns that could hold the amounts of a table whose headings do not say, each with its evidence."""
    if header.fixed.keys() & MONEY:
        yield Candidate({}, [Clue(Evidence.CALLER)])
    numbers, marks = _number_columns(header), _direction_column(header)
    has_marks = "direction" in marks and any(map(direction_of, set(header.sample[marks["direction"]])))
    amounts = {at: values for at, values in numbers.items() if at not in header.named.get("balance", ())}
    for columns, signed in _ways_to_give_amounts(amounts) if "date" in header.columns else ():
        used, is_lone = list(columns.values()), "amount" in columns
        is_money = all(_is_money(header.sample[at]) for at in used)
        is_named = all(at in header.named.get(name, ()) for name, at in columns.items())
        has_minus = any(value and value < 0 for value in numbers[used[0]])
        others = {at: values for at, values in numbers.items() if at not in used}
        balance = _balance_of(signed, others, is_lone=is_lone, is_unsigned=is_lone and not has_minus)
        is_evident = has_minus or (is_lone and is_money and has_marks) or (is_named and not is_lone)
        clues = {
            Clue(Evidence.ARITHMETIC, "its balance then adds up"): bool(balance),
            Clue(Evidence.PATTERN): is_evident and not any(has_part("foreign", header.cells[at]) for at in used),
            Clue(Evidence.WORDING): is_named,
            Clue(Evidence.DEFAULT, "the amounts are written like money"): is_money,
            Clue(Evidence.DEFAULT, "each row fills one of the two"): not is_lone,
            Clue(Evidence.DEFAULT, "most are then money out"): 2 * sum(amount < 0 for amount in signed) > len(signed),
        }
        held = [clue for clue, holds in clues.items() if holds]
        yield Candidate(columns | balance | (marks if is_lone and has_marks else {}), held)
        if is_lone and not is_evident and not balance and not is_named:  # with no signs, all may be purchases
            yield Candidate({"money_out": used[0]}, held)


def _number_columns(header: Header) -> Numbers:
    """Return the columns that could be money, those that are written like it first. Of two alike, only the first."""
    found: Numbers = {}
    for at in sorted(range(len(header.sample)), key=lambda at: not _is_money(header.sample[at])):
        cells = [cell for cell in header.sample[at] if cell not in BLANKS]
        odd = [cell for cell in cells if _REFERENCE.fullmatch(cell) or not is_amount(cell)]
        is_free = at not in header.named.get("date", ()) and len(found) < _MOST_NUMBER_COLUMNS
        values = values_of(set(cells).difference(odd)) if is_free and 10 * len(odd) < len(cells) else {}
        if any(values.values()) and (column := list(map(values.get, header.sample[at]))) not in found.values():
            found[at] = column
    return found


def values_of(cells: set[str]) -> dict[str, Exact]:
    """Return some amounts under any decimal mark that reads them all, which is enough to compare them."""
    for mark in (None, ".", ","):
        with suppress(CellError):
            return read_thousandths(sorted(cells), mark).values
    return {}


def _ways_to_give_amounts(numbers: Numbers) -> Iterator[tuple[dict[str, int], list[Exact]]]:
    """Yield each column that nine rows in ten fill, and each pair of which a row fills one, with the signed amounts."""
    for at, values in numbers.items():
        if 10 * values.count(None) <= len(values):
            yield {"amount": at}, [value or 0 for value in values]
    for (out_at, outs), (in_at, ins) in permutations(numbers.items(), 2):
        rows = list(zip(outs, ins, strict=True))
        is_split = not any(out and money_in for out, money_in in rows) and 10 * rows.count((None, None)) <= len(rows)
        if is_split and usual_sign(ins) > 0:
            sign = -usual_sign(outs)
            yield {"money_out": out_at, "money_in": in_at}, [(b or 0) + sign * (a or 0) for a, b in rows]


def _balance_of(amounts: list[Exact], others: Numbers, *, is_lone: bool, is_unsigned: bool) -> dict[str, int]:
    """Return the column whose steps these amounts are. Money in and money out must also move it the right way."""
    for at, balances in others.items():
        if len(set(balances) - {None}) > 1 and 2 * amounts.count(0) < len(amounts):
            steps = check_steps(amounts, balances)
            is_proof = steps.is_proof and (is_lone or not steps.is_opposite)
            if is_proof or (is_unsigned and signs_from(amounts, balances)):
                return {"balance": at}
    return {}
