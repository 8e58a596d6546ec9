// @ts-check
// An action in a game with no referee, a step at a time: who, what and at whom, and what came of it.

import { confirm } from "../../kit/confirm.js";
import { button, chip, group, h, refill, settle } from "../../kit/dom.js";
import { iconButton } from "../../kit/icons.js";
import { numbersFrom } from "../../kit/numbers.js";
import { spelt } from "../../kit/words.js";
import { outcome } from "./outcome.js";
import { nameOf, unitBoard } from "./unit-board.js";
import { CLOSE_COMBAT, FIGHT, MOVE, otherVerbs, RALLY, SHOOT } from "./verbs.js";

/** @import { GameView, UnitView } from "wardiary-api" */
/** @import { Journal } from "../../journal.js" */

const SHOWN_CONDITIONS = 5;
const SHOWN_PINS = 5;

/**
 * The element's `update` takes in a later view without disturbing the step in hand.
 * @param {{ journal: Journal, view: GameView, send: (line: string, seen?: GameView) => unknown }} moment
 * @returns {HTMLElement & { update: (view: GameView) => void }}
 */
export function actionControls({ journal, view, send }) {
  const element = h("div.action");
  /** The view in which the action was begun. What others enter after it may be the same action. */
  let begunIn = view;
  /** @type {() => void} */
  let refresh = () => {};
  /** @param {string[]} words */
  const record = (...words) => send(words.filter(Boolean).join(" "), begunIn);
  /** @param {UnitView} unit */
  const current = (unit) => view.units.find(({ id }) => id === unit.id) ?? unit;

  /**
   * @param {unknown[]} content
   * @param {() => void} [onUpdate]
   */
  function swap(content, onUpdate = () => {}) {
    refresh = onUpdate;
    settle(refill(element, content));
  }

  /**
   * @param {string} title
   * @param {() => void} back
   * @param {() => boolean} [isBegun] Whether going back would lose something.
   */
  function head(title, back, isBegun = () => false) {
    const words = "What you entered for this action has not been saved.";
    const leave = async () => {
      if (!isBegun() || (await confirm({ title: "Discard it?", words, action: "Discard", otherwise: "Keep it" }))) back();
    };
    return h("div.step-head", iconButton("back", "Back", leave), h("h2", title));
  }

  /** @returns {[unknown[], () => void]} */
  function who() {
    const { search, board, update } = unitBoard(view, (actor) => {
      begunIn = view;
      what(actor);
    });
    return [[h("div.step-head", h("h2", "Who acts?"), search), board], () => update(view) || swap(...who())];
  }

  /** @param {UnitView} actor */
  function what(actor, verb = SHOOT) {
    const { search, board, update } = unitBoard(view, (target) => result(actor, verb, target), actor);
    const question = h("h3");
    /** @type {HTMLElement[]} */
    const modes = [
      ["Shoot", SHOOT],
      ["Melee", FIGHT],
    ].map(([label, word]) => chip(label, word === verb, () => aim(word), { value: word }));
    /** @param {string} word */
    function aim(word) {
      verb = word;
      modes.forEach((own) => own.setAttribute("aria-pressed", String(own.getAttribute("value") === verb)));
      question.textContent = verb === SHOOT ? "Shoots at…" : "Fights…";
    }
    aim(verb);
    const deeds = [
      modes,
      button("Move", () => record(actor.id, MOVE), "chip"),
      button("Rally", () => rally(current(actor)), "chip"),
      button("More…", () => more(actor), "chip"),
    ];
    const content = [
      head(nameOf(actor), () => swap(...who())),
      h("div.deeds", { role: "group", "aria-label": "Does what?" }, deeds),
      h("div.step-head.lesser", question, search),
      board,
    ];
    swap(content, () => update(view));
  }

  /** Only the player knows how many counted pins come off. @param {UnitView} actor */
  function rally(actor) {
    const steadied = actor.rallies_from.map((tag) => `-${tag}!`);
    if (!actor.rallies_off) return record(actor.id, RALLY, ...steadied);
    const [stat, all] = actor.rallies_off;
    /** @param {number} count */
    const key = (count) =>
      button(count === all ? `All ${all}` : count, () => record(actor.id, RALLY, count ? `${stat}-${count}` : "", ...(count === all ? steadied : [])), "key");
    const counts = new Set([...numbersFrom(0, Math.min(all, SHOWN_PINS)), all]);
    const keys = group(`${spelt(stat)} taken off`, h("div.loss-keys", [...counts].map(key)));
    swap([head(`${nameOf(actor)}: rally`, () => what(actor)), h("div.rest.stack", h("div.losses.stack", keys))]);
  }

  /** @param {UnitView} actor */
  function more(actor) {
    const step = otherVerbs({
      verbs: [...view.used_verbs, ...journal.common.actions.filter((verb) => verb !== "shoot")],
      pick: (verb) => atWhom(actor, verb),
      test: (how) => befall(actor, `${nameOf(actor)} ${how} a test`, ":test", actor.id, how),
      suffer: () => befall(actor, nameOf(actor), actor.id),
    });
    swap([head(nameOf(actor), () => what(actor), step.isBegun), h("div.rest.stack", step.element)]);
  }

  /**
   * @param {UnitView} actor
   * @param {string} verb
   */
  function atWhom(actor, verb) {
    const { search, board, update } = unitBoard(view, (target) => result(actor, verb, target), actor);
    const alone = button("Nobody: just record it", () => record(actor.id, `${verb}!`));
    const title = `${nameOf(actor)}: ${spelt(verb).toLowerCase()}`;
    const content = [head(title, () => more(actor)), alone, h("div.step-head.lesser", h("h3", "Or at…"), search), board];
    swap(content, () => update(view));
  }

  const marker = () => view.units.find((unit) => unit.rallies_off)?.rallies_off?.[0] ?? "pins";
  const conditions = () => [...new Set([...view.used_tags, ...journal.common.tags])].slice(0, SHOWN_CONDITIONS);

  /**
   * @param {UnitView} actor
   * @param {string} verb
   * @param {UnitView} target
   */
  function result(actor, verb, target) {
    const sufferers = (CLOSE_COMBAT.includes(verb) ? [target, actor] : [target]).map(current);
    const step = outcome({
      sufferers,
      conditions: conditions(),
      marker: marker(),
      isAttack: true,
      record: (shots, [theirs, own = []]) =>
        record(actor.id, `${verb}!`, target.id, shots, ...theirs, ...(own.length ? [actor.id, ...own] : [])),
    });
    const deed = { [SHOOT]: "shooting at", [FIGHT]: "fighting" }[verb] ?? `(${spelt(verb).toLowerCase()}) →`;
    const back = () => ([SHOOT, FIGHT].includes(verb) ? what(actor, verb) : atWhom(actor, verb));
    swap([head(`${nameOf(actor)} ${deed} ${nameOf(target)}`, back, step.isBegun), h("div.rest.stack", step.element)]);
  }

  /**
   * What no other unit brought about.
   * @param {UnitView} unit
   * @param {string} title
   * @param {string[]} start The first words of the line.
   */
  function befall(unit, title, ...start) {
    const step = outcome({
      sufferers: [current(unit)],
      conditions: conditions(),
      marker: marker(),
      isAttack: false,
      record: (_, [effects]) =>
        effects.length || start.length > 1 ? record(...start, ...effects, effects.length ? "by=none" : "") : more(unit),
    });
    swap([head(title, () => more(unit), step.isBegun), h("div.rest.stack", step.element)]);
  }

  const [first, onUpdate] = who();
  refresh = onUpdate;
  return Object.assign(refill(element, first), {
    update(/** @type {GameView} */ later) {
      view = later;
      refresh();
    },
  });
}
