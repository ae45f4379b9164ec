"""Builds statements for tests, and asks for reports on them."""

import json
from datetime import date, timedelta

import pytest

from workings import WorkingsError, calculate
from workings.core.upload import as_upload


def uploads(*contents):
    """Each content is text or bytes, sent as `a.csv`, `b.csv` and so on."""
    return [
        as_upload(f"{name}.csv", content if isinstance(content, bytes) else content.encode())
        for name, content in zip("abcdef", contents, strict=False)
    ]


def report(*contents, **options):
    return calculate("efficiency-report", files=uploads(*contents), **options)


def comparison(*contents, **options):
    return calculate("efficiency-comparison", files=uploads(*contents), **options)


def fixes_of(answer, code=None):
    """Those of a result's warnings, or of a refusal."""
    if isinstance(answer, WorkingsError):
        return [fix.offered() for fault in answer.faults for fix in fault.fixes]
    return [fix for each in answer["warnings"] if code in (None, each["code"]) for fix in each.get("fixes", ())]


def fixed(answer, *contents, code=None, choice=0, **options):
    """The report after one of the fixes that `answer` offers."""
    return report(*contents, **options | fixes_of(answer, code)[choice]["set"])


def checks(result):
    return [(check["name"], check["passed"]) for check in result["checks"]]


def refusal(*contents, **options):
    with pytest.raises(WorkingsError) as refused:
        report(*contents, **options)
    return refused.value


def ratio(result, name):
    return [period["ratios"][name] for period in result["periods"]]


def figure(result, item):
    return [period["figures"].get(item, {}).get("value") for period in result["periods"]]


def ends(result):
    return [period["end"] for period in result["periods"]]


def fact(span, value, filed=None, form="10-K"):
    """`span` is `END` or `START/END`. The fiscal year and period are the filing's, and wrong for the fact."""
    *start, end = span.split("/")
    filed = filed or str(date.fromisoformat(end) + timedelta(30))
    entry = {"end": end, "val": value, "accn": f"0000000001-{filed}", "fy": 1999, "fp": "Q1", "form": form}
    return entry | {"filed": filed} | ({"start": start[0]} if start else {})


def companyfacts(taxonomy="us-gaap", **tags):
    """Each tag is given a list of facts in dollars, or such lists by unit."""
    concepts = {tag: {"units": facts if isinstance(facts, dict) else {"USD": facts}} for tag, facts in tags.items()}
    return json.dumps({"cik": 1, "entityName": "Example Inc.", "facts": {taxonomy: concepts}})
