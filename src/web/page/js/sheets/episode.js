// @ts-check
// Editing the report: one episode, or its title and opening. Edits are kept with the game, so they outlast further play.

/** @import { OutlineView, ReportView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
import { confirm } from "../kit/confirm.js";
import { button, checkbox, field, form, h } from "../kit/dom.js";
import { closeSheet, guardSheet, openSheet } from "../kit/sheet.js";
import { inParagraphs, oneLine } from "../kit/words.js";
import { hasStrayed } from "./changes.js";

/** @typedef {{ heading: string | null, text: string | null, highlighted: boolean, omitted: boolean }} Edits */

/**
 * Changes some of an episode's edits, in the game that `report` tells of, whichever is being played by now.
 * @param {Journal} journal
 * @param {ReportView} report
 * @param {OutlineView} episode
 * @param {Partial<Edits>} changes
 */
export function editEpisode(journal, report, episode, changes) {
  const { entry, own_heading: heading, retold: text, highlighted, omitted } = episode;
  const body = { branch: report.branch, seen: report.entry, entry, heading, text, highlighted, omitted, ...changes };
  return journal.write("report/episodes", body, { then: closeSheet });
}

/**
 * @param {Journal} journal
 * @param {ReportView} report
 * @param {OutlineView} episode
 * @param {string} told Its prose, as it is shown.
 */
export function openEpisode(journal, report, episode, told) {
  const title = h("input", { value: episode.heading, autocomplete: "off" });
  const words = h("textarea", { rows: 7 }, episode.retold ?? told);
  const highlight = checkbox("Highlight it: the report leaves none of it out", episode.highlighted);
  const omit = checkbox("Leave it out (notes and photos stay)");
  const isEdited = episode.own_heading !== null || episode.retold !== null || episode.highlighted;

  /** Only what was changed here, so that wardiary's own words do not become the player's. */
  function changes() {
    const [heading, text] = [oneLine(title.value), inParagraphs(words.value)];
    /** @type {Partial<Edits>} */
    const found = {};
    if (heading !== oneLine(title.defaultValue)) found.heading = heading;
    if (text !== inParagraphs(words.defaultValue)) found.text = text || null;
    if (highlight.input.checked !== episode.highlighted) found.highlighted = highlight.input.checked;
    if (omit.input.checked) found.omitted = true;
    return found;
  }
  const isChanged = () => Object.keys(changes()).length > 0;

  async function save() {
    if (!isChanged()) return closeSheet();
    fields.ariaBusy = "true";
    await editEpisode(journal, report, await asItNowIs(journal, report, episode), changes());
    fields.ariaBusy = "false";
  }

  async function restore() {
    const question = { title: "Go back to wardiary's words?", action: "Go back", otherwise: "Keep mine" };
    if (!(await confirm({ ...question, words: "Your heading and your words for this part will go." }))) return;
    await editEpisode(journal, report, episode, { heading: null, text: null, highlighted: false });
  }

  const fields = form(
    save,
    field("Heading", title, "Clear it to have no heading."),
    field("In your words", words, "Clear it to have wardiary's words."),
    h("div", highlight.element, omit.element),
    h("div.go.row", isEdited && button("Undo my edits", restore), h("button.primary", "Save")),
  );
  openSheet(episode.when ? `Edit ${episode.when.toLowerCase()}` : "Edit this part", fields);
  guardSheet(isChanged);
  keepDraft(fields, [title, words], [journal.name, report.branch, episode.entry]);
}

/** Somebody else may have edited it meanwhile. @param {Journal} journal @param {ReportView} report @param {OutlineView} episode */
async function asItNowIs(journal, report, episode) {
  if (journal.view.branch === report.branch && journal.view.entry === report.entry) return episode;
  /** @type {ReportView} */
  const { outline } = await journal.get("report", { at: report.branch, quick: true }).catch(() => report);
  return outline.find(({ entry }) => entry === episode.entry) ?? episode;
}

/** @param {Journal} journal */
export function openOpening(journal) {
  const { branch, title: oldTitle, intro } = journal.view;
  const title = h("input", { value: oldTitle, required: true, autocomplete: "off" });
  const words = h("textarea", { rows: 6, required: Boolean(intro) }, intro);

  async function save() {
    const lines = [
      oneLine(title.value) !== journal.view.title && `title ${oneLine(title.value)}`,
      inParagraphs(words.value) !== inParagraphs(intro ?? "") && `intro ${inParagraphs(words.value)}`,
    ];
    for (const line of lines) if (line && (hasStrayed({ journal, branch }) || !(await journal.enter(line)))) return;
    closeSheet();
  }
  const about = "It comes first, before wardiary says who met whom.";
  const fields = form(
    save,
    field("Title", title),
    field("Your introduction", words, about),
    h("button.primary", "Save"),
  );
  openSheet("Title and opening", fields);
  keepDraft(fields, [title, words], [journal.name, branch]);
}

/**
 * The browser's Back and a reload cannot be asked about, so what was typed is there again the next time.
 * @param {HTMLFormElement} fields
 * @param {HTMLInputElement[]} inputs
 * @param {unknown[]} subject What the form is for.
 */
function keepDraft(fields, inputs, subject) {
  const [key, address] = [JSON.stringify(["draft", ...subject]), location.hash];
  /** @type {string[] | null} */
  const kept = JSON.parse(sessionStorage.getItem(key) ?? "null");
  kept?.forEach((value, index) => {
    inputs[index].value = value;
    inputs[index].dispatchEvent(new Event("input", { bubbles: true }));
  });
  if (kept) fields.prepend(h("p.warning", { role: "status" }, "These are the words that you had not yet saved."));
  fields.addEventListener("input", () => sessionStorage.setItem(key, JSON.stringify(inputs.map(({ value }) => value))));
  const forget = () => location.hash === address && sessionStorage.removeItem(key);
  fields.closest("dialog")?.addEventListener("close", forget, { once: true });
}
