// The rules in the form: each in a few words, and the way to keep them for next month.

import { asTyped } from "../../common/digits.js";
import { button, filePicker, h } from "../../common/dom.js";
import { rowsControl } from "../../form/rows.js";
import { hasOwnData } from "../../state/draft.js";
import { loadRules, savedRules, saveRules } from "../../state/rules.js";
import { treatmentLabel } from "./choices.js";

export const rulesControl = {
  fits: (field) => field.schema.name === "rules",
  isAlwaysShown: true,
  view(field) {
    const { state } = field;
    const picker = filePicker({ accept: ".json" }, async ([file]) => {
      const { isLoaded, caution } = loadRules(state, file.name, await savedRules(file));
      if (caution) state.say(caution, { isCaution: true });
      if (isLoaded && state.draft.source in state.inputs) state.run();
    });
    const buttons = [
      button("Load rules", () => picker.click(), { "data-key": "load rules" }),
      (field.value?.length > 0 || hasOwnData(state.draft)) && button("Save rules", () => saveRules(state)),
      picker,
    ];
    return rowsControl(field, { summaryOf, buttons, mostShown: 0 });
  },
};

/** As in `vanguard buy, money out → Saving`. */
export function summaryOf({ payee, contains, in_category, account, direction, amount, date, treat_as, category }) {
  const within = in_category && !(contains && in_category === "Uncategorized") && `in ${in_category}`;
  const when = [payee, contains, within, account, direction && `money ${direction}`, date, asTyped(amount)].filter(
    Boolean,
  );
  const then = [treat_as && treatmentLabel(treat_as, direction === "in" || amount > 0), category].filter(Boolean);
  return when.length + then.length ? `${when.join(", ") || "Any line"} → ${then.join(", ") || "?"}` : "";
}

/** Saved rules bring these, and the API keeps them up to date, so they are named but not edited. */
export const knownAccountsControl = {
  fits: (field) => field.schema.name === "known_accounts",
  view(field) {
    if (!field.value) return null;
    const forget = () => field.state.set("Forgot the accounts’ saved settings", { known_accounts: null });
    const forgetter = button("Forget them", forget, { class: "quiet" });
    const names = h("p.help", `Saved settings for ${field.value.map(({ name }) => name).join(", ")}. `, forgetter);
    return h("div.field", names, field.parts(forgetter).fault);
  },
};

/** Few would look for these under more options. */
export const mainOptions = {
  fits: (field) => ["months_count", "payroll_savings"].includes(field.schema.name),
  isAlwaysShown: true,
};
