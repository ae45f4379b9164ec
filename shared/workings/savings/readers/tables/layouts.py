"""Each kind of export, as a description. To read another, add it to `LAYOUTS`, before `BANK`.

Headers and names are compared as `core.wording.words` gives them: lower case, without accents or punctuation.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from workings.savings.inputs import OutflowSign

Column = Literal[
    "date",
    "amount",
    "money_out",
    "money_in",
    "fee",  # taken on top of the amount
    "direction",
    "payee",
    "account",
    "category",
    "group",
    "status",
    "currency",
    "memo",
    "bank_id",
]
MONEY: tuple[Column, ...] = ("amount", "money_out", "money_in", "fee")


def names(text: str) -> tuple[str, ...]:
    return tuple(" ".join(name.split()) for name in text.split(","))


USUAL_INCOME = names("""
    income, salary, salaries, wages, paycheck, paychecks, paycheque, payroll, bonus, interest income,
    other income, business income, rental income, investment income, dividends, dividend income,
    dividends capital gains, dividend, earnings, freelance income, side income, self employment income,
    employment income, retirement income, interest earned, pension income, ready to assign, gehalt, lohn,
    lohn gehalt, einkommen, einnahmen, salaire, revenus, salaris, inkomen, nomina, ingresos, stipendio""")
USUAL_TRANSFERS = names("""
    transfer, transfers, internal transfer, account transfer, credit card payment, credit card payments,
    payment credit, payments and credits, card payment, transfer for cash spending, umbuchung, virement interne""")


@dataclass(frozen=True)
class Layout:
    name: str
    signature: tuple[str, ...]  # headers that distinguish it from the others
    columns: Mapping[Column, tuple[str, ...]]  # the headers that may hold each, best first
    income_groups: tuple[str, ...] = ("income",)
    income_categories: tuple[str, ...] = USUAL_INCOME
    transfer_categories: tuple[str, ...] = USUAL_TRANSFERS
    # How a payee marks a transfer. Such apps give no category to lines outside the budget, which shows the roles.
    transfer_payee: Literal["prefixed", "account name"] | None = None
    # One account's statement: it may hold balances and totals, and the request's `outflow_sign` applies to it.
    is_statement: bool = False
    outflow_sign: OutflowSign | None = "negative"  # of a lone amount column; None where that differs from file to file


_LEDGER: Mapping[Column, tuple[str, ...]] = {
    "date": ("date",),
    "account": ("account",),
    "payee": ("payee",),
    "memo": ("memo", "notes"),
}
_YNAB: Mapping[Column, tuple[str, ...]] = {**_LEDGER, "money_out": ("outflow",), "money_in": ("inflow",)}

BANK = Layout(
    "bank",
    signature=(),
    is_statement=True,
    outflow_sign=None,
    columns={
        "date": names("""
            date, transaction date, trans date, txn date, date of transaction, booking date, posting date,
            posted date, post date, date posted, date processed, completed date, created, date time, timestamp,
            value date, buchungstag, buchungsdatum, datum, buchung, belegdatum, transaktionsdatum, wertstellung,
            valutadatum, date operation, date d operation, date de l operation, date de comptabilisation, fecha,
            fecha operacion, data, data operazione, data contabile, data operacji, data transakcji,
            transactiedatum, boekdatum, uitvoeringsdatum, datum verrichting, bokforingsdag, bokforingsdatum, dato,
            kirjauspaiva, datum provedeni, datum zauctovani, tranzakcio datuma, дата, дата операции,
            日付, 取引日, 交易日期"""),
        "amount": names("""
            amount, transaction amount, net amount, net, value, betrag, umsatz, buchungsbetrag, montant, importe,
            importo, valor, bedrag, belopp, beløb, beløp, maara, kwota, kwota operacji, castka, zauctovana castka,
            tranzakcio osszege, сумма, сумма операции, 金額, 金额"""),
        "money_out": names("""
            debit, debits, debit amount, amount debit, withdrawal, withdrawals, withdrawal amount, withdrawal amt,
            money out, paid out, funds out, expense, expenses, outflow, out, spent, soll, belastung, ausgang,
            debet, af, cargo, debito, addebiti, uscite, ut, 出金"""),
        "money_in": names("""
            credit, credits, credit amount, amount credit, deposit, deposits, deposit amount, deposit amt,
            money in, paid in, funds in, income, inflow, in, received, haben, gutschrift, eingang, bij, abono,
            credito, accrediti, entrate, inn, 入金"""),
        "direction": names("""
            debit credit, credit debit, credit debit indicator, debit or credit, dr cr, cr dr, d c, d k, af bij,
            creditdebet, debit kredit, soll haben, s h, direction, transaction type, type"""),
        "payee": names("""
            payee, merchant, description, transaction description, name, narrative, details, beneficiary,
            counterparty, beguenstigter zahlungspflichtiger, empfanger, auftraggeber empfanger, buchungstext,
            verwendungszweck, beschreibung, libelle, concepto, descripcion, descrizione, descricao, historico,
            naam omschrijving, naam tegenpartij, omschrijving, tekst, text, opis transakcji, memo, reference,
            описание, 摘要"""),
        "memo": names("memo, notes, note, reference, payment reference, verwendungszweck"),
        "bank_id": names("transaction id, id, reference number, fitid"),
        "account": names("account name, account, auftragskonto"),
        "category": names("category, kategorie, categorie, categoria, kategori"),
        "group": names("category group, parent category, main category, group, group name"),
        "status": names("status, state, info"),
        "currency": names("currency, ccy, wahrung, waehrung, buchungswahrung, devise, moneda, munt, waluta, valuta"),
    },
)

LAYOUTS = (
    Layout(
        "YNAB 4",
        signature=("master category", "sub category", "outflow"),
        columns={**_YNAB, "group": ("master category",), "category": ("sub category",)},
        income_categories=(),
        transfer_categories=(),
        transfer_payee="prefixed",
    ),
    Layout(
        "YNAB",
        signature=("account", "payee", "category group", "outflow"),
        columns={**_YNAB, "group": ("category group",), "category": ("category",)},
        income_groups=("inflow",),
        income_categories=("ready to assign", "to be budgeted"),
        transfer_categories=(),
        transfer_payee="prefixed",
    ),
    Layout(
        "Actual",
        signature=("account", "payee", "notes", "category"),
        columns={**_LEDGER, "amount": ("amount",), "group": ("category group",), "category": ("category",)},
        transfer_payee="account name",
    ),
    Layout(
        "Monarch",
        signature=("merchant", "original statement", "account"),
        columns={**_LEDGER, "payee": ("merchant",), "amount": ("amount",), "category": ("category",)},
        income_categories=(*USUAL_INCOME, "interest"),
        transfer_categories=(*USUAL_TRANSFERS, "buy", "sell"),
    ),
    Layout(
        "Mint",
        signature=("original description", "transaction type", "account name"),
        columns={
            "date": ("date",),
            "payee": ("description",),
            "amount": ("amount",),
            "direction": ("transaction type",),
            "category": ("category",),
            "account": ("account name",),
        },
        outflow_sign=None,
    ),
    replace(BANK, name="Apple Card", signature=("clearing date", "merchant", "amount usd"), outflow_sign="positive"),
    replace(
        BANK,
        name="Revolut",
        signature=("product", "started date", "fee"),
        columns={**BANK.columns, "date": ("completed date",), "fee": ("fee",)},
        outflow_sign="negative",
    ),
    BANK,
)
