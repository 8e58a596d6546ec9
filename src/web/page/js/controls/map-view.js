// A map that can be zoomed and tapped, and on which counters can be dragged.

import { fill, h, svg } from "../kit/dom.js";
import { iconButton } from "../kit/icons.js";

/** A shorter drag, in pixels, is a tap. */
const LEAST_DRAG = 8;
/** How far from its centre a counter can be caught, in the map's units. */
const REACH = 30;

/** `12,30` as numbers, or null for a named place. */
export function parsePoint(place) {
  return /^-?[\d.]+,-?[\d.]+$/.test(place) ? place.split(",").map(Number) : null;
}

/** The only markup that the page takes from the server. wardiary drew it, and has escaped every name in it. */
export function mapPicture(source) {
  const picture = document.adoptNode(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
  // Every map has the same textures under the same names, and the first must not be in a hidden pane.
  fill(document.getElementById("textures"), [...picture.querySelectorAll(":scope > defs, :scope > style")]);
  return picture;
}

/** A spot is `{ point, room, slot }`, any of which may be missing. Without `onDrop`, counters stay put. */
export function mapView(journal, { onTap, onUnit, onDrop, caption }) {
  const frame = h("div.map-frame");
  const zoom = iconButton("zoom", "Zoom", toggleZoom, { "aria-pressed": false });
  const element = h("div.map", frame, h("div.map-bar", h("p.faint", { role: "status" }, caption), zoom));
  const marker = svg("circle", { class: "marker", r: 12 });
  let picture = null;
  let loads = 0;
  const table = () => picture?.querySelector(".m-table");
  const scaleOf = ({ dataset }) => [dataset.left, dataset.bottom, dataset.scale].map(Number);
  const within = (node, { clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(node.getScreenCTM().inverse());

  function toggleZoom() {
    zoom.setAttribute("aria-pressed", frame.classList.toggle("zoomed"));
    const focus = marker.isConnected ? marker : (frame.querySelector(".chosen") ?? frame.querySelector("[data-unit]"));
    focus?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  function spotAt(event) {
    const under = document.elementsFromPoint(event.clientX, event.clientY);
    const found = (name) => under.map((node) => node.closest(`[data-${name}]`)?.dataset[name]).find(Boolean);
    const spot = { room: found("room"), slot: found("slot") };
    if (under.some((node) => node.matches(".m-field"))) {
      const [[left, bottom, scale], { x, y }] = [scaleOf(table()), within(table(), event)];
      spot.point = [x - left, bottom - y].map((length) => Math.round(length / scale)).join(",");
    }
    return spot;
  }

  function makeDraggable(counter) {
    const home = counter.getAttribute("transform");
    let start = null;
    const hasMoved = (event) => Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) >= LEAST_DRAG;
    const putBack = () => {
      start = null;
      counter.setAttribute("transform", home);
    };
    counter.classList.add("draggable");
    counter.prepend(svg("circle", { r: REACH, class: "reach" }));
    // Browsers ignore `touch-action` inside a picture, and would scroll instead.
    counter.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    counter.addEventListener("click", (event) => event.stopPropagation());
    counter.addEventListener("pointercancel", putBack);
    counter.addEventListener("pointerdown", (event) => {
      start = event;
      counter.setPointerCapture(event.pointerId);
    });
    counter.addEventListener("pointermove", (event) => {
      if (!start || !hasMoved(event)) return;
      const { x, y } = within(counter.parentNode, event);
      counter.setAttribute("transform", `translate(${x} ${y})`);
    });
    counter.addEventListener("pointerup", (event) => {
      if (!start) return;
      const wasDragged = hasMoved(event);
      putBack();
      (wasDragged ? onDrop : onUnit)(counter.dataset.unit, spotAt(event));
    });
  }

  return {
    element,
    hasScale: () => Boolean(table()),
    hasGround: () => Boolean(picture?.querySelector(".m-table, [data-room]")),

    /** Draws the table at an entry, and says whether there was anything to draw. `bare` asks for the ground itself. */
    async load(at, bare) {
      const load = ++loads;
      const answer = await journal.get("map", { at, bare });
      if (load !== loads) return Boolean(picture);
      picture = answer.svg && mapPicture(answer.svg);
      if (picture && onTap) picture.addEventListener("click", (event) => onTap(spotAt(event)));
      if (picture && onDrop) picture.querySelectorAll("[data-unit]").forEach(makeDraggable);
      fill(frame, picture);
      return Boolean(picture);
    },

    mark(point) {
      const [[x, y], [left, bottom, scale]] = [parsePoint(point), scaleOf(table())];
      marker.setAttribute("transform", `translate(${left + x * scale} ${bottom - y * scale})`);
      table().parentNode.append(marker);
    },

    /** Returns the unit's counter, if it is on the map. */
    highlight(unit) {
      frame.querySelectorAll("[data-unit]").forEach((own) => own.classList.toggle("chosen", own.dataset.unit === unit));
      return frame.querySelector(".chosen");
    },
  };
}

/** A map to look at, which stays out of sight if there is nothing on it. */
export function stillMap(journal, at) {
  const map = mapView(journal, {});
  map.element.hidden = true;
  map.load(at).then(
    (isDrawn) => (map.element.hidden = !isDrawn),
    () => {},
  );
  return map.element;
}
