// @ts-check
// The report, to read, to edit and to post.

/** @import { BlockView, EpisodeView, GameView, OutlineView, ReportView, SectionView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
import { chanceChart } from "../controls/chances.js";
import { mapPicture } from "../controls/map-view.js";
import { photoImage } from "../controls/photo.js";
import { textBlock } from "../controls/text-blocks.js";
import { button, chip, fill, h, refill } from "../kit/dom.js";
import { explain, waiting } from "../kit/notice.js";
import { keepingPlace } from "../kit/place.js";
import { openPhotoEditor } from "../sheets/commentary.js";
import { editEpisode, openEpisode, openOpening } from "../sheets/episode.js";
import { openReview } from "../sheets/review.js";
import { openSharing } from "../sheets/sharing.js";
import { openWhatIfs } from "../sheets/what-ifs.js";
import { getStyled } from "../styled.js";

/** @param {Journal} journal */
export function reportPane(journal) {
  const [article, progress] = [h("article.report"), h("div.working")];
  const scroller = h("div.scroll", article);
  const lengths = h("div.segments", { role: "group", "aria-label": "Length" });
  const post = button("Post or save it", () => openSharing(journal, short), "primary");
  /** The blocks on the screen, which are used again so that no picture has to load twice. @type {Map<string, unknown>} */
  let drawn = new Map();
  let [short, wanted, isSimulating] = [false, 0, false];

  /** @param {boolean} quick */
  async function load(quick) {
    const own = wanted;
    const report = await getStyled(journal, "report", { short, quick });
    if (own !== wanted) return;
    const old = drawn;
    drawn = new Map();
    /** @param {BlockView} block */
    const draw = (block) => {
      const key = JSON.stringify(block);
      const nodes = (!drawn.has(key) && old.get(key)) || blockOf(journal, block);
      drawn.set(key, nodes);
      return nodes;
    };
    keepingPlace(scroller, () => refill(article, layOut({ journal, report, draw, short })));
  }

  /** Simulation cannot be stopped, so only one runs at a time, and then another if the game has moved on. */
  async function simulate() {
    isSimulating = true;
    const own = wanted;
    await load(false).finally(() => (isSimulating = false));
    if (own !== wanted) await simulate();
  }

  /** @param {string} label @param {boolean} isShort */
  function length(label, isShort) {
    return chip(label, short === isShort, () => {
      short = isShort;
      show(journal.view);
    });
  }

  /** @param {GameView} view */
  async function show(view) {
    wanted++;
    refill(lengths, length("Full", false), length("Short", true));
    if (!article.hasChildNodes()) fill(article, waiting("Writing it up…"));
    try {
      await load(view.is_refereed);
      if (isSimulating || !view.is_refereed) return;
      fill(progress, waiting("Working out the turning points…"));
      await simulate();
    } catch (error) {
      fill(article, h("div.card", { role: "alert" }, explain(/** @type {any} */ (error))));
    }
    fill(progress);
  }
  journal.addEventListener("restyled", () => show(journal.view));
  return { element: [h("div.report-bar", lengths, post), scroller, progress], show };
}

/** @typedef {{ journal: Journal, report: ReportView, draw: (block: BlockView) => unknown, short: boolean }} Page */

/** @param {string} subject @param {() => void} onclick */
function editButton(subject, onclick) {
  return button("Edit", onclick, "bare", { "aria-label": `Edit ${subject}` });
}

/** @param {Page} page */
function layOut(page) {
  const { journal, report, draw, short } = page;
  const battle = report.sections.find(({ episodes }) => episodes.some(({ entry }) => entry));
  /** @param {SectionView} section */
  const sectionOf = (section) => [
    section.heading && h("h3", { "data-key": section.heading }, section.heading),
    section.blocks.map(draw),
    section === battle ? battleOf(page, section.episodes) : section.episodes.map((own) => episodeOf(page, own)),
  ];
  const title = h("div", h("h2", report.title), h("p.faint", report.byline));
  return [
    h(
      "header",
      { "data-key": "title" },
      title,
      editButton("the title and opening", () => openOpening(journal)),
    ),
    report.sections.map(sectionOf),
    !battle && !short && battleOf(page, []),
    h(
      "div.pair",
      button("Luck or judgement?", () => openReview(journal)),
      button("What-ifs", () => openWhatIfs(journal)),
    ),
  ];
}

/** An episode that is left out keeps its place, with the way to put it back. @param {Page} page @param {EpisodeView[]} told */
function battleOf(page, told) {
  const { journal, report, draw } = page;
  return report.outline.map((outline) => {
    const episode = told.find(({ entry }) => entry === outline.entry);
    if (!outline.omitted) return episode && episodeOf(page, episode, outline);
    const name = [outline.when, outline.heading].filter(Boolean).join(": ") || "a part of the battle";
    const restore = () => editEpisode(journal, report, outline, { omitted: false });
    const row = h(
      "div.left-out",
      h("span", `Left out: ${name}`),
      button("Put back", restore, "bare", { "aria-label": `Put back ${name}` }),
    );
    return h("section.episode", { "data-key": outline.entry }, row, episode?.blocks.map(draw));
  });
}

/** @param {Page} page @param {EpisodeView} episode @param {OutlineView} [outline] Only the battle's can be edited. */
function episodeOf({ journal, report, draw }, { when, heading, highlighted, blocks }, outline) {
  const prose = blocks.flatMap((block) => (block.kind === "paragraph" && !block.footnote ? [block.text] : []));
  const edit =
    outline &&
    editButton(when || heading || "this part", () => openEpisode(journal, report, outline, prose.join("\n\n")));
  const head = h("header", h("div", when && h("p.legend", when), heading && h("h4", heading)), edit);
  return h(
    `section.episode${highlighted ? ".highlighted" : ""}`,
    { "data-key": outline?.entry },
    head,
    blocks.map(draw),
  );
}

/** @param {Journal} journal @param {BlockView} block */
function blockOf(journal, block) {
  switch (block.kind) {
    case "map":
      return h("figure", h("div.map-frame", mapPicture(block.svg, journal)), h("figcaption", block.caption));
    case "photo": {
      const edit = editButton("the photo", () => openPhotoEditor(journal, block.file));
      return h("figure", photoImage(journal, block, block.caption), h("figcaption", h("span", block.caption), edit));
    }
    case "chances":
      return chanceChart(block.side, block.points);
    default:
      return textBlock(block);
  }
}
