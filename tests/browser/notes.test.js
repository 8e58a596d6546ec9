// A page of notes, pasted whole and settled by touch.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { audit } from "./audit.js";
import { OVER_HTTP, forgiveFailedRequests, serve } from "./table.js";

const NOTES = `Saturday at the club

British: Able Section (10 men), Baker Section (10 men)
Germans: Grenadiers (9 men)

Turn 1
Able fires at the grenadiers and kills two. Baker loses one man. It was <b>late</b>.
The section loses three men
The tiger loses a man
Baker kills some grenadiers`;

/** Opens the sheet on a new game. */
async function sheet(t, ...game) {
  const { folder, wardiary, visit, show, inputs } = await serve(t);
  wardiary("new", "g.jsonl", ...game);
  const opened = await visit("g.jsonl");
  const { page, tap, press, calm } = opened;
  const open = () => tap("Menu", /^Paste your notes/);
  const field = page.locator("textarea.pasted");
  const row = (words) => page.locator(".sentence", { hasText: words });
  async function paste(text) {
    await open();
    await field.fill(text);
    await tap("Read my notes");
  }
  const choose = (words, name) => press(row(words).getByRole("button", { name }).first());
  async function reword(words, instead) {
    await choose(words, "Reword it");
    await page.getByLabel("Your new words").fill(instead);
    await page.keyboard.press("Enter");
    await row(words).locator("s").waitFor();
    await calm();
  }
  async function save() {
    await tap("Save to the game");
    await page.locator(".sentences").waitFor({ state: "detached" });
  }
  const men = () => Object.values(show("g.jsonl").units).map((unit) => unit.stats.men);
  const bytes = () => readFileSync(join(folder, "g.jsonl"), "utf8");
  return { ...opened, wardiary, open, field, row, paste, choose, reword, save, men, bytes, inputs: () => inputs("g.jsonl") };
}

test("doubts and misreadings are settled by touch, and one Undo takes the whole text back", async (t) => {
  const { page, tap, sees, row, paste, choose, reword, save, men, bytes, inputs } = await sheet(t);
  const before = bytes();
  await paste(NOTES);
  await sees("3 questions");
  assert.match(await row("Able fires").innerText(), /2 killed, 7 left/);
  assert.match(await row("<b>late</b>").innerText(), /Kept as a note/);
  await audit(page, ["able-section", "baker-section"]);

  await choose("The section loses", /^Baker Section/);
  await reword("The tiger", "The grenadiers lose a man");
  await choose("Baker loses one man.", /Baker loses/);
  await choose("Baker loses one man.", "Keep as a note");
  await choose("Able fires", /Able fires/);
  await reword("Able fires", "Able kills four grenadiers");
  await tap("Keep the last as a note");
  await audit(page);
  assert.equal(bytes(), before);

  await save();
  assert.deepEqual(men(), [10, 7, 4]);
  const notes = inputs().filter((input) => input.startsWith("note "));
  assert.deepEqual(notes, ["note Baker loses one man.", "note It was <b>late</b>.", "note Baker kills some grenadiers"]);
  await tap(/^Undo/);
  assert.deepEqual(men(), []);
});

test("a second text adds to the first, from a file too, and is read again if the game has moved on", async (t) => {
  const { page, errors, wardiary, tap, sees, open, field, paste, row, save, men } = await sheet(t);
  await paste("British: Able (10 men)\nGermans: Grenadiers (9 men)\nTurn 1\nAble loses two men");
  await save();
  await open();
  assert.equal(await field.inputValue(), "");
  const pick = (buffer) => page.locator("dialog input[type=file]").setInputFiles({ name: "n.txt", mimeType: "text/plain", buffer });
  await pick(Buffer.from([0x50, 0x4b, 3, 4, 0, 0]));
  await sees("That file is not plain text");
  await pick(Buffer.from("\ufeffTurn 2\r\nAble loses two men", "utf16le"));
  await page.waitForFunction(() => document.querySelector(".pasted").value.endsWith("two men"));
  await tap("Read my notes");
  assert.match(await row("Able loses").innerText(), /6 left/);

  wardiary("do", "g.jsonl", "Able loses one man");
  await tap("Save to the game");
  await row("Able loses").getByText("5 left").waitFor();
  assert.deepEqual(men(), [7, 9]);
  await save();
  assert.deepEqual(men(), [5, 9]);
  forgiveFailedRequests(errors);
});

test("nothing pasted or settled is lost to Close, a reload or an edit", async (t) => {
  const { page, tap, sees, open, field, paste, choose, save, men } = await sheet(t);
  await paste(NOTES);
  await choose("The section loses", /^Able Section/);
  await tap("Close");
  await sees("Not saved yet");
  await page.reload();
  await open();
  assert.equal(await field.inputValue(), NOTES);
  await audit(page);
  await field.fill(NOTES.replace("Turn 1\n", "Turn 1\nBaker advances\n"));
  await tap("Read my notes", "Keep all 2 as notes");
  await save();
  assert.deepEqual(men(), [7, 9, 7]);
});

test("notes outlast a lost connection, and are saved once", OVER_HTTP, async (t) => {
  const { page, errors, tap, sees, open, field, paste, choose, save, men } = await sheet(t);
  await paste(NOTES);
  await choose("The section loses", /^Able Section/);
  await tap("Close");
  await page.reload();
  await open();
  await field.fill(NOTES.replace("Turn 1\n", "Turn 1\nBaker advances\n"));
  await page.route("**/notes/preview?*", (route) => route.abort(), { times: 1 });
  await tap("Read my notes");
  await sees("None of them is lost");
  await tap("Try again", "Keep all 2 as notes");
  const loseAnswer = async (route) => {
    await route.fetch();
    await page.locator(".feed").getByText("Baker advances").first().waitFor({ state: "attached" });
    await route.abort();
  };
  await page.route("**/notes?*", loseAnswer, { times: 1 });
  await tap("Save to the game");
  await sees("This may not be saved");
  await save();
  assert.deepEqual(men(), [7, 9, 7]);
  forgiveFailedRequests(errors);
});

test("a refereed game takes its orders and dice from notes", async (t) => {
  const { page, wardiary, paste, choose, row, save, inputs } = await sheet(t, "--game", "sturm", "--set", "scenario=own");
  const tanks = ['sherman1 "Sherman 1" side=british', 'sherman2 "Sherman 2" side=british', "panther side=germans"];
  wardiary("do", "g.jsonl", ...tanks.map((tank) => `unit ${tank} type=tank`), "next = 10 10");
  await paste("The Sherman fires at the Panther");
  await audit(page, ["sherman1", "sherman2"]);
  await choose("The Sherman", /Sherman 2/);
  await audit(page, ["sherman1", "sherman2"]);
  assert.equal(await row("The Sherman").getAttribute("data-outcome"), "play");
  await save();
  assert.ok(inputs().includes("fire sherman2 panther"));
});
