// The list of games, and all that is done to a game as a whole.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { audit } from "./audit.js";
import { forgiveFailedRequests, serve } from "./table.js";

const RAID = ["unit rifles side=blue men=8", "unit raiders side=red men=6", "turn", "rifles fire raiders -2"];

async function withRaid(t) {
  const table = await serve(t);
  table.wardiary("new", "raid.jsonl");
  table.wardiary("do", "raid.jsonl", ...RAID);
  return table;
}

const upload = (page, label, name, content) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

test("a first game is started, renamed, deleted under another phone, and got back", async (t) => {
  const { visit, show, folder } = await serve(t);
  const { page, press, tap, sees } = await visit();
  await audit(page);
  await press(page.getByRole("link", { name: "New game" }));
  await page.getByRole("button").first().and(page.getByLabel("My own game, any rules")).waitFor();
  await audit(page);
  await tap("My own game, any rules");
  await page.getByLabel("Name of the battle").fill("Raid");
  await tap("Start");
  await sees("Who is fighting?");
  assert.equal(show("raid.jsonl").game, "freeform");

  const other = await visit("raid.jsonl");
  await press(page.getByRole("link", { name: "All games" }));
  await tap("More for Raid", /^Rename/);
  await page.getByLabel("Name of the battle").fill("<i>Night</i> raid");
  await tap("Save", "More for <i>Night</i> raid", /^Delete/, "Delete");
  await other.sees("This game has been deleted");
  assert.ok(!readdirSync(folder).includes("raid.jsonl"));
  await tap("Deleted games (1)");
  await sees("Get it back");
  await audit(page);
  await tap("Get back <i>Night</i> raid");
  await page.getByRole("link", { name: "<i>Night</i> raid" }).waitFor();
  await other.page.getByText("This game has been deleted").waitFor({ state: "detached" });
  await other.say("turn 1");
  assert.equal(show("raid.jsonl").turn, 1);
  forgiveFailedRequests(other.errors);
});

test("a deleted game is erased with its photos, but only after a warning", async (t) => {
  const { folder, wardiary, visit } = await withRaid(t);
  const { page, tap, sees } = await visit();
  await page.screenshot({ path: join(folder, "table.png") });
  wardiary("do", "raid.jsonl", "photo table.png");
  await tap("More for Raid", /^Delete/, "Delete", "Deleted games (1)", "Erase Raid");
  await sees("It cannot be got back");
  await tap("Cancel", "Erase Raid", "Erase it");
  await page.getByText("Deleted games (1)").waitFor({ state: "detached" });
  assert.deepEqual(readdirSync(folder).filter((name) => /raid|deleted/.test(name)), []);
});

test("a copy is saved, opened elsewhere and joined again, and a damaged game is repaired", async (t) => {
  const [home, away] = [await withRaid(t), await serve(t)];
  const { page, press, tap, sees, errors } = await home.visit("raid.jsonl");
  await tap("Menu", /^This game/);
  await audit(page);
  await tap(/^Save a copy/);
  const [download] = await Promise.all([page.waitForEvent("download"), tap("Save the copy")]);

  const friend = await away.visit();
  await upload(friend.page, "Open a game from a file", "army.csv", "Name,Men");
  await friend.sees("That file holds no wardiary game");
  await upload(friend.page, "Open a game from a file", "../other.jsonl", readFileSync(await download.path()));
  await friend.sees("Added.");
  await audit(friend.page);
  await friend.tap("Done");
  away.wardiary("do", "raid.jsonl", "raiders fire rifles -3");

  await tap("Close", "Menu", /^This game/, /^Another copy/);
  await upload(page, "Choose the copy", "copy.jsonl", readFileSync(join(away.folder, "raid.jsonl")));
  await sees("Brought in 1 entry.");
  assert.equal(home.show("raid.jsonl").units.rifles.stats.men, 5);
  await tap("Done", "Menu", /^This game/, /^Check this game/);
  await sees("The game is sound.");
  await tap("Done");

  const [backup] = await Promise.all([friend.page.waitForEvent("download"), friend.tap("Back up all games")]);
  assert.match(home.wardiary("unpack", await backup.path()), /raid.jsonl\): Nothing in it is new/);

  const path = join(home.folder, "raid.jsonl");
  const damaged = readFileSync(path, "utf8").replace(/\{"n":4,.*/, "garbage");
  writeFileSync(path, damaged);
  await press(page.getByRole("link", { name: "All games" }));
  await sees("Its file has been damaged.");
  await audit(page);
  await tap("Repair Raid", "Repair it");
  await sees("Some of it could not be saved");
  await tap("Done");
  await page.getByText("Its file has been damaged.").waitFor({ state: "detached" });
  assert.match(home.wardiary("verify", "raid.jsonl"), /^Sound/);
  const [kept] = readdirSync(join(home.folder, "deleted-games"));
  assert.equal(readFileSync(join(home.folder, "deleted-games", kept, "raid.jsonl"), "utf8"), damaged);
  [errors, friend.errors].forEach(forgiveFailedRequests);
});

