// @ts-check
// Files on their way from the player's device, and back to it.

import { confirm } from "./confirm.js";
import { h } from "./dom.js";
import { showFailure, toast } from "./notice.js";

/** The most that wardiary takes, in MB. Asking first saves sending a file that would be cut off. */
export const LARGEST = { game: 200, list: 16, rules: 1 };

/**
 * A button that picks a file. It names no kinds of file, since a phone greys out the endings that it does not know.
 * @param {unknown} label
 * @param {number} largest In MB.
 * @param {(file: File) => unknown} take
 * @param {string} [classes]
 * @returns {HTMLElement}
 */
export function filePicker(label, largest, take, classes = "") {
  /** @type {HTMLInputElement} */
  const input = h("input.unseen", { type: "file", onchange: picked });
  const element = h(["label.button.picker", ...classes.split(" ").filter(Boolean)].join("."), label, input);

  async function picked() {
    const file = input.files?.[0];
    if (!file) return;
    element.setAttribute("aria-busy", "true");
    try {
      if (file.size > largest * 1e6) throw new Error(`that file is too big: it can be up to ${largest} MB`);
      await take(file);
    } catch (error) {
      showFailure(/** @type {any} */ (error), { heading: "The file was not used" });
    }
    element.removeAttribute("aria-busy");
    // Otherwise the same file, once mended, could not be picked again.
    input.value = "";
  }
  return element;
}

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @typedef {{ content: string } | { text: string } | { blob: Blob }} Contents `content` is in Base64. */

/** @param {Contents} contents */
function partsOf(contents) {
  if ("blob" in contents) return [contents.blob];
  return ["text" in contents ? contents.text : bytesOf(contents.content)];
}

/** @param {Contents} contents */
export function blobOf(contents) {
  return new Blob(partsOf(contents));
}

/** @param {Blob} blob */
function addressOfBlob(blob) {
  const href = URL.createObjectURL(blob);
  setTimeout(URL.revokeObjectURL, 600_000, href);
  return href;
}

/** @param {Contents} file @param {string} type */
export function addressOf(file, type = "application/octet-stream") {
  return addressOfBlob(new Blob(partsOf(file), { type }));
}

/**
 * Hands a file to the share sheet, where there is one and the player picks it, or else to the browser's downloads.
 * @param {{ name: string } & Contents} saved
 */
export async function saveFile(saved, type = "application/octet-stream") {
  const file = new File(partsOf(saved), saved.name, { type });
  const words = "Send it to another app, or keep it here.";
  const question = { title: "The file is ready", words, action: "Share", otherwise: "Download" };
  // Sharing must follow a tap at once, and the tap that asked for the file is by now too old.
  if (navigator.canShare?.({ files: [file] }) && (await confirm(question))) {
    const refusal = await navigator.share({ files: [file] }).catch((error) => error);
    if (!refusal || refusal.name === "AbortError") return;
  }
  h("a", { href: addressOfBlob(file), download: file.name }).click();
  toast("It is among your downloads.");
}

export function downloadAdvice() {
  const advice = "The browser may call the download insecure, because your own network is not encrypted. Choose Keep.";
  return !isSecureContext && h("p.faint", advice);
}
