"""A column of amounts is read as a whole, however each is written."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from workings.core import limits
from workings.core.decision import Decision, Evidence
from workings.core.exact import Exact
from workings.core.fields import DecimalMark
from workings.core.fixes import file_fix
from workings.core.remarks import ResultWarning
from workings.files.cells import CellError, Numeral, plain
from workings.files.currencies import is_currency
from workings.files.decimal_mark import (
    OTHER_MARK,
    SPELLINGS,
    MarkChoice,
    MoreClues,
    decide_mark,
    doubtful,
    settled_mark,
)

_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "‐": "-", "’": "'", "△": "-", "▲": "-"})
_ALL_ONES = bytes.maketrans(b"23456789", b"1" * 8)
_ALL_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_PARTS = re.compile(r"([^0-9]*?)((?:(?<![^\W\d])(?<!/)[.,])?[0-9](?:[0-9.,' ]*[0-9])?)([eE][-+]?[0-9]{1,3}|)([^0-9]*)")
_DIGIT, _INNER_ZERO = re.compile(r"\d"), re.compile(r"(?<=[01])0(?=[01])")
_MARK = re.compile(r"\(?(?<![^\W\d])(cr|dr|db|od)\.?\)?$|^(cr|dr) ")  # of credit or debit; OD is overdrawn
_LETTER_MARK = re.compile(r"[cdhs]$")
_NO_CENTS = re.compile(r"^[.,]--?")  # as in 600,-
_MOST_SHAPES = 500  # a column of amounts has a few dozen
_NO_SEPARATORS = str.maketrans("", "", ".,'’ ")
_TO_PYTHON = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}


Value = TypeVar("Value")


class Amounts(NamedTuple, Generic[Value]):
    values: dict[str, Value]  # by cell
    mark: Decision[DecimalMark]
    currencies: set[str]  # as written, in lower case
    has_sides: bool = False  # `CR` or `DR` stands beside some, so their signs are the account holder's
    doubtful: str = ""  # digits that would be another number with the other mark


class _Affixes(NamedTuple):
    negative: bool
    credit: bool
    debit: bool
    currency: str
    is_one_letter: bool = False  # the mark of debit or credit is, as in `600,00 D`


class _Shape(NamedTuple):
    """Cells that differ only in their non-zero digits have one shape. A column has few, and each is studied once."""

    first_cell: str
    first_digits: str
    digits_at: slice
    exponent_at: slice
    affixes: _Affixes
    texts: dict[str, str]  # by cell


def read_amounts(
    cells: Iterable[str], mark: DecimalMark | None = None, currencies: Iterable[str] = ()
) -> Amounts[Decimal]:
    """Return the amounts. Raise `CellError` for a bad cell, or for a column such as `1,200` that reads two ways."""
    shapes = _by_shape(cells)
    for shape in shapes:
        if shape.affixes.is_one_letter:  # outside a bank's file, `8.00 H` may well be hours
            raise CellError(shape.first_cell, "is not an amount.")
    return _read(shapes, mark, currencies, _values)


def read_thousandths(
    cells: Iterable[str], mark: DecimalMark | None = None, currencies: Iterable[str] = (), more: MoreClues | None = None
) -> Amounts[Exact]:
    """Return amounts times 1,000. Nearly all are then integers, which are quicker to make and to add."""
    cells = list(cells)
    return _bare_cents(cells, mark, currencies) or _read(_by_shape(cells), mark, currencies, _thousandths, more)


def _bare_cents(cells: list[str], mark: DecimalMark | None, currencies: Iterable[str]) -> Amounts[Exact] | None:
    """Return the amounts in one pass if all are like `-1234.50`, as in most columns."""
    whole = "|".join(cells)
    used = next((each for each in OTHER_MARK.values() if mark in (None, each) and whole[-3:-2] == each), None)
    if used is None or whole.count("|") >= len(cells):
        return None
    shapes = set(whole.encode(errors="replace").translate(_ALL_ZEROS).split(b"|"))
    if not all(re.fullmatch(rf"-?0{{1,20}}[{used}]00", shape.decode()) for shape in shapes):
        return None
    values = map(int, f"{whole}0".replace(used, "").replace("|", "0|").split("|"))
    return Amounts(dict(zip(cells, values, strict=True)), settled_mark(used, Evidence.FORMAT), set(currencies) - {""})


def _read(
    shapes: list[_Shape],
    mark: DecimalMark | None,
    currencies: Iterable[str],
    convert: Callable[[_Shape, str, str], dict[str, Value]],
    more: MoreClues | None = None,
) -> Amounts[Value]:
    affixes = {shape.affixes for shape in shapes}
    currencies = {*currencies, *(each.currency for each in affixes)} - {""}
    written = [shape for shape in shapes if type(shape.first_cell) is not Numeral]
    counts = [(shape.first_digits, len(shape.texts)) for shape in written]
    decision = settled_mark(mark) if mark else decide_mark(counts, currencies, more)
    mark, unsure = decision.choice, next(iter(doubtful(digits for digits, _ in counts)), "")
    if decision.rivals:
        raise CellError(
            next(shape.first_cell for shape in written if shape.first_digits == unsure),
            f"could be {unsure.replace(unsure[-4], '')} or {unsure.replace(',', '.')}, and no other amount settles it. "
            "Set decimal_mark.",
            mark_choices(unsure),
        )
    # Card statements mark only their credits, with CR; the rest are then debits.
    unmarked_are_debits = any(a.credit for a in affixes) and not any(a.negative for a in affixes)
    values: dict[str, Value] = {}
    for shape in shapes:
        negative = shape.affixes.negative or (unmarked_are_debits and not shape.affixes.credit)
        values |= convert(shape, "." if type(shape.first_cell) is Numeral else mark, "-" if negative else "")
    return Amounts(values, decision, currencies, any(a.credit or a.debit for a in affixes), unsure)


def mark_warnings(file: str, amounts: Amounts[Any]) -> list[ResultWarning]:
    """Return the warning that is due if a file's amounts were read as thousands without proof."""
    if amounts.mark.evidence != Evidence.PATTERN:
        return []
    message = f"In {file}, amounts like {amounts.doubtful} were read as thousands{amounts.mark.because}."
    fixes = [file_fix(file, label, **options) for label, options in mark_choices(amounts.doubtful).items()]
    return [ResultWarning("decimal_mark_assumed", message, fixes, "assumed")]


