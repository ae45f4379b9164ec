"""Turns the filings of one company, in any format, into facts for the reconciler."""

from collections.abc import Sequence

from workings.core import limits
from workings.core.errors import InvalidInput
from workings.core.remarks import Remarks, file_fix
from workings.core.wording import as_hint, listed, nearest, quoted
from workings.efficiency.facts import NAMED, Fact
from workings.efficiency.items import BALANCES, FROM_GROSS_PROFIT, MAIN_ITEMS, NO_ROW, STATEMENT_ITEMS
from workings.efficiency.readers.filings.choice import facts_of
from workings.efficiency.readers.filings.filer import Filer
from workings.efficiency.readers.parts import CompanyPart, StatementContext, row_names
from workings.efficiency.tags import Measure, item_like, measures_of
from workings.files.grids import File


def wanted_tags(file: File, context: StatementContext) -> set[str]:
    """Return every tag that is listed for an item, or that the caller names."""
    rows = context.settings(file, None).rows or {}
    listed_tags = (tag for item in STATEMENT_ITEMS for each in measures_of(item) for term in each.terms for tag in term)
    return {*listed_tags, *(tag for names in rows.values() for name in row_names(names) for tag in _tags_in(name))}


def as_part(file: File, name: str, cik: str, filer: Filer, context: StatementContext) -> CompanyPart:
    """Return a filer under the caller's name for it, its own or else the file's, and its number at the SEC."""
    own = name.strip()[: limits.NAME_CHARACTERS] or file.name
    names = [context.settings(file, None).company, own, cik and f"CIK {cik.lstrip('0')[:20]}"]
    return CompanyPart(file._replace(content=b""), list(filter(None, names)), filer, combine)


def combine(parts: Sequence[CompanyPart], context: StatementContext, remarks: Remarks) -> list[Fact]:
    currencies = {part.content.currency: part.file.name for part in parts if part.content.currency}
    if len(currencies) > 1:
        found = listed([f"{currency} in {name}" for currency, name in currencies.items()])
        raise InvalidInput.at("files", f"The filings are in different currencies: {found}.", code="mixed_currencies")
    facts: list[Fact] = []
    for file, filer in ((part.file, part.content) for part in parts):
        facts += facts_of(filer, _measures(file, filer, context, remarks))
        if filer.other_currencies:
            others = listed(filer.other_currencies)
            remarks.note(f"In {file.name}, figures in {filer.currency} were used, and those in {others} left out.")
    items = {fact.line.item for fact in facts if fact.value is not None}
    if items.intersection(MAIN_ITEMS).issubset(BALANCES):
        raise _nothing_found(parts[0].file, parts[0].content)
    remarks.note("Each figure is the one filed last for its dates, and its source names the tag and the filing.")
    return facts


def _tags_in(name: str) -> list[str]:
    if name in (NO_ROW, FROM_GROSS_PROFIT):
        return []
    return [part.rpartition(":")[2] for part in name.replace(" ", "").split("+")]


def _measures(file: File, filer: Filer, context: StatementContext, remarks: Remarks) -> list[Measure]:
    """Return the measures of every item. Tags that the caller names take the place of an item's own."""
    measures = {item: measures_of(item) for item in STATEMENT_ITEMS}
    for item, named in (context.settings(file, None).rows or {}).items():
        names = row_names(named)
        unknown = [name for name in names if _tags_in(name) and filer.tags.isdisjoint(_tags_in(name))]
        for name in unknown:
            likely = nearest(name, {*filer.tags_seen[:5000]} - {name})
            fixes = [context.renaming(item, name, tag, file, file.name) for tag in likely]
            reason = f"{file.name} has no amounts tagged {quoted(name)}.{as_hint(likely)}"
            context.refuse_name(item, reason, fixes, remarks)
        if not unknown:
            measures[item] = [Measure(item, NAMED, tuple((tag,) for name in names for tag in _tags_in(name)))]
    return [measure for own in measures.values() for measure in own if measure.tags_among(filer.tags)]


def _nothing_found(file: File, filer: Filer) -> InvalidInput:
    seen = listed([quoted(tag) for tag in filer.tags_seen]) or "no tags"
    likes = [(tag, item) for tag in sorted(filer.tags) if (item := item_like(tag)) in ("revenue", "cogs")][:5]
    fixes = [file_fix(file.name, f"Use {tag} as {item}", rows={str(item): tag}) for tag, item in likes]
    wanted = "a year's or quarter's revenue or costs under US GAAP and IFRS tags such as Revenues and CostOfSales"
    return file.refusal(f"looked for {wanted}, and saw {seen}. Name the tags.", code="no_statements", fixes=fixes)
