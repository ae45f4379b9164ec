"""Streams HTML from lxml's parser to a handler. No tree is built, and nothing is fetched or run."""

import re
from types import SimpleNamespace

from lxml import etree

from workings.core import limits
from workings.files.archives import Allowance, File
from workings.files.text import whole_text
from workings.files.xml_parser import XmlHandler

_DECLARED = re.compile(rb"""(?i)(?:<meta[^<>]*charset|<\?xml[^<>]*encoding)\s*=\s*["']?([\w-]+)""")
_WESTERN = ("iso-8859-1", "latin1", "ascii", "us-ascii")  # HTML's standard reads all of these as cp1252


def parse_html(handler: XmlHandler, file: File) -> None:
    """Give the handler each element, with names in lower case. The parser closes what the page leaves open."""
    Allowance().take(file, cells=file.content.count(b"<") // 2)
    declared = found[1].decode().lower() if (found := _DECLARED.search(file.head)) else ""
    text = whole_text(file, "cp1252" if declared in _WESTERN else declared)
    start, end = handler.callbacks(file, limits.HTML_NESTING)
    target = SimpleNamespace(start=start, end=end, data=handler.text, close=lambda: None)
    etree.fromstring(text.encode(), etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True, no_network=True))
