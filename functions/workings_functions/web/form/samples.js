// Invented files for people who have none to hand. They are written for today's date, so they never go stale.

/** `[label, make]` pairs, where `make()` gives the files. */
export function samplesFor({ properties }) {
  const households = [
    ["Try bank samples", downloads],
    ["Try a YNAB sample", () => [ledger()]],
  ];
  return properties.transactions ? households : properties.periods ? [["Try a sample", () => [statements()]]] : [];
}

function csvFile(name, rows) {
  const text = rows.map((row) => row.map((cell) => `"${cell}"`).join(",")).join("\r\n");
  return { name, text, isSample: true };
}

// Day, payee, category group, category, then the outflow in each of seven months, oldest first.
const SPENDING = [
  [2, "Oak Street rent", "Home", "Rent", 1450, 1450, 1450, 1450, 1495, 1495, 1495],
  [5, "City electric", "Home", "Utilities", 148.2, 132.75, 121.4, 139.9, 164.35, 188.6, 201.15],
  [8, "Kroger", "Everyday", "Groceries", 262.18, 281.44, 247.9, 305.62, 273.35, 290.07, 318.5],
  [22, "Aldi", "Everyday", "Groceries", 214.6, 198.25, 236.8, 221.15, 244.7, 209.95, 251.3],
  [13, "Corner bistro", "Everyday", "Eating out", 142.5, 188, 96.4, 263.8, 151.25, 174.6, 232.9],
  [16, "Metro transit", "Everyday", "Transport", 127, 127, 164.5, 127, 127, 142.3, 127],
  [11, "Netflix", "Everyday", "Streaming", 15.49, 15.49, 15.49, 15.49, 15.49, 17.99, 17.99],
  [6, "Planet Fitness", "Everyday", "Gym", 24.99, 24.99, 24.99, 24.99, 0, 0, 0],
  [18, "Geico insurance", "Bills", "Insurance", 118, 118, 118, 118, 118, 118, 118],
  [19, "Verizon wireless", "Bills", "Phone and internet", 84.99, 84.99, 84.99, 84.99, 89.99, 89.99, 89.99],
  [24, "United Airlines", "Occasional", "Travel", 0, 0, 0, 1380, 0, 0, 215],
  [26, "Elm Road dental", "Occasional", "Health", 0, 240, 0, 0, 65, 0, 0],
];
const HEADER = "Account,Flag,Date,Payee,Category Group/Category,Category Group,Category,Memo,Outflow,Inflow,Cleared";
const PAY = [4200, 4200, 4200, 4200, 4950, 4350, 4350];

const dayIn = (month, day, today = new Date()) =>
  new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() - PAY.length + month, day));

/** The same household, as its bank and its card give it: with no categories, and purchases as positive amounts. */
function downloads() {
  const [checking, card] = [[], []];
  let balance = 3200;
  PAY.forEach((pay, month) => {
    const date = (day) => dayIn(month, day).toISOString().slice(0, 10);
    const spent = SPENDING.filter((row) => row[4 + month]).map((row) => [row[0], row[1], row[4 + month], row[2]]);
    const isOnCard = ([, , , group]) => ["Everyday", "Occasional"].includes(group);
    const bill = spent.filter(isOnCard).reduce((sum, [, , amount]) => sum + amount, 0);
    const paid = [
      [1, "Employer payroll", -pay],
      [15, "Car loan", 310],
      [20, "Vanguard buy", 500],
      [28, "Card autopay", bill],
    ];
    const byDay = (lines) => lines.toSorted(([one], [other]) => one - other);
    for (const [day, payee, amount] of byDay([...paid, ...spent.filter((row) => !isOnCard(row))])) {
      balance -= amount;
      checking.push([date(day), payee.toUpperCase(), (-amount).toFixed(2), balance.toFixed(2)]);
    }
    for (const [day, payee, amount] of byDay([...spent.filter(isOnCard), [28, "Payment thank you", -bill]])) {
      card.push([date(day), payee.toUpperCase(), amount.toFixed(2)]);
    }
  });
  return [
    csvFile("Sample checking.csv", [["Date", "Description", "Amount", "Balance"], ...checking]),
    csvFile("Sample card.csv", [["Date", "Description", "Amount"], ...card]),
  ];
}

/** A household's register, laid out as YNAB exports it. */
function ledger() {
  const lines = PAY.flatMap((pay, month) => {
    const line = (account, day, payee, group, category, amount) => {
      const written = dayIn(month, day).toLocaleDateString("en-US", {
        day: "2-digit",
        month: "2-digit",
        year: "numeric",
        timeZone: "UTC",
      });
      const [outflow, inflow] = [-amount, amount].map((flow) => `$${Math.max(flow, 0).toFixed(2)}`);
      const both = group && `${group}: ${category}`;
      return [account, "", written, payee, both, group, category, "", outflow, inflow, "Cleared"];
    };
    const transfer = (account, day, group, category, amount) => [
      line("Checking", day, `Transfer : ${account}`, group, category, -amount),
      line(account, day, "Transfer : Checking", "", "", amount),
    ];
    const opening = [
      line("Checking", 1, "Starting Balance", "Inflow", "Ready to Assign", 3200),
      line("Brokerage", 1, "Starting Balance", "", "", 18500),
      line("Car loan", 1, "Starting Balance", "", "", -9400),
    ];
    return [
      ...(month ? [] : opening),
      line("Checking", 1, "Employer", "Inflow", "Ready to Assign", pay),
      ...SPENDING.filter((row) => row[4 + month]).map((row) => line("Checking", ...row.slice(0, 4), -row[4 + month])),
      ...transfer("Car loan", 15, "Bills", "Car payment", 310),
      ...transfer("Brokerage", 28, "Future", "Investing", 500),
    ];
  });
  return csvFile("Sample household - Register.csv", [HEADER.split(","), ...lines]);
}

/** Five years of a wholesaler that makes a profit, while its customers pay later and its stock builds up. */
function statements() {
  const years = [5, 4, 3, 2, 1].map((back) => `${new Date().getUTCFullYear() - back}-12-31`);
  const thousands = [
    ["Revenue", 8420, 9310, 10480, 11150, 12360],
    ["Cost of goods sold", 5640, 6190, 7050, 7580, 8220],
    ["Operating expenses", 2050, 2240, 2490, 2710, 2880],
    ["Selling, general and administrative", 1720, 1880, 2090, 2280, 2410],
    ["Net income", 520, 630, 670, 610, 900],
    ["Cash", 595, 640, 560, 520, 140],
    ["Accounts receivable", 905, 1060, 1290, 1450, 2030],
    ["Inventory", 810, 940, 1270, 1410, 1690],
    ["Total current assets", 2310, 2640, 3120, 3380, 3860],
    ["Net property, plant and equipment", 1850, 1920, 2240, 2310, 2380],
    ["Total assets", 4160, 4560, 5360, 5690, 6240],
    ["Accounts payable", 560, 610, 680, 720, 790],
    ["Accrued expenses", 560, 620, 800, 840, 870],
    ["Total current liabilities", 1120, 1230, 1480, 1560, 1660],
    ["Long-term debt", 900, 800, 950, 850, 700],
    ["Total liabilities", 2020, 2030, 2430, 2410, 2360],
    ["Total equity", 2140, 2530, 2930, 3280, 3880],
    ["Operating cash flow", 690, 690, 620, 670, 440],
  ];
  const rows = thousands.map(([item, ...amounts]) => [item, ...amounts.map((amount) => 1000 * amount)]);
  return csvFile("Sample wholesaler statements.csv", [["Item", ...years], ...rows]);
}
