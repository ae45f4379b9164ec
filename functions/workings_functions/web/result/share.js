// Taking a calculation away: on paper, or as a link, a command or a file.

import { post } from "../common/api.js";
import { button, fill, h, save } from "../common/dom.js";
import { apiKey, askForKey } from "../common/key.js";
import { linksOnlyNumbers, linkTo } from "../state/link.js";
import { curlCommand } from "./curl.js";
import { downloadMenu } from "./downloads.js";

/** A link or a command has the inputs as they are now. A download is of the result on show. */
export function shareBar(state) {
  const { calculator } = state;
  const said = h("div.said", { role: "status" });
  state.watch((event) => ["typed", "changed"].includes(event) && fill(said));

  async function copy(text, what, remarks) {
    // Only a secure origin has a clipboard, so the text is shown as well.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    const lead = copied ? `Copied the ${what}.` : `Copy the ${what} from here.`;
    fill(said, h("p", [lead, ...remarks].filter(Boolean).join(" ")), h("pre", { tabindex: 0 }, text));
  }

  function copyLink() {
    const remark = linksOnlyNumbers(calculator.input_schema, state.draft)
      ? "It has the numeric options only: no files, ledger or key."
      : `It has the inputs now in the form, and no ${state.inputs.files ? "files or " : ""}key.`;
    return copy(linkTo(calculator, state.draft), "link", [remark]);
  }

  function copyCurl() {
    const { files } = state.inputs;
    return copy(curlCommand(calculator.path, state.inputs, Boolean(apiKey())), "command", [
      files?.some((file) => file.isSample) && "Save the sample first.",
      files && "Run it in a folder that has the files under these names.",
      apiKey() && "Set WORKINGS_API_KEY to your key first.",
    ]);
  }

  async function download(offer) {
    const caveat = !state.isAnswered && " It is of the result on show, from before your latest changes.";
    try {
      fill(said, h("p", `Preparing ${offer.file}…`));
      save(await post(offer.path, state.outcome.inputs, offer.type, { key: apiKey() }), offer.file);
      fill(said, h("p", `Downloaded ${offer.file}.`, caveat));
    } catch (problem) {
      fill(said, h("p.fault", problem.message));
      if (problem.needsKey) askForKey(() => download(offer));
    }
  }

  const actions = [button("Print", () => print()), button("Copy link", copyLink), button("Copy as curl", copyCurl)];
  return h("div.share", h("div.buttons", actions, downloadMenu(state, download)), said);
}
