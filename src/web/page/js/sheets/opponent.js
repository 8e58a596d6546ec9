// @ts-check
// The side that wardiary plays, and how well.

import { chip, group, h, refill } from "../kit/dom.js";
import { listed } from "../kit/listed.js";
import { openSheet } from "../kit/sheet.js";
import { capitalised } from "../kit/words.js";
import { played } from "./done.js";

/** @import { Journal } from "../journal.js" */

const LEVELS = ["easy", "normal", "hard"];

/** @param {Journal} journal */
export function openOpponent(journal) {
  const { opponent, sides } = journal.view;
  const levels = h("div.segments");
  let level = opponent?.level ?? "hard";

  /** @param {string} chosen */
  function pick(chosen) {
    level = chosen;
    refill(
      levels,
      LEVELS.map((own) => chip(capitalised(own), own === level, () => pick(own))),
    );
  }

  /** @type {(label: string, about: string, words: () => string) => HTMLElement} */
  const way = (label, about, words) => listed(label, about, () => journal.enter(`:opponent ${words()}`, { then: played }));

  pick(level);
  openSheet(
    "Solo opponent",
    h("p.faint", "wardiary gives one side's orders and says what to move. You still roll and draw as before."),
    group("How well does it play?", levels),
    h(
      "div.commands",
      sides.map(({ id, name }) =>
        way(`wardiary plays ${name}`, id === opponent?.side ? "As it does now" : "From now on", () => `${id} ${level}`),
      ),
      opponent && way("No opponent", "You play both sides", () => "none"),
    ),
  );
}
