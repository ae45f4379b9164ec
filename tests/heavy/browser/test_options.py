"""Quotes typed as tables of lines, and how they compare."""

import re

from playwright.sync_api import expect

from workings import catalog

# Undiscounted, over 24 months: 1,200 at once for 100 a month of cash, and 2 hours a month at 50.
BUY = (
    "compare-options?horizon_months=24&annual_discount_percent=0&rate=50&options.0.name=Buy"
    "&options.0.lines.0.name=Price&options.0.lines.0.kind=cost&options.0.lines.0.amount=1200"
    "&options.0.lines.0.every=once&options.0.lines.1.name=Postage&options.0.lines.1.kind=benefit"
    "&options.0.lines.1.amount=100&options.0.lines.2.name=Hours&options.0.lines.2.kind=benefit"
    "&options.0.lines.2.amount=2&options.0.lines.2.basis=time"
)


def test_an_option_is_typed_from_nothing_by_keyboard(visit):
    visitor = visit("compare-options")
    visitor.press("Start empty")
    visitor.field("Name of the option").fill("Buy")
    visitor.field("Name of line 1").focus()
    for typed in ("Postage", "B", "100"):
        visitor.page.keyboard.type(typed)
        visitor.page.keyboard.press("Tab")
    visitor.press("Add line")
    visitor.page.keyboard.type("Price")
    visitor.field("Amount of line 2").fill("1200")
    visitor.field("Every of line 2").select_option("once")
    visitor.field("Low of line 2").fill("1300")
    visitor.enter(Discount_rate="0")
    visitor.calculate()
    expect(visitor.field("Low of line 2")).to_be_focused()
    expect(visitor.field("Low of line 2")).to_have_accessible_description(re.compile("Must be at most the amount"))
    visitor.field("Low of line 2").fill("")
    visitor.calculate()
    visitor.open_evidence()
    expect(visitor.row("Cash view", "Net present value")).to_have_text(["2,400"])  # 36 × 100 − 1,200
    expect(visitor.page.get_by_role("heading", name="Economic view")).to_have_count(0)  # it would be the same
    visitor.press("Remove line 1")
    visitor.calculate()
    expect(visitor.tile("Best in cash")).to_have_text("Doing nothing")


def test_a_copy_starts_another_option_and_both_are_charted_and_laid_out_by_year(visit):
    visitor = visit(BUY)
    visitor.press("Copy option")
    visitor.page.keyboard.type("Rent")
    visitor.field("Amount of line 1").last.fill("60")
    visitor.field("Every of line 1").last.select_option("month")
    visitor.field("High of line 1").last.fill("160")
    visitor.calculate()
    expect(visitor.tile("Best in cash")).to_have_text("Buy")
    visitor.open_evidence()
    expect(visitor.row("Cash view", "Net present value")).to_have_text(["1,200.00", "960.00"])
    expect(visitor.row("Years of Buy", "Price")).to_have_text(["−1,200", "0", "0", "−1,200", "−1,200"])
    expect(visitor.row("Years of Rent", "Net with the value of time")).to_have_text(
        ["0", "1,680", "1,680", "3,360", "3,360"]
    )

    economic, cash, _, (npvs, ranges, worst) = visitor.drawn_charts()
    assert [[point["y"] for point in option] for option in cash] == [
        list(range(-1200, 1201, 100)),
        list(range(0, 961, 40)),
    ]
    assert [option[-1]["y"] for option in economic] == [3600, 3360]
    assert (npvs, worst, ranges[0]) == ([1200, 960], [1200, -1440], [1200, 1200])
    # The rent is a triangle from 60 to 160 that peaks at 60, so a share p of draws is above 160 − 100√p.
    exact = [2400 - 24 * (160 - 100 * share**0.5) for share in (0.1, 0.9)]
    assert all(abs(drawn - wanted) < 40 for drawn, wanted in zip(ranges[1], exact, strict=True))


def test_a_copy_of_the_example_is_still_marked_and_a_removal_can_be_undone(visit):
    visitor = visit("compare-options")
    visitor.page.get_by_role("button", name="Copy option").first.click()
    expect(visitor.field("Name of the option").last).to_have_value("Subscribe (copy)")
    expect(visitor.field("Amount of line 1").last).to_have_accessible_description(re.compile("Example"))
    visitor.page.get_by_role("button", name="Remove option").first.dblclick()
    expect(visitor.field("Name of the option")).to_have_count(2)
    visitor.press("Undo")
    expect(visitor.field("Name of the option").first).to_have_value("Subscribe")


def test_a_line_that_was_typed_over_is_the_persons_whole_when_the_example_is_cleared(visit):
    example = catalog.find("compare-options").example["options"][0]
    visitor = visit("compare-options")
    for number in (1, 2, 3):
        visitor.field(f"Name of line {number}").first.fill(f"Mine {number}")
    visitor.calculate()
    visitor.apply("Clear them")
    lines = [line | {"name": f"Mine {number}"} for number, line in enumerate(example["lines"][:3], 1)]
    assert visitor.sent["options"] == [{"name": example["name"], "lines": lines}]


def test_a_blank_line_or_option_does_not_block_calculate_or_unmark_the_others(visit):
    visitor = visit("compare-options")
    visitor.page.get_by_role("button", name="Add line").first.click()
    visitor.press("Add option")
    visitor.calculate()
    assert visitor.sent == catalog.find("compare-options").example
    expect(visitor.conclusion).to_be_visible()
    expect(visitor.field("Amount of line 1").first).to_have_accessible_description(re.compile("Example"))
