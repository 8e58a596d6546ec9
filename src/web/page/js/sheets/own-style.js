// @ts-check
// The player's own wording for reports, and design for the web page. Each is tried on this game before it is kept.

/** @import { StyleTrial, UsualStyle } from "wardiary-api" */
/** @import { StyleKind } from "../device.js" */
/** @import { Journal } from "../journal.js" */
import { keepStyle, styleOf } from "../device.js";
import { confirm } from "../kit/confirm.js";
import { PLAIN_TYPING, button, field, fill, form, h } from "../kit/dom.js";
import { LARGEST, downloadAdvice, filePicker, saveFile } from "../kit/files.js";
import { clearNotices, showFailure, warned } from "../kit/notice.js";
import { guardSheet, markSaved, mayLeaveSheet, openSheet } from "../kit/sheet.js";

const KINDS = {
  phrases: {
    title: "My own wording",
    about: "Give reports your own sentences and headings. This browser keeps them, for all games by these rules.",
    label: "Your wording",
    file: "wording.toml",
    example: '[[line]]\non = "fire"\nsay = "{{ actor }} let fly at {{ target }}."',
  },
  template: {
    title: "My own page design",
    about: "Change how “One web page” looks, in HTML. This browser keeps it, for all your games.",
    label: "Your design",
    file: "page-design.html",
    example: "",
  },
};

/** The ways to both. @param {Journal} journal @param {() => void} back */
export function styleButtons(journal, back) {
  return /** @type {StyleKind[]} */ (["phrases", "template"]).map((kind) => {
    const about = styleOf(kind, journal.view.game) ? "Yours is in use" : "wardiary's is in use";
    return button([h("strong", KINDS[kind].title), h("small", about)], () => openStyle(journal, kind, back), "way");
  });
}

/** @param {Journal} journal @param {StyleKind} kind @param {() => void} back */
function openStyle(journal, kind, back) {
  const [{ title, about, label, file, example }, { game }] = [KINDS[kind], journal.view];
  /** @type {HTMLTextAreaElement} */
  const area = h("textarea.source", { rows: 7, required: true, placeholder: example, ...PLAIN_TYPING }, styleOf(kind, game));
  const state = h("div.stack", { role: "status" });
  const stop = button("Go back to wardiary's", forget, "bare danger", { hidden: !area.value });
  /** What the field held when that was last safe to lose. */
  let safe = area.value;

  /** @param {string} text @param {...unknown} news */
  function keep(text, ...news) {
    keepStyle(kind, game, text);
    area.value = text;
    safe = area.value;
    stop.hidden = !text;
    markSaved();
    clearNotices();
    fill(state, news).scrollIntoView({ block: "nearest" });
    journal.dispatchEvent(new Event("restyled"));
  }

  /** @param {Blob} content */
  async function use(content) {
    fill(state);
    /** @type {StyleTrial} */
    const { text, warnings } = await journal.ask("report/style", { kind }, content);
    if (!text.trim()) throw new Error("there is nothing in it");
    const placed = warnings.map((warning) => warning.replace(/^[^:]+:(\d+):/, "line $1:"));
    keep(text, h("p", warnings.length ? "It is in use, but look at these:" : "It is in use."), warned(placed));
  }

  async function mayReplace() {
    const words = "What is written here now will be lost, unless you have saved it as a file.";
    return !area.value.trim() || confirm({ title: "Replace it?", words, action: "Replace" });
  }

  async function startFromUsual() {
    /** @type {UsualStyle} */
    const usual = await journal.get("report/style");
    if (await mayReplace()) area.value = usual[kind];
  }

  async function forget() {
    const words = "Yours will be lost, unless you have saved it as a file.";
    if (await confirm({ title: "Go back to wardiary's?", words, action: "Go back" })) keep("", h("p", "wardiary's is in use."));
  }

  const submit = () => use(new Blob([area.value])).catch((error) => showFailure(error, { heading: "It was not used" }));
  openSheet(
    title,
    h("p", about),
    form(submit, field(label, area), state, h("button.primary", "Use it")),
    h(
      "div.pair",
      button("Start from wardiary's", () => startFromUsual().catch(showFailure)),
      filePicker("Use a file", LARGEST.rules, async (picked) => (await mayReplace()) && use(picked)),
    ),
    h(
      "div.pair",
      button("Save as a file", () => area.reportValidity() && saveFile({ name: file, text: area.value })),
      button("Back", async () => (await mayLeaveSheet()) && back()),
    ),
    stop,
    downloadAdvice(),
  );
  guardSheet(() => area.value !== safe);
}
