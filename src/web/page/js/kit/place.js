// @ts-check
// Keeps the reader's place in something that is drawn again. Safari does not do that by itself.

/**
 * The elements with a `data-key` that are in view or below, from the top.
 * @param {HTMLElement} scroller
 */
export function keyedFromTop(scroller) {
  const { top } = scroller.getBoundingClientRect();
  const keyed = /** @type {HTMLElement[]} */ ([...scroller.querySelectorAll("[data-key]")]);
  return keyed.filter((element) => element.getBoundingClientRect().bottom > top);
}

/**
 * The first of them that is there again after `draw` stays where it was on the screen.
 * @param {HTMLElement} scroller
 * @param {() => void} draw
 */
export function keepingPlace(scroller, draw) {
  const marks = keyedFromTop(scroller).map((own) => ({ key: own.dataset.key, top: own.getBoundingClientRect().top }));
  draw();
  for (const { key = "", top } of marks) {
    const again = scroller.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (!again) continue;
    scroller.scrollTop += again.getBoundingClientRect().top - top;
    return;
  }
}
