// Messages. A failure stays until it is dismissed or the next write begins; good news goes by itself.

import { button, fill, h } from "./dom.js";
import { iconButton } from "./icons.js";
import { capitalised, withCode } from "./words.js";

const TOAST_MS = 3500;
const notices = document.getElementById("notices");

function show(notice) {
  // Everything outside an open sheet is inert.
  (document.querySelector(".sheet[open]") ?? document.body).append(fill(notices, notice));
}

/** Brings the notices out of a sheet that is closing, except a refusal of what was typed in it. */
export function rescueNotices() {
  if (notices.closest("dialog")) notices.querySelector(".doubt, .failure:not(:has(div button))")?.remove();
  document.body.append(notices);
}

export function clearNotices() {
  fill(notices);
}

export function explain({ message, details = [], hint }) {
  const lesser = [...details, hint].filter(Boolean);
  return [h("p", withCode(capitalised(message))), lesser.map((text) => h("p.faint", withCode(capitalised(text))))];
}

/** `way` is a label and what its button does. */
export function showFailure(error, { heading, way } = {}) {
  const words = h("div", heading && h("strong", heading), explain(error), way && button(...way));
  show(h("div.notice.failure", { role: "alert" }, words, iconButton("close", "Dismiss", clearNotices)));
}

/** Asks what a sentence meant. `settle` gets the reading that is picked. */
export function showDoubt({ message, readings }, settle) {
  const choices = readings.map((reading) => button(withCode(reading.label), () => settle(reading), "reading"));
  const words = h("div", h("strong", withCode(capitalised(message))), h("p.faint", "Nothing is saved yet."), choices);
  show(h("div.notice.failure.doubt", { role: "alert" }, words, iconButton("close", "Dismiss", clearNotices)));
}

export function toast(text) {
  const notice = h("div.notice.toast", { role: "status" }, h("p", withCode(text)));
  show(notice);
  setTimeout(() => notice.remove(), TOAST_MS);
}

/** Stands in for content that is on its way, and then becomes it, or the reason why it did not come. */
export function awaiting(content, label = "Loading…") {
  const element = h("div.stack", h("p.waiting", { role: "status" }, label));
  content.then(
    (children) => fill(element, children),
    (error) => fill(element, h("div.card", { role: "alert" }, explain(error))),
  );
  return element;
}
