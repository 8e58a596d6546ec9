// @ts-check
// Nothing may move under a finger that is on the screen.

/** The click comes just after the finger lifts, and must find its button still there. */
const CLICK_MS = 40;

/**
 * `work`, put off for as long as a finger or a mouse button is down.
 * @param {() => void} work
 * @param {AbortSignal} signal
 */
export function whenFingersLift(work, signal) {
  /** @type {Set<number>} */
  const down = new Set();
  let isOwed = false;

  function attempt() {
    isOwed = down.size > 0;
    if (!isOwed) work();
  }

  function lifted() {
    setTimeout(() => isOwed && attempt(), CLICK_MS);
  }

  const options = { capture: true, signal };
  addEventListener(
    "pointerdown",
    ({ pointerId, isPrimary, target }) => {
      // A lift that was never heard of must not hold the screen still for good.
      if (isPrimary) down.clear();
      if (target instanceof Element && !target.closest("select, dialog")) down.add(pointerId);
    },
    options,
  );
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, ({ pointerId }) => down.delete(pointerId) && lifted(), options);
  }
  const forget = () => {
    down.clear();
    lifted();
  };
  addEventListener("contextmenu", forget, options);
  return attempt;
}
