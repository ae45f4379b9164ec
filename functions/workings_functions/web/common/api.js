// Calls the API. Every failure comes out as a Problem, whether the API, a gateway or the network caused it.

import { toJson } from "./digits.js";
import { fileSize } from "./format.js";

const PAYLOAD_BYTES = 6 * 1024 * 1024; // Lambda's
const GATEWAY_DETAILS = {
  0: "The server could not be reached. Check the connection and try again.",
  413: "The request is too large for the server. Send less at a time.",
  429: "The server is busy. Try again in a moment.",
};

export class Problem extends Error {
  constructor({ status, detail, errors = [] }) {
    super(detail ?? GATEWAY_DETAILS[status] ?? `The server answered with status ${status}. Try again in a moment.`);
    Object.assign(this, { status, errors });
  }
}

const described = new Map();

/** The catalog or a description, fetched once. */
export async function describe(path) {
  if (!described.has(path)) described.set(path, await exchange("GET", path).then(asJson));
  return described.get(path);
}

export const calculate = (path, inputs, options) => post(path, inputs, "application/json", options).then(asJson);
export const calculateCsv = (path, inputs, options) => post(path, inputs, "text/csv", options);

async function post(path, inputs, accept, { key, signal, onProgress = () => {} }) {
  if (/[^ -~]/.test(key)) throw new Problem({ status: 401, detail: "This key has a character that no key has." });
  const files = [];
  for (const { blob, ...file } of inputs.files ?? []) {
    onProgress(`Compressing ${file.name}`);
    files.push({ ...file, base64: await packed(blob, files.length) });
  }
  const body = toJson(files.length ? { ...inputs, files } : inputs);
  const { size } = new Blob([body]);
  if (size > PAYLOAD_BYTES) throw tooLarge(size, files.length ? "files" : "");
  const headers = {
    Accept: accept,
    "Content-Type": "application/json",
    ...(key && { Authorization: `Bearer ${key}` }),
  };
  const onUpload = ({ loaded, total }) =>
    loaded < total ? onProgress(`Sending ${fileSize(total)}`, loaded / total) : onProgress("Calculating");
  onProgress(files.length ? `Sending ${fileSize(size)}` : "Calculating");
  return exchange("POST", path, { body, headers, signal, onUpload });
}

function tooLarge(bytes, field) {
  const detail =
    `Even compressed this is ${fileSize(bytes)}, and a request can hold ${fileSize(PAYLOAD_BYTES)}. ` +
    "Export a shorter period, or use the command line.";
  return new Problem({ status: 413, detail, errors: [{ field, message: detail }] });
}

/** A file gzipped and in base64. A zip, workbook or gzip is as small as it gets already. */
async function packed(blob, index) {
  try {
    const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
    const isPacked = (first === 0x50 && second === 0x4b) || (first === 0x1f && second === 0x8b);
    const stream = isPacked ? blob.stream() : blob.stream().pipeThrough(new CompressionStream("gzip"));
    return base64(new Uint8Array(await new Response(stream).arrayBuffer()));
  } catch {
    const detail = `${blob.name} could not be read. It may be a folder, or have changed since you chose it.`;
    throw new Problem({ detail, errors: [{ field: `files.${index}`, message: detail }] });
  }
}

function base64(bytes) {
  const STEP = 3 * 8192; // a multiple of 3, so that the pieces join with no padding
  let text = "";
  for (let at = 0; at < bytes.length; at += STEP) text += btoa(String.fromCharCode(...bytes.subarray(at, at + STEP)));
  return text;
}

// XMLHttpRequest, since fetch reports no progress of an upload.
async function exchange(method, path, { body, headers = {}, signal, onUpload } = {}) {
  signal?.throwIfAborted();
  const request = new XMLHttpRequest();
  request.open(method, path);
  request.responseType = "blob";
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  request.upload.onprogress = onUpload;
  signal?.addEventListener("abort", () => request.abort());
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(body);
  });
  signal?.throwIfAborted();
  if (request.status === 200) return request.response;
  const problem = await asJson(request.response).catch(() => ({}));
  throw new Problem({ ...problem, status: request.status });
}

const asJson = async (blob) => JSON.parse(await blob.text());
