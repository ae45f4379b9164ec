"""Seeded ledgers of any size, in each form that the savings calculators read."""

import random
from collections.abc import Iterator
from datetime import date, timedelta

AS_OF = "2026-01-01"
CATEGORIES = [f"Category {number}" for number in range(40)]


def transactions(count: int, seed: int = 1) -> Iterator[tuple[date, str, str, int]]:
    """Day, payee, category and cents, over two years. Nearly every amount is different, which is the slow case."""
    chance = random.Random(seed)
    for index in range(count):
        day, cents = date(2024, 1, 1) + timedelta(index * 730 // count), chance.randrange(1, 1_000_000)
        payee = f"Payee {chance.randrange(2000)}"
        yield (day, payee, "Income", 12 * cents) if index % 10 == 0 else (day, payee, chance.choice(CATEGORIES), -cents)


def register(count: int) -> bytes:
    rows = ["Account,Flag,Date,Payee,Category Group/Category,Category Group,Category,Memo,Outflow,Inflow,Cleared"]
    for day, payee, category, cents in transactions(count):
        group, name = ("Inflow", "Ready to Assign") if cents > 0 else ("Daily", category)
        sides = f"${max(0, -cents) / 100:.2f},${max(0, cents) / 100:.2f}"
        rows.append(
            f'"Checking","","{day:%m/%d/%Y}","{payee}","{group}: {name}","{group}","{name}","",{sides},"Cleared"'
        )
    return "\r\n".join(rows).encode("utf-8-sig")


def bank_file(count: int, seed: int = 1) -> bytes:
    rows = (
        f"{day:%d.%m.%Y};{payee};{str(cents / 100).replace('.', ',')} €"
        for day, payee, _, cents in transactions(count, seed)
    )
    return "\n".join(["Buchungstag;Buchungstext;Betrag", *rows]).encode()


def statement(count: int) -> bytes:
    """With a running balance, and a reference in each payee."""
    rows, balance = ["Date,Description,Amount,Balance"], 0
    for number, (day, payee, _, cents) in enumerate(transactions(count)):
        balance += cents
        rows.append(f"{day},{_letters(payee)} {payee} REF {number:08},{cents / 100:.2f},{balance / 100:.2f}")
    return "\n".join(rows).encode()


def _letters(payee: str) -> str:
    """So that payees stay apart once their digits are folded away."""
    return payee[6:].translate(str.maketrans("0123456789", "bcdfgklmnp"))


def ofx(count: int) -> bytes:
    lines = (
        f"<STMTTRN>\n<TRNTYPE>{'CREDIT' if cents > 0 else 'DEBIT'}\n<DTPOSTED>{day:%Y%m%d}120000[0:GMT]\n"
        f"<TRNAMT>{cents / 100:.2f}\n<FITID>{number}\n<NAME>{_letters(payee)} {payee}\n<MEMO>{category}\n</STMTTRN>\n"
        for number, (day, payee, category, cents) in enumerate(transactions(count))
    )
    start = "OFXHEADER:100\n\n<OFX><STMTRS><CURDEF>USD<BANKACCTFROM><ACCTID>1<ACCTTYPE>CHECKING</BANKACCTFROM>"
    return f"{start}<BANKTRANLIST>{''.join(lines)}</BANKTRANLIST></STMTRS></OFX>".encode()


def qif(count: int) -> bytes:
    lines = (
        f"D{day:%m/%d/%Y}\nT{cents / 100:.2f}\nP{payee}\nL{kind}\n^\n"
        for day, payee, kind, cents in transactions(count)
    )
    return f"!Type:Bank\n{''.join(lines)}".encode()


def mt940(count: int) -> bytes:
    lines = (
        f":61:{day:%y%m%d%m%d}{'DC'[cents > 0]}{abs(cents) // 100},{abs(cents) % 100:02}NTRFNONREF\n"
        f":86:166?00SEPA?20{category}?32{payee}\n"
        for day, payee, category, cents in transactions(count)
    )
    return f":20:1\n:25:1\n:60F:C240101EUR0,\n{''.join(lines)}:62F:C251231EUR0,\n-".encode()


def camt(count: int) -> bytes:
    lines = (
        f'<Ntry><Amt Ccy="EUR">{abs(cents) / 100:.2f}</Amt><CdtDbtInd>{"CRDT" if cents > 0 else "DBIT"}</CdtDbtInd>'
        f"<Sts>BOOK</Sts><BookgDt><Dt>{day}</Dt></BookgDt><NtryDtls><TxDtls><RltdPties><Cdtr><Nm>{payee}</Nm></Cdtr>"
        f"</RltdPties><RmtInf><Ustrd>{category}</Ustrd></RmtInf></TxDtls></NtryDtls></Ntry>\n"
        for day, payee, category, cents in transactions(count)
    )
    return f"<Document><BkToCstmrStmt><Stmt>{''.join(lines)}</Stmt></BkToCstmrStmt></Document>".encode()


def sheet_rows(count: int) -> str:
    """The `<row>` elements of a bank's workbook."""

    def row(number: int, *cells: object) -> str:
        contents = (
            f' t="inlineStr"><is><t>{cell}</t></is>' if isinstance(cell, str) else f"><v>{cell}</v>" for cell in cells
        )
        return (
            f'<row r="{number}">'
            + "".join(f'<c r="{c}{number}"{x}</c>' for c, x in zip("ABCD", contents, strict=True))
            + "</row>"
        )

    lines = enumerate(transactions(count), 2)
    body = (row(number, str(day), payee, category, cents / 100) for number, (day, payee, category, cents) in lines)
    return row(1, "Date", "Payee", "Category", "Amount") + "".join(body)


def inline(count: int) -> list[dict[str, object]]:
    return [
        {"date": str(day), "account": "Checking", "payee": payee, "category": category, "amount": cents / 100}
        for day, payee, category, cents in transactions(count)
    ]
