"""A number is read as it was meant, shown as it was worked out, and marked if it is not the person's own."""

import json
import re

import pytest
from playwright.sync_api import expect

from workings import catalog

# What is typed, and the JSON that is sent. Text is refused by the API.
READINGS = {
    "en-US": {
        "(1,200.5)": -1200.5, "$12,000.50": 12000.5, "007": 7, ".5": 0.5, "4,125": 4125, "4.125": 4.125,
        "1.200,50": 1200.5, "12,34,567.5": 1234567.5, "1,20": "1,20", "0,125": "0,125", "1,2,3": "1,2,3", "-": "-",
    },
    "de-DE": {
        "4,125": 4.125, "4.125": 4125, "1.200,50": 1200.5, "1.234.567": 1234567, "12,5": 12.5, "12.5": 12.5,
        "0.125": 0.125, "1 200 €": 1200, "1.20,5": "1.20,5",
    },
    "fr-FR": {"4,125": 4.125, "4.125": 4.125, "1\u202f200,50": 1200.5, "1.200,50": 1200.5, "−3,5": -3.5},
    "de-CH": {"1’200.50": 1200.5, "4,125": 4.125},
    "en-IN": {"₹1,25,000": 125000, "1,00,00,000.25": 10000000.25},
    "ar-EG": {"١٬٢٠٠٫٥": 1200.5},
}  # fmt: skip

TWO_WAYS = r".{0,20}(?:\d,\d|(?<![\d.\u202f])[1-9]\d{0,2}\.\d{3}(?![\d.])).{0,20}"  # 8,600 or 4.125


def sent_for(visitor, typed):
    visitor.enter(Setup=typed)
    visitor.field("Setup").press("Enter")
    visitor.settled()
    return visitor.sent["setup"]


@pytest.mark.parametrize("locale", READINGS)
def test_a_number_is_read_in_the_browsers_locale_and_a_doubtful_one_is_refused(visit, locale):
    visitor = visit("automation-budget", locale=locale)
    assert {typed: sent_for(visitor, typed) for typed in READINGS[locale]} == READINGS[locale]


def test_a_long_number_is_sent_digit_for_digit(visit):
    visitor = visit("automation-budget")
    sent_for(visitor, "123456789012345.6789")
    assert json.loads(visitor.posted.post_data, parse_float=str)["setup"] == "123456789012345.6789"


@pytest.mark.parametrize(
    ("locale", "taken", "other", "meant"),
    [("de-DE", "4 point 125", "4125", 4125), ("en-US", "4125", "4 point 125", 4.125)],
)
def test_an_ambiguous_number_says_how_it_was_taken_and_offers_the_other_reading(visit, locale, taken, other, meant):
    visitor = visit("automation-budget", locale=locale)
    sent_for(visitor, "4,125")
    expect(visitor.form.locator(".reading:not(:empty)")).to_have_text(f"Read as {taken}. I meant {other}")
    visitor.press(f"I meant {other}")
    visitor.calculate()
    assert visitor.sent["setup"] == meant
    expect(visitor.form.locator(".reading:not(:empty)")).to_have_count(0)


def test_a_link_has_the_same_numbers_in_every_locale(visit):
    link = "automation-budget?setup=5000.5&rollout=1&software=2&support=3&review=4&rate=4.125&hours=60"
    visitor = visit(link, locale="de-DE")
    expect(visitor.state).to_have_text("Result")
    assert (visitor.sent["setup"], visitor.sent["rate"]) == (5000.5, 4.125)
    expect(visitor.field("Setup")).to_have_value("5\u202f000.5")
    expect(visitor.field("Hourly rate")).to_have_value("4.1250")
    visitor.enter(Rollout="1,5")
    assert visitor.copied("Copy link") == f"{visitor.url}/#/{link.replace('rollout=1', 'rollout=1.5')}"


def test_no_figure_in_a_german_browser_can_be_read_two_ways(visit):
    def shown():
        visitor.unfold_all()
        typed = visitor.form.locator("input").evaluate_all("(all) => all.map((input) => input.value)")
        drawn = visitor.page.locator("canvas").evaluate_all("(all) => all.map((canvas) => canvas.ariaLabel)")
        text = " ".join([visitor.page.locator("main").inner_text(), *typed, *drawn])
        return re.sub(r"(Point|Comma) \(\S+\)", "", text)  # the choices of a file's decimal mark

    visitor = visit("automation-budget", locale="de-DE")
    visitor.enter(Hourly_rate="4,125")
    visitor.calculate()
    assert visitor.sent["rate"] == 4.125
    expect(visitor.conclusion).to_contain_text("8\u202f600")
    for calculator in catalog.everything():
        if len(calculator.figures.__annotations__) > 1:
            visitor.go_to(calculator.title)
            assert not re.findall(TWO_WAYS, shown()), calculator.name


