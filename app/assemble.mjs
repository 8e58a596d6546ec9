// @ts-check
// Puts the page, the app's own scripts and the engines together: `node assemble.mjs ENGINES FOLDER`.
// All that can change goes in a folder named by its hash, so no cache can pair one version's page with another's engine.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";

const TOP = fileURLToPath(new URL("..", import.meta.url));
const PAGE = "src/web/page";
/** The server's policy, with the app's workers and manifest. It allows no other origin. */
const POLICY =
  "default-src 'none'; script-src 'self'; worker-src 'self'; manifest-src 'self'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'";
const IS_VERSION = /^v-[0-9a-f]{12}$/;

/**
 * @param {string} folder From the top of the project.
 * @returns {[string, Buffer][]}
 */
function filesIn(folder) {
  return readdirSync(join(TOP, folder), { withFileTypes: true }).flatMap((child) => {
    const path = posix.join(folder, child.name);
    return child.isDirectory() ? filesIn(path) : [/** @type {[string, Buffer]} */ ([path, readFileSync(join(TOP, path))])];
  });
}

/** They keep the project's own layout, so that their imports hold. @param {string} engines */
function versionedFiles(engines) {
  const files = new Map([...filesIn(PAGE), ...filesIn("app/js")].sort(([a], [b]) => (a < b ? -1 : 1)));
  files.set(`${PAGE}/js/platform.js`, Buffer.from('export { platform } from "../../../../app/js/platform.js";\n'));
  files.set("app/sample.txt", readFileSync(join(TOP, "journals/freeform.jsonl")));
  for (const name of ["play", "whole"].flatMap((engine) => [`wardiary_${engine}.js`, `wardiary_${engine}_bg.wasm`])) {
    files.set(`app/engine/${name}`, readFileSync(join(engines, name)));
  }
  return files;
}

/**
 * @param {string} served The page as the server has it.
 * @param {string} version
 * @param {string[]} paths
 */
function pageOf(served, version, paths) {
  const scripts = paths.filter((path) => path.startsWith(`${PAGE}/js/`));
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<link rel="manifest" href="manifest.json">',
    '<link rel="apple-touch-icon" href="icon-192.png">',
    ...scripts.map((path) => `<link rel="modulepreload" href="${version}/${path}">`),
  ];
  return served.replaceAll(/(href|src)="\//g, `$1="${version}/${PAGE}/`).replace("<title>", `${head.join("\n    ")}\n    <title>`);
}

/** Takes an earlier build out, and leaves anything else. @param {string} folder */
function makeRoom(folder) {
  mkdirSync(folder, { recursive: true });
  if (existsSync(join(folder, "index.html")) && !readdirSync(folder).some((name) => IS_VERSION.test(name))) {
    console.error(`app/build: ${folder} has an index.html that is not wardiary's; give an empty folder`);
    process.exit(1);
  }
  for (const name of readdirSync(folder)) if (IS_VERSION.test(name)) rmSync(join(folder, name), { recursive: true });
}

const [engines, folder] = process.argv.slice(2);
const versioned = versionedFiles(engines);
const fixed = new Map(filesIn("app/static").map(([path, bytes]) => [posix.basename(path), bytes]));
const hash = createHash("sha256").update(POLICY);
for (const [path, bytes] of [...versioned, ...fixed]) hash.update(path).update(bytes);
const version = `v-${hash.digest("hex").slice(0, 12)}`;

const page = pageOf(String(versioned.get(`${PAGE}/index.html`)), version, [...versioned.keys()]);
versioned.delete(`${PAGE}/index.html`);
versioned.set("page.txt", Buffer.from(page));
const script = String(fixed.get("service-worker.js"));
fixed.delete("service-worker.js");
/** @type {Map<string, Buffer | string>} */
const site = new Map([...fixed, ...[...versioned].map(([path, bytes]) => /** @type {const} */ ([`${version}/${path}`, bytes]))]);
const kept = JSON.stringify([...site.keys()]);
site.set("service-worker.js", script.replace('VERSION = ""', `VERSION = "${version}"`).replace("FILES = []", `FILES = ${kept}`));
site.set("index.html", page);

makeRoom(folder);
for (const [path, content] of site) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}
console.log(`Wrote the app to ${folder}.`);
