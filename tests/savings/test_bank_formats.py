import re

import pytest

from tests.support.bank_formats import (
    CAMT,
    CAMT_ENTRIES,
    FORMATS,
    MT940,
    OFX,
    OFX_LINES,
    QIF,
    camt,
    camt_entry,
    camt_payment,
    ofx,
    ofx_line,
    ofx_statement,
)
from tests.support.calls import warning_codes
from tests.support.exports import accepted, fix, flows, moved, rate, refused, warning
from tests.support.files import upload, zipped


def lines(*files, **options):
    return rate(*files, explain="2026-01", **options)["lines"]


@pytest.mark.parametrize("layout", FORMATS)
def test_each_format_keeps_the_days_that_the_bank_wrote_and_names_the_payee(layout):
    result = rate(FORMATS[layout], explain="2026-01")
    (file,) = result["inputs"]["files"]
    assert (file["layout"], file["money_in"], file["money_out"]) == (layout, 1000, 600)
    assert (file["first_date"], file["last_date"], result["rate"]) == ("2026-01-01", "2026-01-31", 40)
    rent = result["lines"][1]
    assert rent["payee"] == "Lord & Lady"
    starts = {"OFX": "<STMTTRN>", "camt.053": "<Ntry>", "MT940": ":61:26", "QIF": "D1/31"}
    assert FORMATS[layout].splitlines()[rent["row"] - 1].startswith(starts.get(layout, ""))


@pytest.mark.parametrize("layout", FORMATS)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-16", "\r\n"), ("cp1252", "\r"), ("utf-8-sig", "\n")])
def test_however_it_is_saved_or_packed(layout, encoding, line_end):
    content = ("\n" + FORMATS[layout]).replace("Works", "Café").replace("\n", line_end).encode(encoding)
    assert flows(content) == flows(zipped({"a": content, "b": content})) == (1000, -600)


@pytest.mark.parametrize("whole", [CAMT, MT940])
def test_a_closing_balance_is_checked(whole):
    assert [(each["name"], each["passed"]) for each in rate(whole)["checks"]] == [("closing_balance", True)]
    short = re.sub(r"300([.,])00", r"290\g<1>00", whole)
    result = rate(short)
    assert (result["checks"][0]["passed"], warning(result, "check_failed")["kind"]) == (False, "open")
    told = rate(short, file_options=[{"file": "file0.csv", "check_balances": False}])
    assert (told["checks"], warning(told, "check_failed")["kind"]) == (result["checks"], "caveat")


def test_a_file_with_nothing_to_check_is_named():
    assert "Nothing was checked against a balance in file0.csv." in rate(OFX)["notes"]


def test_ofx_as_xml_reads_like_sgml():
    closed = re.sub(r"<(TRNTYPE|DTPOSTED|TRNAMT|FITID|NAME)>(.*)", r"<\1>\2</\1>", OFX[OFX.index("<OFX>") :])
    xml = '<?xml version="1.0"?><?OFX OFXHEADER="200"?>' + closed.replace("Works", "<![CDATA[A <b> & c]]>")
    assert [line["payee"] for line in lines(xml)] == ["A <b> & c", "Lord & Lady"]
    assert flows(xml.lower()) == flows(OFX.replace(".00", ",00")) == (1000, -600)


def test_an_ofx_accounts_type_gives_its_role_and_shows_a_card():
    sent = OFX_LINES + ofx_line("20260110", "-200", "Sent")
    broker = ofx_statement(ofx_line("20260111", "200", "Received"), "<ACCTID>9", "INVSTMTRS")
    card = ofx_statement(
        ofx_line("20260112", "-90", "Shop") + ofx_line("20260113", "10", "Xyz"), "<ACCTID>8", "CCSTMTRS"
    )
    result = accepted(ofx(ofx_statement(sent), broker, card))
    assert {each["name"]: each["role"] for each in result["accounts"]} == {"42": "budget", "8": "budget", "9": "asset"}
    assert (result["income"], result["spending"], result["moved_to_tracking"]) == (1000, -680, 200)


