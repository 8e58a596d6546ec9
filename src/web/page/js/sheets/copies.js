// @ts-check
// Copies of a game: saving one, opening one, and bringing in what was played in one.

/** @import { Arrival, GameView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

import { get, post, requestId } from "../api.js";
import { upToPicker } from "../controls/up-to.js";
import { button, checkbox, field, form, h } from "../kit/dom.js";
import { downloadAdvice, filePicker, LARGEST, saveFile } from "../kit/files.js";
import { showFailure } from "../kit/notice.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { withQuotes } from "../kit/words.js";
import { pathOf } from "../shelved.js";
import { showOutcome } from "./outcome.js";

/** @param {string} name @param {GameView} [view] Of a game that is open, whose copy can stop at any turn. */
export function openCopy(name, view) {
  /** @param {string} label @param {string} about @param {boolean} isOn */
  const option = (label, about, isOn) => checkbox(h("span", label, h("small", about)), isOn);
  const photos = option("With its photos", "As they were taken, with any location that the camera put in them.", true);
  const whole = option("With everything private", "Memos, what-ifs and all that was undone: for a backup.", false);
  const upTo = view && view.turn > 1 ? upToPicker(view) : undefined;
  const howMuch = upTo && field("How much", upTo);
  whole.input.addEventListener("change", () => howMuch?.toggleAttribute("hidden", whole.input.checked));

  async function save() {
    try {
      const query = { whole: whole.input.checked, without_photos: !photos.input.checked, at: upTo?.value || undefined };
      await saveFile(await get(`${pathOf(name)}/copy`, query));
    } catch (error) {
      showFailure(/** @type {any} */ (error), { heading: "No copy was made" });
    }
  }
  openSheet(
    "Save a copy",
    h("p", "Any wardiary can open the copy and play on. For something to read, use Report."),
    form(save, photos.element, whole.element, howMuch, h("button.primary", "Save the copy"), downloadAdvice()),
  );
}

/** Saves a game whole, or without a name every game, as one zip. @param {string} [name] */
export async function backUp(name) {
  try {
    await saveFile(await get("shelf/backup", { journal: name }));
  } catch (error) {
    showFailure(/** @type {any} */ (error), { heading: "No backup was made" });
  }
}

/** @param {() => unknown} then Called once the games are in the folder. */
export function gameFilePicker(then) {
  /** @param {File} file */
  async function receive(file) {
    /** @type {Arrival[]} */
    const arrivals = await post("shelf/receive", { request: requestId() }, file);
    await then();
    const told = arrivals.map(({ title, name, outcome }) =>
      h("div.card", h("h3", title), h(name ? "p" : "p.warning", withQuotes(outcome))),
    );
    openSheet("What the file held", told, button("Done", closeSheet, "primary"));
  }
  return filePicker("Open a game from a file", LARGEST.game, receive, "bare");
}

/** @param {Journal} journal */
export function openMerge(journal) {
  /** @param {File} file */
  const merge = (file) => journal.write("merge", file, { then: showOutcome("The copies are joined") });
  openSheet(
    "Join another copy",
    h("p", "If this game was played on in another copy, its play and photos can be brought in here."),
    h("p.faint", "Nothing here is lost. If both copies went on, both versions are kept."),
    filePicker("Choose the copy", LARGEST.game, merge, "primary"),
    h("p.faint", `Up to ${LARGEST.game} MB.`),
  );
}
