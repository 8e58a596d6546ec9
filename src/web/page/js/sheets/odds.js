// The chances from one moment, and after any move that the player wants to weigh.

import { controls } from "../controls/controls.js";
import { h, refill } from "../kit/dom.js";
import { awaiting } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";

const GAMES = 1000;

export function openOdds(journal, view) {
  const [results, method, candidates] = [h("div.stack"), h("p.faint"), h("div")];
  // Closing the sheet stops the runs.
  const runs = new AbortController();

  function run(line) {
    const odds = journal.get("odds", { at: view.entry, line, games: GAMES }, { signal: runs.signal }).then((found) => {
      refill(
        method,
        `wardiary played the rest ${found.games} times`,
        found.unfinished ? `, and did not finish ${found.unfinished}. ` : ". ",
        "The small figures show how far off each chance may be. ",
        found.policy.replaceAll("`", ""),
      );
      const draws = found.draw.value > 0 ? [{ name: "A draw", chance: found.draw }] : [];
      return [...found.sides, ...draws].map((own, index) => chanceBar(own, view.sides[index]?.colour ?? -1));
    });
    const heading = h("h3", line ? "With that move" : "As it stands");
    if (line) name(line, heading);
    const card = h("div.card.stack", heading, awaiting(odds, "Playing it out…"));
    results.append(card);
    card.scrollIntoView({ block: "nearest" });
    refill(candidates, controls({ journal, view, send: run, isTrial: true }));
  }

  async function name(line, heading) {
    const [described] = await journal.ask("describe", {}, { at: String(view.entry), lines: [line] }).catch(() => []);
    if (described?.words) refill(heading, `If: ${described.words}`);
  }

  run();
  openSheet(
    view.entry === journal.view.entry ? "Who is likely to win?" : "Who was likely to win then?",
    results,
    h("details", h("summary", "Weigh up a move"), candidates),
    method,
  );
  results.closest("dialog").addEventListener("close", () => runs.abort(), { once: true });
}

function chanceBar({ name, chance: { value, low, high } }, colour) {
  const figures = [
    h("strong", `${Math.round(value * 100)}%`),
    h("small", ` ${Math.floor(low * 100)}–${Math.ceil(high * 100)}`),
  ];
  return h(
    "div.chance",
    { "data-side": colour },
    h("span", name),
    h("span", figures),
    h("progress", { value, "aria-label": name }),
  );
}
