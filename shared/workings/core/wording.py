"""Writes numbers, lists and users' texts for a sentence, and reduces names so that they can be compared."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from fractions import Fraction

from workings.core.exact import rounded

# Set for a reader to whom "8,600" is a fraction and "4.125" is thousands. They get "8 600" and "4.1250".
groups_by_space = ContextVar("groups_by_space", default=False)


def money(amount: float | Fraction) -> str:
    """Return an amount as `1,200` or `1,200.50`. A Fraction is rounded to cents, and a float keeps any third place."""
    amount = rounded(amount) if isinstance(amount, Fraction) else amount
    return _for_reader(f"{amount:,.3f}".removesuffix("0").removesuffix(".00"))


def number(value: float | Fraction) -> str:
    value = float(value) if isinstance(value, Fraction) else value
    if isinstance(value, int):
        return _for_reader(f"{value:,}")
    return _for_reader(f"{value:,.10f}".rstrip("0").removesuffix(".") if abs(value) < 1e5 else f"{value:,.15g}")


def _for_reader(english: str) -> str:
    if not groups_by_space.get():
        return english
    return f"{english}0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", english) else english.replace(",", "\u202f")


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun if count == 1 else noun + 's'}"


def listed(words: Sequence[str], joint: str = "and", at_most: int = 8) -> str:
    if len(words) > at_most:
        words = [*words[:at_most], f"{number(len(words) - at_most)} more"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def quoted(text: str) -> str:
    """Return a user's text in quotes, short enough for a sentence and with control characters made visible."""
    return repr(text if len(text) <= 80 else text[:77] + "...")


def nearest(name: str, known: Iterable[str]) -> list[str]:
    """Return the known name that is most like this one, if any is close."""
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    return [by_lower_case[each] for each in get_close_matches(name[:80].lower(), by_lower_case, n=1)]


def did_you_mean(name: str, known: Iterable[str]) -> str:
    return as_hint(nearest(name, known))


def as_hint(likely: Sequence[str]) -> str:
    return f" Did you mean {quoted(likely[0])}?" if likely else ""


def fold(name: str) -> str:
    """Return a name in a form that ignores its case, outer spaces and way of encoding an accent."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def words(label: str) -> str:
    """Return a label as lower-case words without accents: `Total_Revenue:` gives `total revenue`."""
    if not label.isascii():
        letters = unicodedata.normalize("NFKD", label)
        label = "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
    return " ".join(re.findall(r"[^\W_]+", label.casefold()))


def key_of(heading: str) -> str:
    """Return a heading without case, accents, spaces or punctuation, so that `InvoiceDate` is `Invoice date`."""
    return words(heading[:100]).replace(" ", "")
