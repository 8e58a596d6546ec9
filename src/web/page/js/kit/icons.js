// Line icons, drawn on a grid of 24.

import { button, h, svg } from "./dom.js";

const OUTLINES = {
  back: "M15 5l-7 7 7 7",
  plus: "M12 5v14M5 12h14",
  dots: "M12 5a.8.8 0 10.01 0M12 11.2a.8.8 0 10.01 0M12 17.4a.8.8 0 10.01 0",
  forward: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  more: "M4 7h16M4 12h16M4 17h16",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 000 10h4",
  note: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  help: "M9 9a3 3 0 114.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18h.1",
  photo: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 100 6 3 3 0 000-6",
  send: "M12 19V5M6 11l6-6 6 6",
  play: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3M8.3 8.5h.4M11.8 12h.4M15.3 15.5h.4",
  forces: "M3 6h18v12H3zM3 6l18 12M21 6L3 18",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  story: "M12 4a8 8 0 100 16 8 8 0 000-16M12 8v4l3 2",
  report: "M6 3h9l4 4v14H6zM9 11h7M9 15h7",
  zoomOut: "M10 4a6 6 0 100 12 6 6 0 000-12M15 15l5 5M7.5 10h5",
  zoom: "M10 4a6 6 0 100 12 6 6 0 000-12M15 15l5 5M7.5 10h5M10 7.5v5",
};

export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: OUTLINES[name] }));
}

/** A button that shows only its icon. */
export function iconButton(name, label, onclick, attributes = {}) {
  return button(icon(name), onclick, "bare square", { "aria-label": label, title: label, ...attributes });
}

export function backLink(href) {
  return h("a.button.bare.square", { href, "aria-label": "All games", title: "All games" }, icon("back"));
}
