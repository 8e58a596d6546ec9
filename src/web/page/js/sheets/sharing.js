// @ts-check
// From a report to a post: where it is going, and then its text and pictures, or the one file that holds both.

/** @import { ReportFile, ReportPost } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
import { photoImage, photoQuery } from "../controls/photo.js";
import { copyText } from "../kit/clipboard.js";
import { PLAIN_TYPING, button, checkbox, field, fill, form, h } from "../kit/dom.js";
import { addressOf, downloadAdvice, saveFile } from "../kit/files.js";
import { awaiting, showFailure } from "../kit/notice.js";
import { numbersFrom } from "../kit/numbers.js";
import { markSaved, openSheet } from "../kit/sheet.js";
import { capitalised, withQuotes } from "../kit/words.js";

/**
 * @typedef {{ format: string, name: string, about: string, isWhole?: boolean, isRare?: boolean }} Destination
 * @typedef {{ short: boolean, rolls?: boolean, at?: string }} Options
 * @typedef {Options & { format: string, picture_base?: string, zip?: boolean }} Query
 */

/** @type {Destination[]} */
const DESTINATIONS = [
  { format: "bbcode", name: "A forum", about: "Text to paste, and its pictures" },
  { format: "blog", name: "A blog", about: "For WordPress, Blogger and the like" },
  { format: "bgg", name: "BoardGameGeek", about: "Text to paste, and its pictures" },
  { format: "html", name: "One web page", about: "A file to send, with the pictures and a replay", isWhole: true },
  { format: "docx", name: "Word", about: "A document with the pictures, to print or send", isWhole: true },
  { format: "text", name: "Plain text", about: "For an e-mail or a chat", isRare: true },
  { format: "md", name: "Markdown", about: "For Reddit, GitHub or a notebook", isRare: true },
  { format: "lonelog", name: "Lonelog", about: "All the play, in solo players' notation", isRare: true },
];

/** @param {Journal} journal @param {boolean} short @param {Partial<Options>} [chosen] */
export function openSharing(journal, short, { rolls, at } = {}) {
  const [shortBox, rollsBox] = [
    checkbox("The short report, with no pictures", short),
    checkbox("List every roll at the end", rolls),
  ];
  const turns = numbersFrom(1, Math.max(journal.view.turn - 1, 0)).map((turn) =>
    h("option", { value: `turn:${turn}`, selected: at === `turn:${turn}` }, `Only up to the end of turn ${turn}`),
  );
  const upTo = h("select", h("option", { value: "" }, "The whole game"), turns);
  /** @param {Destination} destination */
  const way = (destination) => {
    const options = () => ({
      short: shortBox.input.checked,
      rolls: rollsBox.input.checked,
      at: upTo.value || undefined,
    });
    return button(
      [h("strong", destination.name), h("small", destination.about)],
      () => openPost(journal, destination, options()),
      "way",
    );
  };
  openSheet(
    "Where is it going?",
    DESTINATIONS.filter(({ isRare }) => !isRare).map(way),
    h("details", h("summary", "Somewhere else"), h("div.stack", DESTINATIONS.filter(({ isRare }) => isRare).map(way))),
    h(
      "details",
      { open: Boolean(short || rolls || at) },
      h("summary", "What goes in"),
      shortBox.element,
      rollsBox.element,
      field("How much", upTo),
    ),
  );
}

/** @param {Journal} journal @param {Destination} destination @param {Options} options */
function openPost(journal, { format, name, about, isWhole }, options) {
  const query = { ...options, format };
  openSheet(
    name,
    isWhole ? [h("p", `${about}.`), awaiting(wholeFile(journal, query), "Writing it up…")] : pasted(journal, query),
    button("Somewhere else", () => openSharing(journal, options.short, options), "bare"),
  );
}

/** @param {Journal} journal @param {Query} query */
async function fetchFile(journal, query) {
  /** @type {ReportFile} */
  const { ending, content, warnings } = await journal.get("report/file", query);
  // A copy of the game is a zip too.
  return { file: { name: stemOf(journal) + (ending === ".zip" ? "-post.zip" : ending), content }, warnings };
}

/** @param {Journal} journal */
function stemOf({ name }) {
  return name.replace(/\.[^.]*$/, "");
}

