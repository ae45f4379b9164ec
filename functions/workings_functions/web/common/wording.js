// The API's sentences name an input as a request does, such as `as_of`. On the page it goes by its label.

import { titleOf } from "./format.js";
import { fieldsOf, itemOf } from "./schema.js";

// Not within a quoted name or a file's, which are the person's own text.
const NAME = /(?<![\w'./-])[a-z]+(?:_[a-z]+)+(?![\w'/-]|\.\w)/g;

export function withLabels(text, schema) {
  return text.replace(NAME, (name) => {
    const field = fieldNamed(name, schema);
    return field ? `“${titleOf(name, field)}”` : name;
  });
}

function fieldNamed(name, schema) {
  const inRows = fieldsOf(schema).flatMap(([, field]) => fieldsOf(itemOf(field)));
  return [...fieldsOf(schema), ...inRows].find(([own]) => own === name)?.[1];
}
