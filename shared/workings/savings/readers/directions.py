"""Signs amounts by a mark of debit or credit beside each."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workings.core.exact import Exact


class Directed(NamedTuple):
    amounts: list[Exact]
    were_unsigned: bool  # then an amount with no mark has no known sign, and is left as it was


def directed(amounts: Sequence[Exact], signs: Sequence[int]) -> Directed:
    """`signs` has -1 for a debit, 1 for a credit, else 0. An amount signed unlike its fellows is a reversal."""
    debits, credits = (
        usual_sign(a for a, sign in zip(amounts, signs, strict=True) if sign == side) for side in (-1, 1)
    )
    if debits <= 0:
        return Directed(list(amounts), not debits and all(amount >= 0 for amount in amounts))
    if credits < 0 or (not credits and any(a < 0 for a, sign in zip(amounts, signs, strict=True) if not sign)):
        return Directed([-amount for amount in amounts], False)  # as on a card's statement
    return Directed([-amount if sign < 0 else amount for amount, sign in zip(amounts, signs, strict=True)], True)


def usual_sign(amounts: Iterable[Exact]) -> int:
    """The sign that most have, or on a tie the sign of their sum."""
    found = [amount for amount in amounts if amount]
    surplus = 2 * sum(amount > 0 for amount in found) - len(found)
    weight: Exact = sum(found, start=0) if surplus == 0 else surplus
    return (weight > 0) - (weight < 0)
