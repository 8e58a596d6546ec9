// @ts-check
// What to do next and why, and the way from a tap to a line that may end the game.

import { confirm } from "../kit/confirm.js";
import { button, h } from "../kit/dom.js";
import { openGuide } from "../sheets/guide.js";

/** @import { GameView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

/**
 * One moment of a game, and where its lines go.
 * @typedef {object} Moment
 * @property {Journal} journal
 * @property {GameView} view
 * @property {(line: string) => unknown} send
 * @property {boolean} [isTrial] The line is only supposed, and ends no real game.
 */

/** Whether its lines are played for real. @param {Moment} moment */
export function isPlay({ journal, view, isTrial }) {
  return !isTrial && view.entry === journal.view.entry;
}

/**
 * @param {Moment} moment
 * @param {HTMLElement} now
 * @param {string} why
 */
export function advice(moment, now, why) {
  const help = button("?", () => openGuide(moment.journal, "play"), "help", { "aria-label": "How to play" });
  return h("div.guidance", isPlay(moment) && moment.view.is_refereed && help, now, h("p.why", why));
}

/**
 * Sends a line, after asking if it would end the game.
 * @param {Moment} moment
 * @param {{ line: string, label: string, ends: ?string }} order
 */
export async function give(moment, { line, label, ends }) {
  const mustAsk = ends && !moment.isTrial;
  if (mustAsk && !(await confirm({ title: "End the game?", words: ends, action: label, otherwise: "Play on" }))) return;
  await moment.send(line);
}
