// What what-ifs and corrections share: choosing another line for an old moment, and showing what it changes.

import { controls, oneAtATime } from "../controls/controls.js";
import { lineForm } from "../controls/line-form.js";
import { h, table } from "../kit/dom.js";
import { awaiting } from "../kit/notice.js";
import { spelt, withCode } from "../kit/words.js";

/** The buttons that there were just after entry `at`, and a line to type in. */
export function controlsAt(journal, at, choose, value) {
  const element = h("div.stack");
  const send = oneAtATime(element, choose);
  const tappable = awaiting(journal.viewAt(at).then((view) => controls({ journal, view, send })));
  element.append(tappable, lineForm(send, { value, label: "Or type it", action: "Use" }).element);
  return element;
}

export function wasLine({ n, input, sentence, said }) {
  return h("p.faint", `Entry ${n} was `, h("code", sentence || input), ". ", withCode(said));
}

export function changeTable({ differences, skipped }, titles) {
  const row = ({ unit, what, a, b }) => [unit ? `${unit}: ${what}` : spelt(what), a || "–", b || "–"];
  const skip = ({ entry, input, why }) => h("li", `${entry} `, h("code", input), ": ", withCode(why));
  const count = skipped.length === 1 ? "1 later command is" : `${skipped.length} later commands are`;
  return [
    differences.length
      ? table(["", ...titles], differences.map(row))
      : h("p", "The units, tracks and result are the same."),
    skipped.length > 0 && h("details", h("summary.warning", `${count} no longer possible`), h("ul", skipped.map(skip))),
  ];
}
