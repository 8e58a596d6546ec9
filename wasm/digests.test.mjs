// @ts-check
// The engine as WebAssembly, beside the native program. `.ci/platforms` builds it and runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { webcrypto } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

const GAMES = ["patrol", "squads", "sturm", "homeguard", "rattenkrieg"];
const SEED = "1944";

const program = resolve(process.env.WARDIARY ?? "target/debug/wardiary");
const built = resolve(process.env.WARDIARY_WASM ?? "target/wasm");
const folder = mkdtempSync(join(tmpdir(), "wardiary-"));
after(() => rmSync(folder, { recursive: true }));

// Node.js 18 has no such global.
if (!globalThis.crypto) Object.assign(globalThis, { crypto: webcrypto });
const wasm = await import(pathToFileURL(join(built, "wardiary_wasm.js")).href);
wasm.initSync({ module: readFileSync(join(built, "wardiary_wasm_bg.wasm")) });

/**
 * @param {string} game
 * @returns {{ digest: string, result: object | null }} how the native program's autoplay ends
 */
function playNatively(game) {
  /** @param {...string} args */
  const wardiary = (...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
  const journal = `${game}.jsonl`;
  wardiary("new", journal, "--game", game, "--seed", SEED, "--dice", "auto");
  wardiary("do", journal, "auto");
  return JSON.parse(wardiary("show", journal, "--json"));
}

for (const game of GAMES) {
  test(`a seeded autoplay of ${game} ends as it does natively`, () => {
    const native = playNatively(game);
    assert.ok(native.result);
    assert.equal(wasm.autoplay(game, SEED), native.digest);
  });
}

test("games without a seed differ", () => {
  assert.notEqual(wasm.autoplay("sturm"), wasm.autoplay("sturm"));
});
