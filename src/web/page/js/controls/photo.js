// @ts-check
// Photos on their way to the screen, and from the camera.

import { button, h, svg } from "../kit/dom.js";
import { showFailure } from "../kit/notice.js";
import { clamped } from "../kit/plane.js";
import { scaled } from "../kit/scaling.js";

/** @import { Mark } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
/** @import { Xy } from "../kit/plane.js" */
/** @typedef {{ url: string, width: number, height: number }} Preview */

/** The server's limit. Past it, a browser may report only a broken connection. */
const LARGEST_PHOTO_MB = 40;
/** Pixels along a preview's longer side. A camera's own picture is too slow to pinch. */
const PREVIEW_SIZE = 1400;

/** @type {WeakMap<Journal, Map<string, Promise<string>>>} */
const fetched = new WeakMap();
/** The address of the picture that was last picked. Only one is shown at a time, so the one before can be let go. */
let lastPicked = "";

/**
 * The address of a picture that wardiary makes. It is fetched once while the game is open.
 * @param {Journal} journal
 * @param {string} route
 * @param {Record<string, string | undefined>} query
 */
export function pictureUrl(journal, route, query) {
  const [urls, key] = [fetched.get(journal) ?? new Map(), JSON.stringify([route, query])];
  fetched.set(journal, urls);
  if (!urls.has(key)) {
    const url = journal.get(route, query, { read: "blob" }).then((blob) => urlWhileOpen(journal, blob));
    url.catch(() => urls.delete(key));
    urls.set(key, url);
  }
  return /** @type {Promise<string>} */ (urls.get(key));
}

/** @param {Journal} journal @param {Blob} blob */
function urlWhileOpen(journal, blob) {
  const url = URL.createObjectURL(blob);
  journal.signal.addEventListener("abort", () => URL.revokeObjectURL(url));
  return url;
}

/** @param {{ file: string, marks?: Mark[] }} photo */
export function photoQuery({ file, marks }) {
  return { file, marks: marks?.length ? JSON.stringify(marks) : undefined };
}

/**
 * A photo with its arrows and labels, as reports have it.
 * @param {Journal} journal
 * @param {{ file: string, marks?: Mark[] }} photo
 * @param {string} [caption]
 */
export function photoImage(journal, photo, caption) {
  const image = h("img.photo", { alt: caption || "A photo of the game" });
  pictureUrl(journal, "photos", photoQuery(photo)).then(
    (url) => (image.src = url),
    () => image.replaceWith(h("small.warning", "This photo cannot be shown. Its file may be missing.")),
  );
  return image;
}

/**
 * A stored photo with nothing drawn on it, or one just picked. Null if it cannot be shown.
 * @param {Journal} journal
 * @param {string | File} file
 * @returns {Promise<?Preview>}
 */
export async function preview(journal, file) {
  if (typeof file !== "string") {
    const copy = await scaled(file, PREVIEW_SIZE);
    if (!copy) return null;
    URL.revokeObjectURL(lastPicked);
    lastPicked = urlWhileOpen(journal, copy.jpeg);
    return { url: lastPicked, width: copy.width, height: copy.height };
  }
  const image = new Image();
  try {
    image.src = await pictureUrl(journal, "photos", { file });
    await image.decode();
    return { url: image.src, width: image.width, height: image.height };
  } catch {
    return null;
  }
}

/**
 * A button that gets a picture from the camera, or else from the phone's own.
 * @param {string} label
 * @param {(file: File) => void} take
 * @param {{ isCamera?: boolean, classes?: string }} [options]
 */
export function pictureButton(label, take, { isCamera, classes } = {}) {
  const input = h("input", { type: "file", accept: "image/*", capture: isCamera && "environment", hidden: true });
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = "";
    if (file?.size > LARGEST_PHOTO_MB * 1e6) {
      showFailure({ message: `That picture is over ${LARGEST_PHOTO_MB} MB. Export a smaller copy.` });
    } else if (file) take(file);
  });
  return [input, button(label, () => input.click(), classes)];
}

/** How long a photo's longer side is in a viewport, as in the drawing of marks for reports. */
const SIDE = 1000;

/** A photo laid out for a viewport, and the way between its positions and points in per cent. @param {Preview} photo */
export function photoPlane({ url, width, height }) {
  const size = { x: (SIDE * width) / Math.max(width, height), y: (SIDE * height) / Math.max(width, height) };
  const percent = (/** @type {number} */ part) => Number(clamped(part * 100, 0, 100).toFixed(1));
  return {
    size,
    image: svg("image", { href: url, width: size.x, height: size.y, preserveAspectRatio: "none" }),
    pointAt: (/** @type {Xy} */ { x, y }) => `${percent(x / size.x)},${percent(y / size.y)}`,
    positionOf(/** @type {string} */ point) {
      const [across, down] = point.split(",").map(Number);
      return { x: (across * size.x) / 100, y: (down * size.y) / 100 };
    },
  };
}
