// The commands that a refereed game offers now.

import { button, h, refill, settle } from "../kit/dom.js";
import { asWord, capitalised, withCode } from "../kit/words.js";
import { composer } from "./composer.js";

const MOST_AT_HAND = 6;

export function offerControls(moment) {
  const { view, send } = moment;
  const element = h("div.stack");
  const swap = (...content) => settle(refill(element, content));
  const compose = (offer) => swap(composer(moment, offer, { back: () => swap(list()) }));

  function quickRow(offer) {
    const { verb, params } = offer;
    const key = ({ word, label }) =>
      button(
        capitalised(label),
        () => send(`${verb} ${asWord(word)}`),
        params[0].kind === "number" ? "key" : "word-key",
        {
          "aria-label": `${capitalised(verb)} ${label}`,
        },
      );
    const name = button(`${capitalised(verb)}…`, () => compose(offer), "bare verb", { title: offer.about });
    return h("div.quick", name, h("div", params[0].choices.map(key)));
  }

  function verbButton(offer) {
    const name = capitalised(offer.verb);
    const pick = () => (offer.params.length ? compose(offer) : send(offer.verb));
    return button(
      [h("strong", offer.params.length ? `${name}…` : name), h("small", gist(offer.about))],
      pick,
      "offer",
      { title: offer.about },
    );
  }

  function list() {
    const verbs = view.offers.filter((offer) => !isQuick(offer));
    return [
      view.status && h("p.status", withCode(view.status)),
      view.offers.filter(isQuick).map(quickRow),
      verbs.length > 0 && h(verbs.length > 4 ? "div.offers.terse" : "div.offers", verbs.map(verbButton)),
    ];
  }
  return refill(element, list());
}

/** Whether one word or number, of a few, is all that it needs. */
function isQuick({ params: [first, ...rest] }) {
  const isPlain = (first?.kind === "number" || (first?.kind === "word" && !first.optional)) && !first.is_setting;
  return (
    isPlain &&
    first.choices?.length > 0 &&
    first.choices.length <= MOST_AT_HAND &&
    rest.every((param) => param.optional)
  );
}

/** What a command does, less its examples of typing. */
function gist(about) {
  return about.replace(/;.*|(:|, as in) [^:]*`.*/, "");
}
