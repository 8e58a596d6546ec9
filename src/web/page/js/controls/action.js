// An action in a game with no referee: who, at whom, and the losses.

import { showTab } from "../address.js";
import { button, field, group, h, PLAIN_TYPING, refill, settle } from "../kit/dom.js";
import { iconButton } from "../kit/icons.js";
import { keys, numbersFrom } from "../kit/numbers.js";
import { asWord } from "../kit/words.js";
import { toggles, withUnit } from "./pickers.js";

const SHOWN_VERBS = 6;
const SHOWN_TAGS = 5;
const QUICK_LOSSES = 5;

export function actionControls({ journal, view, send }) {
  const element = h("div.composer.stack");
  const swap = (...content) => settle(refill(element, content));
  const rank = (unit) => view.sides.findIndex(({ id }) => id === unit.side);
  const units = view.units.filter((unit) => !unit.fate).sort((a, b) => rank(a) - rank(b));
  const likeliest = (used, usual, count) => [...new Set([...used, ...usual])].slice(0, Math.max(count, used.length));
  const asChoices = (words) => words.map((word) => ({ word, label: word }));
  const unitChips = (some, pick) => {
    const choices = some.map(({ id, name }) => withUnit({ word: id, label: name }, view));
    return h(
      "div.choices",
      toggles(choices, [], ([id]) => pick(units.find((unit) => unit.id === id))),
    );
  };
  const head = (back, title) => h("div.row", iconButton("back", "Back", back), h("h2", title));

  function who() {
    const turn = button(
      view.turn ? "Next turn" : "Begin turn 1",
      () => send("turn"),
      view.turn || !units.length ? "" : "primary",
    );
    const forces = !view.turn && button("Add forces", () => showTab("forces"), units.length ? "" : "primary");
    const actors = group(
      "Who acts?",
      unitChips(units, (actor) => swap(what(actor))),
    );
    return [
      units.length ? actors : h("p.status", "Begin with the forces on each side."),
      h("div.go.row", forces, turn),
    ];
  }

  function what(actor) {
    const verbs = likeliest([journal.common.actions[0], ...view.used_verbs], journal.common.actions, SHOWN_VERBS);
    let [verb] = verbs;
    const choose = (word) => (verb = word || verbs[0]);
    const other = h("input.chip", { "aria-label": "Another verb", placeholder: "Other…", ...PLAIN_TYPING });
    const chips = toggles(asChoices(verbs), [verb], ([word]) => choose(word));
    other.addEventListener("input", () => {
      choose(other.value.trim().replace(/\s+/g, "-"));
      chips.forEach((own) => own.setAttribute("aria-pressed", own.value === verb));
    });
    const isFriend = (unit) => Number(unit.side === actor.side);
    const others = units.filter((unit) => unit !== actor).sort((a, b) => isFriend(a) - isFriend(b));
    return [
      head(() => swap(who()), actor.name),
      h("div.chips.tight", { role: "group", "aria-label": "Does what?" }, chips, other),
      others.length > 0 &&
        group(
          "At whom?",
          unitChips(others, (target) => swap(effects(actor, verb, target))),
        ),
      h(
        "div.go",
        button("No target", () => send(`${actor.id} ${asWord(verb)}`)),
      ),
    ];
  }

  function effects(actor, verb, target) {
    let tags = [];
    const number = (label) => h("input", { type: "number", min: 0, inputmode: "numeric", "aria-label": label });
    const [hits, dice, many] = ["Hits", "Dice thrown", "Losses"].map(number);
    const record = (losses) => {
      const shots = hits.value && [hits.value, dice.value].filter(Boolean).join("/");
      const words = [
        actor.id,
        asWord(verb),
        target.id,
        shots,
        losses > 0 && `-${losses}`,
        ...tags.map((tag) => `+${tag}`),
      ];
      send(words.filter(Boolean).join(" "));
    };
    const usualTags = likeliest(view.used_tags, journal.common.tags, SHOWN_TAGS).filter(
      (tag) => !target.tags.includes(tag),
    );
    const conditions = toggles(
      asChoices([...new Set([...usualTags, "destroyed"])]),
      [],
      (words) => (tags = words),
      true,
    );
    const quick = numbersFrom(0, QUICK_LOSSES).map((losses) => button(losses, () => record(losses), "key"));
    const numbers = h(
      "div.entry-row",
      field("Hits", hits),
      field("Of dice", dice),
      field("Losses", many),
      button("Record", () => record(many.value)),
    );
    return [
      head(() => swap(what(actor)), `${actor.name}: ${verb} → ${target.name}`),
      group("Conditions, if any", h("div.chips.tight", conditions)),
      h("details", h("summary", "Hits, dice or heavier losses"), numbers),
      group(target.strength ? `Losses, out of ${target.strength.now}` : "Losses", keys(quick, ".six")),
    ];
  }
  return refill(element, who());
}
