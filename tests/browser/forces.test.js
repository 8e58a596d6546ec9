// Adding, changing and deleting units and sides, and the list of them while others play.

import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./audit.js";
import { forgiveFailedRequests, serve } from "./table.js";

async function forces(t, ...lines) {
  const table = await serve(t);
  table.wardiary("new", "g.jsonl");
  if (lines.length) table.wardiary("do", "g.jsonl", ...lines);
  const phone = await table.visit("g.jsonl&tab=forces");
  const field = (name) => phone.page.locator("dialog.sheet").getByLabel(name).first();
  return { ...table, ...phone, field, units: () => table.show("g.jsonl").units };
}

test("units are added by touch, with any strength and stats, and a side gets its objective", async (t) => {
  const { page, tap, sees, field, units, show, inputs } = await forces(t);
  await sees("British: Able Section (10 men) and a Sherman");
  await audit(page);
  await tap("Add units");
  await field("New side's name").fill("Royal Navy");
  await field("Unit's name").fill("<b>Hector</b>");
  await field("Strength").fill("12");
  await field("Counted in").selectOption("Hull");
  await tap(/any stat$/);
  await field(/^Stat$/).fill("armour 9+");
  await tap("Add unit");
  assert.deepEqual(units(), {}, "half a stat is neither dropped nor joined to the name");
  await field(/^Stat$/).fill("armour");
  await field("Value").fill("9+");
  await tap("Add unit", "+ The other side");
  await field("New side's name").fill("Raiders");
  await field("Unit's name").fill("E-boat");
  await field("Copies").fill("2");
  await audit(page);
  await tap("Add unit", "Done", "Less hull for <b>Hector</b>", /^Edit Raiders/);
  await field("Objective").fill("Sink the convoy");
  await field("Name").fill("Kriegsmarine");
  await field("Played by").fill("Anna");
  await tap("Save");
  await sees("Objective: Sink the convoy");

  const [hector, ...boats] = Object.values(units());
  assert.deepEqual([hector.name, hector.stats, hector.traits], ["<b>Hector</b>", { hull: 11 }, { armour: "9+" }]);
  assert.deepEqual(
    boats.map(({ name, side }) => `${name}, ${side}`),
    ["E-boat 1, raiders", "E-boat 2, raiders"],
  );
  assert.deepEqual(show("g.jsonl").players, { raiders: "Anna" });
  assert.ok(inputs("g.jsonl").includes('rename raiders "Kriegsmarine"'));
});

test("twins have different buttons, and one is changed and then deleted with what it did", async (t) => {
  const twins = ["unit r1 Rifles side=blue men=8", "unit r2 Rifles side=blue men=8", "unit foe side=red men=9"];
  const { page, tap, sees, field, units } = await forces(t, ...twins, "turn", "r2 fire foe -2", "track british-vp 2");
  await sees("British VP");
  await audit(page, ["r1", "r2", "british-vp"]);
  await tap("Edit Rifles (1)");
  const names = await page.locator("dialog.sheet").getByRole("button").allTextContents();
  assert.equal(names.filter((name) => name === "Routed").length, 1);
  await page.getByText("Rename it").tap();
  await field(/^Name/).fill("Able");
  await tap(/any stat$/);
  await field(/^Stat$/).fill("M");
  await field("Value").fill("6");
  await audit(page);
  await tap("Save");
  assert.deepEqual([units().r1.name, units().r1.stats], ["Able", { men: 8, m: 6 }]);

  await tap("Edit Rifles", /Delete it$/);
  await page
    .locator("dialog.confirm")
    .getByText(/Rifles.*Foe/)
    .waitFor();
  await audit(page, ["r2"]);
  await tap("Delete");
  assert.deepEqual([Object.keys(units()), units().foe.stats.men], [["foe", "r1"], 9]);
  assert.equal(await page.locator(".unit-row").count(), 2);
  await sees("Deleted Rifles.");
  await tap(/^Undo/);
  assert.deepEqual([Object.keys(units()), units().foe.stats.men], [["foe", "r1", "r2"], 7]);
});

