"""Years and months, as people write them."""

from calendar import monthrange
from datetime import date

# English, German, French, Spanish, Italian, Dutch and Portuguese, without accents.
_MONTH_NAMES = (
    "january januar janner janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz mrz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
MONTHS = {
    spelling: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for spelling in (name, name[:3], name[:4])
    if spelling != "jui"  # juin or juillet
}


def full_year(digits: str) -> int:
    """Return the year. Two digits mean one from 1970 to 2069."""
    return int(digits) + (0 if len(digits) == 4 else 1900 if int(digits) >= 70 else 2000)


def month_end(year: int, month: int) -> date:
    """Return a month's last day. `month` may lie outside 1 to 12, and then counts on into other years."""
    year, month = divmod(year * 12 + month - 1, 12)
    return date(year, month + 1, monthrange(year, month + 1)[1])
