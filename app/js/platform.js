// @ts-check
// What the page runs on, in the app: workers in this browser. It takes the place of the page's own platform.js.

import { backupOffer, keepingCard } from "./keeping.js";
import { Lane, STORE } from "./lane.js";
import { shrunk } from "./shrinking.js";
import { install } from "./updates.js";

/** @import { Platform } from "../../src/web/page/js/platform.js" */
/** @import { Answer, Asked } from "./lane.js" */

/** A tab can be killed between its write and telling the others. */
const LONGEST_WAIT_MS = 20_000;

/** @type {Record<string, Lane>} */
const lanes = { play: new Lane("play"), pictures: new Lane("pictures"), long: new Lane("long") };
const otherTabs = new BroadcastChannel(STORE);
let changesHeard = 0;
otherTabs.addEventListener("message", () => changesHeard++);

/**
 * @param {Asked} asked
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
async function ask(asked, signal, lane = lanes.play) {
  const outcome = await lane.ask(asked, signal);
  if ("lane" in outcome) return ask(asked, signal, lanes[outcome.lane]);
  if (outcome.isChanged) otherTabs.postMessage(null);
  return outcome.answer;
}

/**
 * The game if another tab changes it, as a server would give it.
 * @param {Asked} asked
 * @param {AbortSignal} [signal]
 */
async function next(asked, signal) {
  const heard = changesHeard;
  const answer = await ask(asked);
  if (new TextDecoder().decode(answer.bytes.subarray(0, 4)) !== "null" || heard !== changesHeard) return answer;
  const over = new AbortController();
  await new Promise((resolve) => {
    setTimeout(resolve, LONGEST_WAIT_MS);
    otherTabs.addEventListener("message", resolve, { signal: over.signal });
    signal?.addEventListener("abort", resolve, { signal: over.signal });
  });
  over.abort();
  return answer;
}

/** @param {Error} fault */
function refusalFor({ name, message }) {
  const [words, hint] =
    name === "QuotaExceededError"
      ? ["there is no room left on this phone", "back up and erase old games, or free other space, and try again: all that was saved before is safe"]
      : name === "TypeError" && !navigator.serviceWorker?.controller
        ? ["this part of wardiary has not been fetched yet", "go online for a minute, and try again"]
        : [`wardiary failed in this browser (${message})`, "try again: all that was saved before is safe"];
  return { error: { kind: "file", message: words, details: [], hint } };
}

/** @type {Platform} */
export const platform = {
  async send({ method, path, search, body, signal }) {
    try {
      const isFile = body instanceof Blob;
      const asked = { method, path, search, body: isFile ? await shrunk(body) : (body ?? "") };
      // A file never passes through play's worker, whose memory is never given back.
      const lane = isFile ? lanes.pictures : lanes.play;
      const { isRefusal, type, bytes } = await (path.endsWith("/next") ? next(asked, signal) : ask(asked, signal, lane));
      install();
      return new Response(bytes, { status: isRefusal ? 422 : 200, headers: { "Content-Type": type } });
    } catch (fault) {
      if (signal?.aborted) throw fault;
      const refusal = JSON.stringify(refusalFor(/** @type {Error} */ (fault)));
      return new Response(refusal, { status: 500, headers: { "Content-Type": "application/json" } });
    }
  },
  atHome: keepingCard,
  afterGame: backupOffer,
};
