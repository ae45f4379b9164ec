// The question that each main calculator answers, in the order of the first page and the menu.

// A calculator that is not here is listed last, by its title.
export const QUESTIONS = new Map([
  ["automation-budget", "Will this automation pay for itself?"],
  ["business-case", "Will it stand up to a finance review?"],
  ["compare-options", "Which of these quotes is best?"],
  ["write-actions", "What may an AI agent do unattended?"],
  ["efficiency-report", "How well does a company use its cash?"],
  ["efficiency-comparison", "How do these companies compare?"],
  ["cash-release", "What would getting paid sooner free up?"],
  ["savings-rate", "How much of my income do I keep?"],
  ["spending-trends", "Where does my money go?"],
  ["financial-independence", "How long would my money last?"],
]);
