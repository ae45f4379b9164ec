"""Wording that hints at what a line is. It only ever suggests a rule.

Phrases are whole words, in lower case and without accents. `*` lets a word run on, and `0` is any digit.
"""

PAY = """
    salary, salaries, payroll, paycheck, paycheque, wage, wages, direct dep*, dir dep, directdep, gehalt*, lohn*,
    bezuge, rente, salaire*, paie, salaris, loon, nomina, sueldo, stipendio, salario, vencimento, lon, lonn, palkka,
    wynagrodzenie, mzda, fizetes, munkaber, maas, зарплата, заработная, *工资*, *給与*, *給料*, *급여*"""
OTHER_INCOME = """
    interest, int, dividend*, div, distribution, pension, annuity, social security, ssa, benefit*, bonus, tax, irs,
    hmrc, cra, ato, treas, invoice, *zins*, finanzamt, *steuer*, kindergeld, interet*, impot*, dgfip, caf,
    belastingdienst, interes*, hacienda, juros, ranta, skatt*, odsetki, urok*, *利息*, *结息*"""
TRANSFER = """
    deposit*, dep, transfer, xfer, tfr, contribution, top up, topup, einzahlung, uberweisung, ueberweisung,
    dauerauftrag, virement, vir, versement, storting, overboeking, ingreso, transferencia, bonifico, overforing,
    insattning, przelew, wplata"""
ARRIVAL = f"{TRANSFER}, from, received, credit, gutschrift"
BY_CARD = "pos, contactless, card purchase, debit card, card payment, checkcard, kartenzahlung"
TO_A_PERSON = "zelle, venmo, cash app, interac, e tfr, swish, vipps, mobilepay, bizum, pix, twint"
REFUND = """
    refund*, return, returns, returned, reversal, reversed, chargeback, rebate, credit voucher, merchandise credit,
    *erstattung*, retoure, storno*, ruckzahlung, ruckbuchung, rembours*, rembt, avoir, terugbetaling, teruggave,
    retour, retourpin*, restitutie, devolucion, reembolso, estorno, rimborso, aterkop, aterbetalning, refusjon, zwrot,
    возврат, *退款*, *退货*, *返金*, reimburs*, unpaid direct debit, returned direct debit, rucklastschrift"""
# How a card's own statement words a payment. The first kind is seen on no other account.
THANKS_FOR_PAYMENT = """
    thank you, thankyou, payment thank*, pymt thank*, thanks for your payment, besten dank, ihre zahlung,
    paiement merci, votre paiement, votre reglement, gracias por su pago, su pago, pago gracias, pagamento recebido,
    pagamento de fatura, uw betaling, *信用卡还款*"""
PAYMENT = """
    payment, payments, pymt, pmt, pmnt, epayment, autopay, auto pay, directpay, direct debit, ach deposit, bpay,
    zahlung, einzahlung, lastschrift*, *ausgleich*, *abrechnung*, paiement, reglement, prelevement, betaling,
    incasso, geincasseerd, pago, pagamento, addebito, inbetalning, innbetaling, indbetaling, splata, *还款*"""
# How a bank account's statement words the same payment. `CARD PAYMENT TO` alone is a purchase with a debit card.
CARD_BILL = """
    credit card*, creditcard*, credit crd, cr card, crcard*, crd epay, crd autopay, card autopay, card epay*,
    card pmt, card pymt, card bill, card online, cardmember, card srvc, cc payment, cc pmt, cc pymt, ccpymt, to crd,
    chase card, citi card, citi autopay, citicard*, capital one, amex, american express, discover e payment,
    discover payment, discover card, applecard, apple card, barclaycard, mbna, synchrony, visa payment, visa pmt,
    visa autopay, visa bill, to visa, to mastercard, mastercard payment, mastercard autopay, kreditkart*,
    kartenabrechnung, visa abrechnung, swisscard, viseca, cornercard, carte de credit, releve carte, debit differe,
    card services, kredietkaart, tarjeta de credito, liquidacion tarjeta, recibo tarjeta, carta di credito,
    cartao de credito, fatura, kreditkort, kredittkort, luottokortti, splata karty, *信用卡*"""
CARD_NAME = """
    card, cards, creditcard*, credit, cc, visa, mastercard, amex, discover, barclaycard, *kreditkart*, karte, carte,
    tarjeta, carta, cartao, kredietkaart, kreditkort"""
CARD_HEADING = """
    card no, card number, card member, cardmember, card holder, cardholder, card used, merchant*, post date,
    posted date, kartennummer, karteninhaber, belegdatum, handler, kaarthouder, numero carta"""
