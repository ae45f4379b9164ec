// What particular calculators add to the page. Each is chosen by the shape of a result or a field, and a calculator
// that none fits still gets a form and a result from its schemas.

import { comparison, winners } from "./budget/comparison.js";
import { toBusinessCase } from "./budget/estimate.js";
import { optionsControl } from "./budget/options.js";
import { peers } from "./efficiency/peers.js";
import { chosenPeriod, periodTables } from "./efficiency/report.js";
import { companyOfFile, statementRows, yearCompared } from "./efficiency/rows.js";
import { accountRoles } from "./savings/accounts.js";
import { toIndependence } from "./savings/independence.js";
import { rates, review } from "./savings/review.js";
import { payrollControl, rulesControl } from "./savings/rules.js";

/**
 * `{ fits(result, calculator), view(state, context), place, replaces }`. `place` is "top", under the conclusion,
 * "lead", under the headline figures, "chart", under the warnings, or "body", under the checks. `replaces` names the
 * fields of the result that then get no tile or table of their own, or is a function from the result to them.
 */
export const SECTIONS = [
  toBusinessCase,
  winners,
  comparison,
  chosenPeriod,
  periodTables,
  peers,
  rates,
  toIndependence,
  review,
  accountRoles,
];

/** `{ fits(field), view(field), isAlwaysShown }`, tried before the controls that go by type. See form/field.js. */
export const CONTROLS = [optionsControl, statementRows, companyOfFile, yearCompared, rulesControl, payrollControl];
