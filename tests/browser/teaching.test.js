// Learning a refereed game from the page alone.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { audit } from "./audit.js";
import { measure } from "./fingers.js";
import { forgiveFailedRequests, OVER_HTTP, serve, SMALL_PHONE } from "./table.js";

/** A phone at a new game, after any lines. */
async function playing(t, flags, ...lines) {
  const served = await serve(t);
  served.wardiary("new", "g.jsonl", "--seed", "3", ...flags.split(/ (?=--)|(?<=--\w+) /));
  if (lines.length) served.wardiary("do", "g.jsonl", ...lines);
  const phone = await served.visit("g.jsonl", SMALL_PHONE, { readsGuide: true });
  return { ...phone, state: () => served.show("g.jsonl"), last: () => served.inputs("g.jsonl").at(-1) };
}

test("a new game opens with its guide, which follows the options and can be had again", async (t) => {
  const { page, tap, sees, state } = await playing(t, "--game sturm --set bounds=4");
  await sees("You have 4 bounds");
  await audit(page);
  await tap(/^Next: what to fetch/);
  await page.getByRole("group", { name: "Who draws?" }).getByRole("button", { name: "wardiary" }).tap();
  await tap(/^Next: lay it out/);
  await sees("Stuart at 24 across, 2 up");
  await audit(page, ["stuart"]);
  await tap(/^Next: how to play/, "To the game", /^Start the game/, "1", "1");
  await tap("Stuart to move up");
  // Neither a card nor what the map shows is asked for.
  assert.ok([undefined, "roll"].includes(state().pending?.kind));
  await tap("Menu", /^How to play/);
  await sees("The goal");
  await tap("Lay out", "Do that");
  await sees("It is much quicker to let it go by the map");
});

test("no tap is taken while the guide is on its way", OVER_HTTP, async (t) => {
  const { wardiary, visit } = await serve(t);
  wardiary("new", "g.jsonl", "--game", "patrol");
  const { page, sees } = await visit("g.jsonl", SMALL_PHONE, { readsGuide: true });
  await sees("The goal");
  const held = new Promise((hold) => page.route(/\/rules(\?|$)/, hold));
  await page.reload();
  await page.locator(".referee[inert]").waitFor();
  await (await held).continue();
  await sees("The goal");
  await page.locator(".referee:not([inert])").waitFor();
});

test("the patrol's first buttons keep it on the map, and leaving the map is a choice", async (t) => {
  const { page, tap, sees, state, last } = await playing(t, "--game patrol", "wait");
  await audit(page, ["diamonds-3"]);
  await tap(/^5 inches toward/);
  const [x, y] = state().units.patrol.place.split(",").map(Number);
  assert.equal(Math.ceil(Math.hypot(x - 18, y)), 5);
  await tap("Move elsewhere…");
  assert.ok(await page.getByRole("button", { name: "Tap the map, to say where" }).isDisabled());
  await tap("Without the map");
  await sees("no longer know where it is");
  await tap("2", "Move 2 inches");
  assert.equal(last(), "move 2");
});

test("a tap beyond a unit's reach offers the way there, and a typed order that leaves the map says so", async (t) => {
  const { page, tap, calm, say, sees, state } = await playing(t, "--game patrol", "wait");
  await tap("Move elsewhere…");
  const at = await measure(page.locator(".dock .m-table .m-field"), 36, 48, { isFromFoot: true });
  await calm();
  await page.touchscreen.tap(at(27, 12).x, at(27, 12).y);
  await tap("5 inches that way");
  // From 18,0 that is a triangle of 9, 12 and 15.
  assert.equal(state().units.patrol.place, "21,4");
  await tap("Move elsewhere…", "5 inches that way");
  assert.equal(state().units.patrol.place, "24,8");
  await say("move 2");
  await sees("Off the map: The patrol");
  await audit(page);
});

