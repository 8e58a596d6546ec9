// Fills in one command from the description of its parameters: first what it needs, a step at a time, then the rest.

import { button, h, refill, settle } from "../kit/dom.js";
import { iconButton } from "../kit/icons.js";
import { asWord, capitalised, signed, spelt, withCode } from "../kit/words.js";
import { picker } from "./pickers.js";

/** `given` holds the words that are known already, by parameter. */
export function composer(moment, { verb, params }, { back, given = {} }) {
  const { journal, view, send } = moment;
  const values = new Map(params.map((param) => [param, given[param.name] ?? onlyChoice(param)]));
  const steps = params.filter(isStep);
  const rest = params.filter((param) => !isStep(param));
  const [element, warning] = [h("div.composer.stack"), h("p.warning", { role: "status" })];
  const go = button("", () => send(lineWith()), "primary");
  const lineWith = (param, words) =>
    [verb, ...params.flatMap((own) => spell(own, own === param ? words : values.get(own)))].join(" ");
  const refusals = (lines) => journal.ask("check", { at: view.entry }, lines).catch(() => []);
  const refusalsOf = (param) => refusals(param.choices.map(({ word }) => lineWith(param, [word])));

  function take(param, words) {
    values.set(param, words);
    const isWhole = !rest.length && steps.every((step) => values.get(step).length);
    return isWhole ? send(lineWith()) : settle(draw());
  }

  async function review() {
    const line = lineWith();
    go.disabled = params.some((param) => !param.optional && !values.get(param).length);
    refill(go, capitalised(verb), line !== verb && h("small", line));
    const [refusal] = go.disabled ? [] : await refusals([line]);
    if (line === lineWith()) refill(warning, refusal && withCode(capitalised(refusal)));
  }

  function summary(param) {
    const [word] = values.get(param);
    const label = param.choices?.find((choice) => choice.word === word)?.label ?? word;
    return button([h("small", spelt(param.name)), capitalised(label)], () => take(param, []), "taken");
  }

  function draw() {
    const next = steps.find((step) => !values.get(step).length);
    const done = steps.filter((step) => values.get(step).length);
    const head = h("div.row", back && iconButton("back", "Back", back), h("h2", capitalised(verb)), done.map(summary));
    if (next) {
      const refused = next.choices && done.length === steps.length - 1 ? refusalsOf(next) : null;
      return refill(
        element,
        head,
        picker(moment, next, [], (words) => take(next, words), { refused }),
      );
    }
    const unit = () => values.get(params.find((param) => param.kind === "unit"))?.[0];
    const pickerOf = (param) => {
      const change = (words) => {
        values.set(param, words);
        review();
      };
      return picker(moment, param, values.get(param), change, { unit });
    };
    const [flags, points] = ["flag", "point"].map((kind) => rest.filter((param) => param.kind === kind));
    const others = rest.filter((param) => !flags.includes(param) && !points.includes(param));
    review();
    const switches = flags.length > 0 && h("div.chips", flags.map(pickerOf));
    return refill(element, head, others.map(pickerOf), switches, points.map(pickerOf), h("div.go", warning, go));
  }
  return draw();
}

/** A parameter that takes exactly one answer, and so can be asked on its own. */
function isStep(param) {
  return !param.optional && !param.repeats && Boolean(param.choices) && param.kind !== "share";
}

function onlyChoice({ optional, kind, choices }) {
  return !optional && kind !== "share" && choices?.length === 1 ? [choices[0].word] : [];
}

function spell({ name, kind, is_setting: isSetting }, words) {
  const spelling = { flag: () => name, point: (word) => `to ${word}`, signed, share: (pair) => pair }[kind] ?? asWord;
  return words.map((word) => (isSetting ? `${name}=${asWord(word)}` : spelling(word)));
}
