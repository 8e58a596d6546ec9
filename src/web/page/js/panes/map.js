// The map. Dragging a counter, or tapping it and then a spot, becomes the game's own move where there is one.

import { composer } from "../controls/composer.js";
import { oneAtATime } from "../controls/controls.js";
import { mapView } from "../controls/map-view.js";
import { button, chip, field, fill, form, group, h, refill } from "../kit/dom.js";
import { showFailure } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";
import { asWord, capitalised } from "../kit/words.js";
import { played } from "../sheets/done.js";

export function mapPane(journal) {
  const [caption, unplaced, sizing] = [h("span"), h("div"), sizeForm(journal)];
  const map = mapView(journal, { caption, onDrop: drop, onUnit: choose, onTap: tap });
  const nameOf = (id) => journal.view.units.find((unit) => unit.id === id)?.name ?? id;
  let chosen = null;

  function choose(id) {
    chosen = id === chosen ? null : id;
    // A diagram of cards has nowhere to put a unit.
    if (chosen && !map.hasGround()) map.load(journal.view.entry, true).catch(showFailure);
    map.highlight(chosen);
    fill(caption, chosen ? `Tap where ${nameOf(chosen)} goes.` : "Drag a unit, or tap it and then where it goes.");
    const waiting = journal.view.units.filter((unit) => !unit.fate && !unit.place);
    const chips = waiting.map((unit) => chip(unit.name, unit.id === chosen, () => choose(unit.id)));
    refill(unplaced, chips.length > 0 && !map.element.hidden && group("Not on the map", h("div.chips", chips)));
  }

  function tap(spot) {
    if (chosen) drop(chosen, spot);
    else if (spot.slot) turnCard(journal, spot.slot);
  }

  function drop(id, spot) {
    choose(null);
    if (spot.point ?? spot.room) move(journal, id, nameOf(id), spot);
  }

  async function show(view) {
    try {
      const isDrawn = await map.load(view.entry);
      [map.element.hidden, sizing.hidden] = [!isDrawn, isDrawn];
      choose(null);
    } catch (error) {
      showFailure(error, { heading: "The map is out of date" });
    }
  }
  map.element.hidden = sizing.hidden = true;
  return { element: h("div.scroll.stack", map.element, unplaced, sizing), show };
}

function sizeForm(journal) {
  const [wide, deep] = [72, 48].map((value) => h("input", { type: "number", min: 1, value, required: true }));
  return form(
    () => journal.enter(`map ${wide.value}x${deep.value}`),
    h("p.empty", "Nothing has a position yet. A map is optional: lay out a table, and put the units on it."),
    h("div.pair", field("Width", wide), field("Depth", deep)),
    h("button.primary", "Lay out the table"),
  );
}

/** What a sheet over the map needs to give a command. It follows the entry that the map was drawn from. */
function momentOf(journal) {
  const { view } = journal;
  return {
    journal,
    view,
    send: oneAtATime(h("div"), (line) => journal.enter(line, { after: view.latest, then: played })),
  };
}

function move(journal, id, name, { point, room }) {
  const moment = momentOf(journal);
  const { view, send } = moment;
  const place = `place ${id} ${asWord(point ?? room)}`;
  const isPlaced = view.units.some((unit) => unit.id === id && unit.place);
  const ways = view.offers.flatMap((offer) => {
    const who = offer.params.find((param) => param.kind === "unit");
    const where = offer.params.find((param) => param.kind === (point ? "point" : "room"));
    if (!where || (who && !who.choices.some(({ word }) => word === id))) return [];
    return [{ offer, given: { [where.name]: [point ?? room], ...(who && { [who.name]: [id] }) } }];
  });
  if (!view.is_refereed) return send(view.turn && isPlaced ? `${id} move to ${asWord(point ?? room)}` : place);
  if (!ways.length && (!view.turn || !isPlaced)) return send(place);
  const title = `${name} to ${point ?? room}`;
  const byHand = button("Just put it there", () => send(place), "bare");
  const compose = ({ offer, given }) => openSheet(title, composer(moment, offer, { given }), byHand);
  if (ways.length === 1) return compose(ways[0]);
  const verbs = ways.map((way) => button(capitalised(way.offer.verb), () => compose(way), "big"));
  openSheet(title, verbs.length ? h("div.choices", verbs) : h("p", "The rules offer this unit no move now."), byHand);
}

/** A command that can name a card's deck can name the card's own place. */
function turnCard(journal, slot) {
  const { view } = journal;
  const deck = view.face_down.find(({ id }) => id === slot)?.deck;
  for (const offer of view.offers) {
    const param = offer.params.find(
      ({ kind, choices }) => kind === "word" && choices?.some(({ word }) => word === deck),
    );
    if (param)
      return openSheet(capitalised(slot), composer(momentOf(journal), offer, { given: { [param.name]: [slot] } }));
  }
}
