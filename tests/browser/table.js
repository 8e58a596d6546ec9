// Serves a new folder on loopback for one test, and taps the page as a thumb would.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { appOn } from "./app/host.js";
import { PHONE, newFolder, openPage, program } from "./support.js";

export const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 660 } };

const IS_IN_APP = Boolean(process.env.WARDIARY_APP);
/** The option for a test of the network between the page and `wardiary serve`. */
export const OVER_HTTP = { skip: IS_IN_APP && "the app has no server" };

/** Starts `wardiary serve`, and gives a function that opens a page on it. */
async function serverOn(test, folder) {
  const env = { ...process.env, XDG_CONFIG_HOME: join(folder, "settings") };
  const server = spawn(program, ["serve", folder, "--port", "0"], { env, stdio: ["ignore", "pipe", "inherit"] });
  const [printed] = await once(server.stdout, "data");
  const [address] = /http\S+/.exec(printed);
  // Not in `test.after`, which would stop it under pages that are still open.
  server.unref();
  server.stdout.unref();
  process.once("exit", () => server.kill());
  return (place, device) => openPage(test, `${address}&${place}`, device);
}

/** Serves a new folder, or with WARDIARY_APP puts it in the app. `visit` opens a phone at a journal, or at the list. */
export async function serve(test) {
  const { folder, wardiary } = newFolder();
  const open = await (IS_IN_APP ? appOn : serverOn)(test, folder);

  async function visit(journal, device = SMALL_PHONE, { readsGuide = false } = {}) {
    const opened = await open(journal ? `journal=${journal}` : "", device);
    if (!readsGuide) {
      await opened.page.addInitScript(closeGuides);
      await opened.page.evaluate(closeGuides);
    }
    await opened.page.locator("main").waitFor();
    return { ...opened, ...thumb(opened.page) };
  }
  const show = (journal, ...flags) => JSON.parse(wardiary("show", journal, "--json", ...flags));
  const inputs = (journal) =>
    wardiary("log", journal, "--json")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).input);
  return { folder, wardiary, visit, show, inputs };
}

/** Runs in the page, as a player who knows the game would. */
function closeGuides() {
  const close = () => document.querySelector("dialog[open] .guide")?.closest("dialog").querySelector("[aria-label=Close]").click();
  new MutationObserver(close).observe(document, { childList: true, subtree: true });
  close();
}

export function thumb(page) {
  /** Waits until the page has its answer and takes taps again. */
  const calm = () => page.waitForFunction(() => !document.querySelector("[data-settling], [data-writing], [aria-busy=true]"));

  async function press(locator) {
    await calm();
    await locator.tap();
    await calm();
  }

  /** Taps buttons by name: in the sheet if one is open, and never an entry of the story. */
  async function tap(...names) {
    for (const name of names) {
      await calm();
      const scope = page.locator("body, dialog.sheet[open], dialog.confirm").last();
      await press(scope.getByRole("button", { name, exact: true }).and(page.locator(":not(.entry)")));
    }
  }

  /** Enters a line in the field at the foot. */
  async function say(line) {
    await calm();
    await page.getByLabel("Say what happened").fill(line);
    await page.getByLabel("Say what happened").press("Enter");
    await calm();
  }

  /** Waits until the page has been told of what `change` does elsewhere, whether or not it shows it. */
  async function hears(change) {
    await page.evaluate(() => {
      const { json } = Response.prototype;
      window.hasHeard = false;
      Response.prototype.json = async function () {
        const answer = await json.call(this);
        if (answer?.latest) [window.hasHeard, Response.prototype.json] = [true, json];
        return answer;
      };
    });
    await change();
    await page.waitForFunction(() => window.hasHeard);
  }

  const sees = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();
  return { calm, press, tap, say, sees, hears };
}

/** Chromium logs each refused or dropped request, which a test that provokes them expects. */
export function forgiveFailedRequests(errors) {
  errors.splice(0, Infinity, ...errors.filter((error) => !error.startsWith("Failed to load resource")));
}
