// What only the app has to do: keep games in the browser, with no server, and carry them to the command line.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { serveApp } from "../../../app/serve.mjs";
import { audit } from "../audit.js";
import { newFolder, watch } from "../support.js";
import { serve, thumb } from "../table.js";
import { install, launch, newProfile, send, site } from "./phone.js";

const BATTLE = [
  "British: Able Section (10 men) and a Sherman",
  "Germans: Grenadiers (9 men)",
  "turn 1",
  "Able fires at the grenadiers and kills two",
  "They shoot back, one dead",
  "Able takes the farm for 2 VP",
  "British win",
];

/** A browser of its own. `open` gives a tab of the app, which is installed unless an address is given. */
async function phone(t, address) {
  const profile = newProfile();
  const browser = await launch(profile);
  t.after(() => browser.close().then(() => rmSync(profile, { recursive: true, force: true })));
  address ??= await install(browser);
  async function open(place = "") {
    const { page, requests } = watch(t, await browser.newPage(), () => {});
    await page.goto(`${address}#${place}`);
    await page.locator("main").waitFor();
    const ask = (...request) => page.evaluate(send, request);
    const start = async (body) => (await ask("POST", "journals", { request: String(Math.random()) }, body)).name;
    const view = (name) => ask("GET", `journals/${name}`);
    const enter = async (name, line) => {
      const { latest, entry } = await view(name);
      return ask("POST", `journals/${name}/lines`, { after: latest, request: String(Math.random()) }, { line, seen: entry });
    };
    return { page, requests, ask, start, view, enter, ...thumb(page) };
  }
  return { browser, address, open };
}

test("each game autoplays to the digest that it has natively, and no seed or id comes twice", async (t) => {
  const { open } = await phone(t);
  const [tab, { wardiary }] = [await open(), newFolder()];
  for (const game of ["patrol", "squads", "sturm", "homeguard", "rattenkrieg"]) {
    wardiary("new", `${game}.jsonl`, "--game", game, "--seed", "1944", "--dice", "auto");
    wardiary("do", game, "auto");
    const { view } = await tab.enter(await tab.start({ game, seed: "1944", dice: "auto" }), "auto");
    assert.ok(view.result);
    assert.equal(view.digest, JSON.parse(wardiary("show", game, "--json")).digest, game);
  }
  const ends = [];
  for (let visit = 0; visit < 2; visit++) {
    await tab.page.reload();
    ends.push((await tab.enter(await tab.start({ game: "sturm", dice: "auto" }), "auto")).view);
  }
  assert.notEqual(ends[0].digest, ends[1].digest);
  assert.notEqual(ends[0].latest, ends[1].latest);
});

test("a battle with a photo goes to the command line and back, whole, and asks nothing of another origin", async (t) => {
  const { address, open } = await phone(t);
  const { folder, wardiary } = newFolder();
  const name = await (await open()).start({ game: "freeform", title: "Farm" });
  const { page, requests, say, tap, sees, view } = await open(`journal=${name}`);
  for (const line of BATTLE.slice(0, -1)) await say(line);
  const photo = await page.evaluate(async (journal) => {
    const { get, post } = await import(new URL("api.js", document.querySelector("script[type=module]").src));
    const pen = new OffscreenCanvas(3000, 2000).getContext("2d");
    for (let dot = 0; dot < 20_000; dot++) {
      pen.fillStyle = `hsl(${dot * 37} 80% 50%)`;
      pen.fillRect((dot * 7919) % 3000, (dot * 104_729) % 1999, 9, 9);
    }
    const taken = await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 1 });
    await post(`journals/${journal}/photos`, { after: (await get(`journals/${journal}`)).latest, request: "p" }, taken);
    return taken.size;
  }, name);
  await say(BATTLE.at(-1));
  await audit(page);
  const download = page.waitForEvent("download");
  await tap("Save a backup");
  await (await download).saveAs(join(folder, "farm.zip"));

  wardiary("unpack", "farm.zip", "home");
  wardiary("verify", "home/farm.jsonl");
  wardiary("new", "typed.jsonl");
  wardiary("do", "typed.jsonl", ...BATTLE);
  const digestOf = (file) => JSON.parse(wardiary("show", file, "--json")).digest;
  assert.deepEqual([digestOf("home/farm.jsonl"), (await view(name)).digest], [digestOf("typed.jsonl"), digestOf("typed.jsonl")]);
  const [kept, ...others] = readdirSync(join(folder, "home/farm-photos"));
  assert.ok(!others.length && readFileSync(join(folder, "home/farm-photos", kept)).length < photo / 2, "the photo is shrunk");

  wardiary("do", "home/farm.jsonl", "note Typed up at home");
  wardiary("pack", "home", "-o", "back.zip");
  await page.getByRole("link", { name: "All games" }).tap();
  await page.locator("input[type=file]").setInputFiles(join(folder, "back.zip"));
  await sees("What the file held");
  assert.equal((await view(name)).recent.at(-1).commentary.text, "Typed up at home");
  assert.equal(await page.locator(".shelved").count(), 1);
  assert.deepEqual(requests.filter((url) => !url.replace("blob:", "").startsWith(new URL(address).origin)), []);
});

