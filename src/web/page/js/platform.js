// @ts-check
// What the page runs on: here, `wardiary serve`. The app puts app/js/platform.js in this file's place.

import { address } from "./address.js";

/**
 * @typedef {object} Sending
 * @property {"GET" | "POST"} method
 * @property {string} path A route, less its `/api/`.
 * @property {string} search
 * @property {Blob | string} [body] A file, or JSON.
 * @property {AbortSignal} [signal]
 */
/**
 * @typedef {object} Platform
 * @property {(sending: Sending) => Promise<Response>} send
 * @property {(shelf: { hasGames: boolean }) => unknown} [atHome] What it adds to the first screen.
 * @property {(journal: string) => unknown} [afterGame] What it adds under a game's result.
 */

/** @type {Platform} */
export const platform = {
  send({ method, path, search, body, signal }) {
    const headers = new Headers({ Authorization: `Bearer ${encodeURIComponent(address().token ?? "")}` });
    if (typeof body === "string") headers.set("Content-Type", "application/json");
    return fetch(`/api/${path}?${search}`, { method, headers, body, signal });
  },
};
