// Shows the screen that the address names.

import { address, link } from "./address.js";
import { get } from "./api.js";
import { gameScreen } from "./game.js";
import { Journal } from "./journal.js";
import { button, h } from "./kit/dom.js";
import { clearNotices, explain } from "./kit/notice.js";
import { closeSheet, mayLeaveSheet } from "./kit/sheet.js";
import { listScreen } from "./list.js";
import { newGameScreen } from "./new-game.js";

/** The screen in view: `key` says which it is, and aborting `life` ends whatever it is waiting for. */
let shown = null;

async function build({ journal, screen }, signal, isFirst) {
  if (journal) return gameScreen(await Journal.open(journal, signal));
  if (screen === "new") return newGameScreen(await get("games"));
  const shelf = await get("journals");
  if (shelf.only && isFirst) location.replace(link({ journal: shelf.only }));
  return listScreen(shelf);
}

function troubleScreen(error) {
  const ways = [button("Try again", () => location.reload(), "primary"), h("a.button", { href: link() }, "All games")];
  return h("main.page", h("h1", "wardiary"), h("div.card", { role: "alert" }, explain(error)), h("div.row", ways));
}

async function route(change) {
  const wanted = address();
  const key = JSON.stringify([wanted.token, wanted.journal, wanted.screen]);
  // A phone's Back gesture is easily made by mistake.
  if (change && shown.key !== key && !(await mayLeaveSheet())) return history.pushState(null, "", change.oldURL);
  closeSheet();
  if (shown?.key === key) return;
  const isFirst = !shown;
  shown?.life.abort();
  const { life } = (shown = { key, life: new AbortController() });
  document.title = "wardiary";
  const screen = await build(wanted, life.signal, isFirst).catch(troubleScreen);
  if (life.signal.aborted) return;
  clearNotices();
  document.getElementById("screen").replaceChildren(screen);
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
route();
