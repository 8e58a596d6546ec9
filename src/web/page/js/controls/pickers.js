// A control for each kind of parameter. Each reports the words that it holds to `change`.

import { chip, field, group, h, PLAIN_TYPING } from "../kit/dom.js";
import { numbersFrom, stepper } from "../kit/numbers.js";
import { capitalised, signed, spelt } from "../kit/words.js";
import { pointPicker } from "./point-picker.js";

const MOST_NUMBER_CHIPS = 10;
/** A number that can be larger is typed. */
const MOST_STEPS = 500;

/** `refused` promises the rule against each choice, if any; `unit` gives the unit that the command is for. */
export function picker(moment, param, words, change, { refused, unit } = {}) {
  const name = param.label;
  const [low, high] = param.range ?? [];
  if (param.kind === "flag") return toggles([{ word: param.name, label: name }], words, change);
  if (param.kind === "share") return shares({ ...param, label: moment.view.advice?.now ?? name }, change);
  if (param.kind === "point") return pointPicker(moment, param, words, change, unit);
  if (param.kind === "signed") return counter(name, [-99, 99], change, signed);
  const few = high - low < MOST_NUMBER_CHIPS && numbersFrom(low, high).map((n) => ({ word: `${n}`, label: `${n}` }));
  const choices = param.choices ?? few;
  if (choices) {
    const labelled = choices.map((choice) => (param.kind === "unit" ? withUnit(choice, moment.view) : choice));
    const chips = toggles(labelled, words, change, param.repeats && param.kind === "unit");
    refused?.then((rules) => rules.forEach((rule, index) => rule && dim(chips[index], rule)));
    return group(
      param.optional ? `${name}, if you like` : name,
      h(param.kind === "unit" ? "div.choices" : "div.chips", chips),
    );
  }
  if (high <= MOST_STEPS) return counter(name, param.range, change, String);
  const kind = param.range ? { type: "number", min: low, max: high, inputmode: "numeric" } : PLAIN_TYPING;
  return field(
    param.optional ? `${name}, if you like` : name,
    h("input", { value: words[0], oninput: reporting(change), ...kind }),
  );
}

/** A unit's choice, with its side's colour and how it stands. */
export function withUnit(choice, view) {
  const unit = view.units.find(({ id }) => id === choice.word);
  const nameOf = (id) => view.names.find(([own]) => own === id)?.[1] ?? spelt(id);
  const strength = unit?.strength && `${nameOf(unit.strength.stat)} ${unit.strength.now}`;
  const detail = [strength, ...(unit?.tags ?? []).map(nameOf)].filter(Boolean).join(", ");
  return { ...choice, label: unit?.label ?? choice.label, detail, side: view.sides.find(({ id }) => id === unit?.side)?.colour ?? -1 };
}

/** Chips of which one can be on, or with `isMany` several. */
export function toggles(choices, words, change, isMany = false) {
  const toggle = (word) => {
    words = words.includes(word) ? words.filter((own) => own !== word) : [...(isMany ? words : []), word];
    chips.forEach((own, index) => own.setAttribute("aria-pressed", words.includes(choices[index].word)));
    change(words);
  };
  const chips = choices.map(({ word, label, detail, side }) =>
    chip([capitalised(label), detail && h("small", detail)], words.includes(word), () => toggle(word), {
      "data-side": side,
      value: word,
    }),
  );
  return chips;
}

/** It can still be tapped, because the table can overrule the referee. */
function dim(element, rule) {
  element.classList.add("refused");
  element.title = capitalised(rule);
}

/** It starts at nothing, and steps back to nothing. */
function counter(name, [low, high], change, show) {
  let number = 0;
  return stepper(name, 0, (by) => {
    number = Math.min(number + by, high);
    if (number < low) number = low < 0 || (by > 0 && low > 0) ? low : 0;
    change(number ? [String(number)] : []);
    return number ? show(number) : 0;
  });
}

function shares({ label: name, choices }, change) {
  const counts = new Map();
  const row = ({ word, label }) => {
    const count = ([number]) => {
      counts.set(word, number);
      change([...counts].filter(([, own]) => own).map((pair) => pair.join(" ")));
    };
    return counter(label, [0, 99], count, String);
  };
  return group(name, choices.map(row));
}

function reporting(change) {
  return ({ target }) => change([target.value.trim()].filter(Boolean));
}