test("quick taps make one entry, which a reload neither loses nor repeats", async (t) => {
  const { page, calm, sees, errors, inputs } = await forces(t, "unit rifles side=blue men=8");
  const twice = () => page.getByLabel("Less men for Rifles").evaluate((less) => [less.click(), less.click()]);
  // The first time nothing gets through before the reload, and the second time it may.
  await page.route("**/lines?*", (route) => route.abort(), { times: 1 });
  for (const left of [6, 4]) {
    await twice();
    await page.reload();
    await page.unrouteAll();
    await sees(`${left}Men`);
    await calm();
  }
  assert.deepEqual(inputs("g.jsonl").slice(2), ["adjust rifles men -2", "adjust rifles men -2"]);
  forgiveFailedRequests(errors);
});

test("among 200 units, another phone's changes redraw only their rows and move nothing", async (t) => {
  const armies = ["unit wolf x100 side=blue hp=3", "unit orc x100 side=red hp=3"];
  const { page, visit, wardiary, sees } = await forces(t, ...armies);
  const other = await visit("g.jsonl&tab=forces");
  const row = page.getByLabel("Less hp for Orc 50");
  await row.evaluate((own) => own.scrollIntoView({ block: "center" }));
  const place = await row.boundingBox();
  await page.evaluate(() => {
    const redrawn = (window.redrawn = new Set());
    const note = ({ target }) => redrawn.add(target.closest(".unit-row")?.querySelector("strong").textContent);
    new MutationObserver((changes) => changes.forEach(note)).observe(document.querySelector(".armies"), {
      subtree: true,
      childList: true,
    });
  });

  await other.page.getByLabel("Find a unit").fill("orc 49");
  await other.tap("Edit Orc 49", /Delete it$/);
  await sees("No longer here");
  wardiary("do", "g.jsonl", "remove orc48 routed", "unit troll side=blue hp=9");
  await sees("Out: routed");
  await page.getByLabel("Edit Troll").waitFor();
  assert.deepEqual(await row.boundingBox(), place);
  assert.deepEqual(await page.evaluate(() => [...window.redrawn].filter(Boolean).sort()), [
    "Orc 48",
    "Orc 49",
    "Troll",
  ]);
});

test("a scenario's unit is deleted and brought back, unless the rules need it", async (t) => {
  const { wardiary, visit, show } = await serve(t);
  wardiary("new", "g.jsonl", "--game", "squads");
  wardiary("new", "night.jsonl", "--game", "patrol");
  const before = show("g.jsonl");
  const { page, tap, sees, errors } = await visit("g.jsonl&tab=forces");
  await tap("Edit Keen's squad", /Delete it$/);
  await sees("Keen's squad takes no part.");
  assert.deepEqual(Object.keys(show("g.jsonl").units), Object.keys(before.units).filter((id) => id !== "s1"));
  await tap(/^Undo/);
  assert.equal(show("g.jsonl").digest, before.digest);

  await page.evaluate(() => (location.hash = location.hash.replace("g.jsonl", "night.jsonl")));
  await tap(`Edit ${show("night.jsonl").units.patrol.name}`, /Delete it$/);
  await sees(/^The rules need .*: its side has no other unit/);
  forgiveFailedRequests(errors);
});

test("a long name in a crowd is cut short, and not split", async (t) => {
  const { wardiary, visit } = await serve(t);
  wardiary("new", "g.jsonl");
  wardiary("do", "g.jsonl", "unit pz Panzergrenadierkompanie side=red men=9", "unit orc x15 side=blue men=5", "turn");
  const { page } = await visit("g.jsonl");
  const heightOf = async (name) => (await page.locator(".board").getByText(name, { exact: true }).boundingBox()).height;
  assert.equal(await heightOf("Panzergrenadierkompanie"), await heightOf("Orc 1"));
});
