"""Each row's amount gets its sign: from a column for each side, a column of marks, the balance, or itself."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import median_low
from typing import Any, NamedTuple

from workings.core import limits
from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.exact import Exact
from workings.core.remarks import Fix, by_importance, file_fix
from workings.core.wording import key_of, listed, quoted
from workings.files.amounts import is_amount
from workings.files.columns.table import Table
from workings.savings.readers.balances import SLIGHT, Balances, check_steps, directed, signs_from, usual_sign
from workings.savings.readers.tables.columns import MONEY
from workings.savings.readers.wording import direction_of, way_of_type

_FEWEST_TO_TELL = 4  # rows; with fewer, a balance that only ever falls is taken at its word
_WAYS = {-1: ("out", "positive"), 1: ("in", "negative")}  # of an unsigned amount, with the outflow sign that says so
_LIKE_SPENDING = Clue(Evidence.PATTERN, "they are the more frequent and the smaller")

Marks = tuple[int, list[str]]  # a column's place, and its cells that mean money out


class SignReader(NamedTuple):
    table: Table
    balances: Balances  # empty if there are none
    newest_first: bool
    outflow_sign: str  # of a lone amount column, if it is known
    outflow_word: str

    def from_sides(self, outs: Sequence[Exact], ins: Sequence[Exact]) -> list[Exact]:
        """Return money in less money out. Some banks sign one of the columns; otherwise a minus is a reversal."""
        out_factor = 1 if usual_sign(outs) < 0 else -1
        in_factor = -1 if any(ins) and max(ins) <= 0 else 1
        if in_factor < 0:
            self.table.remarks.note(f"In {self.table.grid.name}, every credit has a minus, and was taken as money in.")
        return [in_factor * money_in + out_factor * out for out, money_in in zip(outs, ins, strict=True)]

    def from_one_column(self, amounts: list[Exact]) -> list[Exact]:
        """Return the amounts as their marks or the balance sign them. The list is empty if neither does."""
        if self.table.figures.has_sides:
            return amounts
        is_unsigned = min(amounts, default=0) >= 0
        steps = signs_from(amounts, self.balances, self.newest_first) if is_unsigned and self.balances else []
        has_steps = {1, -1} <= set(steps) or (-1 in steps and len(steps) < _FEWEST_TO_TELL)
        cells = self.table.cells("direction")
        meanings = self._meanings(cells) if "direction" in self.table.header.columns or self.outflow_word else {"": 0}
        has_marks = -1 in meanings.values() or (is_unsigned and 1 in meanings.values())  # a purchase may say Credit
        if has_marks and (marked := directed(amounts, list(map(meanings.__getitem__, cells)))):
            return marked
        if has_steps:
            return self._by_balance(amounts, steps)
        is_of_one_sign = amounts and (is_unsigned or max(amounts) <= 0)
        readings = list(self._readings_of_marks(amounts, meanings)) if is_of_one_sign and not steps else []
        return self._by_marks(amounts, Decision(readings)) if readings else []

    def with_fees(self, signed: list[Exact], fees: Sequence[Exact], are_on_top: bool | None) -> list[Exact]:
        """Return the amounts with their fees, unless those are part of them. `are_on_top` is None if nothing says."""
        if not (sign := usual_sign(fees)):
            return signed
        name, columns, ways = self.table.grid.name, self.table.header.columns, []
        charged = [amount - sign * fee for amount, fee in zip(signed, fees, strict=True)]
        for amounts, how, named in ((charged, "on top of", ["fee"]), (signed, "part of", MONEY)):
            clues = [Clue(Evidence.ARITHMETIC, supports=False)] * len(check_steps(amounts, self.balances).breaks)
            clues += [Clue(Evidence.FORMAT)] * (are_on_top is (amounts is charged))
            option = {column: columns[column] + 1 for column in named if column in columns}
            ways.append(Candidate((amounts, how), clues, file_fix(name, f"Fees are {how} the amounts", columns=option)))
        decision, matters = Decision(ways), SLIGHT * sign * sum(fees) > max(signed)
        self.table.remarks.note(said := f"In {name}, the fees were taken to be {decision.choice[1]} the amounts.")
        self.table.remarks.warnings += decision.warnings("columns_guessed", said, matters=matters)
        return decision.choice[0]

    def _meanings(self, cells: Sequence[str]) -> dict[str, int]:
        """Return -1 for each mark of money out, 1 for each of money in, and 0 for any that is unknown."""
        if word := self.outflow_word:
            outs = {key_of(each) or each.strip() for each in (word, *word.split(","))}
            meanings = {cell: -1 if (key_of(cell) or cell) in outs else 1 for cell in set(cells)}
            if -1 not in meanings.values():
                message = f"No row of {self.table.grid.name} has {quoted(word)} in a column of debit and credit."
                fixes = [self._fix([cell]) for cell, _ in Counter(cells).most_common(4)]
                self.table.remarks.warn("unknown_name", message, filter(None, fixes), "open")
            return meanings
        meanings = {cell: direction_of(cell) for cell in dict.fromkeys(cells)}
        if "" in meanings and len(found := {sign for cell, sign in meanings.items() if cell}) == 1:
            meanings[""] = -found.pop()  # as where a card marks only its credits
        return meanings

    def _by_marks(self, amounts: list[Exact], decision: Decision[Marks]) -> list[Exact]:
        (at, outs), name, sign = decision.choice, self.table.grid.name, usual_sign(amounts)
        message = f"In {name}, rows marked {listed([*map(quoted, outs)])} were taken as money out{decision.because}."
        self.table.remarks.warnings += decision.warnings("outflow_sign_assumed", message)
        return [sign * (-x if cell in outs else x) for x, cell in zip(amounts, self.table.cells(at), strict=True)]

    def _readings_of_marks(self, amounts: list[Exact], meanings: Mapping[str, int]) -> Iterator[Candidate[Marks]]:
        """Yield the ways in which a column of types, or of two short words, could sign amounts that have one sign."""
        header, types, is_unsigned = self.table.header, self.table.header.columns.get("direction"), min(amounts) >= 0
        known = {x: sign or way_of_type(x, by_its_words=is_unsigned) for x, sign in meanings.items()}
        if types is not None and (1 in known.values() or (is_unsigned and any(meanings.values()))):
            debits, others = ([cell for cell in known if known[cell] == sign] for sign in (-1, 0))
            is_likely = not debits and _is_like_spending(amounts, self.table.cells(types), others)
            clues = [Clue(Evidence.FORMAT)] * (not others) + [_LIKE_SPENDING] * is_likely
            if debits or is_likely:  # else all may be money in, as on a savings account
                yield Candidate((types, debits + others), clues, self._fix(debits + others))
                yield Candidate((types, debits), (), self._fix(debits))
            return
        for at, some in enumerate(header.sample if is_unsigned and not self.outflow_sign else ()):
            is_free = at == types or (at not in header.columns.values() and not any(map(is_amount, set(some[:9]))))
            if is_free and len(set(some)) == 2 == len(marks := Counter(cells := self.table.cells(at))) and all(marks):
                likely = [mark for mark in marks if _is_like_spending(amounts, cells, [mark])]
                is_code = at == types or max(map(len, marks)) < 4  # longer words may be two cardholders
                for mark, _ in marks.most_common() if likely or at == types else ():
                    clues = [_LIKE_SPENDING] if is_code and mark in likely else []
                    yield Candidate((at, [mark]), clues, self._fix([mark], at))

    def _fix(self, marks: Sequence[str], at: int | None = None) -> Fix | None:
        word, name = ",".join(filter(None, marks)), self.table.grid.name
        column: dict[str, Any] = {} if at is None else {"columns": {"direction": at + 1}}
        label = f"Only rows marked {listed([*map(quoted, marks)])} are money out"
        return file_fix(name, label, outflow_word=word, **column) if 0 < len(word) <= limits.NAME_CHARACTERS else None

    def _by_balance(self, sizes: list[Exact], signs: list[int]) -> list[Exact]:
        """Return the amounts as the balance signs them. The oldest row has no step, so it follows rows like it."""
        name, rows, seen = self.table.grid.name, self.table.rows, defaultdict(set)
        for cells, sign in zip(rows, signs, strict=True) if {1, -1} <= set(signs) else ():
            for cell in enumerate(cells) if sign else ():
                seen[cell].add(sign)
        largest, warnings = max(sizes), []
        for at in [at for at, sign in enumerate(signs) if not sign and sizes[at]]:
            alike = {sign for cell in enumerate(rows[at]) if len(found := seen.get(cell, ())) == 1 for sign in found}
            decision = Decision(self._ways_of(at, sizes[at], alike, could_be_pay=2 * sizes[at] > largest))
            signs[at], row, way = decision.choice, self.table.numbers[at], _WAYS[decision.choice][0]
            message = f"In {name}, no earlier balance shows the sign of row {row}, and it was taken as money {way}."
            warnings += decision.warnings("outflow_sign_assumed", message, matters=SLIGHT * sizes[at] > largest)
        self.table.remarks.note(f"In {name}, the amounts have no signs, so the balance gave them.")
        self.table.remarks.warnings += by_importance(warnings)[:1]
        return [size * sign for size, sign in zip(sizes, signs, strict=True)]

    def _ways_of(self, at: int, size: Exact, alike: set[int], *, could_be_pay: bool) -> Iterator[Candidate[int]]:
        balance, name, row = self.balances[at] or 0, self.table.grid.name, self.table.numbers[at]
        for sign in (1, -1) if could_be_pay and balance > size else (-1, 1):
            way, option = _WAYS[sign]
            is_shown = alike == {sign} or (len(alike) != 1 and balance == sign * size)  # the second if it began at 0
            clues = [Clue(Evidence.FORMAT)] * is_shown
            clues += [Clue(Evidence.CALLER)] * (self.outflow_sign == option and len(alike) != 1)
            yield Candidate(sign, clues, file_fix(name, f"Row {row} is money {way}", outflow_sign=option))


def _is_like_spending(amounts: Sequence[Exact], cells: Sequence[str], marks: Sequence[str]) -> bool:
    """Return true if the rows with these marks are more and smaller than the rest, as money out usually is."""
    wanted, sizes = set(marks), list(zip(map(abs, map(int, amounts)), cells, strict=True))
    ours, rest = ([size for size, cell in sizes if (cell in wanted) == side] for side in (True, False))
    return len(ours) > len(rest) > 0 and median_low(ours) < median_low(rest)
