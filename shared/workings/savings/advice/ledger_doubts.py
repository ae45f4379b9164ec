"""Warns of what a source itself says that may make its figures misleading."""

from collections import defaultdict
from collections.abc import Iterator

from workings.core.exact import Exact
from workings.core.fixes import Fix
from workings.core.remarks import ResultWarning
from workings.core.result import WarningKind
from workings.core.wording import counted, listed, quoted
from workings.savings.advice.corrections import Corrector
from workings.savings.calculators._tally import total_of
from workings.savings.interpret.placing import SPENDING
from workings.savings.interpret.roles import role_by_name
from workings.savings.ledger import NO_CATEGORIES, Line, Treatment

_NOT_REAL_MONEY = ("balance adjustment", "starting balance")
_ROLES = {"budget": "day-to-day money", "asset": "an investment", "debt": "a loan"}
_SHARE_UNMATCHED = 5  # up to a part in so many of the transfers may just be on their way at the window's ends


def ledger_doubts(corrector: Corrector) -> Iterator[ResultWarning]:
    for find in (_guessed_roles, _uncategorized, _no_categories, _categories, _adjustments, _borrowing, _unmatched):
        yield from find(corrector)


def _doubt(
    corrector: Corrector, code: str, message: str, lines: list[Line], sides: dict[str, Treatment], is_open: bool = True
) -> ResultWarning:
    """Return a warning with a fix for each side. The first is how else the lines might count, and sets the stake."""
    label, other = next(iter(sides.items()))
    effect, stake = corrector.effect(lines, other)
    fixes = [fix for label, treat_as in sides.items() for fix in corrector.fixes(label, lines, treat_as)]
    kind: WarningKind = "open" if is_open and stake >= 1 else "caveat"
    return ResultWarning(code, f"{message} To {label[0].lower()}{label[1:]} {effect}.", fixes, kind, stake)


def _guessed_roles(corrector: Corrector) -> Iterator[ResultWarning]:
    if not (guessed := [account for account in corrector.tally.ledger.accounts if account.guessed]):
        return
    # One that stayed in the budget, though it is named like a loan or an investment, has evidence on both sides.
    is_open = any(each.role == "budget" and role_by_name(each) and not each.stated_type for each in guessed)
    guesses = listed([f"{quoted(account.name)} as {_ROLES[account.role]}" for account in guessed])
    fixes = [
        Fix(f"{account.name} is {_ROLES[role]}", add={"accounts": [{"name": account.name, "role": role}]})
        for account in sorted(guessed[:200], key=lambda each: each.role != "budget")[:4]
        for role in sorted(_ROLES, key=lambda role: role != role_by_name(account))
        if role != account.role
    ]
    as_guessed = [{"name": account.name, "role": account.role} for account in guessed[:200]]
    yield ResultWarning(
        "account_role_guessed",
        f"These accounts were counted by a guess: {guesses}. Money moved to an investment is saved and money moved to "
        "a loan is spent, and the lines within either are not counted.",
        [*fixes, Fix("These roles are right", add={"accounts": as_guessed})],
        "open" if is_open else "assumed",
    )


def _uncategorized(corrector: Corrector) -> Iterator[ResultWarning]:
    if lines := corrector.tally.placed("uncategorized_in"):
        total, as_refunds = corrector.tally.written(total_of(lines)), corrector.effect(lines, "spending")[0]
        message = f"Money in of {total} ({counted(len(lines), 'line')}) has no category and is not counted."
        sides: dict[str, Treatment] = {"Count it as income": "income", "Count it as refunds": "spending"}
        warning = _doubt(corrector, "uncategorized", message, lines, sides | {"Leave it out": "excluded"})
        yield warning._replace(message=f"{warning.message} To count it as refunds {as_refunds}.")


def _no_categories(corrector: Corrector) -> Iterator[ResultWarning]:
    tally = corrector.tally
    lines = [x for x in tally.by_category.get(("income", NO_CATEGORIES), ()) if not x.treat_as]
    if lines := [line for line in lines if line.tags.isdisjoint(("pay", "income"))]:
        groups = sorted(tally.payees.grouped(lines).values(), key=lambda group: (-total_of(group), group[0].payee))
        names = listed([quoted(tally.payees.of(group[0]).name or "no payee") for group in groups], at_most=3)
        message = f"Money in from {names} ({tally.written(total_of(lines))}) has no category, and counted as income."
        sides: dict[str, Treatment] = {"Leave it out": "excluded", "Keep it as income": "income"}
        yield _doubt(corrector, "no_categories", message, lines, sides)._replace(kind="assumed")


