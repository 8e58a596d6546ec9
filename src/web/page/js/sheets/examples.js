// @ts-check
// Sentences to start from, with this game's own names in them.

import { button, h } from "../kit/dom.js";
import { closeSheet, openSheet } from "../kit/sheet.js";

/** @import { GameView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

export const FORCES_EXAMPLES = ["British: Able Section (10 men) and a Sherman", "Germans: Grenadiers (9 men) and a Panzer IV"];
const REMARK = "What a dreadful evening for my dice";

/**
 * @param {Journal} journal
 * @param {(sentence: string) => void} begin Gets the example that is tapped.
 */
export function openExamples(journal, begin) {
  const { view } = journal;
  /** @param {string} sentence */
  const example = (sentence) =>
    button(
      h("q", sentence),
      () => {
        closeSheet();
        begin(sentence);
      },
      "listed example",
    );
  const advice = view.is_refereed
    ? "Give an order or an answer in your own words, as the buttons name it. Anything else is kept as a note for the report."
    : "Say it as you would across the table. If it could mean two things you are asked, and a remark is kept as a note for the report.";
  openSheet(
    "What can I say?",
    h("p", advice),
    h("p.faint", "The microphone on your keyboard works here. Tap an example to start from it."),
    h("div.commands", examples(view).map(example)),
  );
}

/** @param {GameView} view */
function examples({ is_refereed: isRefereed, question, units, sides }) {
  if (isRefereed) return [...(question?.roll ? ["I rolled a four"] : []), REMARK];
  const inPlay = units.filter((unit) => !unit.fate);
  const [own] = inPlay;
  const enemy = inPlay.find((unit) => unit.side !== own.side);
  const side = sides.find(({ id }) => id === own?.side);
  if (!enemy || !side) return FORCES_EXAMPLES;
  return [
    `${own.name} fires at ${enemy.name} and kills two`,
    `${enemy.name} charges ${own.name}, kills one, loses three`,
    `${own.name} fails a morale test and is pinned`,
    `${own.name} takes the bridge for 2 points`,
    "Next turn",
    `${side.name} win`,
    REMARK,
  ];
}
