// Looking back on the phone: the story, corrections, what-ifs, editing the report and posting it.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { audit } from "./audit.js";
import { forgiveFailedRequests, serve } from "./table.js";
import { unzipped } from "./zip.js";

const GAME = "g.jsonl";
const IDS = ["aa", "bb", "main", "watch", "crows"];
const MARKUP = "<img src=x onerror=alert(1)></svg><b>";

/** Two units of nine men in turn 1, and then `lines`; or else a copy of one of the sample games. */
async function playing(t, lines) {
  const served = await serve(t);
  const { folder, wardiary, show } = served;
  if (Array.isArray(lines)) {
    wardiary("new", GAME, "--title", "The ford");
    wardiary(
      "do",
      GAME,
      "unit aa Archers side=blue men=9 place=10,5",
      "unit bb Bandits side=red men=9 place=20,20",
      "turn",
      ...lines,
    );
  } else {
    copyFileSync(join(import.meta.dirname, "../../journals", lines), join(folder, GAME));
  }
  const phone = await served.visit(GAME);
  const { page, press } = phone;
  const men = (...flags) => Object.values(show(GAME, ...flags).units).map(({ stats }) => stats.men);
  const open = (hasText) => press(page.locator(".story .entry", { hasText }).first());
  const sheet = page.locator("dialog.sheet");
  /** Waits for some words on the screen, and checks all that is on it. */
  async function shows(words) {
    await phone.sees(words);
    await audit(page, IDS);
  }
  return { ...served, ...phone, men, open, sheet, shows, report: () => wardiary("report", GAME) };
}

test("a sentence of several entries is reworded and removed as one, also when another phone writes meanwhile", async (t) => {
  const { page, tap, open, shows, men, wardiary, errors } = await playing(t, [
    "The Archers lose 2 men and the Bandits lose 3 men",
    "turn",
    "aa fire bb -1",
  ]);
  await tap("Story");
  await shows("The Archers lose 2 men");
  await open("The Archers lose");
  await shows("As it stood");
  await tap("Correct");
  await page.getByLabel("What really happened?").fill("The Archers lose 4 men");
  await tap("Next");
  await shows("Make this correction?");
  assert.deepEqual(await page.locator(".contrasts td").allTextContents(), [
    "Archers",
    "7 men",
    "5 men",
    "Bandits",
    "5 men",
    "8 men",
  ]);
  wardiary("do", GAME, "bb fire aa -1");
  await tap("Correct it");
  await shows("The game has moved on meanwhile");
  assert.deepEqual(men(), [6, 5]);
  await tap("Correct it");
  assert.deepEqual(men(), [4, 8]);

  await tap(/^Undo/);
  await open("The Archers lose 2 men");
  await tap("Remove");
  await shows("Out goes");
  await tap("Remove it");
  assert.deepEqual(men(), [8, 8]);

  await open("Turn 2");
  await tap("Add what was missed");
  await page.getByLabel("What happened next?").fill("The Bandits lose 2 men");
  await tap("Next", "Add it");
  assert.deepEqual(men(), [8, 6]);
  forgiveFailedRequests(errors);
});

test("a corrected roll shows old and new, and its new questions have their dice, unit and turn", async (t) => {
  const { page, tap, press, sheet, shows, inputs, show } = await playing(t, "skirmish.jsonl");
  const before = show(GAME).digest;
  await tap("Story");
  await page.getByLabel("Go to a turn").selectOption("Turn 2");
  await press(page.locator('.story .entry[value="39"]'));
  await tap("Correct");
  await press(sheet.getByRole("button", { name: /6, 1 and 2/ }));
  await tap("Each die", "6", "6", "2");
  await shows("One more question");
  assert.match(await sheet.innerText(), /Turn 2[^]*Crows[^]*10 ordinary dice/i);
  await tap("Each die", ..."1111111111");
  if (await sheet.getByText("One more question").count()) await tap("Let wardiary roll all that is missing");
  await shows("Make this correction?");
  assert.match(await sheet.innerText(), /6, 1 and 2[^]*6, 6 and 2/);
  assert.equal(show(GAME).digest, before);
  await tap("Correct it");
  assert.equal(inputs(GAME)[41], "6 6 2");
  assert.ok(inputs(GAME).includes("1 1 1 1 1 1 1 1 1 1"));
});

