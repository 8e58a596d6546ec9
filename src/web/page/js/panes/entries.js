// @ts-check
// Entries in words, turn by turn. A command with its rolls, or all that one sentence made, is one happening.

/** @import { StoryEntry } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
import { photoImage } from "../controls/photo.js";
import { button, h } from "../kit/dom.js";
import { spelt, turnName } from "../kit/words.js";
import { openMoment } from "../sheets/moment.js";

/**
 * A timeline's entries also say where they stand, and have a key that survives corrections.
 * @typedef {StoryEntry & { at?: number, key?: string }} Told
 */

/**
 * @template {Told} T
 * @param {T[]} entries
 * @returns {T[][]}
 */
export function happenings(entries) {
  /** @type {T[][]} */
  const all = [];
  for (const entry of entries) {
    const latest = all[all.length - 1];
    if (latest && goesWith(entry, latest[0])) latest.push(entry);
    else all.push([entry]);
  }
  return all;
}

/** @param {Told} entry @param {Told} first */
function goesWith(entry, first) {
  if (entry.answers) return !first.commentary;
  return entry.same_line && (entry.sentence ? entry.sentence === first.sentence : entry.plain === first.plain);
}

/** @param {Told} entry */
function photoOf({ commentary }) {
  return commentary && "file" in commentary ? commentary.file : undefined;
}

/**
 * A list in which tapping a happening steps back to it.
 * @param {Journal} journal
 * @param {Told[]} entries
 * @param {{ intro?: string | false | null }} [options]
 */
export function entryList(journal, entries, { intro } = {}) {
  // A photo that was changed is shown once, as it now is.
  const latest = new Map(entries.map((entry) => [photoOf(entry), entry]));
  const isShown = (/** @type {Told} */ entry) =>
    !photoOf(entry) || (latest.get(photoOf(entry)) === entry && entry.commentary?.kind === "photo");
  const items = happenings(entries.filter(isShown)).map((happening, index, all) => {
    const [{ n, turn, at = n, key }] = happening;
    const attributes = { value: n, "data-at": at, "data-key": key };
    return [
      turn !== all[index - 1]?.[0].turn && h("h3.turn", { "data-turn": turn }, turnName(turn)),
      button(telling(journal, happening), () => openMoment(journal, n, at), "entry", attributes),
    ];
  });
  return h("div.entries", intro && h("p.intro", intro), items);
}

/**
 * What came of each entry, under the small print of what the player gave for it.
 * @param {Journal} journal
 * @param {Told[]} entries
 */
export function telling(journal, entries) {
  return entries.map((entry, index) => {
    const { commentary, given, plain } = entry;
    const before = entries[index - 1];
    if (commentary) return remark(journal, entry, commentary);
    const isRepeat = given === plain || `${given}.`.toLowerCase().endsWith(`: ${plain}`.toLowerCase()) || (!entry.answers && given === before?.given);
    // An order that the referee has nothing to say about stands for itself.
    if (!plain && !entry.answers) return given && h("span.said", given);
    const purpose = entry.answers && !["roll", "card"].includes(entry.answers) && `${spelt(entry.answers)} · `;
    return [
      given && !isRepeat && h("small", purpose, given),
      plain && plain !== before?.plain && h("span.said", plain),
    ];
  });
}

/** @param {Journal} journal @param {Told} entry @param {NonNullable<Told["commentary"]>} commentary */
function remark(journal, entry, commentary) {
  if (!("text" in commentary)) return h("span.said", entry.plain);
  const { kind, text, about } = commentary;
  const turn = about?.startsWith("turn:") && turnName(Number(about.slice("turn:".length)));
  const isOutOfPlace = about && entry.at === undefined;
  const small = [kind === "memo" && "Private", isOutOfPlace && (turn || "About an earlier moment")].filter(Boolean);
  return [
    commentary.kind === "photo" && photoImage(journal, commentary, text),
    text && h("q", text),
    small.length > 0 && h("small", small.join(" · ")),
  ];
}

/**
 * A happening under a word that says what it is, such as "Really".
 * @param {Journal} journal
 * @param {string} label
 * @param {Told[]} entries
 * @param {string} [classes]
 */
export function quotedHappening(journal, label, entries, classes = "") {
  return entries.length > 0 && h(`div.happening${classes}`, h("span.legend", label), telling(journal, entries));
}
