// Opens the installed app, with no server, in place of the page that `wardiary serve` would send.

import { rmSync } from "node:fs";
import { after } from "node:test";
import { watch } from "../support.js";
import { Mirror } from "./mirror.js";
import { install, launch, newProfile } from "./phone.js";

/** A browser for each folder that one test has had at once. */
const installed = [];
const foldersOf = new WeakMap();

async function installOnce() {
  const profile = newProfile();
  const browser = await launch(profile);
  const address = await install(browser);
  const tab = await browser.newPage();
  await tab.goto(address);
  return { profile, browser, address, mirror: await Mirror.in(tab) };
}

after(async () => {
  for (const { browser, profile, mirror } of await Promise.all(installed)) {
    mirror.stop();
    await browser.close();
    rmSync(profile, { recursive: true, force: true });
  }
});

/** Gives the app this folder's games, and a function that opens a tab on them. */
export async function appOn(test, folder) {
  const earlier = foldersOf.get(test) ?? 0;
  foldersOf.set(test, earlier + 1);
  const { browser, address, mirror } = await (installed[earlier] ??= installOnce());
  await mirror.follow(folder);
  return async (place, { viewport, colorScheme }) => {
    const page = await browser.newPage();
    const watched = watch(test, page, () => page.close());
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await mirror.attach(page);
    await page.goto(`${address}#${place}`);
    return watched;
  };
}
