"""Links are a stored format. These are of version 1, and must open with the same inputs in every later release."""

import pytest

LINKS = {
    "automation-budget?setup=5000.5&rollout=10&software=200&support=100&review=5&rate=4.125&hours=40": {
        "setup": 5000.5, "rollout": 10, "software": 200, "support": 100, "review": 5, "rate": 4.125, "hours": 40,
    },
    "business-case?setup=1&rollout=2&software=3&support=4&review=5&rate=6&hours=7&ranges.hours.0=5&ranges.hours.1=9": {
        "setup": 1, "rollout": 2, "software": 3, "support": 4, "review": 5, "rate": 6, "hours": 7,
        "ranges": {"hours": [5, 9]},
    },
    "write-actions?hourly_rate=30&actions.0.name=send+%26+file&actions.0.daily_volume=9&actions.0.manual_seconds=60"
    "&actions.0.sample_size=50&actions.0.sample_errors=1&actions.0.reversible=true&actions.0.severe=false"
    "&actions.0.error_cash=2": {
        "hourly_rate": 30,
        "actions": [{
            "name": "send & file", "daily_volume": 9, "manual_seconds": 60, "sample_size": 50, "sample_errors": 1,
            "reversible": True, "severe": False, "error_cash": 2,
        }],
    },
    "efficiency-report?periods.0.label=FY2025&periods.0.revenue=900&periods.0.receivables=108&basis=ending": {
        "periods": [{"label": "FY2025", "revenue": 900, "receivables": 108}], "basis": "ending",
    },
    "savings-rate?months_count=2": {"months_count": 2},
}  # fmt: skip


def holds(sent, wanted):
    """The page may send defaults beside what the link gives."""
    if isinstance(wanted, dict):
        return all(name in sent and holds(sent[name], value) for name, value in wanted.items())
    if isinstance(wanted, list):
        return len(sent) == len(wanted) and all(map(holds, sent, wanted))
    return sent == wanted


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link.partition("?")[0])
def test_a_released_link_opens_with_its_inputs(visit, link):
    visitor = visit()
    visitor.page.goto("about:blank")
    with visitor.page.expect_response(lambda response: response.request.method == "POST") as answered:
        visitor.page.goto(f"{visitor.url}/#/{link}")
    assert answered.value.status == 200
    assert holds(answered.value.request.post_data_json, LINKS[link])
    if "months_count" not in link:  # which applies to the example's ledger
        assert "Example" not in visitor.form.locator(".tag").all_text_contents()
