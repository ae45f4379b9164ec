"""A savings rate for January 2026, from files."""

import pytest

from tests.support.files import upload
from workings import InvalidInput, calculate, catalog
from workings.core.suggestions import with_suggestions

BANK = (
    "Date,Description,Amount\n2026-01-01,Pay,1000.00\n" + "2026-01-14,Coffee,-5.00\n" * 2 + "2026-01-20,Rent,-590.00\n"
)


def rate(*files, **options):
    return calculate("savings-rate", **_request(files, options))


def flows(*files, **options):
    result = rate(*files, **options)
    return result["income"], result["spending"]


def warning(result, code):
    return next(found for found in result["warnings"] if found["code"] == code)


def fix(result, code, label=""):
    """What the first fix with this in its label sets."""
    return next(each["set"] for each in warning(result, code)["fixes"] if label in each["label"])


def refused(*files, **options):
    with pytest.raises(InvalidInput) as refusal:
        rate(*files, **options)
    return refusal.value.faults[0]


def accepted(*files, **options):
    """The result once every suggestion is applied."""
    request, _ = with_suggestions(catalog.find("savings-rate"), _request(files, options))
    return calculate("savings-rate", **request)


def _request(files, options):
    uploads = [file if isinstance(file, dict) else upload(file, f"file{index}.csv") for index, file in enumerate(files)]
    return {"files": uploads, "as_of": "2026-02-10"} | options


def moved(*files, **options):
    """Return the money in and out of all the files as they were read, before any judgement of what it was."""
    read = rate(*files, **options)["inputs"]["files"]
    return sum(each["money_in"] for each in read), -sum(each["money_out"] for each in read)
