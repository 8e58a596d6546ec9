// What every screen must hold to: plain words, named controls, and a fit on the phone.

import assert from "node:assert/strict";

/** What a terminal would show, each with its name. */
const JARGON = {
  backtick: /`/,
  flag: /(^|\s)--[a-z]/,
  setting: /\b[a-z_]+=\S/,
  "id with an underscore": /\b[a-z]+_[a-z]+\b/,
  "file name": /\.(jsonl|toml)\b/,
  "entry number": /\b[Ee]ntry \d|(^|\s)@(\d+\b(?! ?[ap]m)|turn:)/,
  "terminal word": /\b(journal|shorthand|terminal|command line|amend|whatif)\b/i,
  "programmer's blank": /\b(undefined|null|NaN)\b|\[object /,
};

/** Runs in the page. It looks at the topmost dialog, or else at everything. */
function look() {
  const root = [...document.querySelectorAll("body, dialog[open]")].at(-1);
  const seen = (selector) => [...root.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const nameOf = (control) =>
    control.ariaLabel ||
    control.labels?.[0]?.textContent ||
    (control.matches("button, a") && (control.textContent || control.querySelector("img")?.alt));
  const sketch = (element) => element.outerHTML.slice(0, 120);
  const controls = seen("button, a[href], input, select, textarea");
  const fields = seen("select, textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])");
  const unspoken = seen("[aria-label], [title], [placeholder]").flatMap((own) => [own.ariaLabel, own.title, own.placeholder]);
  return {
    text: [root.innerText, ...unspoken].filter(Boolean).join("\n"),
    faults: [
      ...seen("code").map((element) => `shown as code: ${element.textContent}`),
      ...controls.filter((control) => !nameOf(control)).map((control) => `no name: ${sketch(control)}`),
      ...fields
        .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
        .map((field) => `small enough for Safari to zoom: ${sketch(field)}`),
      ...[document.documentElement, ...seen(".pane, .scroll, .sheet-body, .dock")]
        .filter((element) => element.scrollWidth > element.clientWidth + 1)
        .map((element) => `wider than the screen: ${sketch(element)}`),
    ],
  };
}

/** Fails on any fault of the screen in view. `ids` are short names of this game that must not be seen. */
export async function audit(page, ids = []) {
  const { text, faults } = await page.evaluate(look);
  const patterns = [...Object.entries(JARGON), ...ids.map((id) => ["id", new RegExp(`(?<![\\w-])${id}(?![\\w-])`)])];
  for (const line of text.split("\n")) {
    faults.push(...patterns.filter(([, pattern]) => pattern.test(line)).map(([name]) => `${name}: ${line}`));
  }
  assert.deepEqual(faults, []);
}
