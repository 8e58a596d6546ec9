// Messages. A failure stays until it is dismissed or the next write begins; good news goes by itself.

import { button, fill, h, settle } from "./dom.js";
import { iconButton } from "./icons.js";
import { capitalised, withQuotes } from "./words.js";

const TOAST_MS = 3500;
const notices = document.getElementById("notices");

function show(notice) {
  // Everything outside an open sheet is inert.
  (document.querySelector(".sheet[open]") ?? home()).append(fill(notices, notice));
  if (notice.matches(".failure")) settle(notice);
}

/** A game has a place for them, clear of its menu and its score. */
function home() {
  return document.querySelector(".notice-slot") ?? document.body;
}

/** Brings the notices out of a sheet that is closing, except a refusal of what was typed in it. */
export function rescueNotices() {
  if (notices.closest("dialog")) notices.querySelector(".doubt, .failure:not(:has(div button))")?.remove();
  home().append(notices);
}

export function clearNotices() {
  fill(notices);
}

export function explain({ message, details = [], hint }) {
  // Any other hint with a backtick is of what to type at the prompt.
  const isForThePage = hint && (!hint.includes("`") || hint.startsWith("did you mean"));
  const lesser = [...details, isForThePage && hint].filter(Boolean);
  return [h("p", withQuotes(capitalised(message))), lesser.map((text) => h("p.faint", withQuotes(capitalised(text))))];
}

/** `way` is a label and what its button does. */
export function showFailure(error, { heading, way } = {}) {
  const words = h("div", heading && h("strong", heading), explain(error), way && button(...way));
  show(h("div.notice.failure", { role: "alert" }, words, iconButton("close", "Dismiss", clearNotices)));
}

/** Asks what a sentence meant. `pick` gets the reading that is picked. */
export function showDoubt({ kind, message, details, readings }, pick) {
  const choices = readings.map((reading) => button(withQuotes(reading.label), () => pick(reading), "reading"));
  const about =
    kind === "stale"
      ? [details.map((text) => h("p", text)), button("Leave mine out", clearNotices, "reading primary")]
      : h("p.faint", "Nothing is saved yet. Pick one, or say it another way.");
  // A script is given the readings by number, at the end of the question.
  const question = message.replace(/: 1 .*\?$/, "?");
  const words = h("div", h("strong", withQuotes(capitalised(question))), about, choices);
  show(h("div.notice.failure.doubt", { role: "alert" }, words, iconButton("close", "Dismiss", clearNotices)));
}

export function toast(text) {
  const notice = h("div.notice.toast", { role: "status" }, h("p", withQuotes(text)));
  show(notice);
  setTimeout(() => notice.remove(), TOAST_MS);
}

export function warned(warnings) {
  return warnings.map((warning) => h("p.warning", { role: "status" }, withQuotes(capitalised(warning)), /[.?]$/.test(warning) ? "" : "."));
}

export function waiting(label) {
  return h("p.waiting", { role: "status" }, label, h("progress", { "aria-label": label }));
}

/** Stands in for content that is on its way, and then becomes it, or the reason why it did not come. */
export function awaiting(content, label = "Loading…") {
  const element = h("div.stack", waiting(label));
  content.then(
    (children) => fill(element, children),
    (error) => fill(element, h("div.card", { role: "alert" }, explain(error))),
  );
  return element;
}

// The app tells how far its long work has got. Without that, a bar shows only that work goes on.
addEventListener("workprogress", ({ detail: { done, all } }) => showProgress(document, done, all));

export function showProgress(within, done, all) {
  within.querySelectorAll(".waiting progress").forEach((bar) => Object.assign(bar, { max: all, value: done }));
}
