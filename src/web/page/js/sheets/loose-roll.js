// @ts-check
// Dice, a chart or a card that no rule has asked for, for the record.

import { button, field, form, group, h, PLAIN_TYPING } from "../kit/dom.js";
import { openSheet } from "../kit/sheet.js";
import { asWord, oneLine, spelt } from "../kit/words.js";
import { played } from "./done.js";

/** @import { Journal } from "../journal.js" */

const USUAL_DICE = ["d6", "2d6", "3d6", "d10", "d20", "d100"];

/** @param {Journal} journal */
export function openRoll(journal) {
  const { charts, decks } = journal.view;
  const purpose = h("input", { placeholder: "morale", ...PLAIN_TYPING });
  const other = h("input", { required: true, placeholder: "4d6+1", ...PLAIN_TYPING });
  /** @param {string} line */
  const enter = (line) => journal.enter(oneLine(line), { then: played });
  /** @param {string} dice */
  const roll = (dice) => enter(`roll ${dice} ${purpose.value.trim() && `for ${asWord(purpose.value.trim())}`}`);

  /** @type {(heading: string, names: string[], label: (name: string) => string, pick: (name: string) => unknown) => unknown} */
  const chips = (heading, names, label, pick) => {
    const buttons = names.map((name) => button(label(name), () => pick(name), "chip"));
    return names.length > 0 && group(heading, h("div.chips", buttons));
  };
  const drawable = decks.filter(([, left]) => left).map(([name]) => String(name));
  openSheet(
    "Roll",
    field("What for, if you like", purpose),
    chips("Dice", USUAL_DICE, String, roll),
    form(() => roll(other.value), h("div.entry-row", field("Other dice", other), h("button", "Roll"))),
    chips("On a chart", charts, spelt, (name) => enter(`table ${name}`)),
    chips("Draw a card", drawable, spelt, (name) => enter(`draw ${name}`)),
  );
}
