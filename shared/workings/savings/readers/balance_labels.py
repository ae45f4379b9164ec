"""Labels of lines that state a balance or a turnover, and are no transactions."""

import re
from collections.abc import Sequence

from workings.core.wording import words
from workings.savings.search import containing_any

# Each is matched whole, against a label's `words`.
_AS_OF = r"( (as of|as at|on|at|vom|am|per|au|al|em|op|[0-9]+)\b.*)?"
OPENING = re.compile(
    r"((opening|beginning|previous|initial) (account |ledger )?balance|(balance )?brought forward|balance b f"
    r"|balance at (the )?(start|beginning) of .*|(anfangs|begin|start|eroffnungs)(saldo|bestand)"
    r"|alter (kontostand|saldo)|saldovortrag.*"
    r"|ancien solde|solde (initial|precedent)|saldo (anterior|inicial|iniziale|precedente|poczatkowe)|ingaende saldo"
    r"|pocatecni zustatek|nyito egyenleg|likutis pradziai|sakuma atlikums|algsaldo|входящии остаток|期初余额)" + _AS_OF
)
CLOSING = re.compile(
    r"((closing|ending|final) (account |ledger )?balance|(balance )?carried forward|balance c f"
    r"|balance at (the )?end of .*|(end|eind|schluss)(saldo|bestand)|neuer (kontostand|saldo)"
    r"|nouveau solde|solde final|saldo (atual|actual|final|finale|koncowe)|utgaende saldo"
    r"|konecny zustatek|zaro egyenleg|likutis pabaigai|beigu atlikums|loppsaldo|исходящии остаток|期末余额)" + _AS_OF
)
_OTHER = re.compile(r"s ?a ?l ?d ?o( (do )?dia| total.*)?|solde au .*|tagessaldo|turnover|apyvarta|apgrozijums|kaive")
_STEMS = (
    "balance", "forward", "saldo", "s a l d o", "solde", "bestand", "kontostand", "statek", "egyenleg", "likutis",
    "atlikums", "turnover", "apyvarta", "apgroz", "käive", "остаток", "余额",
)  # fmt: skip
ANY_BALANCE = re.compile(r"(\w+ )?(balance|saldo|solde|kontostand)( .*)?")  # enough, on a row with no date


def balance_labels(cells: Sequence[str]) -> set[str]:
    """Those that are one, found without a slow look at each."""
    return set(filter(is_balance_label, containing_any(cells, _STEMS)))


def is_balance_label(cell: str) -> bool:
    label = words(cell[:100])
    return any(pattern.fullmatch(label) for pattern in (OPENING, CLOSING, _OTHER))
