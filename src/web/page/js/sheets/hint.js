// @ts-check
// The best few choices of the side that is to move. A tap makes one.

import { h } from "../kit/dom.js";
import { listed } from "../kit/listed.js";
import { awaiting } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";
import { played } from "./done.js";

/** @import { HintedChoice, Hints } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

/** @param {Journal} journal */
export function openHint(journal) {
  const after = journal.view.latest;

  /** @param {HintedChoice} choice @param {number} place */
  function ranked({ line, words, chance, is_worse }, place) {
    const beside = is_worse ? "Worse than the first." : "Too close to the first to tell.";
    const about = `Wins ${Math.round(chance.value * 100)} games in 100. ${place ? beside : ""}`;
    return listed(words, about, () => journal.enter(line, { after, then: played }));
  }

  /** @param {Hints} hints */
  const ranking = ({ side, games, aim, choices }) => [
    h("p", `For ${side}. Tap one to play it.`),
    h("div.commands", choices.map(ranked)),
    h("p.faint", `Each was played out ${games} times, going on ${aim}.`),
  ];

  openSheet("Your best move", awaiting(journal.get("hint").then(ranking), "Playing it out…"));
}
