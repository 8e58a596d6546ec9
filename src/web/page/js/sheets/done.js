// What a sheet does once its write is saved.

import { showTab } from "../address.js";
import { toast } from "../kit/notice.js";
import { closeSheet } from "../kit/sheet.js";

export function done({ plain, view }) {
  closeSheet();
  // The line at the foot tells of anything that can be undone.
  if (plain !== view.undo?.plain) toast(plain);
}

/** The same for a line of play, which may raise a question that must not go unseen. */
export function played(answer) {
  if (!answer.view.question) return done(answer);
  closeSheet();
  if (document.querySelector(".play-pane").hidden) showTab("play");
}
