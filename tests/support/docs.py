"""The manual's pages, and the code blocks in them."""

import re

from tests.support.calls import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    """Return each block's language and text, and the block of output straight after it, if there is one."""
    pattern = r"^```(\w+)\n(.*?)^```\n(?:\n```(?:json|text)\n(.*?)^```\n)?"
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
