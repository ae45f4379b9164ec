// Taking a result away: as a link, a command or a CSV file.

import { calculateCsv } from "../common/api.js";
import { curlCommand } from "./curl.js";
import { button, fill, h, save } from "../common/dom.js";
import { apiKey, askForKey } from "../frame/key.js";
import { linksOnlyNumbers, linkTo } from "../state/link.js";

/** `inputs` are those of the result on show, whatever the form holds by now. */
export function shareBar(calculator, inputs) {
  const said = h("div.said", { role: "status" });

  async function copy(text, what, remark) {
    // Only a secure origin has a clipboard, so the text is shown as well.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    const lead = copied ? `Copied the ${what}.` : `Copy the ${what} from here.`;
    fill(said, h("p", `${lead} ${remark}`), h("pre", { tabindex: 0 }, text));
  }

  function copyLink() {
    const remark = linksOnlyNumbers(calculator.input_schema, inputs)
      ? "It holds the numeric options only: no files, ledger or key."
      : "It holds these inputs, and no key.";
    return copy(linkTo(calculator, inputs), "link", remark);
  }

  function copyCurl() {
    const remarks = [
      inputs.files?.some((file) => file.blob.isSample) && "Save the sample first.",
      inputs.files && "Run it in the folder that holds the files.",
      apiKey() && "Set WORKINGS_API_KEY to your key first.",
    ];
    return copy(curlCommand(calculator.path, inputs, Boolean(apiKey())), "command", remarks.filter(Boolean).join(" "));
  }

  async function download() {
    try {
      fill(said, h("p", "Preparing the CSV…"));
      save(await calculateCsv(calculator.path, inputs, { key: apiKey() }), `${calculator.name}.csv`);
      fill(said);
    } catch (problem) {
      fill(said, h("p.fault", problem.message));
      if (problem.status === 401) askForKey(download);
    }
  }

  return [
    h("div.buttons", button("Copy link", copyLink), button("Copy as curl", copyCurl), button("Download CSV", download)),
    said,
  ];
}