OWN_ACCOUNT = """
    pot transfer, to pot, from pot, to pocket, from pocket, to vault, from vault, to space, from space, round up*,
    roundup*, keep the change, internal transfer, own account*, between accounts, between my accounts, to self,
    from self, to checking, from checking, to chequing, from chequing, to chk, from chk, current account, to share,
    from share, transfer to xx*, transfer from xx*, transfer to 0000*, transfer from 0000*, transfer to acct,
    transfer from acct, umbuchung, ubertrag, kontoubertrag, eigenubertrag, eigenes konto, virement interne,
    vir interne, compte courant, eigen rekening, traspaso, giroconto, entre contas, egen overforing, eget konto,
    tfr to 0000*, tfr fr 0000*, www transfer, cpte a cpte, compte a compte, exchanged to, egne konti, przelew wlasny,
    przelew wewnetrzny, oma tilisiirto, своими счетами"""
SAVING = """
    saving, savings, saver, esaver, svgs, sav acct, emergency fund, rainy day, money market, term deposit,
    fixed deposit, certificate of deposit, premium bonds, invest, investing, investment*, investor*, broker,
    brokerage, securities, mutual fund*, index fund*, etf, etfs, stocks, retirement, pension*, 000k, 000 k plan,
    000 k contribution, 000b, hsa, 000 plan, college savings, sipp, tfsa, rrsp, fhsa, superannuation,
    super contribution, kiwisaver, sip debit, ppf, sparplan*, sparkonto*, sparbuch, sparen, sparrate, bauspar*,
    tagesgeld*, festgeld*, depotkonto, ins depot, depot einzahlung, wertpapier*, riester, altersvorsorge, saule,
    epargne, livret, ldds, vir pea, versement pea, assurance vie, *spaarrekening, beleggen, belegging*, pensioen*,
    ahorro*, inversion*, plan de pensiones, risparmio, conto deposito, fondo pensione, poupanca, aplicacao,
    investimento*, tesouro direto, previdencia, sparande, opsparing, sparekonto, saasto*, oszczed*, lokata, ikze,
    sporeni, накопительныи, вклад, *基金*, *理财*, *証券*, *積立*, *定期預金*, nisa, resgate, recurring deposit,
    rd installment, you bought, you sold, reinvestment, ach contrib*"""
# These are also names and parts of names, so they count only on a transfer or a round amount.
SAVING_INITIALS = "sav, ira, roth, isa, resp, pel, ike"
BROKERS = """
    vanguard, fidelity, fid bkg, schwab, etrade, e trade, ameritrade, robinhood, betterment, wealthfront, acorns,
    stash capital, stash invest*, m0 finance, m0 payments, public com, webull, merrill, morgan stanley, edward jones,
    raymond james, t rowe, tiaa, empower, voya, ameriprise, american funds, blackrock, interactive brok*, ibkr,
    treasurydirect, treasury direct, ally invest, sofi invest, fundrise, ellevest, tastytrade, marcus by,
    goldman sachs, coinbase, wealthsimple, questrade, qtrade, hargreaves, aj bell, nutmeg, moneybox, moneyfarm,
    freetrade, trading 000, trading000, investengine, pensionbee, wealthify, ns i, etoro, trade republic, scalable,
    flatex*, degiro, smartbroker, union investment, deka, dekabank, dws, ebase, weltsparen, raisin, bitpanda,
    swissquote, viac, finpension, frankly, true wealth, yomoni, nalo, linxea, bourse direct, meesman, brand new day,
    bux, indexa, myinvestor, directa sim, avanza, nordnet, saxo, xtb, commsec, selfwealth, pearler, raiz, spaceship,
    australiansuper, hostplus, sharesies, zerodha, groww, kuvera, indian clearing, xp investimentos, nuinvest,
    ally bank, sofi bank, americanexpress transfer, chip financial, plum fintech"""
# Beside a word of saving, these show a shop, a fee or a debt. Beside a word of transfer, a bill.
NOT_SAVING = """
    mortgage, loan, loans, insur*, title, fee, fees, charge, atm, cash withdrawal, zelle, venmo, credit card, crd,
    visa, mastercard, rent, landlord, tuition, donation, charity, cleaning, cleaners, plumbing, roofing, construction,
    property, properties, realty, auto parts, auto repair, motors, dental, medical, clinic, hospital, pharmacy,
    fitness, gym, yoga, salon, spa, school, hotel, inn, hostel, restaurant, cafe, coffee, bar, grill, pizza, tea,
    bakery, mart, supermarket, grocer*, food, foods, store, stores, shop, outlet, liquor, energy, electric, wireless,
    communications, magazine, subscription, home depot, office depot, nursery, miete, darlehen, *versicherung*,
    *gebuhr*, entgelt, loyer, frais, huur, hypotheek, alquiler, hipoteca, comision, mtg, ln, dds, dmd, nanny,
    senior living, retirement community, retirement home, life assn, life ins*"""
NOT_A_SHOP = f"{TO_A_PERSON}, transfer, xfer, check, cheque"
