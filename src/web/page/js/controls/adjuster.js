// @ts-check
// A number with − and +. Quick taps make one entry, and are kept through a reload until they are saved.

/** @import { Journal } from "../journal.js" */

import { requestId } from "../api.js";
import { button, h } from "../kit/dom.js";
import { signed } from "../kit/words.js";

/** Taps that come closer together than this make one entry. */
const GATHER_MS = 700;
/** A page that is closing sees its requests fail. It is gone before this has passed. */
const CLOSING_MS = 1000;

/** The taps that are still being gathered. @type {{ element: HTMLElement, send: () => void } | null} */
let gathering = null;

// Whatever is done next, such as Undo, must come after the taps.
for (const type of ["pointerdown", "focusin", "visibilitychange"]) {
  document.addEventListener(
    type,
    ({ target }) => gathering?.element.contains(/** @type {Node} */ (target)) || gathering?.send(),
    true,
  );
}

/** Where a game's unsaved lines wait, each under its request's id. @param {Journal} journal */
const prefixOf = (journal) => `taps/${journal.name}/`;

/** A request that did arrive the first time is not entered twice. @param {Journal} journal */
export function sendUnsavedTaps(journal) {
  for (const [key, line] of Object.entries(sessionStorage)) {
    if (key.startsWith(prefixOf(journal))) enter(journal, line, key.slice(prefixOf(journal).length));
  }
}

/** @param {Journal} journal @param {string} line @param {string} request */
async function enter(journal, line, request) {
  const forget = () => sessionStorage.removeItem(prefixOf(journal) + request);
  if (await journal.enter(line, { request })) forget();
  else setTimeout(forget, CLOSING_MS);
}

/**
 * @param {Journal} journal
 * @param {string} start The line that changes it, without the amount.
 * @param {number} [least]
 * @returns {{ element: HTMLElement, show: (value: number, name: string, unit?: string) => void }}
 *   `name` is what the buttons say that they change, and `unit` stands under the number.
 */
export function adjuster(journal, start, least = -Infinity) {
  const [number, under] = [h("output"), h("small")];
  const [less, more] = [button("−", () => step(-1), "square"), button("+", () => step(1), "square")];
  const element = h("div.adjuster", less, h("span", number, under), more);
  let [saved, shown, change, sending, timer, request] = [0, 0, 0, 0, 0, ""];

  /** The game's own number waits until every tap has been answered, so that none is counted twice. */
  function draw() {
    if (!request && !sending) shown = saved;
    number.textContent = shown;
  }

  /** @param {number} by */
  function step(by) {
    if (shown + by < least) return;
    if (gathering?.element !== element) gathering?.send();
    gathering = { element, send };
    request ||= requestId();
    change += by;
    shown += by;
    if (change) sessionStorage.setItem(prefixOf(journal) + request, `${start} ${signed(change)}`);
    else sessionStorage.removeItem(prefixOf(journal) + request);
    clearTimeout(timer);
    timer = window.setTimeout(send, GATHER_MS);
    draw();
  }

  async function send() {
    const sent = change && enter(journal, `${start} ${signed(change)}`, request);
    clearTimeout(timer);
    [gathering, change, request] = [null, 0, ""];
    sending++;
    await sent;
    sending--;
    draw();
  }

  /** @param {number} value @param {string} name @param {string} [unit] */
  function show(value, name, unit = "") {
    saved = value;
    under.textContent = unit;
    less.setAttribute("aria-label", `Less ${name}`);
    more.setAttribute("aria-label", `More ${name}`);
    draw();
  }
  return { element, show };
}

/** Adjusters under their names, which keep their places as the numbers change. @param {Journal} journal */
export function adjusterList(journal) {
  const element = h("div.stats");
  /** @type {Map<string, { row: HTMLElement, show: (value: number, name: string) => void }>} */
  const rows = new Map();

  /** @param {{ start: string, label: string, name: string, value: number, least?: number }[]} numbers */
  function show(numbers) {
    for (const [start, { row }] of rows) row.hidden = !numbers.some((own) => own.start === start);
    for (const { start, label, name, value, least } of numbers) {
      if (!rows.has(start)) {
        const control = adjuster(journal, start, least);
        rows.set(start, {
          row: element.appendChild(h("div.stat", h("span", label), control.element)),
          show: control.show,
        });
      }
      rows.get(start)?.show(value, name);
    }
  }
  return { element, show };
}
