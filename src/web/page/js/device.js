// @ts-check
// What this browser keeps: who it is to the others at the table, a sentence that it had not yet sent, and the
// player's own wording and page design.

import { requestId } from "./api.js";

const DEVICE = "wardiary device";
const PLAYER = "wardiary player";
const DRAFT = "wardiary draft";
const STYLE = "wardiary style";

/** A browser that keeps nothing is somebody new after each reload. @type {Pick<Storage, "getItem" | "setItem">} */
const store = (() => {
  try {
    localStorage.setItem(DEVICE, localStorage.getItem(DEVICE) ?? requestId());
    return localStorage;
  } catch {
    const kept = new Map([[DEVICE, requestId()]]);
    return { getItem: (key) => kept.get(key) ?? null, setItem: (key, value) => void kept.set(key, value) };
  }
})();

/** What goes with every write. */
export function signature() {
  return { device: store.getItem(DEVICE), player: store.getItem(PLAYER) ?? "" };
}

/** @param {string} name */
export function namePlayer(name) {
  store.setItem(PLAYER, name);
}

/** @param {?import("wardiary-api").Author | undefined} author */
export function isMine(author) {
  return author?.device === signature().device;
}

/** As in "Undo Sam's". @param {?import("wardiary-api").Author | undefined} author */
export function whose(author) {
  if (isMine(author)) return "your entry";
  if (!author) return "the computer’s";
  return author.name ? `${author.name}’s` : "another phone’s";
}

/**
 * @param {string} game
 * @param {string} text
 */
export function keepDraft(game, text) {
  if (text || draftOf(game)) store.setItem(DRAFT, JSON.stringify({ [game]: text }));
}

/** @param {string} game @returns {string} */
export function draftOf(game) {
  return JSON.parse(store.getItem(DRAFT) ?? "{}")[game] ?? "";
}

/** @typedef {"phrases" | "template"} StyleKind */

/** Each kind of game has its own wording, and all share one design. @param {StyleKind} kind @param {string} game */
function styleKey(kind, game) {
  return kind === "phrases" ? `${STYLE} phrases ${game}` : `${STYLE} template`;
}

/** Empty if the player has none. @param {StyleKind} kind @param {string} game */
export function styleOf(kind, game) {
  return store.getItem(styleKey(kind, game)) ?? "";
}

/** @param {StyleKind} kind @param {string} game @param {string} text */
export function keepStyle(kind, game, text) {
  store.setItem(styleKey(kind, game), text);
}
