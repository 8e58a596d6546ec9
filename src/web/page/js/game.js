// The frame around an open game. A phone shows one pane at a time; a wider screen keeps play beside the others.

import { address, link, showTab } from "./address.js";
import { button, fill, h } from "./kit/dom.js";
import { backLink, icon, iconButton } from "./kit/icons.js";
import { capitalised, turnName } from "./kit/words.js";
import { forcesPane } from "./panes/forces.js";
import { mapPane } from "./panes/map.js";
import { playPane } from "./panes/play.js";
import { reportPane } from "./panes/report.js";
import { storyPane } from "./panes/story.js";
import { openBranches, openMenu } from "./sheets/menu.js";

const WIDE = matchMedia("(min-width: 860px)");
/** Each makes `{ element, show(view) }`, and is shown a view only while it can be seen. */
const PANES = { play: playPane, forces: forcesPane, map: mapPane, story: storyPane, report: reportPane };

export function gameScreen(journal) {
  const [heading, banners] = [h("div.heading"), h("div.banners")];
  const panes = Object.entries(PANES).map(([name, make]) => {
    const { element, show } = make(journal);
    const tab = button([icon(name), capitalised(name)], () => showTab(name), "bare");
    return { name, show, tab, section: h(`section.pane.${name}-pane`, { "aria-label": capitalised(name) }, element) };
  });

  function update() {
    const { view } = journal;
    const asked = Object.hasOwn(PANES, address().tab) ? address().tab : "play";
    const current = WIDE.matches && asked === "play" ? "forces" : asked;
    document.title = `${view.title} · wardiary`;
    const active = view.sides.find((side) => side.id === view.active);
    fill(
      heading,
      h("h1", view.title),
      h("p", [turnName(view.turn), view.phase, active && `${active.name} to play`, view.game].filter(Boolean).join(" · ")),
    );
    fill(banners, bannersOf(journal));
    for (const pane of panes) {
      const isAlways = WIDE.matches && pane.name === "play";
      pane.tab.hidden = isAlways;
      pane.tab.setAttribute("aria-current", pane.name === current);
      pane.tab.classList.toggle("waits", pane.name === "play" && Boolean(view.question));
      pane.section.hidden = pane.name !== current && !isAlways;
      if (!pane.section.hidden && pane.seen !== view) pane.show((pane.seen = view));
    }
  }

  addEventListener("hashchange", () => journal.signal.aborted || update(), { signal: journal.signal });
  WIDE.addEventListener("change", update, { signal: journal.signal });
  journal.subscribe(update);
  return h(
    "main.game",
    h(
      "header.top",
      backLink(link()),
      heading,
      iconButton("more", "Menu", () => openMenu(journal)),
    ),
    banners,
    panes.map((pane) => pane.section),
    h(
      "nav.tabs",
      { "aria-label": "Panes" },
      panes.map((pane) => pane.tab),
    ),
  );
}

function bannersOf(journal) {
  const { branch, branches, warnings } = journal.view;
  const isWhatIf = branches.some((own) => own.name === branch && own.whatif_after);
  return [
    !journal.isConnected && h("p.banner.bad", { role: "status" }, "wardiary is out of reach. Still trying…"),
    warnings.map((warning) => h("p.banner.bad", capitalised(warning))),
    branch !== branches[0].name &&
      button(
        `${isWhatIf ? "A what-if" : "A branch"}: ${branch}. Tap to leave it.`,
        () => openBranches(journal),
        "banner",
      ),
  ];
}
