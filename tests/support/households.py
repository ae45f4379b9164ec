"""Made-up households, each with its downloads and its true figures.

A population's wording is in `populations/`, by country. There, `|` parts the choices and `#` is a random number.
"""

import random
import re
import tomllib
from datetime import date, timedelta
from decimal import Decimal
from functools import cache
from pathlib import Path

from tests.support.downloads import CARD_FORMATS, FORMATS, PARTS, Bank, Entry, with_balances
from workings import InvalidInput, calculate

MONTHS = range(1, 10)  # of 2025
_FILE_NAMES = ("export", "download", "activity", "transactions", "stmt", "history")


@cache
def countries(population):
    return tomllib.loads((Path(__file__).parent / f"populations/{population}.toml").read_text(encoding="utf-8"))


class Household:
    """`accounts` holds the lines of those that are sent, and `traits` says what the household is like."""

    def __init__(self, population, seed):
        self._chance = chance = random.Random(f"{population} {seed}")
        country = list(countries(population))[seed % len(countries(population))]
        self._wording = countries(population)[country]
        self.bank, self.traits = Bank(**self._wording.get("bank", {})), [country]
        self._entries = {"main": []}
        self._shops = chance.sample(self._wording["shops"].split("|"), 6)
        self._earn("main")
        self._pay_bills()
        for trait, odds in (("partner", 0.4), ("card", 0.75), ("savings", 0.7), ("broker", 0.6), ("decoy", 0.3),
                            ("loan", 0.12), ("other_card", 0.2), ("refund", 0.3), ("other_income", 0.2)):  # fmt: skip
            if self._has(trait, odds):
                getattr(self, f"_with_{trait}")()
        first, last = date(2025, 1, 1), date(2025, 9, 30)
        if self._has("ragged", 0.4):  # downloaded on some day, and not for whole months
            first, last = date(2025, 1, chance.randint(6, 25)), date(2025, 9, chance.randint(3, 20))
        self.months = range(3, 9) if "ragged" in self.traits else range(4, 10)
        self.accounts = {}
        for name, entries in self._entries.items():
            opening = self._cents(2000, 9000) * ("card" not in name)
            self.accounts[name] = with_balances([entry for entry in entries if first <= entry.day <= last], opening)

    def total(self, counts_as):
        entries = (entry for own in self.accounts.values() for entry in own if entry.day.month in self.months)
        return float(sum(entry.amount for entry in entries if entry.counts_as == counts_as))

    def files(self, seed=0):
        """Return one of the ways in which it might download its accounts."""
        chance, texts = random.Random(f"{self.accounts['main'][0]} {seed}"), []
        for name, entries in self.accounts.items():
            formats, number = CARD_FORMATS if "card" in name else FORMATS, chance.randrange(10**7, 10**8)
            writer, other = chance.sample(list(formats.values()), 2)
            (parts,) = chance.choices(list(PARTS.values()), [4, 1, 1])
            texts += [writer(part, self.bank, number) for part in parts(entries)]
            if chance.random() < 0.15:
                reworded = [entry._replace(payee=f"{entry.payee} REF 4{entry.day:%j}") for entry in entries]
                texts.append(other(reworded, self.bank, number))
        chance.shuffle(texts)
        return [{"name": f"{chance.choice(_FILE_NAMES)} ({at}).txt", "text": text} for at, text in enumerate(texts)]

    def _has(self, trait, odds):
        self.traits += [trait] * (self._chance.random() < odds)
        return self.traits[-1] == trait

    def _cents(self, low, high):
        return Decimal(self._chance.randrange(low * 100, high * 100)) / 100

    def _round(self, low, high):
        return Decimal(self._chance.randrange(low, high, 50))

    def _word(self, key):
        return self._chance.choice(self._wording[key].split("|"))

    def _add(self, account, day, payee, amount, counts_as="neither"):
        payee = re.sub("#", lambda _: str(self._chance.randrange(100, 10**5)), payee)
        self._entries.setdefault(account, []).append(Entry(day, payee, amount, counts_as))

    def _monthly(self, day=None):
        """Return a day in each month. One that falls on a weekend moves to the Monday."""
        day = day or self._chance.randint(1, 26)
        days = (date(2025, month, day) for month in MONTHS)
        return [each + timedelta({5: 2, 6: 1}.get(each.weekday(), 0)) for each in days]

    def _some_day(self):
        return date(2025, self._chance.randint(4, 8), self._chance.randint(1, 28))

    def _earn(self, account, amount=None):
        chance, payer = self._chance, self._word("pay")
        if not amount and self._has("freelancer", 0.12):
            for month in [*MONTHS] * 3:
                day = date(2025, month, chance.randint(1, 28))
                self._add(account, day, self._word("clients"), self._round(600, 2500), "income")
            return
        fortnights = [date(2025, 1, 3) + timedelta(14 * number) for number in range(20)]
        days = chance.choice([self._monthly(1) + self._monthly(15), self._monthly(25), fortnights])
        usual = amount or self._cents(3500, 6000) * len(MONTHS) / len(days)
        varies = not amount and chance.random() < 0.3
        for day in days:
            self._add(account, day, payer, round(usual, 2) + varies * self._cents(-90, 90), "income")

    def _shop(self, account, a_month):
        for month in [*MONTHS] * a_month:
            day = date(2025, month, self._chance.randint(1, 28 if month == 2 else 30))
            self._add(account, day, self._chance.choice(self._shops), -self._cents(4, 140), "spending")

    def _pay_bills(self):
        self._rent = self._word("rent"), self._round(800, 1900)
        for day in self._monthly(2):
            self._add("main", day, self._rent[0], -self._rent[1], "spending")
        for payee in self._chance.sample(self._wording["bills"].split("|"), 3):
            fixed = self._chance.choice([None, self._cents(10, 90), self._round(50, 200)])
            for day in self._monthly():
                self._add("main", day, payee, -(fixed or self._cents(30, 160)), "spending")
        self._shop("main", self._chance.choice([0, 3, 12]))

    def _with_partner(self):
        self._earn("partner", self._rent[1] if self._has("paid the rent's amount", 0.3) else None)
        self._shop("partner", 5)
        fare = self._word("fare")
        for account in ("main", "partner"):
            for week in range(39):
                self._add(account, date(2025, 1, 6) + timedelta(7 * week), fare, Decimal("-2.90"), "spending")
        if self._has("same rent", 0.3):
            for day in self._monthly(2):
                self._add("partner", day, self._rent[0], -self._rent[1], "spending")
        elif self._has("pays a share", 0.4):
            (sent, received), amount = self._word("between").split(">"), self._round(300, 900)
            for day in self._monthly():
                self._add("partner", day, sent, -amount)
                self._add("main", day + timedelta(self._chance.choice([0, 1])), received, amount)

    def _with_card(self):
        self._shop("card", self._chance.randint(6, 20))
        for purchase in self._chance.sample(self._entries["card"], self._chance.randint(0, 3)):
            payee = self._word("card_refund").replace("@", purchase.payee)
            self._add("card", purchase.day + timedelta(6), payee, -purchase.amount, "spending")
        bill, payment = self._word("card_bill"), self._word("card_paid")
        fixed = self._has("pays a set sum", 0.2) and self._round(400, 900)
        spent = [-sum(x.amount for x in self._entries["card"] if x.day.month == month - 1) for month in MONTHS]
        for day, owed in zip(self._monthly(self._chance.randint(1, 26)), spent, strict=True):
            amount = fixed or owed or self._cents(400, 900)
            self._add("main", day, bill, -amount)
            self._add("card", day + timedelta(self._chance.randint(-1, 4)), payment, amount)

    def _with_other_card(self):
        """Its own file is not sent, so its bills are all that shows of its purchases."""
        bill = self._word("other_card_bill")
        for day in self._monthly():
            self._add("main", day, bill, -self._cents(100, 600), "spending")

    def _with_savings(self):
        is_sent, amount = self._has("savings sent", 0.5), self._round(100, 600)
        (sent, received), interest = self._word("to_savings").split(">"), self._word("interest")
        moves = [(day, sent, received, amount) for day in self._monthly()]
        if self._has("withdrawal", 0.25):
            moves.append((self._some_day(), *self._word("from_savings").split(">")[::-1], -self._round(300, 1500)))
        for day, here, there, amount in moves:
            self._add("main", day, here, -amount)
            if is_sent:
                self._add("savings", day + timedelta(self._chance.choice([0, 0, 2])), there, amount)
        for month in MONTHS if is_sent else ():
            self._add("savings", date(2025, month + 1, 1) - timedelta(1), interest, self._cents(2, 30), "income")

    def _with_broker(self):
        payee, amount = self._word("broker"), self._round(100, 700)
        for day in self._monthly():
            self._add("main", day, payee, -amount)

    def _with_decoy(self):
        payee, fixed = self._word("decoys"), self._chance.choice([None, self._round(100, 400)])
        for day in self._monthly():
            self._add("main", day, payee, -(fixed or self._cents(40, 200)), "spending")

    def _with_loan(self):
        self._add("main", self._some_day(), self._word("loan"), self._round(3000, 15000))

    def _with_refund(self):
        day, shop, amount = self._some_day(), self._chance.choice(self._shops), self._cents(40, 300)
        self._add("main", day, shop, -amount, "spending")
        self._add("main", day + timedelta(5), self._word("refund").replace("@", shop), amount, "spending")

    def _with_other_income(self):
        self._add("main", self._some_day(), self._word("other_income"), self._cents(200, 1500), "income")


def first_answer(files):
    return calculate("savings-rate", files=files)


def outcome(household):
    try:
        result = first_answer(household.files())
    except InvalidInput:
        return "refused"
    is_right = (result["income"], result["spending"]) == (household.total("income"), household.total("spending"))
    return f"{'right' if is_right else 'wrong'} and {'provisional' if result['provisional'] else 'sure'}"
