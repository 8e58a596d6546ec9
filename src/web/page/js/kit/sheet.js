// @ts-check
// The sheet that rises over the screen. There is only ever one: opening another replaces its content.

import { confirm } from "./confirm.js";
import { fill, h, settle } from "./dom.js";
import { iconButton } from "./icons.js";
import { clearNotices, rescueNotices } from "./notice.js";

const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=search], [readonly])";

/** @type {HTMLDialogElement} */
const dialog = h("dialog.sheet", { "aria-labelledby": "sheet-title", onclose: () => dialog.open || empty() });
/** The fields that have been typed in, each with what it last held that was safe to lose. @type {Map<HTMLInputElement, string>} */
const typedIn = new Map();
/** @type {() => boolean} */
let holdsWork = () => false;

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog && !("settling" in dialog.dataset) && !dialog.querySelector("form")) leaveSheet();
});
dialog.addEventListener("cancel", (event) => {
  // A file picker that is dismissed sends the same event.
  if (event.target !== dialog) return;
  event.preventDefault();
  leaveSheet();
});
dialog.addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (field.matches(TEXT_FIELDS) && !typedIn.has(field)) typedIn.set(field, field.defaultValue);
});
document.body.append(dialog);

function empty() {
  rescueNotices();
  fill(dialog);
  typedIn.clear();
}

/**
 * @param {unknown} title
 * @param {...unknown} content
 */
export function openSheet(title, ...content) {
  clearNotices();
  holdsWork = () => false;
  const heading = h("h2", { id: "sheet-title", tabindex: -1 }, title);
  fill(dialog, h("header", heading, iconButton("close", "Close", leaveSheet)), h("div.sheet-body.stack", content));
  if (!dialog.open) dialog.showModal();
  settle(dialog);
  (dialog.querySelector("[autofocus]") ?? heading).focus();
}

/** Has the open sheet ask before it is left, also for work that is not typed. @param {() => boolean} isUnsaved */
export function guardSheet(isUnsaved) {
  holdsWork = isUnsaved;
}

/** For a sheet that stays open: what these fields hold can now be lost. @param {Element} [within] */
export function markSaved(within = dialog) {
  for (const field of typedIn.keys()) if (within.contains(field)) typedIn.set(field, field.value);
}

/** Whether the sheet's content may go, after asking if anything entered would go with it. @returns {Promise<boolean>} */
export async function mayLeaveSheet() {
  const isTyped = [...typedIn].some(([field, safe]) => field.isConnected && field.value.trim() && field.value !== safe);
  if (!dialog.open || !(isTyped || holdsWork())) return true;
  const words = "What you entered here has not been saved.";
  return confirm({ title: "Discard it?", words, action: "Discard", otherwise: "Keep editing" });
}

async function leaveSheet() {
  if (await mayLeaveSheet()) closeSheet();
}

/** Closes it without asking. */
export function closeSheet() {
  if (!dialog.open) return;
  dialog.close();
  empty();
  settle(document.getElementById("screen"));
}