test("a list and a table are brought in, each past a refusal, and the survivors fight on", async (t) => {
  const { visit, show, wardiary } = await withRaid(t);
  const { page, press, tap, sees } = await visit("raid.jsonl");
  await tap("Menu", /^This game/, /^A list of units/);
  await page.getByLabel("Paste it here").fill("Men\tWho\n3\tMortar");
  await sees("No column is headed");
  await audit(page);
  await page.getByLabel("Which column has the names?").selectOption("Who");
  await page.getByLabel("Whose are they?").fill("Blue");
  await page.getByRole("cell", { name: "Blue" }).waitFor();
  await tap("Add 1 unit", "Menu", /^This game/, /^A dice table/);
  await upload(page, /^Or choose a file/, "Weather.csv", "3,Rain\n2,Fog\n1,Sun\n2,Snow");
  await sees("could be weights");
  await page.getByLabel("What do its numbers mean?").selectOption("How likely each result is");
  await page.getByRole("cell", { name: "7-8" }).waitFor();
  await audit(page);
  await tap("Add the table");
  assert.match(wardiary("do", "raid.jsonl", "table weather = 5"), /Fog/);

  await tap("Menu", /^This game/);
  await press(page.getByRole("link", { name: /^Fight the next battle/ }));
  await tap("The same rules");
  await page.getByLabel("Name of the battle").fill("Second");
  await tap("Start");
  await sees("3 units go on.");
  const survivors = Object.values(show("second.jsonl").units).map(({ name, side, stats }) => [name, side, stats.men]);
  assert.deepEqual(survivors, [
    ["Mortar", "blue", 3],
    ["Raiders", "red", 4],
    ["Rifles", "blue", 8],
  ]);
});

test("house rules start a game, change it in play, and are printed", async (t) => {
  const { visit, wardiary } = await serve(t);
  const { page, press, tap, sees, errors } = await visit();
  const house = (level) => `game = "squads"\nnumbers.morale.level = ${level}\n`;
  await press(page.getByRole("link", { name: "New game" }));
  await upload(page, /^Add a rule pack/, "mine.txt", house(70).replace("level", "levle"));
  await sees("did you mean “level”?");
  await upload(page, /^Add a rule pack/, "mine.txt", house(70));
  await page.getByLabel("Name of the battle").fill("Green");
  await tap("Start", "Menu", /^This game/, /^Other rules/);
  await sees("Save the options");
  await audit(page);
  await upload(page, "Play on by an edited file", "mine.txt", house(60));
  await sees("70 → 60");
  assert.match(wardiary("log", "green.jsonl"), /70 → 60/);

  await tap("Done", "Menu", /^This game/, /^Print the kit/);
  const [kit] = await Promise.all([page.waitForEvent("popup"), press(page.getByRole("link", { name: /to print/ }))]);
  await kit.getByRole("heading", { name: "Squad action" }).first().waitFor();
  forgiveFailedRequests(errors);
});

test("a backup goes to the share sheet where there is one", async (t) => {
  const { page, tap } = await (await withRaid(t)).visit();
  await page.evaluate(() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => void (window.shared = await files[0].text());
  });
  await tap("Back up all games", "Share");
  assert.match(await (await page.waitForFunction(() => window.shared)).jsonValue(), /^PK.*raid\.jsonl/s);
});
