"""The currencies that files name, by sign or by code. Everything here is in lower case."""

import re
import unicodedata
from collections.abc import Collection

_CODES_BY_SIGN = {
    "$": "usd cad aud nzd sgd hkd mxn ars clp cop twd", "us$": "usd", "c$": "cad", "ca$": "cad", "a$": "aud",
    "au$": "aud", "nz$": "nzd", "r$": "brl", "€": "eur", "euro": "eur", "euros": "eur",
    "£": "gbp egp", "¥": "jpy cny", "円": "jpy",
    "元": "cny twd", "₹": "inr", "rs": "inr pkr", "₩": "krw", "원": "krw", "₽": "rub", "руб": "rub", "₴": "uah",
    "грн": "uah", "₺": "try", "tl": "try", "₪": "ils", "₱": "php", "฿": "thb", "₫": "vnd", "kr": "sek nok dkk isk",
    "zł": "pln", "kč": "czk", "ft": "huf", "lei": "ron", "лв": "bgn", "fr": "chf", "sfr": "chf", "r": "zar",
    "rp": "idr", "rm": "myr",
    "rmb": "cny", "р": "rub", "дин": "rsd", "din": "rsd", "kn": "hrk", "s/": "pen", "kd": "kwd", "bd": "bhd",
    "د.إ": "aed", "ر.س": "sar", "د.ك": "kwd", "د.ا": "jod", "hk$": "hkd", "s$": "sgd",
    "人民币": "cny", "美元": "usd", "港币": "hkd", "rur": "rub", "sr": "sar", "ksh": "kes", "tk": "bdt",
}  # fmt: skip
_THREE_PLACES = frozenset(["bhd", "iqd", "jod", "kwd", "lyd", "omr", "tnd"])
_OTHER_CODES = "byn crc czk dem dop ghs gtq jmd kzt lkr ltl lvl mad ngn npr qar tzs ugx uyu xaf xof"
CODES = {*" ".join(_CODES_BY_SIGN.values()).split(), *_THREE_PLACES, *_OTHER_CODES.split()}


def is_currency(name: str) -> bool:
    is_sign = unicodedata.category(name[-1]) == "Sc" and re.fullmatch(r"[a-z]{0,3}", name[:-1])
    return bool(is_sign) or name in CODES or name in _CODES_BY_SIGN


def are_mixed(names: Collection[str]) -> bool:
    """`$` and `usd` may be one currency; `$` and `eur` cannot."""
    return bool(names) and not set.intersection(*map(_codes, names))


def decimal_places(names: Collection[str]) -> int | None:
    """The most that these currencies have, or None if none is named."""
    return max((3 if _codes(name) & _THREE_PLACES else 2 for name in names), default=None)


def _codes(name: str) -> set[str]:
    return set(_CODES_BY_SIGN.get(name, name).split())
