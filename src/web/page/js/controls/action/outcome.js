// @ts-check
// What came of an action: each unit's losses and conditions, and any hits and dice.

import { button, chip, field, fill, form, group, h } from "../../kit/dom.js";
import { numbersFrom } from "../../kit/numbers.js";
import { spelt } from "../../kit/words.js";
import { nameOf } from "./unit-board.js";

/** @import { UnitView } from "wardiary-api" */

const QUICK_LOSSES = 4;
/** Each tap adds one, and the tap after this many takes them off again. */
const MOST_MARKERS = 6;

/**
 * It is recorded once every unit's losses have been tapped.
 * @param {object} step
 * @param {UnitView[]} step.sufferers The target first.
 * @param {string[]} step.conditions Those to offer.
 * @param {string} step.marker What this game counts on a unit that is shot at, such as pins.
 * @param {boolean} step.isAttack Whether it can have hits.
 * @param {(shots: string, effects: string[][]) => unknown} step.record Gets the words for each sufferer.
 */
export function outcome({ sufferers, conditions, marker, isAttack, record }) {
  const warning = h("p.warning", { role: "alert" });
  const [hits, dice] = [0, 1].map((min) => h("input", { type: "number", min, step: 1, inputmode: "numeric" }));
  const parts = sufferers.map((unit) => ({ tags: conditionChips(unit, conditions, marker), losses: lossKeys(unit, attempt) }));

  function attempt() {
    const [fault, culprit] = faultIn(hits, dice) ?? [];
    fill(warning, fault);
    if (culprit) {
      extras.open = true;
      return culprit.focus();
    }
    if (parts.some(({ losses }) => !losses.words())) return;
    const shots = hits.value && (dice.value ? `${hits.valueAsNumber}/${dice.valueAsNumber}` : `${hits.valueAsNumber}h`);
    const effects = parts.map(({ losses, tags }) => [...tags.words(), ...(losses.words() ?? [])]);
    record(shots, effects);
  }

  const isMelee = parts.length > 1;
  const tagRows = parts.map(({ tags }, index) => group(`Conditions for ${nameOf(sufferers[index])}, if any`, tags.element));
  /** @type {HTMLDetailsElement} */
  const extras = h(
    "details.extras",
    h("summary", isMelee ? "Conditions, hits and dice" : "Hits and dice"),
    h("div.stack", isMelee && tagRows, h("div.pair", field("Hits", hits), field("Dice thrown", dice))),
  );
  const keys = parts.map(({ losses }) => losses.element);
  return {
    element: [isAttack && extras, !isMelee && tagRows, h("div.losses.stack", warning, keys)],
    isBegun: () =>
      Boolean(hits.value || dice.value) || parts.some(({ tags, losses }) => tags.words().length || losses.isBegun()),
  };
}

/**
 * @param {HTMLInputElement} hits
 * @param {HTMLInputElement} dice
 * @returns {?[string, HTMLInputElement]}
 */
function faultIn(hits, dice) {
  if (!hits.validity.valid) return ["Hits must be a whole number, 0 or more.", hits];
  if (!dice.validity.valid) return ["Dice must be a whole number, 1 or more.", dice];
  if (dice.value && !hits.value) return [`How many of the ${dice.value} dice hit? Say, then tap the losses again.`, hits];
  if (dice.value && hits.valueAsNumber > dice.valueAsNumber) return ["There are more hits than dice.", hits];
  return null;
}

/**
 * @param {UnitView} unit
 * @param {string[]} conditions
 * @param {string} marker
 */
function conditionChips(unit, conditions, marker) {
  const tags = [...new Set([...unit.tags, ...conditions])];
  const chips = tags.map((tag) => {
    const own = chip(spelt(tag), unit.tags.includes(tag), () => own.setAttribute("aria-pressed", !isOn(own)));
    return own;
  });
  /** @param {Element} own */
  const isOn = (own) => own.getAttribute("aria-pressed") === "true";
  let added = 0;
  const counter = chip(`${spelt(marker)} +1`, false, () => {
    added = (added + 1) % (MOST_MARKERS + 1);
    counter.textContent = `${spelt(marker)} +${added || 1}`;
    counter.setAttribute("aria-pressed", String(added > 0));
  });
  const words = () => [
    ...(added ? [`${marker}+${added}`] : []),
    ...tags.flatMap((tag, index) => (isOn(chips[index]) === unit.tags.includes(tag) ? [] : `${isOn(chips[index]) ? "+" : "-"}${tag}!`)),
  ];
  return { element: h("div.chips.tight", counter, chips), words };
}

/**
 * @param {UnitView} unit
 * @param {() => void} onPick
 */
function lossKeys(unit, onPick) {
  const { strength } = unit;
  /** @type {?string[]} */
  let words = null;
  const row = h("div.loss-keys");
  const typed = h("input", { type: "number", step: 1, required: true, inputmode: "numeric", "aria-label": `Losses to ${nameOf(unit)}` });

  /**
   * @param {string[]} picked
   * @param {Element} [pressed]
   */
  function pick(picked, pressed) {
    words = picked;
    for (const own of row.children) own.setAttribute("aria-pressed", own === pressed);
    onPick();
  }
  /**
   * @param {string | number} label
   * @param {string[]} picked
   */
  function key(label, picked) {
    const own = button(label, () => pick(picked, own), typeof label === "number" ? "key" : "key wordy");
    return own;
  }
  /** @param {number} count */
  const lost = (count) => (count ? [`-${count}`] : []);
  function askNumber() {
    if (strength) Object.assign(typed, { min: -strength.now, max: strength.now });
    // Players write a loss of two as 2 or as -2.
    const submit = () => pick(lost(Math.abs(typed.valueAsNumber)));
    row.replaceWith(form(submit, h("div.entry-row", typed, h("button.primary", "OK"))));
    typed.focus();
  }

  const most = strength?.now ?? Infinity;
  const counts = numbersFrom(0, Math.min(most - 1, strength ? QUICK_LOSSES : 2));
  fill(
    row,
    counts.map((count) => key(count, lost(count))),
    most > counts.length && button("More…", askNumber, "key wordy"),
    key(strength && most > 1 ? `All ${most}` : "Destroyed", strength && most > 0 ? lost(most) : ["fate=destroyed"]),
  );
  const legend = `${strength ? `${spelt(strength.stat)} lost by` : "Damage to"} ${nameOf(unit)}`;
  const lacksWounds = unit.traits.some(([name, text]) => name === "wounds-each" && text === "?");
  const advice = lacksWounds && h("small", "Its list gives no wounds. To count them, set its Wounds each under Forces.");
  return { element: group(legend, row, advice), words: () => words, isBegun: () => Boolean(words || typed.value) };
}
