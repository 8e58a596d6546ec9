// @ts-check
// A few things that happened, to be read and not tapped.

/** @import { StoryEntry } from "wardiary-api" */

import { h } from "../kit/dom.js";
import { turnName } from "../kit/words.js";

/** @param {StoryEntry[]} entries @param {number} [count] How many there are in all. */
export function entryList(entries, count = entries.length) {
  const items = entries.map(({ turn, plain }) => h("li", h("small", turnName(turn)), plain));
  return h(
    "ul.entry-list",
    { tabindex: 0 },
    items,
    count > items.length && h("li", `And ${count - items.length} more.`),
  );
}
