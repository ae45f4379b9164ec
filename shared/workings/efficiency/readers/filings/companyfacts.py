"""Reads the SEC's companyfacts, which has every filing of one company."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from workings.core import strict_json
from workings.core.data import load_data
from workings.core.errors import InvalidInput, MalformedRequest
from workings.core.fields import Number
from workings.core.wording import listed, quoted
from workings.efficiency.readers.filings.filer import Filing, TaggedAmount, day_of, filer_of
from workings.efficiency.readers.filings.reader import as_part, wanted_tags
from workings.efficiency.readers.parts import CompanyPart, StatementContext
from workings.efficiency.tags import item_like
from workings.files.grids import File

_AMOUNT = Number()
_PROXY_FORMS = ("DEF", "PRE")  # their figures illustrate pay, and restate nothing


def read(file: File, context: StatementContext) -> list[CompanyPart]:
    document = _company_in(file, _parsed(file))
    concepts = [pair for tags in document["facts"].values() if isinstance(tags, dict) for pair in tags.items()]
    wanted, amounts = wanted_tags(file, context), list[TaggedAmount]()
    for tag, concept in concepts:
        if tag in wanted:
            amounts += _amounts(file, tag, concept)
        elif item_like(tag):
            with suppress(InvalidInput):
                amounts += _amounts(file, tag, concept)
    name, cik = (str(document.get(key) or "") for key in ("entityName", "cik"))
    return [as_part(file, name, cik, filer_of(file.name, amounts, [tag for tag, _ in concepts]), context)]


def _company_in(file: File, document: Any) -> Any:
    """Return the companyfacts, even if saved inside a record of its own. Other JSON is refused by its kind."""
    records = [document, *document.values()] if isinstance(document, dict) else []
    companies = [each for each in records if isinstance(each, dict) and isinstance(each.get("facts"), dict)]
    if len(companies) == 1:
        return companies[0]
    top = document[0] if isinstance(document, list) and document else document
    keys, data = list(top) if isinstance(top, dict) else [], load_data(__package__, "other_json.toml")
    kind = next(kind for kind in data["kinds"] if set(kind["keys"]) <= set(keys))
    seen, advice = listed(list(map(quoted, keys))) or "no keys", data["advice"][kind["advice"]]
    raise file.refusal(f"this JSON is {kind['name']}, and not SEC companyfacts. It has {seen}. {advice}")


def _parsed(file: File) -> Any:
    try:
        encoding = json.detect_encoding(file.content)
        return strict_json.loads(file.content if encoding == "utf-8" else file.content.decode(encoding).encode(), "it")
    except (UnicodeError, InvalidInput, MalformedRequest) as error:
        raise file.refusal(f"{error} Save it again as the SEC serves it.") from None


def _amounts(file: File, tag: str, concept: Any) -> list[TaggedAmount]:
    amounts, place = [], tag
    try:
        for unit, facts in concept["units"].items():
            for number, fact in enumerate(facts if re.fullmatch("[A-Z]{3}", unit) else (), 1):
                place = f"fact {number} of {tag} in {unit}"
                filing = _filing(fact["filed"], str(fact.get("form") or "")[:30], str(fact.get("accn") or "")[:30])
                value, start = fact["val"], fact.get("start") or None
                if type(value) is not int or abs(value) > 10**20:
                    value = _AMOUNT.read(value)
                amounts.append(TaggedAmount(filing, tag, unit, start and day_of(start), day_of(fact["end"]), value))
    except (AttributeError, KeyError, TypeError, ValueError):
        expected = "under units, with val a number, and end and filed as YYYY-MM-DD"
        raise file.refusal(f"{place} is not as the SEC writes it: {expected}.") from None
    return [amount for amount in amounts if not amount.filing.form.startswith(_PROXY_FORMS)]


@lru_cache(maxsize=1024)
def _filing(filed: str, form: str, accession: str) -> Filing:
    return Filing(day_of(filed), f"{form} {accession} filed {day_of(filed)}", form)
