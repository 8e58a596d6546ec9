// Logging a game that has no referee: few taps, a score in sight, and nothing dropped in silence.

import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./audit.js";
import { DESKTOP } from "./support.js";
import { serve } from "./table.js";

const FORCES = ['unit s2 "Rifles" side=blue men=8', 'unit v2 "Raiders" side=red men=9', "unit tk Tiger side=red", "turn"];
const IDS = ["s2", "v2", "tk"];

async function battle(t, lines = [], device = undefined) {
  const served = await serve(t);
  served.wardiary("new", "g.jsonl");
  served.wardiary("do", "g.jsonl", ...FORCES, ...lines);
  const phone = await served.visit("g.jsonl", device);
  const state = () => served.show("g.jsonl");
  const lose = (unit, key) =>
    phone.press(phone.page.getByRole("group", { name: `Men lost by ${unit}` }).getByRole("button", { name: key, exact: true }));
  return { ...served, ...phone, state, lose, last: () => served.inputs("g.jsonl").at(-1) };
}

test("a shot is 3 taps, a melee 5, and a rally, a point or ground 2", async (t) => {
  const { page, tap, sees, lose, state } = await battle(t, ["held hill none", "tag s2 +pinned +hidden"]);
  const men = () => [state().units.s2.stats.men, state().units.v2.stats.men];
  await tap(/^Rifles M|^Rifles P/, /^Raiders/, "2");
  assert.deepEqual(men(), [8, 7]);
  await sees("Rifles fired on the Raiders: 2 killed, 7 left.");

  await tap(/^Raiders/, "Melee", /^Rifles P/);
  await audit(page, IDS);
  await lose("Rifles", "3");
  await lose("Raiders", "1");
  assert.deepEqual(men(), [5, 6]);

  await tap(/^Rifles P/, "Rally");
  assert.deepEqual(state().units.s2.tags, ["hidden"]);

  await tap(/^Score/, "Red +2");
  await tap(/^Score/);
  await audit(page, IDS);
  await page.getByRole("group", { name: "Hill" }).getByRole("button", { name: "Blue" }).tap();
  await sees("⚑ hill");
  assert.deepEqual([state().scores.red, state().held], [2, { hill: "blue" }]);
});

test("the turn, whose go it is and the score are in sight on every tab", async (t) => {
  const { page, tap, state } = await battle(t, ["score blue +3"]);
  await tap("Whose go?", "Red", /^Score/);
  await page.getByLabel("Name it").fill("The old mill");
  await page.locator("dialog .holders").last().getByRole("button", { name: "Red" }).tap();
  for (const tab of ["Forces", "Map", "Story", "Report", "Play"]) {
    await tap(tab);
    assert.match(await page.locator(".top").innerText(), /Turn 1 · Red to play.*Blue\s+3.*Red\s+⚑ old mill\s+0/s);
    assert.ok(await page.getByLabel("Say what happened").isVisible());
  }
  assert.equal(state().active, "red");
});

test("hits, dice and typed losses are saved as they were meant, or asked about", async (t) => {
  const { page, press, tap, sees, lose, last, state } = await battle(t);
  const fillIn = async (label, text) => {
    if (!(await page.locator(".extras[open]").count())) await press(page.locator(".extras summary"));
    await page.getByLabel(label, { exact: true }).fill(text);
  };
  await tap(/^Rifles/, "More…", "Charge", /^Raiders/);
  await fillIn("Hits", "4");
  await lose("Raiders", "1");
  await lose("Rifles", "0");
  assert.equal(last(), "s2 charge v2 4h -1");

  await tap(/^Rifles/, /^Raiders/);
  await fillIn("Dice thrown", "9");
  await tap("1");
  await sees("How many of the 9 dice hit?");
  await tap("Back", "Keep it");
  await fillIn("Hits", "6");
  await tap("More…");
  await page.getByLabel("Losses to Raiders").fill("-6");
  await tap("OK");
  assert.equal(last(), "s2 fire v2 6/9 -6");

  await tap(/^Rifles/, /^Tiger/, "Destroyed");
  assert.equal(state().units.tk.fate, "destroyed");
});

