// @ts-check
// Choosing, moving and placing units on the map.

import { dot, ringRound, trace } from "../../controls/map-signs.js";
import { button, group, h, svg } from "../../kit/dom.js";
import { iconButton } from "../../kit/icons.js";
import { distance, nearest } from "../../kit/plane.js";
import { closeSheet, openSheet } from "../../kit/sheet.js";
import { moveTo } from "./moves.js";

/** @import { UnitView } from "wardiary-api" */
/** @import { Xy } from "../../kit/plane.js" */
/** @import { Mode, TableTop } from "../map.js" */

/** How far outside a counter a finger may fall, in pixels. */
const SLACK = 6;
/** A finger cannot be trusted to tell two counters apart if it is not this many pixels nearer to one. */
const PLAINLY = 9;

/** @param {TableTop} table @param {string} id */
const unitOf = ({ journal }, id) => journal.view.units.find((unit) => unit.id === id);

/** The units in play that are not on the map. @param {TableTop} table */
export function waitingUnits({ journal, layout }) {
  return journal.view.units.filter(
    ({ id, fate, place }) => !fate && (!place || (layout().hasGround && !layout().counter(id))),
  );
}

/** The units that a finger there could mean, the likeliest first. @param {TableTop} table @param {Xy} at */
export function countersAt({ map, layout }, at, slack = SLACK) {
  const gap = (/** @type {{ at: Xy }} */ counter) => distance(counter.at, at);
  const [first] = nearest(layout().counters, gap, layout().radius + slack * map.pixel());
  return first ? nearest(layout().counters, gap, gap(first) + PLAINLY * map.pixel()).map(({ id }) => id) : [];
}

/** @param {TableTop} table @param {string} id @param {() => void} onclick @param {string} [label] */
function unitButton(table, id, onclick, label) {
  const unit = unitOf(table, id);
  const side = table.journal.view.sides.find((own) => own.id === unit?.side)?.colour ?? -1;
  return button([label && h("small", label), unit?.label, unit?.fate && h("small", "out of play")], onclick, "chip", {
    "data-side": side,
  });
}

/** @param {TableTop} table */
const cancel = (table) => iconButton("close", "Cancel", () => table.setMode());

/** Chooses the one unit, or asks which of a crowd. @param {TableTop} table @param {string[]} ids */
export function pickAmong(table, ids) {
  const choose = (/** @type {string} */ id) => table.setMode(chosenUnit(table, id));
  if (ids.length === 1) return choose(ids[0]);
  table.setMode({
    show: () => ({
      prompt: "Which of them?",
      tools: [
        cancel(table),
        h(
          "div.crowd",
          ids.map((id) => unitButton(table, id, () => choose(id))),
        ),
      ],
      signs: ids.map((id) => ringRound(table.layout(), id)),
    }),
    tap: (at) => (countersAt(table, at).length ? pickAmong(table, countersAt(table, at)) : table.setMode()),
  });
}

/** @param {TableTop} table @param {string} id @returns {Mode} */
function chosenUnit(table, id) {
  /**
   * A tap that fell right on another counter, which could mean either of two things.
   * @type {?{ at: Xy, other: string }}
   */
  let doubt = null;

  /** @param {Xy} at */
  function go(at) {
    const unit = unitOf(table, id);
    table.setMode();
    if (unit) moveTo(table, unit, at);
  }

  function takeOff() {
    table.setMode();
    table.enter(`:place ${id} none`);
  }

  return {
    show() {
      const [unit, ring] = [unitOf(table, id), ringRound(table.layout(), id)];
      if (!unit) return null;
      if (!doubt) {
        const tools = [button("Cancel", () => table.setMode()), button("Take off the map", takeOff)];
        return { prompt: [h("b", unit.label), ": tap where it goes."], tools, signs: ring };
      }
      const { at, other } = doubt;
      const tools = [
        cancel(table),
        unitButton(table, id, () => go(at), "Move here"),
        unitButton(table, other, () => table.setMode(chosenUnit(table, other)), "Choose instead"),
      ];
      return { prompt: "Another unit stands there.", tools, signs: [ring, dot(at)] };
    },

    tap(at) {
      const [under] = countersAt(table, at, 0);
      if (!under) return go(at);
      if (under === id) return table.setMode();
      doubt = { at, other: under };
      table.redraw();
    },

    grab(at) {
      const near = countersAt(table, at);
      return near.includes(id) ? dragUnit(table, id) : null;
    },
  };
}

