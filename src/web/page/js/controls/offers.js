// @ts-check
// What a refereed game advises now, and the commands that it offers.

import { button, h, refill, settle } from "../kit/dom.js";
import { capitalised } from "../kit/words.js";
import { welcome } from "../sheets/guide.js";
import { advice, give, isPlay } from "./advice.js";
import { composer } from "./composer.js";

/** @import { OfferView, OrderView, RowView } from "wardiary-api" */
/** @import { Moment } from "./advice.js" */

const MOST_IN_A_ROW = 7;

/** @param {Moment} moment */
export function offerControls(moment) {
  const { offers, advice: advised } = moment.view;
  const [rows, suggestion] = [advised?.rows ?? [], advised?.suggestion];
  const heading = advised && advice(moment, h("h2", advised.now), advised.why);
  const element = h("div.referee.stack");
  /** @param {unknown} content */
  const swap = (content) => settle(refill(element, content));
  /** @param {OfferView} offer */
  const compose = (offer) => swap(composer(moment, offer, { back: () => swap(list()) }));
  /** @param {string} line */
  const emphasis = (line) => (line === suggestion?.line ? "primary" : "");

  /** @param {RowView} row */
  function keyRow({ label, keys }) {
    /** @param {OrderView} key */
    const name = (key) => `${key.label} ${label}`.trim();
    const buttons = keys.map((key) =>
      button(key.label, () => give(moment, { ...key, label: name(key) }), label ? emphasis(key.line) : "primary", {
        "aria-label": name(key),
        title: emphasis(key.line) ? "Suggested" : null,
      }),
    );
    const isNamed = keys.some((key) => /\p{L}{3}/u.test(key.label));
    const layout = isNamed ? ".named" : keys.length > MOST_IN_A_ROW ? ".many" : "";
    return h("div.key-row", label && h("p", capitalised(label)), h(`div${layout}`, buttons));
  }

  /** @param {OfferView} offer */
  function offerButton(offer) {
    const { verb, label, help, ends } = offer;
    if (!isWhole(offer)) return button(`${label}…`, () => compose(offer), "offer", { title: help });
    const words = [label, emphasis(verb) && h("small", "suggested")];
    return button(words, () => give(moment, { line: verb, label, ends }), `offer ${emphasis(verb)}`, { title: help });
  }

  /** A command that needs nothing can still be given more. @param {OfferView} offer */
  function fullerForm(offer) {
    const params = offer.params.map((param) => ({ ...param, is_rare: false }));
    return button(`${params[0].label}…`, () => compose({ ...offer, params }), "offer");
  }

  /** @param {boolean} [showsAll] */
  function list(showsAll = false) {
    const usual = offers.filter((offer) => !offer.is_rare);
    const rare = [
      ...offers.filter((offer) => offer.is_rare).map(offerButton),
      ...offers.filter((offer) => isWhole(offer) && offer.params.length).map(fullerForm),
    ];
    const more = rare.length > 0 && button("More", () => refill(element, list(true)), "offer");
    const atHand = [...rows.flatMap((row) => row.keys.map((key) => key.line)), ...usual.filter(isWhole).map(({ verb }) => verb)];
    const suggested =
      suggestion &&
      !atHand.includes(suggestion.line) &&
      button([h("small", "Suggested"), suggestion.label], () => give(moment, suggestion), "suggestion");
    return [
      heading,
      rows.map(keyRow),
      suggested,
      offers.length > 0 && h("div.offers", usual.map(offerButton), showsAll ? rare : more),
    ];
  }

  if (isPlay(moment)) welcome(moment.journal, element);
  return refill(element, list());
}

/** Whether its verb alone is the usual way to give it. @param {OfferView} offer */
function isWhole({ params }) {
  return params.every((param) => param.is_rare);
}
