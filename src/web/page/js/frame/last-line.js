// @ts-check
// What was last understood, in words, with Undo beside it.

import { isMine, whose } from "../device.js";
import { confirm } from "../kit/confirm.js";
import { button, fill, h, settle } from "../kit/dom.js";
import { icon } from "../kit/icons.js";

/** @import { GameView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

/** @param {Journal} journal */
export function lastLine(journal) {
  const text = h("span", { role: "status" });
  const words = button(text, () => element.classList.toggle("open"), "bare understood");
  const undo = button("", () => rewind("undo"), "rewind");
  const redo = button([icon("redo"), h("small", "Redo")], () => rewind("redo"), "rewind bare");
  /** @type {HTMLElement} */
  const element = h("div.last-line", words, redo, undo);
  let seen = journal.view;

  /** @param {"undo" | "redo"} verb */
  async function rewind(verb) {
    const [view, line] = [seen, seen[verb]];
    if (!line || element.ariaBusy === "true") return;
    if (verb === "undo" && !isMine(line.by)) {
      const title = `Take back ${whose(line.by)} entry?`;
      if (!(await confirm({ title, words: line.plain, action: "Take it back" }))) return;
    }
    element.ariaBusy = "true";
    await journal.enter(verb, { seen: view });
    element.ariaBusy = "false";
    settle(element);
  }

  /** @param {GameView} view */
  function show(view) {
    if (view.latest !== seen.latest) element.classList.remove("open");
    seen = view;
    const told = view.redo ? `Taken back: ${view.redo.plain}` : view.undo?.plain;
    if (text.textContent !== told) fill(text, told ?? "What you record is shown here.");
    words.classList.toggle("undone", !view.undo || Boolean(view.redo));
    fill(undo, h("span", icon("undo"), "Undo"), " ", view.undo && h("small", whose(view.undo.by)));
    undo.disabled = !view.undo;
    redo.hidden = !view.redo;
  }

  // A long sentence must be read back whole, since a misreading may lie in its end.
  journal.addEventListener("said", () => element.classList.toggle("open", text.scrollHeight > text.clientHeight + 2));
  const fold = (/** @type {Event} */ { target }) => words.contains(target) || element.classList.remove("open");
  addEventListener("click", fold, { signal: journal.signal });
  return { element, show };
}
