"""A column of amounts is read as a whole, however each is written."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from workings.core import limits
from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.exact import MILLI, Exact, decimal_text, thousandths
from workings.core.fields import DecimalMark
from workings.files.cells import CellError, Numeral, plain
from workings.files.currencies import is_currency
from workings.files.decimal_mark import OTHER_MARK, SPELLINGS, MoreClues, decide_mark, doubtful, used_both_ways

_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "‐": "-", "’": "'", "△": "-", "▲": "-"})
_ALL_ONES = bytes.maketrans(b"23456789", b"1" * 8)
_PARTS = re.compile(r"([^0-9]*?)((?:(?<![^\W\d])(?<!/)[.,])?[0-9](?:[0-9.,' ]*[0-9])?)([eE][-+]?[0-9]{1,3}|)([^0-9]*)")
_DIGIT, _INNER_ZERO = re.compile(r"\d"), re.compile(r"(?<=[01])0(?=[01])")
_MARK = re.compile(r"\(?(?<![^\W\d])(cr|dr|db|od)\.?\)?$|^(cr|dr) ")  # of credit or debit; OD is overdrawn
_LETTER_MARK = re.compile(r"[cdhs]$")
_NO_CENTS = re.compile(r"^[.,]--?")  # as in 600,-
_MOST_SHAPES = 500  # a column of amounts has a few dozen
_TO_PYTHON = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}


Value = TypeVar("Value")


class Amounts(NamedTuple, Generic[Value]):
    values: dict[str, Value]  # by cell
    mark: Decision[DecimalMark]
    currencies: set[str]  # as written, in lower case
    has_sides: bool  # `CR` or `DR` stands beside some, so their signs are the account holder's
    lettered: str  # a cell that has only a letter for that, such as `8.00 H`
    doubtful: str  # digits that would be another number with the other mark
    regrouped: Sequence[str]  # digits in which the decimal mark was taken to group thousands


class _Affixes(NamedTuple):
    negative: bool
    side: str  # the mark of credit or debit, such as `cr` or `d`
    currency: str


class _Shape(NamedTuple):
    """Cells that differ only in their non-zero digits have one shape. A column has few, and each is studied once."""

    first_cell: str
    first_digits: str
    number_at: slice  # the digits and any exponent
    affixes: _Affixes
    texts: dict[str, str]  # by cell


def read_amounts(cells: Iterable[str], mark: DecimalMark | None = None) -> Amounts[Decimal]:
    """Return the amounts of a file that is no bank's. There `8.00 H` may well be hours, so it is refused."""
    amounts = read_thousandths(cells, mark)
    if amounts.lettered:
        raise CellError(amounts.lettered, "is not an amount.")
    values = {cell: Decimal(decimal_text(Fraction(value, MILLI)) or 0) for cell, value in amounts.values.items()}
    return Amounts(values, *amounts[1:])


def read_thousandths(
    cells: Iterable[str], mark: DecimalMark | None = None, currencies: Iterable[str] = (), more: MoreClues | None = None
) -> Amounts[Exact]:
    """Return amounts times 1,000. Nearly all are then integers, which are quicker to make and to add.

    Raise `CellError` for a bad cell, or for a column such as `1,200` that reads two ways. A caller that gives `more`,
    the rest of its file's evidence for a mark, also accepts one mark used both ways, as in `2.000` and `64.25`.
    """
    shapes = _by_shape(cells)
    affixes = {shape.affixes for shape in shapes}
    currencies = {*currencies, *(each.currency for each in affixes)} - {""}
    written = [shape for shape in shapes if type(shape.first_cell) is not Numeral]
    counts = [(shape.first_digits, len(shape.texts)) for shape in written]
    decision = Decision([Candidate(mark, [Clue(Evidence.CALLER)])]) if mark else decide_mark(counts, currencies, more)
    mark, unsure = decision.choice, next(iter(doubtful(digits for digits, _ in counts)), "")
    if decision.rivals:
        cell = next(shape.first_cell for shape in written if shape.first_digits == unsure)
        ways = f"{unsure.replace(unsure[-4], '')} or {unsure.replace(',', '.')}"
        raise CellError(cell, f"could be {ways}, and no other amount shows the decimal mark.", mark_choices(unsure))
    with_exponents = [shape.texts[shape.first_cell][shape.number_at] for shape in written]
    regrouped = used_both_ways(with_exponents, mark, currencies) if decision.evidence == Evidence.FORMAT else []
    regrouped = regrouped if more and regrouped and Clue(Evidence.ARITHMETIC) not in more(mark) else []
    # Card statements mark only their credits, with CR; the rest are then debits.
    has_sides = any(each.side for each in affixes)
    unmarked_are_debits = has_sides and not any(each.negative for each in affixes)
    values: dict[str, Exact] = {}
    for shape in shapes:
        sign = "-" if shape.affixes.negative or (unmarked_are_debits and not shape.affixes.side) else ""
        own = OTHER_MARK[mark] if shape.first_digits in regrouped else mark
        numbers = _as_python(shape, "." if type(shape.first_cell) is Numeral else own, sign)
        values.update(zip(shape.texts, _thousandths(shape, numbers), strict=True))
    lettered = next((shape.first_cell for shape in shapes if len(shape.affixes.side) == 1), "")
    return Amounts(values, decision, currencies, has_sides, lettered, unsure, regrouped)


