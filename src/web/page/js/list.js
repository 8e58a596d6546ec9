// @ts-check
// The first screen: what wardiary is for, and the games in the folder.

/** @import { Journals, JournalListing } from "wardiary-api" */

import { link } from "./address.js";
import { get } from "./api.js";
import { button, h, refill } from "./kit/dom.js";
import { iconButton } from "./kit/icons.js";
import { listed } from "./kit/listed.js";
import { showFailure } from "./kit/notice.js";
import { openSheet } from "./kit/sheet.js";
import { turnName } from "./kit/words.js";
import { platform } from "./platform.js";
import { campaignSoFar, openServiceRecord } from "./sheets/annals.js";
import { deleteGame, openBin } from "./sheets/bin.js";
import { backUp, gameFilePicker, openCopy } from "./sheets/copies.js";
import { nextBattle } from "./sheets/game-files.js";
import { openRename } from "./sheets/naming.js";
import { openRepair } from "./sheets/repair.js";
import { factsOf } from "./shelved.js";

const STEPS = [
  ["Say who is fighting", "Any period, any rulebook. Or let wardiary referee one of its own solo games."],
  ["Say what happens, as you play", "Tap it, type it or dictate it. Add photos as you go."],
  ["Get the battle report", "Written for you, and ready to post."],
];

/** @param {Journals} first @returns {HTMLElement} */
export function listScreen(first) {
  const games = h("div.stack");
  const others = h("div.row.others");
  const refresh = () => get("journals").then(show, showFailure);

  /** @param {Journals} shelf */
  function show({ journals, only, deleted }) {
    const steps = STEPS.map(([step, about]) => h("li", h("strong", step), h("span.faint", about)));
    refill(games, journals.length ? journals.map((game) => gameCard(game, !only, refresh)) : h("ol.steps", steps));
    refill(
      others,
      !only && gameFilePicker(refresh),
      journals.length > 0 && button("Service record", openServiceRecord, "bare"),
      journals.length > 0 && button("Back up all games", () => backUp(), "bare"),
      deleted > 0 && button(`Deleted games (${deleted})`, () => openBin(refresh), "bare"),
    );
  }

  show(first);
  return h(
    "main.page",
    h("header.masthead", h("h1", "wardiary"), h("p", "Keeps the record of your tabletop game, and writes it up.")),
    games,
    others,
    platform.atHome?.({ hasGames: first.journals.length > 0 }),
    !first.only && h("div.foot", h("a.button.primary", { href: link({ screen: "new" }) }, "New game")),
  );
}

/** @param {JournalListing} game @param {boolean} isInFolder @param {() => unknown} refresh */
function gameCard(game, isInFolder, refresh) {
  const { name, title, is_damaged: isDamaged } = game;
  const isReadable = "day" in game;
  const heading = isReadable ? h("a", { href: link({ journal: name }) }, title) : title;

  function openChoices() {
    const isSound = isReadable && !isDamaged;
    const choices = [
      isSound && listed("Rename", "The name heads its report too", () => openRename(game, refresh)),
      isReadable && listed("Save a copy", "To keep, to send, or to play on elsewhere", () => openCopy(name)),
      isSound && isInFolder && nextBattle(name),
      isReadable && game.is_sequel && campaignSoFar(name),
      isInFolder && listed("Delete", "It can be got back", () => deleteGame(game, refresh)),
    ];
    openSheet(title, h("div.commands", choices));
  }

  function standing() {
    if (isDamaged) {
      const repair = button("Repair", () => openRepair(name, refresh), "", { "aria-label": `Repair ${title}` });
      return h("div.row.damage", h("p.warning", "Its file has been damaged."), repair);
    }
    if (!isReadable)
      return h("p.warning", `It cannot be opened: ${game.problem.replaceAll(/\S*\.jsonl/g, "its file")}.`);
    return h("p", game.result ?? h("span.pill.live", game.turn ? `In play · ${turnName(game.turn)}` : "Setting up"));
  }

  return h(
    "article.card.shelved",
    h("div", h("h2", heading), isReadable && h("p.faint", factsOf(game)), standing()),
    iconButton("dots", `More for ${title}`, openChoices),
  );
}
