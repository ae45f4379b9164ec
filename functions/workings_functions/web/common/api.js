// Calls the API. Every failure comes out as a Problem, whether the API, a gateway or the network caused it.

import { groupsBySpace, toJson } from "./digits.js";
import { fileSize } from "./format.js";

export const PAYLOAD_BYTES = 6 * 1024 * 1024; // Lambda's
const SILENCE_SECONDS = 35; // API Gateway gives up after 30
// By code or status, where there is no detail or it is advice for a program.
const DETAILS = {
  0: "The server could not be reached. Check the connection and try again.",
  413: "The request is too large for the server. Send less at a time.",
  429: "The server is busy. Try again in a moment.",
  unauthorized: "This deployment needs an API key. Enter it at the top of the page.",
  ynab_key_required: "Reading a YNAB plan needs its owner's key. Enter it at the top of the page, or drop an export.",
  reply_too_large: "The answer is too large to send. Ask for less at a time, or use the command line.",
  silence: `The server has not answered in ${SILENCE_SECONDS} seconds. Check the connection and try again.`,
};

export class Problem extends Error {
  constructor({ status, code, detail, calculator, errors = [] }) {
    const unknown = `The server answered with status ${status}. Try again in a moment.`;
    super(DETAILS[code] ?? detail ?? DETAILS[status] ?? unknown);
    Object.assign(this, { status, code, calculator, errors: code in DETAILS ? [] : errors });
  }

  get needsKey() {
    return this.status === 401 || this.code === "ynab_key_required";
  }
}

const described = new Map();

/** A GET, made once unless it fails. */
export function describe(path) {
  if (!described.has(path)) {
    const asked = exchange("GET", path).then(asJson);
    described.set(path, asked);
    asked.catch(() => described.delete(path));
  }
  return described.get(path);
}

/** Every calculator, as `{ name, family, title, summary, path, reads_files, is_single, items }`. */
export const catalog = async () => (await describe("/menu")).calculators;

export const calculate = (path, inputs, options) => post(path, inputs, "application/json", options).then(asJson);

/** Gives the reply as a Blob. */
export async function post(path, inputs, accept, { key, signal, onProgress = () => {} }) {
  if (/[^ -~]/.test(key)) throw new Problem({ status: 401, code: "unauthorized" }); // no header could carry it
  const files = inputs.files?.map(({ size, isSample, ...file }) => file);
  const body = toJson(files ? { ...inputs, files } : inputs);
  const { size } = new Blob([body]);
  if (size > PAYLOAD_BYTES) throw new Problem({ status: 413, detail: tooLarge("this", size) });
  const headers = {
    Accept: accept,
    "Content-Type": "application/json",
    ...(key && { Authorization: `Bearer ${key}` }),
  };
  const onUpload = ({ loaded, total }) =>
    loaded < total ? onProgress(`Sending ${fileSize(total)}`, loaded / total) : onProgress("Calculating");
  return exchange("POST", path, { body, headers, signal, onUpload });
}

export const tooLarge = (what, bytes) =>
  `Even compressed, ${what} is ${fileSize(bytes)}, and a request can carry ${fileSize(PAYLOAD_BYTES)}. ` +
  "Export a shorter period, or use the command line.";

// XMLHttpRequest, since fetch reports no progress of an upload.
async function exchange(method, path, { body, headers = {}, signal, onUpload } = {}) {
  signal?.throwIfAborted();
  const request = new XMLHttpRequest();
  request.open(method, path);
  request.responseType = "blob";
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  if (groupsBySpace) request.setRequestHeader("Prefer", "digit-groups=space");
  signal?.addEventListener("abort", () => request.abort());
  request.upload.onprogress = onUpload;
  const isAnswered = await new Promise((resolve) => {
    let timer; // restarted by each sign of life, so that a slow upload is not cut off
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => resolve(false), SILENCE_SECONDS * 1000);
    };
    for (const target of [request, request.upload]) target.addEventListener("progress", wait);
    request.onloadend = () => resolve(true);
    wait();
    request.send(body);
  });
  signal?.throwIfAborted();
  if (!isAnswered) {
    request.abort();
    throw new Problem({ code: "silence" });
  }
  if (request.status === 200) return request.response;
  const problem = await asJson(request.response).catch(() => ({}));
  throw new Problem({ ...problem, status: request.status });
}

const asJson = async (blob) => JSON.parse(await blob.text());
