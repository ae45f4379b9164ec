"""Six months of a household's bank and card downloads, in several banks' words, with the true figures beside them."""

import random
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

AS_OF = "2026-07-01"


class Wording(NamedTuple):
    """`#` stands for a random number."""

    pay: str
    rent: str
    broker: str
    savings: str
    card_bill: str
    card_payment: str
    refund: str  # on the card
    decoy: str  # spending that sounds like something else
    header: str = "Date,Description,Amount"


WORDINGS = {
    "American": Wording(
        "INITECH DIR DEP PPD ID: #",
        "Zelle payment to Oak Street LLC #",
        "FID BKG SVC LLC  MONEYLINE  PPD ID: #",
        "Online Transfer to SAV ...4417 transaction#: #",
        "CHASE CREDIT CRD EPAY  #  WEB ID: #",
        "Payment Thank You-Mobile",
        "AMZN Mktp US*2K#",
        "VANGUARD CLEANING SYSTEMS",
    ),
    "American, terse": Wording(
        "GLOBEX CORP #",
        "CHECK #",
        "ROBINHOOD FUNDS #",
        "ALLY BANK SAVINGS XFER",
        "DISCOVER E-PAYMENT #",
        "DIRECTPAY FULL BALANCE",
        "STATEMENT CREDIT",
        "FIRST SAVINGS BANK MORTGAGE",
    ),
    "British": Wording(
        "ACME LTD SALARY BGC",
        "STANDING ORDER TO J LETTINGS REF #",
        "HARGREAVES LANSDOWN DD",
        "TRANSFER TO CASH ISA #",
        "DIRECT DEBIT PAYMENT TO BCARD REF #",
        "PAYMENT RECEIVED - THANK YOU",
        "JOHN LEWIS #",
        "CARD PAYMENT TO SAVERS HEALTH #",
    ),
    "German": Wording(
        "Muster GmbH Lohn/Gehalt #",
        "Hausverwaltung Miete",
        "Trade Republic Bank GmbH Sparplan",
        "Dauerauftrag Tagesgeldkonto",
        "Kreditkartenabrechnung #",
        "Ausgleich Kreditkarte",
        "Gutschrift Zalando #",
        "Sparkasse Entgelt Kontoführung",
        "Buchungstag,Buchungstext,Betrag",
    ),
    "French": Wording(
        "VIR SEPA SOCIETE DUPONT SALAIRE #",
        "PRLV SEPA FONCIA LOYER",
        "PRLV SEPA YOMONI #",
        "VIR PERM LIVRET A",
        "PRLV SEPA AMERICAN EXPRESS #",
        "PRELEVEMENT AUTOMATIQUE ENREGISTRE-MERCI",
        "AVOIR FNAC #",
        "PENSION DES ALPES HOTEL",
        "Date,Libellé,Montant",
    ),
    "in words that no list has": Wording(
        "Kampuni mshahara",
        "Kodi ya nyumba",
        "Interactive Brokers",
        "Savings #",
        "Malipo ya kadi #",
        "Malipo yamepokelewa",
        "Duka kuu #",
        "Umeme #",
    ),
}
SHOPS = ("CORNER GROCER", "FUEL STOP", "NOODLE BAR", "HOME DEPOT", "SAVINGS MART", "PAYMENTUS WATER")


class Downloads(NamedTuple):
    files: list[dict]
    income: Decimal
    spending: Decimal


def downloads(wording, seed=0, *, card_sign=1, days_to_arrive=1, card_name="activity.csv"):
    """With a `card_sign` of 1, purchases are positive."""
    chance, bank, card = random.Random(seed), [], []
    income = spending = Decimal(0)

    def cents(low, high):
        return Decimal(chance.randrange(low * 100, high * 100)) / 100

    card.append((date(2026, 1, 2), wording.card_payment, -cents(500, 900)))  # of a bill paid in December
    for month in range(1, 7):
        purchases = [
            (date(2026, month, chance.randint(1, 28)), f"{chance.choice(SHOPS)} ##", cents(5, 140)) for _ in range(9)
        ]
        purchases += [(date(2026, month, 20), wording.refund, -cents(20, 120))] * (month % 3 == 0)
        bills = [
            (date(2026, month, 2), wording.rent, Decimal(-1600)),
            (date(2026, month, 9), wording.decoy, -cents(60, 150)),
        ]
        pay = [(date(2026, month, day), wording.pay, Decimal(2500)) for day in (1, 15)]
        owed, due = sum(amount for *_, amount in purchases), date(2026, month + 1, 1) - timedelta(1)
        saved = [(date(2026, month, 16), wording.broker, -500), (date(2026, month, 17), wording.savings, -200)]
        bank += [*pay, *bills, *saved, (due, wording.card_bill, -owed)]
        card += purchases + [(due + timedelta(days_to_arrive), wording.card_payment, -owed)] * (month < 6)
        income, spending = income + 5000, spending - owed + sum(amount for *_, amount in bills)

    def text(lines, sign):
        rows = (f"{day},{_numbered(payee, chance)},{sign * amount:.2f}" for day, payee, amount in sorted(lines))
        return "\n".join([wording.header, *rows])

    files = [{"name": "bank.csv", "text": text(bank, 1)}, {"name": card_name, "text": text(card, card_sign)}]
    return Downloads(files, income, spending)


def _numbered(payee, chance):
    start, mark, rest = payee.rpartition("#")
    return (
        f"{start if start.endswith('#') else _numbered(start, chance)}{chance.randrange(100, 10**6)}{rest}"
        if mark
        else payee
    )
