// @ts-check
// Any deed but the four that have their own buttons.

import { button, field, form, group, h } from "../../kit/dom.js";
import { spelt } from "../../kit/words.js";

export const SHOOT = "fire";
export const FIGHT = "fight";
export const MOVE = "move";
export const RALLY = "rally";
/** The deeds in which both units may suffer. */
export const CLOSE_COMBAT = [FIGHT, "assault", "charge"];

/**
 * @param {object} step
 * @param {string[]} step.verbs The player's own, and then the usual ones.
 * @param {(verb: string) => void} step.pick
 * @param {(outcome: "passed" | "failed") => void} step.test
 * @param {() => void} step.suffer
 */
export function otherVerbs({ verbs, pick, test, suffer }) {
  const own = h("input", { required: true, maxlength: 40, placeholder: "cast fireball", autocapitalize: "none" });
  const others = [...new Set(verbs)].filter((verb) => ![SHOOT, FIGHT, MOVE, RALLY, "test"].includes(verb));
  const befalls = [
    button("Takes losses or a condition", suffer, "chip"),
    button("Passes a test", () => test("passed"), "chip"),
    button("Fails a test", () => test("failed"), "chip"),
  ];
  const deeds = others.map((verb) => button(spelt(verb), () => pick(verb), "chip"));
  const asVerb = () => (own.value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
  own.pattern = ".*\\p{L}.*";
  return {
    element: [
      h("div.chips.tight", befalls),
      group("Or does something else", h("div.chips.tight", deeds)),
      form(() => pick(asVerb()), h("div.entry-row", field("In your own word", own), h("button", "Next"))),
    ],
    isBegun: () => Boolean(own.value.trim()),
  };
}
