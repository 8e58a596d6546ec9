// @ts-check
// The parts of a report that are only text.

/** @import { BlockView, TableView } from "wardiary-api" */
import { h, table } from "../kit/dom.js";

/** Nothing, for a picture. @param {BlockView} block */
export function textBlock(block) {
  switch (block.kind) {
    case "paragraph":
      return block.paragraphs.map((runs) =>
        h(
          block.footnote ? "p.footnote" : "p",
          runs.map(({ text, italic }) => (italic ? h("em", text) : text)),
        ),
      );
    case "note":
      return h("blockquote", block.text);
    case "list":
      return h(
        "ul",
        block.items.map((item) => h("li", item)),
      );
    case "table": {
      const { caption, header, rows } = /** @type {typeof block & TableView} */ (block);
      return h("figure", h("figcaption", caption), table(header, rows));
    }
  }
}
