// @ts-check
// Mending the record. Nothing is written until the player has seen what will change.

/** @import { CorrectionStep, StoryEntry } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
/** @import { Past } from "./changes.js" */
import { controls, oneAtATime } from "../controls/controls.js";
import { button, checkbox, field, form, h } from "../kit/dom.js";
import { showDoubt, showFailure } from "../kit/notice.js";
import { closeSheet, guardSheet, openSheet } from "../kit/sheet.js";
import { inParagraphs, turnName } from "../kit/words.js";
import { quotedHappening } from "../panes/entries.js";
import { chooser, contrastTable, hasStrayed, pickPart, skippedList, wordsOf } from "./changes.js";

/**
 * @typedef {object} CorrectionRequest
 * @property {number} entry
 * @property {"amend" | "keep" | "insert" | "strike"} how
 * @property {string} [line]
 * @property {string[]} [replies]
 * @property {boolean} [whole]
 */

/**
 * A correction on its way. `back` opens the sheet before this one again.
 * @typedef {{ journal: Journal, branch: string, request: CorrectionRequest, back?: () => void }} Draft
 * @typedef {Extract<CorrectionStep, { step: "ready" }>} Ready
 * @typedef {Extract<CorrectionStep, { step: "question" }>} Asked
 */

/** @param {Past} past */
export function openCorrection(past) {
  const [{ commentary }] = past.happening;
  if (past.happening.length === 1 && commentary && "text" in commentary) return openRewording(past, commentary);
  pickPart(past, "Which part was wrong?", (part) => openAmendment(past, part));
}

/** @param {Past} past @param {StoryEntry[]} part @param {string | Promise<string>} [words] */
function openAmendment(past, part, words = wordsOf(past.journal, part)) {
  const [{ n, parent, answers }] = part;
  /** @param {string} line */
  function amend(line) {
    const typed = element.querySelector("textarea").value;
    const back = () => openAmendment(past, part, typed);
    return advance({ ...past, request: { entry: n, how: "amend", line, whole: !answers }, back });
  }
  const element = chooser(past.journal, parent ?? n, amend, { label: "What really happened? Say or tap all of it", words });
  openSheet("Correct it", quotedHappening(past.journal, "On record", part), element);
}

/** @param {Past} past @param {{ kind: string, text: string, about?: string | null }} note */
function openRewording(past, note) {
  const text = h("textarea", { rows: 5, required: true, autofocus: true }, note.text);
  const memo = checkbox("Keep it out of the report", note.kind === "memo");
  function reword() {
    const [kind, words] = [memo.input.checked ? "memo" : "note", inParagraphs(text.value)];
    const [{ n, parent }] = past.happening;
    // Words such as "@3 pm" must not be taken for the moment that the note is about.
    const about = note.about ?? (words.startsWith("@") && parent);
    const line = `${kind} ${about ? `@${about} ` : ""}${words}`;
    const back = () => openRewording(past, { ...note, kind, text: words });
    return advance({ ...past, request: { entry: n, how: "amend", line }, back });
  }
  openSheet("Correct the note", form(reword, field("Your note", text), memo.element, h("button.primary", "Next")));
}

/** @param {Past} past @param {string} [words] */
export function openInsertion(past, words) {
  const { n } = past.happening[past.happening.length - 1];
  /** @param {string} line */
  function insert(line) {
    const typed = element.querySelector("textarea").value;
    return advance({ ...past, request: { entry: n, how: "insert", line }, back: () => openInsertion(past, typed) });
  }
  const element = chooser(past.journal, n, insert, { label: "What happened next?", words });
  openSheet("Add what was missed", quotedHappening(past.journal, "Just after", past.happening), element);
}

/** @param {Past} past */
export function openRemoval(past) {
  return advance({ ...past, request: { entry: past.happening[0].n, how: "strike", whole: true } });
}

/** For a correction that was typed whole. @param {Journal} journal @param {CorrectionRequest} request */
export function previewCorrection(journal, request) {
  return advance({ journal, branch: journal.view.branch, request });
}

/** @param {Draft} draft @param {Partial<CorrectionRequest>} change @returns {Draft} */
function changed(draft, change) {
  return { ...draft, request: { ...draft.request, ...change } };
}

/** What the correction needs next; or null, once the player has been told why it cannot be made.
 * @param {Draft} draft @returns {Promise<CorrectionStep | null>} */
async function nextStep(draft) {
  try {
    const step = await draft.journal.ask("corrections/step", {}, draft.request);
    return hasStrayed(draft) ? null : step;
  } catch (caught) {
    const error = /** @type {any} */ (caught);
    const withLine = (/** @type {{ line: string }} */ { line }) => advance(changed(draft, { line }));
    const overrule = error.kind === "rule" && ["Overrule", () => withLine({ line: `force ${draft.request.line}` })];
    if (error.readings?.length) showDoubt(error, withLine);
    else showFailure(error, { way: overrule });
    return null;
  }
}

