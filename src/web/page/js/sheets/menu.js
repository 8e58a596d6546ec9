// Everything that is wanted only now and then.

import { namePlayer, signature } from "../device.js";
import { chip, field, form, group, h } from "../kit/dom.js";
import { listed } from "../kit/listed.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { oneLine, shortName } from "../kit/words.js";
import { openAutoplay } from "./autoplay.js";
import { openNote } from "./commentary.js";
import { played } from "./done.js";
import { openGameFiles } from "./game-files.js";
import { openGuide } from "./guide.js";
import { openHint } from "./hint.js";
import { openRoll } from "./loose-roll.js";
import { openNotes } from "./notes.js";
import { openOdds } from "./odds.js";
import { openOpponent } from "./opponent.js";
import { openRules } from "./rules.js";
import { openScore } from "./score.js";
import { openEnding } from "./turn.js";
import { openWhatIfs } from "./what-ifs.js";

export function openMenu(journal) {
  const { view } = journal;
  const enter = sender(journal);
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
      listed("Paste your notes", "A whole game or a few turns, as you jotted them", () => openNotes(journal)),
      view.is_refereed && listed("How to play", "The goal, what to fetch and how to lay it out", () => openGuide(journal)),
      (view.is_refereed || view.charts.length > 0) && listed("Rules", "The rules and charts", () => openRules(journal)),
      view.can_autoplay && listed("Solo opponent", "Let wardiary play one side", () => openOpponent(journal)),
      view.can_autoplay && listed("Hint", "Your best moves, and their chances", () => openHint(journal)),
      view.can_autoplay && listed("Odds", "Who is likely to win from here", () => openOdds(journal, view)),
      view.can_autoplay &&
        listed("Autoplay", "Let wardiary play a step, a side or the rest", () => openAutoplay(journal)),
      listed("Write a note", "For the report, or only for yourself", () => openNote(journal)),
      view.question && listed("Skip the question", "Keep what has happened, and ask no more", () => enter("abandon")),
      isFree && listed("Roll", "Dice, a chart or a card, for the record", () => openRoll(journal)),
      isFree && listed("New counter", "For command points, ammunition or the like", () => openTrack(journal)),
      isFree && view.is_refereed && listed("Score", "Points and ground of your own", () => openScore(journal)),
      listed("What-ifs", "What might have been, beside the real game", () => openWhatIfs(journal)),
      isFree && listed("End the game", "Say who won", () => openEnding(journal)),
      listed("This game", "Rename it, bring in lists and tables, save a copy", () => openGameFiles(journal)),
      listed("Your name", signature().player || "For when several phones share this game", openName),
    ),
  );
}

/** Enters lines that follow the entry at which the sheet was opened. */
function sender(journal) {
  const after = journal.view.latest;
  return (line) => journal.enter(oneLine(line), { after, then: played });
}

function openTrack(journal) {
  const [enter, name] = [sender(journal), h("input", { required: true, autofocus: true, placeholder: "Command points" })];
  const add = () =>
    enter(
      `track ${shortName(
        name.value,
        "track",
        journal.view.tracks.map(([own]) => own),
      )} 0`,
    );
  openSheet(
    "New counter",
    form(add, field("Name", name, "Its − and + are under Forces."), h("button.primary", "Add it")),
  );
}

function openName() {
  const name = h("input", { value: signature().player, maxlength: 40, autofocus: true, autocomplete: "given-name" });
  const save = () => {
    namePlayer(oneLine(name.value));
    closeSheet();
  };
  const about = "It goes with what you record from now on, so that Undo can say whose entry it will take back.";
  openSheet("Your name", form(save, field("Name", name, about), h("button.primary", "Save")));
}
