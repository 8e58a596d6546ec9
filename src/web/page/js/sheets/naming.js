// @ts-check
// What a game is called, and what its report opens with.

/** @import { Journal } from "../journal.js" */

import { get, post, requestId } from "../api.js";
import { editor } from "../controls/editor.js";
import { field, form, h } from "../kit/dom.js";
import { showFailure } from "../kit/notice.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { pathOf } from "../shelved.js";

const NAME = { required: true, maxlength: 200, autocomplete: "off" };

/** For a game that is not open. @param {{ name: string, title: string }} game @param {() => unknown} then */
export function openRename({ name, title }, then) {
  const input = h("input", { value: title, autofocus: true, ...NAME });
  async function rename() {
    try {
      const { latest } = await get(pathOf(name));
      await post(`${pathOf(name)}/title`, { after: latest, request: requestId() }, { title: input.value });
      closeSheet();
      await then();
    } catch (error) {
      showFailure(/** @type {any} */ (error), { heading: "Not renamed" });
    }
  }
  openSheet("Rename", form(rename, field("Name of the battle", input), h("button.primary", "Save")));
  input.select();
}

/** @param {Journal} journal */
export function openNaming(journal) {
  const { title, ruleset, intro } = journal.view;
  const { edit, save } = editor();
  const rules = edit(ruleset, (text) => journal.enter(`ruleset ${text}`), { placeholder: "e.g. Our club rules" });
  const scene = edit(intro, (text) => journal.enter(`intro ${text}`), {
    rows: 3,
    placeholder: "e.g. Dawn, 7 June 1944.",
  });
  openSheet(
    "Name and scene",
    form(
      save,
      field(
        "Name of the battle",
        edit(title, (text) => journal.write("title", { title: text }), NAME),
      ),
      field("Rules played", rules),
      field("The scene", scene, "The report opens with these."),
      h("button.primary", "Save"),
    ),
  );
}
