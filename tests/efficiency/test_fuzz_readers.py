"""Sound statements give their ratios in any dress, and any file gives a result or a refusal.

Set FUZZ_EXAMPLES for a longer search.
"""

import csv
import io
import json
import os
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.statements import companyfacts, comparison, figure, ratio, report
from tests.support.workings import assert_workings_hold
from workings import WorkingsError

fuzz = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "60")))
chaos = settings(max_examples=fuzz.max_examples // 3)  # few of its files get past the readers

HEADINGS = ["2023", "2024", "FY25", "2024-12-31", "2025-03-31", "1900-01-01", "2199-12-31", "03/04/2024", "Dec 2024",
            "Q1 2025", "H2 24", "Jan - Dec 2024", "Oct '24 - Sep 22", "Feb 29 - Mar 31, 2025", "45657", "2023/24",
            "TTM", "3 Months Ended", "0 months ended Dec 31, 2024", "99 weeks to 1 May 2025", "Year ended February 29",
            "September 28,", "Fiscal 2024 (Feb 2, 2025)", "2024 USD", "12 mths",
            "Balance Sheet As at 12/31/2025"]  # fmt: skip
LABELS = ["Revenue", "COGS", "Inventory", "Total Income", "Income", "Total assets", "Gross profit", "Date", "Quarter",
          "Start", "Operating income", "Operating expenses", "Fixed assets", "Accumulated depreciation", "Cash Basis",
          "Operating activities", "Current assets", "Current liabilities", "in millions", "$m", "£'000",
          "Total", "Less: returns", "Finished goods", "Opening stock", "Net income", "Equity", "Acme Ltd",
          "Year to date", "Trial balance", "Balance changes", "Total Bank", "Loan", "Total for Income"]  # fmt: skip
AMOUNTS = ["", "", "0", "1", "-5", "(7", ")", "$", "-", "1,200", "1.200", "1,5", "2.5B", "1e29", "1e-29", "n/a", "12%"]
headings, labels, amounts = (st.sampled_from(pool) for pool in (HEADINGS, LABELS, AMOUNTS))
cells = headings | labels | amounts | st.text(max_size=6) | st.tuples(labels, headings, amounts).map(" ".join)
rows = (
    st.lists(cells, max_size=5)
    | st.tuples(labels, amounts, amounts, amounts)
    | st.tuples(headings, amounts, amounts, amounts)
)
headers = st.tuples(cells, headings, headings, headings) | st.tuples(cells, labels, labels, labels)
tables = st.tuples(st.lists(rows, max_size=1), headers, st.lists(rows, max_size=8))
options = st.fixed_dictionaries(
    {},
    optional={
        "frequency": st.sampled_from(["annual", "semiannual", "quarterly", "monthly", "ttm"]),
        "basis": st.sampled_from(["ending", "all_dates"]),
        "fiscal_year_end_month": st.integers(1, 12),
        "rows": st.sampled_from([{"cogs": ["row 2", "Gross profit"]}, {"revenue": "none"}, {"inventory": "column 2"}]),
        "day_count": st.just("actual"),
    },
)


def as_csv(rows, delimiter=","):
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerows(rows)
    return out.getvalue()


def assert_answered(*contents, **options):
    """Return how many of three requests gave a ratio."""
    worked = 0
    for ask in (report, partial(report, company="A", last_periods=1), comparison):
        with suppress(WorkingsError):
            result = ask(*contents, **options)
            json.dumps(result, allow_nan=False)
            assert_workings_hold(result)
            entries = result.get("periods") or result["companies"]
            worked += any(value is not None for entry in entries for value in entry["ratios"].values())
    return worked


NAMES = {
    "revenue": ["Revenue", "Net sales", "Turnover", "4000 Sales"],
    "cogs": ["COGS", "Cost of sales", "Cost of goods sold (note 4)"],
    "inventory": ["Inventory", "Stocks", "Inventories, net"],
    "receivables": ["Trade debtors", "Accounts receivable", "AccountsReceivable"],
    "payables": ["Trade creditors", "Accounts payable"],
}
DATED = [
    ["2023-12-31", "2024-12-31", "2025-12-31"],
    ["FY2023", "FY2024", "FY2025"],
    ["Mar 2023", "Mar 2024", "Mar 2025"],
]


@st.composite
def books(draw):
    """Return three years' figures, and a table of them in which every total adds up."""
    figures = {
        name: draw(st.lists(st.integers(1000 * at, 1000 * at + 999), min_size=3, max_size=3, unique=True))
        for name, at in {"cash": 1, "inventory": 3, "receivables": 7, "payables": 17, "cogs": 41, "revenue": 97}.items()
    }
    row = {name: [draw(st.sampled_from(NAMES.get(name, ["Cash"]))), *values] for name, values in figures.items()}
    profit = ["Gross profit", *(a - b for a, b in zip(figures["revenue"], figures["cogs"], strict=True))]
    current = [row["cash"], row["receivables"], row["inventory"]]
    total = ["Total current assets", *map(sum, list(zip(*current, strict=True))[1:])]
    table = [["Period", *draw(st.sampled_from(DATED))], row["revenue"], row["cogs"], profit, *current, total]
    return figures, [*table, row["payables"]]


def dressed(table, layout):
    if layout == "long":
        cells = [[day, row[0], value] for row in table[1:] for day, value in zip(table[0][1:], row[1:], strict=False)]
        return as_csv([["date", "metric", "value"], *cells])
    ways = {"across": table, "newest first": [[row[0], *row[:0:-1]] for row in table]}
    return as_csv(ways.get(layout) or zip_longest(*table, fillvalue=""))


layouts = st.sampled_from(["across", "newest first", "down", "long"])


@fuzz
@given(books(), layouts, st.sampled_from(["", "In thousands\n", "Acme Ltd\n"]))
def test_sound_books_give_their_cash_cycle_in_any_layout(drawn, layout, title):
    figures, table = drawn
    flows = {"receivables": figures["revenue"][2], "inventory": figures["cogs"][2], "payables": -figures["cogs"][2]}
    cycle = sum(365 * sum(figures[item][1:]) / 2 / flow for item, flow in flows.items())
    result = report(title + dressed(table, layout))
    assert ratio(result, "cash_conversion_cycle")[-1] == pytest.approx(cycle, abs=0.051)
    assert not result["provisional"]


def test_damaged_books_give_a_result_or_a_refusal_and_mostly_reach_the_arithmetic():
    reached = []

    @settings(fuzz, derandomize=True)
    @given(books(), layouts, st.data())
    def damage(drawn, layout, data):
        table = drawn[1]
        for _ in range(data.draw(st.integers(1, 2))):
            at = data.draw(st.integers(0, len(table) - 1))
            if data.draw(st.booleans()):
                table[at][data.draw(st.integers(0, len(table[at]) - 1))] = data.draw(cells)
            else:
                table.insert(at + 1, [data.draw(labels), *data.draw(st.lists(amounts, max_size=3))])
        chosen = data.draw(options)
        if chosen.get("frequency") not in ("annual", "ttm"):  # the books are yearly
            chosen.pop("frequency", None)
        reached.append(assert_answered(dressed(table, layout), **chosen) > 0)

    damage()
    assert sum(reached) > len(reached) / 2


@chaos
@given(st.lists(tables, min_size=1, max_size=2), options)
def test_any_table_gives_a_result_or_a_refusal(files, options):
    assert_answered(*(as_csv([*titles, header, *body]) for titles, header, body in files), **options)


@fuzz
@given(
    st.lists(st.integers(1, 3000) | st.integers(0, 10**9), min_size=6, max_size=6),
    st.sampled_from(["{}", "FY{}", "{}-12-31", "Dec 31, {}"]),
    st.sampled_from(["{}", "{:,}", "${:,}.00"]),
    st.sampled_from(",;\t"),
    st.booleans(),
    st.booleans(),
)
def test_figures_come_back_as_they_were_written(numbers, heading, amount, delimiter, newest_first, down):
    step = -1 if newest_first else 1
    revenue, other = numbers[:3], numbers[3:]
    table = [
        ["Period", *[heading.format(year) for year in (2022, 2023, 2024)][::step]],
        ["Rent", *map(amount.format, other)],
        ["Revenue", *map(amount.format, revenue[::step])],
    ]
    assert figure(report(as_csv(zip(*table, strict=True) if down else table, delimiter)), "revenue") == revenue


COLUMNS = {
    "ticker": st.sampled_from(["A", "A", "B", ""]), "date": headings, "metric": labels, "value": amounts,
    "Revenue": amounts, "Inventory": amounts, "2024": amounts, "statement": labels, "unit": labels, "": cells,
    "period": st.sampled_from(["FY", "Q1", "H2", "TTM", "3", ""]),
}  # fmt: skip


@st.composite
def keyed_tables(draw):
    """Long tables and panels, with rows that may be short."""
    usual = draw(
        st.sampled_from([["date", "metric", "value"], ["ticker", "date", "Revenue"], ["ticker", "metric", "2024"]])
    )
    header = draw(st.permutations(usual + draw(st.lists(st.sampled_from(list(COLUMNS)), max_size=3))))
    body = draw(st.lists(st.tuples(st.tuples(*map(COLUMNS.get, header)), st.integers(2, 12)), max_size=10))
    return as_csv([header, *(row[:length] for row, length in body)])


@chaos
@given(st.lists(keyed_tables(), min_size=1, max_size=2), options)
def test_any_long_table_or_panel_gives_a_result_or_a_refusal(files, options):
    assert_answered(*files, **options)


@chaos
@given(st.tuples(labels, headings).map(" ".join), st.lists(st.lists(labels | amounts, max_size=5), max_size=8), options)
def test_any_titled_statement_gives_a_result_or_a_refusal(title, body, options):
    assert_answered(as_csv([[title], *body]), **options)


stacked = st.sampled_from(["", "", "Q1", "Q2", "H1", "Dec", "Jan", "2024", "FY25", "Q1 FY25", "Q2 FY25", "2024-06-30",
                           "1 January 2024", "Total", "Actual", "Forecast", "U.S. dollars", "A", "B"])  # fmt: skip
stacked_tables = st.tuples(
    st.lists(st.lists(stacked, min_size=1, max_size=5), min_size=1, max_size=3),
    st.lists(st.tuples(labels, amounts, amounts, amounts, amounts), min_size=1, max_size=4),
)


@chaos
@given(st.lists(stacked_tables, min_size=1, max_size=2), options)
def test_any_stacked_header_gives_a_result_or_a_refusal(files, options):
    assert_answered(*(as_csv([*header, *body]) for header, body in files), **options)


@chaos
@given(headings, st.lists(st.tuples(labels, amounts, amounts), min_size=2, max_size=8), options)
def test_any_trial_balance_gives_a_result_or_a_refusal(heading, body, options):
    assert_answered(as_csv([[f"Trial balance {heading}"], ["Account", "Debit", "Credit"], *body]), **options)


@st.composite
def facts(draw):
    end = date(2022, 12, 31) + timedelta(91 * draw(st.integers(0, 8)) + draw(st.sampled_from([0, 0, 0, 1, 30])))
    days = draw(st.sampled_from([None, None, 91, 91, 182, 273, 364, 371, 30, 0, -90]))
    start = {} if days is None else {"start": str(end - timedelta(days - 1))}
    filed = str(end + timedelta(draw(st.sampled_from([30, 400]))))
    return {"end": str(end), "val": draw(st.integers(-1, 9) | st.floats(0, 1e12)), "filed": filed} | start


junk = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=3) | st.sampled_from(["0001-01-01", "9999-12-31"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["units", "USD", "val", "end"]), inner),
    max_leaves=3,
)
spoilt = st.builds(
    lambda fact, key, value: fact | {key: value}, facts(), st.sampled_from(["start", "end", "form"]), junk
)
tags = st.sampled_from(
    [
        "Revenues",
        "SalesRevenueNet",
        "CostOfGoodsSold",
        "CostOfServices",
        "InventoryNet",
        "Assets",
        "GrossProfit",
        "InventoryFinishedGoods",
        "InventoryRealEstate",
        "NetIncomeLoss",
        "StockholdersEquity",
    ]
)


@fuzz
@given(st.dictionaries(tags, st.lists(facts(), max_size=12), min_size=2), st.lists(spoilt | junk, max_size=1), options)
def test_any_companyfacts_gives_a_result_or_a_refusal(concepts, odd, options):
    assert_answered(companyfacts(**concepts, OperatingExpenses=odd), **options)
