"""What PDF statements and filings cost, each in a new process: `python -m benchmarks.documents`.

Give the path of a real, unpacked filing to measure that too.
"""

import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from tests.support.documents import inline_filing, pdf, tagged
from workings.core.calendar import month_end

ROUNDS = 5
LINES_ON_A_PAGE = 28  # each with a second line of details
_TIMED = """
import sys, time
from pathlib import Path
{}
started = time.process_time()
{}
print(time.process_time() - started, int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024)
"""
_OURS = """from workings import calculate
from workings.core.upload import as_upload
files = [as_upload(Path(path).name, Path(path).read_bytes()) for path in sys.argv[1:]]"""
PROGRAMS = {
    "savings": (_OURS, "assert all(x['passed'] for x in calculate('savings-rate', files=files)['checks'])"),
    "report": (_OURS, "assert calculate('efficiency-report', files=files)['periods']"),
    "ixbrlparse": ("", "from ixbrlparse import IXBRL; assert IXBRL(open(sys.argv[1])).numeric"),
}


def statement(month: int, pages: int) -> bytes:
    """A month whose lines go on over some pages, with dates that have no year and a balance on each."""
    first, balance, texts = date(2025, month, 1), 50_000.0, []
    for page in range(pages):
        lines = [f"Account 12345678\n{first:%d %B %Y} to {month_end(2025, month):%d %B %Y}"]
        lines += [] if page else [f"Opening balance{balance:>50,.2f}"]
        lines.append(f"{'Date':10}{'Details':28}{'Paid out':>10}{'Paid in':>12}{'Balance':>12}")
        for at in range(page * LINES_ON_A_PAGE, (page + 1) * LINES_ON_A_PAGE):
            day, amount = first + timedelta(at // pages), -(at * 37 + month) % 9000 / 100 + 1
            balance += amount if at % 2 else -amount
            lines.append(f"{day:%d %b}    CORNER GROCER {at % 50:<14}{amount:>{22 if at % 2 else 10},.2f}".ljust(60))
            lines[-1] += f"{balance:>12,.2f}\n          REF {at:06} CARD 4411"
        texts.append("\n".join([*lines, f"Page {page + 1} of {pages}"]))
    return pdf(*texts[:-1], f"{texts[-1]}\nClosing balance{balance:>50,.2f}")


def filing(megabytes: int) -> bytes:
    """A 10-K as filers' tools write them: mostly styled cells, with about 700 facts in a megabyte."""
    style = '<td style="padding:2px 1pt;text-align:right;vertical-align:top"><span style="font-size:9pt">{}</span></td>'
    facts = [tagged("Revenues", "2024-01-01/2024-12-31", 1000), tagged("InventoryNet", "2024-12-31", 90)]
    for at in range(700 * megabytes):
        fact = tagged(f"Other{at % 500}", f"2024-12-31Part{at // 5}", f"{at:,}", format="ixt:num-dot-decimal", scale=6)
        facts.append(f"<table><tr>{style.format(fact)}{style.format('Some text') * 10}</tr></table>")
    return inline_filing(*facts).encode()


def measure(label: str, contents: list[bytes], *programs: str) -> None:
    """Print each program's median CPU time, imports included, and its peak memory. They take turns."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"file{at}") for at in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        rounds = [[cost(program, paths) for program in programs] for _ in range(ROUNDS)]
    size = sum(map(len, contents)) / 2**20
    for at, program in enumerate(programs):
        seconds, memory = map(median, zip(*(each[at] for each in rounds), strict=True))
        ratio = f"{median(each[0][0] / each[at][0] for each in rounds):.2f}" if at else ""
        print(f"| {label} | {program} | {size:.1f} | {seconds:.2f} | {memory:.0f} | {ratio} |", flush=True)


def cost(program: str, paths: list[Path]) -> list[float]:
    command = [sys.executable, "-W", "ignore", "-c", _TIMED.format(*PROGRAMS[program]), *paths]
    return list(map(float, subprocess.check_output(command, text=True).split()))


if __name__ == "__main__":
    print("| Input | Program | MB | CPU, s | Peak memory, MB | Workings ÷ this |\n|---|---|--:|--:|--:|--:|")
    for pages in (4, 40):
        measure(f"12 statements of {pages} pages", [statement(month, pages) for month in range(1, 13)], "savings")
    for label, content in [("A filing", filing(4)), *((path, Path(path).read_bytes()) for path in sys.argv[1:])]:
        measure(label, [content], "report", "ixbrlparse")
    measure("A filing ten times as large", [filing(40)], "report")
