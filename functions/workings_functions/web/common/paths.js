// Reads and copies nested inputs by path. A step of a path is a field's name, a row's index, or the fields that
// identify a row: ["file_options", { file: "bank.csv" }, "date_order"].

const isSelector = (step) => typeof step === "object";
const selects = (selector) => (row) => Object.entries(selector).every(([name, value]) => row[name] === value);
const keyIn = (whole, step) => (isSelector(step) ? (whole ?? []).findIndex(selects(step)) : step);

export const at = (whole, path) => path.reduce((part, step) => part?.[keyIn(part, step)], whole);

/** The path as the API writes it in an error: `file_options.0.date_order`. */
export const dotted = (whole, path) =>
  path.map((step, depth) => keyIn(at(whole, path.slice(0, depth)), step)).join(".");

export const startsWith = (path, start) => start.every((step, depth) => path[depth] === step);

export const filtered = (record, keeps) =>
  Object.fromEntries(Object.entries(record).filter(([name, value]) => keeps(name, value)));

/** A copy with `value` at `path`. Undefined removes it, and whatever that leaves empty. */
export function withValue(whole, path, value) {
  if (!path.length) return value;
  const [step, ...rest] = path;
  const part = withValue(at(whole, [step]) ?? (isSelector(step) ? step : undefined), rest, value);
  const copy =
    typeof step === "string"
      ? filtered({ ...whole, [step]: part }, (_, each) => each !== undefined)
      : withRow(whole ?? [], step, rest.length ? (part ?? {}) : part);
  return Object.keys(copy).length ? copy : undefined;
}

/** Returns the list with one row replaced. A row that is left with only its identifying fields is removed. */
function withRow(rows, step, row) {
  const index = keyIn(rows, step);
  const goes = row === undefined || (isSelector(step) && Object.keys(row).every((name) => name in step));
  return rows.toSpliced(index < 0 ? rows.length : index, 1, ...(goes ? [] : [row]));
}

/** The path of every value that is not a record or a list of records. */
export function leavesOf(value, path = []) {
  const isRecord = (part) => part?.constructor === Object;
  if (isRecord(value)) return Object.entries(value).flatMap(([name, part]) => leavesOf(part, [...path, name]));
  if (Array.isArray(value) && value.every(isRecord)) return value.flatMap((row, at) => leavesOf(row, [...path, at]));
  return [path];
}
