// The HTML report and its replay.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, PHONE, newFolder, openPage } from "./support.js";

const MARKUP = "</script><!--<script><img src=x onerror=alert(1)>{{ title }}";
const { folder, wardiary } = newFolder();

function report(name) {
  wardiary("report", `${name}.jsonl`, "-o", `${name}.html`);
  return pathToFileURL(join(folder, `${name}.html`)).href;
}

// On main the raiders are shot down in turn 3. On `ambush` they strike back in turn 2.
wardiary("new", "skirmish.jsonl", "--title", MARKUP);
wardiary("do", "skirmish.jsonl",
  "side blue", "side red", "map 48x36", `unit rifles "${MARKUP}" side=blue men=8`, "unit raiders side=red men=6",
  "place rifles 12,6", "place raiders 36,30",
  "turn", "rifles move to 20,14", "memo The password is hedgehog",
  "turn", "rifles fire raiders 3/8 -2 +pinned", "roll 2d6 by raiders for morale need 7- = 3 6", `note ${MARKUP}`,
  "turn", "rifles fire raiders 5/8 -4", "end blue",
  "branch ambush --at turn:1", "turn", "raiders fire rifles 5/6 -5", "switch main");
const skirmish = report("skirmish");

wardiary("new", "squads.jsonl", "--game", "squads", "--seed", "3", "--dice", "auto");
wardiary("do", "squads.jsonl", "auto 2000");
const squads = report("squads");

const when = (page) => page.locator("#replay-when").textContent();
const entry = async (page) => Number(await page.locator("#replay").getAttribute("data-entry"));
const men = (page, unit) => page.locator(`#replay-map [data-unit=${unit}] .m-strength`).textContent();

test("keys, buttons and the slider step through the turns", async (t) => {
  const { page } = await openPage(t, skirmish);
  assert.deepEqual([await when(page), await men(page, "raiders")], ["Set-up", "6"]);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowRight");
  assert.equal(await when(page), "Turn 1");
  assert.equal(await page.locator("#replay-map .m-move").count(), 1);
  await page.click("#replay-on");
  assert.deepEqual([await when(page), await men(page, "raiders")], ["Turn 2", "4"]);
  assert.match(await page.locator("#replay-units [data-unit=raiders]").textContent(), /4−2.*pinned/);
  await page.locator("#replay-scrub").press("End");
  assert.match(await page.locator("#replay-result").textContent(), /Winner: Blue/);
  await page.locator("#replay-scrub").fill("1");
  assert.equal(await when(page), "Turn 1");
});

test("a roll shows its dice, its need and its outcome", async (t) => {
  const roll = wardiary("log", "skirmish.jsonl", "--json").trim().split("\n").map((line) => JSON.parse(line))
    .find(({ input }) => input.startsWith("roll"));
  const { page } = await openPage(t, `${skirmish}#at-${roll.n}`);
  assert.deepEqual(await page.locator("#replay-log .die").allTextContents(), ["3", "6"]);
  assert.match(await page.locator("#replay-log .roll").textContent(), /= 9 Morale, Raiders: 2d6, needing 7 or less ✗/);
});

test("another branch has its own states, and says that it is another", async (t) => {
  const { page } = await openPage(t, skirmish);
  await page.selectOption("#replay-branch", "ambush");
  assert.deepEqual([await when(page), await men(page, "rifles"), await men(page, "raiders")], ["Turn 2", "3", "6"]);
  assert.ok(await page.isVisible("#replay-aside"));
  await page.selectOption("#replay-branch", "main");
  assert.deepEqual([await when(page), await men(page, "rifles"), await men(page, "raiders")], ["Turn 2", "8", "4"]);
  assert.ok(await page.isHidden("#replay-aside"));
});

test("every paragraph leads to the state that `show` gives for its last entry", async (t) => {
  const { page } = await openPage(t, squads);
  const paragraphs = await page.locator("main p[data-last]").all();
  assert.ok(paragraphs.length >= 3);
  for (const paragraph of paragraphs) {
    await paragraph.locator("a").click();
    const last = await paragraph.getAttribute("data-last");
    assert.match(await paragraph.getAttribute("class"), /current/);
    const { units } = JSON.parse(wardiary("show", "squads.jsonl", "--at", last, "--json"));
    const shown = await page.locator("#replay-units [data-unit]").evaluateAll((rows) =>
      rows.map((row) => [row.dataset.unit, Number(row.querySelector("b").textContent), row.matches(".gone")]));
    assert.deepEqual(shown.sort(), Object.entries(units).map(([id, unit]) => [id, unit.stats.el, unit.removed]).sort());
  }
});

test("the chart's last point leads to the end of the game", async (t) => {
  const { page } = await openPage(t, squads);
  await page.locator(".plot .point").last().dispatchEvent("click");
  assert.match(await page.locator("#replay-result").textContent(), /Winner|draw/);
});

test("a player's markup stays text, a memo stays private, and nothing is fetched", async (t) => {
  const { page, requests } = await openPage(t, skirmish);
  assert.equal(await page.locator("h1").textContent(), MARKUP);
  assert.ok((await page.locator("main :is(blockquote, em)").textContent()).includes(MARKUP));
  assert.equal(await page.locator("#replay-units [data-unit=rifles] th").textContent(), MARKUP);
  for (let step = 0; step < 4; step += 1) {
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.locator("img").count(), 0);
  }
  assert.doesNotMatch(await page.content(), /hedgehog/);
  assert.deepEqual(requests, [skirmish]);
});

test("on a phone nothing overflows, and the replay opens over the story and closes again", async (t) => {
  const { page } = await openPage(t, squads, PHONE);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  assert.ok(await page.isHidden("#replay"));
  await page.locator(".moment").nth(1).tap();
  const scrolled = await page.evaluate(() => scrollY);
  assert.deepEqual(await page.locator("#replay").boundingBox(), { x: 0, y: 0, ...PHONE.viewport });
  const before = await entry(page);
  await page.tap("#replay-back");
  assert.ok((await entry(page)) < before);
  await page.tap("#replay-close");
  assert.ok(await page.isHidden("#replay"));
  assert.equal(await page.evaluate(() => scrollY), scrolled);
});

test("on a narrow phone the replay's header fits, and Back returns to the story", async (t) => {
  const { page } = await openPage(t, skirmish, { ...PHONE, viewport: { width: 360, height: 640 } });
  await page.tap("#replay-open");
  await page.locator("#replay-when").evaluate((span) => (span.textContent = "Turn 12, continued"));
  const [time, branch, close] = await Promise.all(
    ["when", "branch", "close"].map((part) => page.locator(`#replay-${part}`).boundingBox()));
  assert.ok(time.x + time.width <= branch.x && close.x + close.width <= 360);
  await page.goBack();
  await page.locator("#replay").waitFor({ state: "hidden" });
  assert.equal(page.url(), skirmish);
});

test("the page follows a dark screen, and prints as the story alone on white", async (t) => {
  const { page } = await openPage(t, squads, { ...DESKTOP, colorScheme: "dark" });
  const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  assert.ok((await red()) < 50);
  await page.emulateMedia({ media: "print" });
  assert.equal(await red(), 255);
  assert.ok((await page.isHidden("#replay")) && (await page.locator("main .map").first().isVisible()));
});

test("without scripts the story and its maps still read", async (t) => {
  const { page } = await openPage(t, squads, { ...DESKTOP, javaScriptEnabled: false });
  assert.ok(await page.locator("main .map [data-unit=s1]").first().isVisible());
  assert.equal(await page.locator("#replay:visible, .moment:visible").count(), 0);
});
