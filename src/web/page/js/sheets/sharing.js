// Taking the report away, in any of its formats.

import { PLAIN_TYPING, button, field, fill, h } from "../kit/dom.js";
import { awaiting, toast } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";

/** The formats that hold their own pictures. */
const WHOLE = {
  html: "One file with the maps, the photos and a replay. It opens in any browser.",
  docx: "One file with the maps and the photos, for a newsletter or for printing.",
};

export function openSharing(journal, short) {
  const formats = [...journal.common.formats, ...journal.common.file_formats];
  const options = formats.map(({ id, about }) =>
    h("option", { value: id, selected: id === "html" }, id === "html" ? "A web page, with pictures" : about),
  );
  const format = h("select", { onchange: prepare }, options);
  const base = h("input", { inputmode: "url", placeholder: "https://", onchange: prepare, ...PLAIN_TYPING });
  const baseField = h("div");
  const prepared = h("div.prepared");
  const stem = journal.name.replace(/\.[^.]*$/, "");

  async function fetchFile(query) {
    const { ending, content, warnings } = await journal.get("report/file", query);
    const bytes = Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
    return { bytes, name: stem + ending, warnings };
  }

  async function wholeFile(query) {
    const { bytes, name, warnings } = await fetchFile(query);
    return [h("p", WHOLE[query.format]), warned(warnings), button("Download", () => download(bytes, name), "primary")];
  }

  // Copying must follow a tap at once, so the text is fetched first.
  async function textOrFile(query) {
    const name = stem + formats[format.selectedIndex].ending;
    const { text, warnings } = await journal.get("report", query);
    const area = h("textarea", { readonly: true, rows: 6, "aria-label": "The report" }, text);
    const remark = query.picture_base
      ? "Put the pictures from the zip at that address, under the same names."
      : "This is the words alone. The zip also has the pictures and their captions.";
    const zipping = h("div");
    async function zip() {
      const file = await fetchFile(query);
      download(file.bytes, file.name);
      return warned(file.warnings.filter((warning) => !warnings.includes(warning)));
    }
    const takeText = [button("Copy", () => copy(area)), button("Download", () => download(text, name))];
    const takeAll = button("Zip with pictures", () => fill(zipping, awaiting(zip(), "Packing it up…")), "primary");
    return [area, h("p.faint", remark), warned(warnings), h("div.go.row", takeText), takeAll, zipping];
  }

  function prepare() {
    const isWhole = format.value in WHOLE;
    const query = { format: format.value, short, picture_base: (!isWhole && base.value.trim()) || undefined };
    baseField.hidden = isWhole;
    fill(prepared, awaiting((isWhole ? wholeFile : textOrFile)(query), "Writing it up…"));
  }
  fill(baseField, field("Where the pictures will be", base, "Optional: their folder on the web, for the links."));
  prepare();
  openSheet("Copy or download", field("Format", format), baseField, prepared);
}

function warned(warnings) {
  return warnings.map((warning) => h("p.advice", { role: "status" }, `Warning: ${warning}`));
}

async function copy(area) {
  area.select();
  // The clipboard's own interface is missing on a plain http address.
  const isCopied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(area.value).then(
      () => true,
      () => false,
    ));
  toast(isCopied ? "Copied." : "This browser refused. The text is selected, for you to copy.");
}

function download(content, name) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}
