// @ts-check
// Whether the games are safe on this phone, how to install the app, and backups.

import { link } from "../../src/web/page/js/address.js";
import { get, post, requestId } from "../../src/web/page/js/api.js";
import { button, fill, h } from "../../src/web/page/js/kit/dom.js";
import { showFailure } from "../../src/web/page/js/kit/notice.js";
import { openSheet } from "../../src/web/page/js/kit/sheet.js";
import { backUp } from "../../src/web/page/js/sheets/copies.js";
import { readiness } from "./updates.js";

const SAMPLE = "A sample: The lock at Harrow Weir";
const READINESS = {
  fetching: "Getting ready for use with no network…",
  ready: "Ready for use with no network.",
  outdated: "A newer wardiary is ready. It starts once you have closed this one altogether.",
  failed: "Not ready for use with no network. Open wardiary again when you are online.",
};
const LASTING = "This browser has promised to keep your games.";
const NOT_LASTING = "This browser may clear your games if space runs short, or you stay away. Install wardiary, and keep a backup.";

/** Chrome's own offer to install, which it lets a page put off. @type {?{ prompt: () => void }} */
let installOffer = null;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installOffer = /** @type {any} */ (event);
});

/** @param {boolean} mayAsk Firefox puts the question to the player, who should have a game to keep by then. */
async function isLasting(mayAsk) {
  return Boolean((await navigator.storage?.persisted?.()) || (mayAsk && (await navigator.storage?.persist?.())));
}

/** @param {{ hasGames: boolean }} shelf */
export function keepingCard({ hasGames }) {
  const [offline, lasting] = [h("p"), h("p", NOT_LASTING)];
  const showReadiness = () => fill(offline, READINESS[readiness]);
  addEventListener("readiness", showReadiness);
  showReadiness();
  isLasting(hasGames).then((is) => is && fill(lasting, LASTING));
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  return [
    button("Look through a finished sample", openSample),
    h(
      "section.card.stack.keeping",
      { "aria-label": "On this phone" },
      h("h2", "Your games stay on this phone"),
      h("div.faint.stack", { role: "status" }, offline, lasting),
      !isInstalled && button("Install wardiary", offerInstalling),
    ),
  ];
}

/** Chrome's offer can be made only once. */
function offerInstalling() {
  if (installOffer) installOffer.prompt();
  else openInstalling();
  installOffer = null;
}

function openInstalling() {
  /** @param {string[]} steps */
  const list = (...steps) => h("ol", steps.map((step) => h("li", step)));
  openSheet(
    "Install wardiary",
    h("h3", "iPhone or iPad"),
    list("Open this page in Safari.", "Tap Share, the square with an arrow.", "Tap Add to Home Screen."),
    h("p.faint", "Do this before your first game: the installed app starts with none of Safari's games. To take them across, back them up here and open the file there. Safari clears the games of a page that has not been visited for seven days, but not those of an installed app."),
    h("h3", "Android"),
    list("Open this page in Chrome.", "Tap the menu, the three dots.", "Tap Install app, or Add to Home screen."),
  );
}

async function openSample() {
  try {
    /** @type {import("wardiary-api").Journals} */
    const { journals } = await get("journals");
    const name = journals.find(({ title }) => title === SAMPLE)?.name ?? (await playSample());
    location.assign(link({ journal: name, tab: "report" }));
  } catch (error) {
    showFailure(/** @type {any} */ (error), { heading: "The sample could not be opened" });
  }
}

/** It is written up from its notes, so that its story shows what a player would say. @returns {Promise<string>} */
async function playSample() {
  const notes = await (await fetch(new URL("sample.txt", import.meta.url))).text();
  const { name } = await post("journals", { request: requestId() }, { game: "freeform", title: SAMPLE });
  const { latest } = await get(`journals/${name}`);
  const text = notes.replace(/^#.*/, "");
  await post(`journals/${name}/notes`, { after: latest, request: requestId() }, { text, keep_doubts: true });
  return name;
}

/** @param {string} name */
export function backupOffer(name) {
  isLasting(true);
  return [h("p.faint", "This game is on this phone alone. To keep it safe, save a backup and send that file somewhere else, as by e-mail."), button("Save a backup", () => backUp(name))];
}
