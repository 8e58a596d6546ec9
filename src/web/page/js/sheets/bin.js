// @ts-check
// Deleting a game, and getting it back.

/** @import { DeletedGame } from "wardiary-api" */

import { get, post, requestId } from "../api.js";
import { confirm } from "../kit/confirm.js";
import { button, h } from "../kit/dom.js";
import { awaiting, showFailure, toast } from "../kit/notice.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { factsOf } from "../shelved.js";

/** @param {{ name: string, title: string }} game @param {() => unknown} then */
export async function deleteGame({ name, title }, then) {
  const words =
    "It closes on every phone. You can get it back, with its photos, from Deleted games in the list of games.";
  if (!(await confirm({ title: `Delete ${title}?`, words, action: "Delete" }))) return;
  try {
    await post("shelf/delete", { request: requestId() }, { name });
    closeSheet();
    await then();
  } catch (error) {
    showFailure(/** @type {any} */ (error), { heading: "Not deleted" });
  }
}

/** @param {() => unknown} then Called once a game is back, or erased. */
export function openBin(then) {
  /** @param {DeletedGame} deleted */
  function row({ id, journal: game }) {
    const request = requestId();
    const restored = async () => {
      closeSheet();
      await then();
      toast(`${game.title} is back.`);
    };
    const restore = () => post("shelf/restore", { request }, { id }).then(restored, showFailure);
    async function erase() {
      const words = "It cannot be got back after this, and nor can its photos.";
      if (!(await confirm({ title: `Erase ${game.title}?`, words, action: "Erase it" }))) return;
      const erased = async () => {
        closeSheet();
        await then();
      };
      await post("shelf/erase", { request: requestId() }, { id }).then(erased, showFailure);
    }
    const facts = [game.is_damaged && "Damaged", "day" in game && factsOf(game)].filter(Boolean).join(" · ");
    return h(
      "div.card.shelved",
      h("div", h("h3", game.title), h("p.faint", facts)),
      h(
        "div.stack",
        button("Get it back", restore, "", { "aria-label": `Get back ${game.title}` }),
        button("Erase", erase, "bare", { "aria-label": `Erase ${game.title}` }),
      ),
    );
  }
  const rows = get("shelf/deleted").then((/** @type {DeletedGame[]} */ games) => games.map(row));
  openSheet("Deleted games", awaiting(rows), h("p.faint", "They are kept, with their photos, until you erase them."));
}
