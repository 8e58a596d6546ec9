// @ts-check
// A phone that lies beside the table must not need unlocking for every roll.

/** @import { Journal } from "../journal.js" */

/** Keeps the screen on until the game is over or closed. Browsers allow it only over HTTPS. @param {Journal} journal */
export function stayAwake(journal) {
  /** @type {?Promise<WakeLockSentinel | void>} */
  let lock = null;

  function follow() {
    const isWanted = !journal.signal.aborted && !document.hidden && !journal.view.result;
    // A phone that is saving its battery refuses, which does no harm.
    if (isWanted) lock ??= navigator.wakeLock?.request("screen").catch(() => {});
    else if (lock) {
      lock.then((held) => held?.release());
      lock = null;
    }
  }
  journal.subscribe(follow);
  journal.signal.addEventListener("abort", follow);
  document.addEventListener("visibilitychange", follow, { signal: journal.signal });
}
