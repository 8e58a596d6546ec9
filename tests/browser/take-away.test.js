// A player's own wording and page design, and the files that are made of a game.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { audit } from "./audit.js";
import { forgiveFailedRequests, serve } from "./table.js";

const WORDING = '[[line]]\non = "fire"\nsay = "{{ actor }} let fly at {{ target }}."';

async function skirmish(t) {
  const served = await serve(t);
  const forces = ["unit aa Archers side=blue men=9 place=10,5", "unit bb Bandits side=red men=9 place=20,20"];
  served.wardiary("new", "g.jsonl", "--title", "Ford");
  served.wardiary("do", "g.jsonl", ...forces, "turn", "aa fire bb -2", "memo Bob cheats", "turn", "bb fire aa -1");
  const phone = await served.visit("g.jsonl");
  async function saved(...names) {
    const [file] = await Promise.all([phone.page.waitForEvent("download"), phone.tap(...names)]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }
  async function openStyle(name) {
    await phone.tap("Report", "Post or save it");
    await phone.page.getByText("In my own style").press("Enter");
    await phone.tap(name);
    await audit(phone.page);
  }
  return { ...served, ...phone, saved, openStyle };
}

test("a wording is tried, outlasts a reload, is in the report and the post, and can be given up", async (t) => {
  const { page, tap, sees, errors, openStyle } = await skirmish(t);
  await openStyle(/^My own wording/);
  await page.getByLabel("Your wording").fill("[[line");
  await tap("Use it");
  await sees("Cannot read your wording");
  await page.getByLabel("Your wording").fill(WORDING.replace("target", "traget"));
  await tap("Use it");
  await sees(/did you mean .target./);
  await page.getByLabel("Your wording").fill(WORDING);
  await page.getByRole("button", { name: "Use it" }).press("Enter");
  await sees("It is in use.");
  await tap("Close");
  await sees(/let fly at the Bandits/);

  await page.reload();
  await sees(/let fly at the Bandits/);
  await tap("Post or save it", /^A forum/);
  assert.match(await page.getByLabel("The text to post").inputValue(), /let fly at the Bandits/);
  await tap("Close");
  await openStyle(/^My own wording.*Yours is in use/);
  await tap("Go back to wardiary's", "Go back", "Close");
  await page.getByText(/let fly at the Bandits/).waitFor({ state: "detached" });
  forgiveFailedRequests(errors);
});

test("a page design is saved to edit and brought back, and one that runs away is refused", async (t) => {
  const { page, tap, sees, errors, folder, wardiary, saved, openStyle } = await skirmish(t);
  await openStyle(/^My own page design/);
  await tap("Start from wardiary's");
  await page.waitForFunction(() => document.querySelector(".sheet textarea").value);
  const usual = String((await saved("Save as a file")).bytes);
  assert.equal(usual, wardiary("template"));
  async function pick(text) {
    writeFileSync(join(folder, "mine.html"), text);
    await page.locator(".sheet input[type=file]").setInputFiles({ name: "mine.html", mimeType: "text/html", buffer: Buffer.from(text) });
    await page.getByRole("button", { name: "Replace" }).click();
  }
  await pick("{% for a in range(100000) %}{% for b in range(100000) %}{% endfor %}{% endfor %}");
  await sees(/takes too many steps/);
  await pick(usual.replace("After-action report", "Dispatches"));
  await sees("It is in use.");
  await tap("Back", /^One web page/);
  wardiary("report", "g.jsonl", "--template", "mine.html", "-o", "g.html");
  const html = String((await saved("Download")).bytes);
  assert.ok(html.includes("Dispatches") && html === readFileSync(join(folder, "g.html"), "utf8"));
  forgiveFailedRequests(errors);
});

test("the log is saved as a spreadsheet, with its memos only if they are asked for", async (t) => {
  const { page, tap, wardiary, saved } = await skirmish(t);
  await tap("Menu", /^This game/, /^A spreadsheet of the log/);
  await audit(page);
  const rows = wardiary("log", "g.jsonl", "--csv").split("\n");
  const { name, bytes } = await saved("Save the spreadsheet");
  assert.deepEqual([name, String(bytes)], ["ford-log.csv", `\ufeff${rows.filter((row) => !row.includes("Bob cheats")).join("\n")}`]);
  await page.getByLabel(/^With everything private/).press("Space");
  assert.match(String((await saved("Save the spreadsheet")).bytes), /Bob cheats/);
});

test("the map and a copy are saved as they stood after a turn", async (t) => {
  const { page, tap, folder, wardiary, show, saved } = await skirmish(t);
  await tap("Menu", /^This game/, /^The map as a picture/);
  await audit(page);
  assert.equal((await saved("Save the picture")).bytes.toString("latin1", 1, 4), "PNG");
  await page.getByLabel("How much").selectOption("turn:1");
  await page.getByLabel(/^Mark every move/).check();
  await page.getByLabel(/^As a drawing/).check();
  wardiary("map", "g.jsonl", "--at", "turn:1", "--from", "start", "-o", "g-map.svg");
  assert.deepEqual(await saved("Save the picture"), { name: "g-map.svg", bytes: readFileSync(join(folder, "g-map.svg")) });

  await tap("Close", "Menu", /^This game/, /^Save a copy/);
  await page.getByLabel("How much").selectOption("turn:1");
  writeFileSync(join(folder, "copy.txt"), (await saved("Save the copy")).bytes);
  const { aa, bb } = show("copy.txt").units;
  assert.deepEqual([aa.stats.men, bb.stats.men], [9, 7]);
});
