// @ts-check
// The rules and charts that this game is being played by.

import { h, table } from "../kit/dom.js";
import { awaiting } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";
import { spelt } from "../kit/words.js";

/** @import { RulesView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

/** @param {Journal} journal */
export function openRules(journal) {
  const names = new Map(journal.view.names);
  /** A rule may name a track or a command between backticks. @param {string} rule */
  const plain = (rule) => rule.replace(/`([^`]*)`/g, (_, word) => `“${names.get(word) ?? spelt(word)}”`);
  /** @param {RulesView} rules */
  const content = ({ about, lists, charts }) => [
    h("p", about),
    lists.map(({ heading, items }) => [h("h3", heading), h("ul", items.map((item) => h("li", plain(item))))]),
    charts.map(({ caption, header, rows }) => [h("h3", caption), table(header, rows)]),
  ];
  openSheet(`Rules: ${journal.view.game}`, awaiting(journal.get("rules").then(content)));
}
