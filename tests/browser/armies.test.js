// Army lists, saved armies, campaigns and the service record.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { audit } from "./audit.js";
import { serve } from "./table.js";

const sample = (name) => new URL(`../fixtures/armies/${name}`, import.meta.url).pathname;

test("a builder's list is picked or pasted, and its side is reckoned in models and points", async (t) => {
  const { wardiary, visit, show } = await serve(t);
  wardiary("new", "g.jsonl");
  const { page, tap, sees } = await visit("g.jsonl&tab=forces");
  const field = (name) => page.locator("dialog.sheet").getByLabel(name).first();
  await tap("Paste a list");
  await page.locator("dialog.sheet input[type=file]").setInputFiles(sample("battlescribe.rosz"));
  await sees(/own total of 485/);
  await audit(page);
  await tap("Add 5 units", "Paste a list");
  await field("Paste it here").fill(readFileSync(sample("opr.txt"), "utf8"));
  await field("Whose are they?").fill("Raiders");
  await sees(/Army Forge list/);
  await tap("Add 5 units", /^Edit Raiders/);
  await field("Break point").fill("50%");
  await tap("Save");
  await sees(/18 of 18 models · 0 of its 480 points destroyed · Break point 9/);
  assert.deepEqual(Object.values(show("g.jsonl").sides), ["Fen Muster", "Raiders"]);
});

test("an army that has fought before is one tap from a new game, at full strength", async (t) => {
  const { wardiary, visit, show } = await serve(t);
  wardiary("new", "old.jsonl");
  wardiary("do", "old.jsonl", "stat hull losses", 'side fleet "Home Fleet"', "unit hector side=fleet hull=9 points=80", "hector -9");
  wardiary("new", "g.jsonl");
  const { page, tap, sees } = await visit("g.jsonl");
  await sees("1 unit, 80 points");
  const [army, dock] = await Promise.all([page.getByRole("button", { name: /^Home Fleet/ }).boundingBox(), page.locator(".dock").boundingBox()]);
  assert.ok(army.y + army.height < dock.y + dock.height, "it is in sight with no scrolling");
  await audit(page);
  await tap(/^Home Fleet/, "Forces", "Less hull for Hector");
  await sees(/8 of 9 hull/);
  assert.deepEqual(show("g.jsonl").units.hector.stats, { hull: 8, points: 80 });
});

test("a campaign and the service record are read and saved from the list of games", async (t) => {
  const { wardiary, visit } = await serve(t);
  wardiary("new", "ford.jsonl");
  wardiary("do", "ford.jsonl", 'unit able "<b>Able</b>" side=blue men=8', "unit foes side=red men=2", "player blue me", "player red Anna", "turn", "able fire foes -2", "end blue");
  wardiary("new", "mill.jsonl", "--from", "ford.jsonl");
  const { page, tap, sees } = await visit();
  await tap("More for Mill", /^The campaign so far/);
  await sees("Destroyed (<b>Able</b>)");
  await audit(page);
  const [download] = await Promise.all([page.waitForEvent("download"), tap("Web page")]);
  assert.match(readFileSync(await download.path(), "utf8"), /Roll of honour[^]*&lt;b&gt;Able/);
  const told = await page.locator(".sheet .report").innerText();
  await page.getByLabel("Tell each battle in brief").check();
  assert.notEqual(await page.locator(".sheet .report").innerText(), told);
  await page.keyboard.press("Escape");
  await tap("Service record");
  await sees("2 games: 1 won and 1 unfinished.");
  await page.getByText("Another player's record").tap();
  await page.getByLabel("The player's name").fill("Anna");
  await tap("Show");
  await sees(/1 lost/);
  await audit(page);
});
