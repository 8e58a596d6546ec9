// Mending the real game. Nothing is written until the player has seen what will change.

import { lineForm } from "../controls/line-form.js";
import { button, checkbox, h } from "../kit/dom.js";
import { showDoubt, showFailure } from "../kit/notice.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { withCode } from "../kit/words.js";
import { changeTable, controlsAt, wasLine } from "./changes.js";
import { done } from "./done.js";

export function openCorrection(journal, entry) {
  const keep = checkbox("We played on from the mistake: keep what happened");
  const mend = (line) =>
    previewCorrection(journal, { entry: entry.n, how: keep.input.checked ? "keep" : "amend", line });
  const title = `Correct entry ${entry.n}`;
  if (entry.commentary)
    return openSheet(title, lineForm(mend, { value: entry.input, action: "Use", autofocus: true }).element);
  openSheet(title, wasLine(entry), keep.element, controlsAt(journal, entry.parent, mend, entry.input));
}

export function openInsertion(journal, { n }) {
  openSheet(
    `Insert after entry ${n}`,
    controlsAt(journal, n, (line) => previewCorrection(journal, { entry: n, how: "insert", line })),
  );
}

export async function previewCorrection(journal, mending) {
  try {
    const preview = await journal.ask("corrections/preview", {}, mending);
    const then = () => done({ reply: "Corrected. Undo takes it back." });
    const confirm = button(
      "Correct it",
      () => journal.write("corrections", mending, { after: preview.after, then }),
      "primary",
    );
    openSheet(
      "Make this correction?",
      changeTable(preview, ["Now", "Corrected"]),
      h("div.go.row", button("Leave it", closeSheet), confirm),
    );
  } catch (error) {
    if (error.kind === "unanswered") askNewQuestion(journal, mending, error.details.join(" "));
    else if (error.readings?.length) showDoubt(error, ({ line }) => previewCorrection(journal, { ...mending, line }));
    else showFailure(error);
  }
}

function askNewQuestion(journal, mending, question) {
  const answer = (word) => previewCorrection(journal, { ...mending, answers: [...(mending.answers ?? []), word] });
  openSheet(
    "A new question",
    h("p.faint", "The correction raises a question that the game never asked."),
    h("p.status", withCode(question)),
    lineForm(answer, { label: "Your answer", autofocus: true }).element,
    button("Leave it to wardiary", () => answer("ok")),
  );
}