test("a slow double tap does one thing, and an empty turn is not ended unasked", async (t) => {
  const { page, calm, tap, sees, state } = await battle(t);
  async function doubleTap(name) {
    await calm();
    const { x, y, width, height } = await page.getByRole("button", { name }).first().boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await page.waitForTimeout(350);
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await page.locator(".shield").last().waitFor({ state: "detached" });
  }
  await tap(/^Rifles/, /^Raiders/);
  await doubleTap(/^2$/);
  await sees("Who acts?");
  await doubleTap("End turn");
  assert.deepEqual([state().turn, state().units.v2.stats.men], [2, 7]);
  if (!(await page.getByRole("alertdialog").count())) await tap("End turn");
  await sees("Nothing has been recorded in turn 2 yet.");
  await tap("Not yet");
  assert.equal(state().turn, 2);
});

test("counted shock is shown, and a rally asks how much comes off", async (t) => {
  const { tap, state } = await battle(t, ["v2 fire s2 shock+3 +shaken"]);
  const rifles = () => [state().units.s2.stats.shock, state().units.s2.tags];
  await tap("Rifles Shaken, Shock 3, Men 8", "Rally", "1");
  assert.deepEqual(rifles(), [2, ["shaken"]]);
  await tap(/^Rifles Shaken, Shock 2/, "Rally", "All 2");
  assert.deepEqual(rifles(), [0, []]);
  await tap(/^Raiders/, /^Rifles M.*8/, "Pins +1", "Pins +1", "0");
  assert.equal(state().units.s2.stats.pins, 2);
});

test("a player's own verbs and 40 units push nothing out of reach", async (t) => {
  const verbs = ["krump", "hex", "smite", "blast", "zap", "gore", "hack"].map((verb) => `s2 ${verb}! v2`);
  const { page, wardiary, tap, sees, last } = await battle(t, [...verbs, "unit gun x13 side=blue men=3"]);
  const hidden = () =>
    page.locator(".dock button").evaluateAll((buttons) =>
      buttons.filter((own) => {
        const { left, right, bottom } = own.getBoundingClientRect();
        return !own.contains(document.elementFromPoint((left + right) / 2, bottom - 4));
      }).length,
    );
  assert.equal(await hidden(), 0, "16 units are all in sight");
  await tap(/^Rifles/);
  for (const name of ["Shoot", "Melee", "Rally"]) assert.ok(await page.getByRole("button", { name }).isVisible());
  await tap("More…", "Krump", /^Raiders/, "1");
  assert.equal(last(), "s2 krump v2 -1");

  wardiary("do", "g.jsonl", "unit zealot x24 side=red hp=2");
  await sees("Zealot 24");
  await page.getByRole("searchbox", { name: "Find a unit" }).fill("zealot 23");
  await tap(/^Zealot/, /^Gun 13/, "1");
  assert.equal(last(), "zealot23 fire gun13 -1");
  await audit(page, IDS);
});

test("a game ends only when that is asked for, and a sheet keeps what was typed", async (t) => {
  const { page, tap, sees, state } = await battle(t);
  await tap("Menu", /^End the game/, "Blue");
  await page.getByLabel("How it ended").fill('Red <b>ran</b> for "home"');
  await tap("Close", "Keep editing");
  assert.equal(state().result, null);
  await tap("End the game");
  await sees('Winner: Blue. Red <b>ran</b> for "home"');
  await audit(page, IDS);
  await tap(/^Undo/);
  assert.equal(state().result, null);
});

test("a sentence that was not yet sent outlives a reload, and an action can be made by keyboard", async (t) => {
  const { page, calm, last } = await battle(t, [], DESKTOP);
  await page.keyboard.type("Rifles fire at the");
  await page.reload();
  assert.equal(await page.getByLabel("Say what happened").inputValue(), "Rifles fire at the");
  for (const name of [/^Raiders/, /^Rifles/, /^3$/]) {
    await page.locator(".dock").getByRole("button", { name }).press("Enter");
    await calm();
    assert.ok(await page.evaluate(() => document.activeElement.closest(".dock")), "the keyboard stays in the dock");
  }
  assert.equal(last(), "v2 fire s2 -3");
});
