"""`import workings`, with Python's own values. NumPy and pandas are in tests/heavy/python."""

import gzip
import io
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

import workings
from tests.support.calls import faults, post
from workings import calculate, calculate_batch
from workings.core import limits

LEDGER = "Date,Payee,Amount\n2026-01-02,Škoda,£2000\n2026-01-29,Rent,-£1200\n"  # 40% is saved
FEBRUARY = date(2026, 2, 1)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "bank.csv").write_text(LEDGER, encoding="utf-8")
    return tmp_path / "bank.csv"


def test_a_file_is_a_path_bytes_or_an_open_file(path):
    with path.open("rb") as binary, path.open(encoding="utf-8") as text:
        named = [[path], path, (binary,), [text], path.parent.glob("*.csv"), [{"path": path, "account": "Main"}]]
        unnamed = [
            [LEDGER.encode()],
            gzip.compress(LEDGER.encode()),
            [io.BytesIO(LEDGER.encode())],
            io.StringIO(LEDGER),
        ]
        for files, name in [*((each, "bank.csv") for each in named), *((each, "file") for each in unnamed)]:
            result = calculate("savings-rate", files=files, as_of=FEBRUARY)
            assert (result["rate"], result["inputs"]["files"][0]["name"]) == (40, name)
            assert "Škoda" in str(result["payees"])
    assert workings.workbook("savings-rate", files=path, as_of=FEBRUARY).startswith(b"PK")


def test_text_is_never_taken_for_a_path(path):
    assert "pathlib.Path" in faults("savings-rate", files=[str(path)])["files.0"]
    assert list(faults("savings-rate", files=[{"path": str(path)}])) == ["files.0.path"]
    assert list(faults("savings-rate", files=str(path))) == ["files"]
    with pytest.raises(workings.InvalidInput, match=r"pathlib\.Path"):
        calculate_batch("operating-cycle", str(path))


def test_a_file_that_cannot_be_read_is_named(path, monkeypatch):
    assert "absent.csv: No such file" in faults("savings-rate", files=[path, path.with_name("absent.csv")])["files.1"]
    with path.open(encoding="ascii") as text:
        assert "'rb'" in faults("savings-rate", files=[text])["files.0"]
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100)
    with pytest.raises(workings.WorkingsError, match=r"files\.1: The files are over"):
        calculate("savings-rate", files=[path, path])


def test_dates_and_tuples_stand_for_text_and_lists():
    late = datetime(2026, 1, 31, 23, 30, tzinfo=timezone(timedelta(hours=-8)))  # February in UTC
    lines = (
        {"date": date(2026, 1, 2), "account": "Main", "amount": 2000, "category": "Income"},
        {"date": late, "account": "Main", "amount": -1200, "category": "Rent"},
    )
    assert calculate("savings-rate", transactions=lines, as_of=datetime(2026, 2, 1, tzinfo=UTC))["rate"] == 40
    example = workings.catalog.find("business-case").example
    assert calculate("business-case", **{**example, "ranges": {"rate": (1, 99)}})["inputs"]["ranges"]["rate"] == [1, 99]


def test_a_list_that_contains_itself_is_refused():
    endless = []
    endless.append(endless)
    assert list(faults("savings-rate", transactions=endless)) == ["transactions.0"]


def test_a_batch_takes_rows_or_a_table_and_answers_as_the_api_does(tmp_path):
    rows = [{"id": "a", "dso": 45, "dio": 60.5}, {"id": 2.5, "dso": -1, "dio": 2}]
    answer = calculate_batch("operating-cycle", iter(rows))
    assert answer == post("/v1/efficiency/operating-cycle/batch", rows).json
    assert answer["results"][0] == answer["results"][0] | {"id": "a", "operating_cycle": 105.5}
    assert answer["results"][1]["error"]["errors"][0]["field"] == "dso"
    (tmp_path / "rows.csv").write_text("dso;dio\n1,250;2\n")
    for mark, days in ((",", 3.3), (".", 1252)):
        [result] = calculate_batch("operating-cycle", tmp_path / "rows.csv", decimal_mark=mark)["results"]
        assert result["operating_cycle"] == days
    with pytest.raises(workings.WorkingsError, match="has no batch"):
        calculate_batch("savings-rate", [])


@pytest.mark.parametrize("mode", ["r", "rb"])
def test_one_open_file_can_be_passed_twice(tmp_path, mode):
    (path := tmp_path / "bank.csv").write_text("Date,Payee,Amount\n2026-01-01,Pay,2000\n2026-01-31,Rent,-1200\n")
    with path.open(mode) as file:
        rates = [workings.calculate("savings-rate", files=[file], as_of="2026-02-01")["rate"] for _ in range(2)]
    assert rates == [40, 40]
