// @ts-check
// Play: what has just happened, and under the thumb, what can be done next.

import { link, showTab } from "../address.js";
import { controls } from "../controls/controls.js";
import { isMine } from "../device.js";
import { button, fill, h, painted, refill, settle } from "../kit/dom.js";
import { toast } from "../kit/notice.js";
import { platform } from "../platform.js";
import { openCampaign } from "../sheets/annals.js";
import { FORCES_EXAMPLES } from "../sheets/examples.js";
import { openImport } from "../sheets/import.js";
import { openNotes } from "../sheets/notes.js";
import { entryList } from "./entries.js";
import { savedArmies } from "./saved-armies.js";

/** @import { GameView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

/** Buttons that somebody else has changed take longer to notice. */
const SURPRISE_MS = 800;

/** @param {Journal} journal */
export function playPane(journal) {
  const feed = h("div.feed");
  /** @type {HTMLElement} */
  const dock = h("div.dock.stack", { tabindex: -1 });
  const earlier = savedArmies(journal);
  const spoken = h("p.unseen", { role: "status" });
  /** The view that the dock was drawn for. @type {?GameView} */
  let drawn = null;
  /** @type {?{ update?: (view: GameView) => void }} */
  let inHand = null;

  /**
   * @param {string} line
   * @param {?GameView} [seen]
   */
  async function send(line, seen = drawn) {
    if (dock.ariaBusy === "true") return;
    dock.ariaBusy = "true";
    // What was understood is shown first. The buttons take no tap for a moment anyway.
    const then = async () => {
      dock.ariaBusy = "true";
      await painted();
      dock.ariaBusy = "false";
      const { turn, is_refereed: isRefereed } = journal.view;
      if (seen && !isRefereed && turn > seen.turn) toast(`Turn ${turn} had begun meanwhile, so this is in turn ${turn}.`);
      draw(journal.view);
      show(journal.view);
    };
    if (await journal.enter(line, { seen, then })) return;
    dock.ariaBusy = "false";
    show(journal.view);
  }

  /**
   * @param {GameView} view
   * @param {number} [settleMs]
   */
  function draw(view, settleMs) {
    if (drawn) settle(dock, settleMs);
    drawn = view;
    const isBare = !view.is_refereed && !view.question && !view.result && (!view.turn || !view.units.length);
    const content = isBare ? welcome(journal, earlier.element) : controls({ journal, view, send });
    if (isBare) earlier.show(view);
    inHand = content;
    dock.classList.toggle("fixed", Boolean(content.update));
    refill(dock, view.result && !view.question && result(view, journal.name), content);
    dock.scrollTop = 0;
    fill(spoken, view.question?.ask ?? view.advice?.now ?? "");
  }

  /** @param {GameView} view */
  function show(view) {
    if (dock.ariaBusy === "true") return;
    fill(feed, entryList(journal, view.recent, { intro: view.turn === 0 && view.intro }));
    if (!drawn) return draw(view);
    if (placeIn(view) === placeIn(drawn)) return;
    const isFree = !view.question && !view.result && view.branch === drawn.branch;
    if (isFree && view.turn > 0 && inHand?.update) return inHand.update(view);
    // An order that is half made can still be given: it is refused if it now conflicts.
    if (isFree && !drawn.question && dock.querySelector(".composer")) return;
    draw(view, isMine((view.redo ?? view.undo)?.by) ? undefined : SURPRISE_MS);
  }

  // Leaving such an order shows what could be done before.
  dock.addEventListener("click", () => drawn !== journal.view && !inHand?.update && show(journal.view));
  return { element: [feed, spoken, dock], show };
}

/** It is the same after a note or a photo. @param {GameView} view */
function placeIn({ branch, recent, digest }) {
  return JSON.stringify([branch, recent.filter((entry) => !entry.commentary).at(-1)?.n, digest]);
}

/** @param {Journal} journal @param {HTMLElement} earlierArmies */
function welcome(journal, earlierArmies) {
  const { sides, units } = journal.view;
  const armies = sides.map(({ id, name, colour }) => {
    const names = units.filter((unit) => unit.side === id).map((unit) => unit.name);
    return h("p.mustered", { "data-side": colour }, h("strong", `${name}: `), names.join(", ") || "no units yet");
  });
  const isReady = new Set(units.map((unit) => unit.side)).size > 1;
  const advice = isReady
    ? h("p", "Add any more in the same way. Then tap ", h("strong", "Begin turn 1"), " at the top.")
    : [
        h("p.saying", `Type or dictate ${sides.length ? "the other" : "each"} side in the line below, like this:`),
        FORCES_EXAMPLES.slice(Math.min(sides.length, 1)).map((sentence) => h("q", sentence)),
      ];
  const ways = [button("Add units by touch", () => showTab("forces")), button("Paste notes of a game", () => openNotes(journal))];
  const lists = button("Bring in an army list", () => openImport(journal, "roster"));
  return h("div.welcome.stack", h("h2", "Who is fighting?"), armies, earlierArmies, advice, h("div.pair", ways), lists);
}

/**
 * @param {GameView} view
 * @param {string} name
 */
function result(view, name) {
  return h(
    "div.result.stack",
    h("h2", view.result),
    button("Read and post the report", () => showTab("report"), "primary"),
    h(
      "div.row",
      h("a.button.bare", { href: link({ screen: "new", from: name }) }, "Next battle"),
      view.is_sequel && button("The campaign", () => openCampaign(name), "bare"),
    ),
    platform.afterGame?.(name),
  );
}
