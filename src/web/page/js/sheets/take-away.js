// @ts-check
// Parts of a game as files of their own: its log for a spreadsheet, and its map as a picture.

/** @import { ReportFile } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
import { upToPicker } from "../controls/up-to.js";
import { checkbox, field, fill, form, h } from "../kit/dom.js";
import { downloadAdvice, saveFile } from "../kit/files.js";
import { showFailure, warned } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";

/** @param {any} error */
const refused = (error) => showFailure(error, { heading: "No file was made" });

/** @param {Journal} journal */
export function openSpreadsheet(journal) {
  const whole = checkbox(h("span", "With everything private", h("small", "Memos, what-ifs and all that was undone.")));
  const save = async () => saveFile(await journal.get("log", { whole: whole.input.checked }), "text/csv");
  openSheet(
    "A spreadsheet of the log",
    h("p", "A row for each thing that happened, with a column for each part of a roll. Any spreadsheet opens it."),
    form(() => save().catch(refused), whole.element, h("button.primary", "Save the spreadsheet"), downloadAdvice()),
  );
}

/** @param {Journal} journal */
export function openMapFile(journal) {
  const [upTo, state] = [upToPicker(journal.view), h("div.stack")];
  const everyMove = checkbox("Mark every move and shot, not just the latest");
  const drawing = checkbox("As a drawing to edit or enlarge (SVG)");
  async function save() {
    const svg = drawing.input.checked;
    const query = { at: upTo.value || undefined, from: everyMove.input.checked ? "start" : undefined, svg };
    /** @type {ReportFile} */
    const { ending, content, warnings } = await journal.get("map/file", query);
    fill(state, warned(warnings));
    await saveFile({ name: `${journal.stem}-map${ending}`, content }, svg ? "image/svg+xml" : "image/png");
  }
  const choices = [field("How much", upTo), everyMove.element, drawing.element];
  openSheet(
    "The map as a picture",
    form(() => save().catch(refused), choices, state, h("button.primary", "Save the picture"), downloadAdvice()),
  );
}
