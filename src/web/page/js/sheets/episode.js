// Editing one episode of the report. Each edit is an entry, so it lasts when the report is made again.

import { button, field, form, h } from "../kit/dom.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { inParagraphs, oneLine } from "../kit/words.js";
import { done } from "./done.js";

export function openEpisode(journal, { entry, heading, blocks, highlighted }) {
  const told = blocks
    .filter((block) => block.kind === "paragraph")
    .map((block) => block.text)
    .join("\n\n");
  const title = h("input", { value: heading, autocomplete: "off" });
  const words = h("textarea", { rows: 8 }, told);

  async function save() {
    for (const [verb, control, before, tidied] of [
      ["heading", title, heading, oneLine],
      ["retell", words, told, inParagraphs],
    ]) {
      const text = tidied(control.value);
      if (text && text !== tidied(before) && !(await journal.enter(`${verb} @${entry} ${text}`))) return;
    }
    closeSheet();
  }

  const edit = (label, verb) => button(label, () => journal.enter(`${verb} @${entry}`, { then: done }), "chip");
  openSheet(
    "Edit this episode",
    h(
      "div.chips.tight",
      !highlighted && edit("Highlight", "highlight"),
      edit("Leave out", "omit"),
      edit("Restore", "restore"),
    ),
    form(save, field("Heading", title), field("In your words", words), h("button.primary", "Save")),
  );
}
