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


def test_the_limits_table_states_each_limit_as_it_is_set():
    section = (
        (ROOT / "docs/deploying.md").read_text(encoding="utf-8").partition("## Limits")[2].partition("Lambda shares")[0]
    )
    stated = {name: value for name, value in vars(limits).items() if name.isupper()}
    for name in stated.keys() - {"MEGABYTE", "FAULTS_LISTED", "LINE_CHARACTERS"}:
        megabytes, remainder = divmod(stated[name], limits.MEGABYTE)
        text = f"{stated[name]:,}" if remainder else f"{megabytes:,} MB"
        assert re.search(rf"(?<![\d,]){text}(?!,?\d)", section), name
