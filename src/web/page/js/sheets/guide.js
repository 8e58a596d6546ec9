// @ts-check
// How to play, from the game's own description: its goal, what to fetch, how to lay it out, and how a turn goes.

import { mapView } from "../controls/map-view.js";
import { button, chip, group, h, refill } from "../kit/dom.js";
import { showFailure } from "../kit/notice.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { kitWays } from "./house-rules.js";

/** @import { ChapterView, GameView, PassageView, RulesView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

/** @type {Record<string, string>} */
const TABS = { goal: "Goal", fetch: "Fetch", lay_out: "Lay out", play: "Play" };

/** By game, its guide's opening by itself. @type {WeakMap<Journal, Promise<void>>} */
const welcomes = new WeakMap();

/**
 * Opens the guide, once, for a game in which nothing has been done yet.
 * @param {Journal} journal
 * @param {HTMLElement} controls They take no tap meanwhile, since the guide would rise under the finger.
 */
export async function welcome(journal, controls) {
  if (!isUnplayed(journal.view)) return;
  if (!welcomes.has(journal)) welcomes.set(journal, openUnasked(journal));
  [controls.inert, controls.ariaBusy] = [true, "true"];
  await welcomes.get(journal);
  [controls.inert, controls.ariaBusy] = [false, "false"];
}

/** @param {Journal} journal */
async function openUnasked(journal) {

  // It can still be opened by hand, which says why if that fails too.
  const rules = await journal.get("rules").catch(() => null);
  if (rules && !journal.signal.aborted && isUnplayed(journal.view) && !document.querySelector("dialog[open]")) show(journal, rules);
}

/** @type {(journal: Journal, chapter?: string) => Promise<void>} */
export function openGuide(journal, chapter) {
  return journal.get("rules").then((/** @type {RulesView} */ rules) => show(journal, rules, chapter), showFailure);
}

/** @param {GameView} view */
function isUnplayed({ is_refereed: isRefereed, recent }) {
  return isRefereed && recent[0]?.parent === null && recent.slice(1).every((entry) => entry.answers);
}

/** @type {(journal: Journal, rules: RulesView, first?: string) => void} */
function show(journal, { name, guide, terms }, first) {
  const element = h("div.guide.stack");

  /** @type {(passage: PassageView, chapter: ChapterView) => HTMLElement} */
  function passage({ text, line }, { id }) {
    const follow = () => journal.enter(line, { then: () => openGuide(journal, id) });
    return h("li", text, line && button("Do that", follow));
  }

  /** What a chapter has besides its passages. @param {string} id */
  function extras(id) {
    if (id === "fetch") return [rollers(journal), kit(journal)];
    return id === "play" && terms.length > 0 && h("dl", terms.map(({ term, meaning }) => [h("dt", term), h("dd", meaning)]));
  }

  /** @param {ChapterView} chapter */
  function draw(chapter) {
    const next = guide[guide.indexOf(chapter) + 1];
    const tabs = guide.map((own) => chip(TABS[own.id], own === chapter, () => draw(own)));
    const [opening, ...rest] = chapter.items.map((item) => passage(item, chapter));
    const onward = next
      ? button(`Next: ${next.heading.toLowerCase()}`, () => draw(next), "primary")
      : button("To the game", closeSheet, "primary");
    refill(
      element,
      h("div.segments", { role: "group", "aria-label": "Chapters" }, tabs),
      h("h3", chapter.heading),
      chapter.id === "goal" && journal.view.intro && h("p.intro", journal.view.intro),
      chapter.id === "lay_out" ? [h("ul", opening), startingMap(journal), h("ul", rest)] : h("ul", opening, rest),
      extras(chapter.id),
      h("div.go", onward),
    );
    element.parentElement?.scrollTo(0, 0);
    return element;
  }
  openSheet(name, draw(guide.find(({ id }) => id === first) ?? guide[0]));
}

/** It unfolds in the guide, so that the reader keeps their place. @param {Journal} journal */
function kit(journal) {
  const details = h("details", h("summary", "Print the cards, map and markers"));
  details.addEventListener("toggle", () => details.append(h("div.stack", kitWays(journal))), { once: true });
  return details;
}

/** @param {Journal} journal */
function rollers(journal) {
  const element = h("div.pair");
  /** @type {(verb: "dice" | "cards", label: string) => HTMLElement} */
  const who = (verb, label) => {
    /** @type {(word: string, name: string) => HTMLElement} */
    const option = (word, name) => chip(name, journal.view[verb] === word, () => journal.enter(`${verb} ${word}`, { then: draw }));
    return group(label, h("div.segments", option("table", "Me"), option("auto", "wardiary")));
  };
  function draw() {
    return refill(element, who("dice", "Who rolls?"), journal.view.decks.length > 0 && who("cards", "Who draws?"));
  }
  return draw();
}

/** @param {Journal} journal */
function startingMap(journal) {
  const map = mapView(journal, { caption: "The table at the start." });
  map.element.hidden = true;
  map.load("start").then((isDrawn) => (map.element.hidden = !isDrawn), showFailure);
  return map.element;
}
