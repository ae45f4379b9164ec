"""Settles the currency of each line, and converts every amount to the home currency."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.errors import InvalidInput
from workings.core.exact import MILLI, rounded
from workings.core.remarks import Fix
from workings.core.sheet import Sheet
from workings.core.wording import listed
from workings.files.currencies import are_mixed, codes_of
from workings.savings.inputs import Household
from workings.savings.interpret.exchanges import find_exchanges, is_exchanged, is_moved
from workings.savings.interpret.habits import ROUND
from workings.savings.interpret.judgement import Judgement, judge, true_of
from workings.savings.interpret.rates import Rates
from workings.savings.interpret.transfers import Pair
from workings.savings.ledger import DAY, Ledger, Line

# A file that names no currency is tried in those of the other files, and then in these. Of equals the first is taken.
_COMMON = ("usd", "eur", "gbp", "cad", "aud", "chf", "nzd", "sek", "nok", "dkk", "jpy", "inr", "pln", "sgd")
_USUAL_FOR_THEIR_SIGN = ("usd", "gbp", "jpy", "inr")
_LEAST_PAY, _LEAST_WITH_CENTS = 100, 0.02  # euros: the largest pay is worth more, and so is a unit that is split
_NEAR = 0.07  # a rate moves by about so much in a year
_SHARE_OF_SHOPS = 4  # a quarter of the lines must be at shared shops, since a few brands are paid in every currency
_SAMPLE, _MOST_OFFERED = 2_000, 4


def convert(ledger: Ledger, inputs: Household, sheet: Sheet) -> Iterator[Judgement]:
    """Convert the lines in place if they need it, and yield a judgement for each transfer between currencies."""
    lines, home = ledger.lines, (inputs.home_currency or "").lower()
    labels = {line.currency for line in lines}
    typed = {each.currency.lower() for each in inputs.exchange_rates or () if each.rate != 1} - {home}
    if labels <= {""} or not ("" in labels or labels & typed or are_mixed({*labels, home} - {""})):
        return
    _name_by_transfers(lines)
    _name_by_evidence(ledger, home, typed, sheet)
    rates = Rates(home or _where_income_arrives(lines, typed), inputs.exchange_rates or ())
    if not (foreign := [line for line in lines if line.currency != rates.home]):
        return
    home_name = rates.home.upper() or "the home currency"
    if lacking := sorted({line.currency.upper() for line in foreign if not rates[line.currency, line.day]}):
        message = f"Give a rate for {listed(lacking)} in {home_name}, since the reference rates do not cover it."
        codes = [code for code in (rates.home.upper(), *lacking[:_MOST_OFFERED]) if code]
        fixes = [Fix(f"Measure only {code}", {"currency": code, "home_currency": None}) for code in codes]
        raise InvalidInput.at("exchange_rates", message, code="mixed_currencies", fixes=fixes)
    _doubt_inverted_rates(rates, foreign[-1].day, inputs, sheet)
    yield from _pair_exchanges(lines, rates)
    for line in foreign:
        line.rate, line.own_amount, line.amount = rates[line.currency, line.day], line.amount, round(rates.worth(line))
    sheet.assumptions["home_currency"] = rates.home.upper() or None
    sheet.note(f"Amounts in other currencies were converted to {home_name}.")


def _name_by_transfers(lines: Sequence[Line]) -> None:
    """Give a line that names no currency that of its account, or of one with which equal amounts were paired."""
    named = {line.account: line.currency for line in lines if line.currency}
    links = dict.fromkeys((line.account, line.transfer) for line in lines if line.is_paired)
    while found := {one: named[other] for one, other in links if other in named and one not in named}:
        named |= found
    for line in lines:
        line.currency = line.currency or named.get(line.account, "")


def _name_by_evidence(ledger: Ledger, home: str, typed: set[str], sheet: Sheet) -> None:
    """Replace each sign, such as `$`, with a currency's code, starting with the least ambiguous.

    The files that name no currency come last, and are all given the same one.
    """
    named: list[str] = []
    for label in sorted({x.currency for x in ledger.lines}, key=lambda label: (not label, len(codes_of(label)), label)):
        if not label and not home and typed.issuperset(named):
            return  # the caller's rates say that these lines are in the home currency, whatever its name
        own = [line for line in ledger.lines if line.currency == label]
        known = dict.fromkeys(filter(None, [*named, home, *_COMMON, *sorted(codes_of(label))]))
        possible = [code for code in known if not label or code in codes_of(label)]
        code, *others = [code for code in possible if label and code in (home, *named)] or possible
        if others:
            patterns = {} if label else dict.fromkeys(_at_the_same_shops(own, ledger), "it pays the same shops")
            patterns |= {home: "that is the home currency, and no other file is in it"} if home not in named else {}
            patterns |= dict.fromkeys(_USUAL_FOR_THEIR_SIGN if label else (), "that is what the sign usually means")
            code = _decided({code: patterns.get(code) for code in (code, *others)}, own, ledger, sheet)
        for line in own:
            line.currency = code
        named.append(code)


def _at_the_same_shops(own: list[Line], ledger: Ledger) -> list[str]:
    """Return the currencies in which many of these lines' payees are paid too, as a partner's are."""
    mine = Counter(line.who.own_words for line in own[-_SAMPLE:])
    theirs = {(x.currency, x.who.own_words) for x in [line for line in ledger.lines if line.currency][-_SAMPLE:]}
    shared = {code: [count for shop, count in mine.items() if (code, shop) in theirs] for code in dict(theirs)}
    return [code for code, counts in shared.items() if counts[2:] and _SHARE_OF_SHOPS * sum(counts) >= mine.total()]


def _decided(codes: dict[str, str | None], own: list[Line], ledger: Ledger, sheet: Sheet) -> str:
    """Return the likeliest currency of some lines, and warn of it. A code comes with any pattern that speaks for it."""
    label, names, rates = own[0].currency, {line.file for line in own}, Rates("eur")
    files = [file for file in ledger.files if file.name in names]
    moved = sorted(filter(is_moved, ledger.lines), key=DAY)[-_SAMPLE:]
    unsettled = {line for line in moved if line.currency == label}
    pay = max((line.amount for line in own if "pay" in line.tags), default=0) / MILLI
    has_cents, candidates = any(line.amount % MILLI for line in own), []
    is_american = all(file.summary["date_order"] == "mdy" for file in files)
    for code in codes:
        for line in unsettled:
            line.currency = code
        # Two round sums may fit some currency's rate by chance.
        pairs = [pair for pair in find_exchanges(moved, rates) if not unsettled.isdisjoint(pair)]
        telling = [pair for pair in pairs if any(is_exchanged(leg) or leg.amount % ROUND for leg in pair)]
        worth = rate.value if (rate := rates[code, own[0].day]) else 1
        is_too_small = 0 < pay * worth < _LEAST_PAY or (has_cents and worth < _LEAST_WITH_CENTS)
        found = {
            Clue(Evidence.PATTERN, codes[code] or ""): codes[code],
            Clue(Evidence.PATTERN, supports=False): is_too_small,
            Clue(Evidence.WORDING, "a transfer fits that currency's rate"): pairs,
            Clue(Evidence.DEFAULT, "its dates are written as in the United States"): code == "usd" and is_american,
        }
        options = [{"file": file.name, "currency": code.upper()} for file in files]
        clues = [*(clue for clue in found if found[clue]), *[Clue(Evidence.PATTERN)] * len(telling)]
        candidates.append(Candidate(code, clues, Fix(f"Take it as {code.upper()}", add={"file_options": options})))
    decision, where = Decision(candidates), listed([file.name for file in files])
    is_open = decision.evidence != Evidence.PATTERN
    doubt = f"{label!r} in {where} could be several currencies" if label else f"No currency is named in {where}"
    message = f"{doubt}, and it was taken as {decision.choice.upper()}{decision.because}."
    sides = [decision.chosen, *decision.others] if is_open else decision.others
    fixes = [side.fix for side in sides[:_MOST_OFFERED] if side.fix]
    sheet.warn("currency_assumed", message, fixes, "open" if is_open else "assumed", stake=100)
    return decision.choice


def _where_income_arrives(lines: Sequence[Line], typed: set[str]) -> str:
    """Return the default home currency. One for which the caller gave a rate cannot be it."""
    rates, income = Rates("eur"), dict.fromkeys((line.currency for line in lines), 0.0)
    for line in lines:
        if line.amount > 0 and not line.transfer and not is_moved(line):
            income[line.currency] += rates.worth(line) or line.amount
    return max((code for code in income if code not in typed), key=income.__getitem__, default="")


def _pair_exchanges(lines: Sequence[Line], rates: Rates) -> Iterator[Judgement]:
    """Mark both legs of each exchange in place. Wise's file gives both on one row, which leaves nothing to judge."""
    outs = {(x.file, x.row): x for x in lines if x.transfer and x.amount < 0}
    given = [Pair(outs.get((x.file, x.row), x), x) for x in lines if x.transfer and x.amount > 0]
    found = find_exchanges(lines, rates, Rates("eur"))
    for out, arrival in (pair for pair in [*given, *found] if pair.out.currency != pair.arrival.currency):
        out.transfer, arrival.transfer, out.other_leg, arrival.other_leg = arrival.account, out.account, arrival, out
        out.is_paired = arrival.is_paired = True
    for pair in found:
        facts = true_of(exchange=any(map(is_exchanged, pair)), in_moved=is_moved(pair.arrival))
        yield from filter(None, [judge("exchanges", facts, list(pair))])


def _doubt_inverted_rates(rates: Rates, day: date, inputs: Household, sheet: Sheet) -> None:
    for at, given in enumerate(inputs.exchange_rates or ()):
        usual = rates.reference(given.currency.lower(), given.since or day)
        if usual and abs(given.rate * usual.value - 1) < _NEAR < abs(given.rate / usual.value - 1) / 2:
            typed = inputs.model_dump(mode="json", exclude_none=True, include={"exchange_rates"})
            typed["exchange_rates"][at]["rate"] = rounded(1 / given.rate, 8)
            worth = f"One {given.currency.upper()} is about {float(usual.value):.4g} {rates.home.upper()}"
            fixes = [Fix("Turn the rate over", typed, suggested=True)]
            sheet.warn("exchange_rate_inverted", f"{worth}, so the rate given looks upside down.", fixes, "open")
