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

/**
 * @param {string} game
 * @param {string} [seed]
 * @returns {string} the digest that autoplay ends with, in an engine of its own
 */
function playInWebAssembly(game, seed) {
  const engine = new wasm.Engine();
  /** @param {object} request */
  const ask = (request) => {
    const { answer, error } = JSON.parse(engine.answer(JSON.stringify(request)));
    assert.equal(error, undefined);
    return answer;
  };
  const journal = ask({ op: "start", request: "1", body: { game, seed, dice: "auto" } }).name;
  const ticket = { after: ask({ op: "view", journal, query: {} }).latest, request: "2" };
  return ask({ op: "enter", journal, ticket, body: { line: "auto" } }).view.digest;
}

for (const game of GAMES) {
  test(`a seeded autoplay of ${game} ends as it does natively`, () => {
    const native = playNatively(game);
    assert.ok(native.result);
    assert.equal(playInWebAssembly(game, SEED), native.digest);
  });
}

test("games without a seed differ", () => {
  assert.notEqual(playInWebAssembly("sturm"), playInWebAssembly("sturm"));
});
