// Scores, ground, players, kinds and allies on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./table.js";

const BATTLE = [
  "side blue",
  "side red",
  "side green",
  "unit able side=blue men=9",
  "unit wren side=red hp=3",
  "player blue Anna",
  "turn",
  "active red",
  "score blue +3 for the bridge",
  "held hill blue",
  "held mill none",
];

test("the page says how the sides stand, and changes a unit's kind", async (t) => {
  const { wardiary, visit, show } = await serve(t);
  wardiary("new", "g.jsonl");
  wardiary("do", "g.jsonl", ...BATTLE);
  const { page, press, tap, sees } = await visit("g.jsonl");
  for (const text of ["Red to play", "⚑ hill"]) await sees(text);

  await tap("Forces");
  await sees("Played by Anna · Score 3 · Holds: hill");
  await press(page.getByRole("button", { name: "Edit Wren" }));
  await page.getByText("Rename it").tap();
  await page.getByLabel("Kind").selectOption("Ship");
  await tap("Save");
  assert.equal(show("g.jsonl").units.wren.kind, "ship");

  wardiary("do", "g.jsonl", "end blue green");
  await tap("Play");
  await sees("Winners: Blue and Green");
});
