// Photos by touch: as the map, and with arrows and labels. Notes and photos stay where they were begun.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { audit } from "./audit.js";
import { fingersOn, measure } from "./fingers.js";
import { forgiveFailedRequests, serve } from "./table.js";

async function openGame(t) {
  const served = await serve(t);
  served.wardiary("new", "g.jsonl");
  served.wardiary("do", "g.jsonl", "map 6x4ft", "unit rifles side=blue men=8", "place rifles 12,6", "turn");
  const phone = await served.visit("g.jsonl");
  const { page, tap } = phone;
  const drawn = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 300 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "#080" }).fillRect(0, 0, 400, 300);
    return canvas.toDataURL();
  });
  const picture = Buffer.from(drawn.split(",")[1], "base64");
  async function pick(buffer = picture) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), tap("Choose a picture")]);
    await chooser.setFiles({ name: "table.png", mimeType: "image/png", buffer });
  }
  async function onPhoto() {
    await page.waitForFunction(() => !document.querySelector(".shield"));
    return measure(page.locator("dialog .viewport image"), 100, 100);
  }
  const entries = () =>
    served
      .wardiary("log", "g.jsonl", "--json")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const lastEvent = () => entries().at(-1).events[0];
  return { ...served, ...phone, ...(await fingersOn(page)), picture, pick, onPhoto, entries, lastEvent };
}

/** To the nearest five per cent. */
const roughly = (point) =>
  point
    .split(",")
    .map((part) => Math.round(part / 5) * 5)
    .join();

test("a photo with its corners marked becomes the map, and is fetched once however many moves follow", async (t) => {
  const { page, tap, pick, onPhoto, touch, drag, lastEvent, wardiary } = await openGame(t);
  await page.evaluate(() => {
    const { json, blob } = Response.prototype;
    window.seen = { largestMap: 0, pictures: 0 };
    Response.prototype.json = async function () {
      const answer = await json.call(this);
      window.seen.largestMap = Math.max(window.seen.largestMap, answer?.svg?.length ?? 0);
      return answer;
    };
    Response.prototype.blob = function () {
      window.seen.pictures++;
      return blob.call(this);
    };
  });
  await tap("Map", "Table");
  await pick();
  const at = await onPhoto();
  await touch(at(15, 95));
  await drag(at(80, 20), at(75, 25), at(70, 30));
  await audit(page);
  await tap("Next edge", "Use as the map");
  assert.deepEqual(lastEvent().data.photo.corners.map(roughly), ["90,85", "70,30", "20,20", "15,95"]);

  const shown = page.locator(".map-pane [data-photo] image");
  await shown.waitFor();
  wardiary("do", "g.jsonl", "rifles move to 20,20", "turn");
  await page.locator(".map-pane .m-move").first().waitFor({ state: "attached" });
  await tap("Report");
  await page.locator(".report-pane [data-photo] image").first().waitFor();
  const { largestMap, pictures } = await page.evaluate(() => window.seen);
  assert.ok(largestMap > 0 && largestMap < 20_000, "no map holds the photo");
  assert.equal(pictures, 1);
});

test("a photo is drawn on, re-captioned and taken out, and its original is never touched", async (t) => {
  const { page, tap, press, pick, onPhoto, touch, drag, lastEvent, wardiary, folder, picture } = await openGame(t);
  await tap("Add a photo");
  await pick();
  await page.getByLabel("Caption").fill("The ford");
  await audit(page);
  await tap("Draw on it", "Red");
  let at = await onPhoto();
  await drag(at(10, 80), at(30, 60), at(60, 40));
  await touch(at(50, 15));
  await page.keyboard.type("<b>Here\n");
  await audit(page);
  await tap("Add photo");
  const { file, marks } = lastEvent().data;
  assert.deepEqual(
    marks.map((mark) => [mark.kind, mark.ink, roughly(mark.from ?? mark.at), mark.text ?? roughly(mark.to)]),
    [
      ["arrow", "red", "10,80", "60,40"],
      ["label", "red", "50,15", "<b>Here"],
    ],
  );

  const edit = async () => {
    await press(page.locator(".report-pane figure:has(img.photo) button"));
    await page.getByLabel("Caption").waitFor();
  };
  await tap("Report");
  const isDrawnOn = (image) => {
    const pen = Object.assign(document.createElement("canvas"), { width: 400, height: 300 }).getContext("2d");
    return image.decode().then(() => pen.drawImage(image, 0, 0) ?? pen.getImageData(200, 144, 1, 1).data[0] > 150);
  };
  assert.ok(await page.locator(".report-pane img.photo[src]").evaluate(isDrawnOn));
  await edit();
  await page.getByLabel("Caption").fill("");
  await tap("Draw on it");
  at = await onPhoto();
  await touch(at(35, 60));
  await tap("Rub out", "Close", "Keep editing", "Save");
  assert.deepEqual([lastEvent().data.caption, lastEvent().data.marks], [undefined, marks.slice(1)]);

  await page.locator(".report-pane").getByText("The ford").waitFor({ state: "detached" });
  await edit();
  await tap("Take out", "Take it out");
  await page.locator(".report-pane img.photo").waitFor({ state: "detached" });
  assert.doesNotMatch(wardiary("report", "g.jsonl", "--format", "html", "--quick"), /data:image\/jpeg/);
  assert.deepEqual(readdirSync(join(folder, "g-photos")), [file]);
  assert.deepEqual(readFileSync(join(folder, "g-photos", file)), picture);
});

test("a photo and a note stay in the turn that they were begun in, and @3 stays text", async (t) => {
  const { page, tap, press, pick, sees, hears, entries, lastEvent, wardiary, picture, errors } = await openGame(t);
  async function overtake() {
    const begun = entries().at(-1).id;
    await hears(() => wardiary("do", "g.jsonl", "turn"));
    return { entry: begun };
  }
  await tap("Add a photo");
  await pick(picture.subarray(0, picture.length / 2));
  await tap("Add photo");
  await sees("The picture is damaged");
  await tap("Close", "Discard", "Add a photo");
  await pick();
  await page.getByLabel("Caption").fill("@3 the line broke");
  let about = await overtake();
  await tap("Add photo");
  assert.deepEqual([lastEvent().data.caption, lastEvent().data.about], ["@3 the line broke", about]);

  await tap("Menu");
  await press(page.locator("dialog").getByRole("button", { name: /^Write a note/ }));
  await page.getByLabel("What happened?").fill("@2 inches they stopped");
  about = await overtake();
  await tap("Save note");
  assert.deepEqual(lastEvent().data, { text: "@2 inches they stopped", about });
  forgiveFailedRequests(errors);
});
