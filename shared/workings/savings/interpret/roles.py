"""Sets each account's role: as its source states or implies it, and then as the caller chose."""

from collections.abc import Mapping, Sequence

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.grouping import by_key, totals_by_key
from workings.core.remarks import Fix, Remarks
from workings.core.wording import fold, listed, quoted, words
from workings.savings.categories import warn_unknown
from workings.savings.interpret.placing import is_starting_balance
from workings.savings.ledger import Account, Ledger, Line, Role
from workings.savings.wording import vocabulary

_IN_WORDS: dict[Role, str] = {"budget": "day-to-day money", "debt": "a loan", "asset": "an investment"}
_MOST_LISTED, _MOST_FIXED = 200, 4  # accounts


def set_roles(ledger: Ledger, chosen: Mapping[str, Role], remarks: Remarks) -> None:
    clues = _implied([line for file in ledger.files if file.marks_transfers for line in file.lines])
    by_name, decisions = by_key((fold(account.name), account) for account in ledger.accounts), {}
    for account in ledger.accounts:
        is_open = ledger.files and account.is_named and not account.stated_type
        if is_open and (candidates := [*_by_name(account, account in clues), *clues.get(account, ())]):
            decision = decisions[account] = Decision(candidates)
            account.role, account.guessed = decision.choice, not decision.is_proven
    for name, role in chosen.items():
        if fold(name) not in by_name:
            others = ({"name": other, "role": chosen[other]} for other in chosen if other != name)
            warn_unknown(remarks, "accounts", name, (each.name for each in ledger.accounts[:_MOST_LISTED]), others)
        for account in by_name.get(fold(name), ()):
            account.role, account.guessed = role, False
    if guessed := [account for account in decisions if account.guessed][:_MOST_LISTED]:
        _warn(sorted(guessed, key=lambda account: not decisions[account].rivals), decisions, remarks)


def _candidate(role: Role, evidence: Evidence) -> Candidate[Role]:
    return Candidate(role, [Clue(evidence)])


def _by_name(account: Account, has_other_clues: bool) -> list[Candidate[Role]]:
    """Return the role that a name suggests. Alone, it leaves the account in the budget, with a doubt."""
    name, names = f" {words(account.name)} ", vocabulary("names")
    roles = [role for role in _IN_WORDS if any(f" {word} " in name for word in names.get(f"{role}_account", ()))][:1]
    roles = ["budget", *roles] if roles and not has_other_clues else roles
    return [_candidate(role, Evidence.WORDING) for role in roles]


def _implied(lines: Sequence[Line]) -> dict[Account, list[Candidate[Role]]]:
    """Read the roles from an app that gives a category only to lines on budget accounts and transfers out of them."""
    budget = {line.account for line in lines if line.category}
    tracking = {line.transfer for line in lines if line.transfer and line.has_category} - budget
    # A transfer needs no category only if it stays inside the budget. But people also forget to give one.
    presumed = {line.transfer for line in lines if line.transfer and line.account in budget} - tracking - budget
    others = [line for line in lines if line.account not in budget]
    balances = totals_by_key((line.account, line.amount) for line in others)
    openings = totals_by_key((line.account, line.amount) for line in others if is_starting_balance(line))
    clues = {account: [_candidate("budget", Evidence.FORMAT)] for account in budget}
    for account in filter(None, tracking | presumed | balances.keys()):
        opening, balance = openings.get(account, 0), balances.get(account, 0)
        if account not in presumed:
            evidence = Evidence.PATTERN if opening or balance < 0 else Evidence.DEFAULT
            clues[account] = [_candidate("debt" if (opening or balance) < 0 else "asset", evidence)]
        elif opening < 0:
            clues[account] = [_candidate("budget", Evidence.WORDING)]
    return clues


def _warn(guessed: list[Account], decisions: dict[Account, Decision[Role]], remarks: Remarks) -> None:
    guesses = listed([f"{quoted(account.name)} as {_IN_WORDS[account.role]}" for account in guessed])
    fixes = [
        Fix(f"{account.name} is {_IN_WORDS[role]}", add={"accounts": [{"name": account.name, "role": role}]})
        for account in guessed[:_MOST_FIXED]
        for role in dict.fromkeys([*(each.value for each in decisions[account].others), *_IN_WORDS])
        if role != account.role
    ]
    fixes.append(Fix("These roles are right", add={"accounts": [{"name": x.name, "role": x.role} for x in guessed]}))
    message = f"A guess counted {guesses}. Money moved to an investment is saved, and money moved to a loan is spent."
    remarks.warn("account_role_guessed", message, fixes, "open" if decisions[guessed[0]].rivals else "assumed")
