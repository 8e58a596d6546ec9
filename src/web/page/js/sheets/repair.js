// @ts-check
// Checking a game's file, and repairing one that is damaged.

/** @import { Salvaged, Soundness } from "wardiary-api" */

import { get, post } from "../api.js";
import { button, form, h } from "../kit/dom.js";
import { awaiting, showFailure } from "../kit/notice.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { pathOf } from "../shelved.js";
import { entryList } from "./entry-list.js";
import { remarks } from "./outcome.js";

/** @param {string} name */
export function openCheck(name) {
  /** @param {Soundness} found */
  function findings({ is_damaged: isDamaged, overruled, differs }) {
    if (isDamaged) return repairForm(name, () => location.reload());
    return [
      h("p", h("strong", "The game is sound. "), "Nothing in its file has been changed or damaged."),
      differs && [
        h("p", "From here on, today's rules would give another result. The game stands as it was played."),
        entryList([differs]),
      ],
      overruled.length > 0 && [
        h("p", "The rules were overruled, or a slip was left standing, here:"),
        entryList(overruled),
      ],
      button("Done", closeSheet, "primary"),
    ];
  }
  openSheet("Check this game", awaiting(get(`${pathOf(name)}/verify`).then(findings), "Checking…"));
}

/** @param {string} name @param {() => unknown} [then] Called when the player has read what was saved. */
export function openRepair(name, then = () => location.reload()) {
  openSheet("Repair this game", repairForm(name, then));
}

/** @param {string} name @param {() => unknown} then */
function repairForm(name, then) {
  /** @param {Salvaged} salvaged */
  function tell({ losses }) {
    const verdict = losses.length
      ? "Some of it could not be saved. Story shows a memo at each gap."
      : "Nothing was lost.";
    const verdictLine = h("p", verdict);
    openSheet(
      "Repaired",
      verdictLine,
      h("p.faint", "The damaged original is under Deleted games."),
      losses.length > 0 && h("details", h("summary", "What was wrong with the file"), h("div.stack", remarks(losses))),
      button("Done", closeSheet, "primary"),
    );
    verdictLine.closest("dialog").addEventListener("close", then, { once: true });
  }
  const repair = () =>
    post("shelf/repair", {}, { name }).then(tell, (error) => showFailure(error, { heading: "Not repaired" }));
  return form(
    repair,
    h("p", "This game's file has been changed or damaged, so nothing more can be added to it."),
    h("p", "A repair saves all that can be read, and lets you play on. The damaged original is kept."),
    h("button.primary", "Repair it"),
  );
}
