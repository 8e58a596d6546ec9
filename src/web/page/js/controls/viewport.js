// @ts-check
// A window onto a picture: pinch, drag and tap, and the same by mouse or keyboard. Positions are the picture's own.

import { h, svg } from "../kit/dom.js";
import { iconButton } from "../kit/icons.js";
import { clamped, distance } from "../kit/plane.js";

/** @import { Xy } from "../kit/plane.js" */
/** @typedef {{ move: (at: Xy) => void, drop: (at: Xy) => void, cancel: () => void }} Drag */

/** A shorter drag, in pixels, is a tap. */
const LEAST_DRAG = 8;
/** In pixels to one unit of the picture. */
const CLOSEST = 6;
const ZOOM_STEP = 1.8;
/** How far an arrow key moves the cursor, in pixels, and with Shift. */
const [KEY_STEP, LONG_KEY_STEP] = [4, 32];
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS = "Arrow keys aim, Enter taps, Space picks up and puts down, plus and minus zoom";

/**
 * @param {object} options
 * @param {string} options.label
 * @param {(at: Xy) => void} [options.onTap]
 * @param {(at: Xy) => Drag | null | undefined} [options.onGrab] What a drag from there takes hold of. Otherwise it pans.
 * @param {() => void} [options.onRest] A gesture or a zoom is over.
 * @param {number} [options.margin] Pixels left clear round the picture.
 */
