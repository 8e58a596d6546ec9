// @ts-check
// Luck or judgement? How the chances moved, what moved them, and how each side's dice fell.

/** @import { Mistake, ReviewView, StoryEntry } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
import { chanceChart } from "../controls/chances.js";
import { button, h, table } from "../kit/dom.js";
import { awaiting } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";
import { capitalised, turnName } from "../kit/words.js";
import { telling } from "../panes/entries.js";
import { openMoment } from "./moment.js";

/** @param {Journal} journal @param {number} [at] The last entry to weigh, if not all of them. */
export function openReview(journal, at) {
  /** @param {ReviewView} found */
  const parts = (found) => [swingsOf(journal, found), diceOf(journal, found), found.swings && mistakesOnRequest(journal, at)];
  openSheet(at ? "Luck or judgement, so far?" : "Luck or judgement?", awaiting(journal.get("review", { at }).then(parts), "Weighing it up…"));
}

/** Finding them takes longer than all the rest. @param {Journal} journal @param {number} [at] */
function mistakesOnRequest(journal, at) {
  /** @param {Mistake} mistake */
  function told({ entries, side, better, as_played: asPlayed, if_better: ifBetter }) {
    const cost = `${turnName(entries[0].turn)}: this left ${side} a chance of ${percent(asPlayed.value)}`;
    return h("div", moment(journal, cost, entries), h("p", `Better, for ${percent(ifBetter.value)}: ${better}.`));
  }
  /** @param {Mistake[]} all */
  const list = (all) => (all.length ? all.map(told) : h("p", "None of your decisions could be shown to have cost you much."));
  const details = h("details", h("summary", "Your costliest decisions"));
  const find = () => details.append(awaiting(journal.get("mistakes", { at }).then(list), "Trying other moves…"));
  details.addEventListener("toggle", find, { once: true });
  return details;
}

/** @param {number} chance */
function percent(chance) {
  return `${Math.round(chance * 100)}%`;
}

/** @param {Journal} journal @param {string} about @param {StoryEntry[]} entries */
function moment(journal, about, entries) {
  return button([h("strong", about), telling(journal, entries)], () => openMoment(journal, entries[0].n), "happening");
}

/** @param {Journal} journal @param {ReviewView} review */
function swingsOf(journal, { swings }) {
  if (!swings)
    return h("p.faint", "wardiary cannot play this game out by itself, so it cannot say how the chances moved.");
  const points = swings.turning_points.map(({ is_luck: isLuck, before, after, entries }) => {
    const cause = `${isLuck ? "Luck" : "A decision"} in ${turnName(entries[0].turn).toLowerCase()}`;
    return moment(journal, `${cause}: from ${percent(before)} to ${percent(after)}`, entries);
  });
  return [
    chanceChart(swings.side, swings.chances),
    h("h3", "Turning points"),
    points.length ? points : h("p", "No one roll or decision could be shown to have moved the chances."),
    h("p.faint", `From ${swings.games.toLocaleString("en")} games that wardiary played out for both sides.`),
  ];
}

/** @param {Journal} journal @param {ReviewView} review */
function diceOf(journal, { dice, rarest }) {
  const rows = dice.map(({ side, verdict, rolls, tests, passed, expected }) => [
    side,
    `${capitalised(verdict)}, over ${rolls} ${rolls === 1 ? "roll" : "rolls"}`,
    tests ? `${passed} of ${tests}, against ${expected.toFixed(1)} on average` : "None taken",
  ]);
  return [
    h("h3", "The dice"),
    rarest
      ? [
          table(["", "Luck", "Tests passed"], rows),
          moment(journal, `The least likely roll: 1 in ${Math.round(1 / rarest.chance)}`, rarest.entries),
        ]
      : h("p", "Luck can be measured once a roll says whose it was and what it needed."),
  ];
}
