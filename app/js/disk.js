// @ts-check
// The files as the engine needs them: at once, with no waiting. It works on a copy in memory, which notes what it
// lacked and what was changed. `wasm/src/storage.rs` calls the methods under "For the engine".

/** @import { Store, Stored } from "./store.js" */

/** A content that can grow without being copied each time. */
class Held {
  bytes = new Uint8Array();
  length = 0;

  /** @param {Uint8Array} more */
  add(more) {
    if (this.length + more.length > this.bytes.length) {
      const larger = new Uint8Array(this.length * 2 + more.length);
      larger.set(this.bytes);
      this.bytes = larger;
    }
    this.bytes.set(more, this.length);
    this.length += more.length;
    return this;
  }
}

export class Disk {
  /** The paths that the engine wanted to read, and that were not in memory. @type {Set<string>} */
  missed = new Set();
  /** By path, as the engine has left them. A record is replaced, and never changed. @type {Map<string, Stored>} */
  #files = new Map();
  /** The same, as they are in the store. @type {Map<string, Stored>} */
  #saved = new Map();
  /** By content. @type {Map<number, Held>} */
  #held = new Map();
  /** Null until the store has been read. @type {?number} */
  #savedClock = null;
  #clock = 0;

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  get isChanged() {
    return this.#clock !== this.#savedClock;
  }

  /** Takes in what other tabs have written, and holds the wanted files in memory, and no others. @param {(path: string) => boolean} isWanted */
  async catchUp(isWanted) {
    /** @param {?Stored[]} files */
    const wanted = (files) => (files ?? [...this.#saved.values()]).filter(({ path, isFolder }) => !isFolder && isWanted(path));
    const lacking = (/** @type {?Stored[]} */ files) =>
      wanted(files)
        .map(({ content, size }) => ({ content, size, from: this.#held.get(content)?.length ?? 0 }))
        .filter(({ from, size }) => from < size);
    const { clock, files, pieces } = await this.store.read(this.#savedClock, lacking);
    this.#held = new Map(wanted(files).map(({ content }) => [content, this.#held.get(content) ?? new Held()]));
    for (const { content, all } of pieces) all.forEach((piece) => this.#held.get(content)?.add(piece));
    if (files) this.#saved = new Map(files.map((file) => [file.path, file]));
    this.#files = new Map(this.#saved);
    this.#savedClock = this.#clock = clock;
    this.missed.clear();
  }

  /** Whether the changes are now on disk. They are not if another tab wrote first. */
  async commit() {
    const savedSizes = new Map([...this.#saved.values()].map(({ content, size }) => [content, size]));
    const contents = new Set([...this.#files.values()].map(({ content }) => content));
    const put = [...this.#files.values()].filter((file) => this.#saved.get(file.path) !== file);
    const added = put.flatMap(({ content, size }) => {
      const [from, held] = [savedSizes.get(content) ?? 0, this.#held.get(content)];
      return held && from < size ? [{ content, from, bytes: held.bytes.slice(from, size) }] : [];
    });
    const removed = [...this.#saved.keys()].filter((path) => !this.#files.has(path));
    const dropped = [...savedSizes.keys()].filter((content) => !contents.has(content));
    if (!(await this.store.commit(this.#savedClock ?? 0, this.#clock, { put, removed, added, dropped }))) return false;
    this.#saved = new Map(this.#files);
    this.#savedClock = this.#clock;
    return true;
  }

  /** Forgets all that has not been committed. */
  discard() {
    this.#held.clear();
    this.#savedClock = null;
  }

  // For the engine. A read of what is not in memory gives undefined.

  /** @param {string} path */
  describe(path) {
    const file = this.#files.get(path);
    return file && Float64Array.of(Number(file.isFolder), file.size, file.modified, file.identity);
  }

  /** @param {string} folder */
  list(folder) {
    const start = folder && `${folder}/`;
    const within = [...this.#files.keys()].filter((path) => path.startsWith(start));
    return within.map((path) => path.slice(start.length)).filter((name) => !name.includes("/"));
  }

  /**
   * @param {string} path
   * @param {Uint8Array} [bytes] None for a folder.
   */
  create(path, bytes) {
    const now = ++this.#clock;
    if (bytes) this.#held.set(now, new Held().add(bytes));
    this.#files.set(path, { path, isFolder: !bytes, size: bytes?.length ?? 0, identity: now, content: now, modified: now });
  }

  /** @param {string} path */
  remove(path) {
    this.#clock++;
    this.#files.delete(path);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  rename(from, to) {
    this.#clock++;
    for (const [path, file] of [...this.#files].filter(([own]) => own === from || own.startsWith(`${from}/`))) {
      const moved = { ...file, path: to + path.slice(from.length) };
      this.#files.delete(path);
      this.#files.set(moved.path, moved);
    }
  }

  /** @param {number} identity */
  sizeOf(identity) {
    return this.#find(identity)?.size;
  }

  /**
   * @param {number} identity
   * @param {number} offset
   * @param {number} length
   */
  read(identity, offset, length) {
    const held = this.#open(identity)?.held;
    return held?.bytes.subarray(offset, Math.min(offset + length, held.length));
  }

  /**
   * @param {number} identity
   * @param {Uint8Array} bytes
   */
  append(identity, bytes) {
    const { file, held } = this.#open(identity) ?? {};
    if (!file || !held) return false;
    this.#files.set(file.path, { ...file, size: held.add(bytes).length, modified: ++this.#clock });
    return true;
  }

  /**
   * @param {number} identity
   * @param {number} size
   */
  truncate(identity, size) {
    const { file, held } = this.#open(identity) ?? {};
    if (!file || !held) return false;
    if (size >= file.size) return true;
    const now = ++this.#clock;
    this.#held.set(now, new Held().add(held.bytes.subarray(0, size)));
    this.#files.set(file.path, { ...file, size, content: now, modified: now });
    return true;
  }

  /** @type {string | undefined} */
  #lastFound;

  /** A journal is read an entry at a time, so the last file is tried first. @param {number} identity */
  #find(identity) {
    const last = this.#files.get(this.#lastFound ?? "");
    const file = last?.identity === identity ? last : [...this.#files.values()].find((own) => own.identity === identity);
    this.#lastFound = file?.path;
    return file;
  }

  /** @param {number} identity */
  #open(identity) {
    const file = this.#find(identity);
    const held = file && this.#held.get(file.content);
    if (file && !held) this.missed.add(file.path);
    return file && held && { file, held };
  }
}