def test_a_refusal_in_a_german_browser_has_its_limit_in_the_same_style(visit):
    visitor = visit("compare-options?draws=999999999&options.0.name=A&options.0.lines.0.name=B", locale="de-DE")
    expect(visitor.page.get_by_role("alert")).to_contain_text(re.compile(r"at most \d+\s000"))


def test_a_link_keeps_the_examples_marks(visit):
    sender = visit("compare-options")
    sender.field("Amount of line 1").first.fill("777")
    sender.enter(Hourly_rate="55")
    sender.calculate()
    reader = visit(sender.copied("Copy link").partition("#/")[2])
    expect(reader.page.locator(".leftovers")).to_have_text(sender.page.locator(".leftovers").text_content())
    marks = [one.form.locator(".tag").all_text_contents() for one in (sender, reader)]
    assert marks[0] == marks[1]
    assert set(marks[0]) == {"", "Example"}


def test_the_examples_values_are_marked_and_named_and_can_be_cleared(visit):
    visitor = visit("cash-release")
    # A day's sales are 5,000 and a day's costs 2,000. The example's target DPO of 36 is 6 days sooner than 42.
    visitor.enter(Revenue="1825000", Cost_of_goods_sold="730000", Days_sales_outstanding="50", Target_DSO="45")
    visitor.enter(Days_inventory_outstanding="60", Days_payables_outstanding="42")
    visitor.calculate()
    expect(visitor.tile("Cash released, once")).to_have_text("13,000")
    expect(visitor.form.locator(".field:has(.tag:not(:empty)) label")).to_have_text(["Target DPO", "Cost of capital"])
    expect(visitor.page.locator(".leftovers")).to_contain_text("Target DPO (36 days), Cost of capital (8%).")
    visitor.press("Clear them")
    expect(visitor.tile("Cash released, once")).to_have_text("25,000")
    expect(visitor.page.locator(".leftovers")).to_have_count(0)
    visitor.press("Start empty")
    assert {field.input_value() for field in visitor.form.locator("input").all()} == {""}
    expect(visitor.conclusion).to_have_count(0)


def test_the_mark_follows_a_row_that_moves(visit):
    visitor = visit("write-actions")
    visitor.press("Add action")
    visitor.enter(
        Name="mine", Daily_volume="1", Time_by_hand="60", Cases_checked="9", Cases_wrong="0", Hourly_rate="20"
    )
    for label in ("Reversible", "Severe"):
        visitor.field(label).select_option("true")
    visitor.unfold("close_ticket")
    visitor.page.get_by_role("button", name="Remove action").first.click()
    visitor.calculate()
    visitor.apply("Clear them")
    assert [action["name"] for action in visitor.sent["actions"]] == ["mine"]
    expect(visitor.state).to_have_text("Result")


def test_a_figure_is_not_padded_to_its_neighbours_places(visit):
    # A quarter has 91.25 days, and 91.25 × 692 ÷ 1,000 is 63.145.
    visitor = visit(
        "efficiency-report?periods.0.label=Q1.2025&periods.0.revenue=1000&periods.0.receivables=692"
        "&basis=ending&frequency=quarterly"
    )
    visitor.open_evidence()
    for row, shown in (("Days in period", "91.25"), ("Days sales outstanding", "63.1")):
        expect(visitor.page.get_by_role("row", name=row).get_by_role("cell")).to_have_text(shown)
    expect(visitor.page.locator("summary", has_text="steps")).to_contain_text(["Q1.2025"])


@pytest.mark.parametrize("name", ["2025-03", "hourly_rate"])
def test_a_name_is_shown_as_it_was_given(visit, name):
    visitor = visit("write-actions")
    visitor.unfold("close_ticket")
    visitor.enter(Name=name)
    visitor.calculate()
    visitor.unfold_all()
    expect(visitor.page.get_by_role("columnheader", name=name)).to_be_visible()
    expect(visitor.conclusion).to_contain_text(name)
    expect(visitor.page.locator(".result")).not_to_contain_text("Mar 2025")