def _categories(corrector: Corrector) -> Iterator[ResultWarning]:
    tally, reversals, gains = corrector.tally, list[Line](), dict[str, list[Line]]()
    for (placement, category), lines in tally.by_category.items():
        if category and category.kind == "income" and placement == "money_out":
            reversals += (line for line in lines if not line.treat_as)
        elif category and placement == "refund":
            both = [x for x in (*lines, *tally.by_category.get(("money_out", category), ())) if not x.treat_as]
            gains |= {category.name: both} if total_of(both) > 0 else {}
    if reversals:
        message = f"Money out of {tally.written(total_of(reversals))} has an income category, and counts as spending."
        sides: dict[str, Treatment] = {"Count it as less income": "income", "Keep it as spending": "spending"}
        yield _doubt(corrector, "income_reversed", message, reversals, sides)
    if gains:
        names = listed([f"{quoted(name)} ({tally.written(total_of(lines))})" for name, lines in gains.items()])
        arrivals = [line for lines in gains.values() for line in lines if line.amount > 0]
        message = f"More came in than went out in {names}, which lowers spending."
        sides = {"Count it as income": "income", "Keep it as refunds": "spending"}
        warning = _doubt(corrector, "category_nets_positive", message, arrivals, sides)
        fixes = [Fix(f"{name} is income", add={"income_categories": [name]}) for name in list(gains)[:8]]
        yield warning._replace(fixes=[*fixes, *warning.fixes[1:]])


def _adjustments(corrector: Corrector) -> Iterator[ResultWarning]:
    tally = corrector.tally
    categories = {
        each for each in tally.ledger.categories if any(name in each.name.lower() for name in _NOT_REAL_MONEY)
    }
    payees = {
        x.payee for key, rows in tally.by_payee.items() if _NOT_REAL_MONEY[0] in key for row in rows for x in row.lines
    }
    counted_lines = tally.placed("income", *SPENDING) if payees or categories else ()
    if lines := [x for x in counted_lines if not x.treat_as and (x.payee in payees or x.category in categories)]:
        message = (
            f"Balance adjustments ({counted(len(lines), 'line')}, {tally.written(total_of(lines))}) are counted. "
            "They may correct old records rather than be real money."
        )
        warning = _doubt(corrector, "balance_adjustment", message, lines, {"Leave them out": "excluded"})
        yield warning._replace(fixes=[*warning.fixes, *corrector.fixes("They are real money", lines, None)])


def _borrowing(corrector: Corrector) -> Iterator[ResultWarning]:
    tally = corrector.tally
    if loans := [line for line in tally.placed("transfer") if line.transfer and line.transfer.role == "debt"]:
        message = (
            f"{tally.written(total_of(loans))} was borrowed from debt accounts. It is not income, yet both what it "
            "bought and its repayments count as spending."
        )
        yield _doubt(corrector, "loan_inflow", message, loans, {"Count only the repayments": "spending"}, is_open=False)


def _unmatched(corrector: Corrector) -> Iterator[ResultWarning]:
    """Warn of transfers that a source or a rule marks, and whose other leg is nowhere in the ledger."""
    tally = corrector.tally
    internal = [line for line in tally.placed("transfer") if not line.transfer or line.transfer.role == "budget"]
    waiting: dict[Exact, list[Line]] = defaultdict(list)
    for line in (
        line for line in internal if not line.is_paired and (line.rule_index is not None or not line.treat_as)
    ):
        if waiting[-line.amount]:
            waiting[-line.amount].pop()
        else:
            waiting[line.amount].append(line)
    lone = [line for group in waiting.values() for line in group]
    net = total_of(lone)
    moved = max(total_of(x for x in internal if x.amount > 0), -total_of(x for x in internal if x.amount < 0))
    if _SHARE_UNMATCHED * abs(net) <= moved:
        return
    lines = [line for line in lone if (line.amount < 0) == (net < 0)]
    names = sorted({line.transfer.name if line.transfer else tally.payees.of(line).name for line in lines})
    message = f"Transfers between budget accounts do not net to 0 ({listed(list(map(quoted, names)), at_most=3)}): "
    if net > 0:
        message += f"{tally.written(net)} more arrived than left, and is not income. Send the other account's file."
        sides: dict[str, Treatment] = {"Count it as income": "income", "It is my own money, from elsewhere": "excluded"}
    else:
        message += f"{tally.written(net)} more left than arrived, and counts as saved. It may have paid a card."
        sides = {"Count it as spending": "spending", "Count it as saving": "saving"}
    yield _doubt(corrector, "unmatched_transfers", message, lines, sides, all(x.rule_index is None for x in lines))
