// @ts-check
// Notes and photos. `at` is an entry that they are about; without it, they are about the moment when they were begun.

import { pictureButton, preview } from "../controls/photo.js";
import { markedPhoto } from "../controls/photo-marks.js";
import { confirm } from "../kit/confirm.js";
import { button, checkbox, field, form, h } from "../kit/dom.js";
import { awaiting } from "../kit/notice.js";
import { closeSheet, guardSheet, openSheet } from "../kit/sheet.js";
import { inParagraphs, oneLine } from "../kit/words.js";
import { done } from "./done.js";

/** @import { Mark } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
/** @typedef {{ caption: string, at?: string, marks: Mark[] }} Details */

/** @param {Journal} journal @param {number} [at] */
export function openNote(journal, at) {
  const seen = at ?? journal.view.entry;
  const text = h("textarea", { rows: 4, required: true, autofocus: true });
  const memo = checkbox("Keep it out of the report");
  const save = () =>
    journal.write("remarks", { text: inParagraphs(text.value), private: memo.input.checked, seen }, { then: done });
  openSheet(
    at ? "A note on that moment" : "A note",
    form(save, field("What happened?", text), memo.element, h("button.primary", "Save note")),
  );
}

/** @param {Journal} journal @param {number} [at] */
export function openPhoto(journal, at) {
  // While the camera is open the page may hear nothing, and then all at once.
  const seen = at ?? journal.view.entry;
  const take = (/** @type {File} */ file) =>
    openUpload(journal, file, seen, at ? "At that moment" : "Where it was taken");
  openSheet(
    "A photo",
    pictureButton("Take a photo", take, { isCamera: true, classes: "big primary" }),
    pictureButton("Choose a picture", take, { classes: "big" }),
  );
}

/** @param {Journal} journal @param {File} file @param {number} seen @param {string} usualPlace */
function openUpload(journal, file, seen, usualPlace) {
  /** @param {Details} details */
  const upload = ({ caption, at, marks }) =>
    journal.write("photos", file, { query: { caption, at, seen, marks: JSON.stringify(marks) }, then: done });
  const fields = preview(journal, file).then(
    (photo) => photoForm(journal, photo, { caption: "", marks: [] }, usualPlace, "Add photo", upload).element,
  );
  openSheet("A photo", awaiting(fields));
  // A picture straight from the camera may exist nowhere else.
  guardSheet(() => true);
}

/** The one sheet for a photo that is in the story. @param {Journal} journal @param {string} file */
export function openPhotoEditor(journal, file) {
  let isChanged = () => false;
  async function remove() {
    const words = "It leaves the story and the report. Undo brings it back.";
    if (await confirm({ title: "Take this photo out?", words, action: "Take it out" })) {
      journal.enter(`photo remove ${file}`, { then: done });
    }
  }

  async function content() {
    const [old, photo] = await Promise.all([journal.get("photos/details", { file }), preview(journal, file)]);
    /** What somebody else has changed meanwhile is not put back. @param {Details} details */
    const changesIn = ({ caption, at, marks }) => ({
      ...(caption !== oneLine(old.caption) && { caption }),
      ...(at && { at }),
      ...(JSON.stringify(marks) !== JSON.stringify(old.marks) && { marks }),
    });
    const save = (/** @type {Details} */ details) =>
      isChanged() ? journal.write("photos/details", { file, ...changesIn(details) }, { then: done }) : closeSheet();
    const takeOut = button("Take out", remove);
    const { element, details } = photoForm(journal, photo, old, "Where it is", "Save", save, takeOut);
    isChanged = () => Object.keys(changesIn(details())).length > 0;
    return element;
  }
  openSheet("A photo", awaiting(content()));
  guardSheet(() => isChanged());
}

/**
 * The picture, with either its caption and place or the tools to draw on it.
 * @param {Journal} journal
 * @param {?import("../controls/photo.js").Preview} photo
 * @param {Details} old
 * @param {string} usualPlace
 * @param {string} action
 * @param {(details: Details) => unknown} save
 * @param {Element} [otherAction]
 */
function photoForm(journal, photo, old, usualPlace, action, save, otherAction) {
  const drawing = photo && markedPhoto(photo, old.marks);
  const caption = h("input", { value: old.caption, autocomplete: "off" });
  const turns = Array.from({ length: journal.view.turn + 1 }, (_, turn) =>
    h("option", { value: `turn:${turn}` }, turn ? `At the end of turn ${turn}` : "At the set-up"),
  );
  const place = h("select", h("option", { value: "" }, usualPlace), turns);
  const words = h("div.stack", field("Caption", caption), field("Place in the story", place));
  const details = () => ({
    caption: oneLine(caption.value),
    at: place.value || undefined,
    marks: drawing?.marks() ?? old.marks,
  });

  /** @param {boolean} isDrawing */
  function show(isDrawing) {
    if (!drawing) return;
    [words.hidden, drawing.tools.hidden] = [isDrawing, !isDrawing];
    drawing.picture.classList.toggle("shown-only", !isDrawing);
    drawing.picture.tabIndex = isDrawing ? 0 : -1;
    toggle.textContent = isDrawing ? "Caption" : "Draw on it";
  }
  const toggle = button("", () => show(!words.hidden));
  const submit = h("button.primary", action);
  async function send() {
    submit.textContent = "Sending…";
    await save(details());
    submit.textContent = action;
  }
  show(false);
  const picture = drawing ? [drawing.picture, drawing.tools] : h("p.empty", "This picture cannot be shown here.");
  const element = form(send, picture, words, h("div.go.row", otherAction, drawing && toggle, submit));
  element.classList.add("photo-form");
  return { element, details };
}
