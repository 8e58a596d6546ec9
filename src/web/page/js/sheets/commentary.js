// Notes and photos. `at` is an entry that they are about; without it, they are about now.

import { photoImage } from "../controls/photo.js";
import { button, checkbox, field, form, h } from "../kit/dom.js";
import { numbersFrom } from "../kit/numbers.js";
import { openSheet } from "../kit/sheet.js";
import { inParagraphs, oneLine, turnName } from "../kit/words.js";
import { done } from "./done.js";

/** The server's limit. Past it, a browser may report only a broken connection. */
const LARGEST_PHOTO_MB = 40;

export function openNote(journal, at) {
  const text = h("textarea", { rows: 4, required: true, autofocus: true });
  const memo = checkbox("Keep it out of the report");
  const line = () => inParagraphs(`${memo.input.checked ? "memo" : "note"} ${at ? `@${at}` : ""} ${text.value}`);
  const save = () => journal.enter(line(), { then: done });
  openSheet(
    at ? `A note on entry ${at}` : "A note",
    form(save, field("What happened?", text), memo.element, h("button.primary", "Save note")),
  );
}

export function openPhoto(journal, at) {
  const source = (label, classes, capture) => {
    const input = h("input", { type: "file", accept: "image/*", capture, hidden: true });
    input.addEventListener("change", () => input.files[0] && openUpload(journal, input.files[0], at));
    return [input, button(label, () => input.click(), classes)];
  };
  openSheet("A photo", source("Take a photo", "big primary", "environment"), source("Choose a picture", "big"));
}

function openUpload(journal, file, at) {
  if (file.size > LARGEST_PHOTO_MB * 1e6) {
    return openSheet(
      "A photo",
      h("p.warning", { role: "alert" }, `That picture is over ${LARGEST_PHOTO_MB} MB. Export a smaller copy.`),
    );
  }
  const preview = h("img.photo", { src: URL.createObjectURL(file), alt: "The photo", onerror: () => preview.remove() });
  preview.addEventListener("load", () => URL.revokeObjectURL(preview.src));
  const { caption, place, fields } = photoFields(journal, "", at ? `Entry ${at}` : "Now");
  const save = h("button.primary", "Add photo");
  async function upload() {
    save.textContent = "Sending…";
    await journal.write("photos", file, {
      query: { caption: oneLine(caption.value), at: place.value || at },
      then: done,
    });
    save.textContent = "Add photo";
  }
  openSheet("A photo", form(upload, preview, fields, save));
}

/** Moves a photo that is in the story, or captions it again. */
export function openPhotoEditor(journal, file, text = "") {
  const { caption, place, fields } = photoFields(journal, text, "Where it is");
  const save = () =>
    journal.enter(oneLine(`photo ${place.value && `@${place.value}`} ${file} ${caption.value}`), { then: done });
  openSheet("Caption and place", form(save, photoImage(journal, { file }, text), fields, h("button.primary", "Save")));
}

function photoFields(journal, text, usualPlace) {
  const caption = h("input", { value: text, autocomplete: "off" });
  const turns = numbersFrom(0, journal.view.turn).map((turn) => h("option", { value: `turn:${turn}` }, turnName(turn)));
  const place = h("select", h("option", { value: "" }, usualPlace), turns);
  return { caption, place, fields: [field("Caption", caption), field("Place in the story", place)] };
}
