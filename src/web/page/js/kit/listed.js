// @ts-check
// Rows of things that can be done, each with a line about it.

import { button, h } from "./dom.js";

/** @param {string} label @param {string} about @param {() => unknown} onclick @returns {HTMLElement} */
export function listed(label, about, onclick) {
  return button([h("strong", label), h("small", about)], onclick, "listed");
}

/** @param {string} label @param {string} about @param {string} href @returns {HTMLElement} */
export function listedLink(label, about, href) {
  return h("a.button.listed", { href }, h("strong", label), h("small", about));
}