test("what-ifs are named, compared again, played on from, dropped and brought back", async (t) => {
  const { page, tap, press, open, sheet, shows, men, show, report } = await playing(t, [
    "The Archers shoot the Bandits and kill 1",
    "turn",
    "bb fire aa -4",
    "end red",
  ]);
  async function suppose(words, name, way) {
    await tap("Story");
    await open("and kill 1");
    await tap("What if…");
    await page.getByLabel("Suppose instead that…").fill(words);
    await tap("Next");
    await page.getByLabel("A name for it").fill(name);
    await shows("And then");
    await tap(way);
  }
  await suppose("The Archers shoot the Bandits and kill 5", "", /^Replay the later moves/);
  await shows("This what-if");
  assert.deepEqual(await page.locator(".contrasts td").allTextContents(), ["Bandits", "8 men", "4 men"]);
  await page.getByLabel("Its name").fill(MARKUP);
  await tap("Save name", "Keep it");
  await sheet.locator("strong", { hasText: MARKUP }).waitFor();
  await tap("Close");

  await suppose("The Archers shoot the Bandits and kill 7", "Deadeye", /^I play on from there/);
  await shows("Deadeye: not the real game");
  assert.deepEqual([men(), show(GAME).turn, show(GAME).result], [[9, 2], 1, null]);
  await tap(/^Deadeye: not/);
  await press(sheet.getByRole("button", { name: /^Deadeye/ }));
  await page.getByLabel("Compared with").selectOption(MARKUP);
  await sheet.getByRole("cell", { name: "4 men" }).waitFor();
  await tap(/^Drop it/);
  assert.deepEqual(men(), [5, 8]);
  assert.doesNotMatch(report(), /Deadeye/);
  await press(sheet.getByText("Dropped (1)"));
  await tap("Bring back Deadeye");
  assert.match(report(), /Deadeye: what if/);
  assert.equal(await page.locator('img[src="x"]').count(), 0);
});

test("stepping back goes by turns, and play can go on from any moment", async (t) => {
  const { tap, open, sheet, shows, men, wardiary } = await playing(t, [
    "aa fire bb -1",
    "turn",
    "aa fire bb -2",
    "turn",
    "aa fire bb -3",
  ]);
  const at = (turn, left) =>
    Promise.all([
      sheet.getByRole("heading", { name: turn }).waitFor(),
      sheet.getByRole("row", { name: `Bandits Men ${left}` }).waitFor(),
    ]);
  await tap("Story");
  await open("3 left");
  await tap("Previous turn");
  await at("Turn 2", 8);
  await tap("Later");
  await at("Turn 2", 6);
  await tap("Next turn");
  await at("Turn 3", 6);
  await tap("Previous turn", "Earlier");
  await at("Turn 1", 8);
  await tap("Play on from here", "Start the what-if");
  await shows("What-if 1: not the real game");
  assert.deepEqual(
    [men(), men("--at", "main")],
    [
      [9, 8],
      [9, 3],
    ],
  );
  assert.doesNotMatch(wardiary("verify", GAME), /error/);
});

test("a long story holds one stretch, shows a note where it belongs, and keeps its place", async (t) => {
  const { folder, wardiary, visit } = await serve(t);
  const turns = Array.from({ length: 100 }, () => ["turn", ...Array(9).fill("aa fire bb")]);
  writeFileSync(
    join(folder, "long.txt"),
    ["unit aa Archers men=9", "unit bb Bandits men=9", ...turns.flat()].join("\n"),
  );
  wardiary("new", GAME);
  wardiary("load", GAME, "long.txt");
  wardiary("do", GAME, "note @turn:40 Rain set in");
  const { page, tap, sees } = await visit(GAME);
  await tap("Story");
  await page.locator('.story [data-turn="100"]').waitFor();
  assert.ok((await page.locator(".story .entry").count()) <= 240);
  assert.equal(await page.locator(".story q").count(), 0);

  await page.getByLabel("Go to a turn").selectOption("Turn 41");
  const heading = page.locator('.story [data-turn="41"]');
  await heading.waitFor();
  const above = () => heading.evaluate((own) => own.previousElementSibling.textContent);
  assert.equal(await above(), "Rain set in");
  const { y } = await heading.boundingBox();
  // This gives every later entry a new number, and adds a line above.
  wardiary("insert", GAME, "395", "bb lose 2 men");
  await sees("7 left");
  await page.locator(".story .entry", { hasText: "7 left" }).waitFor();
  assert.equal(await above(), "Rain set in");
  assert.ok(Math.abs((await heading.boundingBox()).y - y) < 1);
  await tap("Forces", "Story");
  assert.ok(Math.abs((await heading.boundingBox()).y - y) < 1);
});

