"""Each family's main job in Firefox, from the first page to a printed one. The browser is German."""

import pytest

from tests.heavy.browser.firefox import running_firefox
from tests.heavy.browser.paper import Printed
from tests.heavy.browser.visitor import SAMPLES


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with running_firefox(tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox


@pytest.fixture
def firefox(browser, server):
    browser.open(server.url)
    yield browser
    assert browser.errors == []


def is_on_the_first_printed_page(firefox, text):
    printed = Printed(firefox.printed())
    assert len(printed.pages) <= 3
    assert printed.first_page_has_a_chart
    return printed.count(text, page=0) > 0


def test_a_business_case_is_typed_and_printed(firefox):
    firefox.click("main a", "finance review")
    firefox.click("button", "Start empty")
    typed = {"Setup": "1.200", "Rollout": "0", "Software": "0", "Support": "0", "Review": "0", "Hourly rate": "12,5"}
    for label, text in (typed | {"Hours freed": "32", "Horizon": "12", "Discount rate": "0"}).items():
        firefox.enter(label, text)
    firefox.click("button", "Calculate")
    assert "3\u202f600" in firefox.text(".conclusion")  # 12 × 32 × 12.5 − 1,200
    assert is_on_the_first_printed_page(firefox, "3 600")


def test_statements_are_read_and_printed(firefox, tmp_path):
    statements = tmp_path / "statements.csv"
    statements.write_text("Item,2023-12-31,2024-12-31\nRevenue,700,730\nAccounts receivable,50,70\n")
    firefox.click("main a", "use its cash")
    firefox.choose_files(statements)
    firefox.text(".state", "Result")
    assert firefox.text(".tiles > div", "Days sales outstanding").startswith(
        "Days sales outstanding30 "
    )  # 365 × 60 ÷ 730
    assert is_on_the_first_printed_page(firefox, "30 days")


def test_a_households_files_give_their_rate_and_are_printed(firefox):
    firefox.click("main a", "income do I keep")
    firefox.choose_files(SAMPLES / "checking.csv", SAMPLES / "card.csv")
    firefox.text(".state", "Result")
    assert firefox.text(".rates .amount") == "40%"
    firefox.click("summary", "Payees and months")
    assert firefox.text(".counted li", "VANGUARD")
    assert is_on_the_first_printed_page(firefox, "12 000")
