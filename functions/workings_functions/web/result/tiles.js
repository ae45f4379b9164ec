// Single figures, written large.

import { h } from "../common/dom.js";
import { figure, isMoney, placesOf, suffixOf } from "../common/format.js";

const MOST_WIDE_TILES = 6;

/** Fields are `{ name, schema, title, value, remark }`. */
export function tiles(fields, { missing }) {
  const amounts = fields.filter(({ schema }) => isMoney(schema)).map(({ value }) => value);
  const moneyPlaces = placesOf(amounts, { "x-unit": "money" });
  const tile = ({ name, schema, title, value, remark }) => {
    const amount = h("span.amount", figure(value, schema, isMoney(schema) ? moneyPlaces : undefined));
    const after = value === null ? h("p.help", missing[name]) : h("span.unit", suffixOf(schema, value));
    return h(
      "div",
      h("dt", { title: schema.description }, title),
      h("dd", amount, " ", after, remark && h("p.help", remark)),
    );
  };
  return h(fields.length > MOST_WIDE_TILES ? "dl.tiles.many" : "dl.tiles", fields.map(tile));
}
