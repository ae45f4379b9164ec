"""Writes an account's lines as a bank would: in one of several formats, whole or in parts."""

from datetime import date
from decimal import Decimal
from itertools import accumulate, groupby
from typing import NamedTuple
from xml.sax.saxutils import escape


class Entry(NamedTuple):
    day: date
    payee: str
    amount: Decimal
    counts_as: str  # the truth: income, spending or neither
    balance: Decimal = Decimal(0)


class Bank(NamedTuple):
    """These are the habits of a country's tables."""

    headings: str = "Date,Description,Amount,Debit,Credit,Balance"
    dates: str = "%Y-%m-%d"
    separator: str = ","  # beside a semicolon, the decimal mark is a comma
    currency: str = "USD"


def with_balances(entries, opening):
    entries = sorted(entries, key=lambda entry: entry.day)
    totals = accumulate(entry.amount for entry in entries)
    return [entry._replace(balance=opening + total) for entry, total in zip(entries, totals, strict=True)]


def table(entries, bank, columns, sign=1, order=1):
    day, payee, *money = bank.headings.split(",")
    headings = dict(zip(("amount", "out", "in", "balance"), money, strict=True))

    def row(entry):
        sides = {"out": max(-entry.amount, 0), "in": max(entry.amount, 0)}
        cells = {name: f"{value:.2f}" if value else "" for name, value in sides.items()}
        cells |= {"amount": f"{sign * entry.amount:.2f}", "balance": f"{sign * entry.balance:.2f}"}
        figures = (cells[name].replace(".", "," if bank.separator == ";" else ".") for name in columns)
        return [entry.day.strftime(bank.dates), f'"{entry.payee}"', *figures]

    rows = [[day, payee, *map(headings.get, columns)], *map(row, entries[::order])]
    return "\n".join(map(bank.separator.join, rows)) + "\n"


def ofx(entries, bank, number, kind="CHECKING"):
    lines = "".join(
        f"<STMTTRN><TRNTYPE>{'CREDIT' if x.amount > 0 else 'DEBIT'}<DTPOSTED>{x.day:%Y%m%d}<TRNAMT>{x.amount:.2f}"
        f"<FITID>{x.day:%y%m%d}{abs(x.balance) * 100:.0f}<NAME>{escape(x.payee[:32])}</STMTTRN>\n"
        for x in entries
    )
    tag, source = ("CCSTMTRS", "CCACCTFROM") if kind == "CARD" else ("STMTRS", "BANKACCTFROM")
    account = f"<{source}><ACCTID>{number}{'' if kind == 'CARD' else f'<ACCTTYPE>{kind}'}</{source}>"
    statement = f"<{tag}><CURDEF>{bank.currency}{account}<BANKTRANLIST>\n{lines}</BANKTRANLIST></{tag}>"
    return f"OFXHEADER:100\nDATA:OFXSGML\n\n<OFX>{statement}</OFX>"


def mt940(entries, bank, number):
    def money(amount, between=""):
        return f"{'D' if amount < 0 else 'C'}{between}{abs(amount):.2f}".replace(".", ",")

    first, last = entries[0], entries[-1]
    lines = "".join(f":61:{x.day:%y%m%d}{money(x.amount)}NTRFNONREF\n:86:{x.payee}\n" for x in entries)
    opening = money(first.balance - first.amount, f"{first.day:%y%m%d}{bank.currency}")
    closing = money(last.balance, f"{last.day:%y%m%d}{bank.currency}")
    return f":20:1\n:25:10020030/{number}\n:28C:1\n:60F:{opening}\n{lines}:62F:{closing}\n-\n"


def camt(entries, bank, number):
    lines = "".join(
        f"<Ntry><Amt Ccy='{bank.currency}'>{abs(x.amount):.2f}</Amt><CdtDbtInd>{'CRDT' if x.amount > 0 else 'DBIT'}"
        f"</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>{x.day}</Dt></BookgDt><AddtlNtryInf>{escape(x.payee)}</AddtlNtryInf>"
        "</Ntry>\n"
        for x in entries
    )
    return (
        "<Document xmlns='urn:iso:std:iso:20022:tech:xsd:camt.053.001.04'><BkToCstmrStmt><Stmt>"
        f"<Acct><Id><IBAN>DE021002003000{number}</IBAN></Id></Acct>\n{lines}</Stmt></BkToCstmrStmt></Document>"
    )


def qif(entries, _bank, _number):
    return "!Type:Bank\n" + "".join(f"D{x.day:%m/%d/%Y}\nT{x.amount:.2f}\nP{x.payee}\n^\n" for x in entries)


FORMATS = {
    "signed": lambda entries, bank, _: table(entries, bank, ["amount"]),
    "with a balance": lambda entries, bank, _: table(entries, bank, ["amount", "balance"]),
    "newest first": lambda entries, bank, _: table(entries, bank, ["amount", "balance"], order=-1),
    "two sides": lambda entries, bank, _: table(entries, bank, ["out", "in", "balance"]),
    "OFX": ofx,
    "MT940": mt940,
    "camt": camt,
    "QIF": qif,
}
CARD_FORMATS = {
    "signed": FORMATS["signed"],
    "purchases positive": lambda entries, bank, _: table(entries, bank, ["amount"], sign=-1),
    "purchases positive, newest first": lambda entries, bank, _: table(entries, bank, ["amount"], sign=-1, order=-1),
    "what is owed": lambda entries, bank, _: table(entries, bank, ["amount", "balance"], sign=-1),
    "two sides": lambda entries, bank, _: table(entries, bank, ["out", "in"]),
    "OFX": lambda entries, bank, number: ofx(entries, bank, number, "CARD"),
}


def by_month(entries):
    return [list(month) for _, month in groupby(entries, key=lambda entry: entry.day.month)]


def overlapping(entries):
    return [entries[: 2 * len(entries) // 3], entries[len(entries) // 3 :]]


PARTS = {"whole": lambda entries: [entries], "by month": by_month, "overlapping": overlapping}
