// @ts-check
// A choice of how much of the game to take.

/** @import { GameView } from "wardiary-api" */
import { h } from "../kit/dom.js";
import { numbersFrom } from "../kit/numbers.js";

/**
 * Its value is a point such as `turn:3`, or empty for all of it.
 * @param {GameView} view
 * @param {string} [chosen]
 * @returns {HTMLSelectElement}
 */
export function upToPicker(view, chosen) {
  const turns = numbersFrom(1, Math.max(view.turn - 1, 0)).map((turn) =>
    h("option", { value: `turn:${turn}`, selected: chosen === `turn:${turn}` }, `Only up to the end of turn ${turn}`),
  );
  return h("select", h("option", { value: "" }, "The whole game"), turns);
}
