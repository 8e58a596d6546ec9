// A card for each unit, with − and + on its stats; the tracks; and the way to add more.

import { button, h, refill } from "../kit/dom.js";
import { stepper } from "../kit/numbers.js";
import { signed, spelt } from "../kit/words.js";
import { openUnit } from "../sheets/unit.js";
import { musterForms } from "./muster.js";

/** Taps on − and + that come closer together than this make one entry. */
const GATHER_MS = 600;

export function forcesPane(journal) {
  const [cards, muster] = [h("div.stack"), musterForms(journal)];
  /** The changes that are still being tapped in, by the start of their line. */
  const gathering = new Map();

  async function send(start) {
    const { change } = gathering.get(start);
    gathering.delete(start);
    if (change && !(await journal.enter(`${start} ${signed(change)}`))) show(journal.view);
  }

  function adjuster(start, label, value, fullName) {
    let shown = value + (gathering.get(start)?.change ?? 0);
    const step = (by) => {
      const { change = 0, timer } = gathering.get(start) ?? {};
      clearTimeout(timer);
      gathering.set(start, { change: change + by, timer: setTimeout(send, GATHER_MS, start) });
      return (shown += by);
    };
    return stepper(label, shown, step, fullName);
  }

  function unitCard(unit, side) {
    const { id, name, kind, fate, tags, traits, stats, place, strength } = unit;
    const described = traits.map(([trait, value]) => `${spelt(trait)}: ${value}`);
    const facts = [kind && spelt(kind), ...described, place && `At ${place}`].filter(Boolean);
    const conditions = [...new Set([fate, ...tags])].filter(Boolean).map((tag) => h("span.pill.tag", tag));
    const stat = ([own, value]) => adjuster(`adjust ${id} ${own}`, spelt(own), value, `${own} for ${name}`);
    return h(
      fate ? "article.card.unit.gone" : "article.card.unit",
      { "data-side": side, "aria-label": name },
      h(
        "header",
        h("h3", name),
        conditions,
        button("Edit", () => openUnit(journal, id), "bare", { "aria-label": `Edit ${name}` }),
      ),
      !fate &&
        strength?.full > 0 &&
        h("progress", { value: strength.now, max: strength.full, "aria-label": strength.stat }),
      facts.length > 0 && h("p.faint", facts.join(" · ")),
      !fate && h("div.stats", stats.map(stat)),
    );
  }

  function show(view) {
    const army = ({ id, name, objective, player, score, colour = -1 }) => {
      const units = view.units.filter((unit) => unit.side === id).sort((a, b) => Boolean(a.fate) - Boolean(b.fate));
      const ground = view.held.filter(([, side]) => id && side === id).map(([own]) => own);
      const facts = [
        player && `Played by ${player}`,
        Number.isFinite(score) && `Score ${score}`,
        ground.length > 0 && `Holds: ${ground.join(", ")}`,
      ].filter(Boolean);
      const about = [objective, facts.join(" · ")].filter(Boolean).map((line) => h("p.faint", line));
      const heading = h("div", h("h2", name), about);
      const grid = h(
        "div.units",
        units.map((unit) => unitCard(unit, colour)),
      );
      return (about.length > 0 || units.length > 0) && h("section.stack", heading, grid);
    };
    const tracks = view.tracks.map(([name, value]) => adjuster(`track ${name}`, spelt(name), value, name));
    const decks = view.decks.filter(([, left]) => left).map(([name, left]) => `${spelt(name)}: ${left}`);
    refill(
      cards,
      [...view.sides, { id: null, name: "On no side" }].map(army),
      tracks.length > 0 && h("section.stack", h("h2", "Tracks"), h("div.card.stats", tracks)),
      decks.length > 0 && h("p.faint", `Cards left in the pile. ${decks.join(" · ")}`),
    );
    muster.show(view);
  }
  return { element: h("div.scroll.stack", muster.element, cards), show };
}
