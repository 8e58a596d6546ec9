// @ts-check
// Asks before something is lost or ended. It stands over any open sheet, which stays as it is.

import { button, h, settle } from "./dom.js";

/**
 * @param {object} question
 * @param {string} question.title
 * @param {unknown} [question.words] What will happen: text, or elements.
 * @param {string} question.action The label of the button that goes ahead.
 * @param {string} [question.otherwise] The label of the one that does not.
 * @returns {Promise<boolean>} Whether to go ahead.
 */
export function confirm({ title, words, action, otherwise = "Cancel" }) {
  return new Promise((resolve) => {
    /** @param {boolean} isAgreed */
    const answer = (isAgreed) => {
      dialog.close();
      dialog.remove();
      settle(document.querySelector("dialog[open]") ?? document.getElementById("screen"));
      resolve(isAgreed);
    };
    /** @type {HTMLDialogElement} */
    const dialog = h(
      "dialog.confirm",
      { role: "alertdialog", "aria-label": title, oncancel: () => answer(false) },
      h("div.stack", h("h2", title), typeof words === "string" ? h("p", words) : words),
      h(
        "div.pair",
        button(otherwise, () => answer(false)),
        button(action, () => answer(true), "primary"),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();
    settle(dialog);
  });
}
