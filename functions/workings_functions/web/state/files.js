// Adding and removing files. A file is compressed as it arrives, so the draft has its content and not a way to it.

import { PAYLOAD_BYTES, tooLarge } from "../common/api.js";
import { fileSize } from "../common/format.js";
import { filtered } from "../common/paths.js";
import { edited, withFilesAsSource, withoutExample } from "./draft.js";
import { loadRules, savedRules } from "./rules.js";
import { openWithFiles } from "./workspace.js";

const UNPACKED_BYTES = 64 * 1024 * 1024; // the API's limit
// These name something in the files, so they go with the last file and cannot refuse the next.
const ABOUT_THE_FILES = ["frequency", "company", "companies", "subject", "year", "opening", "closing"];

/** Whether `inner`, as a result names it, is this file, or a member or sheet of it. */
export const isWithin = (inner, name) => [`${name}/`, `${name}, sheet `].some((start) => `${inner}/`.startsWith(start));

/** Adds `File`s to a calculator, says what became of each, and calculates. One of saved rules adds its rules. */
export async function addFiles(state, blobs) {
  const takesRules = "rules" in state.calculator.input_schema.properties;
  const read = async (blob) => {
    const saved = takesRules && (await savedRules(blob));
    return saved ? { name: blob.name, saved } : packed(blob);
  };
  const outcomes = await state.waitFor("Compressing", Promise.allSettled(blobs.map(read)));
  const values = outcomes.flatMap(({ value }) => value ?? []);
  const loads = values.filter(({ saved }) => saved).map(({ name, saved }) => loadRules(state, name, saved));
  const cautions = [...outcomes.map(({ reason }) => reason?.message), ...loads.map(({ caution }) => caution)].filter(
    Boolean,
  );
  const files = values.filter(({ saved }) => !saved);
  if (files.length) return addPacked(state, files, cautions);
  if (cautions.length) state.say(cautions.join(" "), { isCaution: true });
  if (loads.some(({ isLoaded }) => isLoaded) && state.draft.source in state.inputs) state.run();
}

/** Adds files in place of any sample. A second file of the same name is numbered, so that neither is lost. */
export function addPacked(state, files, earlierCautions = []) {
  const samples = state.inputs.files?.filter((file) => file.isSample) ?? [];
  const start = samples.reduce((draft, { name }) => withoutFile(draft, name), state.draft);
  const draft = withoutExample(withFilesAsSource(start));
  const [all, added, cautions] = [[...(draft.inputs.files ?? [])], [], [...earlierCautions]];
  for (const file of files) {
    const same = file.base64 && all.find(({ base64 }) => base64 === file.base64);
    const name = distinct(file.name, all);
    if (same) {
      cautions.push(`${file.name} is already here${same.name === file.name ? "" : `, as ${same.name}`}.`);
      continue;
    }
    if (name !== file.name) cautions.push(`There was already a file called ${file.name}. Both are kept.`);
    all.push({ ...file, name });
    added.push(name);
  }
  const label = `Added ${listed(added)}`;
  if (added.length) state.change(label, edited(draft, ["files"], all));
  if (cautions.length) state.say([...(added.length ? [`${label}.`] : []), ...cautions].join(" "), { isCaution: true });
  state.run();
}

export const removeFile = (state, name) => removeFiles(state, [name], `Removed ${name}`);

/** Takes the files that were added since the last result to the calculator that reads them. The others stay. */
export async function moveNewFiles(state, { name, title }) {
  const read = (state.earlier?.result && state.earlier.inputs.files) || [];
  const added = state.inputs.files.filter((file) => !read.includes(file));
  const files = added.length ? added : state.inputs.files;
  await openWithFiles(name, state, { files, file_options: null });
  const names = files.map((file) => file.name);
  removeFiles(state, names, `Moved ${listed(names)} to ${title}`);
}

const listed = (names) => (names.length > 2 ? `${names.length} files` : names.join(" and "));

function removeFiles(state, names, label) {
  const draft = names.reduce(withoutFile, state.draft);
  const inputs = filtered(draft.inputs, (input) => draft.inputs.files || !ABOUT_THE_FILES.includes(input));
  state.change(label, { ...draft, inputs });
  if (state.inputs.files) state.run();
  else state.forgetOutcome();
}

/** Returns the draft without the file, its options, and the settings that its fixes made. */
function withoutFile(draft, name) {
  const files = draft.inputs.files.filter((file) => file.name !== name);
  const options = draft.inputs.file_options?.filter(({ file }) => !isWithin(file, name));
  const fits = (input) => draft.fitted[input]?.some((fitted) => files.some((file) => file.name === fitted)) ?? true;
  const inputs = { ...draft.inputs, files, file_options: options };
  const isKept = (input, value) => (["files", "file_options"].includes(input) ? value?.length : fits(input));
  return { ...draft, inputs: filtered(inputs, isKept), fitted: filtered(draft.fitted, fits) };
}

function distinct(name, files) {
  let candidate = name;
  for (let copy = 2; files.some((file) => file.name === candidate); copy++) {
    candidate = name.replace(/(\.\w+)?$/, ` (${copy})$1`);
  }
  return candidate;
}

async function packed(blob) {
  const { name, size } = blob;
  if (size > UNPACKED_BYTES) {
    throw new Error(`${name} was not added: it is ${fileSize(size)}, and the limit is ${fileSize(UNPACKED_BYTES)}.`);
  }
  const bytes = await compressed(blob).catch(() => {
    throw new Error(`${name} could not be read. If it is a folder, add the files in it.`);
  });
  const sent = (bytes.length * 4) / 3;
  if (sent > PAYLOAD_BYTES) throw new Error(`${name} was not added. ${tooLarge("it", sent)}`);
  return { name: name.trim(), size, base64: base64(bytes) };
}

/** Returns the file gzipped, unless it is a zip, a workbook or a gzip already. */
async function compressed(blob) {
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  const isPacked = (first === 0x50 && second === 0x4b) || (first === 0x1f && second === 0x8b);
  const stream = isPacked ? blob.stream() : blob.stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function base64(bytes) {
  const STEP = 3 * 8192; // a multiple of 3, so that the pieces join with no padding
  let text = "";
  for (let at = 0; at < bytes.length; at += STEP) text += btoa(String.fromCharCode(...bytes.subarray(at, at + STEP)));
  return text;
}
