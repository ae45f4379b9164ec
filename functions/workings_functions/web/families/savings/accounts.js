// Putting right how a household's accounts were counted.

import { h, listOf, select } from "../../common/dom.js";
import { choiceLabel, choicesOf } from "../../common/format.js";
import { itemOf } from "../../common/schema.js";

const HELP =
  "“Budget” is day-to-day cash and cards. Money moved to an asset is saved, and money moved to a debt is spent.";

const roleOf = ({ input_schema }) => itemOf(input_schema.properties.accounts).properties?.role;
const isSameName = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();

export const accountRoles = {
  fits: (result, calculator) => result.accounts?.length > 0 && roleOf(calculator),
  place: "body",
  title: "How the accounts were counted",
  replaces: ["accounts"],
  view(state) {
    const schema = roleOf(state.calculator);
    const rows = listOf("ul.settings", state.outcome.result.accounts, (account) => accountRow(state, account, schema));
    return h("section", h("h2", "Accounts"), h("p.help", HELP), rows);
  },
};

function accountRow(state, { name, role, guessed }, schema) {
  const onchange = ({ target }) => {
    const others = (state.inputs.accounts ?? []).filter((account) => !isSameName(account.name ?? "", name));
    const accounts = [...others, { name, role: target.value }];
    state.set(`Set the role of ${name} to “${choiceLabel(target.value)}”`, { accounts });
  };
  const attributes = { onchange, "aria-label": `Role of ${name}`, "data-key": `role ${name}` };
  return [
    h("span.name", name, guessed && h("span.badge", "Guessed")),
    select(choicesOf(schema.enum), role, attributes),
  ];
}
