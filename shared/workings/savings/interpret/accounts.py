"""Recognises each account by evidence, whatever its files are called, and removes the overlap within it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from workings.core import limits
from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import counted, fold, listed
from workings.savings.interpret.history import Comparison, History
from workings.savings.interpret.judgement import Judgement, doubtful, likely
from workings.savings.interpret.overlap import DAY
from workings.savings.interpret.payees import PayeeNames
from workings.savings.ledger import Account, Line, Reading

_MOST_COMPARED = 100  # accounts, beyond which only names are compared, so that the work stays linear
_AMOUNTS_OF_A_TWIN = 3  # fewer may agree by chance
_MOST_DOUBTS = 5


class AccountFinder:
    """After `join`, each line has its true account, and `lines` has each only once."""

    def __init__(self, files: Sequence[Reading], chosen: Collection[str], payees: PayeeNames, remarks: Remarks) -> None:
        self._files, self._payees, self._remarks = {file.name: file for file in files}, payees, remarks
        self._chosen = set(map(fold, chosen))  # the names that the caller gave
        self._removed: list[Comparison] = []
        self._doubts: dict[History, tuple[Comparison, Decision[Comparison | None]]] = {}
        self.judgements: list[Judgement] = []
        self.accounts: list[Account] = []
        self.replaced: dict[Account, Account] = {}

    def join(self) -> list[Line]:
        histories = sorted(self._downloads(), key=_by_content)
        if len(self._files) > 1:
            # What only looks alike is joined last, so that it cannot take the place of a file with better evidence.
            for weakest in (Evidence.WORDING, Evidence.DEFAULT):
                histories = self._joined(histories, weakest)
            self._give_accounts(histories)
            self._warn()
        names: dict[Reading, list[str]] = defaultdict(list)
        for history in histories:
            history.account.files = history.files
            for file in history.files:
                names[file].append(history.account.name)
        for file in self._files.values():
            file.summary["account"] = names[file][0] if len(names[file]) == 1 else None
        lines = [line for history in histories for line in history.lines]
        only_named = (line.transfer for line in lines if line.transfer)  # as the other side of a transfer
        self.accounts = list(dict.fromkeys([*(history.account for history in histories), *only_named]))
        return lines

    def _downloads(self) -> list[History]:
        by_account = defaultdict(list)
        for file in self._files.values():
            if file.unnamed_account:
                file.unnamed_account.is_named = False
            for line in file.lines:
                by_account[line.account, file].append(line)
        return [History(account, file, lines, self._payees) for (account, file), lines in by_account.items()]

    def _joined(self, histories: list[History], weakest: Evidence) -> list[History]:
        joined: list[History] = []
        by_account: dict[Account, History] = {}
        for new in histories:
            earlier = dict.fromkeys([by_account.get(new.account), *joined[:_MOST_COMPARED]])
            others = [old for old in earlier if old and set(old.files).isdisjoint(new.files)]
            if same := self._same_account(new, others, weakest):
                self._merge(same)
            else:
                joined.append(new)
                by_account.setdefault(new.account, new)
        return joined

    def _same_account(self, new: History, others: list[History], weakest: Evidence) -> Comparison | None:
        candidates: list[Candidate[Comparison | None]] = []
        for comparison in (Comparison(old, new) for old in others if not self._are_both_chosen_apart(old, new)):
            if weakest is Evidence.DEFAULT and comparison.is_side_by_side:
                continue
            clues = [
                clue for clue in (*self._callers_clues(comparison), *comparison.clues()) if clue.evidence <= weakest
            ]
            if clues:
                candidates.append(Candidate(comparison, clues))
                self._note_doubt(comparison, Decision([candidates[-1], Candidate(None)]))
        decision = Decision[Comparison | None]([*candidates, Candidate(None)])
        if decision.choice and self._doubts.get(new, (decision.choice,))[0] is not decision.choice:
            del self._doubts[new]
        return decision.choice

    def _is_chosen(self, history: History) -> bool:
        return history.account.is_named and fold(history.account.name) in self._chosen

    def _are_both_chosen_apart(self, old: History, new: History) -> bool:
        return self._is_chosen(old) and self._is_chosen(new) and old.account is not new.account

    def _callers_clues(self, comparison: Comparison) -> list[Clue]:
        old, new = comparison.old, comparison.new
        is_same = old.account is new.account
        has_spoken = (self._is_chosen(old) or self._is_chosen(new)) and (is_same or comparison.is_side_by_side)
        return [Clue(Evidence.CALLER, "only one of them was given that account", is_same)] if has_spoken else []

    def _note_doubt(self, comparison: Comparison, decision: Decision[Comparison | None]) -> None:
        """A doubt is left where the evidence is even, or where two accounts have nearly all their lines in common."""
        is_apart = decision.choice is None and comparison.is_side_by_side
        if decision.rivals or (
            is_apart and comparison.nearly_all_agree and comparison.agreement[0] >= _AMOUNTS_OF_A_TWIN
        ):
            self._doubts[comparison.new] = comparison, decision

    def _merge(self, comparison: Comparison) -> None:
        old, new = comparison.old, comparison.new
        if comparison.is_side_by_side:
            self._judge_edits(comparison)
        jump, left_out = comparison.jump, set[Line]()
        for before, after in comparison.matches:
            keeps_new = len(after) > len(before) or (len(after) == len(before) and self._is_better(after[0], before[0]))
            kept, dropped = (after, before) if keeps_new else (before, after)
            kept[0].tags |= dropped[0].tags
            left_out.update(dropped)
        if left_out:
            self._removed.append(comparison)
        best, other = sorted((old, new), key=lambda each: (not self._is_chosen(each), not each.account.is_named))
        account = _combined(best.account, other.account)
        account.jumps = [*account.jumps, jump] if jump else account.jumps
        if other.account is not account:
            self.replaced[other.account] = account
        old.account, old.number = account, max(old.number, new.number, key=len)
        old.lines = sorted(
            (x for x in (*old.lines, *new.lines) if x not in left_out) if left_out else old.lines + new.lines, key=DAY
        )
        old.files, old.spans, old.all_lines = (
            old.files + new.files,
            old.spans + new.spans,
            old.all_lines + new.all_lines,
        )
        old.amounts |= new.amounts

    def _is_better(self, line: Line, other: Line) -> bool:
        """Return true if a line is from a newer app's export than the other, or only it has a category."""
        file, others = self._files[line.file or ""], self._files[other.file or ""]
        if file.is_statement and others.is_statement:
            return line.has_category and not other.has_category
        return not file.is_statement and (others.is_statement or _last_date(file) >= _last_date(others))

    def _judge_edits(self, comparison: Comparison) -> None:
        """A line that was edited or deleted between two downloads is in the older one alone."""
        files = comparison.old.files[-1], comparison.new.files[0]
        stale, fresh = comparison.unmatched[:: 1 if _last_date(files[0]) <= _last_date(files[1]) else -1]
        stale = [line for line in stale if line.day > comparison.first]  # a download may start within a day
        names = listed([file.name for file in files])
        is_newer = files[0].layout == files[1].layout and _last_date(files[0]) != _last_date(files[1])
        if stale and is_newer and comparison.agreement[0] > comparison.agreement[1]:
            decision = likely("excluded", None, f"the newer of {names} no longer has it")
        elif stale and fresh:
            decision = doubtful(None, "excluded", f"{names} have different lines for the same days of one account")
        else:
            return
        self.judgements.append(Judgement("conflicting_exports", stale, decision).apply())

    def _give_accounts(self, histories: list[History]) -> None:
        taken = set[Account]()
        for history in histories:
            if history.account in taken:  # as when each partner's is called Checking
                history.account = replace(history.account, name=f"{history.account.name} in {history.files[0].name}")
            taken.add(history.account)
        self.replaced = {old: new for old, new in self.replaced.items() if old not in taken}
        for history in histories:
            for line in history.all_lines:
                line.account = history.account
                while line.transfer in self.replaced:
                    line.transfer = self.replaced[line.transfer]

    def _warn(self) -> None:
        for comparison, decision in list(self._doubts.values())[:_MOST_DOUBTS]:
            names = listed([comparison.old.files[0].name, comparison.new.files[0].name])
            message = (
                f"{names} share many lines, and were taken as {'one account' if decision.choice else 'two accounts'}"
            )
            against = [clue.reason for each in decision.others for clue in sorted(each.clues) if not clue.supports]
            message += f" because {against[0]}." if against else ", though others differ."
            fixes = [_one_account(comparison), _two_accounts([comparison])][:: -1 if decision.choice else 1]
            self._remarks.warn("possible_duplicates", message, fixes, "open")
        if self._removed:
            names = listed(list(dict.fromkeys(each.new.files[0].name for each in self._removed)), at_most=3)
            lines = counted(sum(len(each.matches) for each in self._removed), "line")
            message = f"{lines} of {names} are also in another file of the same account, and were counted once."
            self._remarks.warn("duplicates_removed", message, [_two_accounts(self._removed)], "assumed")


