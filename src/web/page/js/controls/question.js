// @ts-check
// The pending question, and a button for each answer.

import { button, chip, h, PLAIN_TYPING, refill } from "../kit/dom.js";
import { numberPad } from "../kit/numbers.js";
import { asWord, capitalised } from "../kit/words.js";
import { welcome } from "../sheets/guide.js";
import { advice, isPlay } from "./advice.js";
import { rollControls } from "./roll.js";

/** @import { Choice, QuestionView } from "wardiary-api" */
/** @import { Moment } from "./advice.js" */
/** @typedef {Moment["send"]} Send */

/** Such as "need 4+ (70%)". */
const NEED = /(\bneed(?:s|ing)? [^\s.,;:]+(?: or (?:more|less|under|over))?(?: \([^)]*\))?)/;
const PLAYING_CARD = /^(10|[2-9ajqk])([hdcs])$/;
/** @type {Record<string, string[]>} */
const SUITS = { h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"], s: ["♠", "spades"] };
/** @type {Record<string, string>} */
const COURT = { a: "Ace", k: "King", q: "Queen", j: "Jack" };
/** More cards with names than this can be searched. */
const MOST_SCANNED = 12;

/** @param {Moment} moment */
export function questionControls(moment) {
  const question = /** @type {QuestionView} */ (moment.view.question);
  const text = question.ask.split(NEED).map((part, index) => (index % 2 ? h("mark", part) : part));
  const who = [question.actor, question.target].filter(Boolean).join(" → ");
  const dice = question.roll && h("strong", `Roll ${question.roll.handful}`);
  const element = h(
    "div.question.referee.stack",
    { "data-kind": question.kind },
    advice(moment, h("div", h("p.who", dice, who && h("span", who)), h("h2", text)), question.help),
    answers(question, moment.send),
  );
  if (isPlay(moment)) welcome(moment.journal, element);
  return element;
}

/** @type {(question: QuestionView, send: Send) => unknown} */
function answers(question, send) {
  if (question.roll) return rollControls(question.roll, question.options, send);
  if (question.kind === "card") {
    const draw = button("Draw for me", () => send("ok"), "primary");
    return [cards(question.options, send), h("div.go", draw)];
  }
  if (question.many) return several(question, send);
  if (question.range) {
    const usual = question.default === null ? undefined : { label: `Use ${question.default}`, pick: () => send("ok") };
    return numberPad(question.range.map(Number), (number) => send(String(number)), usual);
  }
  /** @param {Choice} choice */
  const option = ({ word, label }) => {
    const isUsual = word === question.default;
    return button([capitalised(label), isUsual && h("small", "suggested")], () => send(asWord(word)), isUsual ? "big primary" : "big");
  };
  return h("div.choices", question.options.map(option));
}

/** A card that is only a number. @param {Choice} card */
function isBare({ word, label }) {
  return /^\d+$/.test(word) && [word, `card ${word}`].includes(label);
}

/** @type {(options: Choice[], send: Send) => unknown} */
function cards(options, send) {
  /** @param {Choice} choice */
  const card = ({ word, label }) => {
    const [, rank, suit] = PLAYING_CARD.exec(word) ?? [];
    const pick = () => send(asWord(word));
    if (isBare({ word, label })) return button(word, pick, "key");
    if (!rank) return button(/^\d/.test(word) ? [word, h("small", label)] : label, pick, "named-card", { value: word });
    const [sign, name] = SUITS[suit];
    return button([rank.toUpperCase(), h("span", `${sign}\ufe0e`)], pick, `playing-card ${"hd".includes(suit) ? "red" : ""}`, {
      "aria-label": `${COURT[rank] ?? rank} of ${name}`,
    });
  };
  // Cards that need no words are small, so that a whole deck fits.
  const small = options.filter((option) => PLAYING_CARD.test(option.word) || isBare(option));
  const named = options.filter((option) => !small.includes(option)).map(card);
  return [
    small.length > 0 && h("div.hand", small.map(card)),
    named.length > MOST_SCANNED && finder(named),
    named.length > 0 && h(named.length > MOST_SCANNED ? "div.deck" : "div.choices", named),
  ];
}

/** @param {HTMLButtonElement[]} buttons */
function finder(buttons) {
  const label = "Find it by any word on it";
  const input = h("input", { type: "search", "aria-label": label, placeholder: label, ...PLAIN_TYPING });
  input.addEventListener("input", () => {
    const wanted = input.value.trim().toLowerCase();
    for (const card of buttons) card.hidden = !`${card.textContent} ${card.value}`.toLowerCase().includes(wanted);
  });
  return input;
}

/** @type {(question: QuestionView, send: Send) => HTMLElement} */
function several({ options, default: usual }, send) {
  const chosen = new Set(usual?.split(","));
  const element = h("div.stack");
  /** @param {string} word */
  const toggle = (word) => {
    if (!chosen.delete(word)) chosen.add(word);
    draw();
  };
  function draw() {
    const words = options.map(({ word }) => word).filter((word) => chosen.has(word));
    const chips = options.map(({ word, label }) => chip(capitalised(label), chosen.has(word), () => toggle(word)));
    const label = ["None", "This one"][words.length] ?? `These ${words.length}`;
    const done = button(label, () => send(words.join(",") || "none"), "primary");
    return refill(element, h("div.chips.tight", chips), h("div.go", done));
  }
  return draw();
}
