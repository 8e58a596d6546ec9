// @ts-check
// What must not be missed: a lost connection, a damaged game, and play that is only a what-if.

import { link } from "../address.js";
import { button, fill, h } from "../kit/dom.js";
import { capitalised } from "../kit/words.js";
import { openRepair } from "../sheets/repair.js";
import { openWhatIfs } from "../sheets/what-ifs.js";

/** @import { Journal } from "../journal.js" */

/** @param {Journal} journal */
export function banners(journal) {
  const element = h("div.banners");
  return { element, show: () => fill(element, bannersOf(journal)) };
}

/** @param {Journal} journal */
function bannersOf(journal) {
  const { branch, branch_title: title, branches, warnings } = journal.view;
  return [
    troubleBanner(journal.trouble),
    journal.view.is_damaged
      ? button("This game's file has been damaged. Tap to repair it.", () => openRepair(journal.name), "banner bad")
      : warnings.map((warning) => h("p.banner.bad", capitalised(warning))),
    branch !== branches[0].name &&
      button(`${title}: not the real game. Tap to go back.`, () => openWhatIfs(journal), "banner"),
  ];
}

/** @param {Journal["trouble"]} trouble */
function troubleBanner(trouble) {
  if (!trouble) return null;
  const words = trouble.kind === "offline" ? "wardiary is out of reach. Still trying…" : `${capitalised(trouble.message)}. `;
  return h("p.banner.bad", { role: "status" }, words, trouble.isGone && h("a", { href: link() }, "See all games"));
}
