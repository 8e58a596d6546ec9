// @ts-check
// Puts the page, the app's own scripts and the engines together: `node assemble.mjs ENGINES FOLDER`.
// All that can change goes in a folder named by its hash, so no cache can pair one version's page with another's engine.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const TOP = fileURLToPath(new URL("..", import.meta.url));
const PAGE = "src/web/page";
/** The server's policy, with the app's workers and manifest. It allows no other origin. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; manifest-src 'self'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'";
const OLDEST_BROWSERS = ["safari16", "chrome105", "firefox121"];
const STYLESHEET = /\s*<link rel="stylesheet" href="(.+?)">/g;
const IS_VERSION = /^v-[0-9a-f]{12}$/;

/** @param {string} path From the top of the project. */
const read = (path) => readFileSync(join(TOP, path));

/**
 * A phone takes seconds to start a hundred scripts, even from its own cache, so they are joined.
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<[string, Buffer][]>}
 */
async function bundled(options) {
  /** @type {import("esbuild").Plugin} */
  const appPlatform = {
    name: "platform",
    setup: ({ onResolve }) => onResolve({ filter: /\/platform\.js$/ }, () => ({ path: join(TOP, "app/js/platform.js") })),
  };
  const usual = { absWorkingDir: TOP, outdir: "site", entryNames: "[name]", bundle: true, minify: true, plugins: [appPlatform] };
  const { outputFiles } = await build({ ...usual, ...options, format: "esm", target: OLDEST_BROWSERS, write: false });
  return outputFiles.map(({ path, contents }) => [basename(path), Buffer.from(contents)]);
}

/** @param {string} served The page as the server has it. @param {string} engines */
async function versionedFiles(served, engines) {
  const styles = [...served.matchAll(STYLESHEET)].map(([, path]) => read(PAGE + path));
  const files = new Map([
    ...(await bundled({ entryPoints: ["main", "api"].map((name) => `${PAGE}/js/${name}.js`), splitting: true })),
    ...(await bundled({ entryPoints: ["app/js/worker.js"] })),
    ["page.css", Buffer.concat(styles)],
    ["icon.svg", read(`${PAGE}/icon.svg`)],
    ["sample.txt", read("docs/sample-notes.txt")],
  ]);
  for (const name of ["play", "whole"].flatMap((engine) => [`wardiary_${engine}.js`, `wardiary_${engine}_bg.wasm`])) {
    files.set(name, readFileSync(join(engines, name)));
  }
  return files;
}

/** @param {string} served @param {string} version */
function pageOf(served, version) {
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<link rel="manifest" href="manifest.json">',
    '<link rel="apple-touch-icon" href="icon-192.png">',
    `<link rel="stylesheet" href="${version}/page.css">`,
  ];
  return served
    .replaceAll(STYLESHEET, "")
    .replaceAll(/(href|src)="\/(js\/)?/g, `$1="${version}/`)
    .replace("<title>", `${head.join("\n    ")}\n    <title>`);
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
const served = String(read(`${PAGE}/index.html`));
const versioned = await versionedFiles(served, engines);
const fixed = new Map(readdirSync(join(TOP, "app/static")).sort().map((name) => [name, read(`app/static/${name}`)]));
const hash = createHash("sha256").update(pageOf(served, ""));
for (const [path, bytes] of [...versioned, ...fixed]) hash.update(path).update(bytes);
const version = `v-${hash.digest("hex").slice(0, 12)}`;

const page = pageOf(served, version);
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