def test_one_number_for_two_types_is_two_accounts():
    savings = ofx_statement(ofx_line("20260131", "600", "Lord &amp; Lady"), "<ACCTID>42<ACCTTYPE>SAVINGS")
    assert flows(OFX, ofx(savings)) == (1000, 0)


def test_a_line_that_the_bank_reworded_is_known_by_its_id():
    assert flows(OFX, OFX.replace("Works", "WORKS LTD PAY")) == (1000, -600)


def test_ofx_lines_that_are_pending_balances_or_foreign():
    pending = "<STMTTRNP><TRNAMT>-5<DTTRAN>20260130</STMTTRNP>"
    foreign = ofx_line("20260120", "-10.00", "Café", more="<CURRENCY><CURRATE>1.25<CURSYM>EUR</CURRENCY>")
    converted = foreign.replace("CURRENCY", "ORIGCURRENCY")
    result = rate(
        ofx(ofx_statement(OFX_LINES + pending + foreign + converted + ofx_line("20260131", ".", "SALDO DIA")))
    )
    assert (result["spending"], "pending_left_out" in warning_codes(result)) == (-622.5, True)


@pytest.mark.parametrize("credit", ["1000", "-1000"])
def test_ofx_debits_that_are_positive_are_signed_by_their_type(credit):
    file = ofx(ofx_statement(ofx_line("20260101", credit, "A", "CREDIT") + ofx_line("20260131", "600", "B", "DEBIT")))
    assert (flows(file), warning(rate(file), "outflow_sign_assumed")["kind"]) == ((1000, -600), "assumed")
    assert sum(moved(file, **fix(rate(file), "outflow_sign_assumed"))) == int(credit) + 600


def test_the_period_that_a_file_states_shows_that_a_quiet_month_is_whole():
    quiet = OFX.replace("20260131", "20260105")
    assert "partial_last_month" in warning_codes(rate(quiet))
    stated = quiet.replace("<BANKTRANLIST>", "<BANKTRANLIST><DTSTART>20260101<DTEND>20260131")
    assert "partial_last_month" not in warning_codes(rate(stated))


def test_a_camt_batch_counts_by_its_payments_only_if_they_add_up():
    def payees(second):
        batch = camt_entry("50", "DBIT", "2026-01-15", camt_payment("Gas", "20") + camt_payment("Water", second))
        return [(line["payee"], line["amount"]) for line in lines(camt(batch))]

    assert (payees("30"), payees("31")) == ([("Gas", -20), ("Water", -30)], [(None, -50)])


def test_a_pending_camt_entry_is_left_out_of_the_figures_and_the_check():
    result = rate(camt(CAMT_ENTRIES + camt_entry("7", "DBIT", "2026-01-30", status="PDNG")))
    assert (result["spending"], result["checks"][0]["passed"]) == (-600, True)


def test_an_mt940_reversal_moves_the_other_way():
    reversals = ":61:260115RC30,NRTINONREF\n:61:260115RD5,NRTINONREF\n:62F:C260131EUR275,"
    result = rate(MT940.replace(":62F:C260131EUR300,00", reversals))
    assert (result["net_movement"], result["checks"][0]["passed"]) == (375, True)


def test_a_rule_finds_an_mt940_memo_across_its_subfields_and_the_banks_type():
    for text in ("rent for january", "lastschrift"):
        assert flows(MT940, rules=[{"contains": text, "treat_as": "excluded"}]) == (1000, 0)


def test_qif_gives_accounts_categories_splits_and_transfers():
    file = """!Type:Cat\nNGigs\nI\n^\n!Account\nNHouse loan\nTOth L\n^\n!Account\nNFund\nTInvst\n^
!Account\nNMain\nTBank\n^\n!Type:Bank\nD01/01/2026\nT500\nPOpening Balance\nL[Main]\n^
D01/02/2026\nT1000\nLGigs\n^\nD01/28/2026\nT-700\nLFood:Shop\nS[House loan]\n$-450\nS[Fund]\n$-100
SFood:Shop/Class\n$-140"""
    result = rate(file)
    assert (result["income"], result["spending"], result["moved_to_tracking"]) == (1000, -600, 100)
    assert result["reconciliation"]["starting_balance"] == 500


