// Several devices at one journal, and a network that fails.

import assert from "node:assert/strict";
import { test } from "node:test";
import { OVER_HTTP, forgiveFailedRequests, serve } from "./table.js";

/** A patrol that waits for its detection roll, after which a 1 brings another roll. */
async function waitingPatrol(t) {
  const served = await serve(t);
  served.wardiary("new", "g.jsonl", "--game", "patrol");
  served.wardiary("do", "g.jsonl", "move 3", "card 9d");
  return { ...served, answers: () => served.inputs("g.jsonl").slice(4) };
}

test("a terminal and two phones see each other's entries", async (t) => {
  const { wardiary, visit } = await waitingPatrol(t);
  const phones = [await visit("g.jsonl"), await visit("g.jsonl")];
  await phones[0].tap("1");
  await phones[1].sees("For no flare");
  wardiary("do", "g.jsonl", "note From the terminal");
  await Promise.all(phones.map((phone) => phone.sees("From the terminal")));
});

test("a double tap answers one question", async (t) => {
  const { visit, answers } = await waitingPatrol(t);
  const { page, calm } = await visit("g.jsonl");
  // The second tap comes just as the next question appears, on a button that would answer it.
  await page.evaluate(async () => {
    const rollForMe = () => document.querySelector(".dock .primary");
    const { x, y, width, height } = rollForMe().getBoundingClientRect();
    const changed = new Promise((resolve) =>
      new MutationObserver(resolve).observe(document.querySelector(".dock"), { childList: true }),
    );
    const one = document.querySelector(".dock .key");
    one.click();
    one.click();
    await changed;
    await new Promise((resolve) => setTimeout(resolve));
    document.elementFromPoint(x + width / 2, y + height / 2).click();
  });
  await calm();
  assert.deepEqual(answers(), ["1"]);
});

test("a stale page is refused and brought up to date", OVER_HTTP, async (t) => {
  const { wardiary, visit, answers } = await waitingPatrol(t);
  const { page, tap, sees, errors } = await visit("g.jsonl");
  await page.route("**/next?*", () => {});
  await page.reload();
  await sees("Detection");
  wardiary("do", "g.jsonl", "1");
  await tap("5");
  await sees("Somebody got there first");
  await sees("For no flare");
  assert.deepEqual(answers(), ["1"]);
  forgiveFailedRequests(errors);
});

test("a write whose answer is lost is shown, and trying again enters it once", OVER_HTTP, async (t) => {
  const { visit, answers } = await waitingPatrol(t);
  const { page, tap, sees, errors } = await visit("g.jsonl");
  await page.route("**/lines?*", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await tap("1");
  await sees("This may not be saved");
  const answered = page.waitForResponse("**/lines?*");
  await tap("Try again");
  assert.equal((await answered).status(), 200);
  assert.deepEqual(answers(), ["1"]);
  forgiveFailedRequests(errors);
});

test("a phone that slept catches up", OVER_HTTP, async (t) => {
  const { wardiary, visit } = await waitingPatrol(t);
  const { page, sees, errors } = await visit("g.jsonl");
  await page.context().setOffline(true);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await sees("out of reach");
  wardiary("do", "g.jsonl", "1");
  await page.context().setOffline(false);
  await sees("For no flare");
  assert.equal(await page.getByText("out of reach").count(), 0);
  forgiveFailedRequests(errors);
});
