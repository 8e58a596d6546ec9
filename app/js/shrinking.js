// @ts-check
// A phone's photos are many times larger than a report needs, and would soon fill the browser's store.

/** Pixels along the longer side, as reports have them. */
const LONGEST = 1400;
const QUALITY = 0.85;
/** A file this small is kept as it is. */
const SMALL_BYTES = 500_000;

/**
 * An upright, smaller JPEG of a large photo. Anything else is given back, for the engine to take or refuse.
 * @param {Blob} file
 * @returns {Promise<Blob>}
 */
export async function shrunk(file) {
  if (!file.type.startsWith("image/") || (file.size < SMALL_BYTES && file.type !== "image/heic")) return file;
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return file;
  const scale = Math.min(1, LONGEST / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(picture.width * scale));
  canvas.height = Math.max(1, Math.round(picture.height * scale));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
  // Safari keeps a canvas's memory until it is made empty.
  canvas.width = 0;
  return jpeg ?? file;
}
