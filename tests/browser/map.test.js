// The map by touch: the table's size, terrain, and units in a crowd, on every kind of ground.

import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./audit.js";
import { fingersOn, measure } from "./fingers.js";
import { DESKTOP } from "./support.js";
import { serve } from "./table.js";

const DUEL = ["map 6x4ft", "unit rifles side=blue men=8", "unit raiders side=red men=6", "place rifles 12,6"];

/** Opens the map of a new game. `last` waits for the journal's last lines, and `table` measures the map. */
async function openMap(t, lines, { game = "freeform", device } = {}) {
  const served = await serve(t);
  served.wardiary("new", "g.jsonl", "--game", game);
  if (lines.length) served.wardiary("do", "g.jsonl", ...lines);
  const phone = await served.visit("g.jsonl", device);
  const { page, calm } = phone;
  await page.getByRole("button", { name: "Map", exact: true }).click();
  const still = async () => {
    await calm();
    await page.waitForFunction(() => !document.querySelector(".shield, .map-pane [aria-busy], .map-pane .pending > *"));
  };
  async function last(count = 1) {
    await still();
    return served.inputs("g.jsonl").slice(-count);
  }
  async function table(width = 72, depth = 48) {
    await still();
    return measure(page.locator(".map-pane .m-table .m-field"), width, depth, { isFromFoot: true });
  }
  const middleOf = async (selector) => (await measure(page.locator(`.map-pane ${selector}`), 2, 2))(1, 1);
  return { ...served, ...phone, ...(await fingersOn(page)), last, table, still, middleOf };
}

test("a table of 6 by 4 is in feet, and can be measured again in centimetres", async (t) => {
  const { page, tap, sees, last, table, drag, down, move, up, wardiary, show } = await openMap(t, []);
  await sees("Width in feet");
  await audit(page);
  await tap("Lay out the table");
  assert.deepEqual(await last(), ["map 6x4ft"]);
  await sees("6 ft");
  wardiary("do", "g.jsonl", "unit rifles men=8", "place rifles 36,24");
  await page.locator("[data-unit=rifles]").waitFor();
  await tap("Table", "Centimetres");
  await page.getByLabel("Width in centimetres").fill("180");
  await page.getByLabel("Depth in centimetres").fill("120");
  await audit(page);
  await tap("Change the size");
  await sees("160 cm");
  assert.equal(show("g.jsonl").units.rifles.place, "90,60");

  const at = await table(180, 120);
  await down(at(90, 60));
  await move(at(120, 100));
  await sees("Rifles: 50 cm");
  await up();
  assert.deepEqual(await last(), ["place rifles 120,100"]);
  await drag(at(120, 100), at(120, 60), { x: 180, y: 650 });
  assert.deepEqual(await last(), ["place rifles 120,100"], "a unit that is dropped off the table stays put");
});

test("a finger draws, names, moves and removes terrain", async (t) => {
  const { page, tap, press, sees, last, table, drag, touch, still } = await openMap(t, ["map 6x4ft"]);
  const at = await table();
  await tap("Terrain");
  await audit(page);
  await tap("Wood");
  await still();
  await drag(at(10, 10), at(20, 10), at(30, 10), at(30, 30), at(20, 38), at(10, 30), at(10, 11));
  assert.deepEqual(await last(), ["terrain wood 10,10 30,10 30,30 20,38 10,30"]);
  await drag(at(50, 40), at(55, 36), at(62, 30));
  assert.deepEqual(await last(), ["terrain wood 50,40 62,30"]);
  await tap("Name it");
  await page.getByLabel("Its name").fill('Hag <b>"Wood"');
  await tap("Save");
  await sees('Hag <b>"Wood"');

  await press(page.getByRole("button", { name: /^Wood/ }));
  await tap("Road");
  await still();
  for (const point of [at(40, 0), at(40, 20), at(72, 20)]) await touch(point);
  await audit(page);
  await tap("Lay it", "Done");
  assert.deepEqual(await last(), ["terrain road 40,0 40,20 72,20"]);

  await touch(at(56, 35));
  await sees("drag it to move it");
  await drag(at(56, 35), at(60, 35), at(71, 33));
  assert.match((await last())[0], / to 60,38 72,28$/, "it stops at the edge");
  await tap("Remove");
  assert.deepEqual(await last(), ['map remove "Hag <b>""Wood""" 60,38 72,28']);
});

test("a tap beside the enemy moves my unit, and a tap in a crowd asks", async (t) => {
  const lines = [...DUEL, "place raiders 40,24", "unit mortar side=red men=3", "place mortar 44,24", "turn"];
  const { page, tap, press, sees, last, table, touch, middleOf, pinch } = await openMap(t, lines);
  const at = await table();
  await touch(at(12, 6));
  await touch(at(37, 23));
  assert.deepEqual(await last(), ["rifles move to 37,23"]);

  const pair = await Promise.all(["raiders", "mortar"].map((id) => middleOf(`[data-unit=${id}]`)));
  await touch({ x: (pair[0].x + pair[1].x) / 2, y: (pair[0].y + pair[1].y) / 2 });
  await sees("Which of them?");
  await audit(page, ["raiders", "mortar"]);
  await tap("Mortar");
  await touch(at(41, 24));
  await sees("Another unit stands there.");
  await press(page.getByRole("button", { name: /^Move here/ }));
  assert.deepEqual(await last(), ["mortar move to 41,24"]);

  await pinch(at(37, 23), 4);
  await page.locator('.map-pane g[transform="scale(0.5)"]').waitFor();
  const close = await table();
  assert.equal(Math.round((close(1, 0).x - close(0, 0).x) / (at(1, 0).x - at(0, 0).x)), 4);
  await touch(close(37, 23));
  await touch(close(33.5, 20.5));
  assert.deepEqual(await last(), ["rifles move to 33.5,20.5"]);
});