def is_amount(cell: str) -> bool:
    try:
        (shape,) = _by_shape([cell])
    except CellError:
        return False
    return any(spelling.fullmatch(shape.first_digits) for spelling in SPELLINGS.values())


def currencies_of(cells: Iterable[str]) -> dict[str, str]:
    """Return the currency written beside each of some readable amounts, if any is."""
    return {cell: shape.affixes.currency for shape in _by_shape(cells) for cell in shape.texts}


def _by_shape(cells: Iterable[str]) -> list[_Shape]:
    shapes: dict[tuple[bytes, type], _Shape] = {}
    distinct = list(dict.fromkeys(cells))
    texts = [cell if cell.isascii() or len(cell) >= 100 else plain(cell) for cell in distinct]
    ones = "\0".join(texts).encode(errors="replace").translate(_ALL_ONES).split(b"\0")
    for cell, text, key in zip(distinct, texts, zip(ones, map(type, distinct), strict=False), strict=False):
        if (shape := shapes.get(key)) is None or "\0" in text:
            match = _PARTS.fullmatch(text.translate(_SIGNS)) if len(cell) < 100 and "\0" not in text else None
            affixes = match and _read_affixes(match[1], match[4], match[2][-3:-2] in (".", ","))
            if not match or not affixes:
                raise CellError(cell, "is not an amount.")
            shape = shapes[key] = _Shape(cell, match[2], slice(*match.span(2)), slice(*match.span(3)), affixes, {})
        shape.texts[cell] = text
    return list(shapes.values())


def _values(shape: _Shape, mark: str, sign: str) -> dict[str, Decimal]:
    first_cell, first_digits, digits, exponent, _, texts = shape
    if not SPELLINGS[mark].fullmatch(first_digits):
        raise CellError(first_cell, f"is not a number with {mark!r} as its decimal mark.")
    to_python = _TO_PYTHON[mark]
    numbers = "|".join([sign + text[digits] + text[exponent] for text in texts.values()])  # to translate only once
    values = dict(zip(texts, map(Decimal, numbers.translate(_SIGNS).translate(to_python).split("|")), strict=True))
    too_long = len(first_digits.translate(to_python)) > limits.NUMBER_DIGITS
    for cell, value in values.items():
        if too_long or (value and abs(value.adjusted()) > limits.NUMBER_EXPONENT):
            raise CellError(cell, "has more digits than any amount.")
    return values


