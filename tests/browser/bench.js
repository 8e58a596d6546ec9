// How soon a tap is answered in a crowded game with a long past. docs/speed.md has the figures.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "./table.js";
import { median, timeTap } from "./timing.js";

const UNITS = 200;
const ENTRIES = 10_000;
const ROUNDS = 21;

function script() {
  const units = Array.from({ length: UNITS }, (_, n) => `unit u${n} "Company ${n}" side=${n % 2 ? "red" : "blue"} men=900`);
  const action = (n) => (n % 100 ? `u${n % UNITS} fire u${(n * 7 + 1) % UNITS} -1` : "turn");
  return [...units, ...Array.from({ length: ENTRIES - UNITS }, (_, n) => action(n))].join("\n");
}

test(`taps with ${UNITS} units and ${ENTRIES} entries`, async (t) => {
  const { folder, wardiary, visit } = await serve(t);
  writeFileSync(join(folder, "long.txt"), script());
  wardiary("new", "g.jsonl");
  wardiary("do", "g.jsonl", "side blue", "side red");
  wardiary("load", "g.jsonl", "long.txt");
  const { page, press } = await visit("g.jsonl");
  const times = new Map();
  async function timed(what, target, changes) {
    times.set(what, [...(times.get(what) ?? []), await timeTap(page, target, changes)]);
  }
  const shown = ".pane:not([hidden])";
  for (let round = 0; round < ROUNDS; round++) {
    await timed("Pick a unit", ".board .chip", ".step-head");
    await timed("Pick its target", ".board .chip", ".step-head");
    await timed("Record the losses, on disk", ".loss-keys .key:nth-child(2)", ".understood");
    await timed("Open the score", ".tally", "dialog.sheet");
    await timed("Score a point, on disk", ".points .key", ".understood");
    await timed("Undo, on disk", ".rewind:not(.bare)", ".understood");
    await timed("Open Forces", ".tabs button:nth-child(2)", shown);
    await timed("Take one off a stat there", `${shown} [aria-label^=Less]`, `${shown} .unit-row`);
    // Quick taps are saved together, after a pause.
    await page.waitForTimeout(1000);
    await timed("Open Story", ".tabs button:nth-child(4)", ".story");
    await timed("Step back to its last entry", ".story .entry:last-child", ".moment .happening");
    await timed("Go to the turn before", ".stepping button", ".moment .turn");
    await press(page.locator(".sheet > header button"));
    await timed("Go back to Play", ".tabs button:nth-child(1)", shown);
  }
  for (const [what, all] of times) {
    console.log(`${what}: median ${median(all).toFixed(0)} ms, slowest ${Math.max(...all).toFixed(0)} ms`);
  }
});
