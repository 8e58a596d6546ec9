// A game against wardiary, on the phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./table.js";

test("the opponent is chosen from the menu, and takes its turn", async (t) => {
  const { wardiary, visit, inputs } = await serve(t);
  wardiary("new", "g.jsonl", "--game", "rattenkrieg");
  wardiary("do", "g.jsonl", "next = 2");
  const { tap, sees } = await visit("g.jsonl");
  await tap("Menu", /^Solo opponent/, "Easy", /^wardiary plays Soviets/);
  await sees(/without seeing yours/);
  assert.ok(inputs("g.jsonl").some((input) => input.includes("opponent soviets easy")));
});

test("a hint's choice is played with a tap", async (t) => {
  const { wardiary, visit, inputs } = await serve(t);
  wardiary("new", "g.jsonl", "--game", "patrol", "--set", "moves=5");
  wardiary("do", "g.jsonl", "move 3", "card 2h");
  const before = inputs("g.jsonl").length;
  const { page, press, say } = await visit("g.jsonl");
  await say("hint");
  const best = page.locator("dialog .listed").first();
  await best.waitFor({ timeout: 120_000 });
  assert.match(await best.innerText(), /Wins \d+ games in 100/);
  await press(best);
  await page.locator("dialog[open]").waitFor({ state: "detached" });
  assert.ok(inputs("g.jsonl").length > before);
});

test("the review names the move that threw the game away", async (t) => {
  const { wardiary, visit } = await serve(t);
  wardiary("new", "g.jsonl", "--game", "squads");
  // In the last turn, one move would have brought a second squad home.
  const lastDash = "track last_turn 1; place s1 10,14; place s3 29,40; place s4 38,40; force spot v1 v2 v3 v4 v5; next = 1; pass";
  wardiary("do", "g.jsonl", ...lastDash.split("; "));
  const { page, press, say } = await visit("g.jsonl");
  await say("review");
  const mistakes = page.getByText("Your costliest decisions");
  await mistakes.waitFor({ timeout: 120_000 });
  await press(mistakes);
  await page.getByText(/^Better, for \d+%: Move Keen's squad to 10 across, 4 up/).waitFor({ timeout: 120_000 });
});

test("an order is one tap on the unit's name, and the map is not asked about", async (t) => {
  const { wardiary, visit, show, inputs } = await serve(t);
  wardiary("new", "g.jsonl", "--game", "sturm", "--cards", "auto");
  wardiary("do", "g.jsonl", "next = 1 10");
  const { tap, sees } = await visit("g.jsonl");
  await tap("Sherman 3 to move up");
  await sees("By the map");
  assert.match(inputs("g.jsonl").at(-2), /^move sherman3 to /);
  assert.equal(show("g.jsonl").pending, null);
});
