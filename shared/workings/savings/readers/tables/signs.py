"""Each row's signed amount: from a column for each side, a column of marks, the balance, or the amount's own sign."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import median_low
from typing import Any, NamedTuple

from workings.core.exact import Exact
from workings.core.fixes import Fix, file_fix
from workings.core.remarks import Remarks
from workings.core.wording import listed, quoted
from workings.files.cells import CellError, Grid
from workings.savings import phrases
from workings.savings.hints import is_worded
from workings.savings.inputs import ExportSettings, OutflowSign
from workings.savings.readers.balances import check_steps, signs_from
from workings.savings.readers.directions import directed, usual_sign
from workings.savings.readers.tables.body import Body, leave_out
from workings.savings.readers.tables.figures import TableFigures
from workings.savings.readers.tables.header import ROWS_SAMPLED, Header
from workings.savings.readers.tables.headings import DIRECTIONS, MONEY, Column, key_of


class Signed(NamedTuple):
    amounts: list[Exact]
    is_settled: bool = True  # else they are as written, and a card's would be the wrong way round
    has_negative_credits: bool = False  # as a card's statement has


class SignReader(NamedTuple):
    grid: Grid
    header: Header
    body: Body
    settings: ExportSettings
    remarks: Remarks

    def signed(self, figures: TableFigures, outflow: OutflowSign | None, newest_first: bool) -> Signed:
        """`outflow` is the sign of money out in a lone amount column, if it is known."""
        columns, value = self.body.columns, figures.amounts.values.get
        cells = {name: [value(cell, 0) for cell in columns[name]] for name in MONEY if name in columns}
        signed = self._before_fees(cells, figures, outflow, newest_first)
        if not any(fees := cells.get("fee", [])):
            return signed
        return signed._replace(amounts=self._with_fees(signed.amounts, fees, figures))

    def _with_fees(self, amounts: list[Exact], fees: list[Exact], figures: TableFigures) -> list[Exact]:
        """A fee may be part of its row's amount, or come on top of it."""
        sign = usual_sign(fees)
        charged = [amount - sign * fee for amount, fee in zip(amounts, fees, strict=True)]
        if self.header.layout.charges_fees:
            return charged
        as_given, as_charged = (check_steps(each, figures.balances) for each in (amounts, charged))
        if len(as_charged.breaks) < len(as_given.breaks):
            self.remarks.note(f"In {self.grid.name}, the balance shows that fees come on top of the amounts.")
            return charged
        if not as_given.steps:
            self.remarks.note(f"In {self.grid.name}, the fees were taken to be part of the amounts, and not added.")
        return amounts

    def _before_fees(
        self,
        cells: Mapping[Column, list[Exact]],
        figures: TableFigures,
        outflow: OutflowSign | None,
        newest_first: bool,
    ) -> Signed:
        if "amount" not in cells:
            zeros: list[Exact] = [0] * len(self.body.numbers)
            return self._from_two_columns(cells.get("money_out", zeros), cells.get("money_in", zeros))
        amounts = cells["amount"]
        if figures.amounts.has_sides:
            return Signed(amounts)
        is_unsigned = min(amounts, default=0) >= 0
        by_balance = signs_from(amounts, figures.balances, newest_first) if is_unsigned and figures.balances else []
        is_mixed = {1, -1} <= set(by_balance)
        if (marked := self._with_marks(amounts, may_refuse=not is_mixed)) is not None:
            return Signed(marked)
        if is_mixed or (-1 in by_balance and len(self.body.numbers) < 4):
            return Signed(self._by_balance(amounts, by_balance, figures, outflow))
        if outflow == "positive":
            amounts = [-amount for amount in amounts]
        return Signed(amounts, bool(outflow))

    def _from_two_columns(self, outs: list[Exact], ins: list[Exact]) -> Signed:
        """Some banks sign the money-out column, and some cards the money-in one. Else a minus is a reversal."""
        out_factor = 1 if usual_sign(outs) < 0 else -1
        in_factor = -1 if any(ins) and max(ins) <= 0 else 1
        if in_factor < 0:
            self.remarks.note(f"In {self.grid.name}, every credit is written with a minus, and was taken as money in.")
        amounts = [in_factor * money_in + out_factor * out for out, money_in in zip(outs, ins, strict=True)]
        return Signed(amounts, has_negative_credits=in_factor < 0)

    def _with_marks(self, amounts: list[Exact], *, may_refuse: bool) -> list[Exact] | None:
        """None if there is no column of debit and credit, or if the likely one contains something else."""
        cells = self.body.columns.get("direction", [])
        signs = self._meanings(cells)
        if not cells or 2 * sum(signs[cell] != 0 for cell in cells) < len(cells):
            return None
        result = directed(amounts, [signs[cell] for cell in cells])
        if -1 not in signs.values() and min(amounts) < 0:  # credits alone do not show which way round it is
            return None
        unknown = [cell for cell, amount in zip(cells, amounts, strict=True) if amount and not signs[cell]]
        if not unknown or not result.were_unsigned:
            return result.amounts
        if not may_refuse:
            return None
        debits = [cell for cell, sign in signs.items() if sign < 0]
        choices = {"out": [*debits, *dict.fromkeys(unknown)], "in": debits}
        fixes = [
            self._marks_fix(f"{quoted(unknown[0])} and the like are money {way}", marks)
            for way, marks in choices.items()
            if any(marks)
        ]
        rows = [number for number, cell in zip(self.body.numbers, cells, strict=True) if not signs[cell]]
        skip = leave_out(self.grid, rows, self.settings.skip_rows or ())
        reason = str(CellError(unknown[0], "is neither debit nor credit."))
        raise self.grid.refusal(reason, self.body.row_of(unknown[0], "direction"), fixes=[*filter(None, fixes), *skip])

    def _meanings(self, cells: Sequence[str]) -> dict[str, int]:
        marks = dict.fromkeys(cells)
        if word := self.settings.outflow_word:
            outs = {key_of(each) or each.strip() for each in (word, *word.split(","))}
            signs = {cell: -1 if (key_of(cell) or cell) in outs else 1 for cell in marks}
            if -1 not in signs.values():
                self._warn_of_unused_word(word, cells)
            return signs
        signs = {cell: DIRECTIONS.get(key_of(cell), 0) or {"+": 1, "-": -1}.get(cell, 0) for cell in marks}
        if "" in signs and len(found := {sign for cell, sign in signs.items() if cell}) == 1:
            signs[""] = -found.pop()  # as where a card marks only its credits
        return signs

    def _warn_of_unused_word(self, word: str, cells: Sequence[str]) -> None:
        fixes = [
            self._marks_fix(f"{quoted(cell)} marks money out", [cell]) for cell, _ in Counter(cells).most_common(4)
        ]
        self.remarks.warn(
            "unknown_name",
            f"No row of {self.grid.name} has the outflow_word {quoted(word)} in a direction column.",
            filter(None, fixes),
        )

    def _marks_fix(self, label: str, marks: Sequence[str], **more: Any) -> Fix | None:
        word = ",".join(filter(None, marks))
        return file_fix(self.grid.name, label, outflow_word=word, **more) if 0 < len(word) <= 300 else None

    def _by_balance(
        self, sizes: list[Exact], signs: list[int], figures: TableFigures, outflow: OutflowSign | None
    ) -> list[Exact]:
        """The oldest row has no step, so it follows the rows that are like it, or else a balance that began at 0."""
        rows = [self.grid.rows[number - 1] for number in self.body.numbers]
        seen = defaultdict(set)
        for row, sign in zip(rows, signs, strict=True):
            for place in enumerate(row) if sign else ():
                seen[place].add(sign)
        doubtful = []
        for at in [at for at, sign in enumerate(signs) if not sign and sizes[at]]:
            alike = {sign for place in enumerate(rows[at]) if len(found := seen.get(place, ())) == 1 for sign in found}
            if len(alike) == 1 and len(set(signs)) > 2:
                signs[at] = alike.pop()
            elif figures.balances[at] == sizes[at]:
                signs[at] = 1
            else:
                could_be_in = (figures.balances[at] or 0) > sizes[at] > max(sizes) / 2
                signs[at] = -1 if outflow == "positive" or (not outflow and not could_be_in) else 1
                doubtful.append(at)
        self.remarks.note(f"In {self.grid.name}, the amounts have no signs, so the balance gave them.")
        if doubtful and not outflow:
            self._warn_of_unsigned_row(self.body.numbers[doubtful[0]], signs[doubtful[0]])
        return [size * sign for size, sign in zip(sizes, signs, strict=True)]

    def _warn_of_unsigned_row(self, row: int, sign: int) -> None:
        self.remarks.warn(
            "outflow_sign_assumed",
            f"In {self.grid.name}, no earlier balance shows the sign of row {row}, and it was taken as money "
            f"{'in' if sign > 0 else 'out'}.",
            [
                file_fix(self.grid.name, f"Row {row} is money out", outflow_sign="positive"),
                file_fix(self.grid.name, f"Row {row} is money in", outflow_sign="negative"),
            ],
        )

    def other_directions(self, sizes: Sequence[Exact]) -> list[Fix]:
        """For unsigned amounts: a column of two words, or of types, may say which way each went."""
        rows = [self.grid.rows[number - 1] for number in self.body.numbers[:ROWS_SAMPLED]]
        named = {at: name for name, at in self.header.columns.items()}
        fixes: list[Fix | None] = []
        for at, cells in enumerate(zip(*rows, strict=False)):
            is_type = named.get(at) in ("direction", "bank_type")
            if (is_type or at not in named) and len(set(cells)) == 2 and not any(map(str.isdigit, "".join(set(cells)))):
                likeliest = _likely_outflow(cells, sizes) if is_type or max(map(len, cells)) < 4 else None
                for word, _ in Counter(cells).most_common():
                    options = {"columns": {"direction": at + 1}, "suggested": word == likeliest and not fixes}
                    fixes.append(self._marks_fix(f"{quoted(word)} marks money out", [word], **options))
        return list(filter(None, fixes or [self._all_but_credits(sizes)]))[:4]

    def _all_but_credits(self, sizes: Sequence[Exact]) -> Fix | None:
        """Among types such as Purchase and Check, only Deposit may be a known mark."""
        cells = self.body.columns.get("direction", [])
        signs = self._meanings(cells)
        credits, others = ([cell for cell in signs if (signs[cell] > 0) == is_credit] for is_credit in (True, False))
        if not credits or not others:
            return None
        is_likely = _likely_outflow(["in" if signs[cell] > 0 else "out" for cell in cells], sizes) == "out"
        label = f"All but {listed(list(map(quoted, credits)))} are money out"
        return self._marks_fix(label, others, suggested=is_likely)


def _likely_outflow(marks: Sequence[str], sizes: Sequence[Exact]) -> str | None:
    """Money goes out more often than it comes in, and in smaller amounts."""
    (common, count), (rare, _) = Counter(marks).most_common()
    usual = {
        word: median_low(x for x, mark in zip(sizes, marks, strict=False) if mark == word) for word in (common, rare)
    }
    is_arrival = is_worded(common, phrases.ARRIVAL) or is_worded(common, phrases.OTHER_INCOME)
    return common if 2 * count > len(marks) and usual[common] < usual[rare] and rare and not is_arrival else None
