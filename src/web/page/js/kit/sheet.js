// The sheet that rises over the screen. There is only ever one: opening another replaces its content.

import { fill, h, settle } from "./dom.js";
import { iconButton } from "./icons.js";
import { clearNotices, rescueNotices } from "./notice.js";

const dialog = h("dialog.sheet", { "aria-labelledby": "sheet-title", onclose: () => dialog.open || empty() });
dialog.addEventListener("click", (event) => {
  // A stray tap beside the sheet must not throw away what has been typed.
  if (event.target === dialog && !("settling" in dialog.dataset) && !dialog.querySelector("form")) closeSheet();
});
document.body.append(dialog);

function empty() {
  rescueNotices();
  fill(dialog);
}

export function openSheet(title, ...content) {
  clearNotices();
  const heading = h("h2", { id: "sheet-title", tabindex: -1 }, title);
  fill(dialog, h("header", heading, iconButton("close", "Close", closeSheet)), h("div.sheet-body.stack", content));
  if (!dialog.open) dialog.showModal();
  settle(dialog);
  (dialog.querySelector("[autofocus]") ?? heading).focus();
}

export function closeSheet() {
  if (!dialog.open) return;
  dialog.close();
  empty();
  settle(document.getElementById("screen"));
}
