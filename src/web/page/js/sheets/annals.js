// @ts-check
// A campaign's story and the service record, to read and to take away.

/** @import { ReportFile, ReportView } from "wardiary-api" */
import { get } from "../api.js";
import { textBlock } from "../controls/text-blocks.js";
import { button, checkbox, field, fill, form, group, h } from "../kit/dom.js";
import { saveFile } from "../kit/files.js";
import { listed } from "../kit/listed.js";
import { awaiting, showFailure } from "../kit/notice.js";
import { markSaved, openSheet } from "../kit/sheet.js";
import { capitalised } from "../kit/words.js";

const FILES = [
  ["html", "Web page"],
  ["docx", "Word"],
  ["bbcode", "Forum text"],
  ["blog", "Blog"],
  ["bgg", "BoardGameGeek"],
  ["md", "Markdown"],
  ["text", "Plain text"],
];

/** @param {string} name The latest battle's. */
export function campaignSoFar(name) {
  return listed("The campaign so far", "Every battle's story, the fallen and the veterans", () => openCampaign(name));
}

/** @param {string} name The latest battle's. */
export function openCampaign(name) {
  const [path, files] = [`journals/${encodeURIComponent(name)}/campaign`, [...FILES, ["lonelog", "Lonelog"]]];
  const [annals, short] = [annalsView("The campaign so far", path, "campaign", files), checkbox("Tell each battle in brief")];
  short.input.addEventListener("change", () => annals.load({ short: short.input.checked }));
  annals.open(short.element);
}

export function openServiceRecord() {
  const annals = annalsView("Service record", "record", "service-record", [...FILES, ["csv", "Spreadsheet"]]);
  const player = h("input", { autocomplete: "off" });
  function look() {
    markSaved();
    annals.load({ player: player.value.trim() || undefined });
  }
  const asking = form(look, h("div.entry-row", field("The player's name", player), h("button", "Show")));
  annals.open(h("details", h("summary", "Another player's record"), asking));
}

/**
 * @param {string} title
 * @param {string} path
 * @param {string} stem What its files are called.
 * @param {string[][]} files Each format, and its label.
 */
function annalsView(title, path, stem, files) {
  const element = h("div");
  let query = {};

  /** @param {string} format */
  async function save(format) {
    /** @type {ReportFile} */
    const { ending, content } = await get(path, { ...query, format });
    await saveFile({ name: stem + ending, content });
  }

  /** @param {{ report: ReportView, warnings: string[] }} annals */
  function layOut({ report, warnings }) {
    const sections = report.sections.map(({ heading, blocks }) => [heading && h("h3", heading), blocks.map(textBlock)]);
    const saving = files.map(([format, label]) => button(label, () => save(format).catch(showFailure)));
    return [
      warnings.map((warning) => h("p.warning", capitalised(warning), ".")),
      h("article.report", report.title !== title && h("h2", report.title), h("p.faint", report.byline), sections),
      group("Save it as", h("div.chips", saving)),
    ];
  }

  /** @param {object} chosen */
  function load(chosen) {
    query = chosen;
    return fill(element, awaiting(get(path, query).then(layOut), "Writing it up…"));
  }
  return { load, open: (/** @type {HTMLElement} */ choices) => openSheet(title, choices, load({})) };
}
