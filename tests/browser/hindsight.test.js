// Going back over a refereed game on the phone, by touch and by the prompt's own commands.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./table.js";

test("an old roll can be supposed otherwise, and the odds had for its moment", async (t) => {
  const { wardiary, visit, show } = await serve(t);
  wardiary("new", "g.jsonl", "--game", "patrol", "--seed", "3");
  wardiary("do", "g.jsonl", "move 3", "card 9d = 7", "home");
  const { page, press, tap, sees } = await visit("g.jsonl");
  const openEntry = (n) => press(page.locator(`.story .entry[value="${n}"]`));
  const real = show("g.jsonl").digest;
  await tap("Story");
  await openEntry(6);
  await tap("Earlier", "What if…", /Rolled 7/, "1", /^Replay the later moves/);
  await sees("Challenged!");
  assert.equal(show("g.jsonl").digest, real);
  assert.match(wardiary("log", "g.jsonl", "--at", "whatif-1"), /detection: 1 /);

  await tap("Close");
  await openEntry(2);
  await tap("Odds");
  await page.locator("dialog .chance").first().waitFor({ timeout: 120_000 });
  assert.equal(await page.locator("dialog .chance").count(), 2);
});

test("the prompt's commands, typed on the page, open what does their job and write nothing", async (t) => {
  const { wardiary, visit, inputs } = await serve(t);
  wardiary("new", "g.jsonl", "--game", "patrol");
  wardiary("do", "g.jsonl", "move 3", "card 9d");
  const before = inputs("g.jsonl");
  const { page, tap, say, sees } = await visit("g.jsonl");
  for (const [line, pane] of [
    ["show", "forces"],
    ["LOG", "story"],
    ["map", "map"],
  ]) {
    await say(line);
    await page.locator(`.${pane}-pane`).waitFor();
  }
  await say("rules");
  await sees("Your man is knocked out");
  await tap("Close");
  await say("amend 2 move 1");
  await sees("Make this correction?");
  assert.deepEqual(inputs("g.jsonl"), before);
  await tap("Correct it");
  assert.equal(inputs("g.jsonl")[1], "move 1");
});
