// @ts-check
// A campaign's story and the service record, to read and to take away.

/** @import { ReportFile, ReportView } from "wardiary-api" */
import { get } from "../api.js";
import { textBlock } from "../controls/text-blocks.js";
import { button, group, h } from "../kit/dom.js";
import { saveFile } from "../kit/files.js";
import { listed } from "../kit/listed.js";
import { awaiting, showFailure } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";
import { capitalised } from "../kit/words.js";

const FILES = [
  ["html", "Web page"],
  ["docx", "Word"],
  ["bbcode", "Forum text"],
];

/** @param {string} name The latest battle's. */
export function campaignSoFar(name) {
  return listed("The campaign so far", "Every battle's story, the fallen and the veterans", () => openCampaign(name));
}

/** @param {string} name The latest battle's. */
export function openCampaign(name) {
  openAnnals("The campaign so far", `journals/${encodeURIComponent(name)}/campaign`, "campaign", FILES);
}

export function openServiceRecord() {
  openAnnals("Service record", "record", "service-record", [...FILES, ["csv", "Spreadsheet"]]);
}

/**
 * @param {string} title
 * @param {string} path
 * @param {string} stem What its files are called.
 * @param {string[][]} files Each format, and its label.
 */
function openAnnals(title, path, stem, files) {
  /** @param {string} format */
  async function save(format) {
    /** @type {ReportFile} */
    const { ending, content } = await get(path, { format });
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
  openSheet(title, awaiting(get(path).then(layOut), "Writing it up…"));
}
