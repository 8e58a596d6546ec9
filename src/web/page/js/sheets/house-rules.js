// @ts-check
// Changing the rules in mid-game, and printing them.

/** @import { Changeable, SavedFile } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

import { optionField } from "../controls/options.js";
import { button, form, group, h } from "../kit/dom.js";
import { addressOf, downloadAdvice, filePicker, LARGEST, saveFile } from "../kit/files.js";
import { awaiting } from "../kit/notice.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { asWord } from "../kit/words.js";
import { showOutcome } from "./outcome.js";

/** @param {Journal} journal */
export function openHouseRules(journal) {
  /** @param {File} file */
  async function use(file) {
    await journal.write("house-rules", file, {
      query: { file: file.name },
      then: showOutcome("The rules have changed"),
    });
  }

  /** @param {Changeable} changeable */
  function choices({ options, original }) {
    const fields = options.map(optionField);
    async function save() {
      for (const [name, value] of fields.flatMap((own) => own.change())) {
        if (!(await journal.enter(`option ${name} ${asWord(value)}`))) return;
      }
      closeSheet();
    }
    return [
      fields.length > 0 && form(save, ...fields.map((own) => own.element), h("button.primary", "Save the options")),
      group(
        "House rules",
        h("p.faint", `Numbers, charts and cards are changed in a text file of up to ${LARGEST.rules} MB.`),
        original && button("Save the rules as a file to edit", () => saveFile(original)),
        filePicker("Play on by an edited file", LARGEST.rules, use),
        downloadAdvice(),
      ),
    ];
  }
  const assurance = h("p", "What has been played stands, and Undo takes a change back.");
  openSheet("Change the rules", assurance, awaiting(journal.get("options").then(choices)));
}

/** @param {Journal} journal */
export function openKit(journal) {
  openSheet("Print the kit", kitWays(journal));
}

/** What the kit is, and the ways to have it. @param {Journal} journal */
export function kitWays(journal) {
  /** @param {SavedFile} kit */
  const ways = (kit) => [
    h("a.button.primary", { href: addressOf(kit, "text/html;charset=utf-8"), target: "_blank" }, "Open it, to print"),
    button("Save it as a file", () => saveFile(kit)),
    downloadAdvice(),
  ];
  const about = h(
    "p",
    "A page with the rules and charts, and any cards and markers to cut out. Print it at full size.",
  );
  return [about, awaiting(journal.get("kit").then(ways))];
}
