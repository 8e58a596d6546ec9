// @ts-check
// From a report to a post: where it is going, and then its text and pictures, or the one file that holds both.

/** @import { ReportFile, ReportMembers, ReportPost } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
import { photoImage, photoQuery } from "../controls/photo.js";
import { upToPicker } from "../controls/up-to.js";
import { copyText } from "../kit/clipboard.js";
import { PLAIN_TYPING, button, checkbox, field, fill, form, h } from "../kit/dom.js";
import { addressOf, blobOf, downloadAdvice, saveFile } from "../kit/files.js";
import { awaiting, showFailure, showProgress, warned } from "../kit/notice.js";
import { markSaved, openSheet } from "../kit/sheet.js";
import { Zip } from "../kit/zip.js";
import { getStyled } from "../styled.js";
import { styleButtons } from "./own-style.js";

/**
 * @typedef {{ format: string, name: string, about: string, isWhole?: boolean, isRare?: boolean }} Destination
 * @typedef {{ short: boolean, rolls?: boolean, at?: string }} Options
 * @typedef {Options & { format: string, picture_base?: string }} Query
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
  const upTo = upToPicker(journal.view, at);
  const options = () => ({ short: shortBox.input.checked, rolls: rollsBox.input.checked, at: upTo.value || undefined });
  /** @param {Destination} destination */
  const way = (destination) =>
    button([h("strong", destination.name), h("small", destination.about)], () => openPost(journal, destination, options()), "way");
  const styles = styleButtons(journal, () => openSharing(journal, shortBox.input.checked, options()));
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
    h("details", h("summary", "In my own style"), h("div.stack", styles)),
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
async function wholeFile(journal, query) {
  /** @type {ReportFile} */
  const { ending, content, warnings } = await getStyled(journal, "report/file", query);
  const state = h("p.faint", { role: "status" });
  function save() {
    saveFile({ name: journal.stem + ending, content });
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
    /** @type {ReportMembers} */
    const { members } = await getStyled(journal, "report/members", { ...query, lean: true });
    const [zip, missing] = [new Zip(), /** @type {string[]} */ ([])];
    for (const [index, { path, content, photo }] of members.entries()) {
      showProgress(state, index, members.length);
      const leaveOut = (/** @type {Error} */ { message }) => void missing.push(`${path} is left out: ${message}`);
      const blob = photo ? await photoForPost(journal, photo).catch(leaveOut) : blobOf({ content });
      if (blob) await zip.add(path, blob);
    }
    // A copy of the game is a zip too.
    saveFile({ name: `${journal.stem}-post.zip`, blob: zip.finish() });
    return [warned(missing), h("p.faint", { role: "status" }, "Look for the zip among your downloads.")];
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
        getStyled(journal, "report/post", { ...linked, lean: true }).then((post) => stepsOf(journal, linked, post)),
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
  const save = () => saveFile({ name: journal.stem + ending, text });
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
    const blob = photo && (await photoForPost(journal, photo));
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

/** @param {Journal} journal @param {Parameters<typeof photoQuery>[0]} photo @returns {Promise<Blob>} */
function photoForPost(journal, photo) {
  return journal.get("photos", { ...photoQuery(photo), for_post: true }, { read: "blob" });
}
