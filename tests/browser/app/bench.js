// The app's size, speed and memory, and what it loses when it is killed. It needs Linux. docs/speed.md has the figures.

import { execFileSync, spawn } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { serveApp } from "../../../app/serve.mjs";
import { newFolder } from "../support.js";
import { thumb } from "../table.js";
import { median, timeTap } from "../timing.js";
import { install, launch, newProfile, send, site } from "./phone.js";

const KILLS = 100;

/** The ids of the processes that run on a profile, or only of those that run its pages. */
function processesOf(profile, kind = "") {
  const lines = execFileSync("ps", ["-ewwo", "pid,args"], { encoding: "utf8" }).split("\n");
  return lines.filter((line) => line.includes(profile) && line.includes(kind)).map((line) => parseInt(line));
}

/** Chromium's own throttling leaves workers alone, so the pages' processes are stopped for 6 ms in every 8. */
function slowDown(profile) {
  const script = `const wait = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    const signal = (name) => process.argv.slice(1).forEach((id) => { try { process.kill(Number(id), name); } catch {} });
    for (;;) { signal("SIGSTOP"); wait(6); signal("SIGCONT"); wait(2); }`;
  const pages = processesOf(profile, "--type=renderer");
  const brake = spawn(process.execPath, ["-e", script, ...pages.map(String)]);
  return async () => {
    brake.kill();
    await new Promise((resolve) => brake.on("exit", resolve));
    pages.filter((id) => processesOf(profile).includes(id)).forEach((id) => process.kill(id, "SIGCONT"));
  };
}

async function installed(t) {
  const profile = newProfile();
  const browser = await launch(profile);
  t.after(() => browser.close().then(() => rmSync(profile, { recursive: true, force: true })));
  const [address, page] = [await install(browser), await browser.newPage()];
  page.setDefaultTimeout(300_000);
  await page.goto(address);
  await page.locator("main").waitFor();
  const bringIn = async (file) => {
    await page.locator("input[type=file]").setInputFiles(file);
    await thumb(page).tap("Done");
  };
  return { profile, address, page, bringIn, ask: (...request) => page.evaluate(send, request) };
}

async function seconds(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

test("size", async () => {
  const [server, profile] = [await serveApp(site), newProfile()];
  const browser = await launch(profile);
  const page = await browser.newPage();
  await page.goto(server.address);
  await page.getByText(/^Ready for use/).waitFor();
  const first = server.asked.slice(0, server.asked.indexOf("service-worker.js"));
  const brotli = (bytes) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } });
  const megabytes = (files, pack) =>
    ([...new Set(files)].reduce((sum, file) => sum + pack(readFileSync(join(site, file))).length, 0) / 1e6).toFixed(2);
  console.log(`Before the first game: ${megabytes(first, gzipSync)} MB with gzip, ${megabytes(first, brotli)} MB with Brotli`);
  console.log(`In all: ${megabytes(server.asked, gzipSync)} MB with gzip`);
  await Promise.all([browser.close(), server.stop()]);
  rmSync(profile, { recursive: true });
});

test("speed, slowed four times", async (t) => {
  const { folder, wardiary } = newFolder();
  const units = Array.from({ length: 16 }, (_, n) => `unit u${n} "Company ${n}" side=${n % 2 ? "red" : "blue"} men=900`);
  const actions = Array.from({ length: 1984 }, (_, n) => (n % 100 ? `u${n % 16} fire u${(n * 7 + 1) % 16} -1` : "turn"));
  writeFileSync(join(folder, "long.txt"), [...units, ...actions].join("\n"));
  wardiary("new", "long.jsonl");
  wardiary("load", "long.jsonl", "long.txt");
  const { profile, page, bringIn, ask } = await installed(t);
  const games = ["freeform", "patrol", "squads", "sturm"];
  await bringIn(join(folder, "long.jsonl"));
  const names = [];
  for (const game of games) {
    await bringIn(new URL(`../../../journals/${game}.jsonl`, import.meta.url).pathname);
    names.push((await ask("GET", "journals")).journals[0].name);
  }
  const spin = () => seconds(() => page.evaluate(() => Array.from({ length: 3e6 }, Math.random).sort().length));
  const unslowed = await spin();
  const release = slowDown(profile);
  try {
    console.log(`A fixed sum takes ${((await spin()) / unslowed).toFixed(1)} times as long`);
    const starts = [];
    for (let run = 0; run < 5; run++) starts.push(await seconds(() => page.reload().then(() => page.locator("main").waitFor())));
    console.log(`Ready: ${median(starts).toFixed(2)} s`);
    for (const [index, name] of names.entries()) {
      console.log(`A report of ${games[index]}: ${(await seconds(() => ask("GET", `journals/${name}/report`))).toFixed(1)} s`);
    }
    await page.evaluate(() => (location.hash = "journal=long.jsonl"));
    async function shots() {
      const times = [];
      for (let shot = 0; shot < 11; shot++) {
        for (const step of [1, 2]) await timeTap(page, `.board .chip >> nth=${step}`, ".step-head");
        times.push(await timeTap(page, ".loss-keys .key:nth-child(2)", ".understood"));
      }
      return `${median(times).toFixed(0)} ms`;
    }
    console.log(`Recording a shot after 2,000 entries: ${await shots()}`);
    let isWanted = true;
    const reports = (async () => {
      while (isWanted) await ask("GET", `journals/${names.at(-1)}/report`);
    })();
    console.log(`The same while a report is made: ${await shots()}`);
    isWanted = false;
    await reports;
  } finally {
    await release();
  }
});

