// @ts-check
// A game that is not open: where to ask about it, and how to describe it.

/** @import { JournalListing } from "wardiary-api" */

/** @param {string} name Its file's name. */
export function pathOf(name) {
  return `journals/${encodeURIComponent(name)}`;
}

/** Who fought, by which rules and when. @param {Extract<JournalListing, { day: string }>} listing */
export function factsOf({ sides, game, is_refereed: isRefereed, day }) {
  const date = new Date(`${day}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });
  return [isRefereed ? game : sides.join(" v "), date].filter(Boolean).join(" · ");
}
