"""Prices one action run unattended and with approval, and chooses between those and leaving it off."""

from fractions import Fraction
from operator import itemgetter
from typing import Literal

from workings.budget.actions.evidence import sample_of
from workings.budget.actions.inputs import Action
from workings.budget.actions.measures import Measurement
from workings.core.formula import parse
from workings.core.sheet import Sheet

Verdict = Literal["run", "approve", "off"]

_UNSAMPLED = {"sample_size == 0": "No case was sampled, so the error rate is unknown."}
_UNPRICED = {"is_unpriced": "No error cost was given for this severe action."}
_UNKNOWN = _UNSAMPLED | _UNPRICED
_NEVER_PROVEN = {"break_even_error_percent == 0": "No sample can show a rate below 0%."}
_TIME_KEPT = "(manual_seconds - approval_seconds) * hourly_rate / 3600"
_SHARE_MISSED = "(100 - reviewer_catch_percent) / 100"
_NO_BREAK_EVEN_CATCH = {
    "manual_seconds <= approval_seconds": "Approval cannot pay at any catch rate: it is no quicker than the work.",
    **_UNKNOWN,
    f"error_percent / 100 * error_cost <= {_TIME_KEPT}": "At the sampled rate, approval pays at any catch rate.",
}


class Assessment:
    """An assessment works out one action on its own section of the sheet. A null figure is absent from `values`."""

    def __init__(self, action: Action, sheet: Sheet, typed_terms: set[str], log: Measurement | None) -> None:
        self.action, self.sheet, self.values, self.log = action, sheet, sheet.values, log
        typed = typed_terms | {name for name, value in vars(action).items() if value is not None}
        found = {name: term for name, term in log.terms.items() if name not in typed} if log else {}
        usual = {name: sheet.term(name) for name in ("approval_seconds", "reviewer_catch_percent")}
        sheet.use(**vars(action) | {name: term for name, term in found.items() if name not in usual})
        for name, term in usual.items():
            sheet.use(its_own=sheet.term(name), in_the_log=found.get(name, term), the_usual=term)
            otherwise = "in_the_log if known(in_the_log) else the_usual" if name in found else "the_usual"
            sheet.step(name, f"its_own if known(its_own) else {otherwise}", listed=False)
        self.barred = bool(sheet.step("is_barred", "severe and not reversible"))
        sheet.step("is_unpriced", "error_seconds == 0 and error_cash == 0")
        _price_running(sheet)
        _price_approval(sheet)
        _find_break_evens(sheet)
        _decide(sheet)
        self.verdict: Verdict = self.values["verdict"]
        self.evidence = sample_of(*itemgetter("sample_errors", "sample_size", "confidence_percent")(self.values))
        self.approval_is_quicker = action.manual_seconds > self.values["approval_seconds"]

    @property
    def kept_by_approval(self) -> Fraction:
        """Return the value of the time that one approved action saves, before errors."""
        return Fraction(parse(_TIME_KEPT).value(self.values))

    @property
    def cost_of_missed_share(self) -> Fraction:
        """Return what one error costs on average once reviewers have stopped their share."""
        return Fraction(self.values.get("error_cost", 0) * parse(_SHARE_MISSED).value(self.values))


def _price_running(sheet: Sheet) -> None:
    sheet.step("daily_hours_saved", "daily_volume * manual_seconds / 3600")
    sheet.step("daily_time_value_saved", "daily_hours_saved * hourly_rate")
    sheet.step("error_percent", "100 * sample_errors / sample_size", unless=_UNSAMPLED)
    for end in ("low", "high"):
        formula = f"100 * interval_{end}(sample_errors, sample_size, confidence_percent)"
        sheet.step(f"error_{end}_percent", formula, words=f"{end} end of the Clopper-Pearson interval")
    sheet.step("daily_errors", "daily_volume * sample_errors / sample_size", unless=_UNSAMPLED)
    sheet.step("error_cost", "error_cash + error_seconds * hourly_rate / 3600", unless=_UNPRICED)
    sheet.step("daily_error_cash", "daily_errors * error_cash", unless=_UNKNOWN)
    sheet.step("daily_error_time_value", "daily_errors * error_seconds * hourly_rate / 3600", unless=_UNKNOWN)
    sheet.step("daily_error_cost", "daily_errors * error_cost")
    sheet.step("net_if_run", "daily_time_value_saved - daily_error_cost")


def _price_approval(sheet: Sheet) -> None:
    sheet.step("daily_approval_cost", "daily_volume * approval_seconds * hourly_rate / 3600")
    kept = "daily_time_value_saved - daily_approval_cost"
    needs_no_cost = "is_unpriced and not is_barred and (reviewer_catch_percent == 100 or sample_errors == 0)"
    formula = f"{kept} if {needs_no_cost} else {kept} - daily_error_cost * {_SHARE_MISSED}"
    sheet.step("net_if_approved", formula, unless=_UNSAMPLED)


def _find_break_evens(sheet: Sheet) -> None:
    off = "100 * manual_seconds * hourly_rate / 3600 / error_cost"
    approval = "100 * approval_seconds * hourly_rate / 3600 / (reviewer_catch_percent / 100 * error_cost)"
    is_priced = "error_cost" in sheet.values
    sheet.step("percent_where_off_is_as_good", f"{off} if error_cost > 0 else 100", listed=is_priced)
    formula = f"{approval} if reviewer_catch_percent * error_cost > 0 else 100"
    sheet.step("percent_where_approval_is_as_good", formula, listed=is_priced)
    sheet.step("break_even_error_percent", "min(100, percent_where_off_is_as_good, percent_where_approval_is_as_good)")
    words = "the smallest error-free sample whose interval ends below the break-even"
    formula = "clean_cases(break_even_error_percent, confidence_percent)"
    sheet.step("clean_cases_needed", formula, 0, unless=_NEVER_PROVEN, words=words)
    formula = f"100 - 100 * {_TIME_KEPT} / (error_percent / 100 * error_cost)"
    sheet.step("break_even_catch_percent", formula, unless=_NO_BREAK_EVEN_CATCH)


def _decide(sheet: Sheet) -> None:
    proves = "proves_below(sample_errors, sample_size, confidence_percent, break_even_error_percent)"
    sheet.step("is_proven", f"False if is_unpriced else {proves}", words="the interval ends below the break-even")
    pays = "known(net_if_approved) and net_if_approved > 0"
    sheet.step("approval_pays", f"manual_seconds > approval_seconds if sample_size == 0 else {pays}")
    otherwise = "'approve' if approval_pays else 'off'"
    sheet.step("verdict", f"'off' if is_barred else 'run' if is_proven and not severe else {otherwise}")
    unless = {f"verdict == 'approve' and {test}": reason for test, reason in _UNSAMPLED.items()}
    by_verdict = "0 if verdict == 'off' else {} if verdict == 'run' else {} if is_unpriced else {}"
    cash, time, kept = "-daily_error_cash", "daily_error_time_value", "daily_time_value_saved - daily_approval_cost"
    sheet.step("daily_net_cash", by_verdict.format(cash, "0", f"{cash} * {_SHARE_MISSED}"), unless=unless)
    formula = by_verdict.format(f"daily_time_value_saved - {time}", kept, f"{kept} - {time} * {_SHARE_MISSED}")
    sheet.step("daily_net_time_value", formula, unless=unless)
