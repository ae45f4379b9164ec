"""There is no exchange rate here, so one household's files must be in one currency."""

from collections.abc import Sequence

from workings.core.errors import InvalidInput
from workings.core.wording import listed
from workings.savings.readers.tables.register import Register

_CODES_BY_SIGN = {
    "$": "usd cad aud nzd sgd hkd mxn ars clp cop twd", "us$": "usd", "c$": "cad", "ca$": "cad", "a$": "aud",
    "au$": "aud", "nz$": "nzd", "r$": "brl", "€": "eur", "euro": "eur", "euros": "eur",
    "£": "gbp egp", "¥": "jpy cny", "円": "jpy",
    "元": "cny twd", "₹": "inr", "rs": "inr pkr", "₩": "krw", "원": "krw", "₽": "rub", "руб": "rub", "₴": "uah",
    "грн": "uah", "₺": "try", "tl": "try", "₪": "ils", "₱": "php", "฿": "thb", "₫": "vnd", "kr": "sek nok dkk isk",
    "zł": "pln", "kč": "czk", "ft": "huf", "lei": "ron", "лв": "bgn", "fr": "chf", "sfr": "chf", "r": "zar",
    "rp": "idr", "rm": "myr",
}  # fmt: skip


def refuse_mixed_currencies(tables: Sequence[Register]) -> None:
    seen = {sign: table.name for table in reversed(tables) for sign in sorted(table.currencies)}
    readings = [set(_CODES_BY_SIGN.get(sign, sign).split()) for sign in seen]
    if readings and not set.intersection(*readings):
        found = listed([f"{sign.upper()} in {name}" for sign, name in seen.items()])
        advice = "Send one currency at a time, or convert the amounts first."
        raise InvalidInput.at("files", f"There is more than one currency: {found}. {advice}", code="mixed_currencies")
