// What particular calculators add to the page. Each is chosen by the shape of a result or a field, and a calculator
// that none fits still gets a form and a result from its schemas.

import { toBusinessCase } from "./budget.js";
import { statementRows } from "./efficiency.js";
import { accountRoles } from "./savings.js";

/**
 * `{ fits(result, calculator), view(state), place, replaces }`. `place` is "lead", under the headline figures, or
 * "body", under the charts. `replaces` names the fields of the result that then get no table of their own.
 */
export const SECTIONS = [toBusinessCase, accountRoles];

/** `{ fits(field), view(field) }`, tried before the controls that go by type. See form/field.js. */
export const CONTROLS = [statementRows];
