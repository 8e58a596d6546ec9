// A Chromium with a lasting profile, in which the app can be installed.

import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { chromium } from "playwright-core";
import { serveApp } from "../../../app/serve.mjs";
import { findChromium } from "../chromium.js";

/** The built app. A relative WARDIARY_APP is from where npm was run. */
export const site = resolve(process.env.INIT_CWD ?? ".", process.env.WARDIARY_APP ?? "target/site");

export function newProfile() {
  return mkdtempSync(join(tmpdir(), "wardiary-profile-"));
}

export function launch(profile, args = []) {
  const phone = { viewport: { width: 360, height: 660 }, hasTouch: true };
  return chromium.launchPersistentContext(profile, { executablePath: findChromium(), args, ...phone });
}

/** Visits the app once, and stops its server when it is ready for use with no network. Gives its address. */
export async function install(browser, folder = site) {
  const server = await serveApp(folder);
  const page = await browser.newPage();
  await page.goto(server.address);
  await page.getByText(/^Ready for use/).waitFor({ timeout: 60_000 });
  await page.close();
  await server.stop();
  return server.address;
}

/** Runs in a page of the app: sends a request as the page would. */
export async function send([method, path, query, body]) {
  const main = document.querySelector("script[type=module]").src;
  const { get, post } = await import(new URL("api.js", main));
  return method === "GET" ? get(path, query) : post(path, query, body);
}
