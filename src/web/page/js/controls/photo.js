// A photo of the game.

import { h } from "../kit/dom.js";

export function photoImage(journal, { file }, caption) {
  const image = h("img.photo", { alt: caption || "A photo of the game" });
  journal.photoUrl(file).then(
    (url) => (image.src = url),
    (error) => image.replaceWith(h("small.warning", `The photo cannot be shown: ${error.message}`)),
  );
  return image;
}
