// Stepping back through the game: how things stood after any entry, and what can be done about it.

import { stillMap } from "../controls/map-view.js";
import { button, fill, h, refill, table } from "../kit/dom.js";
import { iconButton } from "../kit/icons.js";
import { awaiting, showFailure } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";
import { spelt, turnName } from "../kit/words.js";
import { entryWords } from "../panes/entries.js";
import { openNote, openPhoto, openPhotoDetails } from "./commentary.js";
import { openCorrection, openInsertion, previewCorrection } from "./correction.js";
import { openOdds } from "./odds.js";
import { openWhatIf } from "./what-if.js";

const MOST_ENTRIES = 5000;

export function openMoment(journal, n) {
  const entries = journal.get("story", { count: MOST_ENTRIES });
  openSheet("Step back", awaiting(entries.then((all) => stepThrough(journal, all, n))));
}

function stepThrough(journal, entries, first) {
  const body = h("div.moment.stack");
  const slider = h("input", {
    type: "range",
    min: 0,
    max: entries.length - 1,
    "aria-label": "Entry",
    onchange: () => step(0),
  });
  const [back, forward] = [
    iconButton("back", "Earlier", () => step(-1)),
    iconButton("forward", "Later", () => step(1)),
  ];
  const found = entries.findIndex((entry) => entry.n === first);
  if (found < 0) return h("p", `Entry ${first} is not among the last ${MOST_ENTRIES} of this game.`);
  slider.value = found;

  async function step(by) {
    slider.valueAsNumber += by;
    const entry = entries[slider.value];
    [back.disabled, forward.disabled] = [entry === entries[0], entry === entries.at(-1)];
    const view = await journal.viewAt(entry.n).catch(showFailure);
    if (!view || entry !== entries[slider.value]) return;
    const words = h("div.entry", entryWords(journal, entry));
    refill(body, h("h3.turn", turnName(entry.turn)), words, actions(journal, entry, view), standing(journal, view));
  }
  step(0);
  return [body, fill(h("div.go.scrubber"), back, slider, forward)];
}

function actions(journal, entry, view) {
  const { n, parent, answers, commentary } = entry;
  const ways = [
    parent && !commentary && ["What if…", () => openWhatIf(journal, entry)],
    view.can_autoplay && !commentary && ["Odds", () => openOdds(journal, view)],
    commentary?.file && ["Caption and place", () => openPhotoDetails(journal, commentary.file, commentary.text)],
    parent && !commentary?.file && ["Correct", () => openCorrection(journal, entry)],
    parent && !answers && ["Strike out", () => previewCorrection(journal, { entry: n, how: "strike" })],
    !view.question && !commentary && ["Insert after", () => openInsertion(journal, entry)],
    !commentary && ["Add a note", () => openNote(journal, n)],
    !commentary && ["Add a photo", () => openPhoto(journal, n)],
  ];
  return h(
    "div.chips.tight",
    ways.filter(Boolean).map(([label, onclick]) => button(label, onclick, "chip")),
  );
}

function standing(journal, view) {
  const row = ({ name, stats, tags, fate }) => [
    name,
    fate ?? [...stats.map((stat) => stat.join(" ")), ...tags].join(", "),
  ];
  return [
    stillMap(journal, view.entry),
    h(
      "div.chips.tight",
      view.tracks.map(([name, value]) => h("span.pill", `${spelt(name)} `, h("strong", value))),
    ),
    view.units.length > 0 && table(["Unit", "As it stood"], view.units.map(row)),
  ];
}
