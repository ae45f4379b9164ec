// A request as a command for a POSIX shell. The key is named as a variable, and files by their names.

import { toJson } from "../common/digits.js";

const MOST_FORM_BYTES = 4 * 1024 * 1024; // with more, its base64 comes near Lambda's limit

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

const described = ({ size, isSample, text, base64, ...file }) => file;

export function curlCommand(path, { files = [], ...options }, hasKey) {
  const start = [`curl ${location.origin}${path}`, ...(hasKey ? ['-H "Authorization: Bearer $WORKINGS_API_KEY"'] : [])];
  const json = "-H 'Content-Type: application/json'";
  const command = (...rest) => [...start, ...rest].join(" \\\n  ");
  if (!files.length) return command(json, `-d ${quoted(toJson(options))}`);
  const bytes = files.reduce((sum, { size = 0 }) => sum + size, 0);
  if (bytes > MOST_FORM_BYTES || files.some((file) => Object.keys(described(file)).length > 1)) {
    return `${jsonScript(files, options)} | ${command(json, "--data-binary @-")}`;
  }
  return command(
    ...files.map(({ name }) => `-F ${quoted(`file=@"${name.replace(/["\\]/g, "\\$&")}"`)}`),
    ...Object.entries(options).map(
      ([name, value]) => `--form-string ${quoted(`${name}=${typeof value === "string" ? value : toJson(value)}`)}`,
    ),
  );
}

/** A form neither compresses a file nor carries its own options, so the shell writes JSON around each one's content. */
function jsonScript(files, options) {
  const lines = files
    .map(described)
    .flatMap((file, index) => [
      `printf %s ${quoted(`${index ? '"}, ' : '{"files": ['}${toJson(file).slice(0, -1)}, "base64": "`)}`,
      `gzip < ${quoted(file.name)} | base64 | tr -d '\\n'`,
    ]);
  const rest = Object.keys(options).length ? `, ${toJson(options).slice(1)}` : "}";
  return ["{", ...lines, `printf %s ${quoted(`"}]${rest}`)}`].join("\n  ") + "\n}";
}
