// Taking the report away, in any of its formats.

import { button, field, fill, h } from "../kit/dom.js";
import { awaiting, toast } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";

const ENDINGS = { html: "html", blog: "html", md: "md" };

export function openSharing(journal, short) {
  const options = journal.common.formats.map(({ id, about }) => h("option", { value: id, selected: id === "html" }, about));
  const format = h("select", { onchange: prepare }, options);
  const prepared = h("div.prepared");

  // Copying must follow a tap at once, so the text is fetched first.
  function prepare() {
    const name = `${journal.name.replace(/\.[^.]*$/, "")}.${ENDINGS[format.value] ?? "txt"}`;
    const written = journal.get("report", { format: format.value, short });
    fill(prepared, awaiting(written.then(({ text }) => ways(text, name)), "Writing it up…"));
  }
  prepare();
  openSheet("Copy or download", field("Format", format), prepared);
}

function ways(text, name) {
  const area = h("textarea", { readonly: true, rows: 6, "aria-label": "The report" }, text);
  async function copy() {
    area.select();
    // The clipboard's own interface is missing on a plain http address.
    const isCopied = document.execCommand("copy") || (await navigator.clipboard?.writeText(text).then(() => true, () => false));
    toast(isCopied ? "Copied." : "This browser will not copy for us. The text is selected: copy it yourself.");
  }
  function download() {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    h("a", { href, download: name }).click();
    setTimeout(URL.revokeObjectURL, 60_000, href);
  }
  return [area, h("div.go.row", button("Copy", copy), button("Download", download, "primary"))];
}
