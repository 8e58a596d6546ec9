// The prompt's own commands, such as `report` and `amend 42 7`. Typed on the page, each opens what does its job here.

import { showTab } from "./address.js";
import { showFailure } from "./kit/notice.js";
import { closeSheet } from "./kit/sheet.js";
import { previewCorrection } from "./sheets/correction.js";
import { openGameFiles } from "./sheets/game-files.js";
import { openHint } from "./sheets/hint.js";
import { openOdds } from "./sheets/odds.js";
import { openReview } from "./sheets/review.js";
import { openRules } from "./sheets/rules.js";
import { openWhatIfs } from "./sheets/what-ifs.js";

const tab = (name) => () => {
  closeSheet();
  showTab(name);
};

const refusal = (message, hint) => () => showFailure({ message, hint });
const fromTheStory = refusal("that starts from a moment of the game", "open Story, and tap the moment");

const quit = refusal("there is no need to quit", "every entry is saved as it is made, so just close the page");

const correction = (how) => (journal, rest) => {
  const [, entry, line] = /^(\d{1,9})(?:\s+(.*))?$/.exec(rest) ?? [];
  const isWhole = entry && Boolean(line) === (how !== "strike") && !rest.includes(" --");
  return isWhole ? previewCorrection(journal, { entry: Number(entry), how, line }) : fromTheStory();
};

const SHORTCUTS = {
  show: tab("forces"),
  log: tab("story"),
  replay: tab("story"),
  report: tab("report"),
  episodes: tab("report"),
  review: (journal) => openReview(journal),
  rules: openRules,
  odds: (journal) => openOdds(journal, journal.view),
  hint: openHint,
  branches: openWhatIfs,
  switch: openWhatIfs,
  diff: openWhatIfs,
  import: openGameFiles,
  export: openGameFiles,
  merge: openGameFiles,
  verify: openGameFiles,
  amend: correction("amend"),
  insert: correction("insert"),
  strike: correction("strike"),
  whatif: fromTheStory,
  branch: fromTheStory,
  quit,
  exit: quit,
};

/** What to do in place of entering `line`, or null if it is the game's business. */
export function shortcut(journal, line) {
  const [, first, rest] = /^(\S*)\s*(.*)$/s.exec(line);
  const verb = first.toLowerCase();
  const { question, offers, units } = journal.view;
  const isTheGames =
    question?.options.some(({ word }) => word === verb) ||
    offers.some((offer) => offer.verb === verb) ||
    (rest && units.some(({ id }) => id === verb));
  if (isTheGames) return null;
  if (verb === "map" && !rest) return tab("map");
  // "Strike Team fires" and "Odds are against us" are sentences.
  const isSentence = rest && !/^\d+(\s|$)/.test(rest);
  return Object.hasOwn(SHORTCUTS, verb) && !isSentence ? () => SHORTCUTS[verb](journal, rest) : null;
}