/** @param {Draft} draft @param {CorrectionStep | null} [known] @param {string} [news] */
async function advance(draft, known, news) {
  const step = known ?? (await nextStep(draft));
  if (step?.step === "question") askNewQuestion(draft, step);
  else if (step) preview(draft, step, news);
  if (step) guardSheet(() => draft.request.how !== "strike");
}

/** @param {Draft} draft @param {string} answer */
function answered(draft, answer) {
  return changed(draft, { replies: [...(draft.request.replies ?? []), answer] });
}

/** @param {Draft} draft @param {Asked} asked */
function askNewQuestion(draft, asked) {
  const { journal } = draft;
  const { question, turn, command, old_answer: old } = asked;
  const element = h("div.stack");
  const onward = { ...draft, back: () => advance(draft, asked) };
  const send = oneAtATime(element, (/** @type {string} */ answer) => advance(answered(onward, answer)));
  const rollAll = oneAtATime(element, () => rollTheRest(onward, asked));
  element.append(
    h("p.faint", "With this change, the game needs something that was never asked at the table."),
    h(
      "div.stack",
      quotedHappening(journal, turnName(turn), command ? [command] : []),
      old && h("p.faint", `What you had no longer fits: “${old.given}”.`),
    ),
    controls({ journal, view: { ...journal.view, question }, send, isTrial: true }),
    h("div.stack", isByChance(asked) && button("Let wardiary roll all that is missing", rollAll), keeping(onward)),
  );
  openSheet("One more question", element, draft.back && button("Back", draft.back, "bare"));
}

/** @param {CorrectionStep | null} step */
function isByChance(step) {
  return step?.step === "question" && ["roll", "card"].includes(step.question.kind);
}

/** Stops at the first question that is the player's to decide. @param {Draft} draft @param {CorrectionStep | null} step */
async function rollTheRest(draft, step) {
  while (isByChance(step) && document.querySelector(".sheet[open]")) {
    draft = answered(draft, "ok");
    step = await nextStep(draft);
  }
  if (step && !isByChance(step)) await advance(draft, step);
}

/** The way out for a mistake that a refereed game went on from. @param {Draft} draft */
function keeping(draft) {
  const words = ["Keep what happened", h("small", "We played on from the mistake, so mend only the record")];
  const isOffered = draft.request.how === "amend" && draft.journal.view.is_refereed;
  return isOffered && button(words, () => advance(changed(draft, { how: "keep", replies: [] })));
}

/** @param {Draft} draft @param {Ready} ready @param {string} [news] */
function preview(draft, ready, news) {
  const { journal, request } = draft;
  const [title, action] = { strike: ["Remove this?", "Remove it"], insert: ["Add this?", "Add it"] }[
    /** @type {"strike" | "insert"} */ (request.how)
  ] ?? ["Make this correction?", "Correct it"];
  const hasEffects = ready.contrasts.length > 0 || ready.skipped.length > 0;
  const keys = h("div.go.row");
  const make = oneAtATime(keys, () => correct(draft, ready));
  keys.append(
    draft.back ? button("Back", draft.back) : button("Leave it", closeSheet),
    button(action, make, "primary"),
  );
  openSheet(
    title,
    news && h("p.warning", { role: "alert" }, news),
    quotedHappening(journal, request.how === "strike" ? "Out goes" : "Was", ready.old, ".gone"),
    quotedHappening(journal, request.how === "insert" ? "In goes" : "Becomes", ready.new, ".new"),
    hasEffects ? contrastTable(ready.contrasts, "Now", "Corrected") : h("p", "The game stands as it did."),
    skippedList(journal, ready.skipped),
    hasEffects && keeping({ ...draft, back: () => advance(draft) }),
    h("p.faint", "Undo takes it back."),
    keys,
  );
}

/** If others have played meanwhile it is worked out again, and shown again unless it comes to the same.
 * @param {Draft} draft @param {Ready} seen */
async function correct(draft, seen) {
  const { journal, request } = draft;
  const isStale = (/** @type {Ready} */ { after }) => after !== journal.view.latest;
  const effects = (/** @type {Ready} */ { contrasts, skipped }) => JSON.stringify([contrasts, skipped.length]);
  const ready = isStale(seen) ? await nextStep(draft) : seen;
  if (!ready) return;
  const news = "The game has moved on meanwhile. This is what it would change now.";
  if (ready.step !== "ready" || effects(ready) !== effects(seen)) return advance(draft, ready, news);
  const made = await journal.write("corrections", request, { after: ready.after, then: closeSheet });
  if (!made && isStale(ready)) await advance(draft, null, news);
}
