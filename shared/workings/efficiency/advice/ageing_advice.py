"""An ageing concludes with what is owed and by whom, and says whom to chase or pay first."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from workings.core.errors import InvalidInput
from workings.core.remarks import Fix, Remarks
from workings.core.wording import counted, listed, money, number, quoted
from workings.efficiency.invoices import Ageing, AgeingInputs, Chased, Invoice, Ledger, Party

_MOST_CHASED = 25  # more than a week's calls
_USUAL_SLACK = 7  # days; a party that pays by the week is this much later than its mean without any change
_SHORTEST_HISTORY = 2 / 3  # of the window; a list that covers less makes the days half as long again


def settle_day(ledger: Ledger, inputs: AgeingInputs, remarks: Remarks) -> date | None:
    """Return the day on which to age a ledger, and warn if the ledger cannot show that day."""
    invoices = ledger.invoices
    latest = max((max(each.day, each.paid or each.day) for each in invoices), default=None)
    own = ledger.as_of or latest
    if not inputs.as_of or not own:
        if latest and not ledger.as_of:
            remarks.note("The invoices were aged on the day of the latest invoice or payment.")
        return inputs.as_of or own
    fix = Fix(f"Age them on {own}", {"as_of": str(own)})
    if ledger.banded and inputs.as_of != own:
        reason = f"The summary was aged on {own}, and has no invoices to age on another day."
        raise InvalidInput.at("as_of", reason, fixes=[fix._replace(suggested=True)])
    if invoices and inputs.as_of < (first := min(each.day for each in invoices)):
        raise InvalidInput.at("as_of", f"The first invoice is dated {first}.", fixes=[fix._replace(suggested=True)])
    if inputs.as_of < own and not ledger.has_history:
        message = f"The source runs to {own} and does not date its payments, so more may have been open on that day."
        remarks.warn("payments_unknown", message, [fix], "open")
    return inputs.as_of


def warn_of_gaps(ledger: Ledger, as_of: date, inputs: AgeingInputs, remarks: Remarks) -> None:
    """Say where the invoices lack a due date, the day of a payment, or the earlier part of the window."""
    invoices = ledger.invoices
    if undue := sum(not each.due for each in invoices if each.amount > 0):
        message = f"With no due date, {counted(undue, 'invoice')} fell due after {counted(inputs.terms_days, 'day')}."
        fixes = [Fix(f"Allow {days} days", {"terms_days": days}) for days in (0, 14, 60)]
        if "terms_days" in inputs.model_fields_set:
            remarks.note(message)
        else:
            remarks.warn("terms_assumed", message, fixes, "assumed")
    if ledger.has_history and (undated := sum(each.balance != each.amount and not each.paid for each in invoices)):
        remarks.note(f"Payments with no date, on {counted(undated, 'row')}, count as made before any day shown.")
    if ledger.has_history and not inputs.as_of and not any(each.balance for each in invoices):
        last = max(each.day for each in invoices)
        fix = Fix(f"Age them on {last}", {"as_of": str(last)})
        remarks.warn("all_paid", f"Every invoice has been paid. The last is dated {last}.", [fix])
    covered = (as_of - min(each.day for each in invoices)).days + 1
    if ledger.is_whole and covered < _SHORTEST_HISTORY * inputs.window_days:
        message = f"The invoices cover only {covered} of the last {inputs.window_days} days, so the days may be high."
        fixes = [Fix(f"Use a window of {covered} days", {"window_days": covered})] if covered > 0 else []
        remarks.warn("short_history", message, fixes)


def to_chase(figures: Ageing, numbers: Sequence[int], invoices: Sequence[Invoice], ledger: Ledger) -> list[Chased]:
    """Return customers by the most overdue, or suppliers by the longest overdue. `numbers` are the rows' parties."""
    as_of, parties = date.fromisoformat(figures["as_of"] or "2000-01-01"), figures["parties"]
    overdue = defaultdict(list)  # each party's rows: how late they are, in days or else in bands, and their names
    for place, invoice in zip(numbers, invoices, strict=False):
        if invoice.balance > 0 and invoice.due and invoice.due < as_of:
            overdue[place - 1].append(((as_of - invoice.due).days, invoice.number))
    for place, (_, band, amount) in zip(numbers, ledger.banded, strict=False):
        overdue[place - 1] += [(band, ledger.bands[band])] if amount > 0 else []
    owing = [at for at, party in enumerate(parties) if party["overdue"] > 0 and party["total"] > 0]
    owing.sort(key=lambda at: (-max(overdue[at])[0] if figures["side"] == "payables" else 0, -parties[at]["overdue"]))
    chased = [(parties[at], overdue[at]) for at in owing[:_MOST_CHASED]]
    return [Chased(party=it["name"], overdue=it["overdue"], reason=_reason(it, rows, figures)) for it, rows in chased]


def _reason(party: Party, overdue: list[tuple[int, str]], figures: Ageing) -> str:
    if not figures["weeks"]:  # a summary has no invoices
        return f"Its oldest is in the band {quoted(max(overdue)[1])}."
    overdue.sort(reverse=True)
    oldest, habit = overdue[0][0], party["average_days_late"]
    which = listed([name for _, name in overdue if name], at_most=3)
    reason = f"{counted(len(overdue), 'invoice')}{f' ({which})' if which else ''}, up to {counted(oldest, 'day')} late."
    if habit is None or figures["side"] == "payables":
        return reason
    is_unusual = oldest > habit + _USUAL_SLACK
    return f"{reason} It usually pays {_lateness(habit)}{', so this is later than usual' if is_unusual else ''}."


def _lateness(days: float) -> str:
    return f"{counted(abs(round(days)), 'day')} {'late' if days > 0 else 'early'}" if round(days) else "on time"


def conclude(_inputs: object, figures: Ageing) -> str:
    total, overdue, is_owed = figures["total"], figures["overdue"], figures["side"] == "receivables"
    when = f" on {figures['as_of']}" if figures["as_of"] else ""
    if not figures["parties"]:
        return f"Nothing is open{when}."
    who, share = "Customers owe" if is_owed else "Suppliers are owed", f" ({overdue / (total or 1):.0%})"
    late = money(overdue) + (share if overdue <= total else "") if overdue > 0 else "none"
    sentences = [f"{who} {money(total)}{when}, of which {late} is overdue."]
    days, best, (first, *others) = figures["days_outstanding"], figures["best_possible_days"], figures["parties"]
    if total <= 0:
        sentences = [f"Credits outweigh the open invoices{when}, by {money(-total or 0)}."]
    elif days is not None and best is not None:
        flow, on_time = "sales" if is_owed else "purchases", number(round(best, 1))
        sentences.append(f"That is {counted(round(days, 1), 'day')} of {flow}, or {on_time} with nothing overdue.")
    if others and 0 < (part := first["share_percent"] or 0) <= 100:
        habit, pays = first["average_days_late"], "usually pays" if is_owed else "is usually paid"
        usually = "" if habit is None else f", and {pays} {_lateness(habit)}"
        sentences.append(f"{first['name']} has {part:.0f}% of the total{usually}.")
    if chase := figures["chase"]:
        verb = "Chase" if is_owed else "Pay"
        sentences.append(f"{verb} {chase[0]['party']} first: {money(chase[0]['overdue'])} is overdue.")
    return " ".join(sentences)
