"""The headings that banks give each column, best first. To read another, add it here as the bank writes it."""

from collections.abc import Mapping
from typing import Literal

from workings.core.wording import words

Column = Literal[
    "date",
    "other_date",  # stands in where the date is empty, and helps to settle its order
    "amount",
    "money_out",
    "money_in",
    "fee",  # taken on top of the amount
    "direction",
    "balance",
    "payee",
    "payer",  # stands for the payee of money in
    "memo",
    "bank_type",
    "bank_id",
    "account",
    "account_number",  # stands for the account if it tells a few of them apart
    "category",
    "group",
    "status",
    "currency",
]
MONEY: tuple[Column, ...] = ("amount", "money_out", "money_in", "fee")


def key_of(heading: str) -> str:
    """Headings match whatever their case, accents, spaces and punctuation."""
    return words(heading).replace(" ", "")


def keys(text: str) -> tuple[str, ...]:
    return tuple(map(key_of, text.split(",")))


BANK_HEADINGS: Mapping[Column, tuple[str, ...]] = {
    "date": keys("""
        date, transaction date, trans date, tran date, txn date, date of transaction, booking date, book date,
        posting date, posted date, post date, date posted, date processed, processed date, completed date,
        date completed, effective date, entry date, run date, activity date, posted transactions date, created,
        date time, timestamp, time stamp, BookgDt, value date, value dt, started date, settled date, trade date,
        Buchungstag, Buchungsdatum, Datum, Buchung, Belegdatum, Transaktionsdatum, Einkaufsdatum, Abschlussdatum,
        Wertstellung, Valutadatum, date opération, date d'opération, date de l'opération, date op,
        date de comptabilisation, date comptable, date de transaction, date d'exécution, date de valeur, fecha,
        fecha operación, fecha de operación, f operación, fecha contable, fecha valor, f valor, data,
        data operazione, data contabile, data registrazione, data valuta, data lançamento, data mov, data movimento,
        data operacji, data transakcji, data księgowania, data tranzacției, transactiedatum, boekdatum,
        boekingsdatum, uitvoeringsdatum, datum verrichting, bokföringsdag, bokföringsdatum, transaktionsdag,
        reskontradatum, dato, bokført dato, bogføringsdato, bokføringsdato, kirjauspäivä, päivämäärä, pvm, kuupäev,
        datums, datum provedení, datum zaúčtování, dátum zaúčtovania, tranzakció dátuma, könyvelés dátuma, tarih,
        işlem tarihi, tanggal, ημερομηνία, дата, дата операции, дата операції, дата совершения операции, дата и час,
        תאריך, التاريخ, 日付, 取引日, お取引日, お取り引き日, 年月日, 利用日, ご利用日, 交易日期, 记账日期, 交易日,
        交易时间, 日期, 거래일시, 거래일자"""),
    "amount": keys("""
        billing amount, billed amount, amount in account currency, Buchungsbetrag, Rechnungsbetrag,
        zaúčtovaná částka, сумма в валюте счета, сумма пересчитанная в валюту счета, сумма платежа, 记账金额,
        结算金额, 入账金额, amount, transaction amount, net amount, net, value, amt, Betrag, Umsatz, montant,
        montant de l'opération, importe, monto, cantidad, importo, valor, montante, bedrag, transactiebedrag,
        belopp, beløb, beløp, upphæð, määrä, summa, suma, kwota, kwota operacji, kwota transakcji, částka, objem,
        iznos, znesek, összeg, tranzakció összege, tutar, işlem tutarı, jumlah, ποσό, сумма, сумма операции, сума,
        סכום, المبلغ, 金額, 利用金額, ご利用金額, 金额, 交易金额, 人民币金额, 거래금액"""),
    "money_out": keys("""
        记账金额(支出), debit, debits, debit amount, debit amt, amount debit, dr amount, withdrawal, withdrawals,
        withdrawal amount, withdrawal amt, money out, paid out, funds out, expense, expenses, outflow, out, spent,
        Soll, Belastung, Lastschrift, Ausgang, Ausgaben, debet, af, cargo, cargos, debe, débito, saída, addebiti,
        uscite, dare, ut, uttag, ut fra konto, ut av konto, obciążenia, wydatki, terhelés, isplata, borç, χρέωση,
        расход, разход, списание, дебет, חובה, 出金, 出金額, 出金金額, お引出し, 引き出し額, お支払金額, 支払い金額,
        支出, 支出金额, 取出金额, 출금액, 출금"""),
    "money_in": keys("""
        记账金额(收入), credit, credits, credit amount, credit amt, amount credit, cr amount, deposit, deposits,
        deposit amount, deposit amt, money in, paid in, funds in, income, inflow, in, received, Haben, Gutschrift,
        Eingang, Einnahmen, kredit, bij, abono, abonos, haber, crédito, entrada, accrediti, entrate, avere, inn,
        insättning, inn på konto, uznania, wpływy, jóváírás, uplata, alacak, πίστωση, приход, поступление, кредит,
        זכות, 入金, 入金額, 入金金額, お預入れ, 預け入れ額, お預り金額, 預かり金額, 收入, 收入金额, 存入金额, 存入,
        입금액, 입금"""),
    "fee": keys("fee, fees, Gebühr, Gebühren, frais, comisión, commissione, poplatek"),
    "direction": keys("""
        debit credit, credit debit, credit debit indicator, debit credit flag, debit or credit, dr cr, cr dr, d c,
        c d, d k, af bij, credit debet, debit kredit, debets kredīts, deebet kreedit, Soll Haben, s h, CdtDbtInd,
        direction, in out, income expense, bevétel kiadás, 借贷, 收支, transaction type, type"""),
    "balance": keys("""
        balance, running balance, running bal, account balance, current balance, closing balance, ledger balance,
        available balance, balance amount, balance after, bal, Saldo, Kontostand, Saldo nach Buchung, solde,
        saldo na trn, saldo na mutatie, saldo disponible, saldo contabile, saldo po operacji, saldo po transakcji,
        bokfört saldo, zůstatek, zostatok, stanje, egyenleg, sold, likutis, atlikums, bakiye, υπόλοιπο, остаток,
        залишок, баланс, יתרה, 残高, 差引残高, 口座残高, 余额, 账户余额, 本次余额, 联机余额, 잔액"""),
    "payee": keys("""
        payee, merchant, merchant name, counterparty, counterparty name, partner name, payee name, description,
        transaction description, name, narrative, narration, transaction narrative, details, transaction details,
        particulars, beneficiary, recipient, desc, title, booking text, transaction remarks, description 1,
        Begünstigter Zahlungspflichtiger, Beguenstigter Zahlungspflichtiger, Name Zahlungsbeteiligter, Empfänger,
        Auftraggeber Empfänger, Empfänger Auftraggeber Name, Auftraggeber Begünstigter, Begünstigter Auftraggeber,
        Empfänger Zahlungspflichtiger, Zahlungsempfängerin, Partnername, Händler, Buchungstext, Avisierungstext,
        Umsatztext, Beschreibung, Transaktionsbeschreibung, libellé, libellé opération, libellé simplifié, label,
        bénéficiaire, contrepartie, concepto, descripción, descrizione, descrição, histórico, lançamento,
        estabelecimento, naam omschrijving, naam tegenpartij, tegenrekeninghouder, handelaar, naam, omschrijving,
        rubrik, beskrivning, beskrivelse, forklaring, tekst, text, saaja maksaja, saaja, gavėjas, odbiorca,
        dane kontrahenta, opis transakcji, opis operacji, opis, název protiúčtu, popis, partner neve, descriere,
        açıklama, keterangan, περιγραφή, описание, описание операции, опис операції, основание, תיאור, 摘要内容,
        摘要, 内容,
        お取り扱い内容, 利用店名, 对方户名, 对手信息, 交易对方, 交易对手名称, 交易描述, 交易说明, 交易摘要, 적요"""),
    "payer": keys("payer, payer name, sender, Zahlungspflichtiger, Auftraggebername, nadawca"),
    "memo": keys("""
        memo, notes, note, reference, payment reference, original description, extended details, remarks, purpose,
        reason, subject, message, comments, description 2, description 3, additional description, action,
        Verwendungszweck, Vorgang Verwendungszweck, Zahlungsreferenz, Mitteilungen, communication, causale,
        informations complémentaires, détail de l'écriture, descrizione completa, mededelingen, vrije mededeling,
        omschrijving 1, referens, meddelande, viesti, selgitus, paaiškinimai, tytuł, zpráva, poznámka, közlemény,
        назначение платежа, 附言, 交易附言, 备注, 客户摘要, 交易地点, 交易场所, 商品, メモ"""),
    "bank_type": keys("""
        transaction type, type, transaction, subcategory, Umsatzart, Umsatztyp, Transaktionstyp, Buchungsart,
        Vorgang, type opération, tipo, tipo operazione, mutatiesoort, typ, typ transakce, typ transakcji,
        tranzakció típusa, tapahtumalaji, 交易类型"""),
    "bank_id": keys("transaction id, id, reference number, fitid"),
    "account": keys("account name, account, Auftragskonto"),
    "account_number": keys("""
        account number, account no, bank account, account type, IBAN Auftragskonto, IBAN BBAN, rekening,
        rekeningnummer, rachunek, numéro de compte, číslo účtu"""),
    "category": keys("category, spending category, Kategorie, catégorie, categoria, kategori, kategoria, категория"),
    "group": keys("category group, parent category, main category, group, group name"),
    "currency": keys("currency, ccy, Währung, Waehrung, devise, moneda, munt, waluta, valuta"),
    "status": keys("status, state, info, transaction status, booking status, statut, estado, stato operazione, статус"),
}
DIRECTIONS = dict.fromkeys(
    keys("""
        debit, debet, debito, dr, d, db, dbit, withdrawal, out, outflow, expense, af, Soll, s, Belastung, Ausgang,
        Ausgabe, cargo, saída, uscita, расход, 借, 借dr, 支出, 出金"""),
    -1,
) | dict.fromkeys(
    keys("""
        credit, kredit, credito, cr, c, k, crdt, deposit, in, inflow, income, bij, Haben, h, Gutschrift, Eingang,
        Einnahme, abono, entrada, entrata, приход, 贷, 贷cr, 收入, 入金"""),
    1,
)
# Parts of headings, which only hint at what a column is.
FOREIGN = keys(
    "foreign, original, local, fremd, ursprünglich, orig, exchange, původní, étrang, vreemde, transfer, 交易"
)
BILLED = keys("billing, account, settlement, Buchungs, Konto, účtu, счета, 记账, 结算")
