// The pending question, and a button for each answer.

import { button, chip, h, refill } from "../kit/dom.js";
import { numberPad } from "../kit/numbers.js";
import { asWord, capitalised, withCode } from "../kit/words.js";
import { rollControls } from "./roll.js";

/** Such as "need 4+ (70%)". */
const NEED = /(\bneed(?:s|ing)? [^\s.,;:]+(?: or (?:more|less|under|over))?(?: \([^)]*\))?)/;
/** A roll's question ends in its dice, which are shown apart. */
const DICE_LAST = /^(.+)\. (\S+)\?$/;
const PLAYING_CARD = /^(10|[2-9ajqk])([hdcs])$/;
const SUITS = { h: "♥", d: "♦", c: "♣", s: "♠" };

export function questionControls({ view: { question }, send }) {
  const [, asked = question.text, dice] = (question.roll && DICE_LAST.exec(question.text)) ?? [];
  const text = asked.split(NEED).map((part, index) => (index % 2 ? h("mark", part) : withCode(part)));
  const who = [question.actor, question.target].filter(Boolean).join(" → ");
  return h(
    "div.question.stack",
    { "data-kind": question.kind },
    h("div", h("p.legend", h("span", who), dice && h("span.dice", dice)), h("h2", text)),
    answers(question, send),
  );
}

function answers(question, send) {
  if (question.roll) return rollControls(question, send);
  if (question.kind === "card") {
    const draw = button("Draw for me", () => send("ok"), "primary");
    return [cards(question.options, send), h("div.go", draw)];
  }
  if (question.many) return several(question, send);
  if (question.range) {
    const usual = question.default !== null && button(`Use ${question.default}`, () => send("ok"), "primary");
    return [numberPad(question.range, (number) => send(String(number))), usual];
  }
  const option = ({ word, label }) => {
    const isUsual = word === question.default;
    return button(
      [capitalised(label), isUsual && h("small", "suggested")],
      () => send(asWord(word)),
      isUsual ? "big primary" : "big",
    );
  };
  return h("div.choices", question.options.map(option));
}

/** A card that is only a number. */
function isBare({ word, label }) {
  return /^\d+$/.test(word) && [word, `card ${word}`].includes(label);
}

function cards(options, send) {
  const card = ({ word, label }) => {
    const [, rank, suit] = PLAYING_CARD.exec(word) ?? [];
    const pick = () => send(asWord(word));
    if (isBare({ word, label })) return button(word, pick, "key");
    if (!rank) return button(/^\d/.test(word) ? [word, h("small", label)] : label, pick, "named-card", { value: word });
    const face = [rank.toUpperCase(), h("span", `${SUITS[suit]}\ufe0e`)];
    const name = label === word ? word : `${word}: ${label}`;
    return button(face, pick, `playing-card ${"hd".includes(suit) ? "red" : ""}`, { "aria-label": name, title: label });
  };
  // Cards that need no words are small, so that a whole deck fits.
  const isSmall = (option) => PLAYING_CARD.test(option.word) || isBare(option);
  const [small, named] = [options.filter(isSmall), options.filter((option) => !isSmall(option))];
  return [
    small.length > 0 && h("div.hand", small.map(card)),
    named.length > 0 && h(small.length ? "div.chips.tight" : "div.choices", named.map(card)),
  ];
}

function several({ options, default: usual }, send) {
  const chosen = new Set(usual?.split(","));
  const element = h("div.stack");
  const toggle = (word) => {
    if (!chosen.delete(word)) chosen.add(word);
    draw();
  };
  function draw() {
    const words = options.map(({ word }) => word).filter((word) => chosen.has(word));
    const chips = options.map(({ word, label }) => chip(capitalised(label), chosen.has(word), () => toggle(word)));
    const label = ["None", "This one"][words.length] ?? `These ${words.length}`;
    const done = button(label, () => send(words.join(",") || "none"), "primary");
    return refill(element, h("div.chips", chips), done);
  }
  return draw();
}
