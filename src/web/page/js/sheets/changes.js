// @ts-check
// What what-ifs and corrections share: choosing something else for an old moment, and showing what it changes.

/** @import { Contrast, SkippedCommand, StoryEntry } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
import { controls, oneAtATime } from "../controls/controls.js";
import { button, field, form, h, table } from "../kit/dom.js";
import { awaiting, showFailure } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";
import { oneLine } from "../kit/words.js";
import { telling } from "../panes/entries.js";

/**
 * A happening that the player has picked, and the branch that it was picked on.
 * @typedef {{ journal: Journal, branch: string, happening: StoryEntry[] }} Past
 */

/**
 * Goes on with the order or with one of its rolls, and asks which only if there is a choice.
 * @param {Past} past
 * @param {string} title
 * @param {(part: StoryEntry[]) => void} pick
 */
export function pickPart({ journal, happening }, title, pick) {
  const order = happening.filter((entry) => !entry.answers);
  const parts = [order, ...happening.filter((entry) => entry.answers).map((entry) => [entry])].filter(
    (part) => part.length,
  );
  if (parts.length === 1) return pick(parts[0]);
  openSheet(
    title,
    parts.map((part) => button(telling(journal, part), () => pick(part), "happening")),
  );
}

/**
 * What was said for a part of a happening, or if it was tapped, what could have been.
 * @param {Journal} journal
 * @param {StoryEntry[]} part
 * @returns {string | Promise<string>}
 */
export function wordsOf(journal, [{ n, sentence, answers }, ...rest]) {
  if (sentence || answers || rest.length) return sentence ?? "";
  return journal.get("corrections/sentence", { entry: n }).then((found) => found ?? "");
}

/**
 * A field for plain English, and the buttons that there were just after entry `at`.
 * @param {Journal} journal
 * @param {number} at
 * @param {(line: string) => unknown} choose
 * @param {{ label: string, words?: string | Promise<string> }} typed The field's label, and what it begins with.
 */
export function chooser(journal, at, choose, { label, words = "" }) {
  const element = h("div.stack");
  const send = oneAtATime(element, choose);
  const text = h("textarea", { rows: 2, required: true, enterkeyhint: "go" });
  const say = (/** @type {string} */ name) =>
    form(() => send(oneLine(text.value)), h("div.entry-row", field(name, text), h("button", "Next")));
  text.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    text.form.querySelector("button").click();
  });
  const ways = Promise.all([journal.viewAt(at), words]).then(([view, said]) => {
    text.defaultValue = said;
    const taps = controls({ journal, view, send, isTrial: true });
    // Dice are quicker tapped, and an action is quicker reworded.
    return view.question ? [taps, say("Or say it")] : [say(label), taps];
  });
  element.append(awaiting(ways));
  return element;
}

/**
 * Whether another phone has gone to another what-if meanwhile, where the change would land. If so, it says so.
 * @param {{ journal: Journal, branch: string }} begun
 */
export function hasStrayed({ journal, branch }) {
  if (journal.view.branch === branch) return false;
  const message = `somebody has gone over to “${journal.view.branch_title}” meanwhile`;
  showFailure({ message, hint: "once you are back in the game that this is for, try again" }, { heading: "Not saved" });
  return true;
}

/** @param {Contrast[]} contrasts @param {string} a @param {string} b The headings of the two columns. */
export function contrastTable(contrasts, a, b) {
  if (!contrasts.length) return h("p", "The units, the score and the result are the same in both.");
  const rows = contrasts.map((row) => [row.subject, row.a, row.b]);
  return h("div.contrasts", table(["", a, b], rows));
}

/** @param {Journal} journal @param {SkippedCommand[]} skipped */
export function skippedList(journal, skipped) {
  const count = skipped.length === 1 ? "One later move is" : `${skipped.length} later moves are`;
  const items = skipped.map(({ played, reason }) =>
    h("div.happening.gone", telling(journal, played), h("small.warning", reason)),
  );
  const summary = h("summary.warning", `${count} no longer possible, and left out`);
  return items.length > 0 && h("details", { open: items.length < 3 }, summary, h("div.stack", items));
}
