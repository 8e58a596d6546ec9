// @ts-check
// Whose go it is, and the end of the game.

import { showTab } from "../address.js";
import { button, chip, field, form, group, h } from "../kit/dom.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { quoted } from "../kit/words.js";

/** @import { SideView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

/** @param {Journal} journal */
export function openTurn(journal) {
  const { view } = journal;
  /** @param {string} line */
  const enter = (line) => journal.enter(line, { seen: view, then: closeSheet });
  /** @param {{ id: ?string, name: string, colour?: number }} side */
  const choice = ({ id, name, colour }) =>
    chip(name, id === view.active, () => enter(`:active ${id ?? "none"}`), { "data-side": colour });
  const phase = h("input", { required: true, placeholder: "Shooting", autocomplete: "off" });
  openSheet(
    "Whose go is it?",
    h("div.choices.tall", [...view.sides, { id: null, name: "Everybody’s" }].map(choice)),
    form(
      () => enter(`phase ${quoted(phase.value)}`),
      h("div.entry-row", field("Or begin a phase", phase), h("button", "Begin")),
    ),
    button("End the game…", () => openEnding(journal)),
  );
}

/** @param {Journal} journal */
export function openEnding(journal) {
  const { view } = journal;
  const words = h("input", { placeholder: "They held the bridge", autocomplete: "off" });
  /** @type {Set<SideView>} */
  const winners = new Set();
  const finish = h("button.primary", { disabled: true }, "End the game");
  const draw = chip("A draw", false, () => pick(null));
  /** @type {HTMLElement[]} */
  const chips = view.sides.map((side) => chip(side.name, false, () => pick(side), { "data-side": side.colour }));

  /** @param {?SideView} side */
  function pick(side) {
    const canShare = side && view.sides.length > 2;
    if (!canShare) winners.clear();
    if (side && !winners.delete(side)) winners.add(side);
    chips.forEach((own, index) => own.setAttribute("aria-pressed", String(winners.has(view.sides[index]))));
    draw.setAttribute("aria-pressed", !side);
    finish.disabled = Boolean(side) && winners.size === 0;
  }

  function end() {
    const named = [...winners].map(({ id }) => id).join("+") || "draw";
    const then = () => {
      closeSheet();
      showTab("play");
    };
    return journal.enter(`end ${named} ${quoted(words.value)}`, { seen: view, then });
  }

  const question = view.sides.length > 2 ? "Who won? Allies can share it" : "Who won?";
  openSheet(
    "End the game",
    form(
      end,
      group(question, h("div.choices.tall", chips, draw)),
      field("How it ended, if you like", words),
      h("p.faint", "The report is then ready to post. Undo reopens the game."),
      finish,
    ),
  );
}
