// The rules and charts that this game is being played by.

import { h, table } from "../kit/dom.js";
import { awaiting } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";
import { withCode } from "../kit/words.js";

export function openRules(journal) {
  const list = ({ heading, items }) => [
    h("h3", heading),
    h(
      "ul",
      items.map((item) => h("li", withCode(item))),
    ),
  ];
  const chart = ({ caption, header, rows }) => [h("h3", caption), table(header, rows)];
  const content = ({ about, lists, charts }) => [h("p", about), lists.map(list), charts.map(chart)];
  openSheet(`Rules: ${journal.view.game}`, awaiting(journal.get("rules").then(content)));
}
