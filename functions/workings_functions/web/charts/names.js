// Shortens the names on a chart's axis, so that different names still look different.

const START = 5; // the letters kept from the start of a name whose middle is left out

/** Returns the names with about `most` letters each. Where two begin alike, what they share is left out. */
export function distinctlyCut(names, most) {
  const short = cut(names, most, true);
  const isClash = (at) => short.some((one, other) => one === short[at] && names[other] !== names[at]);
  return short.map((name, at) => (isClash(at) ? `${name} (${at + 1})` : name));
}

function cut(names, most, keepsStart) {
  const ended = (name) => (name.length > most ? `${name.slice(0, most - 1)}…` : name);
  return names.map((name) => {
    const alike = [...new Set(names.filter((other) => ended(other) === ended(name)))];
    if (alike.length === 1) return ended(name);
    const from = partingOf(alike);
    const start = keepsStart ? `${name.slice(0, START)}…` : "…";
    const rests = alike.map((other) => other.slice(from));
    return start + cut(rests, Math.max(most - start.length, START), false)[alike.indexOf(name)];
  });
}

/** Returns where the names first differ, or the start of that word if it is near. */
function partingOf([first, ...others]) {
  let at = 0;
  while (others.every((other) => other[at] === first[at])) at++;
  const word = first.slice(0, at).search(/[\p{L}\d]*$/u);
  return word > 0 && at - word < START ? word : at;
}
