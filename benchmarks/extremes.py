"""Requests just inside each limit, past it, and full of faults."""

import gzip
import io
import json
import zipfile
from collections.abc import Callable, Sequence
from typing import Any

import xlsxwriter

from benchmarks import ledgers
from tests.support.files import upload, with_sheet_data, workbook, zipped
from workings.core import limits
from workings.core.calendar import month_end
from workings.efficiency.items import ITEMS
from workings_functions.local.event import gateway_event

Event = dict[str, Any]
SAVINGS, REPORT = "/v1/savings/savings-rate", "/v1/efficiency/efficiency-report"
MB = limits.MEGABYTE
HEADER = b"Date,Payee,Category,Amount\n"
_AS_LETTERS = str.maketrans("0123456789", "abcdefghij")


def packed(body: bytes | dict[str, Any], path: str = SAVINGS) -> Event:
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    return gateway_event("POST", path, gzip.compress(data, 6), {"Content-Encoding": "gzip"})


def files(*contents: bytes, path: str = SAVINGS, **more: Any) -> Event:
    options = {"as_of": ledgers.AS_OF, "months_count": 24, **more} if "savings" in path else {}
    uploads = [
        upload(content if content[:2] in (b"PK", b"\x1f\x8b") else gzip.compress(content, 6)) for content in contents
    ]
    return packed({"files": uploads} | options, path)


def understated_zip() -> bytes:
    """Its directory declares 1,000 bytes for an entry of 300 MB."""
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", bytes(300 * MB))
        archive.infolist()[0].file_size = 1000
    return out.getvalue()


def shared_text_bomb() -> bytes:
    book = xlsxwriter.Workbook(out := io.BytesIO())
    book.add_worksheet().write_column(0, 0, ["x" * 30_000] * 10_000)
    book.close()
    return out.getvalue()


def distinct(row: str, count: int) -> bytes:
    return HEADER + "".join(row.format(number) for number in range(count)).encode()


def different_payees(count: int, length: int) -> bytes:
    """In their letters, so that no two are folded into one."""
    names = (f"{number:z>{length}}".translate(_AS_LETTERS) for number in range(count))
    return ("Date,Payee,Amount\n" + "".join(f"2025-01-01,{name},-1\n" for name in names)).encode()


def many_sheets(count: int, rows: int) -> bytes:
    def sheet(number: int) -> list[list[object]]:
        return [["Date", "Payee", "Amount"], *(["2025-01-01", f"Payee {number} {row}", -1] for row in range(rows))]

    return workbook(**{f"S{number}": sheet(number) for number in range(count)})


def stacked_statements(count: int, labels: Sequence[str]) -> bytes:
    header = "".join(f",{month_end(1990, month)}" for month in range(1, 401))
    return ("\n".join([header, *(label + ",7" * 400 for label in labels), ""]) * count).encode()


def huge_samples() -> dict[str, Any]:
    action = {"daily_volume": 9, "manual_seconds": 60, "sample_size": 10**9, "reversible": True, "severe": False}
    actions = [
        action | {"name": str(n), "sample_errors": 2_000_000 * (n + 1), "error_seconds": 90 + n} for n in range(200)
    ]
    return {"hourly_rate": 30, "approval_seconds": 59, "confidence_percent": 0.95, "actions": actions}


