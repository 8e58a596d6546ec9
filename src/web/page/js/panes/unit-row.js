// @ts-check
// One unit in the list of forces. It is as high whatever befalls the unit, so that those below it stay put.

/** @import { GameView, UnitView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

import { adjuster } from "../controls/adjuster.js";
import { button, fill, h } from "../kit/dom.js";
import { spelt } from "../kit/words.js";

/** What the game calls a stat, a track or a condition. @param {GameView} view @param {string} id */
export function nameOf(view, id) {
  return view.names.find(([own]) => own === id)?.[1] ?? spelt(id);
}

/** @param {Journal} journal @param {string} id @param {() => void} open */
export function unitRow(journal, id, open) {
  const [name, facts, meter, slot] = [h("strong"), h("small"), h("progress", { "aria-hidden": true }), h("div")];
  const opener = button([name, facts], open, "bare opener");
  const element = h("li.unit-row", opener, slot, meter);
  let drawn = "";
  /** @type {{ stat: string, control: ReturnType<typeof adjuster> } | undefined} */
  let main;

  /** @param {UnitView} unit @param {GameView} view */
  function show(unit, view) {
    const now = JSON.stringify(unit);
    if (now === drawn) return;
    drawn = now;
    const { label, fate, tags, stats, traits, strength } = unit;
    const [stat, value] = strength ? [strength.stat, strength.now] : (stats[0] ?? []);
    const others = [...stats.filter(([own]) => own !== stat), ...traits];
    const conditions = fate ? [`Out: ${spelt(fate).toLowerCase()}`] : tags.map((tag) => nameOf(view, tag));
    element.className = fate ? "unit-row gone" : "unit-row";
    opener.disabled = false;
    opener.setAttribute("aria-label", `Edit ${label}`);
    name.textContent = label;
    fill(
      facts,
      conditions.map((condition) => h(fate ? "span" : "mark", condition)),
      !fate && others.map(([own, amount]) => `${nameOf(view, own)} ${amount}`).join(" · "),
    );
    meter.hidden = Boolean(fate) || !strength?.full;
    Object.assign(meter, { max: Math.max(strength?.full ?? 1, 1), value: strength?.now ?? 0 });
    slot.hidden = Boolean(fate) || !stat;
    if (!stat) return;
    if (main?.stat !== stat) {
      main = { stat, control: adjuster(journal, `adjust ${id} ${stat}`, strength ? 0 : undefined) };
      fill(slot, main.control.element);
    }
    main.control.show(value, `${nameOf(view, stat).toLowerCase()} for ${label}`, nameOf(view, stat));
  }

  /** Holds the place of a unit that has been deleted or has changed sides. */
  function vacate() {
    drawn = "";
    element.className = "unit-row gone";
    opener.disabled = slot.hidden = meter.hidden = true;
    fill(facts, "No longer here");
  }
  return { element, show, vacate };
}
