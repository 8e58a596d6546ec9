// Taking the report away, in any of its formats.

import { button, field, fill, h } from "../kit/dom.js";
import { awaiting, toast } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";

export function openSharing(journal, short) {
  const options = journal.common.formats.map(({ id, about }) =>
    h("option", { value: id, selected: id === "html" }, id === "html" ? "A web page, with pictures" : about),
  );
  const format = h("select", { onchange: prepare }, options);
  const prepared = h("div.prepared");

  // Copying must follow a tap at once, so the text is fetched first.
  function prepare() {
    const { ending } = journal.common.formats[format.selectedIndex];
    const name = journal.name.replace(/\.[^.]*$/, "") + ending;
    const written = journal.get("report", { format: format.value, short });
    const offer = format.value === "html" ? fileOnly : textOrFile;
    fill(
      prepared,
      awaiting(
        written.then(({ text }) => offer(text, name)),
        "Writing it up…",
      ),
    );
  }
  prepare();
  openSheet("Copy or download", field("Format", format), prepared);
}

function fileOnly(text, name) {
  return [
    h("p", "One file with the maps, the photos and a replay. It opens in any browser."),
    downloadButton(text, name),
  ];
}

function textOrFile(text, name) {
  const area = h("textarea", { readonly: true, rows: 6, "aria-label": "The report" }, text);
  async function copy() {
    area.select();
    // The clipboard's own interface is missing on a plain http address.
    const isCopied =
      document.execCommand("copy") ||
      (await navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      ));
    toast(isCopied ? "Copied." : "This browser refused. The text is selected, for you to copy.");
  }
  const remark = h("p.faint", "This is the words alone. Add your pictures where you post it.");
  return [area, remark, h("div.go.row", button("Copy", copy), downloadButton(text, name))];
}

function downloadButton(text, name) {
  function download() {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    h("a", { href, download: name }).click();
    setTimeout(URL.revokeObjectURL, 60_000, href);
  }
  return button("Download", download, "primary");
}
