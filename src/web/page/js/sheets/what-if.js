// @ts-check
// What if one thing had been otherwise? It is played out apart, and leaves the game as it is.

/** @import { SkippedCommand, StoryEntry } from "wardiary-api" */
/** @import { Past } from "./changes.js" */
import { showTab } from "../address.js";
import { oneAtATime } from "../controls/controls.js";
import { button, checkbox, field, form, group, h, settle } from "../kit/dom.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { quotedHappening } from "../panes/entries.js";
import { chooser, hasStrayed, pickPart, wordsOf } from "./changes.js";
import { nameInput, openComparison } from "./what-ifs.js";

/** @param {Past} past */
export function openWhatIf(past) {
  pickPart(past, "What might have gone otherwise?", (part) => openSupposition(past, part));
}

function playOn() {
  closeSheet();
  showTab("play");
}

/** @param {Past} past @param {StoryEntry[]} part */
function openSupposition(past, part) {
  const { journal, branch } = past;
  const [{ n, parent, answers }] = part;
  const isRefereed = journal.view.is_refereed;
  const [name, luck] = [nameInput(), checkbox("Roll fresh dice from there on")];
  let supposed = "";

  // Both steps stay in the sheet, so that going back loses nothing.
  const first = chooser(journal, parent ?? n, choose, {
    label: "Suppose instead that…",
    words: wordsOf(journal, part),
  });
  const second = h("div.stack", { hidden: true, tabindex: -1 });

  /** @param {string} line */
  function choose(line) {
    supposed = line;
    turnTo(second);
  }

  /** @param {HTMLElement} step */
  function turnTo(step) {
    for (const own of [first, second]) own.hidden = own !== step;
    settle(step);
    if (step === second) second.focus();
  }

  /** @param {string} line @param {{ finish?: boolean, play?: boolean, at_once?: boolean }} way */
  async function suppose(line, way) {
    if (hasStrayed(past)) return;
    const body = { entry: n, line, whole: !answers, title: name.value, fresh_luck: luck.input.checked, ...way };
    await journal.write("whatifs", body, {
      then: (/** @type {{ branch: string, skipped: SkippedCommand[] }} */ made) =>
        way.play ? playOn() : openComparison(journal, made.branch, { against: branch, skipped: made.skipped }),
      settle: (/** @type {{ line: string }} */ reading) => suppose(reading.line, way),
      overrule: () => suppose(`force ${line}`, way),
    });
  }
  const go = oneAtATime(second, (/** @type {object} */ way) => suppose(supposed, way));
  /** @type {(label: string, about: string, way: object) => HTMLElement} */
  const choice = (label, about, way) => button([h("strong", label), h("small", about)], () => go(way), "way");
  const ways = [
    isRefereed &&
      choice("Play it out to the end", "The same moves as far as they go, and then wardiary's", { finish: true }),
    choice(
      "Replay the later moves",
      isRefereed ? "As far as they are still possible" : "Exactly as they were entered",
      {},
    ),
    choice("I play on from there", "The real game is kept, to go back to", { play: true, at_once: true }),
  ];
  second.append(
    h("p", "Your change is played out apart, and the real game stays as it is."),
    field("A name for it, if you like", name),
    ...(isRefereed ? [luck.element] : []),
    group("And then", h("div.stack", ways)),
    button("Back", () => turnTo(first), "bare"),
  );
  first.prepend(quotedHappening(journal, "Really", part));
  openSheet("What if…", first, second);
}

/** Goes back to just after a happening, and plays on from there with no change. @param {Past} past */
export function openFork(past) {
  const { journal, happening } = past;
  const name = nameInput();
  const at = `${happening[happening.length - 1].n}`;
  openSheet(
    "Play on from here",
    quotedHappening(journal, "Just after", happening),
    h("p", "This starts a what-if on every phone. The game so far is kept, to go back to."),
    form(
      () => journal.write("branches", { at, title: name.value }, { then: playOn }),
      field("A name for it, if you like", name),
      h("button.primary", "Start the what-if"),
    ),
  );
}
