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
