"""On Lambda each request is an invocation, and a new account may have only ten at once."""

from playwright.sync_api import expect

LINK = "business-case?setup=1200&rollout=0&software=0&support=0&review=0&rate=40&hours=10"
FETCHED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .filter((entry) => entry.transferSize > 0)
  .map(({ name, fetchStart, responseEnd }) => [new URL(name).pathname, fetchStart, responseEnd])"""


def test_the_heaviest_first_load_is_a_few_requests_and_the_next_fetches_no_file(visit):
    def loaded():
        expect(visitor.state).to_have_text("Result")
        visitor.drawn_charts()
        return visitor.page.evaluate(FETCHED)

    visitor = visit(LINK)
    first = loaded()
    assert 6 <= len(first) <= 9  # and a browser with tabs may ask for the icon once more
    assert max(sum(start <= moment < end for _, start, end in first) for _, moment, _ in first) <= 4
    visitor.page.goto("about:blank")
    visitor.open(LINK)
    assert [path for path, *_ in loaded() if path.startswith("/static/")] == []


def test_a_file_dropped_on_the_first_page_fetches_only_the_chosen_calculator(visit):
    visitor = visit()
    visitor.drop("statements.csv", b"Item,2023-12-31,2024-12-31\nRevenue,700,730\nAccounts receivable,50,70\n")
    visitor.press("Efficiency report")
    expect(visitor.state).to_have_text("Result")
    asked = {request.url.removeprefix(visitor.url) for request in visitor.requests if "/v1" in request.url}
    assert asked == {"/v1/efficiency/efficiency-report"}


def test_a_throttled_load_can_be_tried_again(visit):
    visitor = visit()
    visitor.page.route("**/cash-release", lambda route: route.fulfill(status=429, body=""), times=1)
    visitor.open("cash-release")
    visitor.press("Try again")
    expect(visitor.state).to_have_text("Worked example")
