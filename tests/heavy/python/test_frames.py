"""`import workings`, with values from NumPy and pandas."""

import numpy as np
import pandas as pd
import pytest

from tests.support.calls import faults
from workings import InvalidInput, calculate, calculate_batch

LEDGER = pd.DataFrame(
    {
        "date": pd.to_datetime(["2026-01-02", "2026-01-14", "2026-01-29"]),
        "account": "Main",
        "amount": [2000.125, -1100.125, -100.075],  # 799.925 of 2,000.125 is 40.0%
        "category": ["Income", "Rent", None],
    }
)


def test_numpy_numbers_keep_the_digits_that_they_show():
    # As a float, a float32 of 0.45 is 0.44999998, and would round down.
    assert (
        calculate("operating-cycle", dso=np.float32(0.45), dio=np.int64(2), decimals=np.uint8(1))["operating_cycle"]
        == 2.5
    )
    assert faults("operating-cycle", dso=np.nan, dio=np.bool_(True)) == {
        "dso": "Must be a finite number.",
        "dio": "Must be a number, not true or false.",
    }


@pytest.mark.parametrize("as_of", [np.datetime64("2026-02-01T12:00"), pd.Timestamp("2026-02-01")])
@pytest.mark.parametrize("frame", [LEDGER, LEDGER.set_index("date"), LEDGER[::-1], LEDGER.convert_dtypes()])
@pytest.mark.parametrize("source", ["transactions", "files"])
def test_a_frame_is_a_list_of_rows_or_a_file(source, frame, as_of):
    result = calculate("savings-rate", **{source: frame}, as_of=as_of, excluded_categories=np.array(["Gifts"]))
    assert (result["rate"], result["inputs"]["excluded_categories"]) == (40, ["Gifts"])


def test_a_statement_keeps_the_labels_in_its_index():
    ends = pd.to_datetime(["2025-12-31", "2024-12-31"])
    figures = [[7.3e11, 6e11], [1.2e11, 0.8e11], [np.nan, 1e9]]
    statement = pd.DataFrame(figures, ["Total Revenue", "Accounts Receivable", "Inventory"], ends)
    for frame in (statement, statement.T):
        latest = calculate("efficiency-report", files=[frame])["periods"][-1]
        assert (latest["end"], latest["ratios"]["days_sales_outstanding"]) == ("2025-12-31", 50)  # 365 × 100 ÷ 730


def test_a_batch_of_a_frame_takes_an_empty_cell_as_left_out():
    rows = pd.DataFrame({"dso": [45, np.nan], "dio": [60, 1], "decimals": [np.nan, 1]}, pd.Index(["a", "b"], name="id"))
    good, bad = calculate_batch("operating-cycle", rows)["results"]
    assert (good["id"], good["operating_cycle"], bad["error"]["detail"]) == ("a", 105, "dso: Is required.")


def test_the_headings_of_a_frame_are_matched_as_those_of_a_file():
    rows = pd.DataFrame({"DSO": [45], " Dio ": [60]})
    assert calculate_batch("operating-cycle", rows)["results"][0]["operating_cycle"] == 105
    with pytest.raises(InvalidInput, match=r"company: .* not a known column"):
        calculate_batch("operating-cycle", rows.assign(company="Acme"))


def test_a_missing_date_is_refused():
    assert list(faults("savings-rate", transactions=LEDGER, as_of=pd.NaT)) == ["as_of"]
