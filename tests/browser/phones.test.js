// Two pages racing each other in one battle.

import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./audit.js";
import { forgiveFailedRequests, serve } from "./table.js";

const FORCES = ["British: Able (9 men) and Baker (9 men)", "Germans: Raiders (9 men) and Scouts (2 men)", "turn 1"];

async function twoPhones(t) {
  const served = await serve(t);
  served.wardiary("new", "g.jsonl");
  served.wardiary("do", "g.jsonl", ...FORCES);
  const phones = [await served.visit("g.jsonl"), await served.visit("g.jsonl")];
  const state = () => served.show("g.jsonl");
  return { phones, state, men: () => Object.values(state().units).map((unit) => unit.stats.men) };
}

const places = (page) =>
  page.locator(".dock button, .rewind").evaluateAll((all) => all.map((own) => JSON.stringify(own.getBoundingClientRect())));

test("somebody else's entry leaves my action, my sentence and every button where they are", async (t) => {
  const { phones, men } = await twoPhones(t);
  const [mine, theirs] = phones;
  await mine.tap(/^Able/);
  await mine.page.getByLabel("Say what happened").fill("Half a thought");
  const before = await places(mine.page);
  await theirs.say("Baker wipes out the scouts");
  await mine.sees("out of play");
  assert.deepEqual(await places(mine.page), before);
  assert.ok(await mine.page.getByRole("button", { name: /^Scouts/ }).isDisabled());

  await mine.tap(/^Raiders/, "Pinned");
  await theirs.say("Baker fires at the raiders and kills one");
  await mine.sees("1 killed, 8 left");
  await mine.tap("2");
  await theirs.sees("pinned, 2 killed, 6 left");
  assert.equal(men()[2], 6);
  assert.equal(await mine.page.getByLabel("Say what happened").inputValue(), "Half a thought");
});

test("nothing is redrawn under a finger that is down", async (t) => {
  const { phones } = await twoPhones(t);
  const [mine, theirs] = phones;
  const { x, y } = await mine.page.getByRole("button", { name: /^Able/ }).boundingBox();
  const screen = await mine.page.context().newCDPSession(mine.page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 20, y: y + 20 }] });
  await mine.hears(() => theirs.say("Germans score 4"));
  await mine.page.evaluate(() => new Promise(requestAnimationFrame));
  assert.equal(await mine.page.getByText("scored 4").count(), 0);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await mine.sees("scored 4");
});

test("entries made at one moment are all kept, and a turn ended twice ends once", async (t) => {
  const { phones, state, men } = await twoPhones(t);
  const [left, right] = phones;
  await left.tap(/^Able/, /^Raiders/);
  await right.tap(/^Raiders/, /^Baker/);
  await Promise.all([left.tap("2"), right.tap("3")]);
  assert.deepEqual(men(), [9, 6, 7, 2]);

  await Promise.all(phones.map((phone) => phone.tap("End turn")));
  assert.equal(state().turn, 2);
  const asked = await Promise.all(phones.map(({ page }) => page.getByText(/has just entered the same|too\?/).count()));
  assert.deepEqual(asked.sort(), [0, 1]);
  for (const { page, errors } of phones) {
    await audit(page);
    forgiveFailedRequests(errors);
  }
});

test("a shot that two people enter is asked about, and counts twice only if one insists", async (t) => {
  const { phones, men } = await twoPhones(t);
  const [left, right] = phones;
  await right.tap(/^Able/, /^Raiders/);
  await left.say("Able fires at the raiders and kills two");
  await right.tap("2");
  await right.sees("Somebody has just entered the same");
  assert.equal(men()[2], 7);
  await right.tap("Enter mine as well");
  assert.equal(men()[2], 5);
  await right.sees("Who acts?");
  forgiveFailedRequests(right.errors);
});

test("Undo says whose entry it will take back, and asks before it takes another's", async (t) => {
  const { phones, men } = await twoPhones(t);
  const [left, right] = phones;
  await left.tap("Menu", /^Your name/);
  await left.page.locator("dialog input").fill("Red <i>player</i>");
  await left.tap("Save");
  await left.say("Able loses two men");
  await left.page.getByRole("button", { name: "Undo your entry" }).waitFor();
  await right.tap("Undo Red <i>player</i>’s");
  assert.match(await right.page.getByRole("alertdialog").innerText(), /Able: 2 killed, 7 left/);
  await right.tap("Cancel");
  assert.equal(men()[0], 7);
  await right.tap(/^Undo/, "Take it back");
  await left.sees("Taken back: Able: 2 killed");
  assert.equal(men()[0], 9);
  await left.tap("Redo");
  assert.equal(men()[0], 7);
});
