// The question that each main calculator answers, in the order of the first page and the menu.

// A calculator that is not here is listed last, by its title.
export const QUESTIONS = new Map([
  ["automation-budget", "Will this automation pay for itself?"],
  ["business-case", "Will it stand up to a finance review?"],
  ["case-review", "Is it paying back as planned?"],
  ["compare-options", "Which of these quotes is best?"],
  ["write-actions", "What may an AI agent do unattended?"],
  ["efficiency-report", "How well does a company use its cash?"],
  ["cash-bridge", "We made a profit, so where is the cash?"],
  ["invoice-ageing", "Who owes us, and whom do we chase?"],
  ["efficiency-comparison", "How do these companies compare?"],
  ["cash-release", "What would getting paid sooner free up?"],
  ["savings-rate", "How much of my income do I keep?"],
  ["spending-trends", "Where does my money go?"],
  ["financial-independence", "How long would my money last?"],
]);
