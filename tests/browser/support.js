// Runs the real program in a folder of its own, and opens pages in the machine's Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { findChromium } from "./chromium.js";

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1360, height: 900 } };

/** The program under test. A relative WARDIARY is from where npm was run. */
export const program = process.env.WARDIARY
  ? resolve(process.env.INIT_CWD ?? ".", process.env.WARDIARY)
  : resolve(import.meta.dirname, "../../target/debug/wardiary");
assert.ok(existsSync(program), `there is no ${program}: run \`cargo build\`, or set WARDIARY to the binary`);

const folders = [];
let launched;

after(async () => {
  await (await launched)?.close();
  folders.forEach((folder) => rmSync(folder, { recursive: true, force: true }));
});

/** A new folder, and a function that runs wardiary in it and returns what it printed. */
export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "wardiary-"));
  folders.push(folder);
  const wardiary = (...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  return { folder, wardiary };
}

/** Takes the page's files from a folder and not from the program, so that a change to them needs no build. */
function servePageFrom(folder, context) {
  const isOfThePage = ({ protocol, pathname }) => protocol === "http:" && !pathname.startsWith("/api/");
  const fileOf = ({ pathname }) => join(folder, pathname === "/" ? "index.html" : pathname);
  return context.route(isOfThePage, (route) => route.fulfill({ path: fileOf(new URL(route.request().url())) }));
}

/** Has the test fail if the page reports an error. `requests` lists all that it asked for. */
export function watch(test, page, close) {
  const [errors, requests] = [[], []];
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (request) => requests.push(request.url()));
  test.after(async () => {
    await close();
    assert.deepEqual(errors, []);
  });
  return { page, errors, requests };
}

/** Opens `url` for one test. */
export async function openPage(test, url, device = DESKTOP) {
  launched ??= chromium.launch({ executablePath: findChromium() });
  const context = await (await launched).newContext(device);
  const watched = watch(test, await context.newPage(), () => context.close());
  if (process.env.WARDIARY_PAGE) await servePageFrom(resolve(process.env.WARDIARY_PAGE), context);
  await watched.page.goto(url);
  return watched;
}
