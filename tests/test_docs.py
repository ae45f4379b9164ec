"""The manual's links lead somewhere, and its generated pages are current."""

import re

import pytest

from docs.generate import documents
from tests.support.calls import ROOT
from tests.support.codes import codes_in, codes_in_source
from tests.support.docs import PAGES
from workings.core import limits


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_generated_pages_are_current():
    behind = [name for name, text in documents().items() if (ROOT / "docs" / name).read_text(encoding="utf-8") != text]
    assert behind == [], "Run: make docs"


def test_every_warning_and_error_code_is_on_some_page():
    codes = codes_in_source() - {"error"}  # the base class's, which is never raised
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert {"zero_average", "stale_data", "restated", "mixed_lines", "total_row", "function_timeout"} < codes
    assert [code for code in codes if f"`{code}`" not in manual] == []


def test_a_code_that_could_escape_that_check_is_refused():
    with pytest.raises(AssertionError, match="in full"):
        list(codes_in('sheet.warn(f"negative_{name}", "")'))


def test_each_limit_has_a_row_of_its_own_in_the_manual():
    rows = re.findall(r"^\| ([\d,]+)( MB)? \| \S", (ROOT / "docs/limits.md").read_text(encoding="utf-8"), re.MULTILINE)
    stated = [int(number.replace(",", "")) * (limits.MEGABYTE if unit else 1) for number, unit in rows]
    assert stated == [value for name, value in vars(limits).items() if name.isupper() and name != "MEGABYTE"]
