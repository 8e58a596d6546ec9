// @ts-check
// Points scored and ground taken, each in one tap.

import { button, chip, field, form, group, h } from "../kit/dom.js";
import { toast } from "../kit/notice.js";
import { closeSheet, markSaved, mayLeaveSheet, openSheet } from "../kit/sheet.js";
import { capitalised, quoted, signed } from "../kit/words.js";

/** @import { SideView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

const QUICK_POINTS = [1, 2, 3, 5, -1];

/** @param {Journal} journal */
export function openScore(journal) {
  const { view } = journal;
  if (!view.sides.length) return toast("Add the forces first. Each side then has a score.");
  /** @type {HTMLInputElement[]} */
  const [reason, newGround] = [
    h("input", { placeholder: "holding the bridge", autocomplete: "off", autocapitalize: "none" }),
    h("input", { placeholder: "the bridge", autocomplete: "off", autocapitalize: "none", required: true }),
  ];
  let isBusy = false;

  /**
   * @param {string} line
   * @param {Element[]} used The fields whose text is in it.
   */
  async function enter(line, ...used) {
    if (isBusy) return;
    isBusy = true;
    const then = async () => {
      used.forEach((own) => markSaved(own));
      if (await mayLeaveSheet()) closeSheet();
    };
    await journal.enter(line, { seen: view, then });
    isBusy = false;
  }

  /**
   * @param {SideView} side
   * @param {number} points
   * @param {Element[]} used
   */
  function score(side, points, ...used) {
    const why = reason.value.trim() && ` for ${quoted(reason.value)}`;
    return enter(`:score ${side.id} ${signed(points)}${why}`, reason, ...used);
  }

  /** @param {SideView} side */
  function sideRow(side) {
    /** @param {number} points */
    const key = (points) =>
      button(points < 0 ? `−${-points}` : `+${points}`, () => score(side, points), "key", {
        "aria-label": `${side.name} ${signed(points)}`,
      });
    const other = h("input", { type: "number", step: 1, required: true, placeholder: "More", "aria-label": `Points for ${side.name}` });
    const add = h("button.square", { "aria-label": `Add them to ${side.name}`, hidden: true }, "Add");
    other.addEventListener("input", () => (add.hidden = !other.value));
    const keys = form(() => score(side, other.valueAsNumber, other), QUICK_POINTS.map(key), other, add);
    keys.className = "points";
    const aim = side.objective && h("p.faint", `Objective: ${side.objective}`);
    return h("div.scorer", { "data-side": side.colour }, h("h3", h("span", side.name), " ", side.score ?? 0), aim, keys);
  }

  /**
   * @param {() => string} ground
   * @param {?string} [holder]
   */
  function holders(ground, holder) {
    /** @param {{ id: ?string, name: string }} side */
    const choice = ({ id, name }) =>
      chip(name, id === holder, () => {
        const isNew = holder === undefined;
        if (isNew && !newGround.reportValidity()) return;
        enter(`:held ${quoted(ground())} ${id ?? "none"}`, ...(isNew ? [newGround] : []));
      });
    return h("div.chips.tight.holders", [...view.sides, { id: null, name: "Nobody" }].map(choice));
  }

  /** @param {string} name */
  const key = (name) => name.toLowerCase().replace(/^the /, "");
  const unheld = [...new Set(view.landmarks)].filter((name) => !view.held.some(([own]) => key(own) === key(name)));
  /** @type {[string, ?string][]} */
  const grounds = [...view.held, ...unheld.map((name) => /** @type {[string, null]} */ ([name, null]))];
  openSheet(
    "Score and objectives",
    field("What the points are for, if you like", reason),
    view.sides.map(sideRow),
    h("h3", "Who holds the ground?"),
    grounds.map(([name, holder]) => group(capitalised(name), holders(() => name, holder))),
    field("Name it, then tap its holder", newGround),
    holders(() => newGround.value),
  );
}
