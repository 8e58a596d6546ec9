// @ts-check
// A phone's photos are many times larger than a report needs, and would soon fill the browser's store.

import { scaled } from "../../src/web/page/js/kit/scaling.js";

/** Pixels along the longer side, as reports have them. */
const LONGEST = 1400;
/** A file this small is kept as it is. */
const SMALL_BYTES = 500_000;

/**
 * An upright, smaller JPEG of a large photo. Anything else is given back, for the engine to take or refuse.
 * @param {Blob} file
 * @returns {Promise<Blob>}
 */
export async function shrunk(file) {
  if (!file.type.startsWith("image/") || (file.size < SMALL_BYTES && file.type !== "image/heic")) return file;
  return (await scaled(file, LONGEST))?.jpeg ?? file;
}
