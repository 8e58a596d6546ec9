// @ts-check
// Deleting a unit or a side that was a mistake.

/** @import { DeletionPreview } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

import { confirm } from "../kit/confirm.js";
import { h } from "../kit/dom.js";
import { showFailure } from "../kit/notice.js";
import { done } from "./done.js";
import { entryList } from "./entry-list.js";

/**
 * Asks first, if anything else would go too.
 * @param {Journal} journal
 * @param {{ unit: string } | { side: string }} unwanted
 * @param {string} name
 */
export async function deleteMistake(journal, unwanted, name) {
  const refused = (/** @type {any} */ error) => showFailure(error, { heading: "Not deleted" });
  /** @type {DeletionPreview | undefined} */
  const preview = await journal.ask("deletions/preview", {}, unwanted).catch(refused);
  if (!preview) return;
  const { lost, count, after } = preview;
  const words = [
    h("p", `It has taken part, so ${count === 1 ? "this" : "these"} will go too:`),
    entryList(lost, count),
    h("p.faint", "Undo brings it all back."),
  ];
  if (count > 0 && !(await confirm({ title: `Delete ${name}?`, words, action: "Delete" }))) return;
  await journal.write("deletions", unwanted, { after, then: done });
}
