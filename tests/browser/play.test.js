// Playing every game by touch.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { measure } from "./fingers.js";
import { DESKTOP } from "./support.js";
import { forgiveFailedRequests, serve } from "./table.js";

const DUEL = `game = "duel"
name = "Duel"
turn = { phases = ["bout"], alternate = true }
commands.step = { about = "Step", takes = { unit = "own", to = "point" } }
commands.lunge = { about = "Lunge", takes = { unit = "own", target = "enemy" } }
script.rhai = 'fn step(unit, to) {} fn lunge(unit, target) { say("Touché."); }'

[scenarios.dawn]
name = "Dawn"
sides = [{ id = "east", name = "East" }, { id = "west", name = "West" }]
units = [{ id = "anne", name = "Anne", side = "east", place = "1,1" }, { id = "bert", name = "Bert", side = "west", place = "11,7" }]
map = { size = "12,8" }
`;

async function start({ page, press, tap }, game) {
  await press(page.getByRole("link", { name: "New game" }));
  await tap(game);
  await page.getByLabel("Name of the battle").fill("Tapped");
  await press(page.locator("summary"));
  await page.getByLabel("A word, to play it again").fill("3");
  await tap("Start");
  await page.locator(".dock").waitFor();
}

test("a patrol tapped to its end is the same game as one typed", async (t) => {
  const { wardiary, visit, show } = await serve(t);
  const phone = await visit();
  const { tap, sees } = phone;
  await start(phone, "Night patrol");
  await tap("Move elsewhere…", "Without the map", "3", "Move 3 inches", "5 inches moved", /^Undo/, /^Undo/, "Redo");
  await tap("2 inches moved", /^Diamonds/, "9 of diamonds");
  await sees("need 4+ (70%)");
  await tap("7", "1 inches moved", /^Clubs/, "6 of clubs", "9", /^Overpower/, "2", "4", /^Take/);
  await tap("Keep still…", /^More For/, /^More For/, "Keep still for 2 moves", /^Hearts/, "4 of hearts");
  await tap("Report in", "Report in");
  await sees("Winner: Germans");

  wardiary("new", "typed.jsonl", "--game", "patrol", "--seed", "3");
  const lines =
    "move 3 2; card diamonds = 9d 7; move 1; card clubs = 6c 9 overpower 2 4 take; wait 2; card hearts = 4h; home";
  wardiary("do", "typed.jsonl", ...lines.split("; "));
  assert.equal(show("tapped.jsonl").tracks.prisoners, 1);
  assert.equal(show("tapped.jsonl").digest, show("typed.jsonl").digest);
});

/** Gives one command, knowing nothing of the game: the first choice of each step that the rules allow. */
async function giveCommand({ page, press, tap }, offer) {
  const composer = page.locator(".dock .composer");
  await press(offer);
  for (let step = 0; step < 5 && (await composer.count()); step++) {
    const go = composer.locator(".go button:enabled");
    const choice = composer.locator(".chip[aria-pressed=false]:not(.refused), [aria-label^=More]");
    if ((await composer.locator(".warning:not(:empty)").count()) || !((await go.count()) + (await choice.count())))
      break;
    await press((await go.count()) ? go : choice.first());
  }
  if (await composer.count()) await tap("Back");
}

for (const game of ["Squad action", "STURM", "Home Guard", "Rattenkrieg"]) {
  test(`${game} can be played into its second turn from its offers alone`, async (t) => {
    const { visit, show, inputs } = await serve(t);
    const phone = await visit();
    const { page, press, errors } = phone;
    await start(phone, game);
    const [tried, dock] = [new Set(), page.locator(".dock")];
    const commands = () => inputs("tapped.jsonl").filter((input) => /^[a-z]+ [a-z0-9]/.test(input));
    for (let step = 0; step < 80 && (show("tapped.jsonl").turn < 2 || commands().length < 2); step++) {
      const verbs = await dock.locator(".offer").allTextContents();
      const fresh = verbs.find((verb) => verb.endsWith("…") && !tried.has(verb) && verb !== "Add a team…");
      if (await dock.locator(".question").count()) {
        const usual = dock.locator("button.primary:enabled");
        await press((await usual.count()) ? usual.first() : dock.locator(".key, .big").first());
      } else if (fresh) {
        tried.add(fresh);
        await giveCommand(phone, dock.locator(".offer", { hasText: fresh }));
      } else {
        if (tried.size < 3) tried.clear();
        await press(dock.locator(".suggestion, .primary").first());
      }
    }
    assert.ok(show("tapped.jsonl").turn >= 2 && commands().length >= 2, inputs("tapped.jsonl").join("; "));
    forgiveFailedRequests(errors);
  });
}

test("a rule pack in the folder is played like any other game", async (t) => {
  const { folder, visit, inputs } = await serve(t);
  writeFileSync(join(folder, "duel.toml"), DUEL);
  const phone = await visit();
  const { page, calm, tap, sees } = phone;
  await start(phone, "Duel");
  await tap(/^Step/);
  const at = await measure(page.locator(".dock .m-table .m-field"), 12, 8, { isFromFoot: true });
  await calm();
  await page.touchscreen.tap(at(6, 4).x, at(6, 4).y);
  await tap(/^Step: Anne/, /^Lunge/, /^Lunge/);
  await sees("Touché");
  assert.deepEqual(inputs("tapped.jsonl").slice(1), ["step anne to 6,4", "lunge anne bert"]);
});

test("a laptop plays by keyboard, and can overrule a refusal", async (t) => {
  const { wardiary, visit, inputs } = await serve(t);
  wardiary("new", "g.jsonl", "--game", "patrol");
  const { page, sees, calm, errors } = await visit("g.jsonl", DESKTOP);
  await page.getByRole("button", { name: /^2 inches/ }).press("Enter");
  await sees("49 moves left");
  await calm();
  await page.keyboard.type("move 9\n");
  await sees("A move covers 1 to 5 inches");
  await page.getByRole("button", { name: "Overrule" }).press("Enter");
  await sees("48 moves left");
  assert.match(inputs("g.jsonl").slice(1).join("; "), /^move to \S+; force move 9$/);
  forgiveFailedRequests(errors);
});
