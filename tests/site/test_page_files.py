import gzip
import json
import re
from base64 import b64decode

import pytest

from tests.support.calls import call
from workings.core import limits
from workings_functions import page
from workings_functions.local.event import gateway_event
from workings_functions.local.functions import invoke


def linked_from_the_page():
    return re.findall(r'(?:href|src)="(/static/[^"]+)"', call("GET", "/").text)


def static(path):
    edition = linked_from_the_page()[0].split("/")[2]
    return f"/static/{edition}/{path}"


@pytest.fixture(scope="module")
def loaded():
    return {path: call("GET", path) for path in [*linked_from_the_page(), static("vendor/chart.js")]}


@pytest.fixture
def web_copy(tmp_path, monkeypatch):
    """An empty folder served in place of the page's own."""
    monkeypatch.setattr(page, "WEB", tmp_path)
    yield tmp_path
    forget_files()


def forget_files():
    for remembered in (page._files, page._edition, page._gzipped):
        remembered.cache_clear()


def test_the_page_is_served_at_the_root_with_no_key(monkeypatch):
    monkeypatch.setenv("WORKINGS_API_KEY_HASHES", "0" * 64)
    answer = call("GET", "/")
    assert (answer.status, answer.headers["content-type"]) == (200, "text/html; charset=utf-8")
    assert "<title>Workings</title>" in answer.text


def test_every_file_that_the_page_loads_is_served_as_its_type(loaded):
    types = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
    for path, answer in loaded.items():
        assert answer.status == 200, path
        assert answer.headers["content-type"].startswith(types[path.rpartition(".")[2]])
        assert answer.headers["x-content-type-options"] == "nosniff"


def test_the_page_links_one_script_one_stylesheet_and_an_icon():
    assert set(linked_from_the_page()) == set(map(static, ("js/page.js", "css/page.css", "img/icon.svg")))


def test_no_module_or_export_goes_unused():
    sources = {path: path.read_text(encoding="utf-8") for path in page.WEB.rglob("*.js")}
    imported = {
        ((path.parent / target).resolve(), name)
        for path, source in sources.items()
        for names, target in re.findall(r'import \{([^}]+)\} from "(.+)"', source)
        for name in re.findall(r"\w+", names)
    }
    exported = {
        (path.resolve(), name)
        for path, source in sources.items()
        for name in re.findall(r"^export (?:async )?\w+ (\w+)", source, re.MULTILINE)
    }
    assert exported == imported
    assert {path.resolve() for path in sources} - {path for path, _ in imported} == {(page.WEB / "main.js").resolve()}


def test_the_menu_says_which_calculators_read_files_and_which_give_a_single_figure():
    menu = {entry["name"]: entry for entry in call("GET", "/menu").json["calculators"]}
    assert list(menu) == [entry["name"] for entry in call("GET", "/v1").json["calculators"]]
    kinds = {name: (entry["reads_files"], entry["is_single"]) for name, entry in menu.items()}
    assert kinds["savings-rate"] == kinds["efficiency-report"] == (True, False)
    assert kinds["asset-turnover"] == kinds["cash-conversion-cycle"] == (False, True)
    assert kinds["cash-release"] == (False, False)
    assert menu["efficiency-comparison"]["items"]["cogs"] == "Cost of goods sold"


def test_the_chart_library_comes_from_its_package():
    assert "Chart.js v4." in call("GET", static("vendor/chart.js")).text[:100]
    assert not (page.WEB / "vendor").exists()


def test_the_policy_allows_no_other_origin_and_nothing_inline():
    policy = call("GET", "/").headers["content-security-policy"]
    sources = {name: rest for name, *rest in map(str.split, policy.split(";"))}
    assert sources.pop("require-trusted-types-for") == ["'script'"]
    for closed in ("default-src", "base-uri", "form-action", "frame-ancestors"):
        assert sources[closed] == ["'none'"]
    assert {source for allowed in sources.values() for source in allowed} == {"'self'", "'none'"}


def test_files_are_cached_for_good_and_the_page_is_checked_each_time(loaded):
    assert call("GET", "/").headers["cache-control"] == "no-cache"
    assert all("immutable" in answer.headers["cache-control"] for answer in loaded.values())


def test_an_unchanged_page_is_not_sent_again():
    tag = call("GET", "/").headers["etag"]
    again = call("GET", "/", headers={"If-None-Match": tag})
    assert (again.status, again.text) == (304, "")
    assert call("GET", "/", headers={"If-None-Match": 'W/"older"'}).status == 200


def test_a_change_to_any_file_changes_the_addresses(web_copy):
    (web_copy / "index.html").write_text('<script src="/static/{edition}/js/page.js">')
    (web_copy / "js").mkdir()
    addresses = set()
    for content in ("1", "2"):
        (web_copy / "js/other.js").write_text(content)
        forget_files()
        addresses.update(linked_from_the_page())
    assert len(addresses) == 2


def test_a_file_asked_for_under_an_old_address_is_sent_but_not_cached():
    answer = call("GET", "/static/older/js/page.js")
    assert (answer.status, answer.headers["cache-control"]) == (200, "no-store")


@pytest.mark.parametrize(
    ("accepted", "is_gzipped"),
    [("gzip, deflate, br", True), ("br, gzip;q=0.5", True), ("gzip;q=0", False), ("identity", False), ("", False)],
)
def test_the_largest_file_fits_a_lambda_reply_and_is_gzipped_only_if_that_is_accepted(accepted, is_gzipped):
    path = static("vendor/chart.js")
    reply = invoke("SiteFunction", gateway_event("GET", path, b"", {"Accept-Encoding": accepted}))
    assert len(json.dumps(reply)) < limits.PAYLOAD_BYTES
    assert ("Content-Encoding" in reply["headers"]) == reply["isBase64Encoded"] == is_gzipped
    text = gzip.decompress(b64decode(reply["body"])).decode() if is_gzipped else reply["body"]
    assert text == call("GET", path).text


@pytest.mark.parametrize("path", ["js/absent.js", "../page.py", "js/../../page.py", "js/..%2F..%2Fpage.py", "js", ""])
def test_nothing_but_the_pages_own_files_is_served(path):
    answer = call("GET", static(path))
    assert (answer.status, answer.json["code"]) == (404, "not_found")
