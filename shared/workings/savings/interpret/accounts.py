"""Recognises each account by evidence, whatever its files are called, and removes the overlap within it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean

from workings.core import limits
from workings.core.decision import Candidate, Decision, Evidence
from workings.core.grouping import by_key
from workings.core.remarks import Fix, Remarks
from workings.core.wording import counted, fold, listed
from workings.savings.interpret.history import Comparison, History
from workings.savings.interpret.judgement import Judgement, judge, true_of
from workings.savings.ledger import Account, Line, Reading, total

_MOST_COMPARED = 100  # accounts, beyond which only names are compared, so that the work stays linear
_MOST_DOUBTS = 5
_SAMPLE = 100  # lines, which show how fully a file describes them


class AccountFinder:
    """An account finder gives each line its true account, and `lines` has each only once."""

    def __init__(self, files: Sequence[Reading], chosen: Collection[str]) -> None:
        self._files = {file.name: file for file in files}
        self._detail = {x: fmean([len(y.payee + y.memo) for y in x.lines[:_SAMPLE]] or [0]) for x in files}
        self._removed: list[Comparison] = []
        self._doubts: list[tuple[Comparison, bool]] = []  # each with whether they were joined
        self.judgements: list[Judgement] = []
        downloads = by_key(((line.account, file), line) for file in files for line in file.lines)
        chosen = set(map(fold, chosen))
        histories = sorted((History(*key, lines, chosen) for key, lines in downloads.items()), key=_by_content)
        # What is proven is joined first, so that what only looks alike is compared with a whole account.
        for weakest in (Evidence.FORMAT, Evidence.WORDING, Evidence.DEFAULT) if files[1:] else ():
            histories = self._joined(histories, weakest)
        self.lines = [line for history in histories for line in history.lines]
        self.accounts = _give_accounts(histories, files)
        kept = set(self.lines) if self.judgements else set()  # a third download may have replaced a line in doubt
        self.judgements = [each._replace(lines=list(filter(kept.__contains__, each.lines))) for each in self.judgements]

    def _joined(self, histories: list[History], weakest: Evidence) -> list[History]:
        joined: list[History] = []
        by_account: dict[Account, History] = {}
        for new in histories:
            earlier = dict.fromkeys([by_account.get(new.account), *joined[:_MOST_COMPARED]])
            comparisons = [Comparison(old, new) for old in earlier if old and set(old.files).isdisjoint(new.files)]
            if same := self._same_account(comparisons, weakest):
                self._merge(same)
            else:
                joined.append(new)
                by_account.setdefault(new.account, new)
        return joined

    def _same_account(self, comparisons: list[Comparison], weakest: Evidence) -> Comparison | None:
        """Return the comparison that shows one account, if any does.

        Record a doubt where the evidence is even, or where two accounts have nearly all their lines in common.
        """
        undecided = [each for each in comparisons if weakest < Evidence.DEFAULT or not each.is_side_by_side]
        candidates = [Candidate[Comparison | None](each, clues) for each in undecided if (clues := each.clues(weakest))]
        decision = Decision([*candidates, Candidate[Comparison | None](None)])
        if decision.choice and any(rival.value is None for rival in decision.rivals):
            self._doubts.append((decision.choice, True))
        elif not decision.choice and weakest is Evidence.WORDING:
            self._doubts += [(each, False) for each in undecided if each.are_twins][:1]
        return decision.choice

    def _merge(self, comparison: Comparison) -> None:
        if comparison.is_side_by_side:
            self._judge_edits(comparison)
        left_out = set[Line]()
        for before, after in comparison.matches:
            left_out.update(min(before, after, key=self._quality))
        self._removed += [comparison] if left_out else []
        comparison.old.absorb(comparison.new, left_out, comparison.jump)

    def _quality(self, lines: Sequence[Line]) -> tuple[int, bool, str, bool, float]:
        """Rank one file's copy of a payment that two files have. The higher is kept.

        A batch's parts beat its total, an app's export beats a bank's, and a newer export beats an older one.
        After that, the copy with a category or with the longer description wins.
        """
        file = self._files[lines[0].file or ""]
        exported = "" if file.is_statement else _last_date(file)
        return len(lines), not file.is_statement, exported, lines[0].has_category, self._detail[file]

    def _judge_edits(self, comparison: Comparison) -> None:
        """Judge the lines that only the older of two downloads has, since they may have been edited or deleted."""
        old, new = comparison.old.files[-1], comparison.new.files[0]
        stale, fresh = comparison.unmatched[:: 1 if _last_date(old) <= _last_date(new) else -1]
        stale = [line for line in stale if line.day > comparison.first]  # a download may start within a day
        is_newer = old.layout == new.layout and _last_date(old) != _last_date(new)
        facts = true_of(superseded=is_newer and comparison.agreement[0] > comparison.agreement[1], both_differ=fresh)
        if stale and (judgement := judge("edits", facts, stale)):
            self.judgements.append(judgement.apply())

    def warn(self, remarks: Remarks) -> None:
        for comparison, were_joined in self._doubts[:_MOST_DOUBTS]:
            old, new = comparison.old, comparison.new
            message = f"{old.files[0].name} and {new.files[0].name} agree in much but not all, and were taken as "
            one = _fix("They are one account", dict.fromkeys([*old.files, *new.files], old.account.name))
            fixes = [_two_accounts([comparison]), one][:: 1 if were_joined else -1]
            remarks.warn("possible_duplicates", message + ("one account." if were_joined else "two."), fixes, "open")
        if self._removed:
            names = listed(list(dict.fromkeys(each.new.files[0].name for each in self._removed)), at_most=3)
            lines = counted(sum(len(each.matches) for each in self._removed), "line")
            message = f"Another file of the same account also has {lines} of {names}. Each was counted once."
            remarks.warn("duplicates_removed", message, [_two_accounts(self._removed)], "assumed")


def _by_content(history: History) -> tuple[object, ...]:
    """Return an order that starts with the first day, and that neither the files' names nor their order can change."""
    lines = history.lines
    return lines[0].day, -len(lines), history.files[0].layout, total(lines), lines[0].payee


def _last_date(file: Reading) -> str:
    return file.summary["last_date"] or ""


def _give_accounts(histories: list[History], files: Sequence[Reading]) -> list[Account]:
    """Return the accounts, with those that are only named as the other side of a transfer."""
    true: dict[Account, Account] = {}
    for history in histories:
        if history.account in true:  # as when each partner's is called Checking
            history.account = replace(history.account, name=f"{history.account.name} in {history.files[0].name}")
        history.account.files = history.files
        for account in history.accounts:
            true.setdefault(account, history.account)
    for history in histories:
        for line in history.lines:
            line.account = history.account
            line.transfer = line.transfer and true.setdefault(line.transfer, line.transfer)
    names = by_key((file, history.account.name) for history in histories for file in history.files)
    for file in files:
        file.summary["account"] = names[file][0] if len(names.get(file, ())) == 1 else None
    return list(dict.fromkeys([*(history.account for history in histories), *true.values()]))


def _fix(label: str, accounts: dict[Reading, str]) -> Fix:
    options = [{"file": file.name, "account": name[-limits.NAME_CHARACTERS :]} for file, name in accounts.items()]
    return Fix(label, add={"file_options": options})


def _two_accounts(comparisons: Sequence[Comparison]) -> Fix:
    """Return the fix that makes each new file an account, while the files that it overlapped stay one."""
    together = {file: each.old.files[0].name for each in comparisons for file in each.old.files}
    apart = {each.new.files[0]: each.new.files[0].name for each in comparisons}
    return _fix("They are different accounts", together | apart)
