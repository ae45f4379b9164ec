// A draft is everything that someone has entered for one calculator. It is plain data, and is never changed in place.
//
//   inputs   the request, whether or not the form shows all of it. A file is { name, size, text or base64, isSample }
//   source   which input has the data, if the calculator takes files or else rows
//   example  the paths of the values that are still the example's
//   aside    by source, what was there when another source was chosen
//   fitted   by input, the files that it was chosen to fit

import { at, filtered, leavesOf, startsWith, withValue } from "../common/paths.js";
import { fieldsOf, isRows, itemOf, sourcesOf } from "../common/schema.js";

export function emptyDraft({ input_schema }) {
  const lists = fieldsOf(input_schema).filter(
    ([name, field]) => isRows(field) && input_schema.required?.includes(name),
  );
  const inputs = Object.fromEntries(lists.filter(([name]) => name !== "files").map(([name]) => [name, [{}]]));
  return { inputs, source: sourcesOf(input_schema)[0], example: [], aside: {}, fitted: {} };
}

export function draftOf(calculator, inputs) {
  const sources = sourcesOf(calculator.input_schema);
  return { ...emptyDraft(calculator), inputs, source: sources.find((name) => name in inputs) ?? sources[0] };
}

export function exampleDraft(calculator) {
  const { files, ...rest } = calculator.example.inputs;
  const samples = files && { files: files.map((file) => ({ ...file, isSample: true })) };
  return { ...draftOf(calculator, { ...samples, ...rest }), example: leavesOf(rest) };
}

/** Whether the value at `path`, or any part of it, is still the example's. */
export const isExample = (draft, path) => draft.example.some((leaf) => startsWith(leaf, path));

export const hasOwnFiles = ({ inputs }) => Boolean(inputs.files?.some((file) => !file.isSample));

/** Whether it has files, rows or a plan that someone brought. */
export const hasOwnData = (draft) =>
  draft.source === "files"
    ? hasOwnFiles(draft)
    : draft.source in draft.inputs &&
      leavesOf(draft.inputs[draft.source], [draft.source]).some((leaf) => !isExample(draft, leaf));

const rowOf = (leaf) => leaf.slice(0, leaf.findLastIndex(Number.isInteger) + 1);

const replaced = (draft, path, value) => ({
  ...draft,
  inputs: withValue(draft.inputs, path, value) ?? {},
  example: draft.example.filter((leaf) => !startsWith(leaf, path)),
  fitted: filtered(draft.fitted, (name) => name !== path[0]),
});

/**
 * Returns the draft with a value that the person gave. Undefined removes the value. A row that is edited becomes
 * theirs, whole: they have seen its other cells, and it would mean something else without them.
 */
export function edited(draft, path, value) {
  const isInEditedRow = (leaf) => rowOf(leaf).length > 0 && startsWith(path, rowOf(leaf));
  const after = replaced(draft, path, value);
  // A list that is replaced by a longer one keeps the marks of the rows that it had.
  const isUntouched = (leaf) =>
    rowOf(leaf).length > path.length && at(after.inputs, rowOf(leaf)) === at(draft.inputs, rowOf(leaf));
  const stays = (leaf) => (startsWith(leaf, path) ? isUntouched(leaf) : !isInEditedRow(leaf));
  return { ...after, example: draft.example.filter(stays) };
}

export function withoutRow(draft, path) {
  const [list, index] = [path.slice(0, -1), path.at(-1)];
  const moved = (leaf) =>
    startsWith(leaf, list) && leaf[list.length] > index ? leaf.with(list.length, leaf[list.length] - 1) : leaf;
  const shorter = replaced(draft, path, undefined);
  return { ...shorter, example: shorter.example.map(moved) };
}

/** Returns the draft without rows that were added and never filled in. A required list keeps one, to be asked for. */
export const withoutBlankRows = (draft, schema) => blankRows(draft.inputs, schema, []).reduceRight(withoutRow, draft);

function blankRows(record, schema, path) {
  return fieldsOf(schema).flatMap(([name, field]) => {
    if (!isRows(field) || !Array.isArray(record[name])) return [];
    const [rows, item] = [record[name], itemOf(field)];
    const keepsFirst = schema.required?.includes(name) && rows.every((row) => isBlank(row, item));
    return rows.flatMap((row, index) => {
      const own = [...path, name, index];
      return isBlank(row, item) && !(keepsFirst && index === 0) ? [own] : blankRows(row, item, own);
    });
  });
}

/** A row with only choices is blank too, if it lacks what must be typed: a new line starts as a cost. */
function isBlank(row, schema) {
  const isUntyped = ([name, field]) =>
    !(name in row) ||
    (isRows(field)
      ? row[name].every((inner) => isBlank(inner, itemOf(field)))
      : field.enum || field.type === "boolean");
  const isIncomplete = !Object.keys(row).length || schema.required?.some((name) => !(name in row));
  return Boolean(isIncomplete) && fieldsOf(schema).every(isUntyped);
}

/** Returns the draft with whole top-level inputs replaced. One that suits only these files is removed with them. */
export function withInputs(draft, values) {
  const files = draft.inputs.files?.map((file) => file.name);
  const isFitted = (name, value) =>
    files && (name in draft.fitted || !(name in draft.inputs)) && !(Array.isArray(value) && hasOwnFiles(draft));
  return Object.entries(values).reduce((before, [name, value]) => {
    const after = edited(before, [name], value ?? undefined);
    return isFitted(name, value) ? { ...after, fitted: { ...after.fitted, [name]: files } } : after;
  }, draft);
}

/** Returns the draft without the example's values, and without any row that this leaves empty. */
export function withoutExample(draft) {
  return draft.example.reduceRight((before, leaf) => {
    const [after, row] = [replaced(before, leaf, undefined), rowOf(leaf)];
    return row.length && !Object.keys(at(after.inputs, row)).length ? withoutRow(after, row) : after;
  }, draft);
}

/** Returns the draft with another source. The person's options stay, and the old source's data is set aside. */
export function withSource(draft, source) {
  if (source === draft.source) return draft;
  const leaves = (name) => name === draft.source || name === "file_options" || isExample(draft, [name]);
  const staying = filtered(draft.inputs, (name) => !leaves(name));
  const back = draft.aside[source] ?? { inputs: {}, example: [] };
  const leaving = { inputs: filtered(draft.inputs, leaves), example: draft.example };
  return {
    ...draft,
    source,
    inputs: { ...back.inputs, ...staying },
    example: back.example.filter(([name]) => !(name in staying)),
    aside: {
      ...filtered(draft.aside, (name) => name !== source),
      ...(draft.source !== "files" && { [draft.source]: leaving }),
    },
  };
}

/** Where files only add to what is typed, the draft has no source, and stays as it is. */
export const withFilesAsSource = (draft) => (draft.source ? withSource(draft, "files") : draft);