WITHIN: dict[str, Callable[[], Event]] = {
    "a register of 299,000 rows": lambda: files(ledgers.register(299_000)),
    "a workbook of 150,000 rows": lambda: files(with_sheet_data(ledgers.sheet_rows(150_000))),
    "100 bank files of 2,900 rows": lambda: files(*(ledgers.bank_file(2900, seed) for seed in range(100))),
    "100,000 inline transactions": lambda: packed({"transactions": ledgers.inline(100_000), "as_of": ledgers.AS_OF}),
    "4 million cells": lambda: files(
        HEADER[:-1] + b",x" * 996 + b"\n" + (b"2025-01-01,a,b,-1" + b",xy" * 996 + b"\n") * 3990
    ),
    "64 MB of long cells": lambda: files(distinct("2025-01-01,{0}" + "x" * 200 + "€,a,-1\n", 280_000)),
    "the same with emoji, and a rule": lambda: files(
        distinct("2025-01-01,{0}" + "x" * 200 + "🍕,,-1\n", 280_000), rules=[{"contains": "rent", "category": "Home"}]
    ),
    "299,000 different payees": lambda: files(different_payees(299_000, 33)),
    "299,000 categories": lambda: files(distinct("2025-01-01,a,c{0},-1\n", 299_000)),
    "299,000 times of day": lambda: files(distinct("2025-01-01T10:00:00.{0},a,c,-1\n", 299_000)),
    "997 trailing commas over 299,000 rows": lambda: files(
        HEADER[:-1] + b"," * 996 + b"\n" + b"2025-01-01,a,b,-1\n" * 299_000
    ),
    "the same in a statement": lambda: files(
        b",2025" + b"," * 997 + b"\nRevenue,9\n" + distinct("Row {0},1\n", 299_000)[len(HEADER) :], path=REPORT
    ),
    "400 sheets of 200 rows": lambda: files(many_sheets(400, 200)),
    "100 statements of 400 periods": lambda: files(stacked_statements(100, ["Revenue"]), path=REPORT),
    "200 samples of a billion, at a confidence of 0.95%": lambda: packed(huge_samples(), "/v1/budget/write-actions"),
    "a statement of 299,000 rows": lambda: files(
        b",2025\nRevenue,9\n" + distinct("Row {0},1\n", 299_000)[len(HEADER) :], path=REPORT
    ),
}
PAST: dict[str, Callable[[], Event]] = {
    "a gzipped body of 1 GB": lambda: gateway_event(
        "POST", SAVINGS, gzip.compress(bytes(50 * MB)) * 20, {"Content-Encoding": "gzip"}
    ),
    "a gzipped file of 1 GB": lambda: files(gzip.compress(bytes(50 * MB)) * 20),
    "a zipped file of 300 MB": lambda: files(zipped({"a.csv": bytes(300 * MB)})),
    "zips within a zip": lambda: files(zipped(dict.fromkeys(map(str, range(50)), zipped({"a.csv": b"\n" * 60 * MB})))),
    "archives ten deep": lambda: files(_nested(10)),
    "30,000 files in a zip": lambda: files(zipped(dict.fromkeys(map(str, range(30_000)), "a"))),
    "101 files": lambda: files(*[HEADER] * 101),
    "60 million rows": lambda: files(HEADER + b"\n" * 60 * MB),
    "60 million columns": lambda: files(b"," * 60 * MB),
    "3 million columns": lambda: files(b"ab," * 3_000_000),
    "a cell of 60 MB": lambda: files(HEADER + "😀".encode() + b"x" * 60 * MB),
    "a workbook of 300 MB": lambda: files(with_sheet_data(" " * 300 * MB)),
    "a workbook's farthest cell": lambda: files(
        with_sheet_data('<row><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')
    ),
    "a workbook's cells without addresses": lambda: files(
        with_sheet_data("<row>" + "<c/>" * 16_000 + '<c><v>1</v></c></row><row r="1000000"><c><v>1</v></c></row>')
    ),
    "one long text in every cell of a workbook": lambda: files(shared_text_bomb()),
    "997 headings over 299,000 short rows": lambda: files(
        HEADER[:-1] + b",x" * 996 + b"\n" + b"2025-01-01,a,b,-1\n" * 299_000
    ),
    "100 full statements of 400 periods": lambda: files(stacked_statements(100, ITEMS), path=REPORT),
    "50,000 different payees of 1,000 letters": lambda: files(different_payees(50_000, 1000)),
    "700,000 splits": lambda: packed({"transactions": [{"splits": [{"amount": 0}] * 700_000}]}),
    "a million unknown fields": lambda: packed({f"{number:x}": 1 for number in range(1_000_000)}),
    "a million levels of JSON": lambda: packed(b"[" * 1_000_000),
    "8 million JSON values": lambda: packed(b"[" + b"{}," * 8_000_000 + b"1]"),
    "100,001 inline transactions": lambda: packed({"transactions": [{}] * 100_001}),
}
FAULTY: dict[str, Callable[[], Event]] = {
    "700,000 empty accounts": lambda: packed(b'{"accounts": [' + b"{}," * 700_000 + b"{}]}"),
    "100,000 faulty transactions": lambda: packed({"transactions": [dict.fromkeys("abcdefghijkl", 1)] * 100_000}),
    "100,000 faulty splits": lambda: packed({"transactions": [{"splits": [{}] * 100_000}]}),
    "1.4 million faulty names": lambda: packed({"income_categories": [1] * 1_400_000}),
    "a zip that understates its size": lambda: files(understated_zip()),
    "a number of 20 million digits": lambda: packed(b'{"months_count": 0.' + b"9" * 20_000_000 + b"}"),
    "an exponent of a billion": lambda: packed(b'{"months_count": 1e1000000000}'),
}


def _nested(depth: int) -> bytes:
    return gzip.compress(_nested(depth - 1)) if depth else HEADER
