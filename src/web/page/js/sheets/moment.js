// @ts-check
// Stepping back through the game: how things stood after any happening, and what can be done about it.

/** @import { GameView, TimelineView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
/** @import { Past } from "./changes.js" */
import { stillMap } from "../controls/map-view.js";
import { button, fill, h, painted, refill, table } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { awaiting, explain } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";
import { capitalised, spelt, turnName } from "../kit/words.js";
import { happenings, telling } from "../panes/entries.js";
import { nameOf } from "../panes/unit-row.js";
import { contrastTable } from "./changes.js";
import { openNote, openPhoto, openPhotoEditor } from "./commentary.js";
import { openCorrection, openInsertion, openRemoval } from "./correction.js";
import { openOdds } from "./odds.js";
import { openReview } from "./review.js";
import { openFork, openWhatIf } from "./what-if.js";

/** @typedef {TimelineView["entries"]} Happening */

/**
 * @param {Journal} journal
 * @param {number} n An entry of the happening.
 * @param {number} [at] Where that stands, if it is a note about an earlier moment.
 */
export function openMoment(journal, n, at = n) {
  const { branch } = journal.view;
  const body = h("div.moment.stack", h("p.waiting", { role: "status" }, "Loading…"));
  const [heading, words, rest] = [h("h3.turn"), h("div.happening", { "aria-live": "polite" }), h("div.stack")];
  /** The stretch around the happening that is shown. @type {Happening[]} */
  let near = [];
  let [index, wanted] = [0, 0];

  const keys = [
    stepKey("Previous turn", ["back", "back"], () => toTurn(earlierTurn() ?? turn() - 1)),
    stepKey("Earlier", ["back"], () => index > 0 && toHappening(near[index - 1])),
    stepKey("Later", ["forward"], () => index < near.length - 1 && toHappening(near[index + 1])),
    stepKey("Next turn", ["forward", "forward"], () => toTurn(turn() + 1)),
  ];
  const turn = () => near[index][0].turn;
  const earlierTurn = () =>
    near
      .map(([first]) => first.turn)
      .filter((own) => own < turn())
      .pop();

  /** @param {number} number */
  function toTurn(number) {
    const find = () => near.findIndex(([first]) => first.turn >= number);
    // To find a turn that begins outside this stretch, wardiary must read the whole game.
    return find() > 0 ? toHappening(near[find()]) : go({ turn: number }, find);
  }
  /** @param {{ n: number, at: number }[]} happening */
  function toHappening([sought]) {
    const own = () => near.findIndex((happening) => happening.some((entry) => entry.n === sought.n));
    // The ends of a stretch may be only part of a happening.
    if (own() > 0 && own() < near.length - 1) tell(own());
    return go({ around: sought.at }, () => (own() >= 0 ? own() : near.findIndex(([first]) => first.at > sought.at) - 1));
  }

  /** The words come first, since how a crowded table stood takes a while to fetch and lay out. @param {number} place */
  function tell(place) {
    const isTold = words.dataset.entry === String(near[place][0].n);
    [index, words.dataset.entry, rest.inert, rest.ariaBusy] = [place, near[place][0].n, true, "true"];
    if (isTold) return;
    fill(heading, turnName(turn()));
    fill(words, telling(journal, near[index]));
    if (!words.isConnected) fill(body, heading, words, rest);
  }

  /**
   * @param {{ around?: number, turn?: number }} focus
   * @param {() => number} find The happening's place in `near`. Below 0, it is the last.
   */
  async function go(focus, find) {
    const own = ++wanted;
    try {
      /** @type {TimelineView} */
      const { entries, earlier, later } = await journal.get("timeline", focus);
      if (own !== wanted) return;
      near = happenings(entries);
      tell(find() < 0 ? near.length - 1 : find());
      const [happening, last] = [near[index], near[near.length - 1][0]];
      const areOpen = [earlierTurn() !== undefined || (earlier && turn() > 0), index > 0, index < near.length - 1];
      [...areOpen, last.turn > turn() || (later && turn() < journal.view.turn)].forEach(
        (isOpen, place) => (keys[place].disabled = !isOpen),
      );
      const view = await painted().then(() => journal.viewAt(happening[happening.length - 1].at));
      if (own !== wanted) return;
      [rest.inert, rest.ariaBusy] = [false, "false"];
      refill(rest, ways({ journal, branch, happening }, view), standing(journal, view));
    } catch (error) {
      delete words.dataset.entry;
      fill(body, h("div.card", { role: "alert" }, explain(/** @type {any} */ (error))));
    }
  }

  toHappening([{ n, at }]);
  openSheet("Looking back", body, h("div.go.stepping", keys));
}

/** @param {string} label @param {string[]} arrows @param {() => void} onclick */
function stepKey(label, arrows, onclick) {
  return button([h("span", arrows.map(icon)), h("small", label)], onclick, "", { disabled: true });
}

/** @param {Past} past @param {GameView} view The game just after it. */
function ways(past, view) {
  const { journal, happening } = past;
  const [{ parent, answers, commentary }] = happening;
  if (commentary?.kind === "photo")
    return button("Caption, draw on or remove it", () => openPhotoEditor(journal, commentary.file));
  const isPlay = happening.some((entry) => !entry.commentary);
  const isPast = view.entry !== journal.view.entry;
  /** @type {(isOffered: unknown, label: string, onclick: () => void, classes?: string) => unknown} */
  const way = (isOffered, label, onclick, classes = "chip") => Boolean(isOffered) && button(label, onclick, classes);
  return [
    h(
      "div.pair",
      way(parent, "Correct", () => openCorrection(past), ""),
      way(parent && !answers, "Remove", () => openRemoval(past), ""),
      way(parent && isPlay, "What if…", () => openWhatIf(past), ""),
    ),
    isPlay &&
      h(
        "div.chips.tight",
        way(!view.question, "Add what was missed", () => openInsertion(past)),
        way(true, "Add a note", () => openNote(journal, view.entry)),
        way(true, "Add a photo", () => openPhoto(journal, view.entry)),
        way(view.can_autoplay, "Odds", () => openOdds(journal, view)),
        way(isPast, "Luck so far", () => openReview(journal, view.entry)),
        way(isPast, "Play on from here", () => openFork(past)),
      ),
  ];
}

/** @param {Journal} journal @param {GameView} view */
function standing(journal, view) {
  const figures = [
    ...view.sides.filter(({ score }) => score !== null).map(({ name, score }) => [name, score]),
    ...view.tracks.map(([name, value]) => [nameOf(view, name), value]),
  ];
  const rows = view.units.map(({ label, stats, tags, fate }) => [
    label,
    fate
      ? spelt(fate)
      : capitalised(
          [
            ...stats.map(([stat, value]) => `${nameOf(view, stat)} ${value}`),
            ...tags.map((tag) => nameOf(view, tag)),
          ].join(", ") || "in play",
        ),
  ]);
  return [
    stillMap(journal, view.entry),
    h(
      "div.chips.tight",
      figures.map(([name, value]) => h("span.pill", `${name} `, h("strong", value))),
    ),
    rows.length > 0 && table(["Unit", "As it stood"], rows),
    view.entry !== journal.view.entry && changesSince(journal, view),
  ];
}

/** @param {Journal} journal @param {GameView} view */
function changesSince(journal, view) {
  const details = h("details", h("summary", "What has changed since"));
  function compare() {
    const contrasts = journal.get("comparison", { a: view.entry, b: journal.view.entry });
    details.append(awaiting(contrasts.then((rows) => contrastTable(rows, "Then", "Now"))));
  }
  details.addEventListener("toggle", compare, { once: true });
  return details;
}