test("a tap that ends the game asks first, and says how it would end", async (t) => {
  const patrol = await playing(t, "--game patrol --set moves=1", "wait");
  await patrol.tap(/^Report in/);
  await patrol.sees("Winner: Germans");
  await patrol.tap("Play on", "Keep still…", "Keep still");
  await patrol.sees("Time ran out");
  await patrol.tap("Play on");
  assert.equal(patrol.state().result, null);

  const squads = await playing(t, "--game squads", "next = 1");
  await squads.tap("Withdraw", "Play on");
  assert.equal(squads.state().result, null);
  await squads.tap("Withdraw", "Withdraw");
  assert.equal(squads.state().result.winner, "village");
});

test("the big button takes what was tapped", async (t) => {
  const range = await playing(t, "--game sturm --set measure=ask", "next = 1 1", "force reveal h2 = lynx", "place sherman1 32,19", "fire sherman1 h2");
  await range.sees("Use 14");
  await range.tap("2", "5");
  await range.press(range.page.locator(".dock .primary"));
  assert.equal(range.last(), "25");

  await range.tap(/^No( |$)/, "1", "0", "1");
  assert.ok(await range.page.getByRole("button", { name: "Only 1 to 100" }).isDisabled());
  await range.tap("Erase", "No number", "The die");
  await range.press(range.page.locator(".dock .primary"));
  assert.equal(range.last(), "10");

  const pair = await playing(t, "--game patrol", "roll 2d6");
  await pair.tap("3");
  assert.ok(await pair.page.locator(".dock .primary").isDisabled());
  await pair.tap("4");
  assert.equal(pair.last(), "3 4");
});

test("Home Guard marches on the map, and its event is drawn from the deck", async (t) => {
  const { page, tap, state, last } = await playing(t, "--game homeguard", "next = 4");
  const cards = state().decks.event.left;
  await tap(/^9 points to march/, "4");
  // A die of 4, and nine points at three inches each, from 2,4.
  assert.match(state().units.platoon.place, /^33,4/);
  await tap(/^Draw the event/);
  assert.match(await page.locator(".named-card").first().textContent(), /^Blank/);
  await audit(page, ["jones-trouble"]);
  await page.getByRole("searchbox").fill("cake");
  assert.equal(await page.locator(".named-card:visible").count(), 1);
  await tap(/has brought a cake/, /^Let it go/);
  assert.deepEqual([last(), state().decks.event.left], ["no", cards - 1]);
});

test("an order and its refusal are in words", async (t) => {
  const { page, tap, sees, errors } = await playing(t, "--game squads", "next = 1");
  await tap("Fire…", /^Dorn's/, /^Keen's/, "In cover");
  await sees("Dorn's squad fires at Keen's squad, in cover");
  await audit(page, ["s1", "v1"]);
  await tap("Back");
  await page.getByLabel("Say what happened").fill("fire s1 v1");
  await page.keyboard.press("Enter");
  await sees("Dorn's squad is still hidden");
  await audit(page, ["s1", "v1"]);
  forgiveFailedRequests(errors);
});

test("on a grid, a tap goes to the nearest square", async (t) => {
  const pack = resolve(import.meta.dirname, "../../packs/river.toml");
  const { page, tap, sees, calm, state } = await playing(t, `--dice auto --rules ${pack}`, "dice auto");
  await tap("Move…", /^1st Foot/);
  await sees("Tap where it goes");
  await calm();
  // The table is 14 squares by 10, and the counter is at 3,8.
  const { x, y } = (await measure(page.locator(".dock .m-table .m-field"), 14, 10, { isFromFoot: true }))(3.65, 7.35);
  await page.touchscreen.tap(x, y);
  await tap("Move 1st Foot to 4 across, 7 up");
  assert.equal(state().units.n1.place, "4,7");
});

test("the kit is had from inside the guide, which stays open", async (t) => {
  const { wardiary, visit } = await serve(t);
  wardiary("new", "g.jsonl", "--game", "patrol");
  const { page, tap, sees } = await visit("g.jsonl", SMALL_PHONE, { readsGuide: true });
  await page.locator(".guide").waitFor();
  await tap("Fetch");
  await page.getByText("Print the cards, map and markers").press("Enter");
  const [kit] = await Promise.all([page.waitForEvent("download"), tap("Save it as a file")]);
  assert.match(kit.suggestedFilename(), /-kit\.html$/);
  await tap(/^Next: /);
  await sees("The table at the start.");
});
