// What a sheet does once its write is saved.

import { showTab } from "../address.js";
import { toast } from "../kit/notice.js";
import { closeSheet } from "../kit/sheet.js";

export function done({ reply }) {
  closeSheet();
  toast(reply);
}

/** The same for a line of play, which may raise a question that must not go unseen. */
export function played(answer) {
  if (!answer.view.question) return done(answer);
  closeSheet();
  if (document.querySelector(".play-pane").hidden) showTab("play");
}
