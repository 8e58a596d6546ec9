// @ts-check
// A map that can be zoomed, tapped and dragged on. A new drawing leaves the zoom, and any finger, as they were.

import { fill, h } from "../kit/dom.js";
import { clamped } from "../kit/plane.js";
import { layoutOf, mapPicture } from "./map-picture.js";
import { viewport } from "./viewport.js";

export { mapPicture };

/** @import { Drawing } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
/** @import { Xy } from "../kit/plane.js" */
/** @typedef {ReturnType<typeof layoutOf>} Layout */

const MOST_DETAIL = 4;

/**
 * @param {Journal} journal
 * @param {object} options
 * @param {unknown} [options.caption]
 * @param {(at: Xy) => void} [options.onTap]
 * @param {(at: Xy) => import("./viewport.js").Drag | null | undefined} [options.onGrab]
 * @param {() => void} [options.onDrawn]
 */
export function mapView(journal, { caption, onTap, onGrab, onDrawn }) {
  const view = viewport({ label: "The map", onTap, onGrab, onRest });
  const bar = h("div.map-bar", h("p.faint", { role: "status" }, caption), view.zoomButtons);
  /** What was last asked for. @type {?{ at: number | string, needsGround: boolean, detail: number }} */
  let asked = null;
  /** A drawing that came while a finger was down. @type {?() => void} */
  let heldBack = null;

  /** Counters stay a thumb's width however far the map is zoomed in, so that a crowd comes apart. */
  const detailWanted = () => (map.layout?.isTable ? clamped(Math.floor(1 / view.pixel() + 0.1), 1, MOST_DETAIL) : 1);

  function onRest() {
    heldBack?.();
    if (asked && asked.detail !== detailWanted()) map.load(asked.at, asked.needsGround).catch(() => {});
  }

  /** @param {?{ picture: Element, layout: Layout }} drawn */
  function show(drawn) {
    [heldBack, map.layout] = [null, drawn?.layout ?? null];
    fill(view.content, drawn?.picture);
    if (drawn) {
      const { picture, layout } = drawn;
      const size = { x: Number(picture.getAttribute("width")), y: layout.height };
      // The legend is cut off.
      picture.setAttribute("viewBox", `0 0 ${size.x} ${size.y - 2}`);
      picture.setAttribute("height", `${size.y - 2}`);
      view.element.style.setProperty("--shape", `${size.x} / ${size.y}`);
      view.resize(size);
    }
    onDrawn?.();
  }

  const map = {
    ...view,
    element: h("div.map", view.element, bar),
    /** @type {?Layout} */
    layout: null,

    /**
     * Draws the table at an entry, and says whether there was anything to draw.
     * @param {number | string} at
     * @param {boolean} [needsGround] The table itself is wanted, and no diagram of cards.
     */
    async load(at, needsGround = false) {
      const own = (asked = { at, needsGround, detail: detailWanted() });
      const fetched = async (/** @type {boolean} */ bare) => {
        /** @type {Drawing} */
        const drawing = await journal.get("map", { at, bare, detail: own.detail });
        const picture = drawing.svg && mapPicture(drawing.svg, journal);
        return picture ? { picture, layout: layoutOf(drawing, picture, own.detail) } : null;
      };
      let drawn = await fetched(false);
      if (needsGround && drawn && !drawn.layout.hasGround) drawn = (await fetched(true)) ?? drawn;
      if (own === asked && view.isHeld()) heldBack = () => show(drawn);
      else if (own === asked) show(drawn);
      return Boolean(drawn);
    },

    /** The card that is drawn at a position. @param {Xy} at */
    slotAt(at) {
      const holds = (/** @type {Element} */ card) => {
        const { left, top, right, bottom } = card.getBoundingClientRect();
        const [first, last] = [view.inPicture({ x: left, y: top }), view.inPicture({ x: right, y: bottom })];
        return first.x <= at.x && at.x <= last.x && first.y <= at.y && at.y <= last.y;
      };
      return [...view.content.querySelectorAll("[data-slot]")].find(holds)?.getAttribute("data-slot");
    },
  };
  return map;
}

/** A map to look at, which stays out of sight if there is nothing on it. @param {Journal} journal @param {number} at */
export function stillMap(journal, at) {
  const map = mapView(journal, {});
  map.element.hidden = true;
  map.load(at).then(
    (isDrawn) => (map.element.hidden = !isDrawn),
    () => {},
  );
  return map.element;
}
