// Everything that is wanted only now and then.

import { button, chip, field, form, group, h } from "../kit/dom.js";
import { openSheet } from "../kit/sheet.js";
import { oneLine, shortName } from "../kit/words.js";
import { openAutoplay } from "./autoplay.js";
import { done, played } from "./done.js";
import { openRoll } from "./loose-roll.js";
import { openOdds } from "./odds.js";
import { openRules } from "./rules.js";

export function openMenu(journal) {
  const { view } = journal;
  const enter = sender(journal);
  const item = (label, about, onclick) => button([h("strong", label), h("small", about)], onclick, "listed");
  const who = (verb, label) => {
    const option = (word, name) => chip(name, view[verb] === word, () => enter(`${verb} ${word}`));
    return group(label, h("div.segments", option("table", "Me"), option("auto", "wardiary")));
  };
  const isFree = !view.question && !view.result;
  openSheet(
    "Menu",
    h("div.pair", who("dice", "Who rolls?"), view.decks.length > 0 && who("cards", "Who draws?")),
    h(
      "div.commands",
      (view.is_refereed || view.charts.length > 0) && item("Rules", "The rules and charts", () => openRules(journal)),
      view.can_autoplay && item("Odds", "Who is likely to win from here", () => openOdds(journal, view)),
      view.can_autoplay &&
        item("Autoplay", "Let wardiary play a step, a side or the rest", () => openAutoplay(journal)),
      view.question && item("Abandon the question", "Keep what has happened, and ask no more", () => enter("abandon")),
      isFree && item("Roll", "Dice, a chart or a card, for the record", () => openRoll(journal)),
      isFree && item("New track", "A counter, such as victory points", () => openTrack(journal)),
      view.branches.length > 1 && item("Branches", "The real game and its what-ifs", () => openBranches(journal)),
      isFree && item("End the game", "Say who won", () => openEnding(journal)),
    ),
  );
}

/** Enters lines that follow the entry at which the sheet was opened. */
function sender(journal) {
  const after = journal.view.latest;
  return (line) => journal.enter(oneLine(line), { after, then: played });
}

function openTrack(journal) {
  const [enter, name] = [sender(journal), h("input", { required: true, autofocus: true, placeholder: "VP" })];
  const add = () =>
    enter(
      `track ${shortName(
        name.value,
        "track",
        journal.view.tracks.map(([own]) => own),
      )} 0`,
    );
  openSheet(
    "New track",
    form(add, field("Name", name, "Its − and + are under Forces."), h("button.primary", "Add track")),
  );
}

function openEnding(journal) {
  const [enter, words] = [sender(journal), h("input", { placeholder: "They held the bridge", autocomplete: "off" })];
  const winners = [...journal.view.sides, { id: "draw", name: "A draw" }];
  const buttons = winners.map(({ id, name }) => button(name, () => enter(`end ${id} ${words.value}`), "big"));
  openSheet("End the game", field("How it ended, if you like", words), group("Winner", h("div.choices", buttons)));
}

export function openBranches(journal) {
  const { branch, branches } = journal.view;
  const item = ({ name, whatif_after: after }, index) => {
    const kind = index === 0 ? "The real game" : after ? `A what-if, from entry ${after}` : "A branch";
    const words = [h("strong", name), h("small", name === branch ? `${kind}. You are here.` : kind)];
    return button(words, () => journal.write("switch", { branch: name }, { then: done }), "listed", {
      disabled: name === branch,
    });
  };
  openSheet(
    "Branches",
    h("div.commands", branches.map(item)),
    h("p.faint", "Everybody at this journal switches with you."),
  );
}
