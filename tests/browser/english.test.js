// Plain English on the page: a sentence, a question about one, and a remark.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DESKTOP } from "./support.js";
import { forgiveFailedRequests, serve } from "./table.js";

const FORCES = ["British: Able Section (10 men) and Baker Section (10 men)", "Germans: Grenadiers (9 men)", "turn 1"];

/**
 * Opens the page on a battle that has just begun.
 * @param {import("node:test").TestContext} t
 * @param {typeof DESKTOP} [device]
 */
async function farm(t, device) {
  const { folder, wardiary, visit, show } = await serve(t);
  wardiary("new", "g.jsonl");
  wardiary("do", "g.jsonl", ...FORCES);
  const opened = await visit("g.jsonl", device);
  /** @param {string} line */
  async function retype(line) {
    const field = opened.page.locator("dialog[open] input[required]");
    await field.fill(line);
    await field.press("Enter");
  }
  const men = (...flags) => Object.values(show("g.jsonl", ...flags).units).map((unit) => unit.stats.men);
  return { ...opened, wardiary, retype, men, bytes: () => readFileSync(join(folder, "g.jsonl"), "utf8") };
}

test("a sentence is recorded, and shown with what it changed", async (t) => {
  const { page, say, men } = await farm(t);
  await say("Baker assaults the grenadiers, kills one, loses three");
  assert.match(await page.locator(".last-line").innerText(), /1 killed, 8 left.*3 killed, 7 left.*Undo/s);
  assert.equal(await page.getByLabel("Say what happened").inputValue(), "");
  assert.deepEqual(men(), [10, 7, 8]);
});

test("a question comes back as buttons, and nothing is written until one is tapped", async (t) => {
  const { page, errors, press, sees, say, men, bytes } = await farm(t);
  const before = bytes();
  await say("the section loses two men");
  await sees("Nothing is saved yet.");
  const readings = page.locator(".reading");
  const labels = (await readings.allInnerTexts()).map((label) => label.split(":")[0]);
  assert.deepEqual(labels, ["Able Section", "Baker Section", "Keep it as a note"]);
  assert.equal(bytes(), before);

  await press(readings.nth(1));
  await sees("Baker Section: 2 killed, 8 left.");
  assert.deepEqual(men(), [10, 8, 9]);
  assert.equal(await readings.count(), 0);
  forgiveFailedRequests(errors);
});

test("a remark is kept as a note, and the page says so", async (t) => {
  const { sees, say, men } = await farm(t);
  await say("These dice hate me");
  await sees("Kept as a note");
  assert.deepEqual(men(), [10, 10, 9]);

  const laptop = await farm(t, DESKTOP);
  await laptop.page.keyboard.type("I should have stayed at home\n");
  await laptop.sees("Kept as a note");
});

test("a correction or a what-if that is in doubt offers its readings too", async (t) => {
  const { page, errors, wardiary, press, tap, sees, men } = await farm(t);
  wardiary("do", "g.jsonl", "Able loses one man");
  async function reword(how, line, reading, way) {
    await tap("Story");
    await press(page.locator(".story-pane .entry", { hasText: "Able" }).last());
    await tap(how);
    await page.locator("dialog textarea").fill(line);
    await tap("Next");
    if (way) await tap(way);
    await press(page.locator(".reading", { hasText: reading }));
  }
  await sees("1 killed, 9 left");
  await reword(/^What if/, "the section loses five men", "Baker Section", /^Replay/);
  await sees("This what-if");
  assert.deepEqual(men("--at", "whatif-1"), [10, 5, 9]);
  await tap("Close");

  await reword(/^Correct/, "the section loses two men", "Able Section");
  await tap("Correct it");
  assert.deepEqual(men(), [8, 10, 9]);
  forgiveFailedRequests(errors);
});
