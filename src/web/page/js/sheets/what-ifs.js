// @ts-check
// The what-ifs of a game: listing, comparing, naming, dropping and going between them.

/** @import { BranchListing, SkippedCommand } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
import { showTab } from "../address.js";
import { button, field, fill, form, h } from "../kit/dom.js";
import { awaiting } from "../kit/notice.js";
import { closeSheet, markSaved, mayLeaveSheet, openSheet } from "../kit/sheet.js";
import { turnName } from "../kit/words.js";
import { quotedHappening, telling } from "../panes/entries.js";
import { contrastTable, skippedList } from "./changes.js";

const LONGEST_NAME = 80;

/** @param {string} [value] */
export function nameInput(value) {
  return h("input", { value, maxlength: LONGEST_NAME, autocomplete: "off", placeholder: "Holding back" });
}

/** @param {Journal} journal @param {BranchListing} branch */
function goTo(journal, { name }) {
  return journal.write("switch", { branch: name }, { then: closeSheet });
}

/** @param {Journal} journal */
export function openWhatIfs(journal) {
  openSheet("What-ifs", awaiting(journal.get("branches").then((all) => listOf(journal, all))));
}

/** @param {Journal} journal @param {BranchListing[]} all */
function listOf(journal, [real, ...others]) {
  const [kept, dropped] = [others.filter((own) => !own.is_dropped), others.filter((own) => own.is_dropped)];
  /** @param {BranchListing} own */
  const card = (own) =>
    button(
      [
        h("strong", own.title, own.is_current && h("span.pill.live", "You are here")),
        own.premise && telling(journal, own.premise.instead),
        h("small", `From ${turnName(own.premise?.turn ?? 0).toLowerCase()}. ${outcome(own)}`),
      ],
      () => openComparison(journal, own.name),
      "happening what-if",
    );
  /** @param {BranchListing} own */
  const droppedRow = ({ name, title }) => {
    const restore = () =>
      journal.write("branches/label", { branch: name, dropped: false }, { then: () => openWhatIfs(journal) });
    return h(
      "div.left-out",
      h("span", title),
      button("Bring back", restore, "", { "aria-label": `Bring back ${title}` }),
    );
  };
  function begin() {
    closeSheet();
    showTab("story");
  }
  return [
    !real.is_current && button("Back to the real game", () => goTo(journal, real), "primary"),
    kept.map(card),
    h(
      "p.faint",
      "A what-if changes one roll or move, and shows what might have followed. The real game stays as it is.",
    ),
    button(["Ask a new what-if", h("small", "Tap a moment in Story, and then “What if…”")], begin),
    dropped.length > 0 &&
      h("details", h("summary", `Dropped (${dropped.length})`), h("div.stack", dropped.map(droppedRow))),
  ];
}

/** @param {BranchListing} branch */
function outcome({ is_repeated: isRepeated, result, turn }) {
  if (isRepeated) return "The later moves were only repeated.";
  return result ?? `Not finished: ${turnName(turn).toLowerCase()}.`;
}

/**
 * One what-if beside the real game, or beside another.
 * @param {Journal} journal
 * @param {string} name
 * @param {{ against?: string, skipped?: SkippedCommand[] }} [made] For a new one: its source, and what had to be left out.
 */
export function openComparison(journal, name, { against, skipped = [] } = {}) {
  const content = journal.get("branches").then((/** @type {BranchListing[]} */ all) => {
    const own = all.find((branch) => branch.name === name) ?? all[0];
    const others = all.filter((branch) => branch !== own && !branch.is_dropped);
    const { turn = 0, really = [], instead = [] } = own.premise ?? {};
    return [
      !own.is_repeated && h("p", h("strong", outcome(own))),
      h(
        "div.stack",
        quotedHappening(journal, `Really, in ${turnName(turn).toLowerCase()}`, really, ".gone"),
        quotedHappening(journal, "But suppose", instead, ".new"),
      ),
      own.is_repeated &&
        h(
          "p.faint",
          "wardiary does not know your rules, so the later moves and any result are just as you entered them.",
        ),
      comparison(journal, own, others, against),
      skippedList(journal, skipped),
      naming(journal, own),
      ways(journal, own),
    ];
  });
  openSheet("What if…", awaiting(content));
}

/** @param {Journal} journal @param {BranchListing} own @param {BranchListing[]} others @param {string} [against] */
function comparison(journal, own, others, against) {
  const rows = h("div");
  const options = others.map(({ name, title }) => h("option", { selected: name === against }, title));
  const select = h("select", { onchange: compare }, options);
  function compare() {
    const other = others[select.selectedIndex];
    const contrasts = journal.get("comparison", { a: other.name, b: own.name });
    fill(rows, awaiting(contrasts.then((found) => contrastTable(found, other.title, "This what-if"))));
  }
  compare();
  return [others.length > 1 && field("Compared with", select), rows];
}

/** @param {Journal} journal @param {BranchListing} own */
function naming(journal, own) {
  const [name, state] = [nameInput(own.is_named ? own.title : ""), h("small", { role: "status" })];
  function then() {
    markSaved();
    fill(state, name.value.trim() ? "Saved. The report calls it that too." : "It has no name now.");
  }
  const save = () => journal.write("branches/label", { branch: own.name, title: name.value }, { then });
  return form(save, h("div.entry-row", field("Its name", name), h("button", "Save name")), state);
}

/** @param {Journal} journal @param {BranchListing} own */
function ways(journal, own) {
  const toList = () => openWhatIfs(journal);
  /** @type {(act: () => unknown) => () => Promise<unknown>} */
  const leaving = (act) => async () => (await mayLeaveSheet()) && act();
  const drop = () => journal.write("branches/label", { branch: own.name, dropped: true }, { then: toList });
  const visit = () => goTo(journal, own);
  return [
    h(
      "p.faint",
      "A what-if that you keep is told in the report. Go there to read it or play on, which takes anyone else at this game there too.",
    ),
    h(
      "div.go.row.closing",
      button("Drop it", leaving(drop)),
      !own.is_current && button("Go there", leaving(visit)),
      button("Keep it", leaving(toList), "primary"),
    ),
  ];
}