def test_an_ofx_comma_groups_thousands_where_other_amounts_have_a_decimal_point():
    assert flows(OFX.replace("1000.00", "1,000")) == (1000, -600)


def test_a_refund_that_a_household_filed_in_quicken_is_not_suggested_as_income():
    result = rate("!Type:Cat\nNPhone\nE\n^\n!Type:Bank\nD1/30'26\nT40.00\nPOak Mobile\nLPhone\n^\n")
    assert [each["code"] for each in result["warnings"] if each["code"] == "rule_suggested"] == []
    assert result["spending"] == 40


def test_qif_dates_that_could_be_either_are_refused_with_fixes():
    either = QIF.replace("1/31", "1/ 9")
    assert [flows(upload(either), **each.set) for each in refused(upload(either)).fixes] == [(1000, -600), (1000, 0)]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (OFX.replace("-600.00", "six"), "row 12: 'six' is not an amount"),
        (OFX.replace("20260131", "20260132"), "row 12: '20260132230000[-8:PST]' is not a date"),
        (OFX[:-40], "cut short"),
        (CAMT[:-40], "cut short"),
        (CAMT.replace("600.00", "-600"), "'-600' is not an amount"),
        (CAMT.replace("<Document", '<!DOCTYPE a [<!ENTITY e "x">]><Document'), "DOCTYPE"),
        (MT940.replace("DR600", "X600"), "row 7:"),
        (QIF.replace("T-600.00", "T"), "row 6: an empty cell"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place(file, message):
    assert message in refused(file).message


def test_one_of_two_currencies_can_be_measured_alone():
    assert flows(OFX, MT940.replace("1000,", "900,"), currency="EUR") == (900, -600)


@pytest.mark.parametrize("content", [ofx(), ofx(ofx_statement("")), "Date,Description,Amount\n"])
def test_a_download_of_dates_with_no_transactions_says_so(content):
    assert re.fullmatch(
        r"No transactions in \S+\. Download again, for dates that have some\.", refused(content).message
    )


def _garage(amount, id, more=""):
    return ofx_line("20260110", amount, "Garage", more=more).replace("<FITID>7", f"<FITID>{id}")


@pytest.mark.parametrize(("action", "spending"), [("REPLACE", -690), ("DELETE", -600)])
@pytest.mark.parametrize("new_id", ["g1", "g2"])
def test_an_ofx_correction_reaches_a_line_in_its_own_download_or_another(action, spending, new_id):
    wrong, right = _garage("-900", "g1"), _garage("-90", new_id, f"<CORRECTFITID>g1<CORRECTACTION>{action}")
    assert flows(ofx(ofx_statement(OFX_LINES + wrong + right))) == (1000, spending)
    assert flows(ofx(ofx_statement(OFX_LINES + right)), ofx(ofx_statement(OFX_LINES + wrong))) == (1000, spending)


def test_an_ofx_correction_can_itself_be_corrected():
    first = _garage("-90", "g2", "<CORRECTFITID>g1<CORRECTACTION>REPLACE")
    second = _garage("-9", "g3", "<CORRECTFITID>g2<CORRECTACTION>REPLACE")
    assert flows(ofx(ofx_statement(OFX_LINES + _garage("-900", "g1") + first + second))) == (1000, -609)


def test_a_void_qif_record_is_left_out_with_a_warning():
    file = QIF + "D1/20/2026\nT-400.00\nCV\nPPlumber\n^\n"
    assert flows(file) == (1000, -600)
    assert "pending_left_out" in warning_codes(rate(file))


def test_a_short_qif_takes_the_order_of_its_dates_from_another():
    short = "!Type:Bank\nD2/3/2026\nT-40.00\nPPlumber\n^\n"
    files = rate(short, QIF, as_of="2026-03-01")["inputs"]["files"]
    assert sorted(file["last_date"] for file in files) == ["2026-01-31", "2026-02-03"]


def test_an_ofx_period_that_ends_on_the_first_does_not_reach_into_that_month():
    file = OFX.replace("<BANKTRANLIST>", "<BANKTRANLIST><DTSTART>20260101<DTEND>20260201000000")
    assert [month["month"] for month in rate(file, as_of="2026-03-05")["months"]] == ["2026-01"]


@pytest.mark.parametrize(
    ("header", "payee", "encoding"),
    [("CHARSET:1250", "Łódź", "cp1250"), ("CHARSET:8859-1", "Ærø", "latin-1"), ("CHARSET:1252", "Ação", "utf-8")],
)
def test_an_ofx_file_is_read_in_the_code_page_that_it_names_unless_it_is_utf_8(header, payee, encoding):
    assert lines(OFX.replace("DATA:OFXSGML", header).replace("Works", payee).encode(encoding))[0]["payee"] == payee


@pytest.mark.parametrize(("payees", "role"), [(("Gas", "Rent"), "budget"), (("Account fee", "Tax withheld"), "asset")])
def test_an_account_at_a_broker_is_a_budget_account_if_it_pays_bills(payees, role):
    outs = "".join(ofx_line("20260120", "-30", payee) for payee in payees)
    result = rate(OFX, ofx(ofx_statement(outs, "<ACCTID>9", "INVSTMTRS")))
    assert {each["name"]: each["role"] for each in result["accounts"]}["9"] == role


def test_a_returned_camt_payment_is_no_income_and_keeps_its_creditor():
    back = camt_payment("Lord &amp; Lady").replace("</TxDtls>", "<RtrInf><Rsn><Cd>MD06</Cd></Rsn></RtrInf></TxDtls>")
    file = camt(CAMT_ENTRIES + camt_entry("100", "CRDT", "2026-01-31", back), closing="400")
    assert (flows(file), lines(file)[-1]["payee"]) == ((1000, -500), "Lord & Lady")


def test_a_camt_notification_breaks_down_the_statements_entry_of_the_same_reference():
    def entry(details):
        return camt_entry("50", "DBIT", "2026-01-15", details).replace("<Sts>", "<AcctSvcrRef>B-17</AcctSvcrRef><Sts>")

    parts = re.sub("<Bal>.*</Bal>", "", camt(entry(camt_payment("Gas", "20") + camt_payment("Water", "30"))))
    found = lines(camt(CAMT_ENTRIES + entry(""), closing="250"), parts.replace("Stmt>", "Ntfctn>"))
    assert [(x["payee"], x["amount"]) for x in found if x["date"] == "2026-01-15"] == [("Gas", -20), ("Water", -30)]


def test_what_an_mt940_reversal_undoes_is_neither_income_nor_spending():
    twice = ":61:260110C1000,NTRFNONREF\n:86:Works\n:61:260112RC1000,NTRFNONREF\n:86:Works\n:62F:"
    assert flows(MT940.replace(":62F:", twice)) == (1000, -600)


@pytest.mark.parametrize("register", ["Oth A", "Oth S"])
def test_what_an_asset_in_qif_loses_is_not_spending(register):
    house = f"!Account\nNHouse\nT{register}\n^\n!Type:{register}\nD1/15'26\nT-2500\nPWritten down\n^\n"
    assert flows(QIF + house) == (1000, -600)


@pytest.mark.parametrize("file", [OFX + OFX, f"{MT940}\n{MT940}"])
def test_a_statement_that_one_file_has_twice_counts_once(file):
    assert flows(file) == (1000, -600)


@pytest.mark.parametrize(("sign", "debit"), [("", "PAYMENT"), ("-", "DEBIT")])
def test_ofx_amounts_of_one_sign_are_signed_by_their_type(sign, debit):
    both = ofx_line("20260101", f"{sign}1000", "A", "DEP") + ofx_line("20260131", f"{sign}600", "B", debit)
    assert moved(ofx(ofx_statement(both))) == (1000, -600)


def test_a_cards_ofx_with_positive_purchases_and_no_types_is_turned():
    shops = "".join(ofx_line(f"2026012{n}", "150", f"Cafe {n}") for n in range(4))
    card = ofx_statement(ofx_line("20260102", "-1000", "PAYMENT THANK YOU") + shops, "<ACCTID>8", "CCSTMTRS")
    assert moved(ofx(card)) == (1000, -600)
