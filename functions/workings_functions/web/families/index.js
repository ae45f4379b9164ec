// What particular calculators add to the page. Each is chosen by the shape of a result or a field, and a calculator
// that none fits still gets a form and a result from its schemas.

import { largestSwings, toBusinessCase } from "./budget/case.js";
import { comparison, inBrief, winners } from "./budget/comparison.js";
import { measured, measuredControl } from "./budget/log.js";
import { optionsControl } from "./budget/options.js";
import { planControls, reviewInFull, standing, toReview, variances } from "./budget/review.js";
import { ageingCauses, ageingFigures, otherMeasures, weeksAhead } from "./efficiency/ageing.js";
import { bridgeCauses, bridgeFigures } from "./efficiency/bridge.js";
import { gaps, peers } from "./efficiency/peers.js";
import { releaseTargets, unpricedSaving } from "./efficiency/release.js";
import { amounts, chosenPeriod, periodTables } from "./efficiency/report.js";
import { companyOfFile, statementRows, yearCompared } from "./efficiency/rows.js";
import { accountRoles } from "./savings/accounts.js";
import { toIndependence } from "./savings/independence.js";
import { largestPayees } from "./savings/largest.js";
import { monthsChart } from "./savings/months.js";
import { recurring } from "./savings/recurring.js";
import { rates, review, toCategories } from "./savings/review.js";
import { knownAccountsControl, mainOptions, rulesControl } from "./savings/rules.js";

/**
 * `{ fits(result, calculator), view(state, context), place, title, replaces }`. `place` is "top", under the
 * conclusion; "lead", under the headline figures; "chart", for the one chart; "causes", under that; or "body", which
 * is folded away, by itself if it has a `title`. `replaces` names the fields of the result that then get no tile or
 * table of their own, or is a function from the result to them. On paper, buttons and `.on-screen` are left out.
 */
export const SECTIONS = [
  toBusinessCase,
  largestSwings,
  winners,
  inBrief,
  comparison,
  toReview,
  standing,
  variances,
  reviewInFull,
  measured,
  chosenPeriod,
  amounts,
  periodTables,
  gaps,
  peers,
  bridgeFigures,
  bridgeCauses,
  ageingFigures,
  ageingCauses,
  weeksAhead,
  otherMeasures,
  unpricedSaving,
  rates,
  toIndependence,
  monthsChart,
  largestPayees,
  toCategories,
  recurring,
  review,
  accountRoles,
];

/** `{ fits(field), view(field), isAlwaysShown }`, tried before the controls that go by type. See form/field.js. */
export const CONTROLS = [
  optionsControl,
  ...planControls,
  measuredControl,
  statementRows,
  companyOfFile,
  yearCompared,
  releaseTargets,
  rulesControl,
  knownAccountsControl,
  mainOptions,
];