test("no way out of an episode's sheet loses words, and an edit lands where it was meant", async (t) => {
  const { page, tap, sees, shows, wardiary, report } = await playing(t, [
    "aa fire bb -1",
    "turn",
    "bb fire aa -4",
    "end red",
  ]);
  const words = page.getByLabel("In your words");
  const edit = () => tap(/^Edit turn 1/i);
  await tap("Report");
  await shows("The butcher's bill");
  await edit();
  await words.fill("It rained.\n\nHard.");
  await tap("Close", "Keep editing");
  await page.reload();
  await edit();
  await shows("had not yet saved");
  await page.getByLabel(/^Heading/).fill("Dawn");
  await page.getByLabel(/^Highlight it/).check();
  wardiary("branch", GAME, "other");
  await page.getByText("Other: not the real game").waitFor();
  await tap("Save");
  assert.doesNotMatch(report(), /It rained/);
  wardiary("switch", GAME, "main");
  assert.match(report(), /Dawn\n\nIt rained\.\n\nHard\./);
  assert.match(wardiary("episodes", GAME), /highlighted/);

  await sees("Dawn");
  await edit();
  await page.getByLabel(/^Heading/).fill("");
  await page.getByLabel(/^Leave it out/).check();
  await tap("Save");
  await shows("Left out: Turn 1");
  assert.doesNotMatch(report(), /It rained/);
  await tap(/^Put back/);
  assert.match(report(), /# Turn 1\n\nIt rained/);

  await tap("Edit the title and opening");
  await page.getByLabel("Your introduction").fill("A wet evening.");
  await tap("Save");
  assert.match(report(), /A wet evening\./);
});

test("a finished game becomes a post with its pictures, a page or a document, and players' text stays text", async (t) => {
  const { page, tap, open, shows, wardiary, folder, requests } = await playing(t, [
    "aa fire bb -9",
    `note ${MARKUP}`,
    "end blue",
  ]);
  await page.screenshot({ path: join(folder, "table.png") });
  wardiary("do", GAME, "photo table.png The last stand");
  async function saved(label) {
    const [file] = await Promise.all([page.waitForEvent("download"), tap(label)]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }
  await page.context().grantPermissions(["clipboard-read"]);
  await tap("Report", "Post or save it");
  await shows("A forum");
  await tap(/^A forum/, "Copy the text");
  await page.getByText("Copied.").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  const [, number] = /\[i\]\(Picture (\d)\) The last stand\[\/i\]/.exec(copied);
  const { name, bytes } = await saved(`Save picture ${number}`);
  assert.deepEqual([name, bytes.readUInt16BE()], [`0${number}-photo.jpg`, 0xffd8]);

  for (const [place, label, format, file] of [
    [/^A forum/, "Save everything in one zip", "bbcode", "g-post.zip"],
    [/^Word/, "Download", "docx", "g.docx"],
    [/^One web page/, "Download", "html", "g.html"],
  ]) {
    await tap("Somewhere else", place);
    wardiary("report", GAME, "--format", format, "-o", file);
    const [got, content] = [await saved(label), file.endsWith(".zip") ? unzipped : (whole) => whole];
    assert.deepEqual([got.name, content(got.bytes)], [file, content(readFileSync(join(folder, file)))]);
  }
  await tap("Close", "Luck or judgement?");
  await shows("The dice");
  await tap("Close", "Story");
  await open("The last stand");
  await tap(/^Caption, draw on/, "Take out", /^Take/);
  await page.locator(".story .photo").waitFor({ state: "detached" });
  assert.equal(await page.locator('img[src="x"]').count(), 0);
  const { origin } = new URL(page.url());
  assert.deepEqual(
    requests.filter((url) => !url.replace("blob:", "").startsWith(origin)),
    [],
  );
});

test("the correction of a tapped shot begins from its words", async (t) => {
  const { page, tap, open, men } = await playing(t, ["aa fire bb -2"]);
  await tap("Story");
  await open("fired on");
  await tap("Correct");
  const words = page.getByLabel(/^What really happened/);
  assert.equal(await words.inputValue(), "The Archers fired on the Bandits: 2 killed.");
  await words.fill("The Archers fired on the Bandits: 3 killed.");
  await tap("Next", "Correct it");
  assert.deepEqual(men(), [9, 6]);
});

test("the story opens with its latest entries, and has more once it is scrolled back", async (t) => {
  const { page, tap, sees } = await playing(t, Array.from({ length: 90 }, (_, n) => `note Remark ${n}.`));
  await tap("Story");
  await sees("Remark 89.");
  assert.equal(await page.locator(".story .entry").count(), 30);
  await page.locator(".story").evaluate((story) => story.scrollBy(0, -400));
  await page.getByText("Remark 0.").waitFor();
  const left = await page.locator(".story").evaluate((story) => story.scrollHeight - story.clientHeight - story.scrollTop);
  assert.ok(Math.abs(left - 400) < 3, `${left}`);
});