def _thousandths(shape: _Shape, mark: str, sign: str) -> dict[str, Exact]:
    """Return the amounts of one shape, which all have the same number of places."""
    digits, places = shape.digits_at, len(shape.first_digits.partition(mark)[2])
    is_plain = places <= 3 and len(shape.first_digits) < 25 and shape.exponent_at.start == shape.exponent_at.stop
    if not is_plain or not SPELLINGS[mark].fullmatch(shape.first_digits):
        exact = {cell: Fraction(value) * 1000 for cell, value in _values(shape, mark, sign).items()}
        return {cell: value.numerator if value.denominator == 1 else value for cell, value in exact.items()}
    zeros = "0" * (3 - places)
    numbers = sign + f"{zeros}|{sign}".join([text[digits] for text in shape.texts.values()]) + zeros
    return dict(zip(shape.texts, map(int, numbers.translate(_NO_SEPARATORS).split("|")), strict=True))


@lru_cache(maxsize=256)
def _read_affixes(before: str, after: str, has_cents: bool) -> _Affixes | None:
    """Return the sign and currency around the digits, or None if anything else stands there."""
    is_one_letter = has_cents and after.strip() in ("C", "D", "H", "S")
    before, after = before.removeprefix("'").casefold(), _NO_CENTS.sub("", after.casefold())
    around = f"{before}#{after}"
    if side := (_LETTER_MARK if is_one_letter else _MARK).search(around):
        around = around[: side.start()] + around[side.end() :]
    signs = "".join(re.findall(r"[-+()#]", around))
    if signs not in ("#", "+#", "#+", "-#", "#-", "(#)") or (side and signs != "#"):
        return None
    names = [name.removesuffix(".") for name in re.split(r"[-+()#\s]+", around) if name != "."]
    names = [name for name in names if name]
    if len(names) > 2 or not all(_is_sign(name, before) for name in names):
        return None
    credit = bool(side and side[0].strip("(). ") in ("cr", "c", "h"))
    debit, currency = bool(side) and not credit, next(filter(is_currency, names[::-1]), "")
    return _Affixes(signs in ("-#", "#-", "(#)") or debit, credit, debit, currency, is_one_letter)


def _is_sign(name: str, before: str) -> bool:
    """Return true for a currency, or a lone letter before the digits: a misjudged code page turns `£` into `Ł`."""
    return is_currency(name) or (len(name) == 1 and name.isalpha() and "\x7f" < name < "\u0530" and name in before)


def mark_choices(digits: str) -> dict[str, dict[str, Any]]:
    """Return the two readings of such digits as `1,250`, each with the option that gives it."""
    whole, separator, fraction = digits[:-4], digits[-4], digits[-3:]
    return {
        f"Read {digits} as {whole}{fraction}": {"decimal_mark": OTHER_MARK[separator]},
        f"Read {digits} as {whole} and {fraction} thousandths": {"decimal_mark": separator},
    }


class Spellings:
    """This tallies how cells are spelt, in memory that does not grow with their number. Other text is passed over."""

    def __init__(self, cells: Iterable[str] = ()) -> None:
        self._counts: Counter[str] = Counter()
        self.add(cells)

    def add(self, cells: Iterable[str]) -> None:
        text = "\0".join([cell[:100] for cell in cells if type(cell) is not Numeral and _DIGIT.search(cell, 0, 12)])
        for ones, count in Counter(text.encode(errors="replace").translate(_ALL_ONES).split(b"\0")).items():
            shape = _INNER_ZERO.sub("1", ones.decode()).removesuffix("%").rstrip()
            if shape in self._counts or (len(self._counts) < _MOST_SHAPES and is_amount(shape)):
                self._counts[shape] += count

    def mark(self) -> MarkChoice:
        decision = self.decision()
        bases = {None: "ambiguous", Evidence.PATTERN: "guessed", Evidence.DEFAULT: "unneeded"}
        return MarkChoice(decision.choice, bases.get(decision.evidence, "proven"))

    def decision(self) -> Decision[DecimalMark]:
        shapes = _by_shape(self._counts)
        counts = ((shape.first_digits, self._counts[shape.first_cell]) for shape in shapes)
        return decide_mark(counts, {shape.affixes.currency for shape in shapes} - {""})
