"""Signs a printed statement's entries in each possible way, and tests each against the figures around them."""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations, compress, product
from typing import NamedTuple

from workings.core.exact import Exact
from workings.core.grouping import by_key
from workings.files.printed import Cell
from workings.savings.readers.balances import Closing, check_steps, signs_from, usual_sign
from workings.savings.readers.printed.entries import Entry
from workings.savings.readers.printed.rows import LABELS, SIDES, PrintedRow, direction_in, says

_MARKED = re.compile(r"(?i)\+|(?<![a-z])(cr|d[rb]|od|[shcd])\.?$")  # such a figure's sign is the account holder's
_GUESSED_SIDES = {"in?": 1, "out?": -1}
# Every further reading is a chance that a wrong one adds up by luck, so only so many are tried.
_MOST_PARTS, _MOST_STATED = 10, 12

Part = tuple[str, str]  # a section's title and a column, whose amounts are all signed alike
_MARKED_PART = ("", "marked")


class Signed(NamedTuple):
    entries: list[Entry]
    amounts: list[Exact]
    closing: Closing | None
    proof: str  # the name of the check that confirms it, if any does
    is_card: bool  # its balance is what is owed
    is_settled: bool = False  # its marks, headings or titles say which way the money moved


class PrintedStatement:
    def __init__(self, rows: list[PrintedRow], values: Mapping[str, Exact], outflow_sign: str | None) -> None:
        self.rows, self._values, self._outflow_sign = rows, values, outflow_sign
        texts = (row.printed.text for row in rows if not row.dates or not row.figures)
        self._is_card = outflow_sign == "positive" if outflow_sign else any(says("card", text) for text in texts)
        self._labelled = {kind: [(x, x.labels[kind]) for x in rows if kind in x.labels] for kind in LABELS}
        self.names_its_closing = len({figure.text for _, figure in self._labelled["closing"]}) == 1

    def readings(self, entries: list[Entry]) -> Iterator[Signed]:
        """Yield some entries signed as their wording has it, and then with a part or two reversed or left out."""
        parts = [_MARKED_PART if _MARKED.search(x.amount.text) else (x.section, x.column) for x in entries]
        written = [self._values[entry.amount.text] for entry in entries]
        by_part = by_key(zip(parts, written, strict=True))
        described = {part for part, x in zip(parts, entries, strict=True) if any(row.texts for row in x.lines)}
        factors = self._factors(by_part, described)
        has_sides = any(column in SIDES or (column == "amount" and direction_in(title)) for title, column in factors)
        is_settled = has_sides or _MARKED_PART in factors

        def tested(changes: Mapping[Part, int], is_owed: bool = self._is_card) -> Signed:
            chosen = [changes.get(part, factors[part][0]) for part in parts]
            amounts = [factor * value for factor, value in zip(chosen, written, strict=True) if factor]
            return self._tested(list(compress(entries, chosen)), amounts, is_owed)._replace(is_settled=is_settled)

        # Amounts with no signs take them from the steps of the balance. With no opening one, the first is a guess.
        is_unsigned = not is_settled and min(written, default=0) > 0
        if is_unsigned and (signs := signs_from([0, *written], self._balances(entries, self._is_card))[1:]):
            amounts = [value * (sign or -1) for value, sign in zip(written, signs, strict=True)]
            signed = self._tested(entries, amounts, self._is_card)
            is_known = all(signs) or signed.closing or self._is_stated(entries, amounts)
            yield signed if is_known else signed._replace(proof="")
        yield (likeliest := tested({}))
        if is_settled or self._is_card:  # or every reading would have a mirror image that adds up as well
            yield tested({}, not self._is_card)
        if likeliest.closing:
            opening, moved, closing, _ = likeliest.closing
            sums = {part: sum(values) for part, values in by_part.items()}
            yield from map(tested, _changes(factors, sums, closing - opening - moved))

    def _factors(self, values: dict[Part, list[Exact]], described: set[Part]) -> dict[Part, list[int]]:
        """Return what each part's amounts may be multiplied by, the likeliest first. 0 is for no transactions."""
        plain = [value for part in values if part[1] == "amount" for value in values[part]]
        has_signs = any(usual_sign(own) < 0 for part, own in values.items() if part[1] == "amount")
        # Where only credits are marked, or a card's purchases have no sign, an amount is money out.
        are_debits = min(values.get(_MARKED_PART, [0])) > 0 and min(plain, default=0) >= 0
        are_debits = are_debits or self._outflow_sign == "positive" or (self._is_card and usual_sign(plain) > 0)
        # So it is where every title, such as `Purchases`, goes against the signs below it.
        titled = {direction_in(part[0]) * usual_sign(own) for part, own in values.items() if part[1] == "amount"}
        are_debits = are_debits or (has_signs and titled - {0} == {-1})
        factors, direction = dict[Part, list[int]](), 0
        for (title, column), own in values.items():
            direction = direction_in(title) or direction  # what has no telling title goes on as the last did
            by_title = 0 if has_signs else direction
            likely = (SIDES | _GUESSED_SIDES).get(column, by_title) * usual_sign(own) or (-1 if are_debits else 1)
            ways = [likely] if column in SIDES or (by_title and direction_in(title)) else [likely, -likely]
            is_booked = (title, column) in described and not says("not_booked", title)
            factors[title, column] = [*ways, 0] if is_booked else [0, *ways]
        return factors | {_MARKED_PART: [1]} if _MARKED_PART in values else factors

    def _value(self, figure: Cell, is_owed: bool) -> Exact:
        return self._values[figure.text] * (-1 if is_owed and not _MARKED.search(figure.text) else 1)

    def _balances(self, entries: list[Entry], is_owed: bool) -> list[Exact | None]:
        """Return the opening balance, and then that after each entry."""
        carried = [x for x in self._labelled["carried"][:1] if not entries or x[0].number < entries[0].row.number]
        opening = [*self._labelled["opening"], *self._labelled["dated_balance"], *carried]
        after = (entry.balance and self._value(entry.balance, is_owed) for entry in entries)
        return [self._value(opening[0][1], is_owed) if opening else None, *after]

    def _tested(self, entries: list[Entry], amounts: list[Exact], is_owed: bool) -> Signed:
        opening, *after = self._balances(entries, is_owed)
        carried = [x for x in self._labelled["carried"][-1:] if entries and x[0].number > entries[-1].row.number]
        dated = self._labelled["dated_balance"][0 if self._labelled["opening"] else 1 :]
        if opening is not None and (closings := [*carried, *dated, *self._labelled["closing"]]):
            row, figure = closings[-1]
            # Beside columns for each side, a balance in debit may have no sign but its place.
            signs = (1, -1) if all(entry.column in SIDES for entry in entries) else (1,)
            end, ways = self._value(figure, is_owed), product(signs, signs)
            tried = [Closing(a * opening, sum(amounts), b * end, row.printed.page) for a, b in ways]
            closing = next((each for each in tried if each.agrees), tried[0])
            return Signed(entries, amounts, closing, "closing_balance" if closing.agrees else "", is_owed)
        steps = check_steps(amounts, after)
        is_covered = after and after[-1] is not None and (after[0] is not None or after[-1] - sum(amounts) == opening)
        is_whole = bool(is_covered and steps.is_whole and not steps.is_opposite)
        proof = "running_balance" if is_whole else "stated_totals" if self._is_stated(entries, amounts) else ""
        return Signed(entries, amounts, None, proof, is_owed)

    def _is_stated(self, entries: list[Entry], amounts: list[Exact]) -> bool:
        """Return true if figures around the entries, whatever their labels, are their sums or differ by their net."""
        span = range(entries[0].row.number, entries[-1].row.number + 1) if entries else range(0)
        around = [row for row in self.rows if row.number not in span and not row.dates]
        stated = {max(value := self._values[x.text], -value) for row in around for x in row.figures} - {0}
        sums = {sum(x for x in amounts if x > 0), -sum(x for x in amounts if x < 0)}
        is_net = len(stated) <= _MOST_STATED and any(x + sum(amounts) in stated - {x} for x in stated)
        return sums <= stated or (is_net and 0 not in sums)


def _changes(factors: dict[Part, list[int]], sums: dict[Part, Exact], gap: Exact) -> Iterator[dict[Part, int]]:
    """Yield the other factors, for one part or for two, that would close a gap in the balance."""
    others = [(part, factor) for part in list(factors)[:_MOST_PARTS] for factor in factors[part][1:]]
    for changes in map(dict, [*combinations(others, 1), *combinations(others, 2)]):
        if sum((factor - factors[part][0]) * sums[part] for part, factor in changes.items()) == gap:
            yield changes