def _by_content(history: History) -> tuple[object, ...]:
    """Return an order that starts with the first day, and that neither the files' names nor their order can change."""
    lines = history.lines
    return lines[0].day, -len(lines), history.files[0].layout, sum(x.amount for x in lines), lines[0].payee


def _last_date(file: Reading) -> str:
    return file.summary["last_date"] or ""


def _combined(account: Account, other: Account) -> Account:
    if not account.stated_type and other.stated_type:
        account.stated_type, account.role = other.stated_type, other.role
    account.number = account.number or other.number
    account.other_names = account.other_names | other.other_names | {other.name}
    account.jumps = list({*account.jumps, *other.jumps})
    return account


def _named(file: Reading, account: str) -> dict[str, str]:
    return {"file": file.name, "account": account[-limits.NAME_CHARACTERS :]}


def _one_account(comparison: Comparison) -> Fix:
    files = dict.fromkeys([*comparison.old.files, *comparison.new.files])
    return Fix("They are one account", add={"file_options": [_named(x, comparison.old.account.name) for x in files]})


def _two_accounts(comparisons: Sequence[Comparison]) -> Fix:
    """Each new file becomes an account, and the files that it overlapped stay one."""
    apart = {each.new.files[0]: each.new.files[0].name for each in comparisons}
    together = {file: each.old.files[0].name for each in comparisons for file in each.old.files}
    options = [_named(file, name) for file, name in (together | apart).items()]
    return Fix("They are different accounts", add={"file_options": options})
