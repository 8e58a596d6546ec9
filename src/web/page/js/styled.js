// @ts-check
// Asking for a report in the player's own wording and page design.

/** @import { Journal } from "./journal.js" */
import { styleOf } from "./device.js";

/**
 * @param {Journal} journal
 * @param {string} route `report`, or one under it.
 * @param {{ format?: string } & Record<string, unknown>} query
 */
export function getStyled(journal, route, query) {
  const { game } = journal.view;
  const phrases = styleOf("phrases", game) || undefined;
  const template = (query.format === "html" && styleOf("template", game)) || undefined;
  return phrases || template ? journal.ask(route, query, { phrases, template }) : journal.get(route, query);
}