test("memory with 50 photos", async (t) => {
  const { profile, page, ask } = await installed(t);
  const { name } = await ask("POST", "journals", { request: "1" }, { game: "freeform" });
  let most = 0;
  const own = (id) => Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))[1]) / 1000;
  const pages = processesOf(profile, "--type=renderer");
  const watching = setInterval(() => (most = Math.max(most, ...pages.filter((id) => processesOf(profile).includes(id)).map(own))), 500);
  await page.evaluate(async (journal) => {
    const { get, post } = await import(new URL("api.js", document.querySelector("script[type=module]").src));
    const pen = new OffscreenCanvas(4000, 3000).getContext("2d");
    for (let dot = 0; dot < 30_000; dot++) {
      pen.fillStyle = `hsl(${dot * 37} 50% 50%)`;
      pen.fillRect((dot * 7919) % 4000, (dot * 104_729) % 2999, 30, 30);
    }
    const photo = await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 });
    pen.canvas.width = 0;
    const add = async (file, request) => post(`journals/${journal}/photos`, { after: (await get(`journals/${journal}`)).latest, request }, file);
    for (let count = 0; count < 50; count++) {
      // Each must differ, or it would be stored once.
      const shown = await createImageBitmap(photo, 0, 0, 4000 - count * 4, 3000);
      const crop = new OffscreenCanvas(shown.width, shown.height);
      crop.getContext("bitmaprenderer").transferFromImageBitmap(shown);
      const taken = await crop.convertToBlob({ type: "image/jpeg", quality: 0.9 });
      crop.getContext("bitmaprenderer").transferFromImageBitmap(null);
      await add(taken, String(count));
    }
  }, name);
  await page.evaluate((journal) => (location.hash = `journal=${journal}&tab=report`), name);
  await page.reload();
  most = 0;
  await page.waitForFunction(() => document.querySelectorAll(".report img[src]").length === 50);
  clearInterval(watching);
  console.log(`The page's process, at most, while it shows a report with 50 photos: ${most.toFixed(0)} MB`);
});

test("kills", async () => {
  const profile = newProfile();
  let browser = await launch(profile);
  const address = await install(browser);
  const acknowledged = [];
  let [name, lost, damaged] = [null, 0, 0];
  for (let kill = 0; kill <= KILLS; kill++) {
    const [page] = browser.pages();
    await page.goto(address);
    const ask = (...request) => page.evaluate(send, request);
    name ??= (await ask("POST", "journals", { request: "1" }, { game: "freeform" })).name;
    const kept = new Set((await ask("GET", `journals/${name}/story`, { count: 1e6 })).map((entry) => entry.commentary?.text));
    const view = await ask("GET", `journals/${name}`);
    lost = acknowledged.filter((note) => !kept.has(note)).length;
    damaged += Number(view.is_damaged || view.warnings.length > 0);
    if (kill === KILLS) break;
    let after = view.latest;
    const writing = (async () => {
      for (let count = 0; ; count++) {
        const note = `Kill ${kill}, note ${count}`;
        after = (await ask("POST", `journals/${name}/lines`, { after, request: note }, { line: `note ${note}` })).view.latest;
        acknowledged.push(note);
      }
    })().catch(() => {});
    const doomed = processesOf(profile);
    await new Promise((resolve) => setTimeout(resolve, 60 + ((kill * 37) % 140)));
    spawn("kill", ["-KILL", ...doomed.map(String)], { stdio: "ignore" });
    await writing;
    await browser.close();
    browser = await launch(profile);
  }
  console.log(`${KILLS} kills in mid-write: ${acknowledged.length} lines acknowledged, ${lost} lost, ${damaged} journals damaged`);
  await browser.close();
  rmSync(profile, { recursive: true });
});
