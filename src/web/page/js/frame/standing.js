// @ts-check
// The top of every tab: the turn, whose go it is and the score.

import { confirm } from "../kit/confirm.js";
import { button, fill, h, refill, settle } from "../kit/dom.js";
import { capitalised, spelt, turnName } from "../kit/words.js";
import { openScore } from "../sheets/score.js";
import { openTurn } from "../sheets/turn.js";

/** @import { GameView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

const MOST_FLAGS = 4;

/** @param {Journal} journal */
export function standing(journal) {
  const [title, now] = [h("h1"), h("p")];
  const tally = button("", () => openScore(journal), "tally");
  const tracks = h("div.tracks", { tabindex: 0, role: "group", "aria-label": "How things stand" });
  const next = button("", () => endTurn(), "next-turn");
  const go = button("Whose go?", () => openTurn(journal), "bare whose-go");
  let seen = journal.view;

  async function endTurn() {
    const view = seen;
    if (view.turn > 0 && !hasBeenPlayed(view)) {
      const words = `Nothing has been recorded in turn ${view.turn} yet.`;
      if (!(await confirm({ title: `End turn ${view.turn} too?`, words, action: "End it", otherwise: "Not yet" }))) return;
    }
    next.disabled = true;
    await journal.enter("turn", { seen: view });
    next.disabled = false;
    settle(next);
  }

  /** @param {GameView} view */
  function show(view) {
    seen = view;
    const active = view.sides.find((side) => side.id === view.active);
    const when = view.result ? ["Game over", turnName(view.turn)] : [turnName(view.turn), view.phase && (new Map(view.names).get(view.phase) ?? spelt(view.phase))];
    fill(title, view.title);
    fill(now, h("strong", when.filter(Boolean).join(" · ")), !view.result && active && ` · ${active.name} to play`);
    tracks.hidden = !view.is_refereed;
    tally.hidden = view.is_refereed;
    next.hidden = go.hidden = view.is_refereed || Boolean(view.result);
    if (view.is_refereed) return refill(tracks, pills(view));
    refill(tally, h("span.unseen", "Score: "), scores(view), view.sides.length > 0 && h("span.plus", { "aria-hidden": true }, "+"));
    fill(next, view.turn ? "End turn" : "Begin turn 1");
    go.hidden ||= !view.turn;
    next.classList.toggle("primary", !view.turn && view.units.length > 0);
  }

  return { heading: [h("div.heading", title, now), go], element: h("div.standing", tally, tracks, next), show };
}

/** Whether anything has been played since the turn began. @param {GameView} view */
function hasBeenPlayed({ recent, turn }) {
  const played = recent.filter((entry) => !entry.commentary);
  return played.length === 0 || played.at(-2)?.turn === turn || played.length === 1;
}

/** @param {GameView} view */
function scores({ sides, held }) {
  if (!sides.length) return h("span.faint", "No sides yet");
  return sides.map(({ id, name, colour, score }) => {
    const ground = held.filter(([, holder]) => holder === id).map(([own]) => own);
    const flags = ground.length > 0 && h("small", `${"⚑".repeat(Math.min(ground.length, MOST_FLAGS))} ${ground.join(", ")}`);
    return h("span.side", { "data-side": colour }, h("span", h("span", name), flags), " ", h("strong", score ?? 0));
  });
}

/** @param {GameView} view */
function pills({ sides, held, tracks, names }) {
  /** @param {?string} id */
  const holder = (id) => sides.find((side) => side.id === id)?.name ?? "nobody";
  return [
    ...sides.filter(({ score }) => score !== null).map(({ name, score }) => [name, score]),
    ...held.map(([ground, side]) => [`${capitalised(ground)}:`, holder(side)]),
    ...tracks.map(([name, value]) => [new Map(names).get(name) ?? spelt(name), value]),
  ].map(([name, value]) => h("span.pill", `${name} `, h("strong", value)));
}
