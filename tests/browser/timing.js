// Timing a tap, for the benchmarks.

import { thumb } from "./table.js";

/** Runs in the page: the milliseconds from the next click until `selector` has changed and been painted. */
function watch(selector) {
  const text = () => document.querySelector(selector)?.textContent;
  const before = text();
  window.answered = new Promise((resolve) => {
    let tapped;
    addEventListener("click", (event) => (tapped = event.timeStamp), { capture: true, once: true });
    const observer = new MutationObserver(() => {
      if (text() === before) return;
      observer.disconnect();
      // This runs straight after the paint, and so before any work that the page has put off until then.
      const stop = () => resolve(performance.now() - tapped);
      requestAnimationFrame(() => window.scheduler.postTask(stop, { priority: "user-blocking" }));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  });
}

/** Taps `target`, and gives the milliseconds until the text of `changes` is another. */
export async function timeTap(page, target, changes) {
  const { calm, press } = thumb(page);
  await calm();
  await page.evaluate(watch, changes);
  await press(page.locator(target).first());
  return page.evaluate(() => window.answered);
}

export function median(times) {
  return [...times].sort((a, b) => a - b)[times.length >> 1];
}
