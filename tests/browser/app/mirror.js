// The page's tests set games up, and check them, with the command line. In the app, a mirror therefore keeps a folder
// and the browser's store the same, byte for byte, before each request and before each answer.

import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Runs in the mirror's own tab. It gives what the app has changed, and takes in what the folder has. */
async function exchange(incoming) {
  const [{ Disk, Store }, [{ name: STORE }]] = [window.storing, await indexedDB.databases()];
  const mirror = (window.mirror ??= { disk: new Disk(new Store(STORE)), known: new Map() });
  const { disk } = mirror;
  const paths = (folder = "") =>
    disk.list(folder).flatMap((name) => {
      const path = folder ? `${folder}/${name}` : name;
      return [path, ...(disk.describe(path)[0] ? paths(path) : [])];
    });
  const stamps = () => new Map(paths().map((path) => [path, String(disk.describe(path))]));
  const bytesOf = (path) => disk.read(disk.describe(path)[3], 0, Infinity);
  for (;;) {
    await disk.catchUp(() => true);
    const now = stamps();
    const changed = [...new Set([...mirror.known.keys(), ...now.keys()])].filter((path) => now.get(path) !== mirror.known.get(path));
    const outgoing = changed.map((path) => [path, !now.has(path) ? null : disk.describe(path)[0] ? "folder" : bytesOf(path).slice()]);
    for (const [path, content] of incoming) {
      const old = content instanceof Uint8Array && disk.describe(path) && bytesOf(path);
      if (content === null) disk.remove(path);
      else if (old && old.every((byte, at) => byte === content[at])) disk.append(disk.describe(path)[3], content.subarray(old.length));
      else disk.create(path, content === "folder" ? undefined : content);
    }
    if (disk.isChanged && !(await disk.commit())) {
      disk.discard();
      continue;
    }
    if (incoming.length) new BroadcastChannel(STORE).postMessage(null);
    mirror.known = stamps();
    return outgoing;
  }
}

/** Runs in a tab under test, before its scripts. */
function holdMessages() {
  // Each tab stands for a phone of its own.
  Object.defineProperty(window, "localStorage", { value: sessionStorage });
  window.Worker = class extends Worker {
    constructor(...settings) {
      super(...settings);
      this.addEventListener("message", (event) => {
        if (!event.isTrusted || !event.data.isChanged) return;
        event.stopImmediatePropagation();
        window.mirrored().then(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })));
      });
    }

    postMessage(asked) {
      window.mirrored(true).then(() => super.postMessage(asked));
    }
  };
}

export class Mirror {
  #known = new Map();
  #turn = Promise.resolve();
  #folder = null;
  #isStopped = false;

  /** `page` is a tab of the app that the mirror has to itself. */
  static async in(page) {
    const sources = ["disk.js", "store.js"].map((name) => readFileSync(new URL(`../../../app/js/${name}`, import.meta.url)));
    await page.locator("main").waitFor();
    await page.evaluate(`{ ${sources.join("\n").replaceAll("export class", "class")}; window.storing = { Disk, Store }; }`);
    return Object.assign(new Mirror(), { page });
  }

  /** From now on the store holds this folder's files, and no others. */
  async follow(folder) {
    await this.#inTurn(async () => {
      this.#folder = null;
      const stored = (await this.page.evaluate(exchange, [])).map(([path]) => path);
      await this.page.evaluate(exchange, [...this.#known.keys(), ...stored].map((path) => [path, null]));
      [this.#folder, this.#known] = [folder, new Map()];
    });
    await this.sync();
  }

  async attach(page) {
    await page.exposeFunction("mirrored", (ifFolderChanged) => this.sync(ifFolderChanged));
    await page.addInitScript(holdMessages);
    const timer = setInterval(() => this.sync(true), 100);
    page.on("close", () => clearInterval(timer));
  }

  sync(ifFolderChanged = false) {
    return this.#inTurn(async () => {
      const now = this.#stamps();
      const changed = [...new Set([...this.#known.keys(), ...now.keys()])].filter((path) => now.get(path) !== this.#known.get(path));
      if (ifFolderChanged && !changed.length) return;
      const contentOf = (path) =>
        !now.has(path) ? null : now.get(path) === "folder" ? "folder" : new Uint8Array(readFileSync(join(this.#folder, path)));
      const outgoing = await this.page.evaluate(exchange, changed.map((path) => [path, contentOf(path)]));
      for (const [path, content] of outgoing) this.#write(join(this.#folder, path), content);
      const after = this.#stamps();
      for (const [path] of outgoing) after.has(path) ? now.set(path, after.get(path)) : now.delete(path);
      this.#known = now;
    });
  }

  /** The tests are over, so an exchange that the closing browser cuts short is no failure. */
  stop() {
    this.#isStopped = true;
  }

  #write(file, content) {
    if (content === null) return rmSync(file, { recursive: true, force: true });
    mkdirSync(content === "folder" ? file : dirname(file), { recursive: true });
    if (content !== "folder") writeFileSync(file, content);
  }

  #stamps(within = "") {
    const stamps = readdirSync(join(this.#folder, within)).flatMap((name) => {
      const path = within ? `${within}/${name}` : name;
      const file = statSync(join(this.#folder, path));
      return file.isDirectory() ? [[path, "folder"], ...this.#stamps(path)] : [[path, `${file.size} ${file.mtimeMs}`]];
    });
    return new Map(stamps);
  }

  #inTurn(work) {
    return (this.#turn = this.#turn.then(work).catch((error) => {
      if (!this.#isStopped) throw error;
    }));
  }
}
