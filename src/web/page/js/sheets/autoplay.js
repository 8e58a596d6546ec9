// @ts-check
// Hands part of a refereed game to wardiary.

import { confirm } from "../kit/confirm.js";
import { h } from "../kit/dom.js";
import { listed } from "../kit/listed.js";
import { openSheet } from "../kit/sheet.js";
import { played } from "./done.js";

/** @import { Journal } from "../journal.js" */

/** @param {Journal} journal */
export function openAutoplay(journal) {
  /** @param {string} line */
  const enter = (line) => journal.enter(line, { then: played });

  async function finish() {
    const words = "wardiary makes every move and roll that is left, and the game ends. Undo takes it back.";
    if (await confirm({ title: "Play to the end?", words, action: "Play to the end" })) await enter("auto");
  }

  const sides = journal.view.sides.map(({ id, name }) =>
    listed(`For ${name}`, "Until it is the other side's go", () => enter(`auto ${id}`)),
  );
  openSheet(
    "Autoplay",
    h("p.faint", "wardiary makes the moves, rolls the dice and draws the cards. The game may end on the way."),
    h(
      "div.commands",
      listed("One step", "A single move or answer", () => enter("auto 1")),
      sides,
      listed("One turn", "The rest of this turn, for everybody", () => enter("auto turn")),
      listed("To the end", "The rest of the game", finish),
    ),
  );
}
