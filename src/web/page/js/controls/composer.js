// @ts-check
// Fills in one command from the description of its parameters: first what it needs, a step at a time, then the rest.

import { button, chip, fill, h, refill, settle } from "../kit/dom.js";
import { iconButton } from "../kit/icons.js";
import { asWord, capitalised, signed } from "../kit/words.js";
import { give } from "./advice.js";
import { picker } from "./pickers.js";
import { stepsToward } from "./point-picker.js";

/** @import { LineView, OfferView, ParamView } from "wardiary-api" */
/** @import { Moment } from "./advice.js" */

const MOST_STEPS = 5;
/** By unit, the point that it was last heading for, which the next move starts from. @type {WeakMap<Moment["journal"], Map<string, string>>} */
const goals = new WeakMap();

/**
 * @param {Moment} moment
 * @param {OfferView} offer
 * @param {{ back?: () => void, given?: Record<string, string[]> }} options `given` has the words known already.
 */
export function composer(moment, offer, { back, given = {} }) {
  const { journal, view } = moment;
  const { verb, label, params } = offer;
  const values = new Map(params.map((param) => [param, given[param.name] ?? onlyChoice(param)]));
  /** @param {ParamView} param */
  const wordsOf = (param) => values.get(param) ?? [];
  const steps = params.filter((param) => isStep(param, offer, view));
  const rest = params.filter((param) => !steps.includes(param));
  const [element, warning] = [h("div.composer.stack"), h("p.warning", { role: "status" })];
  const nearer = h("div");
  const go = button("", () => submit(), "primary");
  /** How the unit's way is being given: by a parameter, or by none. @type {ParamView | undefined} */
  let steering = params.find((param) => param.steers);
  /** What is known of each line that has been asked about. @type {Map<string, LineView>} */
  const described = new Map();

  /** @type {(changed?: ParamView, words?: string[]) => string} */
  const lineWith = (changed, words = []) =>
    [verb, ...params.flatMap((param) => spell(param, param === changed ? words : wordsOf(param)))].join(" ");
  const unit = () => params.filter(({ kind }) => kind === "unit").flatMap(wordsOf)[0] ?? offer.mover;
  const isOnMap = () => params.some((param) => param.steers) && view.units.some(({ id, place }) => id === unit() && place);

  /** @param {string[]} lines */
  async function describe(lines) {
    /** @type {LineView[]} */
    const answers = await journal.ask("describe", {}, { at: String(view.entry), lines }).catch(() => []);
    answers.forEach((answer, index) => described.set(lines[index], answer));
    return answers;
  }

  function submit() {
    const line = lineWith();
    goals.get(journal)?.delete(unit() ?? "");
    return give(moment, { line, label, ends: described.get(line)?.ends ?? offer.ends });
  }

  /** @type {(param: ParamView, words: string[]) => unknown} */
  function take(param, words) {
    values.set(param, words);
    return !rest.length && steps.every((step) => wordsOf(step).length) ? submit() : settle(draw());
  }

  async function review() {
    const line = lineWith();
    const missing = params.find((param) => (!param.optional || (param === steering && isOnMap())) && !wordsOf(param).length);
    go.disabled = Boolean(missing);
    go.classList.add("primary");
    fill(nearer);
    if (missing) {
      fill(warning);
      return fill(go, missing.kind === "point" ? "Tap the map, to say where" : label);
    }
    fill(go, label);
    const [answer] = await describe([line]);
    if (line !== lineWith()) return;
    fill(go, answer?.words ?? label);
    fill(warning, answer?.refusal && `${answer.refusal}.`);
    go.classList.toggle("primary", !answer?.refusal);
    if (answer?.refusal && steering?.kind === "point") await offerShorterMoves(steering, line);
  }

  /** A tap beyond a unit's reach still says which way it goes. @param {ParamView} param @param {string} line */
  async function offerShorterMoves(param, line) {
    const points = stepsToward(view.units.find(({ id }) => id === unit())?.place, wordsOf(param)[0]);
    const answers = await describe(points.map((point) => lineWith(param, [point])));
    const allowed = answers.flatMap(({ refusal }, index) => (refusal ? [] : index)).slice(-MOST_STEPS);
    if (line !== lineWith() || !allowed.length) return;
    /** @param {number} index */
    function key(index) {
      const shorter = lineWith(param, [points[index]]);
      const move = () => {
        goals.set(journal, (goals.get(journal) ?? new Map()).set(unit(), wordsOf(param)[0]));
        return give(moment, { line: shorter, label, ends: answers[index].ends });
      };
      return button(index + 1, move, "", { "aria-label": `${index + 1} inches that way` });
    }
    fill(warning);
    fill(nearer, h("div.key-row", h("p", "Too far for one move. Inches that way"), h("div", allowed.map(key))));
  }

  /** @param {ParamView} param */
  function summary(param) {
    const [word] = wordsOf(param);
    const chosen = capitalised(param.choices?.find((choice) => choice.word === word)?.label ?? word);
    return button(chosen, () => take(param, []), "taken", { "aria-label": `Change ${chosen}` });
  }

  /** @param {ParamView} param */
  function pickerOf(param) {
    /** @param {string[]} words */
    const change = (words) => {
      values.set(param, words);
      review();
    };
    // What is offered is what any unit could do, which may be more than this one can.
    const lines = param.kind === "word" && unit() ? param.choices?.map(({ word }) => lineWith(param, [word])) : undefined;
    const refused = lines && describe(lines).then((answers) => answers.map(({ refusal }) => refusal));
    return picker(moment, param, wordsOf(param), change, { unit, refused });
  }

  /** Switches share a row, and a map comes last. @param {ParamView[]} some */
  function pickers(some) {
    const [flags, points] = ["flag", "point"].map((kind) => some.filter((param) => param.kind === kind));
    const others = some.filter((param) => !flags.includes(param) && !points.includes(param));
    return [others.map(pickerOf), flags.length > 0 && h("div.chips", flags.map(pickerOf)), points.map(pickerOf)];
  }

  /** Leaving the map is a choice of its own, so that nobody makes it by accident. */
  function ways() {
    const steerers = params.filter((param) => param.steers);
    /** @type {(name: string, way?: ParamView) => HTMLElement} */
    const choice = (name, way) =>
      chip(name, way === steering, () => {
        steerers.forEach((param) => values.set(param, param === way && param.kind === "flag" ? [param.name] : []));
        steering = way;
        draw();
      });
    const choices = steerers.map((param) => choice(param.kind === "point" ? "On the map" : param.label, param));
    const isSettled = steerers.some((param) => given[param.name]);
    return [
      !isSettled && h("div.segments", { role: "group", "aria-label": "Where it goes" }, choices, choice("Without the map")),
      steering?.kind === "point" && pickerOf(steering),
      !steering && h("p.faint", "wardiary will no longer know where it is, so you will do the measuring."),
    ];
  }

  function details() {
    const isSteered = isOnMap();
    const goal = goals.get(journal)?.get(unit() ?? "");
    if (goal && isSteered && steering?.kind === "point" && !wordsOf(steering).length) values.set(steering, [goal]);
    const unsteered = rest.filter((param) => !(param.steers && isSteered));
    const rare = unsteered.filter((param) => param.is_rare || param.steers);
    const usual = unsteered.filter((param) => !rare.includes(param));
    const open = params.some((param) => param.steers) && !(isSteered && steering);
    review();
    return [
      !(isSteered && steering?.kind === "point" && !wordsOf(steering).length) && h("p.faint", offer.help),
      pickers(usual),
      isSteered && ways(),
      rare.length > 0 && h("details", { open: open || null }, h("summary", "More choices"), h("div.stack", pickers(rare))),
      h("div.go", warning, nearer, go),
    ];
  }

  /** @param {ParamView} step */
  function ask(step) {
    const isLast = steps.every((own) => own === step || wordsOf(own).length);
    const lines = (step.choices ?? []).map(({ word }) => lineWith(step, [word]));
    const refused = isLast ? describe(lines).then((answers) => answers.map(({ refusal }) => refusal)) : undefined;
    return [h("p.faint", offer.help), picker(moment, { ...step, repeats: false }, [], (/** @type {string[]} */ words) => take(step, words), { refused })];
  }

  function draw() {
    const next = steps.find((step) => !wordsOf(step).length);
    const done = steps.filter((step) => wordsOf(step).length);
    const head = h("div.row", back && iconButton("back", "Back", back), h("h2", label), done.map(summary));
    return refill(element, head, next ? ask(next) : details());
  }
  return draw();
}

/**
 * A parameter that takes exactly one answer, and so can be asked on its own. Units on a map move one at a time.
 * @type {(param: ParamView, offer: OfferView, view: Moment["view"]) => boolean}
 */
function isStep({ optional, repeats, choices, kind }, { params }, { units }) {
  const isSingle = !repeats || (params.some((param) => param.steers) && units.some((unit) => unit.place));
  return !optional && isSingle && Boolean(choices) && kind !== "share";
}

/** @param {ParamView} param */
function onlyChoice({ optional, kind, choices }) {
  return !optional && kind !== "share" && choices?.length === 1 ? [choices[0].word] : [];
}

/** @type {(param: ParamView, words: string[]) => string[]} */
function spell({ name, kind, is_setting: isSetting }, words) {
  return words.map((word) => {
    if (isSetting) return `${name}=${asWord(word)}`;
    if (kind === "point") return `to ${word}`;
    if (kind === "signed") return signed(Number(word));
    return kind === "share" ? word : asWord(word);
  });
}
