// Answers to a roll: each die's face, the hits or the total, or the outcome alone.

import { button, chip, h, refill, svg } from "../kit/dom.js";
import { keypad, keys, numberPad } from "../kit/numbers.js";
import { capitalised } from "../kit/words.js";

/** Where the pips lie on each face, as places on a three by three grid. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function rollControls({ roll, options }, send) {
  const { dice, sum, most_hits: mostHits } = roll;
  const ways = [
    mostHits !== null && dice.length > 1 && ["Hits", () => numberPad([0, mostHits], (hits) => send(`${hits} hits`))],
    [dice.length > 1 ? "Each die" : "The die", () => eachDie(dice, send)],
    sum && ["Total", () => numberPad(sum, (total) => send(String(total)))],
    ["Not noted", () => outcomes(options, send)],
  ].filter(Boolean);
  const element = h("div.stack");
  function draw(way) {
    const switches = ways.map((own) => chip(own[0], own === way, () => draw(own)));
    return refill(
      element,
      h("div.segments", { role: "group", "aria-label": "How to give the roll" }, switches),
      way[1](),
      button("Roll for me", () => send("ok"), "primary"),
    );
  }
  return draw(ways[0]);
}

function outcomes(options, send) {
  const known = options.map(({ word, label }) => button(capitalised(label), () => send(word), "big"));
  return h("div.choices", known.length ? known : button("Nobody wrote it down", () => send("?"), "big"));
}

function eachDie(dice, send) {
  const [element, thrown] = [h("div.stack"), []];
  function pick(face) {
    if (thrown.length + 1 === dice.length) return send([...thrown, face].join(" "));
    thrown.push(face);
    draw();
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
    const back = button("⌫", erase, "bare square", { "aria-label": "Erase", disabled: !thrown.length });
    const tray = dice.length > 1 && h("div.tray", h("div", { "aria-live": "polite" }, places), back);
    return refill(
      element,
      tray,
      die.faces ? keys(die.faces.map((face) => faceKey(die, face, pick))) : keypad(die.range, pick),
    );
  }
  return draw();
}

function faceKey(die, face, pick) {
  if (die.name !== "d6") return button(face, () => pick(face), "key");
  const pip = (place) => svg("circle", { cx: 5 + (place % 3) * 10, cy: 5 + Math.floor(place / 3) * 10, r: 3.8 });
  const pips = svg("svg", { viewBox: "0 0 30 30", class: "pips", "aria-hidden": true }, PIPS[face - 1].map(pip));
  return button(pips, () => pick(face), "key", { "aria-label": face });
}
