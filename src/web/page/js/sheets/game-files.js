// @ts-check
// All that can be done to a game as a whole.

/** @import { Journal } from "../journal.js" */

import { link } from "../address.js";
import { group, h } from "../kit/dom.js";
import { listed, listedLink } from "../kit/listed.js";
import { openSheet } from "../kit/sheet.js";
import { campaignSoFar } from "./annals.js";
import { deleteGame } from "./bin.js";
import { openCopy, openMerge } from "./copies.js";
import { openHouseRules, openKit } from "./house-rules.js";
import { openImport } from "./import.js";
import { openNaming } from "./naming.js";
import { openCheck } from "./repair.js";
import { openMapFile, openSpreadsheet } from "./take-away.js";

/** @param {Journal} journal */
export function openGameFiles(journal) {
  const { name, view } = journal;
  /** @param {string} heading @param {...unknown} rows */
  const section = (heading, ...rows) => group(heading, h("div.commands", rows));
  const remove = () => deleteGame({ name, title: view.title }, () => location.replace(link()));
  openSheet(
    "This game",
    h(
      "div.commands",
      listed("Name and scene", "Rename it, and say what the report opens with", () => openNaming(journal)),
    ),
    section(
      "Bring in",
      listed("A list of units", "From a list builder or a spreadsheet", () => openImport(journal, "roster")),
      listed("A dice table", "Injuries, weather, events: wardiary looks up your roll", () =>
        openImport(journal, "table"),
      ),
      listed("Other rules", "Change an option, or play on by house rules", () => openHouseRules(journal)),
      listed("Another copy", "Join what was played on another computer", () => openMerge(journal)),
    ),
    section(
      "Take away",
      listed("Save a copy", "To keep, to send, or to play on elsewhere", () => openCopy(name, view)),
      listed("A spreadsheet of the log", "Every deed and roll, a row each", () => openSpreadsheet(journal)),
      listed("The map as a picture", "To post or to print", () => openMapFile(journal)),
      (view.is_refereed || view.charts.length > 0) &&
        listed("Print the kit", "The rules, charts, cards and markers", () => openKit(journal)),
      nextBattle(name),
      view.is_sequel && campaignSoFar(name),
    ),
    section(
      "Look after it",
      listed("Check this game", "Find out if its file is damaged, and repair it", () => openCheck(name)),
      listed("Delete this game", "It can be got back", remove),
    ),
  );
}

/** @param {string} name The earlier battle's. */
export function nextBattle(name) {
  return listedLink(
    "Fight the next battle",
    "A new game, with this one's survivors",
    link({ screen: "new", from: name }),
  );
}
