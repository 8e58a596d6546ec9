// @ts-check
// Answers to a roll: each die's face, the hits or the total, or the outcome alone.

import { button, chip, h, refill, svg } from "../kit/dom.js";
import { keypad, keys, numberPad } from "../kit/numbers.js";
import { capitalised } from "../kit/words.js";

/** @import { Choice, DieView, RollView } from "wardiary-api" */
/** @import { Otherwise } from "../kit/numbers.js" */
/** @typedef {(line: string) => unknown} Send */

/** Where the pips lie on each face, as places on a three by three grid. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @type {(roll: RollView, outcomes: Choice[], send: Send) => HTMLElement} */
export function rollControls({ dice, sum, most_hits: mostHits }, outcomes, send) {
  const forMe = { label: "Roll for me", pick: () => send("ok") };
  // Each way is made once, so that a look at another loses nothing.
  /** @type {[string, HTMLElement][]} */
  const ways = [];
  if (mostHits !== null && dice.length > 1) ways.push(["Hits", numberPad([0, mostHits], (hits) => send(`${hits} hits`), forMe)]);
  ways.push([dice.length > 1 ? "Each die" : "The die", eachDie(dice, send, forMe)]);
  if (sum) ways.push(["Total", numberPad(sum.map(Number), (total) => send(String(total)), forMe)]);
  ways.push(["No number", byOutcome(outcomes, send)]);

  const element = h("div.stack");
  /** @param {HTMLElement} shown */
  function draw(shown) {
    const switches = ways.map(([name, way]) => chip(name, way === shown, () => draw(way)));
    return refill(element, h("div.segments", { role: "group", "aria-label": "How to give the roll" }, switches), shown);
  }
  return draw(ways[0][1]);
}

/** @type {(outcomes: Choice[], send: Send) => HTMLElement} */
function byOutcome(outcomes, send) {
  const known = outcomes.map(({ word, label }) => button(capitalised(label), () => send(word), "big"));
  return h("div.choices", known.length ? known : button("Nobody wrote it down", () => send("?"), "big"));
}

/** @type {(dice: DieView[], send: Send, forMe: Otherwise) => HTMLElement} */
function eachDie(dice, send, forMe) {
  const element = h("div.stack");
  /** @type {(number | string)[]} */
  const thrown = [];
  /** @param {number | string} face */
  function pick(face) {
    if (thrown.length + 1 === dice.length) return send([...thrown, face].join(" "));
    thrown.push(face);
    return draw();
  }
  function erase() {
    thrown.pop();
    draw();
  }
  function draw() {
    const die = dice[thrown.length];
    const places = dice.map((own, index) =>
      h(index === thrown.length ? "span.next" : "span", thrown[index] ?? h("small", own.name)),
    );
    const back = button("⌫", erase, "bare square", { "aria-label": "Take back a die", disabled: !thrown.length });
    const tray = dice.length > 1 && h("div.tray", h("div", { "aria-live": "polite" }, places), back);
    // Once a real die is in, wardiary's roll would replace it.
    const otherwise = thrown.length ? { label: `${dice.length - thrown.length} more to tap` } : forMe;
    if (!die.faces) return refill(element, tray, keypad(die.range.map(Number), pick, otherwise));
    const big = button(otherwise.label, otherwise.pick, "primary", { disabled: !otherwise.pick });
    return refill(element, tray, keys(die.faces.map((face) => faceKey(die, face, pick))), h("div.go", big));
  }
  return draw();
}

/** @type {(die: DieView, face: number, pick: (face: number) => unknown) => HTMLElement} */
function faceKey(die, face, pick) {
  if (die.name !== "d6") return button(face, () => pick(face), "key");
  /** @param {number} place */
  const pip = (place) => svg("circle", { cx: 5 + (place % 3) * 10, cy: 5 + Math.floor(place / 3) * 10, r: 3.8 });
  const pips = svg("svg", { viewBox: "0 0 30 30", class: "pips", "aria-hidden": true }, PIPS[face - 1].map(pip));
  return button(pips, () => pick(face), "key", { "aria-label": face });
}
