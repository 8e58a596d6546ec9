// @ts-check
// A unit that is put somewhere on the map makes the game's own move, where there is one.

import { composer } from "../../controls/composer.js";
import { oneAtATime } from "../../controls/controls.js";
import { dot } from "../../controls/map-signs.js";
import { button, h } from "../../kit/dom.js";
import { openSheet } from "../../kit/sheet.js";
import { asWord, capitalised, spelt } from "../../kit/words.js";
import { played } from "../../sheets/done.js";

/** @import { Journal } from "../../journal.js" */

/** What a sheet over the map needs to give a command. @param {Journal} journal */
function momentOf(journal) {
  const { view } = journal;
  const enter = (/** @type {string} */ line) => journal.enter(line, { seen: view, then: played });
  return { journal, view, send: oneAtATime(h("div"), enter) };
}

/**
 * Gives whether the unit is now there, or null if that is not settled yet or it is no place for a unit.
 * @param {import("../map.js").TableTop} table
 * @param {import("wardiary-api").UnitView} unit
 * @param {import("../../kit/plane.js").Xy} at
 */
export function moveTo({ journal, map, layout, enter }, unit, at) {
  const { point, cell, room } = layout().spotAt(at, map.pixel());
  const [moment, place] = [momentOf(journal), room ?? cell ?? point];
  if (!place) return null;
  const { view, send } = moment;
  const byHand = `:place ${unit.id} ${asWord(place)}`;
  const isUnderWay = view.turn > 0 && unit.place && !unit.fate && !view.result;
  if (!view.is_refereed) return enter(isUnderWay ? `${unit.id} move to ${asWord(place)}` : byHand, dot(at));

  const [kind, word] = room ? ["room", room] : ["point", point];
  const ways = view.offers.flatMap((offer) => {
    const who = offer.params.find((param) => param.kind === "unit");
    const where = offer.params.find((param) => param.kind === kind);
    if (!where || !word || (who && !who.choices?.some((choice) => choice.word === unit.id))) return [];
    const spot = where.squares ? layout().squareNear(at) : word;
    return [{ offer, given: { [where.name]: [spot], ...(who && { [who.name]: [unit.id] }) } }];
  });
  if (!ways.length && !isUnderWay) return enter(byHand, dot(at));
  const far = layout().distanceInWords(unit.place, point);
  const title = far ? `${unit.label}: ${far}` : room ? `${unit.label} to ${spelt(room)}` : unit.label;
  const justPut = button("Just put it there", () => send(byHand), "bare");
  const compose = (/** @type {typeof ways[0]} */ { offer, given }) =>
    openSheet(title, composer(moment, offer, { given }), justPut);
  const verbs = ways.map((way) => button(capitalised(way.offer.label), () => compose(way), "big"));
  if (ways.length === 1) compose(ways[0]);
  else
    openSheet(title, ways.length ? h("div.choices", verbs) : h("p", "The rules offer this unit no move now."), justPut);
  return null;
}

/**
 * A command that can name a card's deck can name the card's own place.
 * @param {Journal} journal
 * @param {string} slot
 */
export function turnCard(journal, slot) {
  const { view } = journal;
  const card = view.face_down.find(({ id }) => id === slot);
  for (const offer of view.offers) {
    const param = offer.params.find(
      ({ kind, choices }) => kind === "word" && choices?.some(({ word }) => word === card?.deck),
    );
    if (card && param) {
      return openSheet(capitalised(card.name), composer(momentOf(journal), offer, { given: { [param.name]: [slot] } }));
    }
  }
}
