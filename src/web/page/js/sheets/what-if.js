// What if one entry had been otherwise? It makes a branch, and leaves the real game alone.

import { showTab } from "../address.js";
import { button, checkbox, field, h } from "../kit/dom.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { withCode } from "../kit/words.js";
import { changeTable, controlsAt, wasLine } from "./changes.js";
import { done } from "./done.js";

export function openWhatIf(journal, entry) {
  const ways = [
    journal.view.is_refereed && ["finish", "Replay it, and autoplay to the end"],
    ["rerun", "Replay the later moves"],
    ["play", "I play on from there"],
  ];
  const next = h(
    "select",
    ways.filter(Boolean).map(([value, label]) => h("option", { value }, label)),
  );
  const luck = checkbox("Roll fresh dice afterwards");
  const source = journal.view.branch;

  function suppose(line, words = line) {
    const body = {
      entry: entry.n,
      line,
      fresh_luck: luck.input.checked,
      finish: next.value === "finish",
      play: next.value === "play",
    };
    const then = (made) => (body.play ? playOn() : compare(made, words));
    return journal.write("whatifs", body, { then, settle: (reading) => suppose(reading.line, words) });
  }

  function playOn() {
    closeSheet();
    showTab("play");
  }

  function compare(made, line) {
    const visit = button("Go there", () => journal.write("switch", { branch: made.branch }, { then: done }));
    openSheet(
      "What if…",
      h(
        "p",
        "With ",
        h("code", line),
        " in place of ",
        h("code", entry.sentence || entry.input),
        made.said ? ": " : ".",
        withCode(made.said),
      ),
      changeTable(made, [source === journal.view.branches[0].name ? "Really" : source, "What if"]),
      h("p.faint", `It is kept as the branch ${made.branch}.`),
      h("div.go.row", visit, button("Stay here", closeSheet, "primary")),
    );
  }

  openSheet(
    "What if…",
    wasLine(entry),
    field("And then", next),
    luck.element,
    controlsAt(journal, entry.parent, suppose),
  );
}