test("two tabs that write at once lose nothing", async (t) => {
  const { open } = await phone(t);
  const tabs = [await open(), await open()];
  const name = await tabs[0].start({ game: "freeform" });
  const notesOf = (tab) => Array.from({ length: 25 }, (_, count) => `Tab ${tab} says ${count}`);
  const write = async ({ enter }, tab) => {
    for (const note of notesOf(tab)) await enter(name, `note ${note}`);
  };
  await Promise.all(tabs.map(write));
  const later = await open();
  const story = await later.ask("GET", `journals/${name}/story`);
  assert.deepEqual(story.flatMap((entry) => entry.commentary?.text ?? []).sort(), [0, 1].flatMap(notesOf).sort());
  assert.equal((await later.ask("GET", `journals/${name}/verify`)).is_damaged, false);
});

test("a full store is shown, and the line can be entered again once there is room", async (t) => {
  const { browser, address, open } = await phone(t);
  const { origin } = new URL(address);
  const first = await open();
  const settings = await browser.newCDPSession(first.page);
  const name = await first.start({ game: "freeform" });
  await first.enter(name, BATTLE[0]);
  const { say, tap, sees, view } = await open(`journal=${name}`);
  await settings.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  // Chromium looks at the quota again only once it has used the room that it last saw, or after half a minute.
  await first.page.waitForTimeout(31_000);
  await say(BATTLE[1]);
  await sees("There is no room left on this phone");
  assert.equal((await view(name)).units.length, 2);
  await settings.send("Storage.overrideQuotaForOrigin", { origin });
  await tap("Try again");
  assert.equal((await (await open()).view(name)).units.length, 3);
});

test("an update waits until the game is closed, and then replaces the whole app", async (t) => {
  const { folder } = newFolder();
  cpSync(site, folder, { recursive: true });
  const server = await serveApp(folder);
  t.after(server.stop);
  const { open } = await phone(t, server.address);
  const versionOf = ({ page }) => page.evaluate(() => /v-\w+/.exec(document.querySelector("script[type=module]").src)[0]);
  const playing = await open();
  await playing.sees(/^Ready for use/);
  const name = await playing.start({ game: "freeform" });

  const [old, newer] = [await versionOf(playing), "v-000000000000"];
  renameSync(join(folder, old), join(folder, newer));
  for (const file of ["index.html", "service-worker.js", `${newer}/page.txt`].map((own) => join(folder, own))) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(old, newer));
  }
  await playing.page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await playing.sees("A newer wardiary is ready");
  const second = await open();
  assert.equal(await versionOf(second), old);
  assert.ok((await playing.ask("GET", `journals/${name}/report`)).title, "the old engine is still at hand");

  for (const { page } of [playing, second]) await page.close();
  let later = await open();
  for (let tries = 0; tries < 20 && (await versionOf(later)) === old; tries++) {
    await later.page.close();
    await new Promise((resolve) => setTimeout(resolve, 500));
    later = await open();
  }
  assert.equal(await versionOf(later), newer);
  assert.equal((await later.view(name)).turn, 0);
});

test("the first screen has a sample, says how safe the games are, and explains installing", async (t) => {
  const { page, tap, sees } = await (await phone(t)).open();
  await sees(/This browser (may clear|has promised)/);
  await page.evaluate(() => dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt: () => (window.isOffered = true) })));
  await tap("Install wardiary");
  assert.ok(await page.evaluate(() => window.isOffered));
  await tap("Install wardiary");
  await sees("Add to Home Screen");
  await audit(page);
  await tap("Close", "Look through a finished sample");
  await sees(/Rivermen.* by 6 points to 4/);
  await page.locator(".report svg").first().waitFor();
});

test("the screen is kept awake while a game is in play", async (t) => {
  const { open } = await phone(t);
  const { page, start, enter, sees } = await open();
  await page.evaluate(() => {
    window.held = 0;
    navigator.wakeLock.request = async () => (window.held++, { release: () => window.held-- });
  });
  const name = await start({ game: "freeform" });
  await enter(name, BATTLE[0]);
  await page.evaluate((journal) => (location.hash = `journal=${journal}`), name);
  await sees("Who is fighting?");
  assert.equal(await page.evaluate(() => window.held), 1);
  await thumb(page).say("British win");
  assert.equal(await page.evaluate(() => window.held), 0);
});

test("the search for turning points shows how much of it is done", async (t) => {
  const { wardiary, visit } = await serve(t);
  wardiary("new", "g.jsonl", "--game", "patrol", "--seed", "1");
  wardiary("do", "g.jsonl", "auto");
  const { page, tap } = await visit("g.jsonl");
  await page.evaluate(() => {
    window.shown = [];
    addEventListener("workprogress", () => window.shown.push(document.querySelector(".working progress")?.position));
  });
  await tap("Report");
  await page.waitForFunction(() => window.shown.includes(1), null, { timeout: 60_000 });
  const shown = await page.evaluate(() => window.shown);
  assert.deepEqual(shown, [...shown].sort((a, b) => a - b));
  assert.ok(shown.some((share) => share > 0.2 && share < 0.6), `${shown}`);
});