/** @param {Journal} journal @param {Query} query */
async function wholeFile(journal, query) {
  const { file, warnings } = await fetchFile(journal, query);
  const state = h("p.faint", { role: "status" });
  function save() {
    saveFile(file);
    fill(state, "Look for it among your downloads.");
  }
  return [
    warned(warnings),
    button("Download", save, "primary big"),
    state,
    downloadAdvice(),
    !isSecureContext && zipButton(journal, query, "Download it in a zip"),
  ];
}

/** @param {Journal} journal @param {Query} query @param {string} label */
function zipButton(journal, query, label) {
  const state = h("div");
  async function pack() {
    saveFile((await fetchFile(journal, { ...query, zip: true })).file);
    return h("p.faint", { role: "status" }, "Look for the zip among your downloads.");
  }
  return [button(label, () => fill(state, awaiting(pack(), "Packing it up…"))), state];
}

/** @param {Journal} journal @param {Query} query */
function pasted(journal, query) {
  const steps = h("div");
  const base = h("input", { inputmode: "url", placeholder: "https://", ...PLAIN_TYPING });
  function prepare() {
    markSaved();
    const linked = { ...query, picture_base: base.value.trim() || undefined };
    fill(
      steps,
      awaiting(
        journal.get("report/post", { ...linked, lean: true }).then((post) => stepsOf(journal, linked, post)),
        "Writing it up…",
      ),
    );
  }
  prepare();
  const about =
    "If you can put the pictures in one folder on the web, under their own names, the text will show them itself.";
  const address = form(
    prepare,
    h("div.entry-row", field("The folder's address", base), h("button", "Use")),
    h("small", about),
  );
  return [steps, h("details", h("summary", "If you host the pictures on your own site"), address)];
}

/** Copying must follow a tap at once, so the text is fetched first. @param {Journal} journal @param {Query} query @param {ReportPost} post */
function stepsOf(journal, query, { text, pictures, warnings }) {
  const area = h("textarea", { readonly: true, rows: 4, "aria-label": "The text to post" }, text);
  const hasCodes = ["blog", "bbcode", "bgg"].includes(query.format);
  const advice = hasCodes
    ? "Then paste it where you would type your post. Readers will see headings and italics, and not these brackets."
    : "Then paste it into your post.";
  const state = h("p.faint", { role: "status" }, advice);
  const copy = async () =>
    fill(
      state,
      (await copyText(area, query.format === "blog"))
        ? "Copied. Now paste it into your post."
        : "This browser would not copy it. It is selected, for you to copy.",
    );
  const ending = journal.common.formats.find(({ id }) => id === query.format)?.ending;
  const save = () => saveFile({ name: stemOf(journal) + ending, text });
  const placing = query.picture_base
    ? "Save them, and put them in your web folder under the same names."
    : "Save them, and add each to your post where the text says “Picture 1”, “Picture 2” and so on.";
  return [
    warned(warnings),
    pictures.length > 0 && h("h3", "1. The text"),
    area,
    h("div.pair", button("Copy the text", copy, "primary"), button("Save as a file", save)),
    state,
    pictures.length > 0 && [
      h("h3", "2. The pictures"),
      h("p.faint", placing),
      zipButton(journal, query, "Save everything in one zip"),
      h("div.post-pictures", pictures.map((own, index) => pictureOf(journal, own, index))),
    ],
    downloadAdvice(),
  ];
}

/** @param {Journal} journal @param {ReportPost["pictures"][number]} picture @param {number} index */
function pictureOf(journal, picture, index) {
  const { name, caption, photo } = picture;
  const [type, label] = [name.endsWith(".png") ? "image/png" : "image/jpeg", `Picture ${index + 1}`];
  async function savePicture() {
    const blob = photo && (await journal.get("photos", { ...photoQuery(photo), for_post: true }, { read: "blob" }));
    await saveFile(blob ? { name, blob } : picture, type);
    fill(save, "Saved");
  }
  const save = button("Save", () => savePicture().catch(showFailure), "", { "aria-label": `Save ${label.toLowerCase()}` });
  return h(
    "figure",
    photo
      ? photoImage(journal, photo, caption || label)
      : h("img", { src: addressOf(picture, type), alt: caption || label, loading: "lazy" }),
    h("figcaption", h("strong", label), h("span", caption)),
    save,
  );
}

/** @param {string[]} warnings */
function warned(warnings) {
  return warnings.map((warning) => h("p.warning", { role: "status" }, withQuotes(capitalised(warning)), "."));
}
