// @ts-check
// The frame around an open game. A phone shows one pane at a time; a wider screen keeps play beside the others.

import { address, link, showTab } from "./address.js";
import { stayAwake } from "./frame/awake.js";
import { banners } from "./frame/banners.js";
import { whenFingersLift } from "./frame/fingers.js";
import { lastLine } from "./frame/last-line.js";
import { sayLine } from "./frame/say.js";
import { standing } from "./frame/standing.js";
import { button, h } from "./kit/dom.js";
import { backLink, icon, iconButton } from "./kit/icons.js";
import { capitalised } from "./kit/words.js";
import { forcesPane } from "./panes/forces.js";
import { mapPane } from "./panes/map.js";
import { playPane } from "./panes/play.js";
import { reportPane } from "./panes/report.js";
import { storyPane } from "./panes/story.js";
import { openMenu } from "./sheets/menu.js";

/** @import { GameView } from "wardiary-api" */
/** @import { Journal } from "./journal.js" */
/** @typedef {{ element: unknown, show: (view: GameView) => unknown }} Part */

const WIDE = matchMedia("(min-width: 860px)");
/** Each is shown a view only while it can be seen. @type {Record<string, (journal: Journal) => Part>} */
const PANES = { play: playPane, forces: forcesPane, map: mapPane, story: storyPane, report: reportPane };

/** @param {Journal} journal */
export function gameScreen(journal) {
  const panes = Object.entries(PANES).map(([name, make]) => {
    const { element, show } = make(journal);
    const tab = button([icon(name), capitalised(name)], () => showTab(name), "bare");
    const section = h(`section.pane.${name}-pane`, { "aria-label": capitalised(name) }, element);
    return { name, show, tab, section, seen: /** @type {?GameView} */ (null) };
  });
  const [score, warnings, last, say] = [standing(journal), banners(journal), lastLine(journal), sayLine(journal)];

  function update() {
    const { view } = journal;
    const asked = Object.hasOwn(PANES, address().tab) ? address().tab : "play";
    const current = WIDE.matches && asked === "play" ? "forces" : asked;
    document.title = `${view.title} · wardiary`;
    for (const part of [score, warnings, last, say]) part.show(view);
    for (const pane of panes) {
      const isAlways = WIDE.matches && pane.name === "play";
      pane.tab.hidden = isAlways;
      pane.tab.setAttribute("aria-current", pane.name === current);
      pane.tab.classList.toggle("waits", pane.name === "play" && Boolean(view.question));
      pane.section.hidden = pane.name !== current && !isAlways;
      if (!pane.section.hidden && pane.seen !== view) pane.show((pane.seen = view));
    }
  }

  const { signal } = journal;
  addEventListener("hashchange", () => signal.aborted || update(), { signal });
  WIDE.addEventListener("change", update, { signal });
  journal.subscribe(whenFingersLift(update, signal));
  stayAwake(journal);
  const menu = iconButton("more", "Menu", () => openMenu(journal));
  const tabs = panes.map((pane) => pane.tab);
  return h(
    "main.game",
    h("header.top", backLink(link()), score.heading, menu, score.element),
    warnings.element,
    panes.map((pane) => pane.section),
    h("div.voice", h("div.notice-slot"), last.element, say.element),
    h("nav.tabs", { "aria-label": "Panes" }, tabs),
  );
}
