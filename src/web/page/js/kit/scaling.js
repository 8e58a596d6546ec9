// @ts-check
// Smaller copies of a camera's pictures.

const QUALITY = 0.85;

/**
 * An upright JPEG of at most so many pixels a side, or null if the browser cannot read the picture.
 * Its memory is given back at once: a browser would keep 50 MB for each picture that it had shown.
 * @param {Blob} file
 * @param {number} longest
 * @returns {Promise<?{ jpeg: Blob, width: number, height: number }>}
 */
export async function scaled(file, longest) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return null;
  const scale = Math.min(1, longest / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  // A canvas that will be read is drawn on at once, and so does not hold on to the picture.
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  Object.assign(pen, { imageSmoothingQuality: "high", fillStyle: "white" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, width, height);
  picture.close();
  /** @type {?Blob} */
  const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
  canvas.width = 0;
  return jpeg && { jpeg, width, height };
}