def is_amount(cell: str) -> bool:
    with suppress(CellError):
        return any(spelling.fullmatch(_by_shape([cell])[0].first_digits) for spelling in SPELLINGS.values())
    return False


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
            shape = shapes[key] = _Shape(cell, match[2], slice(match.start(2), match.end(3)), affixes, {})
        shape.texts[cell] = text
    return list(shapes.values())


def _as_python(shape: _Shape, mark: str, sign: str) -> list[str]:
    """Return a shape's numbers as Python writes them. They are joined, so as to be translated only once."""
    if not SPELLINGS[mark].fullmatch(shape.first_digits):
        raise CellError(shape.first_cell, f"is not a number with {mark!r} as its decimal mark.")
    numbers = sign + f"|{sign}".join([text[shape.number_at] for text in shape.texts.values()])
    numbers = numbers.translate(_SIGNS).translate(_TO_PYTHON[mark])
    return (re.sub(r"\.(?=[0-9]{3}\.)", "", numbers) if shape.first_digits.count(mark) > 1 else numbers).split("|")


def _thousandths(shape: _Shape, numbers: list[str]) -> list[Exact]:
    """Return the amounts of one shape, which all have the same number of places."""
    if usual := re.fullmatch(r"-?[0-9]{0,20}(?:\.([0-9]{1,3}))?", numbers[0]):
        zeros = "0" * (3 - len(usual[1] or ""))
        return [int(number.replace(".", "") + zeros) for number in numbers]
    is_too_long = len(numbers[0].lower().partition("e")[0].lstrip("-")) > limits.NUMBER_DIGITS
    for cell, value in zip(shape.texts, map(Decimal, numbers), strict=True):
        if is_too_long or (value and abs(value.adjusted()) > limits.NUMBER_EXPONENT):
            raise CellError(cell, "has more digits than any amount.")
    return [thousandths(*Decimal(number).as_integer_ratio()) for number in numbers]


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
    names = [name.removesuffix(".") for name in re.split(r"[-+()#\s]+", around) if name not in ("", ".")]
    letters = {name for name in names if len(name) == 1 and name.isalpha() and name in before}
    misjudged = {letter for letter in letters if "\x7f" < letter < "\u0530"}  # a wrong code page turns `£` into `Ł`
    if len(names) > 2 or not all(is_currency(name) or name in misjudged for name in names):
        return None
    mark = side[0].strip("(). ") if side else ""
    is_negative = signs in ("-#", "#-", "(#)") or mark not in ("", "cr", "c", "h")
    return _Affixes(is_negative, mark, next(filter(is_currency, names[::-1]), ""))


def mark_choices(digits: str) -> dict[str, dict[str, Any]]:
    """Return the two readings of such digits as `1,250`, each with the option that gives it."""
    whole, separator, fraction = digits[:-4], digits[-4], digits[-3:]
    ways = {OTHER_MARK[separator]: f"{whole}{fraction}", separator: f"{whole} and {fraction} thousandths"}
    return {f"Read {digits} as {way}": {"decimal_mark": mark} for mark, way in ways.items()}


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

    def decision(self) -> Decision[DecimalMark]:
        shapes = _by_shape(self._counts)
        counts = ((shape.first_digits, self._counts[shape.first_cell]) for shape in shapes)
        return decide_mark(counts, {shape.affixes.currency for shape in shapes} - {""})
