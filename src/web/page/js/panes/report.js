// The report, to read and to edit.

import { mapPicture } from "../controls/map-view.js";
import { button, chip, fill, h, refill, svg, table } from "../kit/dom.js";
import { explain } from "../kit/notice.js";
import { turnName } from "../kit/words.js";
import { openPhotoDetails } from "../sheets/commentary.js";
import { openEpisode } from "../sheets/episode.js";
import { openSharing } from "../sheets/sharing.js";
import { photo } from "./entries.js";

export function reportPane(journal) {
  const [article, bar, progress] = [h("article.report"), h("div.report-bar"), h("p.advice", { role: "status" })];
  let short = false;
  let wanted = 0;
  let isSimulating = false;

  async function load(quick) {
    const own = wanted;
    const report = await journal.get("report", { short, quick });
    if (own === wanted) refill(article, write(journal, report));
  }

  /** Simulation cannot be stopped, so only one runs at a time, and then another if the game has moved on. */
  async function simulate() {
    isSimulating = true;
    const own = wanted;
    await load(false).finally(() => (isSimulating = false));
    if (own !== wanted) await simulate();
  }

  async function show() {
    wanted++;
    const length = (label, isShort) => chip(label, short === isShort, () => show((short = isShort)));
    const lengths = h(
      "div.segments",
      { role: "group", "aria-label": "Length" },
      length("Full", false),
      length("Short", true),
    );
    refill(
      bar,
      lengths,
      button("Copy or download", () => openSharing(journal, short), "primary"),
    );
    try {
      await load(true);
      if (isSimulating) return;
      fill(progress, "Working out the turning points…");
      await simulate();
    } catch (error) {
      fill(article, h("div.card", { role: "alert" }, explain(error)));
    }
    fill(progress);
  }
  return { element: [h("div.scroll", article), progress, bar], show };
}

function write(journal, { title, byline, sections }) {
  const blocks = (some) => some.map((block) => BLOCKS[block.kind](block, journal));
  const episode = (own) => {
    const label = `Edit ${own.heading || own.when || "this part"}`;
    const edit = own.entry && button("Edit", () => openEpisode(journal, own), "bare", { "aria-label": label });
    const head = h("header", h("div", own.when && h("p.legend", own.when), own.heading && h("h4", own.heading)), edit);
    return h(own.highlighted ? "section.episode.highlighted" : "section.episode", head, blocks(own.blocks));
  };
  const section = (own) => [own.heading && h("h3", own.heading), blocks(own.blocks), own.episodes.map(episode)];
  return [h("h2", title), h("p.faint", byline), sections.map(section)];
}

const figure = (content, ...caption) => h("figure", content, h("figcaption", caption));
const run = ({ text, italic }) => (italic ? h("em", text) : text);

const BLOCKS = {
  paragraph: ({ paragraphs, footnote }) => paragraphs.map((runs) => h(footnote ? "p.footnote" : "p", runs.map(run))),
  note: ({ text }) => h("blockquote", text),
  list: ({ items }) =>
    h(
      "ul",
      items.map((item) => h("li", item)),
    ),
  table: ({ caption, header, rows }) => h("figure", h("figcaption", caption), table(header, rows)),
  map: ({ svg: source, caption }) => figure(h("div.map-frame", mapPicture(source)), caption),
  photo: ({ file, caption }, journal) =>
    figure(
      photo(journal, file, caption),
      caption,
      button("Caption and place", () => openPhotoDetails(journal, file, caption), "bare"),
    ),
  chances,
};

function chances({ side, points }) {
  const [first, last] = [points[0].turn, points.at(-1).turn];
  if (first === last) return null;
  const at = ({ turn, chance }) => [4 + (292 * (turn - first)) / (last - first), 104 - chance * 100];
  const dot = (point) => svg("circle", { cx: at(point)[0], cy: at(point)[1], r: 3.5 });
  const caption = `The chance of winning for ${side}, from ${turnName(first).toLowerCase()} to turn ${last}. The middle line is evens.`;
  const curve = svg("path", { class: "curve", d: `M4 104L${points.map(at).join("L")}V104z` });
  const dots = points.filter((point) => point.is_turning_point).map(dot);
  const chart = { class: "chances", viewBox: "0 0 300 108", role: "img", "aria-label": caption };
  return figure(svg("svg", chart, svg("path", { class: "levels", d: "M4 4H296M4 54H296" }), curve, dots), caption);
}