/** @param {TableTop} table @param {string} id @returns {import("../../controls/viewport.js").Drag | undefined} */
export function dragUnit(table, id) {
  const [unit, layout] = [unitOf(table, id), table.layout()];
  const counter = layout.counter(id);
  if (!unit || !counter) return;
  const ghost = svg("g", { class: `m-map ${counter.node.getAttribute("class")}` }, [
    ...counter.node.cloneNode(true).childNodes,
  ]);
  return {
    move(at) {
      const { point, cell, room } = layout.spotAt(at, table.map.pixel());
      const where = cell ?? layout.distanceInWords(unit.place, point) ?? (!point && !room && "let go here to leave it");
      ghost.setAttribute("transform", `translate(${at.x} ${at.y}) scale(${layout.shrink})`);
      table.showDrag([unit.label, where].filter(Boolean).join(": "), [
        ringRound(layout, id),
        trace([counter.at, at]),
        ghost,
      ]);
    },
    drop(at) {
      table.setMode();
      // A counter that is put back where it was has not moved.
      if (distance(at, counter.at) > layout.radius / 2) moveTo(table, unitOf(table, id) ?? unit, at);
    },
    cancel: table.redraw,
  };
}

/** Each tap places one unit, and brings up the next. @param {TableTop} table @param {string} first @returns {Mode} */
function placing(table, first) {
  /** On their way to the map. @type {Set<string>} */
  const placed = new Set();
  let current = first;
  const waiting = () => waitingUnits(table).filter(({ id }) => !placed.has(id));

  /** The next in the list, side by side. */
  function advance() {
    const order = bySide(table).flatMap(({ units }) => units.map(({ id }) => id));
    const place = order.indexOf(current);
    const ids = waiting().map(({ id }) => id);
    current = [...order.slice(place + 1), ...order.slice(0, place + 1)].find((id) => ids.includes(id)) ?? "";
    table.redraw();
  }

  return {
    show() {
      // Once it is drawn, Undo can put it back among those that wait.
      for (const id of placed) if (table.layout().counter(id)) placed.delete(id);
      const [unit, more] = [unitOf(table, current), waiting().filter(({ id }) => id !== current).length];
      if (!unit) return null;
      const tools = [
        button("Done", () => table.setMode()),
        unitButton(table, current, () => openUnits(table)),
        button("Skip", advance, "", { disabled: !more }),
      ];
      return { prompt: ["Tap where ", h("b", unit.label), ` goes.${more ? ` ${more} more to place.` : ""}`], tools };
    },

    async tap(at) {
      const unit = unitOf(table, current);
      const saving = unit && moveTo(table, unit, at);
      if (!saving) {
        // The game's own move has taken over.
        if (document.querySelector("dialog[open]")) table.setMode();
        return;
      }
      placed.add(current);
      advance();
      if (await saving) return;
      placed.delete(unit.id);
      current = unit.id;
      table.redraw();
    },
  };
}

/** @param {TableTop} table */
function bySide({ journal: { view } }) {
  const sides = [...view.sides, { id: null, name: "No side" }];
  return sides.map(({ id, name }) => ({
    name,
    units: view.units.filter(({ side, fate }) => (side ?? null) === id && !fate),
  }));
}

/** Lists the units, so that one can be chosen by its name. @param {TableTop} table */
export function openUnits(table) {
  const waiting = waitingUnits(table);

  /** @param {UnitView} unit */
  function choose(unit) {
    closeSheet();
    const counter = table.layout().counter(unit.id);
    if (counter) table.map.reveal(counter.at);
    table.setMode(waiting.includes(unit) ? placing(table, unit.id) : chosenUnit(table, unit.id));
    table.map.focus();
  }

  const sides = bySide(table);
  const list = (/** @type {string} */ heading, /** @type {boolean} */ isWaiting) => {
    const groups = sides.flatMap(({ name, units }) => {
      const own = units.filter((unit) => waiting.includes(unit) === isWaiting);
      return own.length
        ? [
            group(
              name,
              h(
                "div.choices.tight",
                own.map((unit) => unitButton(table, unit.id, () => choose(unit))),
              ),
            ),
          ]
        : [];
    });
    return groups.length > 0 && [h("h3", heading), groups];
  };
  const first = sides.flatMap(({ units }) => units).find((unit) => waiting.includes(unit));
  openSheet(
    "Units",
    !sides.some(({ units }) => units.length) && h("p.empty", "There are no units yet. Add them under Forces."),
    first &&
      waiting.length > 1 &&
      button(["Place them all", h("small", "One tap on the map for each")], () => choose(first), "primary"),
    list("Not on the map", true),
    list("On the map", false),
  );
}
