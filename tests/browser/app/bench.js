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

/** It slows the page four times, and leaves workers alone. */
async function throttle({ page }) {
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  return () => {};
}

/** Stops the pages' processes for 6 ms in every 8. */
function brakeAll({ profile }) {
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

async function installed(t, flags) {
  const profile = newProfile();
  const browser = await launch(profile, flags);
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

async function timeAll(t, slowDown) {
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
  const spin = () => seconds(() => page.evaluate(() => Float64Array.from({ length: 3e6 }, Math.random).sort().length));
  const unslowed = await spin();
  const release = await slowDown({ page, profile });
  try {
    console.log(`A fixed sum takes ${((await spin()) / unslowed).toFixed(1)} times as long`);
    const starts = [];
    for (let run = 0; run < 5; run++) starts.push(await seconds(() => page.reload().then(() => page.locator("main").waitFor())));
    console.log(`Ready: ${median(starts).toFixed(2)} s`);
    for (const [index, name] of names.entries()) {
      const time = async (quick) => (await seconds(() => ask("GET", `journals/${name}/report`, { quick }))).toFixed(1);
      console.log(`A report of ${games[index]}: ${await time(true)} s to read, ${await time(false)} s with its turning points`);
    }
    await page.evaluate(() => (location.hash = "journal=long.jsonl"));
    async function shots() {
      const [picks, writes] = [[], []];
      for (let shot = 0; shot < 9; shot++) {
        for (const step of [1, 2]) picks.push(await timeTap(page, `.board .chip >> nth=${step}`, ".step-head"));
        writes.push(await timeTap(page, ".loss-keys .key:nth-child(2)", ".understood"));
      }
      return `${median(picks).toFixed(0)} ms to pick a unit, ${median(writes).toFixed(0)} ms to record the losses`;
    }
    console.log(`A shot after 2,000 entries: ${await shots()}`);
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
}

test("speed, with Chromium's own throttle", (t) => timeAll(t, throttle));
test("speed, with the workers slowed too", (t) => timeAll(t, brakeAll));

/** Files of 12 megapixels, each different. They are made in a browser of their own, whose memory does not count. */
async function photos(count) {
  const [{ folder }, profile] = [newFolder(), newProfile()];
  const browser = await launch(profile);
  const files = Array.from({ length: count }, (_, number) => join(folder, `${number}.jpg`));
  for (const [number, file] of files.entries()) {
    const address = await browser.pages()[0].evaluate((first) => {
      const pen = (window.pen ??= Object.assign(document.createElement("canvas"), { width: 4000, height: 3000 }).getContext("2d"));
      for (let dot = first; dot < first + 10_000; dot++) {
        pen.fillStyle = `hsl(${dot * 37} 50% 50%)`;
        pen.fillRect((dot * 7919) % 4000, (dot * 104_729) % 2999, 30, 30);
      }
      return pen.canvas.toDataURL("image/jpeg", 0.9);
    }, number * 10_000);
    writeFileSync(file, Buffer.from(address.split(",")[1], "base64"));
  }
  await browser.close();
  rmSync(profile, { recursive: true });
  return files;
}

test("memory with 50 photos", async (t) => {
  const files = await photos(50);
  // On a computer, Chromium keeps half a gigabyte of the pictures that it has shown, until the room is wanted.
  const { profile, page, ask } = await installed(t, ["--enable-low-end-device-mode"]);
  // Playwright has the browser keep a copy of every picture for inspection, as no phone does. It has no switch for that.
  await page._connection.toImpl(page).delegate._mainFrameSession._client.send("Network.disable");
  const { name } = await ask("POST", "journals", { request: "1" }, { game: "freeform" });
  const own = (id) => Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))[1]) / 1000;
  async function peak(what, work) {
    let most = 0;
    const look = () => (most = Math.max(most, ...processesOf(profile, "--type=renderer").map(own)));
    const watching = setInterval(look, 200);
    await work().finally(() => clearInterval(watching));
    console.log(`The page's process, at most, ${what}: ${look().toFixed(0)} MB`);
  }
  const { tap, calm } = thumb(page);
  await page.evaluate((journal) => (location.hash = `journal=${journal}`), name);
  await peak("while they are added", async () => {
    for (const file of files) {
      await tap("Add a photo");
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), tap("Choose a picture")]);
      await chooser.setFiles(file);
      await tap("Add photo");
      await calm();
    }
  });
  await peak("while their report is read", async () => {
    await tap("Report");
    for (let count = 0; count < files.length; count++) {
      await page.locator(".report img").nth(count).evaluate((photo) => photo.scrollIntoView());
      await page.locator(".report img[src]").nth(count).waitFor();
    }
  });
  await peak("while it is made into a post", async () => {
    await tap("Post or save it", /^A forum/);
    await page.locator(".post-pictures").waitFor();
  });
  await peak("while the post is saved as one zip", () => Promise.all([page.waitForEvent("download"), tap("Save everything in one zip")]));
  const { pictures } = await ask("GET", `journals/${name}/report/post`);
  console.log(`The post's pictures: ${(pictures.reduce((sum, { content }) => sum + content.length * 0.75, 0) / 1e6).toFixed(0)} MB`);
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