test("another phone's entry leaves my choice, my zoom and my drag alone", async (t) => {
  const { page, wardiary, sees, hears, last, table, touch, pinch, down, move, up } = await openMap(t, [...DUEL, "turn"]);
  await pinch((await table())(12, 6), 2);
  const at = await table();
  await touch(at(12, 6));
  wardiary("do", "g.jsonl", "place raiders 20,20");
  await page.locator("[data-unit=raiders]").waitFor();
  await touch(at(18, 8));
  assert.deepEqual(await last(), ["rifles move to 18,8"]);

  await down(at(18, 8));
  await move(at(22, 8));
  await hears(() => wardiary("do", "g.jsonl", "raiders move to 22,20"));
  await move(at(24, 16));
  await sees("Rifles: 10 inches");
  await up();
  assert.deepEqual(await last(2), ["raiders move to 22,20", "rifles move to 24,16"]);
});

test("forty units are placed with a tap each, however quick", async (t) => {
  const lines = ["map 6x4ft", "unit orc side=red men=5 x20", "unit elf side=blue men=5 x20"];
  const { page, press, table, touch, still, show } = await openMap(t, lines);
  const at = await table();
  await press(page.getByRole("button", { name: /40 to place/ }));
  await audit(page);
  await press(page.getByRole("button", { name: /^Place them all/ }));
  await still();
  const points = Array.from({ length: 40 }, (_, index) => [6 + (index % 10) * 6, 4 + Math.floor(index / 10) * 12]);
  for (const point of points) await touch(at(...point));
  await still();
  const places = Object.values(show("g.jsonl").units).map((unit) => unit.place);
  assert.deepEqual(places.sort(), points.map(String).sort());
});

test("hexes take terrain and units, and so do the rooms of a plan", async (t) => {
  const hexes = await openMap(t, ["map hexes 6x5", "unit rifles men=8", "place rifles 0101", "turn"]);
  const hex = async (name) => {
    const { x, y } = await hexes.middleOf(`.m-hex:text-is("${name}")`);
    return { x, y: y + 12 };
  };
  await hexes.drag(await hex("0101"), await hex("0202"), await hex("0403"));
  assert.deepEqual(await hexes.last(), ['rifles move to "0403"']);
  await hexes.tap("Terrain", "Wood");
  await hexes.still();
  await hexes.drag(await hex("0201"), await hex("0203"));
  assert.deepEqual(await hexes.last(), ["terrain wood 0201 0202 0203"]);

  const plan = await openMap(t, ["room hall", "room cellar doors=hall", "unit rifles men=8", "place rifles hall"]);
  await plan.touch(await plan.middleOf("[data-unit=rifles]"));
  await plan.touch(await plan.middleOf("[data-room=cellar]"));
  assert.deepEqual(await plan.last(), ["place rifles cellar"]);
});

test("a keyboard draws terrain and moves a unit", async (t) => {
  const { page, last, still, show } = await openMap(t, [...DUEL, "turn"], { device: DESKTOP });
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const enter = async (name) => {
    await still();
    await page.locator("dialog[open], .map-tools").last().getByRole("button", { name }).press("Enter");
  };
  await enter(/^Units/);
  await enter("Rifles");
  await keys("Shift+ArrowRight", "Shift+ArrowRight", "Enter");
  assert.match((await last())[0], /^rifles move to 1[789](\.5)?,6$/);
  await enter("Terrain");
  await enter("Hill");
  await keys("Space", "Shift+ArrowUp", "Shift+ArrowRight", "Space");
  const [start, up, right] = (await last())[0].split(" ").slice(2).map((point) => point.split(",").map(Number));
  assert.equal(`${start}`, show("g.jsonl").units.rifles.place);
  assert.ok(up[0] === start[0] && up[1] > start[1] && right[0] > up[0] && right[1] === up[1], `${up} and ${right}`);
});

test("in a refereed game the picker opens on the mover, and a drag offers the game's own move", async (t) => {
  const { page, tap, press, last, table, touch, drag, sees, still } = await openMap(t, [], { game: "patrol" });
  await tap("Play");
  await press(page.getByRole("button", { name: /^Move elsewhere/ }));
  const near = await measure(page.locator(".picking .m-field"), 36, 48, { isFromFoot: true });
  await still();
  const window = await page.locator(".picking .viewport").boundingBox();
  const [across, down] = [near(18, 0).x - window.x, near(18, 0).y - window.y];
  assert.ok(Math.abs(across - window.width / 2) < 20 && down > 0 && down < window.height, `${across}, ${down}`);
  await touch(near(21, 4));
  await sees("That is 5 inches away.");

  await tap("Map");
  const at = await table(36, 48);
  await drag(at(18, 0), at(18, 2), at(15, 4));
  await press(page.locator("dialog").getByRole("button", { name: /^Move to/ }));
  assert.match((await last())[0], /^move .*to 15,4$/);
});
