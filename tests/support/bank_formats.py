"""January 2026 in each of the banks' own formats: 1,000 comes in and 600 goes out."""


def ofx_line(day, amount, name, kind="OTHER", more=""):
    return f"<STMTTRN>\n<TRNTYPE>{kind}\n<DTPOSTED>{day}\n<TRNAMT>{amount}\n<FITID>7\n<NAME>{name}\n{more}</STMTTRN>\n"


def ofx_statement(lines, account="<ACCTID>42<ACCTTYPE>CHECKING", tag="STMTRS"):
    return f"<{tag}><CURDEF>USD<BANKACCTFROM>{account}</BANKACCTFROM><BANKTRANLIST>\n{lines}</BANKTRANLIST></{tag}>"


def ofx(*statements):
    return f"OFXHEADER:100\nDATA:OFXSGML\n\n<OFX>{''.join(statements)}</OFX>"


def camt_entry(amount, mark, day, details="", status="BOOK"):
    return (
        f'<Ntry><Amt Ccy="EUR">{amount}</Amt><CdtDbtInd>{mark}</CdtDbtInd><Sts><Cd>{status}</Cd></Sts>'
        f"<BookgDt><DtTm>{day}</DtTm></BookgDt><ValDt><Dt>2026-02-02</Dt></ValDt><NtryDtls>{details}</NtryDtls></Ntry>\n"
    )


def camt_payment(creditor, amount=""):
    parties = f"<Dbtr><Pty><Nm>Us</Nm></Pty></Dbtr><Cdtr><Pty><Nm>{creditor}</Nm></Pty></Cdtr>"
    return f"<TxDtls><Amt>{amount}</Amt><RltdPties>{parties}</RltdPties></TxDtls>"


def camt(entries, closing="300.00"):
    balances = "".join(
        f"<Bal><Tp><CdOrPrtry><Cd>{kind}</Cd></CdOrPrtry></Tp><Amt>{amount}</Amt><CdtDbtInd>{mark}</CdtDbtInd></Bal>\n"
        for kind, amount, mark in (("OPBD", "100.00", "DBIT"), ("CLBD", closing, "CRDT"), ("CLAV", "9", "CRDT"))
    )
    return (
        '<?xml version="1.0"?>\n<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><BkToCstmrStmt><Stmt>'
        f"<Acct><Id><IBAN>NL00BANK01</IBAN></Id></Acct>\n{balances}{entries}</Stmt></BkToCstmrStmt></Document>"
    )


OFX_LINES = ofx_line("20260101000000[+13:NZDT]", "1000.00", "Works") + ofx_line(
    "20260131230000[-8:PST]", "-600.00", "Lord &amp; Lady"
)
OFX = ofx(ofx_statement(OFX_LINES))
CAMT_ENTRIES = camt_entry("1000", "CRDT", "2026-01-01T00:10:00+13:00") + camt_entry(
    "600.00", "DBIT", "2026-01-31T23:50:00-08:00", camt_payment("Lord &amp; Lady")
)
CAMT = camt(CAMT_ENTRIES)
MT940 = """:20:STATEMENT
:25:NL00BANK01
:28C:1/1
:60F:D251231EUR100,
:61:2512310101C1000,NTRFNONREF
:86:Works
:61:2602020131DR600,00NDDTNONREF//B1
:86:105?00LASTSCHRIFT?20Rent for Janu?21ary?32Lord & L
ady
:62F:C260131EUR300,00
-"""
QIF = """!Type:Bank
D1/ 1'26
T1,000.00
PWorks
^
D1/31'26
T-600.00
PLord & Lady
^
"""
FORMATS = {"OFX": OFX, "camt.053": CAMT, "MT940": MT940, "QIF": QIF}
