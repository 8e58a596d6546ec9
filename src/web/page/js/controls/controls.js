// Whatever can be tapped at one moment of a game. Play, what-ifs, corrections and odds all use it.
//
// Each part is given `{ journal, view, send }`, and calls `send` with the line that the taps amount to.

import { h } from "../kit/dom.js";
import { actionControls } from "./action/steps.js";
import { offerControls } from "./offers.js";
import { questionControls } from "./question.js";

export function controls(moment) {
  const { view } = moment;
  if (view.question) return questionControls(moment);
  // A game may stop refereeing before it ends, and leave the rest to be recorded by hand.
  if (view.is_refereed && (view.offers.length || view.result)) return offerControls(moment);
  return view.result ? h("div") : actionControls(moment);
}

/** `send`, but deaf until the line before has been answered. */
export function oneAtATime(element, send) {
  return async (line) => {
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    await Promise.resolve(send(line)).finally(() => (element.ariaBusy = "false"));
  };
}
