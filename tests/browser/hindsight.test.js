// Going back over a game on the phone: what-ifs, odds, corrections, photos and the report.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { forgiveFailedRequests, serve } from "./table.js";

const MARKUP = "<img src=x onerror=alert(1)></svg><b>";

test("an old roll can be supposed otherwise, weighed up and corrected", async (t) => {
  const { wardiary, visit, show, inputs } = await serve(t);
  wardiary("new", "g.jsonl", "--game", "patrol", "--seed", "3");
  wardiary("do", "g.jsonl", "move 3", "card 9d = 7", "home");
  const { page, press, tap, sees, errors } = await visit("g.jsonl");
  const openEntry = (n) => press(page.locator(`.story-pane .entry[value="${n}"]`));
  const real = show("g.jsonl").digest;
  await tap("Story");
  await openEntry(6);
  await tap("Earlier", "What if…", "1");
  await sees("Challenged!");
  await tap("Stay here");
  assert.equal(show("g.jsonl").digest, real);
  assert.match(wardiary("log", "g.jsonl", "--at", "whatif-1"), /detection: 1 /);

  await openEntry(5);
  await tap("Correct", "1");
  await page.getByLabel("Your answer").fill("4");
  await tap("Enter");
  await sees("Make this correction?");
  assert.equal(show("g.jsonl").digest, real);
  await tap("Correct it");
  await sees("Corrected. Undo");
  assert.deepEqual(inputs("g.jsonl").slice(4, 6), ["1", "4"]);

  await openEntry(2);
  await tap("Odds");
  await page.getByText("1000 autoplayed games").waitFor({ timeout: 120_000 });
  assert.equal(await page.locator("dialog .chance").count(), 2);
  forgiveFailedRequests(errors);
});

test("a photo and an edit reach the report, where players' text stays text", async (t) => {
  const { folder, wardiary, visit } = await serve(t);
  wardiary("new", "g.jsonl", "--title", MARKUP);
  const forces = [`unit rifles "${MARKUP}" side=blue men=8 place=12,6`, "unit raiders side=red men=6 place=30,20"];
  wardiary("do", "g.jsonl", ...forces, "turn", "rifles fire raiders -2", "turn", "rifles fire raiders -4", "end blue");
  const { page, press, tap, sees, requests } = await visit("g.jsonl");
  await tap("Note");
  await page.getByLabel("What happened?").fill(MARKUP);
  await tap("Save note");
  await sees("Noted.");

  await tap("Photo");
  const [camera] = await Promise.all([page.waitForEvent("filechooser"), tap("Take a photo")]);
  await camera.setFiles({ name: "table.png", mimeType: "image/png", buffer: await page.screenshot() });
  await page.getByLabel("Caption").fill("The table");
  await tap("Add photo");
  await sees("Photo added");

  await tap("Report", "Caption and place");
  await page.getByLabel("Caption", { exact: true }).fill("First shots");
  await page.getByLabel("Place in the story").selectOption("Turn 1");
  await tap("Save");
  await page.waitForFunction(() => document.querySelector('.report img[alt="First shots"]')?.naturalWidth > 0);
  await press(page.locator(".episode header button").first());
  await page.getByLabel("In your words").fill("It was over quickly.\n\nToo quickly.");
  await tap("Save");
  await page.locator(".report p", { hasText: /^Too quickly\.$/ }).waitFor();

  await tap("Copy or download");
  const [download] = await Promise.all([page.waitForEvent("download"), tap("Download")]);
  assert.equal(download.suggestedFilename(), "g.html");
  assert.match(readFileSync(await download.path(), "utf8"), /It was over quickly\.[^]*data:image\/jpeg/);
  await page.context().grantPermissions(["clipboard-read"]);
  await page.getByLabel("Format").selectOption("text");
  await tap("Copy");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied.trim(), wardiary("report", "g.jsonl", "--format", "text").trim());
  for (const [format, key, name] of [["bbcode", "Zip with pictures", "g.zip"], ["docx", "Download", "g.docx"]]) {
    await page.getByLabel("Format").selectOption(format);
    const [file] = await Promise.all([page.waitForEvent("download"), tap(key)]);
    wardiary("report", "g.jsonl", "--format", format, "-o", name);
    assert.equal(file.suggestedFilename(), name);
    assert.ok(readFileSync(await file.path()).equals(readFileSync(join(folder, name))));
  }

  await tap("Close", "Forces", "Story", "Map");
  assert.equal(await page.locator(".map-pane [data-unit=rifles] title").textContent(), MARKUP);
  assert.equal(await page.locator("h1").textContent(), MARKUP);
  assert.equal(await page.locator('img[src="x"]').count(), 0);
  const { origin } = new URL(page.url());
  assert.deepEqual(
    requests.filter((url) => !url.replace("blob:", "").startsWith(origin)),
    [],
  );
});

test("the prompt's commands, typed on the page, open what does their job and write nothing", async (t) => {
  const { wardiary, visit, inputs } = await serve(t);
  wardiary("new", "g.jsonl", "--game", "patrol");
  wardiary("do", "g.jsonl", "move 3", "card 9d");
  const before = inputs("g.jsonl");
  const { page, tap, sees } = await visit("g.jsonl");
  async function type(line) {
    await tap("Play", "Type");
    await page.locator("dialog").getByRole("textbox").fill(line);
    await tap("Enter");
  }
  for (const [line, pane] of [
    ["show", "forces"],
    ["LOG --turn 1", "story"],
    ["map", "map"],
  ]) {
    await type(line);
    await page.locator(`.${pane}-pane`).waitFor();
  }
  await type("rules");
  await sees("Your man is knocked out");
  await tap("Close");
  await type("export -o x.jsonl");
  await sees("works only on the computer");
  await tap("Close");
  assert.equal(await page.getByRole("alert").count(), 0);
  await type("amend 2 move 1");
  await sees("Make this correction?");
  assert.deepEqual(inputs("g.jsonl"), before);
  await tap("Correct it");
  await sees("Corrected. Undo");
  assert.equal(inputs("g.jsonl")[1], "move 1");
});