export function viewport({ label, onTap, onGrab, onRest, margin = 0 }) {
  const [content, overlay] = [svg("g", {}), svg("g", {})];
  const crosshair = pin({ x: 0, y: 0 }, "cursor", svg("path", { d: "M-14 0h10m8 0h10M0-14v10m0 8v10" }));
  const stage = svg("svg", { "aria-hidden": true }, content, overlay, crosshair);
  const attributes = { tabindex: 0, role: "application", "aria-label": label, "aria-description": KEYS };
  /** @type {HTMLElement} */
  const element = h("div.viewport", attributes, stage, h("small.keys-help", KEYS));
  const zoomOut = iconButton("zoomOut", "Zoom out", () => zoomAndRest(1 / ZOOM_STEP, centre));
  const zoomIn = iconButton("zoom", "Zoom in", () => zoomAndRest(ZOOM_STEP, cursor ?? centre));
  let [size, centre, zoom] = [{ x: 1, y: 1 }, { x: 0, y: 0 }, 1];
  /** Where the keyboard aims, and zooming closes in. @type {?Xy} */
  let cursor = null;
  /** The fingers that are down, on the screen. @type {Map<number, Xy>} */
  const fingers = new Map();
  /** Where the only finger came down, until it has gone far enough to be no tap. @type {?Xy} */
  let pressed = null;
  /** @type {Drag | null | undefined} */
  let drag = null;

  const room = () => ({ x: element.clientWidth || 1, y: element.clientHeight || 1 });
  const fit = () => Math.max(0.01, Math.min((room().x - 2 * margin) / size.x, (room().y - 2 * margin) / size.y));
  /** How much of the picture one pixel covers. */
  const pixel = () => 1 / (fit() * zoom);
  const closest = () => Math.max(CLOSEST / fit(), 2);

  function draw() {
    const half = { x: (room().x * pixel()) / 2, y: (room().y * pixel()) / 2 };
    const within = (/** @type {"x" | "y"} */ axis) => {
      const edge = Math.min(half[axis] - margin * pixel(), size[axis] / 2);
      return clamped(centre[axis], edge, size[axis] - edge);
    };
    if (element.clientWidth) centre = { x: within("x"), y: within("y") };
    stage.setAttribute("viewBox", `${centre.x - half.x} ${centre.y - half.y} ${2 * half.x} ${2 * half.y}`);
    element.style.setProperty("--pixel", `${pixel()}`);
    // A map that fits, and has nothing to drag, lets the page scroll.
    element.classList.toggle("passive", zoom === 1 && !onGrab);
    zoomOut.ariaDisabled = `${zoom === 1}`;
  }

  /** @param {Xy} onScreen */
  function inPicture({ x, y }) {
    const box = element.getBoundingClientRect();
    return {
      x: centre.x + (x - box.left - box.width / 2) * pixel(),
      y: centre.y + (y - box.top - box.height / 2) * pixel(),
    };
  }

  /** @param {number} factor @param {Xy} fixed The point that stays where it is on the screen. */
  function zoomBy(factor, fixed) {
    const before = zoom;
    zoom = zoom * factor < 1.02 && factor < 1 ? 1 : clamped(zoom * factor, 1, closest());
    const closer = (/** @type {"x" | "y"} */ axis) => fixed[axis] + ((centre[axis] - fixed[axis]) * before) / zoom;
    centre = { x: closer("x"), y: closer("y") };
    draw();
  }

  /** @param {number} factor @param {Xy} fixed */
  function zoomAndRest(factor, fixed) {
    zoomBy(factor, fixed);
    onRest?.();
  }

  /** @param {Xy} from @param {Xy} to Both on the screen. */
  function pan(from, to) {
    centre = { x: centre.x - (to.x - from.x) * pixel(), y: centre.y - (to.y - from.y) * pixel() };
    draw();
  }

  function letGo() {
    drag?.cancel();
    drag = pressed = null;
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button > 0) return;
    if (event.isPrimary) fingers.clear();
    letGo();
    element.classList.remove("by-keys");
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, onScreen(event));
    if (fingers.size === 1) pressed = onScreen(event);
  });

  element.addEventListener("pointermove", (event) => {
    const [before, now] = [fingers.get(event.pointerId), onScreen(event)];
    if (!before || (pressed && distance(pressed, now) < LEAST_DRAG)) return;
    fingers.set(event.pointerId, now);
    if (pressed) [drag, pressed] = [onGrab?.(inPicture(pressed)), null];
    const other = [...fingers.values()].find((finger) => finger !== now);
    if (drag) return drag.move(inPicture(now));
    if (!other) return pan(before, now);
    const middle = (/** @type {Xy} */ finger) => ({ x: (finger.x + other.x) / 2, y: (finger.y + other.y) / 2 });
    zoomBy(distance(now, other) / (distance(before, other) || 1), inPicture(middle(before)));
    pan(middle(before), middle(now));
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      if (!fingers.delete(event.pointerId)) return;
      if (type === "pointercancel") letGo();
      else drag?.drop(inPicture(onScreen(event)));
      drag = null;
      if (!fingers.size) onRest?.();
    });
  }

  // Otherwise a quick stroke begins an unseen fling, which swallows the next tap; and Safari zooms the whole page.
  const claim = (/** @type {TouchEvent} */ event) => {
    const isOurs = event.touches.length > 1 || (!pressed && !element.matches(".passive"));
    if (isOurs && event.cancelable) event.preventDefault();
  };
  element.addEventListener("touchmove", claim, { passive: false });

  // At the click and not before, or else the click would fall on whatever the tap opened.
  element.addEventListener("click", () => {
    const at = pressed && inPicture(pressed);
    pressed = null;
    if (at) onTap?.((cursor = at));
  });

  element.addEventListener(
    "wheel",
    (event) => {
      // A pinch on a touchpad comes as the wheel with Ctrl.
      if (!event.ctrlKey && !element.closest(".table-top")) return;
      event.preventDefault();
      zoomAndRest(
        Math.exp(-clamped(event.deltaY * (event.ctrlKey ? 4 : 1), -120, 120) / 400),
        inPicture(onScreen(event)),
      );
    },
    { passive: false },
  );

  element.addEventListener("keydown", (event) => {
    const act = event.ctrlKey || event.metaKey || event.altKey ? null : keyAction(event, cursor ?? centre);
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
    element.classList.add("by-keys");
    const { x, y } = cursor ?? centre;
    crosshair.setAttribute("transform", `translate(${x} ${y})`);
  });
  element.addEventListener("blur", () => fingers.size || (drag && letGo()));

  /** @param {KeyboardEvent} event @param {Xy} at */
  function keyAction({ key, shiftKey }, at) {
    if (Object.hasOwn(ARROWS, key)) {
      const [across, down] = ARROWS[key].map((part) => part * (shiftKey ? LONG_KEY_STEP : KEY_STEP) * pixel());
      const to = { x: clamped(at.x + across, 0, size.x), y: clamped(at.y + down, 0, size.y) };
      return () => {
        reveal(to);
        drag?.move(to);
      };
    }
    const held = drag;
    const putDown = () => {
      drag = null;
      held?.drop(at);
      onRest?.();
    };
    /** @type {Record<string, ?(() => unknown)>} */
    const actions = {
      Enter: held ? putDown : () => onTap?.(at),
      " ": held ? putDown : () => (drag = onGrab?.(at))?.move(at),
      Escape: held ? letGo : null,
      "+": () => zoomAndRest(ZOOM_STEP, at),
      "=": () => zoomAndRest(ZOOM_STEP, at),
      "-": () => zoomAndRest(1 / ZOOM_STEP, at),
    };
    return actions[key];
  }

  /** Aims at a point, and brings it into sight. @param {Xy} at */
  function reveal(at) {
    const inSight = (/** @type {"x" | "y"} */ axis) => {
      const reach = room()[axis] * pixel() * 0.35;
      return clamped(centre[axis], at[axis] - reach, at[axis] + reach);
    };
    [cursor, centre] = [at, { x: inSight("x"), y: inSight("y") }];
    draw();
  }

  new ResizeObserver(draw).observe(element);
  return {
    element,
    content,
    overlay,
    zoomButtons: [zoomOut, zoomIn],
    pixel,
    inPicture,
    reveal,
    focus: () => element.focus({ preventScroll: true }),
    isHeld: () => fingers.size > 0 || Boolean(drag),

    /** A picture of another size is shown whole. Gives whether it is another. @param {Xy} to */
    resize(to) {
      const isNew = distance(size, to) > 1;
      if (isNew) [size, centre, zoom, cursor] = [to, { x: to.x / 2, y: to.y / 2 }, 1, null];
      draw();
      return isNew;
    },

    /** Zooms in, if need be, until the picture fills the width, with `at` in the middle. @param {Xy} at */
    fillWidth(at) {
      [zoom, centre, cursor] = [Math.max(zoom, room().x / size.x / fit()), at, at];
      draw();
    },
  };
}

/**
 * Shapes for the overlay that keep their size, in pixels, at any zoom.
 * @param {Xy} at
 * @param {string} name
 * @param {...unknown} shapes
 */
export function pin({ x, y }, name, ...shapes) {
  return svg("g", { class: name, transform: `translate(${x} ${y})` }, svg("g", { class: "unzoomed" }, shapes));
}

/** @param {MouseEvent} event */
function onScreen({ clientX, clientY }) {
  return { x: clientX, y: clientY };
}
